package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Collision is a collision type that a player can give a tile, under either collision model.
type Collision uint8

// The first five are art.Collision's. The rest are a Solid map's lists of tiles.
const (
	Passable Collision = iota
	Block
	Wall
	Fence
	Overlay
	OneWay
	Ladder
	SlopeUp
	SlopeDown
)

// Options implements field.Chooser.
func (Collision) Options() []string {
	return append(art.Passable.Options(), "OneWay", "Ladder", "SlopeUp", "SlopeDown")
}

func (c Collision) String() string { return c.Options()[c] }

// CollisionTypes lists the types that the map's collision model has, in the order that clicks go through them.
func (e *MapEditor) CollisionTypes() []Collision {
	switch m := e.TileMap(); {
	case m == nil:
		return nil
	case m.Collision == tilemap.ByTileset:
		return []Collision{Passable, Block, Wall, Fence, Overlay}
	case m.Appearance().Rectangular():
		return []Collision{Passable, Block, OneWay, Ladder, SlopeUp, SlopeDown}
	}
	return []Collision{Passable, Block}
}

type tileList struct {
	kind  Collision
	tiles *tile.List
}

// lists returns a Solid map's list of tiles for each collision type but Block.
func lists(m *tilemap.Tilemap) []tileList {
	return []tileList{{Ladder, &m.LadderTiles}, {Passable, &m.BackgroundTiles}, {OneWay, &m.OneWayTiles}, {SlopeUp, &m.SlopeUpTiles}, {SlopeDown, &m.SlopeDownTiles}}
}

func collisionOn(m *tilemap.Tilemap, number int) Collision {
	if m.Collision == tilemap.ByTileset {
		return Collision(m.CollisionOf(number))
	}
	for _, list := range lists(m) {
		if list.tiles.Has(number) {
			return list.kind
		}
	}
	return Block
}

// CollisionOf is how a tile collides on the map.
func (e *MapEditor) CollisionOf(number int) Collision {
	if i, changed := e.Collisions.find(number); changed && e.draftOwner != nil {
		return e.Collisions[i].now
	}
	if m := e.TileMap(); m != nil {
		return collisionOn(m, number)
	}
	return Passable
}

func (e *MapEditor) checkCollisionChange(c collisionChange) error {
	m := e.TileMap()
	switch set, has := m.Appearance().TilesetOf(c.tile); {
	case !e.AllowCollisions:
		return errors.New("this game does not let players set collisions")
	case !has || set.Sheet == nil && m.Collision == tilemap.ByTileset:
		return fmt.Errorf("tile %d is in none of the map's images", c.tile)
	case !slices.Contains(e.CollisionTypes(), c.now):
		return fmt.Errorf("this map has no %v collision, only %v", c.now, e.CollisionTypes())
	}
	return nil
}

// changeCollisions sets tiles' collision types, and returns the changes that undo that. With guarded, a tile is
// skipped unless it still has its old type.
func (e *MapEditor) changeCollisions(wanted []collisionChange, guarded bool) (inverse []collisionChange, err error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	changed, seen := map[int]collisionChange{}, map[int]bool{}
	for _, c := range e.Collisions {
		changed[c.tile] = c
	}
	var made []collisionChange
	for _, c := range wanted {
		now := e.CollisionOf(c.tile)
		if seen[c.tile] || now == c.now || guarded && now != c.was || e.checkCollisionChange(c) != nil {
			continue
		}
		seen[c.tile] = true
		made = append(made, c)
		inverse = append(inverse, collisionChange{c.tile, c.now, now})
		if earlier, ok := changed[c.tile]; ok {
			now = earlier.was
		}
		changed[c.tile] = collisionChange{c.tile, now, c.now}
		if now == c.now && e.draftOwner == nil {
			delete(changed, c.tile)
		}
	}
	scene.Touch(e)
	e.Collisions = slices.SortedFunc(maps.Values(changed), func(a, b collisionChange) int { return a.tile - b.tile })
	if e.draftOwner != nil { // A draft shares the game's tilesets, so it must not change them.
		return inverse, nil
	}
	return inverse, setCollisions(e.TileMap(), made)
}

func setCollisions(m *tilemap.Tilemap, all []collisionChange) error {
	var byKind [SlopeDown + 1][]int
	named := map[int]bool{}
	for _, c := range all {
		byKind[c.now] = append(byKind[c.now], c.tile)
		named[c.tile] = true
	}
	if m.Collision == tilemap.BySolid && len(all) > 0 {
		scene.Modify(m, func() {
			for _, list := range lists(m) {
				rest := slices.DeleteFunc(slices.Collect(list.tiles.All()), func(number int) bool { return named[number] })
				*list.tiles = tile.ListOf(append(rest, byKind[list.kind]...))
			}
		})
		return nil
	}
	for kind, tiles := range byKind[:Overlay+1] {
		if err := m.Tilesets().EditTiles(tiles, func(info *art.TileInfo) { info.Collision = art.Collision(kind) }); err != nil {
			return err
		}
	}
	return nil
}

// collisionChange is a change of one tile's collision.
type collisionChange struct {
	tile     int
	was, now Collision
}

// collisionChanges is sorted by tile, and is never changed in place.
type collisionChanges []collisionChange

func (all collisionChanges) find(number int) (int, bool) {
	return slices.BinarySearchFunc(all, number, func(c collisionChange, number int) int { return cmp.Compare(c.tile, number) })
}

// Kind implements field.Custom.
func (*collisionChanges) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (all *collisionChanges) Encode(field.Context) field.Value {
	return field.TextOf(encodeEdit(edit{collisions: *all}))
}

// Decode implements field.Custom. Only the default is ever read.
func (*collisionChanges) Decode(field.Value, field.Context) error { return nil }
