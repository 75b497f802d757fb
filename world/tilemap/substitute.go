package tilemap

import (
	"fmt"
	"slices"

	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Substitution is a tile to replace on a layer, and the one to put in its place, which may be tile.None.
type Substitution struct {
	Layer    *Tilemap
	From, To int
}

// stackedOnly counts the cells that have a tile in their stack, but are painted with a different tile.
func (m *Tilemap) stackedOnly(number int) (count int) {
	for at, stack := range m.Stacks.All() {
		if painted := m.GetTile(at); painted != number && painted != tile.None && stack.Has(number) {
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

// Substitute makes some substitutions as one undo step, and returns how many cells held the tiles. No two may be on the
// same layer, since the layers are changed in parallel.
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
			if all[i].Layer.Observers() == nil { // A layer with observers is changed below, since they must hear of each change as it is made.
				run(i)
			}
		})
		for i, one := range all {
			scene.LogCommand(one.Layer, func(m *Tilemap) error {
				_, err := Substitute(m.Scene(), []Substitution{{m, one.From, one.To}})
				return err
			})
			if one.Layer.Observers() != nil {
				run(i)
			}
			total += counts[i]
			one.Layer.Writer().record("", patches[i])
			s.Commands.Unlogged(one.applyToTables)
			one.Layer.Writer().notify(Change{Patch: patches[i], Substitution: &one})
		}
		return nil
	})
	return total, err
}

// applyToTables makes the substitution in the layer's pins and stacks, once it has been made in the grid.
func (s Substitution) applyToTables() {
	m := s.Layer
	m.Writer().dropStalePins(sparse.Everywhere)
	if pins, changed := m.Pins.Substituted(s.From, s.To); changed {
		scene.Modify(m, func() { m.Pins = pins })
	}
	var edits []sparse.Edit[*sparse.Stack]
	for at, stack := range m.Stacks.All() {
		if !stack.Has(s.From) {
			continue
		}
		left := stack.Substituted(s.From, s.To)
		edits = append(edits, sparse.Edit[*sparse.Stack]{Cell: at, Value: &left, Remove: left == nil})
		if left != nil && m.GetTile(at) == tile.None && at.In(m.cells.Bounds()) { // An empty cell would hide the rest of its stack.
			m.Writer().record("", m.cells.Set(at, left[len(left)-1].Cell))
		}
	}
	if edits != nil {
		scene.Modify(m, func() { m.Stacks.Table = m.Stacks.Edited(edits) })
	}
}
