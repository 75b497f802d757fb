package paint

import "tilewright/world/tile"

// captureTool takes the box of cells that is dragged out as the brush's stamp. It is not in the list of tools:
// it stands in for the chosen tool during a drag with the right button.
type captureTool struct{ cellTool }

// BeginCapture starts a drag that captures a box of the map's cells to paint with.
func (p *Painter) BeginCapture(at Pointer) {
	p.cancelPaste()
	p.handler = &captureTool{cellTool{Painter: p, start: at.Cell(), last: at.Cell()}}
	p.dragging, p.dragMap = true, at.Map
}

func (t *captureTool) release(at Pointer) error {
	if t.tool.SelectsCells() {
		t.SetTool(Brush)
	}
	return t.TakeStamp(at.Map, tile.Box(t.box()))
}

func (t *captureTool) preview(at Pointer) *Preview {
	return t.cached(t.PreviewKey(at), func() *Preview {
		view := &Preview{Map: at.Map, Outline: t.box()}
		view.ShadeBox(t.box())
		return view
	})
}
