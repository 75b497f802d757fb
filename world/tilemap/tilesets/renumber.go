package tilesets

import (
	"slices"

	"tilewright/world/tile"
)

// successors returns, for each old tileset, the index of the new one that it became, or -1. Tilesets are matched by
// name, and the first always stays first.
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
	for i := range became { // A row that now names another image is taken to be the same tileset, relinked.
		if became[i] < 0 && i < len(after) && !claimed[i] {
			became[i], claimed[i] = i, true
		}
	}
	return became
}

// Change says what becomes of each tile number when a map's tilesets change, so that its cells still show the same tiles.
type Change struct {
	before, after []Tileset
	// became is the index in after of each tileset in before, or -1.
	became []int
}

// Compare matches a map's old tilesets with its new ones.
func Compare(before, after []Tileset) Change { return Change{before, after, successors(before, after)} }

// RemovesAny reports whether any tileset was removed.
func (c Change) RemovesAny() bool { return slices.Contains(c.became, -1) }

// Removed reports whether an old tile number belonged to a tileset that was removed.
func (c Change) Removed(number int) bool {
	i := IndexOf(c.before, number)
	return i >= 0 && c.became[i] < 0
}

// Follow returns a tile's new number. A tile whose tileset was removed keeps its old number.
func (c Change) Follow(number int) int {
	i := IndexOf(c.before, number)
	if i < 0 || c.became[i] < 0 {
		return number
	}
	return min(number-c.before[i].First+c.after[c.became[i]].First, tile.Count-1)
}

// Renumberer returns the function that gives every old number a new one of its own, or nil if no number changes.
// A number that is left with no tile moves past the last tileset, where it shows as missing.
func (c Change) Renumberer() func(int) int {
	before, after := c.before, c.after
	numbers, spare, unchanged := make([]int, before[len(before)-1].Next()), after[len(after)-1].Next(), true
	for i, old := range before {
		room, first := 0, 0
		if j := c.became[i]; j >= 0 {
			room, first = after[j].Next()-after[j].First, after[j].First
		}
		for offset := range old.Next() - old.First {
			number := first + offset
			if offset >= room {
				number = spare
				spare++
			}
			numbers[old.First+offset] = number
			unchanged = unchanged && number == old.First+offset
		}
	}
	// Numbers that were already past the last tileset stay past it. But if tiles were only added at
	// the end, then those numbers stay as they are, and so show the new tiles.
	shift := max(spare-len(numbers), 0)
	if len(before) <= len(after) && slices.EqualFunc(before, after[:len(before)], func(a, b Tileset) bool { return a.First == b.First }) {
		shift = 0
	}
	if unchanged && shift == 0 {
		return nil
	}
	return func(number int) int {
		switch {
		case number < 0:
			return number
		case number >= len(numbers):
			return number + shift
		}
		return numbers[number]
	}
}
