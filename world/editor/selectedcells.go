package editor

import (
	"fmt"
	"image"

	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var selectedCellMembers = []*field.Member{
	field.Method("MoveCells(right, down)", "Moves the selected cells by some columns and rows. If you move them again, the cells that they covered come back."),
	field.Method("DeleteCells()", "Empties the selected cells."),
	field.Method("CopyCells()", "Copies the selected cells, for this map or another, and gives them as text."),
	field.Method("CutCells()", "Copies the selected cells, empties them and gives them as text."),
	field.Method("PasteCells(cell, text=None)", "Pastes with the top left corner on a cell, and selects the result. It pastes what was copied, or else text written as rows of Tiles or of comma-separated numbers."),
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
	return v.onMap(func(m *tilemap.Tilemap) error { v.Painter.Selection.Select(m, m.Flood(cell), how); return nil })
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

// MoveCells moves the selected cells by some columns and rows.
func (v *SceneView) MoveCells(right, down int) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		if by := image.Pt(right, down); !by.In(image.Rect(-tile.MaxSide, -tile.MaxSide, tile.MaxSide, tile.MaxSide)) {
			return fmt.Errorf("cells move by less than %d columns and rows, not %d, %d", tile.MaxSide, right, down)
		}
		return v.Painter.Selection.Move(m, image.Pt(right, down))
	})
}

// DeleteCells empties the selected cells.
func (v *SceneView) DeleteCells() error { return v.onMap(v.Painter.Selection.Delete) }

// CopyCells copies the selected cells and gives them as text.
func (v *SceneView) CopyCells() (string, error) { return v.copyCells(v.Painter.Selection.Copy) }

// CutCells copies the selected cells, empties them and gives them as text.
func (v *SceneView) CutCells() (string, error) { return v.copyCells(v.Painter.Selection.Cut) }

func (v *SceneView) copyCells(take func(*tilemap.Tilemap) (*paint.Clip, error)) (string, error) {
	m := v.editor.Tilemap()
	if m == nil {
		return "", errNoTilemap
	}
	clip, err := take(m)
	if err != nil {
		return "", err
	}
	return v.clipboard.Set(clip), nil
}

// PasteCells pastes text, or with "" the last copy, with its top left on a cell.
func (v *SceneView) PasteCells(cell image.Point, text string) error {
	return v.paste(text, func(m *tilemap.Tilemap, clip *paint.Clip) error { return v.Painter.PasteAt(m, clip, cell) })
}

// BeginPaste makes the cells that a text stands for follow the pointer, until a press puts them down.
func (v *SceneView) BeginPaste(text string) error { return v.paste(text, v.Painter.BeginPaste) }

func (v *SceneView) paste(text string, put func(*tilemap.Tilemap, *paint.Clip) error) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		clip, warnings, err := v.clipboard.Get(text, m)
		if err != nil {
			return err
		}
		v.editor.Log.Warn(warnings)
		return put(m, clip)
	})
}

// SlowPaste says whether BeginPaste may take long enough to need a progress bar.
func (v *SceneView) SlowPaste(text string) bool { return v.clipboard.Slow(text) }
