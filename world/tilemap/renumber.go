package tilemap

import (
	"fmt"
	"reflect"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// keepLooks renumbers after the map's own tileset fields changed.
func (m *Tilemap) keepLooks(before *Tilemap) error {
	if m.IsLayer() || before.IsLayer() {
		return nil
	}
	return m.Renumber(before.tilesets())
}

// successors finds, for each old tileset, the index of the new one that it became, or -1.
func successors(before, after []Tileset) []int {
	became, claimed := make([]int, len(before)), make([]bool, len(after))
	claimed[0] = true
	for i := 1; i < len(before); i++ {
		became[i] = -1
		for j, set := range after {
			if !claimed[j] && set.Sheet.Name == before[i].Sheet.Name {
				became[i], claimed[j] = j, true
				break
			}
		}
	}
	for i := range became { // A row that now names another image is that tileset relinked.
		if became[i] < 0 && i < len(after) && !claimed[i] {
			became[i], claimed[i] = i, true
		}
	}
	return became
}

// Renumber changes cells and tile lists so that they look as they did with the tilesets
// before. A number left with no tile moves past the last tileset, where it shows as missing.
// Lists forget a removed tileset's tiles, or they would apply to the next one added.
func (m *Tilemap) Renumber(before []Tileset) error {
	m = m.Map()
	after := m.tilesets()
	became, spare := successors(before, after), after[len(after)-1].next()
	numbers := make([]int, before[len(before)-1].next())
	for i, old := range before {
		room, first := 0, 0
		if j := became[i]; j >= 0 {
			room, first = after[j].next()-after[j].First, after[j].First
		}
		for offset := range old.next() - old.First {
			numbers[old.First+offset] = first + offset
			if offset >= room {
				numbers[old.First+offset] = spare
				spare++
			}
		}
	}
	past := max(spare-len(numbers), 0) // Numbers that were already past the end stay past it,
	if len(before) <= len(after) && slices.EqualFunc(before, after[:len(before)], func(a, b Tileset) bool { return a.First == b.First }) {
		past = 0 // unless the new tiles are all at the end, where those numbers were waiting for them.
	}
	renumber := func(number int) int {
		if number < 0 {
			return number
		}
		if number >= len(numbers) {
			return number + past
		}
		return numbers[number]
	}
	removed := func(number int) bool {
		i := slices.IndexFunc(before, func(set Tileset) bool { return set.Has(number) })
		return i >= 0 && became[i] < 0
	}
	if slices.Contains(became, -1) {
		m.editTileFields(func(held reflect.Value) { forget(held, removed) })
	}
	unchanged := past == 0
	for old, number := range numbers {
		unchanged = unchanged && old == number
	}
	if unchanged {
		return nil
	}
	return m.renumberAll(renumber)
}

// Renumberer is a field type, on a pointer, that holds tile numbers.
type Renumberer interface{ Renumber(func(int) int) }

func (m *Tilemap) renumberAll(renumber func(int) int) error {
	overflow := false
	checked := func(number int) int {
		number = renumber(number)
		overflow = overflow || number >= tile.Count
		return number
	}
	m.renumberCells(checked)
	m.editTileFields(func(held reflect.Value) {
		switch held := held.Interface().(type) {
		case *tile.List:
			*held = held.Renumbered(checked)
		case Renumberer:
			held.Renumber(checked)
		case *int:
			*held = checked(*held)
		}
	})
	if overflow {
		return fmt.Errorf("a map has at most %d tile numbers", tile.Count)
	}
	return nil
}

// editTileFields passes a pointer to each field in the scene that holds numbers of this map's tiles.
func (m *Tilemap) editTileFields(edit func(held reflect.Value)) {
	for e := range m.Scene().Entities() {
		for _, c := range e.Components() {
			for _, f := range c.Type().Fields {
				if f.Computed {
					continue
				}
				held := f.Storage(reflect.ValueOf(c)).Addr()
				_, numbered := reflect.TypeAssert[Renumberer](held)
				if (numbered || f.Kind == field.TileKind || f.Kind == field.TileListKind) && MapOf(c) == m {
					scene.Modify(c, func() { edit(held) })
				}
			}
		}
	}
}

// forget takes some tiles out of a list, or the runs that start on them.
func forget(held reflect.Value, gone func(int) bool) {
	switch held := held.Interface().(type) {
	case *tile.List:
		var kept tile.List
		for _, r := range *held { // Each stays apart, since Auto Tiles reads a range as a run.
			kept = append(kept, tile.ListOf(slices.DeleteFunc(slices.Collect(tile.List{r}.All()), gone))...)
		}
		*held = kept
	case *tile.Runs:
		*held = slices.DeleteFunc(slices.Clone(*held), func(run tile.Run) bool { return gone(run.First) })
	}
}

// Renumbering says what number a tile has among a map's tilesets as they are, from its number among them as they were.
// One that is gone keeps its number.
func Renumbering(before, after []Tileset) func(int) int {
	became := successors(before, after)
	return func(number int) int {
		i := slices.IndexFunc(before, func(set Tileset) bool { return set.Has(number) })
		if i < 0 || became[i] < 0 {
			return number
		}
		return min(number-before[i].First+after[became[i]].First, tile.Count-1)
	}
}
