package paint

// shapeTool is the Rectangle tool and the Ellipse tool. It paints the box that is dragged out, or the ellipse in it.
type shapeTool struct {
	cellTool
	ellipse bool
}

func newRectangleTool(p *Painter) handler { return &shapeTool{cellTool: cellTool{Painter: p}} }

func newEllipseTool(p *Painter) handler {
	return &shapeTool{cellTool: cellTool{Painter: p}, ellipse: true}
}

func (t *shapeTool) release(at Pointer) error { return t.PaintBox(at, t.box(), t.ellipse, t.start) }

func (t *shapeTool) slow(at Pointer) bool { return t.dragging && t.SlowToPaint(at.Map, t.box()) }

func (t *shapeTool) preview(at Pointer) *Preview {
	return t.paintPreview(at, t.PreviewKey(at), func() *Preview {
		view := t.Box(at, t.box(), t.ellipse, t.start).Preview()
		view.Outline = t.box()
		return view
	})
}
