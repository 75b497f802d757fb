package tilemap

import (
	"errors"
	"fmt"
	"image"
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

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

func (m *Tilemap) eachCropped(visit func(scene.Component, Cropper)) {
	for _, c := range m.Entity().Components() {
		for _, f := range c.Type().Fields {
			if f.Computed {
				continue
			}
			if held, ok := reflect.TypeAssert[Cropper](f.Storage(reflect.ValueOf(c)).Addr()); ok {
				visit(c, held)
			}
		}
	}
}

func (m *Tilemap) holders() (all []CellHolder) {
	for e := range m.Scene().Entities() {
		for _, c := range e.Components() {
			if holder, ok := c.(CellHolder); ok {
				all = append(all, holder)
			}
		}
	}
	return all
}

// Content is the box round the cells that hold anything on any of the map's layers: a tile, a value or a belt.
// What rules lay does not count.
func (m *Tilemap) Content() (box image.Rectangle) {
	whole := image.Rectangle{Max: m.Size()}
	for _, layer := range m.Layers() {
		if box != whole {
			box = box.Union(layer.usedByHand())
		}
		layer.eachCropped(func(_ scene.Component, held Cropper) { box = box.Union(held.Used()) })
	}
	for _, holder := range m.holders() {
		box = box.Union(holder.CellsUsed(m.Map()))
	}
	return box
}

func (m *Tilemap) usedByHand() image.Rectangle {
	if !m.Generated() {
		return m.cells.Used()
	}
	return m.cells.Part(m.HandPainted(tile.Box(m.cells.Bounds()))).Used()
}

// Aligned is the nearest cell, left and up, that can be the map's first. Where every other row or column is shifted, not all can.
func (m *Tilemap) Aligned(cell image.Point) image.Point {
	period := m.Geometry().Period()
	return image.Pt(period.X*fixed.FloorDiv(cell.X, period.X), period.Y*fixed.FloorDiv(cell.Y, period.Y))
}

// Resize makes a box of cells, which may reach past any edge, the grid of the map and its layers, as
// one undo step. What lies outside is cut off, and nothing moves on screen. Its corner must be Aligned.
func (m *Tilemap) Resize(label string, frame image.Rectangle) error {
	m, was := m.Map(), image.Rectangle{Max: m.Size()}
	switch err := CheckSize(frame.Size()); {
	case err != nil:
		return err
	case frame.Empty() || !frame.In(sparse.Everywhere):
		return fmt.Errorf("the new map needs at least one cell, within %d of the old", tile.MaxSide)
	case m.Scene().Recording():
		return errors.New("stop the game before resizing a map")
	}
	return m.Scene().Do(label, func() error {
		for _, layer := range m.Layers() {
			if err := layer.cutOff(frame); err != nil {
				return err
			}
		}
		for _, holder := range m.holders() {
			holder.CropCells(m, frame)
		}
		m.setEdges(frame, was.Intersect(frame))
		return nil
	})
}

// cutOff empties the layer outside a box.
func (m *Tilemap) cutOff(keep image.Rectangle) error {
	for _, strip := range grid.Outside(m.cells.Bounds(), keep) {
		cut := m.cells.Paint(tile.Box(strip), tile.Single(tile.Empty), image.Point{})
		m.record("", cut)
		if cut != nil && m.Locked && !m.Generated() {
			return fmt.Errorf("the layer %s is locked, and has tiles outside the new edges", m.Entity().Name())
		}
	}
	m.eachCropped(func(c scene.Component, held Cropper) {
		if !held.Used().In(keep) {
			scene.Modify(c, func() { held.Crop(keep) })
		}
	})
	return nil
}

// Shrink shrinks the shared grid towards a box of cells, as far as that cuts off none of its Content.
// Nothing moves on screen. Call it inside an edit.
func (m *Tilemap) Shrink(cells image.Rectangle) {
	whole := image.Rectangle{Max: m.Size()}
	if cells = cells.Intersect(whole); cells == whole || cells.Empty() {
		return
	}
	for _, layer := range m.Layers() {
		layer.eachFollower(func(f Observer) { f.WillCrop(layer, cells) })
	}
	frame := cells.Union(m.Content()).Intersect(whole)
	frame.Min = m.Aligned(frame.Min)
	m.setEdges(frame, cells)
}

// setEdges makes a box of cells the shared grid, and moves all that names its cells. Those in steady stay as they were.
func (m *Tilemap) setEdges(frame, steady image.Rectangle) {
	layers, geometry, all := m.Layers(), m.Geometry(), frame.Union(image.Rectangle{Max: m.Size()})
	for _, layer := range layers {
		layer.reframe(frame)
	}
	if frame.Min != (image.Point{}) {
		slide(layers, geometry.Center(frame.Min).Sub(geometry.Center(image.Point{})))
		layers[0].keepVariants(frame.Min.Mul(-1))
		shiftNames(layers, frame.Min.Mul(-1))
	}
	m.reframed(all.Sub(frame.Min), steady.Sub(frame.Min))
}
