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

// setting is what all the objects with one parent share.
type setting struct {
	library *art.Library
	// tilemap and look are nil outside a map.
	tilemap *tilemap.Tilemap
	look    *display.Appearance
	// cell and pixels are one box, in the world and in the art.
	cell, pixels fixed.Vec
	ground       grid.Ground
	layer        *ObjectLayer
}

// memo lasts while the scene stays as it is.
type memo struct {
	version, artVersion uint64
	settings            map[*scene.Entity]*setting
	made                madePictures
}

var memos = scene.NewCache[memo]()

// usualPixels is how many make a world unit outside a map.
const usualPixels = 16

func settingIn(s *scene.Scene, parent *scene.Entity) *setting {
	m := memos.Of(s)
	if m.settings == nil || m.version != s.Version() || m.artVersion != s.Art.Version() {
		m.version, m.artVersion, m.settings = s.Version(), s.Art.Version(), map[*scene.Entity]*setting{}
	}
	if known := m.settings[parent]; known != nil {
		return known
	}
	where := &setting{
		library: s.Art, cell: fixed.V(1, 1), pixels: fixed.V(usualPixels, usualPixels), ground: grid.Flat,
		layer: cmp.Or(scene.Get[*ObjectLayer](parent), plainLayer),
	}
	if where.tilemap = scene.Above[*tilemap.Tilemap](parent); where.tilemap == nil {
		if maps := scene.All[*tilemap.Tilemap](s); len(maps) > 0 { // One beside a map is measured by it too.
			where.tilemap = maps[0]
		}
	}
	if where.tilemap != nil {
		geometry := where.tilemap.Geometry()
		where.look, where.cell, where.ground = where.tilemap.Appearance(), geometry.CellSize(), grid.GroundOf(geometry)
		where.pixels = fixed.FromPoint(where.look.Cell)
	}
	m.settings[parent] = where
	return where
}

func (o *MapObject) setting() *setting { return settingIn(o.Scene(), o.Entity().Parent()) }

// toWorld converts, in place, pixels right and down from a point.
func (s *setting) toWorld(pixels []fixed.Vec, from fixed.Vec) []fixed.Vec {
	for i, p := range pixels {
		pixels[i] = from.Add(fixed.Vec{X: fixed.MulDiv(p.X, s.cell.X, s.pixels.X), Y: -fixed.MulDiv(p.Y, s.cell.Y, s.pixels.Y)})
	}
	return pixels
}

func (s *setting) boxInWorld(pixels fixed.Box, from fixed.Vec) fixed.Box {
	return fixed.Around(s.toWorld([]fixed.Vec{pixels.Min, pixels.Max}, from)...)
}

func nameOf(set tilesets.Tileset) field.Path {
	if set.Sheet == nil {
		return ""
	}
	return set.Sheet.Name
}

// tileset finds one of the map's.
func (s *setting) tileset(name field.Path) (tilesets.Tileset, bool) {
	if s.look != nil {
		for _, set := range s.look.Tilesets {
			if nameOf(set) == name {
				return set, true
			}
		}
	}
	return tilesets.Tileset{}, false
}

// sheet is a tileset cut as the map cuts it. It is nil for no name.
func (s *setting) sheet(name field.Path) *art.Sheet {
	if set, found := s.tileset(name); found || name == "" {
		return set.Sheet
	}
	return s.library.Sheet(name, 0, 0)
}
