package tile

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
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

// StepsPerSecond is how many fixed steps the game takes in a second.
const StepsPerSecond = fixed.StepsPerSecond

// Run is frames side by side and how many of them play a second, written "16-19 @6".
type Run struct {
	Range
	Rate fixed.Num
}

// defaultRate is the frames per second of a run that gives no rate.
const defaultRate = 8 * fixed.One

// ParseRun reads one run.
func ParseRun(text string) (Run, error) {
	frames, rate, hasRate := strings.Cut(text, "@")
	list, err := ParseList(frames)
	if err != nil {
		return Run{}, err
	}
	if len(list) != 1 {
		return Run{}, fmt.Errorf("%q is not a run such as 16-19 @6", strings.TrimSpace(text))
	}
	run := Run{list[0], defaultRate}
	if hasRate {
		perSecond, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(strings.ToLower(rate)), "fps")), 64)
		if err != nil || !(perSecond >= 0.001 && perSecond <= 1000) {
			return Run{}, fmt.Errorf("%q after @ is not a number of frames a second, from 0.001 to 1000", strings.TrimSpace(rate))
		}
		run.Rate = fixed.FromFloat(perSecond)
	}
	return run, nil
}

func (r Run) String() string { return fmt.Sprintf("%v @%v", r.Range, r.Rate) }

// Played is how many frames have gone by after some steps.
func (r Run) Played(steps int) int {
	return (r.Rate * fixed.Num(max(steps, 0)) / StepsPerSecond).Floor()
}

// Runs is several runs, written "16-19 @6, 32-33 @2". It is never changed in place.
type Runs []Run

var runText = regexp.MustCompile(`[^@,;\s\x{A0}]*[,;\s\x{A0}]*@\s*[^,;\s\x{A0}]*(?:\s*(?i:fps))?|[^@,;\s\x{A0}]+`)

// ParseRuns reads runs parted by commas, semicolons or spaces.
func ParseRuns(text string) (Runs, error) {
	var runs Runs
	for _, entry := range runText.FindAllString(dash.ReplaceAllString(text, "-"), -1) {
		run, err := ParseRun(entry)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func (runs Runs) String() string { return joined(runs) }

// Renumber passes each run's first tile through a function. Its frames stay side by side.
func (runs *Runs) Renumber(renumber func(int) int) {
	var moved Runs
	for _, run := range *runs {
		first := renumber(run.First)
		moved = append(moved, Run{Range{first, min(first+run.Len(), Count) - 1}, run.Rate})
	}
	*runs = moved
}
