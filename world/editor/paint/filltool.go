package paint

import (
	"tilewright/physics/grid"
	"tilewright/world/game/brush"
)

// fillTool paints the cells joined to the pressed cell, at once. It has no drag.
type fillTool struct {
	cellTool
	// filled is the preview key just after the last fill. While it holds, the preview would only hide the result.
	filled brush.PreviewKey
}

func newFillTool(p *Painter) handler { return &fillTool{cellTool: cellTool{Painter: p}} }

func (t *fillTool) press(at Pointer) (bool, error) {
	err := t.PaintFill(at)
	t.filled = t.PreviewKey(at)
	return false, err
}

func (t *fillTool) slow(at Pointer) bool { return t.SlowToPaint(at.Map, t.Flood(at).Bounds()) }

func (t *fillTool) preview(at Pointer) *Preview {
	if t.PreviewKey(at) == t.filled {
		return brush.CellPreview(at)
	}
	view := t.paintPreview(at, t.FloodPreviewKey(at), func() *Preview { return t.Flood(at).Preview() })
	view.Outline = grid.One(at.Cell()) // One preview serves the whole area, so only its outline follows the pointer.
	return view
}
