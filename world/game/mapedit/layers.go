package mapedit

import (
	"image"
	"iter"
	"slices"
	"strconv"

	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// layerKey names a layer in a way that holds on every machine, in a draft, in a file, and once the
// layer has been undone and redone. The zero key is the map itself.
type layerKey struct {
	name string
	kind tilemap.LayerType
	// nth counts from 1 among the layers of that name and type.
	nth int
}

type layer struct {
	layerKey
	*tilemap.Tilemap
}

// isEditable says whether players may change a layer. They never may change fog, or a layer that rules generate.
func (e *MapEditor) isEditable(m *tilemap.Tilemap) bool {
	on := m.Entity()
	return on.Active() && m.LayerType != tilemap.FogOfWar && on.Component(rules.Type) == nil && !e.LockedLayers.Has(on.Name())
}

// layers lists the map, even if that is locked, and then the layers that players may change.
func (e *MapEditor) layers() []layer {
	all, counts := e.TileMap().Layers(), map[layerKey]int{}
	layers := []layer{{Tilemap: all[0]}}
	for _, m := range all[1:] {
		if key := (layerKey{name: m.Entity().Name(), kind: m.LayerType}); e.isEditable(m) {
			counts[key]++
			layers = append(layers, layer{layerKey{key.name, key.kind, counts[key]}, m})
		}
	}
	return layers
}

func find(layers []layer, key layerKey) *tilemap.Tilemap {
	if i := slices.IndexFunc(layers, func(l layer) bool { return l.layerKey == key }); i >= 0 {
		return layers[i].Tilemap
	}
	return nil
}

// isLocked says whether a key means a layer that players may not change.
func (e *MapEditor) isLocked(key layerKey) bool {
	if key == (layerKey{}) {
		return !e.isEditable(e.TileMap())
	}
	return key.kind == tilemap.FogOfWar || e.lockedNames().Has(key.name)
}

// lockedNames names the layers that players may not change, leaving out any name that an editable layer has too.
func (e *MapEditor) lockedNames() field.Names {
	names, offered := slices.Clone(e.LockedLayers), field.Names(e.Layers())
	for _, m := range e.TileMap().Layers() {
		if name := m.Entity().Name(); !offered.Has(name) && !names.Has(name) {
			names = append(names, name)
		}
	}
	return names
}

// spareLayers is how many more layers players may add.
func (e *MapEditor) spareLayers() int {
	spare := e.MaxNewLayers
	for _, l := range e.layers() {
		if e.Given.layer(l.layerKey) == nil {
			spare--
		}
	}
	return spare
}

// startingMap is the map as it was before players edited it. It is never changed.
type startingMap struct {
	size   image.Point
	layers []startingLayer
}

// startingLayer keeps a layer's pinned pieces and stacked tiles. Painting removes those and players cannot make them,
// so undo has to restore them from here.
type startingLayer struct {
	layerKey
	pins   sparse.Pins
	stacks sparse.Stacks
	// under has the tile of each cell that had a pin or a stack.
	under sparse.Table[tile.Cell]
}

func (e *MapEditor) recordStartingMap() startingMap {
	g := startingMap{size: e.TileMap().Size()}
	for _, l := range e.layers() {
		g.layers = append(g.layers, startingLayer{l.layerKey, l.Pins, l.Stacks, sparse.Collect(func(yield func(image.Point, tile.Cell) bool) {
			for at := range l.Pins.All() {
				yield(at, l.Cells().At(at))
			}
			for at := range l.Stacks.All() {
				yield(at, l.Cells().At(at))
			}
		})})
	}
	return g
}

func (g *startingMap) layer(key layerKey) *startingLayer {
	if i := slices.IndexFunc(g.layers, func(l startingLayer) bool { return l.layerKey == key }); i >= 0 {
		return &g.layers[i]
	}
	return nil
}

// restore gives changed cells their pins and stacks back, if they hold their starting tiles again.
func (g *startingLayer) restore(m *tilemap.Tilemap, changed []run, origin image.Point) {
	if g.under.Empty() {
		return
	}
	var cells []image.Point
	for _, r := range changed {
		for at, cell := range g.under.Within(r.Box()) {
			if cell == m.Cells().At(at.Add(origin)) {
				cells = append(cells, at)
			}
		}
	}
	if cells != nil {
		scene.Modify(m, func() {
			m.Pins.Table = sparse.Collect(joined(m.Pins.Table, g.pins.Table, cells, origin))
			m.Stacks = sparse.CollectStacks(joined(m.Stacks.Table, g.stacks.Table, cells, origin))
		})
	}
}

// joined yields all of one table, and then another table's values for some cells, which are counted from origin.
func joined[T any](own, other sparse.Table[T], cells []image.Point, origin image.Point) iter.Seq2[image.Point, T] {
	return func(yield func(image.Point, T) bool) {
		for at, value := range own.All() {
			if !yield(at, value) {
				return
			}
		}
		for _, at := range cells {
			if value, ok := other.At(at); ok && !yield(at.Add(origin), value) {
				return
			}
		}
	}
}

// Kind implements field.Custom.
func (*startingMap) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (g *startingMap) Encode(c field.Context) field.Value {
	list := field.ListOf(numbers(g.size.X, g.size.Y))
	for _, l := range g.layers {
		under := l.under.EncodeRows(func(cell tile.Cell) string { return strconv.Itoa(pack(cell)) })
		list.Items = append(list.Items, field.ListOf(field.TextOf(l.name), numbers(int(l.kind), l.nth), l.pins.Encode(c), l.stacks.Encode(c), under))
	}
	return list
}

// Decode implements field.Custom. Only the default is ever read.
func (*startingMap) Decode(field.Value, field.Context) error { return nil }

func numbers(all ...int) field.Value {
	list := field.ListOf()
	for _, n := range all {
		list.Items = append(list.Items, field.NumberOf(n))
	}
	return list
}
