package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Map returns the map that this tilemap is a layer of, or the tilemap itself if it is a map.
func (m *Tilemap) Map() *Tilemap {
	if m.Image == "" {
		if outer := scene.Above[*Tilemap](m.Entity().Parent()); outer != nil {
			return outer.Map()
		}
	}
	return m
}

// IsLayer reports whether this tilemap is a layer of another, and so uses that map's tilesets and grid.
func (m *Tilemap) IsLayer() bool { return m.Map() != m }

// Layers lists the map and then its layers, in Hierarchy order, those turned off too.
func (m *Tilemap) Layers() []*Tilemap {
	m = m.Map()
	if structure := m.Scene().Structure(); m.cache.structure != structure {
		m.cache.structure, m.cache.inside = structure, nil
		for e := range m.Entity().Descendants() {
			if inside := scene.Get[*Tilemap](e); inside != nil {
				m.cache.inside = append(m.cache.inside, inside)
			}
		}
	}
	layers := []*Tilemap{m}
	for _, inside := range m.cache.inside {
		if inside.Map() == m {
			layers = append(layers, inside)
		}
	}
	return layers
}

// Size is the columns and rows of the grid that a map and its layers share.
func (m *Tilemap) Size() (size image.Point) {
	for _, layer := range m.Layers() {
		size = image.Pt(max(size.X, layer.cells.Size().X), max(size.Y, layer.cells.Size().Y))
	}
	return size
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
			order = max(order, below.Order+1) // With equal orders, the sorted rows would draw over the new layer.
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

// For returns the tilemap that a component should use: the one whose entity is named, or else the one that the component
// is on or inside, or else the scene's first. It returns nil if the scene has none.
func For(c scene.Component, named field.EntityID) *Tilemap {
	s := c.Entity().Scene()
	if m := scene.Get[*Tilemap](s.Entity(named)); m != nil {
		return m
	}
	if m := scene.Above[*Tilemap](c.Entity()); m != nil {
		return m
	}
	if all := scene.All[*Tilemap](s); len(all) > 0 {
		return all[0]
	}
	return nil
}

// MapFieldProblems checks a field that should name an entity with a Tilemap. An empty field is allowed.
func MapFieldProblems(s *scene.Scene, fieldName string, named field.EntityID) []scene.Problem {
	if e := s.Entity(named); e != nil && scene.Get[*Tilemap](e) == nil {
		return []scene.Problem{{Field: fieldName, Cause: e.Name() + " has no Tilemap"}}
	}
	return nil
}

// TileUser is a component that chooses for itself which map its tile numbers refer to.
type TileUser interface {
	// TileMap returns that map, or nil to leave the choice to For.
	TileMap() *Tilemap
}

// MapOf returns the map that a component's tile numbers refer to, or nil.
func MapOf(c scene.Component) *Tilemap {
	m := For(c, 0)
	if user, ok := c.(TileUser); ok {
		m = cmp.Or(user.TileMap(), m)
	}
	if m == nil {
		return nil
	}
	return m.Map()
}
