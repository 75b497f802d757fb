package paint

import "tilewright/world/game/brush"

// brushTool paints every cell that the pointer passes, as it passes.
type brushTool struct {
	cellTool
	stroke *brush.Stroke
}

func newBrushTool(p *Painter) handler { return &brushTool{cellTool: cellTool{Painter: p}} }

func (t *brushTool) press(at Pointer) (dragging bool, err error) {
	t.cache = nil
	t.stroke, err = t.BeginStroke(at)
	return err == nil, err
}

func (t *brushTool) move(at Pointer) error { return t.stroke.Move(at) }

func (t *brushTool) release(at Pointer) error { return t.stroke.End(at) }

func (t *brushTool) cancel() { t.stroke.Cancel() }

func (t *brushTool) preview(at Pointer) *Preview {
	at = t.Aligned(at)
	return t.paintPreview(at, t.PreviewKey(at), func() *Preview { return t.PreviewStroke(at, t.stroke) })
}
