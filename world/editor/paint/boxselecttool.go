package paint

import (
	"tilewright/world/game/brush"
	"tilewright/world/tile"
)

// boxSelectTool selects the box of cells that is dragged out.
type boxSelectTool struct{ selectionTool }

func newBoxSelectTool(p *Painter) handler {
	return &boxSelectTool{selectionTool{cellTool: cellTool{Painter: p}}}
}

func (t *boxSelectTool) release(at Pointer) error {
	return t.finish(at.Map, func() tile.Area {
		if !t.moved && t.how == Replace && t.Selected(at.Map) != nil {
			return tile.Box{} // A plain click clears the selection.
		}
		return tile.Box(t.box())
	})
}

// slow is false for a box that replaces the selection, since no cell has to be looked at.
func (t *boxSelectTool) slow(at Pointer) bool {
	return (t.movesCells() || t.how != Replace) && t.selectionTool.slow(at)
}

func (t *boxSelectTool) preview(at Pointer) *Preview {
	if !t.dragging || t.onSelection {
		return t.selectionTool.preview(at)
	}
	return t.cached(t.PreviewKey(at), func() *Preview {
		view := &Preview{Map: at.Map, Erase: t.how == Subtract, Outline: t.box()}
		view.ShadeBox(t.box().Intersect(brush.Whole(at.Map).Bounds()))
		return view
	})
}
