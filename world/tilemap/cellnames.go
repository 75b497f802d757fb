package tilemap

import (
	"image"
	"reflect"

	"tilewright/world/scene"
)

// Shifter is a field type, on a pointer, that names cells of the map or layer on its entity.
type Shifter interface{ Shift(by image.Point) }

// CellShifter is a component, anywhere in the scene, that names a map's cells in some other way.
type CellShifter interface {
	// ShiftCells runs, in the same undo step, when any map grows left or up. Write with scene.Modify.
	ShiftCells(grown *Tilemap, by image.Point)
}

// shiftNames moves all that names the cells of a map and its layers.
func shiftNames(layers []*Tilemap, by image.Point) {
	for _, layer := range layers {
		for _, c := range layer.Entity().Components() {
			for _, f := range c.Type().Fields {
				if f.Computed {
					continue
				}
				storage := f.Storage(reflect.ValueOf(c))
				if held, ok := reflect.TypeAssert[Shifter](storage.Addr()); ok && !storage.IsZero() {
					scene.Modify(c, func() { held.Shift(by) })
				}
			}
		}
	}
	for e := range layers[0].Scene().Entities() {
		for _, c := range e.Components() {
			if namer, ok := c.(CellShifter); ok {
				namer.ShiftCells(layers[0], by)
			}
		}
	}
}
