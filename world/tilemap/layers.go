package tilemap

import (
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Map is the map that this is a layer of, or itself.
func (m *Tilemap) Map() *Tilemap {
	if m.Image == "" {
		if outer := scene.Above[*Tilemap](m.Entity().Parent()); outer != nil {
			return outer.Map()
		}
	}
	return m
}

// IsLayer says whether the tilemap paints with another's tilesets.
func (m *Tilemap) IsLayer() bool { return m.Map() != m }

// Layers lists the map and then its layers, in Hierarchy order, those turned off too.
func (m *Tilemap) Layers() []*Tilemap {
	m = m.Map()
	if structure := m.Scene().Structure(); m.memo.structure != structure {
		m.memo.structure, m.memo.inside = structure, nil
		for e := range m.Entity().Descendants() {
			if inside := scene.Get[*Tilemap](e); inside != nil {
				m.memo.inside = append(m.memo.inside, inside)
			}
		}
	}
	layers := []*Tilemap{m}
	for _, inside := range m.memo.inside {
		if inside.Map() == m {
			layers = append(layers, inside)
		}
	}
	return layers
}

// Size is the columns and rows of the grid that a map and its layers share.
func (m *Tilemap) Size() image.Point {
	var all image.Rectangle
	for _, layer := range m.Layers() {
		size := layer.cells.Size()
		all.Max = image.Pt(max(all.Max.X, size.X), max(all.Max.Y, size.Y))
	}
	return all.Max
}

// Width is the number of columns.
func (m *Tilemap) Width() int { return m.Size().X }

// Height is the number of rows.
func (m *Tilemap) Height() int { return m.Size().Y }

// AddLayer adds an empty layer that draws over the others.
func (m *Tilemap) AddLayer() (layer *Tilemap, err error) {
	layers := m.Layers()
	order := layers[0].Order
	for _, below := range layers {
		order = max(order, below.Order)
		if below.SortByY {
			order = max(order, below.Order+1) // At one order, sorted rows draw over a whole layer.
		}
	}
	name := ""
	for n := len(layers); name == "" || slices.ContainsFunc(layers, func(l *Tilemap) bool { return l.Entity().Name() == name }); n++ {
		name = fmt.Sprint("Layer ", n)
	}
	err = m.Scene().Do("Add Layer", func() error {
		e, err := m.Scene().Spawn(name, m.Map().Entity())
		if err != nil {
			return err
		}
		added, err := e.AddComponent("Tilemap", field.Object().With("Order", field.NumberOf(order)))
		layer, _ = added.(*Tilemap)
		return err
	})
	return layer, err
}

// CheckSize says whether a map can have so many columns and rows.
func CheckSize(size image.Point) error {
	if size.X < 0 || size.Y < 0 || size.X > tile.MaxSide || size.Y > tile.MaxSide {
		return fmt.Errorf("a map is from 0 to %d cells across and down, not %d×%d", tile.MaxSide, size.X, size.Y)
	}
	return nil
}

// Grow makes the shared grid hold a box of cells, which may lie past any edge. Nothing
// moves on screen; shift is how much every cell's column and row went up by.
func (m *Tilemap) Grow(cells image.Rectangle) (shift image.Point, err error) {
	if cells.In(m.cells.Bounds()) {
		return shift, nil
	}
	size, geometry := m.Size(), m.Geometry()
	period := geometry.Period()
	frame := image.Rect(
		period.X*fixed.FloorDiv(min(cells.Min.X, 0), period.X), period.Y*fixed.FloorDiv(min(cells.Min.Y, 0), period.Y),
		max(cells.Max.X, size.X), max(cells.Max.Y, size.Y))
	if err := CheckSize(frame.Size()); err != nil {
		return shift, err
	}
	return frame.Min.Mul(-1), m.Scene().Do("Grow Map", func() error {
		m.setEdges(frame, image.Rectangle{Max: size})
		return nil
	})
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

// reframe sets this layer's edges, but never so as to cut off a tile.
func (m *Tilemap) reframe(frame image.Rectangle) {
	if frame == m.cells.Bounds() {
		return
	}
	if m.Scene().Commands.Enabled() {
		scene.LogCommand(m, func(m *Tilemap) error { m.reframe(frame); return nil })
	}
	wanted := frame
	if !m.cells.Bounds().In(frame) {
		m.eachFollower(func(f Observer) { f.WillCrop(m, frame) })
		used := m.cells.Used()
		wanted.Max = image.Pt(max(frame.Max.X, used.Max.X), max(frame.Max.Y, used.Max.Y))
	}
	m.Scene().Record("Resize Map", m.cells.SetBounds(wanted))
}
