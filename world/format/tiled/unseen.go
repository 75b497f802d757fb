package tiled

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// unseenList collects what only the metadata holds, and so no engine sees.
type unseenList struct {
	// things are in the order in which they were found. owners lists the names of the entities or files that have each.
	things []string
	owners map[string][]string
}

func (u *unseenList) add(thing, owner string) {
	if u.owners == nil {
		u.owners = map[string][]string{}
	}
	if u.owners[thing] == nil {
		u.things = append(u.things, thing)
	}
	u.owners[thing] = append(u.owners[thing], owner)
}

func (u *unseenList) sentences() (all []string) {
	const mostNamed = 3
	for _, thing := range u.things {
		var names []string
		counts := map[string]int{}
		for _, name := range u.owners[thing] {
			counts[name]++
			if counts[name] == 1 {
				names = append(names, name)
			}
		}
		more := len(u.owners[thing])
		names = names[:min(len(names), mostNamed)]
		for i, name := range names {
			more -= counts[name]
			if counts[name] > 1 {
				names[i] = fmt.Sprintf("%s (%d of them)", name, counts[name])
			}
		}
		if more > 0 {
			names = append(names, fmt.Sprintf("%d more", more))
		}
		if last := len(names) - 1; last > 0 {
			names = []string{strings.Join(names[:last], ", ") + " and " + names[last]}
		}
		all = append(all, fmt.Sprintf("An engine will not see %s of %s.", thing, names[0]))
	}
	return all
}

var lastUnseen = scene.NewCache[unseenList]()

// TakeUnseen lists, a sentence to each, what engines will not see in the maps that a scene has been saved as since the
// last call.
func TakeUnseen(s *scene.Scene) []string {
	list := *lastUnseen.Of(s)
	*lastUnseen.Of(s) = unseenList{}
	return list.sentences()
}

func (w *writer) reportUnseen() {
	for _, thing := range w.unseen.things {
		for _, owner := range w.unseen.owners[thing] {
			lastUnseen.Of(w.edited).add(thing, owner)
		}
	}
}

// writtenFields lists the fields that reach engines in some form, for the components that have others too.
var writtenFields = map[*scene.Type][]string{
	stage.SpriteType:  strings.Fields("Image Columns Rows Frame PixelsPerUnit Size Rotation Scale Pivot FlipX FlipY Clip Clips Tint"),
	body.ColliderType: strings.Fields("Shape Size Radius Offset On OneWay Layer Trigger Message Pickup"),
	tilemap.Type: strings.Fields(`Image Columns Rows MoreTilesets PlaceholderColors PlaceholderGrid AutoTiles AnimatedTiles Shape TileSize
		TileHeight CellPixels StaggerAxis StaggerIndex HexSide Skew FixedSize LinesUpWith LayerType Visible Locked Tint Blend Order DrawOrder Collision
		Solid BackgroundTiles OneWayTiles LadderTiles SlopeUpTiles SlopeDownTiles Tiles Turns Baked Pins Stacks VariantOrigin`),
}

// findUnseen lists the components and fields that no element shows.
func (w *writer) findUnseen() {
	elements, shown := map[*scene.Entity]*node{}, map[proxyKey]bool{}
	for n, e := range w.entities {
		elements[e] = n
	}
	for _, p := range w.proxies {
		shown[proxyKey{p.shown.ID(), p.kind}] = true
	}
	for _, top := range w.roots {
		for e := range top.Tree() {
			for _, c := range e.Components() {
				if w.isWritten(c, elements[e], shown) {
					w.findUnseenFields(c)
				} else {
					w.unseen.add("the "+c.Type().Name+" component", e.Name())
				}
			}
		}
	}
}

// isWritten says whether an element or a proxy shows a component. The entity's element may be nil.
func (w *writer) isWritten(c scene.Component, elem *node, proxies map[proxyKey]bool) bool {
	id, isLayer := c.Entity().ID(), elem != nil && elem.tag != objectTag
	isObject := elem != nil && !isLayer || proxies[proxyKey{id, mapObjectProxy}]
	switch c := c.(type) {
	case *TiledData:
		return true
	case *mapobject.MapObject:
		return isObject
	case *body.Collider:
		return proxies[proxyKey{id, colliderProxy}] || isObject && c.Shape == body.Outline
	case *mapobject.Properties:
		return len(c.Rows) == 0 || (elem != nil || w.proxyIDs[id] != 0) && w.canWriteProperties(c.Rows)
	case *mapobject.MapProperties:
		return len(c.Rows) == 0 || c.Entity() == w.root.Entity() && w.canWriteProperties(c.Rows)
	case *stage.Backdrop:
		return c.Entity() == w.root.Entity()
	case *stage.Parallax:
		return isLayer && c.Entity() != w.root.Entity()
	case *tilemap.Tilemap, *mapobject.ObjectLayer, *mapobject.ImageLayer:
		return isLayer
	}
	return proxies[proxyKey{id, proxyKind(c.Type().Name)}]
}

func (w *writer) findUnseenFields(c scene.Component) {
	name, written := c.Entity().Name(), writtenFields[c.Type()]
	for _, f := range c.Type().Fields {
		if written != nil && !f.Unsaved && !slices.Contains(written, f.Name) && scene.Owner(c, f) == c && !scene.Value(c, f).Equal(f.Default) {
			w.unseen.add(fmt.Sprintf("the %s field in the %s", f.Label, c.Type().Name), name)
		}
	}
	switch c := c.(type) {
	case *stage.Sprite:
		if c.Image != "" && c.Tint != field.White {
			w.unseen.add("the Tint field in the Sprite", name)
		}
		if _, frames := clipOf(c); len(c.AllClips()) > 1 || len(c.AllClips()) == 1 && frames == nil {
			w.unseen.add("the clips that are not playing in the Sprite", name)
		}
	case *tilemap.Tilemap:
		if c.LayerType == tilemap.FogOfWar {
			w.unseen.add("the lifting of the fog", name)
		}
	}
}

// findUnseenInTileset lists what the map says about the tiles of a shared tileset, which is not written there.
func (w *writer) findUnseenInTileset(set *outputTileset) {
	file, def := filepath.Base(set.node.get("source")), set.Sheet.Tileset
	if w.root.Collision == tilemap.BySolid {
		for index, mark := range w.marksFor(set, false) {
			if mark.flags != nil && len(def.Tiles[index].Shapes) == 0 {
				w.unseen.add(`any shape for a Solid layer, only that layer's "solid" property, on the shared tiles`, file)
				break
			}
		}
	}
	if slices.ContainsFunc(w.root.AnimatedTiles, func(run tile.Run) bool { return set.Has(run.First) }) {
		w.unseen.add("this map's Animated Tiles on the shared tiles", file)
	}
	if set.shared == nil {
		return
	}
	inFile, seen := set.shared.def, set.shared.seen
	differs := func(id int) bool {
		a, b := inFile.Tiles[id], seen.Tiles[id]
		if len(a.Shapes) == len(b.Shapes) { // Their corners may be rounded.
			a.Shapes = b.Shapes
		}
		return !sameInTiled(a, b)
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(seen.Tiles)), differs) || len(inFile.Terrains) != len(seen.Terrains) {
		w.unseen.add("what this map's own copy says about the tiles", file)
	}
}
