package tilemap

import (
	"image"
	"iter"
	"reflect"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Shifter is a field type, on a pointer, that names cells of the map or layer on its entity.
type Shifter interface{ Shift(by image.Point) }

// CellShifter is a component, anywhere in the scene, that names a map's cells in some other way.
type CellShifter interface {
	// ShiftCells runs, in the same undo step, when any map grows left or up. Write with scene.Modify.
	ShiftCells(grown *Tilemap, by image.Point)
}

// Cropper is a field type, on a pointer, that holds something for cells of the map or layer on its entity.
type Cropper interface {
	// Used is the box round those cells.
	Used() image.Rectangle
	// Crop forgets the cells outside a box.
	Crop(keep image.Rectangle)
}

// CellHolder is a component, anywhere in the scene, that lays things of its own on a map's cells.
type CellHolder interface {
	// CellsUsed is the box round those on a map.
	CellsUsed(of *Tilemap) image.Rectangle
	// CropCells takes up those outside a box. It runs inside the edit, before ShiftCells.
	CropCells(of *Tilemap, keep image.Rectangle)
}

// storedFields yields each field that a component stores, with a pointer to its value.
func storedFields(c scene.Component) iter.Seq2[*field.Field, reflect.Value] {
	return func(yield func(*field.Field, reflect.Value) bool) {
		for _, f := range c.Type().Fields {
			if !f.Computed && !yield(f, f.Storage(reflect.ValueOf(c)).Addr()) {
				return
			}
		}
	}
}

// eachField visits the fields that implement an interface, in all the components on a layer's entity, unless they are zero.
func eachField[T any](layer *Tilemap, visit func(owner scene.Component, value T)) {
	for _, c := range layer.Entity().Components() {
		for _, held := range storedFields(c) {
			if value, ok := reflect.TypeAssert[T](held); ok && !held.Elem().IsZero() {
				visit(c, value)
			}
		}
	}
}
