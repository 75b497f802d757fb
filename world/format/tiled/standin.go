package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
)

// A tileset that the scene keeps beside its image is copied into the map, as a stand-in. Opening the map uses the
// scene's own again, unless the copy's tiles have been edited in Tiled.

// hashOfTiles hashes what Tiled can edit of a tileset's tiles and terrains, allowing for its rounding.
func hashOfTiles(def *art.Tileset) field.Value {
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(def.Tiles)) {
		info := def.Tiles[id]
		parts = append(parts, fmt.Sprintf("%d %d %s %v %.3f %.3f", id, info.Collision, info.Values, info.Frames, info.Shapes, *cmp.Or(info.Weight, new(1.0))))
	}
	return hashOf(parts, def.Terrains)
}

// followStandIn gives the map a tileset of its own, under the name of the scene's, if the stand-in has been edited.
func (r *reader) followStandIn(set tileset, name field.Path) {
	written := r.standIn(set).Get(writtenKey)
	if written.Text == "" || written.Equal(hashOfTiles(set.def)) || r.library.Entry(name).Err != nil {
		return
	}
	own := cmp.Or(r.library.Entry(name).Tileset, &art.Tileset{})
	inTiled := &art.Tileset{Terrains: own.Terrains, Transformations: own.Transformations, Tiles: map[int]art.TileInfo{}}
	for id, info := range own.Tiles {
		info.Variants, info.Joins = nil, nil // Tiled has no place for these, so their absence is no edit.
		inTiled.Tiles[id] = info
	}
	r.library.Embed(name, withEdits(own, inTiled, set.def))
	r.detached[name] = true
}
