package tiled

import (
	"image"
	"maps"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// Tiled allows one tile in each cell, so stacked tiles are written as extra layers. Metadata marks those layers, and
// opening the map stacks their tiles again.

// unstacked returns the scene itself if some of its maps have no stacked tiles. Otherwise it returns a copy in which
// those tiles are on extra layers, and the place in the stacks that each extra layer stands for. A map may be nil.
func unstacked(s *scene.Scene, mains ...*tilemap.Tilemap) (_ *scene.Scene, marked map[*tilemap.Tilemap]sparse.StackedTile, _ error) {
	stacked := func(of *scene.Scene) (layers []*tilemap.Tilemap) {
		for _, main := range mains {
			if main == nil {
				continue
			}
			w := writer{root: scene.Get[*tilemap.Tilemap](of.Entity(main.Entity().ID()))}
			for _, e := range w.layerEntities(w.root.Entity()) { // An entity that goes into the metadata keeps its stacks.
				if m := w.layerOn(e); m != nil && !m.Stacks.Empty() {
					layers = append(layers, m)
				}
			}
		}
		return layers
	}
	if stacked(s) == nil {
		return s, nil, nil
	}
	copied, err := s.Clone()
	if err != nil {
		return nil, nil, err
	}
	marked = map[*tilemap.Tilemap]sparse.StackedTile{}
	for _, m := range stacked(copied) {
		made, err := m.Writer().Unstack()
		if err != nil {
			return nil, nil, err
		}
		for _, level := range made {
			marked[level.Layer] = level.Kind
		}
	}
	return copied, marked, nil
}

// markStackLayers writes the metadata from which restack rebuilds the stacks.
func (w *writer) markStackLayers() {
	for _, p := range w.painted {
		if kind, marked := w.stackLayers[p.layer]; marked {
			w.metadataOf(p.node).Add(stackLevelKey, numbersOf(kind.Depth, kind.Offset.X, kind.Offset.Y, int(kind.Alpha)))
		}
		if edited := scene.Get[*tilemap.Tilemap](w.edited.Entity(p.layer.Entity().ID())); edited != nil && edited != p.layer {
			addUnlessEmpty(w.metadataOf(p.node), stacksKey, irregularStacks(edited))
		}
	}
}

// irregularStacks lists the stacks that restacking would not reproduce, such as some that were typed by hand. Each
// item holds the stack's row of the Stacks field, the cell that is painted there, and the cell that restacking would
// paint there.
func irregularStacks(m *tilemap.Tilemap) field.Value {
	list := field.ListOf()
	for at, stack := range m.Stacks.All() {
		painted := m.Cells().At(at)
		if restacked, alike := stack.Restacked(painted); !alike {
			one := sparse.CollectStacks(maps.All(map[image.Point]*sparse.Stack{at: stack}))
			list.Items = append(list.Items, field.ListOf(one.Encode(field.Context{}), field.NumberOf(uint32(painted)), field.NumberOf(uint32(restacked))))
		}
	}
	return list
}

// restoreIrregularStacks puts back what irregularStacks listed, except in cells that have been changed in Tiled.
func restoreIrregularStacks(m *tilemap.Tilemap, list field.Value) {
	all := maps.Collect(m.Stacks.All())
	for _, irregular := range list.Items {
		var one sparse.Stacks
		if len(irregular.Items) != 3 || one.Decode(irregular.Items[0], field.Context{}) != nil {
			continue
		}
		painted, restacked := tile.Cell(irregular.Items[1].Number), tile.Cell(irregular.Items[2].Number)
		for at, stack := range one.All() {
			if m.Cells().At(at) != restacked || painted.Tile() >= tile.Count {
				continue
			}
			all[at] = stack
			if painted != restacked && at.In(m.Cells().Bounds()) {
				m.Cells().Write(at, []tile.Cell{tile.Of(painted.Tile(), painted.Turn())})
			}
		}
	}
	scene.Modify(m, func() { m.Stacks = sparse.CollectStacks(maps.All(all)) })
}

// restack merges the layers that markStackLayers marked back into their parents' stacks. A layer stays a layer if its
// mark is invalid, or if it has been moved out of its parent.
func (r *reader) restack() {
	var stacked []*tilemap.Tilemap
	stackLayers := map[*tilemap.Tilemap][]tilemap.UnstackedLayer{}
	for _, p := range r.bindings {
		mark, m := r.metadata[p.cellLayer].Get(stackLevelKey).Items, scene.Get[*tilemap.Tilemap](p.entity.Parent())
		if len(mark) != 4 || m == nil || p.tilemap() == nil || len(p.entity.Children()) > 0 {
			continue
		}
		kind := sparse.StackedTile{Depth: int(mark[0].Number), Offset: image.Pt(int(mark[1].Number), int(mark[2].Number)), Alpha: uint8(int(mark[3].Number))}
		if !kind.Valid() {
			continue
		}
		if stackLayers[m] == nil {
			stacked = append(stacked, m)
		}
		stackLayers[m] = append(stackLayers[m], tilemap.UnstackedLayer{Layer: p.tilemap(), Kind: kind})
	}
	for _, m := range stacked {
		_ = r.scene.Do("", func() error { m.Writer().Restack(stackLayers[m]); return nil }) // It cannot fail.
	}
	for _, p := range r.bindings {
		if irregular := r.metadata[p.cellLayer].Get(stacksKey); len(irregular.Items) > 0 && p.tilemap() != nil {
			restoreIrregularStacks(p.tilemap(), irregular)
		}
	}
}
