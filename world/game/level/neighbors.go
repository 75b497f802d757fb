package level

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Placed is a level and its Box.
type Placed struct {
	*Level
	Box fixed.Box
}

// placeCache holds every level's place, for one version of a scene.
type placeCache struct {
	version uint64
	placed  []Placed
	// neighbors is filled in as levels are asked about.
	neighbors map[*Level][]*Level
}

var placeCaches = scene.NewCache[placeCache]()

func placesIn(s *scene.Scene) *placeCache {
	cache := placeCaches.Of(s)
	if cache.version != s.Version() {
		*cache = placeCache{version: s.Version(), neighbors: map[*Level][]*Level{}}
		for _, l := range All(s) {
			cache.placed = append(cache.placed, Placed{l, l.Box()})
		}
	}
	return cache
}

// Places lists a scene's levels with their boxes. The slice must not be changed.
func Places(s *scene.Scene) []Placed { return placesIn(s).placed }

// At returns the last level at a depth whose box holds a point, or nil.
func At(s *scene.Scene, point fixed.Vec, depth int) *Level {
	for _, p := range slices.Backward(Places(s)) {
		if p.Depth == depth && p.Box.Contains(point) {
			return p.Level
		}
	}
	return nil
}

// Touching lists the levels at a depth that overlap a box, or meet it at a side or a corner.
func Touching(s *scene.Scene, box fixed.Box, depth int) (levels []*Level) {
	box = box.Grown(1)
	for _, p := range Places(s) {
		if p.Depth == depth && p.Box.Touches(box) {
			levels = append(levels, p.Level)
		}
	}
	return levels
}

// Neighbors lists the other levels at the same depth that the level touches. The slice must not be changed.
func (l *Level) Neighbors() []*Level {
	cache := placesIn(l.Scene())
	if _, known := cache.neighbors[l]; !known {
		cache.neighbors[l] = slices.DeleteFunc(Touching(l.Scene(), l.Box(), l.Depth), func(other *Level) bool { return other == l })
	}
	return cache.neighbors[l]
}

// Adjoining implements tilemap.Enclosure. A layer joins the layer of the same name in each neighbor that is loaded and
// whose cells line up with its own.
func (l *Level) Adjoining(layer *tilemap.Tilemap) (adjoining []tilemap.Adjoining) {
	if !l.Joins || layer.Map() != l.Map() {
		return nil
	}
	for _, neighbor := range l.Neighbors() {
		other := neighbor.layerLike(layer)
		if other == nil || !neighbor.Joins || !neighbor.Entity().Enabled() {
			continue
		}
		corner := layer.CellAt(other.CellCenter(image.Point{}))
		diagonal := image.Pt(1, 1) // With two cells in place, the grids have one shape and size.
		if layer.CellCenter(corner) == other.CellCenter(image.Point{}) && layer.CellCenter(corner.Add(diagonal)) == other.CellCenter(diagonal) {
			adjoining = append(adjoining, tilemap.Adjoining{Layer: other, Corner: corner})
		}
	}
	return adjoining
}

// layerLike returns the level's layer that stands for a layer of another level, or nil.
func (l *Level) layerLike(other *tilemap.Tilemap) *tilemap.Tilemap {
	m := l.Map()
	if m == nil || !other.IsLayer() {
		return m
	}
	for _, layer := range m.Layers()[1:] {
		if layer.Entity().Name() == other.Entity().Name() {
			return layer
		}
	}
	return nil
}
