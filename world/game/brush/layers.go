package brush

import (
	"fmt"
	"slices"

	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// CheckUnlocked says which of some layers is locked, if any is.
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
		// A layer that is dressed from others follows them by itself, so those are taken too, even if hidden.
		if dresser := scene.Get[tilemap.Generator](layer.Entity()); dresser != nil {
			for _, source := range layers {
				if source != layer && dresser.Observes(source) {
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
	if layers = slices.DeleteFunc(layers, func(l *tilemap.Tilemap) bool { return !wanted[l] }); len(layers) == 0 {
		return []*tilemap.Tilemap{m}
	}
	return layers
}

// CellsToTake is what is taken of an area of a layer. With all layers, rules keep what they laid, and lay it anew.
func CellsToTake(layer *tilemap.Tilemap, area tile.Area, allLayers bool) tile.Area {
	if allLayers {
		return layer.HandPainted(area)
	}
	return area
}

// LayerRef finds a layer again, in its own map or another.
type LayerRef struct {
	Name  string
	Index int
}

func RefOf(layer *tilemap.Tilemap) LayerRef {
	return LayerRef{layer.Entity().Name(), slices.Index(layer.Layers(), layer)}
}

// MatchLayers gives each place its own layer of a map: one with its name, or else with its index, or else nil.
func MatchLayers(m *tilemap.Tilemap, places []LayerRef) []*tilemap.Tilemap {
	found, free := make([]*tilemap.Tilemap, len(places)), m.Layers()
	for _, needs := range []struct{ name, index bool }{{true, true}, {true, false}, {false, true}} {
		for i, place := range places {
			for index, layer := range free {
				if found[i] == nil && layer != nil && (!needs.name || layer.Entity().Name() == place.Name) && (!needs.index || index == place.Index) {
					found[i], free[index] = layer, nil
				}
			}
		}
	}
	return found
}

// MatchOrAddLayers is matching, and adds the layers that the map lacks. Call it inside an edit.
func MatchOrAddLayers(m *tilemap.Tilemap, places []LayerRef) (layers []*tilemap.Tilemap, err error) {
	layers = MatchLayers(m, places)
	for i, layer := range layers {
		if layer == nil {
			if layers[i], err = m.AddLayer(); err != nil {
				return nil, err
			}
			layers[i].Entity().SetName(places[i].Name)
		}
	}
	return layers, nil
}
