package play

import (
	"maps"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilevalue"
)

// tilesetSums need no checking, since a tileset is never changed in place.
var tilesetSums = scene.NewCache[map[*art.Tileset]uint64]()

// tilesets takes in what a map's tilesets say about play. That is in no component, and scripts and players can change it.
func (h *hasher) tilesets(m *tilemap.Tilemap) {
	const mostKept = 1024
	sums := tilesetSums.Of(m.Scene())
	for _, set := range m.Appearance().Tilesets {
		if set.Sheet == nil || set.Sheet.Tileset == nil {
			continue
		}
		sum, known := (*sums)[set.Sheet.Tileset]
		if !known {
			if *sums == nil || len(*sums) > mostKept {
				*sums = map[*art.Tileset]uint64{}
			}
			sum = tilesetSum(set.Sheet.Tileset)
			(*sums)[set.Sheet.Tileset] = sum
		}
		if sum != 0 {
			h.number(uint64(set.First), sum)
		}
	}
}

// tilesetSum adds up its tiles' sums, so their order does not count.
func tilesetSum(t *art.Tileset) (sum uint64) {
	var h hasher
	for number, info := range t.Tiles {
		if info.Collision == art.Passable && len(info.Shapes)+len(info.Values) == 0 {
			continue
		}
		h = h[:0]
		h.number(uint64(number), uint64(info.Collision), uint64(len(info.Shapes)))
		for _, shape := range info.Shapes {
			h.number(uint64(len(shape)))
			for _, corner := range shape {
				h.number(math.Float64bits(corner[0]), math.Float64bits(corner[1]))
			}
		}
		for _, name := range slices.Sorted(maps.Keys(info.Values)) {
			h.value(field.ListOf(field.TextOf(name), tilevalue.Decode(info.Values[name])))
		}
		sum += xxh3.Hash(h)
	}
	return sum
}

// controls takes in the actions and their buttons, which a scene's script can set and read.
func (h *hasher) controls(g *Game) {
	for _, action := range g.project.Settings.Controls {
		h.value(field.ListOf(field.TextOf(action.Name), field.TextsOf(action.Bindings)))
	}
}
