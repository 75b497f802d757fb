package tilemap

import (
	"fmt"
	"image"
	"slices"

	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Substitution is a tile to replace on a layer, and the one to put in its place, which may be tile.None.
type Substitution struct {
	Layer    *Tilemap
	From, To int
}

func (s *Sheaf) has(number int) bool {
	return slices.ContainsFunc(*s, func(l Leaf) bool { return l.Cell.Tile() == number })
}

// stackedOnly counts the cells that have a tile in their stacks, and are painted with another.
func (m *Tilemap) stackedOnly(number int) (count int) {
	for at, sheaf := range m.Stacks.All() {
		if painted := m.GetTile(at); painted != number && painted != tile.None && sheaf.has(number) {
			count++
		}
	}
	return count
}

// CountOf is how many of the layer's cells hold a tile, alone or in a stack.
func (m *Tilemap) CountOf(number int) int {
	if number < 0 || number >= tile.Count {
		return 0
	}
	return m.cells.CountOf(number) + m.stackedOnly(number)
}

// Substitute makes some substitutions, each on a layer of its own, as one undo step. It counts the cells.
func Substitute(s *scene.Scene, all []Substitution) (total int, err error) {
	for _, one := range all {
		if _, err := cellOf(one.To, tile.AsDrawn); err != nil {
			return 0, err
		}
		if one.From < 0 || one.From >= tile.Count {
			return 0, fmt.Errorf("the tile to replace is from 0 to %d, not %d", tile.Count-1, one.From)
		}
	}
	all = slices.DeleteFunc(slices.Clone(all), func(one Substitution) bool { return one.From == one.To })
	patches, counts := make([]*tile.Patch, len(all)), make([]int, len(all))
	err = s.Do("Replace Tile", func() error {
		run := func(i int) {
			stacked := all[i].Layer.stackedOnly(all[i].From)
			patches[i], counts[i] = all[i].Layer.cells.Substitute(all[i].From, all[i].To)
			counts[i] += stacked
		}
		panics.Parallel(len(all), len(all), func(_, i int) {
			if !all[i].Layer.followed() { // A follower must hear of each layer as it changes.
				run(i)
			}
		})
		for i, one := range all {
			scene.LogCommand(one.Layer, func(m *Tilemap) error {
				_, err := Substitute(m.Scene(), []Substitution{{m, one.From, one.To}})
				return err
			})
			if one.Layer.followed() {
				run(i)
			}
			total += counts[i]
			one.Layer.record("", patches[i])
			s.Unjournaled(func() {
				one.Layer.substitutePins(one.From, one.To)
				one.Layer.substituteStacks(one.From, one.To)
			})
			one.Layer.tell(Change{Patch: patches[i], Swap: &one})
		}
		return nil
	})
	return total, err
}

func (m *Tilemap) substitutePins(from, to int) {
	m.dropLoosePins(everywhere)
	changed := false
	pins := SparseOf(func(yield func(image.Point, pin) bool) {
		for at, p := range m.Pins.All() {
			if p.shown.Tile() == from {
				p.shown, changed = plain(to), true
			}
			if p.shown.Tile() != tile.None {
				yield(at, p)
			}
		}
	})
	if changed {
		scene.Modify(m, func() { m.Pins.Sparse = pins })
	}
}

func (m *Tilemap) substituteStacks(from, to int) {
	changed := false
	stacks := SparseOf(func(yield func(image.Point, *Sheaf) bool) {
		for at, sheaf := range m.Stacks.All() {
			if !sheaf.has(from) {
				yield(at, sheaf)
				continue
			}
			var left Sheaf
			for _, leaf := range *sheaf {
				if leaf.Cell.Tile() == from {
					leaf.Cell = tile.Of(to, leaf.Cell.Turn())
				}
				if leaf.Cell != tile.Empty {
					left = append(left, leaf)
				}
			}
			changed = true
			if left == nil {
				continue
			}
			yield(at, &left)
			if m.GetTile(at) == tile.None && at.In(m.cells.Bounds()) { // An empty cell would hide the rest.
				m.record("", m.cells.Set(at, left[len(left)-1].Cell))
			}
		}
	})
	if changed {
		scene.Modify(m, func() { m.Stacks.Sparse = stacks })
	}
}
