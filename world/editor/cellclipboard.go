package editor

import (
	"fmt"
	"image"

	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var cellClipboardMembers = []*field.Member{
	field.Method("MoveCells(right, down)", "Moves the selected cells by some columns and rows. Moved again, they give back what they covered."),
	field.Method("DeleteCells()", "Empties the selected cells."),
	field.Method("CopyCells()", "Copies the selected cells, for this map or another, and gives them as text."),
	field.Method("CutCells()", "Copies the selected cells, empties them and gives them as text."),
	field.Method("PasteCells(cell, text=None)", "Pastes with the top left on a cell, and selects that: what was copied, or else rows of Tiles or of numbers with commas."),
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
