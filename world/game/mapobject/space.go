package mapobject

import (
	"cmp"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// pixelSpace is what all the objects with one parent share: the map that they are measured by, and their layer.
type pixelSpace struct {
	library *art.Library
	// tilemap and appearance are nil in a scene with no map.
	tilemap    *tilemap.Tilemap
	appearance *display.Appearance
	// cell and pixels are the size of one cell, in world units and in the art's pixels.
	cell, pixels fixed.Vec
	ground       grid.Projection
	layer        *ObjectLayer
}

// spaceCache holds the pixelSpace of each parent, until the scene or its art changes.
type spaceCache struct {
	version, artVersion uint64
	spaces              map[*scene.Entity]*pixelSpace
}

var spaceCaches = scene.NewCache[spaceCache]()

// defaultPixelsPerUnit is used in a scene with no map.
const defaultPixelsPerUnit = 16

func pixelSpaceIn(s *scene.Scene, parent *scene.Entity) *pixelSpace {
	m := spaceCaches.Of(s)
	if m.spaces == nil || m.version != s.Version() || m.artVersion != s.Art.Version() {
		m.version, m.artVersion, m.spaces = s.Version(), s.Art.Version(), map[*scene.Entity]*pixelSpace{}
	}
	if known := m.spaces[parent]; known != nil {
		return known
	}
	space := &pixelSpace{
		library: s.Art, cell: fixed.V(1, 1), pixels: fixed.V(defaultPixelsPerUnit, defaultPixelsPerUnit), ground: grid.Flat,
		layer: cmp.Or(scene.Get[*ObjectLayer](parent), defaultLayer),
	}
	space.tilemap = scene.Above[*tilemap.Tilemap](parent)
	if maps := scene.All[*tilemap.Tilemap](s); space.tilemap == nil && len(maps) > 0 { // An object outside any map is measured by the first.
		space.tilemap = maps[0]
	}
	if space.tilemap != nil {
		geometry := space.tilemap.Geometry()
		space.appearance, space.cell, space.ground = space.tilemap.Appearance(), geometry.CellSize(), grid.ProjectionOf(geometry)
		space.pixels = fixed.FromPoint(space.appearance.Cell)
	}
	m.spaces[parent] = space
	return space
}

func (o *MapObject) pixelSpace() *pixelSpace { return pixelSpaceIn(o.Scene(), o.Entity().Parent()) }

// toWorld converts, in place, pixels right and down from a point to positions in the world.
func (s *pixelSpace) toWorld(pixels []fixed.Vec, from fixed.Vec) []fixed.Vec {
	for i, p := range pixels {
		pixels[i] = from.Add(fixed.Vec{X: fixed.MulDiv(p.X, s.cell.X, s.pixels.X), Y: -fixed.MulDiv(p.Y, s.cell.Y, s.pixels.Y)})
	}
	return pixels
}

func (s *pixelSpace) boxInWorld(pixels fixed.Box, from fixed.Vec) fixed.Box {
	return fixed.Around(s.toWorld([]fixed.Vec{pixels.Min, pixels.Max}, from)...)
}

func nameOf(set tilesets.Tileset) field.Path {
	if set.Sheet == nil {
		return ""
	}
	return set.Sheet.Name
}

// tileset finds one of the map's tilesets by its file's name.
func (s *pixelSpace) tileset(name field.Path) (tilesets.Tileset, bool) {
	if s.appearance != nil {
		for _, set := range s.appearance.Tilesets {
			if nameOf(set) == name {
				return set, true
			}
		}
	}
	return tilesets.Tileset{}, false
}

// sheet returns a tileset's image, cut into tiles as the map cuts it. It returns nil if the name is empty.
func (s *pixelSpace) sheet(name field.Path) *art.Sheet {
	if set, found := s.tileset(name); found || name == "" {
		return set.Sheet
	}
	return s.library.Sheet(name, 0, 0)
}
