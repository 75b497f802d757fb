package tiled

import (
	"image"

	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Tiled has one tile to a cell, so stacks are written as further layers. They are marked, and opening stacks them again.

// unstacked is the scene or, if it has stacked tiles, a copy with those on layers of their own. It gives the layers to mark.
func unstacked(s *scene.Scene) (_ *scene.Scene, marked map[*tilemap.Tilemap]tilemap.Leaf, _ error) {
	stacked := func(of *scene.Scene) (layers []*tilemap.Tilemap) {
		for e := range of.Entities() {
			if m := scene.Get[*tilemap.Tilemap](e); m != nil && !m.Stacks.Empty() {
				layers = append(layers, m)
			}
		}
		return layers
	}
	if stacked(s) == nil {
		return s, nil, nil
	}
	twin, err := s.Clone()
	if err != nil {
		return nil, nil, err
	}
	marked = map[*tilemap.Tilemap]tilemap.Leaf{}
	for _, m := range stacked(twin) {
		made, err := m.Unstacked()
		if err != nil {
			return nil, nil, err
		}
		for _, leaf := range made {
			marked[leaf.Layer] = leaf.Kind
		}
	}
	return twin, marked, nil
}

func (w *writer) markLeaves() {
	for _, p := range w.painted {
		if kind, marked := w.leaves[p.layer]; marked {
			w.carry(p.node).Add(leafKey, numbersOf(kind.Depth, kind.Offset.X, kind.Offset.Y, int(kind.Alpha)))
		}
	}
}

// restack leaves as a layer one whose mark makes no sense, or that has been moved out of its layer's group.
func (r *reader) restack() {
	var stacked []*tilemap.Tilemap
	leaves := map[*tilemap.Tilemap][]tilemap.LeafLayer{}
	for _, p := range r.parts {
		mark, m := r.carried[p.own].Get(leafKey).Items, scene.Get[*tilemap.Tilemap](p.entity.Parent())
		if len(mark) != 4 || m == nil || p.tilemap() == nil || len(p.entity.Children()) > 0 {
			continue
		}
		kind := tilemap.Leaf{Depth: int(mark[0].Number), Offset: image.Pt(int(mark[1].Number), int(mark[2].Number)), Alpha: uint8(int(mark[3].Number))}
		if !kind.Sound() {
			continue
		}
		if leaves[m] == nil {
			stacked = append(stacked, m)
		}
		leaves[m] = append(leaves[m], tilemap.LeafLayer{Layer: p.tilemap(), Kind: kind})
	}
	for _, m := range stacked {
		_ = r.scene.Do("", func() error { m.Restack(leaves[m]); return nil }) // It cannot fail.
	}
}
