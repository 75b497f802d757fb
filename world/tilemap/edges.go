package tilemap

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Edges moves the edges of the grid that a map and its layers share. When the left or top edge moves, every cell gets
// a new column and row. Edges then updates all that refers to cells, and moves the map so that nothing moves on screen.
type Edges struct{ root *Tilemap }

// Edges returns the edges of the map that this layer belongs to.
func (m *Tilemap) Edges() Edges { return Edges{m.Map()} }

// CheckSize says whether a map can have so many columns and rows.
func CheckSize(size image.Point) error {
	if size.X < 0 || size.Y < 0 || size.X > tile.MaxSide || size.Y > tile.MaxSide {
		return fmt.Errorf("a map is from 0 to %d cells across and down, not %d×%d", tile.MaxSide, size.X, size.Y)
	}
	return nil
}

// Grow makes the map and its layers hold a box of cells, which may lie past any edge. Nothing moves on screen. It
// returns how much was added to every cell's column and row. A map that KeepsSize holds only the cells that it has.
func (m *Tilemap) Grow(cells image.Rectangle) (shift image.Point, err error) {
	if !cells.In(m.cells.Bounds()) && m.KeepsSize() && m.Size() != (image.Point{}) {
		cells = cells.Intersect(image.Rectangle{Max: m.Size()})
	}
	return m.grow(cells)
}

// grow is Grow whether or not the map KeepsSize.
func (m *Tilemap) grow(cells image.Rectangle) (shift image.Point, err error) {
	if cells.In(m.cells.Bounds()) {
		return shift, nil
	}
	size := m.Size()
	frame := image.Rectangle{
		Min: m.Edges().Aligned(image.Pt(min(cells.Min.X, 0), min(cells.Min.Y, 0))),
		Max: image.Pt(max(cells.Max.X, size.X), max(cells.Max.Y, size.Y)),
	}
	if err := CheckSize(frame.Size()); err != nil {
		return shift, err
	}
	return frame.Min.Mul(-1), m.Scene().Do("Grow Map", func() error {
		m.Edges().set(frame, image.Rectangle{Max: size})
		return nil
	})
}

// Content returns the box round the cells that hold anything on any layer: a tile, a value or a belt. Generated tiles do
// not count.
func (e Edges) Content() (box image.Rectangle) {
	whole := image.Rectangle{Max: e.root.Size()}
	for _, layer := range e.root.Layers() {
		if box != whole {
			cells := layer.cells
			if layer.Generated() {
				cells = cells.Part(layer.HandPainted(tile.Box(cells.Bounds())))
			}
			box = box.Union(cells.Used())
		}
		eachField(layer, func(_ scene.Component, held Cropper) { box = box.Union(held.Used()) })
	}
	for _, holder := range scene.AllIncludingOff[CellHolder](e.root.Scene()) {
		box = box.Union(holder.CellsUsed(e.root))
	}
	return box
}

// Aligned returns the nearest cell, at or left of and above a cell, that can become the map's cell (0, 0). On a
// staggered or hex map only every other row or column can, or the wrong lines would be shifted.
func (e Edges) Aligned(cell image.Point) image.Point {
	period := e.root.Geometry().Period()
	return image.Pt(period.X*fixed.FloorDiv(cell.X, period.X), period.Y*fixed.FloorDiv(cell.Y, period.Y))
}

// Resize makes a box of cells the whole map, as one undo step. The box may reach past any edge, and its top left must be
// Aligned. What lies outside it is cut off, and nothing moves on screen.
func (e Edges) Resize(label string, frame image.Rectangle) error {
	was := image.Rectangle{Max: e.root.Size()}
	if err := CheckSize(frame.Size()); err != nil {
		return err
	}
	switch {
	case frame.Empty() || !frame.In(sparse.Everywhere):
		return fmt.Errorf("the new map needs at least one cell, within %d of the old", tile.MaxSide)
	case e.root.Scene().Recording():
		return errors.New("stop the game before resizing a map")
	}
	return e.root.Scene().Do(label, func() error {
		for _, layer := range e.root.Layers() {
			if err := layer.Writer().clearOutside(frame); err != nil {
				return err
			}
		}
		for _, holder := range scene.AllIncludingOff[CellHolder](e.root.Scene()) {
			holder.CropCells(e.root, frame)
		}
		e.set(frame, was.Intersect(frame))
		return nil
	})
}

// Shrink moves the edges in toward a box of cells, as far as they can go without cutting off any Content. Call it inside
// an edit.
func (e Edges) Shrink(cells image.Rectangle) {
	whole := image.Rectangle{Max: e.root.Size()}
	if cells = cells.Intersect(whole); cells == whole || cells.Empty() {
		return
	}
	for _, layer := range e.root.Layers() {
		layer.Writer().eachObserver(func(o Observer) { o.WillCrop(layer, cells) })
	}
	frame := cells.Union(e.Content()).Intersect(whole)
	frame.Min = e.Aligned(frame.Min)
	e.set(frame, cells)
}

// set makes frame the whole map. Observers are told that the cells outside the box unchanged were added or removed.
func (e Edges) set(frame, unchanged image.Rectangle) {
	layers, geometry, all := e.root.Layers(), e.root.Geometry(), frame.Union(image.Rectangle{Max: e.root.Size()})
	for _, layer := range layers {
		layer.Writer().setBounds(frame)
	}
	if frame.Min != (image.Point{}) {
		slide(layers, geometry.Center(frame.Min).Sub(geometry.Center(image.Point{})))
		e.shiftCells(frame.Min.Mul(-1))
	}
	e.notify(all.Sub(frame.Min), unchanged.Sub(frame.Min))
}

// slide moves a map and its layers, and leaves all else inside it where it is.
func slide(layers []*Tilemap, by fixed.Vec) {
	root := layers[0].Entity()
	moving := map[*scene.Entity]bool{root: true}
	for _, layer := range layers {
		for e := layer.Entity(); !moving[e]; e = e.Parent() {
			moving[e] = true
		}
	}
	root.SetLocalPosition(root.LocalPosition().Add(by))
	for e := range root.Descendants() {
		if !moving[e] && moving[e.Parent()] {
			e.SetLocalPosition(e.LocalPosition().Sub(by))
		}
	}
}

// notify tells observers that the edges have moved. Call it after shiftCells.
func (e Edges) notify(all, unchanged image.Rectangle) {
	if !all.In(unchanged) {
		scene.LogCommand(e.root, func(m *Tilemap) error { m.Edges().notify(all, unchanged); return nil })
		eachObserverIn(e.root.Scene(), func(o Observer) { o.Resized(e.root, all, unchanged) })
	}
}

// shiftCells adds an offset to every column and row that is stored for the map or its layers.
func (e Edges) shiftCells(by image.Point) {
	m := e.root
	if m.Appearance().HasVariants() {
		scene.Modify(m, func() { m.VariantOrigin = m.VariantOrigin.Add(fixed.FromPoint(by)) })
	}
	for _, layer := range m.Layers() {
		eachField(layer, func(c scene.Component, value Shifter) { scene.Modify(c, func() { value.Shift(by) }) })
	}
	for _, shifter := range scene.AllIncludingOff[CellShifter](m.Scene()) {
		shifter.ShiftCells(m, by)
	}
}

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
