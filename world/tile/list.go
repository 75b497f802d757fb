package tile

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Range is the tiles from First to Last, both included.
type Range struct{ First, Last int }

// List is a set of tiles as a user wrote it, such as "10-15, 20". It is never changed in place.
type List []Range

var (
	dash      = regexp.MustCompile(`\s*[-–—]\s*`)
	separator = regexp.MustCompile(`[,;\s\x{A0}]+`)
)

// ParseList reads numbers and ranges parted by commas, semicolons or spaces.
func ParseList(text string) (List, error) {
	var list List
	for _, entry := range separator.Split(dash.ReplaceAllString(text, "-"), -1) {
		if entry == "" {
			continue
		}
		from, to, isRange := strings.Cut(entry, "-")
		if !isRange {
			to = from
		}
		var ends [2]int
		for i, digits := range []string{from, to} {
			n, err := strconv.Atoi(digits)
			if err != nil || n < 0 {
				return nil, fmt.Errorf("%q is not a tile number or a range such as 10-15", entry)
			}
			if n >= Count {
				return nil, fmt.Errorf("tile %d is past the last tile number, %d", n, Count-1)
			}
			ends[i] = n
		}
		list = append(list, Range{min(ends[0], ends[1]), max(ends[0], ends[1])})
	}
	return list, nil
}

func (r Range) String() string {
	if r.First == r.Last {
		return strconv.Itoa(r.First)
	}
	return fmt.Sprintf("%d-%d", r.First, r.Last)
}

func (l List) String() string { return joined(l) }

// joined writes a list with commas between its items.
func joined[T fmt.Stringer](list []T) string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = item.String()
	}
	return strings.Join(parts, ", ")
}

// Has says whether a tile is listed.
func (l List) Has(tile int) bool {
	return slices.ContainsFunc(l, func(r Range) bool { return r.First <= tile && tile <= r.Last })
}

// All yields the tiles in the order written.
func (l List) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, r := range l {
			for tile := r.First; tile <= r.Last; tile++ {
				if !yield(tile) {
					return
				}
			}
		}
	}
}

// ListOf joins neighbouring numbers into ranges, in order.
func ListOf(tiles []int) List {
	var list List
	for _, tile := range slices.Compact(slices.Sorted(slices.Values(tiles))) {
		if last := len(list) - 1; last >= 0 && list[last].Last == tile-1 {
			list[last].Last = tile
		} else {
			list = append(list, Range{tile, tile})
		}
	}
	return list
}

// Toggled returns a copy with a tile removed if it was listed, and added if it was not.
func (l List) Toggled(tile int) List {
	tiles := slices.Collect(l.All())
	if l.Has(tile) {
		return ListOf(slices.DeleteFunc(tiles, func(t int) bool { return t == tile }))
	}
	return ListOf(append(tiles, tile))
}

// Renumbered passes each tile through a function.
func (l List) Renumbered(renumber func(int) int) List {
	var list List
	for _, r := range l {
		var tiles []int
		for tile := r.First; tile <= r.Last; tile++ {
			tiles = append(tiles, renumber(tile))
		}
		list = append(list, ListOf(tiles)...)
	}
	return list
}

// Len is the number of tiles in the range.
func (r Range) Len() int { return r.Last - r.First + 1 }
