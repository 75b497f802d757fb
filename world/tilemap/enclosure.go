package tilemap

import (
	"image"

	"tilewright/world/scene"
	"tilewright/world/tilemap/display"
)

// Enclosure is a component above a map that gives it a place among other maps, as a level of a world does.
type Enclosure interface {
	// Encloses reports whether a map must keep its size.
	Encloses(m *Tilemap) bool
	// Adjoining lists the layers of other maps that a layer's autotiles and rules see past its edges.
	Adjoining(layer *Tilemap) []Adjoining
}

// Adjoining is a layer of another map that lies beside a layer, on the same grid.
type Adjoining struct {
	Layer *Tilemap
	// Corner is where its cell (0, 0) is, in the cells of the layer that it lies beside.
	Corner image.Point
}

// KeepsSize reports whether painting stops at the map's edges, because it has a Fixed Size or is a world's level.
func (m *Tilemap) KeepsSize() bool {
	m = m.Map()
	enclosure := scene.Above[Enclosure](m.Entity().Parent())
	return m.FixedSize || enclosure != nil && enclosure.Encloses(m)
}

// Adjoining lists the layers that this layer joins across its edges.
func (m *Tilemap) Adjoining() []Adjoining {
	if enclosure := scene.Above[Enclosure](m.Entity().Parent()); enclosure != nil {
		return enclosure.Adjoining(m)
	}
	return nil
}

// Beyond returns the cells that this layer joins across its edges, or nil if there are none.
func (m *Tilemap) Beyond() *display.Beyond {
	adjoining := m.Adjoining()
	if adjoining == nil {
		return nil
	}
	beyond := make(display.Beyond, len(adjoining))
	for i, other := range adjoining {
		beyond[i] = display.Beside{Cells: other.Layer.cells, Box: image.Rectangle{Max: other.Layer.Size()}.Add(other.Corner)}
	}
	return &beyond
}
