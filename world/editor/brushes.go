package editor

import (
	"image"
	"reflect"

	"tilewright/world/field"
	"tilewright/world/paint"
)

func init() {
	field.ClassOf(reflect.TypeFor[*SceneView]()).Extend(
		field.Method("Terrain", "The terrain that the tools paint, by name. Picking a tile puts it down."),
		field.Method("Terrains", "The names of the selected map's terrains."),
		field.Method("SmartBrush", "Whether the tools pick each tile's layer, and erase the topmost tile."),
		field.Method("PaintRect(x, y, w, h, erase=False)", "Paints a box of cells, as the Rectangle does."),
		field.Method("PaintFill(cell, erase=False)", "Paints the cells joined to one, as Fill does."),
	)
}

// Terrain is the name of the terrain in hand, or "".
func (v *SceneView) Terrain() string { return v.Painter.Terrain() }

// SetTerrain picks one of the selected map's terrains.
func (v *SceneView) SetTerrain(name string) error {
	m := v.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	return v.Painter.SetTerrain(m, name)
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
	m := v.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	return v.Painter.PaintRect(m, image.Rect(x, y, x+w, y+h), erase)
}

// PaintFill fills from a cell of the selected tilemap, as the Fill tool does.
func (v *SceneView) PaintFill(cell image.Point, erase bool) error {
	m := v.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	return v.Painter.PaintFill(paint.Pointer{Map: m, At: m.CellCenter(cell), Erase: erase})
}
