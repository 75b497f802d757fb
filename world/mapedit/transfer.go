package mapedit

import (
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/wire"
)

// tilesetState is the collisions in one of the map's tilesets, which are in no component.
type tilesetState struct {
	name field.Path
	// blocking leaves out the Passable tiles.
	blocking map[int]art.Collision
}

func blockingIn(t *art.Tileset) map[int]art.Collision {
	blocking := map[int]art.Collision{}
	for number, info := range t.Tiles {
		if info.Collision != art.Passable {
			blocking[number] = info.Collision
		}
	}
	return blocking
}

// WriteState implements scene.StateKeeper. It sends every collision, and not just those changed, since a player who
// joins again may still have a change that was undone meanwhile.
func (e *MapEditor) WriteState(w *wire.Writer) {
	var all []tilesetState
	if m := e.TileMap(); m != nil {
		for _, set := range m.Look().Tilesets {
			if set.Sheet != nil && set.Sheet.Err == nil {
				all = append(all, tilesetState{set.Sheet.Name, blockingIn(set.Sheet.Tileset)})
			}
		}
	}
	wire.Put(w, e.name)
	wire.Put(w, all)
}

// ReadState implements scene.StateKeeper.
func (e *MapEditor) ReadState(r *wire.Reader) {
	r.Fail(e.SetGameName(wire.Get[string](r)))
	for _, sent := range wire.Get[[]tilesetState](r) {
		if r.Err != nil {
			return
		}
		source, next := e.Scene().Art.Source(sent.name), new(art.Tileset)
		if source.Tileset != nil {
			next = source.Tileset
		}
		own := blockingIn(next)
		if maps.Equal(own, sent.blocking) {
			continue
		}
		byKind := map[art.Collision][]int{}
		for number, kind := range sent.blocking {
			byKind[kind] = append(byKind[kind], number)
		}
		next = next.WithTiles(slices.Collect(maps.Keys(own)), func(info *art.TileInfo) { info.Collision = art.Passable })
		for kind, tiles := range byKind {
			next = next.WithTiles(tiles, func(info *art.TileInfo) { info.Collision = kind })
		}
		if r.Fail(next.Validate()); r.Err == nil {
			scene.Assign(e.Scene(), "", &source.Tileset, next)
		}
	}
}
