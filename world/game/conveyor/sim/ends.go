package sim

import (
	"image"
	"slices"
)

// End is where a belt leads nowhere. It is good until its cell changes.
type End struct{ run *run }

// Takers is room on an End for the caller to note who takes from it, as of some version of its own.
type Takers struct {
	Version int
	List    []int32
}

// Takers is the End's note.
func (e End) Takers() *Takers { return &e.run.takers }

func (e End) last() *piece { return e.run.path[len(e.run.path)-1] }

// Cells are the End's own and the one that it points into.
func (e End) Cells() [2]image.Point {
	return [2]image.Point{e.last().cell, e.last().cell.Add(e.last().way.Step())}
}

// EndsAt appends the ends that are on a cell or point into it.
func (n *Network) EndsAt(into []End, at image.Point) []End {
	for w := range ways + 1 {
		from := at
		if w < ways {
			from = at.Sub(w.Step())
		}
		for c, i := n.at(from), 0; c != nil && i < len(c.pieces); i++ {
			if p := &c.pieces[i]; p.end == deadEnd && (p.way == w || w == ways && !p.tunnel) {
				into = append(into, End{p.run})
			}
		}
	}
	return into
}

// DueCount is how many ends may have an item that is there or about to be. More are added as items come.
func (n *Network) DueCount() int { return len(n.due) }

// Due is one of those.
func (n *Network) Due(i int) End { return End{n.due[i]} }

// Arriving is the item that is at an end, or will be in this step.
func (n *Network) Arriving(e End) (string, bool) { return n.headWithin(e.run, n.pace(e.run)) }

// Resting is the item that has stopped at an end.
func (n *Network) Resting(e End) (string, bool) { return n.headWithin(e.run, 0) }

func (n *Network) headWithin(r *run, distance int) (string, bool) {
	if l := &r.load.Now; len(l.riders) > 0 && l.head+distance >= n.stop(r) {
		return n.texts[l.riders[0].name], true
	}
	return "", false
}

// TakeFrom removes the first item from an end.
func (n *Network) TakeFrom(e End) { n.remove(e.run, 0) }

// Arrivals empties the due ends, and gives the items that have come to rest at one since it was last called.
func (n *Network) Arrivals() (names []string) {
	due, arrived := n.due, make([]End, 0, 8)
	n.due = n.due[:0]
	for _, r := range due {
		r.listed = false
		if r.gone {
			continue
		}
		if _, resting := n.Resting(End{r}); !resting {
			n.noteIfDue(r)
		} else if !r.load.Now.told {
			n.write(r).told, arrived = true, append(arrived, End{r})
		}
	}
	slices.SortFunc(arrived, func(a, b End) int { return a.last().compare(b.last()) })
	for _, e := range arrived {
		name, _ := n.Resting(e)
		names = append(names, name)
	}
	return names
}

// AtEnds lists the items that have stopped at an end, row by row.
func (n *Network) AtEnds() (items []Item) {
	for r := range n.runs() {
		if _, resting := n.Resting(End{r}); resting && r.end == deadEnd {
			items = append(items, n.itemOf(End{r}.last(), 0))
		}
	}
	return items
}
