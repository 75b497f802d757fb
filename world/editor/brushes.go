package editor

import (
	"fmt"
	"image"

	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/line"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var brushMembers = []*field.Member{
	field.Method("Terrain", "The name of the terrain that the tools paint. Picking a tile clears it."),
	field.Method("Terrains", "The names of the selected map's terrains."),
	field.Method("SmartBrush", "Whether the tools pick each tile's layer, and erase the topmost tile."),
	field.Method("PaintRect(x, y, w, h, erase=False)", "Paints a box of cells, as the Rectangle does."),
	field.Method("PaintFill(cell, erase=False)", "Paints the cells joined to one, as Fill does."),
	field.Method("PaintEllipse(x, y, w, h, erase=False)", "Paints the ellipse in a box of cells, as the Ellipse does."),
	field.Method("PaintStroke(cells, erase=False)", "Drags the Brush through a list of cells."),
	field.Method("Tiles", "The brush's tiles, for Random and Scatter to choose from."),
	field.Method("WeightOf(tile)", "A tile's weight: how often it is picked compared with the brush's other tiles."),
	field.Method("Weigh(tile, weight)", "Sets a tile's weight, from 0 to 1000: how often it is picked compared with the brush's other tiles."),
	field.Method("Prefab", "The prefab that the tools paint, one copy per cell. Picking a tile clears it."),
	field.Method("TakeStamp(x, y, w, h)", "Copies a box of the layer's cells to the brush. If AllLayers is on, it copies every layer."),
	field.Method("StampSelection()", "Copies the selected cells to the brush as a stamp, and clears the selection."),
	field.Method("StoreBrush(key)", "Keeps the brush on one of the map's number keys, 1 to 9. It is saved with the scene."),
	field.Method("RecallBrush(key)", "Paints with the brush on one of the map's number keys."),
	field.Method("ForgetBrush(key)", "Empties one of the map's number keys."),
}

// Terrain is the name of the terrain that the tools paint, or "".
func (v *SceneView) Terrain() string { return v.Painter.Terrain() }

// SetTerrain picks one of the selected map's terrains.
func (v *SceneView) SetTerrain(name string) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return v.Painter.SetTerrain(m, name) })
}

// Terrains names the selected map's terrains.
func (v *SceneView) Terrains() (names []string) {
	if m := v.editor.Tilemap(); m != nil {
		for _, t := range v.Painter.Terrains(m) {
			names = append(names, t.Name)
		}
	}
	return names
}

// SmartBrush says whether the tools pick each tile's layer.
func (v *SceneView) SmartBrush() bool { return v.Painter.Smart }

// SetSmartBrush turns the Smart Brush on or off.
func (v *SceneView) SetSmartBrush(on bool) { v.Painter.Smart = on }

// PaintRect paints a box of cells on the selected tilemap, as the Rectangle does.
func (v *SceneView) PaintRect(x, y, w, h int, erase bool) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return v.Painter.PaintRect(m, image.Rect(x, y, x+w, y+h), erase) })
}

// PaintEllipse paints the ellipse in a box of cells, as the Ellipse does.
func (v *SceneView) PaintEllipse(x, y, w, h int, erase bool) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return v.Painter.PaintEllipse(m, image.Rect(x, y, x+w, y+h), erase) })
}

// PaintFill fills from a cell of the selected tilemap, as the Fill tool does.
func (v *SceneView) PaintFill(cell image.Point, erase bool) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		return v.Painter.PaintFill(paint.Pointer{Map: m, At: m.CellCenter(cell), Erase: erase})
	})
}

// PaintStroke drags the Brush through some cells.
func (v *SceneView) PaintStroke(cells []image.Point, erase bool) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return v.Painter.PaintStroke(m, cells, erase) })
}

// fittedPainter returns the Painter after bringing its tile numbers up to date with the selected map.
func (v *SceneView) fittedPainter() *paint.Painter {
	if m := v.editor.Tilemap(); m != nil {
		v.Painter.FitTo(m)
	}
	return v.Painter
}

func checkTiles(numbers ...int) error {
	for _, number := range numbers {
		if number < 0 || number >= tile.Count {
			return fmt.Errorf("the brush's tile is from 0 to %d, not %d", tile.Count-1, number)
		}
	}
	return nil
}

