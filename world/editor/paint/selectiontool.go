package paint

import (
	"tilewright/physics/grid"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// selectionTool is embedded by the tools that select cells. It reads the keys that add and subtract, and it moves the
// selected cells when a drag begins on them.
type selectionTool struct {
	cellTool
	// how is what the keys that were held at the press do to the selection.
	how Combine
	// onSelection is true if the drag began on the selected cells.
	onSelection bool
	// floating is a copy of the cells that are being moved, made when the preview first needs it.
	floating *floatingCells
}

// combineFor says how the keys that are held change the selection.
func combineFor(at Pointer) Combine {
	switch {
	case at.Erase && at.Subtract:
		return Intersect
	case at.Erase:
		return Add
	case at.Subtract:
		return Subtract
	}
	return Replace
}

// MovesSelection says whether the pointer is moving the selected cells, or would move them with a drag from where it is.
func (p *Painter) MovesSelection(at Pointer) bool {
	tool, ok := p.handler.(interface{ holdsSelection(Pointer) bool })
	return ok && tool.holdsSelection(at)
}

func (t *selectionTool) holdsSelection(at Pointer) bool {
	if t.dragging {
		return t.onSelection
	}
	selected := t.Selected(at.Map)
	return combineFor(at) == Replace && selected != nil && tile.Has(selected, at.Cell())
}

// movesCells says whether the drag has become a move of the selected cells.
func (t *selectionTool) movesCells() bool { return t.onSelection && t.moved }

func (t *selectionTool) press(at Pointer) (bool, error) {
	t.how, t.onSelection = combineFor(at), t.holdsSelection(at)
	return t.cellTool.press(at)
}

// finish ends the drag. It puts moved cells down, or else changes the selection by the area that the tool chooses.
func (t *selectionTool) finish(m *tilemap.Tilemap, choose func() tile.Area) error {
	if !t.movesCells() {
		t.Selection.Select(m, choose(), t.how)
		return nil
	}
	if t.Selected(m) == nil {
		return nil
	}
	f := t.Selection.float(m)
	return t.Selection.moveTo(m, f, f.steppedBy(m, grid.Step(m.Geometry(), t.start, t.last)))
}

func (t *selectionTool) slow(at Pointer) bool {
	if t.movesCells() {
		return t.Selection.Slow(at.Map)
	}
	return t.dragging && at.Map.Width()*at.Map.Height() > brush.SlowCells
}

func (t *selectionTool) preview(at Pointer) *Preview {
	return t.cached(t.PreviewKey(at), func() *Preview {
		if t.movesCells() && t.Selected(at.Map) != nil {
			return t.previewMove(at.Map)
		}
		view := &Preview{Map: at.Map, Erase: combineFor(at) == Subtract}
		if !t.holdsSelection(at) {
			view.Outline = grid.One(at.Cell())
		}
		return view
	})
}

// previewMove shows the selected cells where the drag has taken them, or only their box if there are very many.
func (t *selectionTool) previewMove(m *tilemap.Tilemap) *Preview {
	step := grid.Step(m.Geometry(), t.start, t.last)
	if t.Selection.Slow(m) {
		box := t.Selected(m).Bounds()
		return &Preview{Map: m, Outline: box.Add(grid.Stepped(m.Geometry(), box.Min, step).Sub(box.Min))}
	}
	if t.floating == nil {
		t.floating = t.Selection.float(m)
	}
	return t.floating.clip.preview(m, t.floating.layers, t.floating.steppedBy(m, step))
}
