package editor

import (
	"fmt"
	"image"

	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var cellSelectionMembers = []*field.Member{
	field.Method("SelectCells(x, y, w, h, how=Replace)", "Selects a box of cells. With how, it is added to the selection, subtracted from it or intersected with it."),
	field.Method("SelectJoined(cell, how=Replace)", "Selects the cells joined to one that hold the same tile, as the Wand does."),
	field.Method("SelectSame(tile, how=Replace)", "Selects every cell of the layer that holds a tile, or with -1 is empty."),
	field.Method("SelectAll()", "Selects every cell of the map."),
	field.Method("SelectNone()", "Selects no cells, so that the tools paint anywhere."),
	field.Method("InvertSelection()", "Selects the cells that are not selected."),
	field.Method("IsSelected(cell)", "Whether a cell is selected."),
	field.Method("SelectedCount", "How many cells are selected."),
	field.Method("SelectedBox", "The x, y, w and h of the box round the selected cells, or nothing."),
}

// onMap calls a function with the selected tilemap, or fails if there is none.
func (v *SceneView) onMap(work func(m *tilemap.Tilemap) error) error {
	m := v.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	return work(m)
}

// SelectedCells is the selected map's selection, or nil if it has none.
func (v *SceneView) SelectedCells() tile.Area { return v.Painter.Selected(v.editor.Tilemap()) }

// SelectionBounds is the box round the selected map's selected cells. It is false if there are none.
func (v *SceneView) SelectionBounds() (image.Rectangle, bool) {
	if area := v.SelectedCells(); area != nil {
		return area.Bounds(), true
	}
	return image.Rectangle{}, false
}

// SelectedBox is SelectionBounds for scripts.
func (v *SceneView) SelectedBox() []int {
	if box, ok := v.SelectionBounds(); ok {
		return []int{box.Min.X, box.Min.Y, box.Dx(), box.Dy()}
	}
	return nil
}

// SelectedCount is how many cells are selected.
func (v *SceneView) SelectedCount() int {
	if area := v.SelectedCells(); area != nil {
		return tile.CountOf(area)
	}
	return 0
}

// IsSelected says whether a cell is selected.
func (v *SceneView) IsSelected(cell image.Point) bool {
	area := v.SelectedCells()
	return area != nil && tile.Has(area, cell)
}

// SelectCells changes the selection by a box of cells.
func (v *SceneView) SelectCells(x, y, w, h int, how paint.Combine) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		if w < 0 || h < 0 {
			return fmt.Errorf("a box cannot be %d×%d", w, h)
		}
		v.Painter.Selection.Select(m, tile.Box(image.Rect(x, y, x+w, y+h)), how)
		return nil
	})
}

// SelectJoined changes the selection as the Wand does.
func (v *SceneView) SelectJoined(cell image.Point, how paint.Combine) error {
	return v.onMap(func(m *tilemap.Tilemap) error { v.Painter.Selection.SelectJoined(m, cell, how); return nil })
}

// SelectSame changes the selection by every cell of the layer that holds a tile.
func (v *SceneView) SelectSame(number int, how paint.Combine) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		if err := tile.Check(number); err != nil {
			return err
		}
		v.Painter.Selection.SelectSame(m, number, how)
		return nil
	})
}

// SelectAll selects every cell of the selected map.
func (v *SceneView) SelectAll() error {
	return v.onMap(func(m *tilemap.Tilemap) error { v.Painter.Selection.SelectAll(m); return nil })
}

// SelectNone selects no cells.
func (v *SceneView) SelectNone() { v.Painter.Selection.SelectNone() }

// InvertSelection selects the cells that are not selected.
func (v *SceneView) InvertSelection() error {
	return v.onMap(func(m *tilemap.Tilemap) error { v.Painter.Selection.Invert(m); return nil })
}
