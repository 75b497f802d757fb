package tilemap

import (
	"image"
	"iter"
	"reflect"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Shifter is implemented by a pointer to a field that stores columns and rows of the map or layer on its own entity.
// Shift is called when the map's left or top edge moves.
type Shifter interface{ Shift(by image.Point) }

// CellShifter is a component, anywhere in the scene, that stores a map's columns and rows other than in a Shifter field.
type CellShifter interface {
	// ShiftCells is called, in the same undo step, when the left or top edge of any map moves. It must write with
	// scene.Modify.
	ShiftCells(grown *Tilemap, by image.Point)
}

// Cropper is implemented by a pointer to a field that stores data for cells of the map or layer on its own entity.
type Cropper interface {
	// Used returns the box round the cells that have data.
	Used() image.Rectangle
	// Crop forgets the cells outside a box.
	Crop(keep image.Rectangle)
}

// CellHolder is a component, anywhere in the scene, that puts things of its own on a map's cells, as a conveyor does
// with belts.
type CellHolder interface {
	// CellsUsed returns the box round the cells of a map that hold those things.
	CellsUsed(of *Tilemap) image.Rectangle
	// CropCells removes the things outside a box. It is called inside the edit that resizes the map, before ShiftCells.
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