// Tiles lists the brush's tiles.
func (v *SceneView) Tiles() []int { return v.fittedPainter().Tiles() }

// SetTiles paints with a row of tiles.
func (v *SceneView) SetTiles(numbers []int) error {
	if len(numbers) == 0 || len(numbers) > tile.MaxSide {
		return fmt.Errorf("the brush takes from 1 to %d tiles, not %d", tile.MaxSide, len(numbers))
	}
	if err := checkTiles(numbers...); err != nil {
		return err
	}
	v.fittedPainter().SetTiles(numbers)
	return nil
}

// WeightOf is how often a tile comes up beside the brush's others.
func (v *SceneView) WeightOf(number int) (weight float64, err error) {
	err = v.onMap(func(m *tilemap.Tilemap) error {
		weight = v.fittedPainter().Weight(m, number)
		return checkTiles(number)
	})
	return weight, err
}

// Weigh says how often a tile comes up beside the brush's others.
func (v *SceneView) Weigh(number int, weight float64) error {
	if err := checkTiles(number); err != nil {
		return err
	}
	return v.fittedPainter().SetWeight(number, weight)
}

// Prefab is the prefab that the tools paint, or "".
func (v *SceneView) Prefab() field.Path { return v.Painter.Prefab() }

// SetPrefab paints copies of a prefab, or with "" tiles again.
func (v *SceneView) SetPrefab(path field.Path) error {
	path, err := v.editor.Scene.Context().Resolve(string(path))
	if err != nil {
		return err
	}
	return v.fittedPainter().SetPrefab(v.editor.Scene, path)
}

// TakeStamp paints from now on with a box of cells.
func (v *SceneView) TakeStamp(x, y, w, h int) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return v.Painter.TakeStamp(m, tile.Box(image.Rect(x, y, x+w, y+h))) })
}

// StampSelection takes the selected cells as a stamp for the Brush.
func (v *SceneView) StampSelection() error { return v.onMap(v.Painter.StampSelection) }

// StoreBrush keeps the brush on a number key.
func (v *SceneView) StoreBrush(key int) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return v.Painter.Store(m, key) })
}

// RecallBrush paints with the brush on a number key.
func (v *SceneView) RecallBrush(key int) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return v.Painter.Recall(m, key) })
}

// ForgetBrush empties a number key.
func (v *SceneView) ForgetBrush(key int) error {
	return v.onMap(func(m *tilemap.Tilemap) error { return brush.Forget(m, key) })
}

var lineMembers = []*field.Member{
	field.Method("PaintLine(fromX, fromY, toX, toY)", "Lays a line along the row first: the selected Conveyor's belts, the Line Tiles, or else the brush's tile. The map grows any way that it must."),
	field.Method("DrawBelts", "Whether the Line tool lays belts on an entity that has a Tilemap as well as a Conveyor."),
}

// Conveyor is the selected conveyor, if it has a map that belts can be drawn on.
func (v *SceneView) Conveyor() *conveyor.Conveyor {
	if c := scene.Get[*conveyor.Conveyor](v.editor.Selected()); c != nil && c.Tilemap() != nil && line.Follows(c.Tilemap()) {
		return c
	}
	return nil
}

// PointerFor returns a Pointer with the map, and for the Line tool the conveyor, that a tool would work on. Its Map is
// nil if there is none.
func (v *SceneView) PointerFor(tool paint.Tool) paint.Pointer {
	switch m, c := v.editor.Tilemap(), v.Conveyor(); {
	case !tool.OnCells():
		return paint.Pointer{}
	case tool == paint.Line && c != nil && (v.DrawBelts || m == nil):
		return paint.Pointer{Map: c.Tilemap(), Belts: c}
	default:
		return paint.Pointer{Map: m}
	}
}

// PaintLine lays a line as the Line tool does.
func (v *SceneView) PaintLine(fromX, fromY, toX, toY int) error {
	at := v.PointerFor(paint.Line)
	if at.Map == nil {
		return errNoTilemap
	}
	return v.Painter.PaintLine(at, line.Drag{From: image.Pt(fromX, fromY), To: image.Pt(toX, toY)})
}
