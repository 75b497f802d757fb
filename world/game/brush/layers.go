package brush

import (
	"fmt"
	"slices"

	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// CheckUnlocked returns an error that names the first locked layer, if there is one. Nil layers are skipped.
func CheckUnlocked(layers ...*tilemap.Tilemap) error {
	for _, layer := range layers {
		if layer != nil && layer.Locked {
			return fmt.Errorf("the layer %s is locked; unlock it to change its cells", layer.Entity().Name())
		}
	}
	return nil
}

func hidden(layer *tilemap.Tilemap) bool { return !layer.Visible || !layer.Entity().Shown() }

// SourceLayers lists, from the bottom up, the layers that stamps and selected cells are taken from.
func (b *Brush) SourceLayers(m *tilemap.Tilemap) []*tilemap.Tilemap {
	if !b.AllLayers {
		return []*tilemap.Tilemap{m}
	}
	layers, wanted := layersOfType(m, tilemap.Ground, tilemap.Objects, tilemap.Overlay, tilemap.FogOfWar), map[*tilemap.Tilemap]bool{}
	var want func(layer *tilemap.Tilemap)
	want = func(layer *tilemap.Tilemap) {
		if _, seen := wanted[layer]; seen {
			return
		}
		wanted[layer] = !layer.Locked
		// A layer that rules generate cannot be copied without the layers that the rules read, so those are taken even
		// if hidden.
		if generator := scene.Get[tilemap.Generator](layer.Entity()); generator != nil {
			for _, source := range layers {
				if source != layer && generator.Observes(source) {
					want(source)
				}
			}
		}
	}
	for _, layer := range layers {
		if !hidden(layer) {
			want(layer)
		}
	}
	layers = slices.DeleteFunc(layers, func(l *tilemap.Tilemap) bool { return !wanted[l] })
	if len(layers) == 0 {
		return []*tilemap.Tilemap{m}
	}
	return layers
}

// CellsToTake returns the part of an area that is copied or cleared on a layer. When all layers are taken, the cells
// that rules generated are left out, since the rules will generate them again.
func CellsToTake(layer *tilemap.Tilemap, area tile.Area, allLayers bool) tile.Area {
	if allLayers {
		return layer.HandPainted(area)
	}
	return area
}

// LayerRef identifies a layer by its name and index, so that it can be found again in its own map or another.
type LayerRef struct {
	Name  string
	Index int
}

// RefOf returns the reference to a layer.
func RefOf(layer *tilemap.Tilemap) LayerRef {
	return LayerRef{layer.Entity().Name(), slices.Index(layer.Layers(), layer)}
}

// MatchLayers finds a different layer of a map for each reference. It prefers a layer with the same name and index,
// then one with the same name, then one with the same index. Where there is none, the result has nil.
func MatchLayers(m *tilemap.Tilemap, refs []LayerRef) []*tilemap.Tilemap {
	found, free := make([]*tilemap.Tilemap, len(refs)), m.Layers()
	for _, needs := range []struct{ name, index bool }{{true, true}, {true, false}, {false, true}} {
		for i, ref := range refs {
			for index, layer := range free {
				if found[i] == nil && layer != nil && (!needs.name || layer.Entity().Name() == ref.Name) && (!needs.index || index == ref.Index) {
					found[i], free[index] = layer, nil
				}
			}
		}
	}
	return found
}

// MatchOrAddLayers is like MatchLayers, but adds the layers that the map lacks. Call it inside an undo step.
func MatchOrAddLayers(m *tilemap.Tilemap, refs []LayerRef) (layers []*tilemap.Tilemap, err error) {
	layers = MatchLayers(m, refs)
	for i, layer := range layers {
		if layer == nil {
			if layers[i], err = m.AddLayer(); err != nil {
				return nil, err
			}
			layers[i].Entity().SetName(refs[i].Name)
		}
	}
	return layers, nil
}
