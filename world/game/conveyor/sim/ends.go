package sim

import (
	"image"
	"slices"
)

// End is a place where a belt leads nowhere. It is valid until its cell changes.
type End struct{ run *run }

// EndCache is where the network's owner caches the ports that take from an End, with a version number of its own.
type EndCache struct {
	Version int
	Ports   []int32
}

// Cache returns the End's cache, which the caller may change.
func (e End) Cache() *EndCache { return &e.run.cache }

func (e End) last() *piece { return e.run.path[len(e.run.path)-1] }

// Cells returns the End's own cell and the cell that it points into.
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

// DueCount is how many ends are due, which means that they may have an item that has arrived or is about to. The count
// grows as items come.
func (n *Network) DueCount() int { return len(n.due) }

// Due returns the i-th due end.
func (n *Network) Due(i int) End { return End{n.due[i]} }

// Arriving is the item that is at an end, or will be in this step.
func (n *Network) Arriving(e End) (string, bool) { return n.headWithin(e.run, n.partDistance(e.run)) }

// Resting is the item that has stopped at an end.
func (n *Network) Resting(e End) (string, bool) { return n.headWithin(e.run, 0) }

func (n *Network) headWithin(r *run, distance int) (string, bool) {
	if l := &r.contents.Now; len(l.items) > 0 && l.head+distance >= n.stopPosition(r) {
		return n.texts[l.items[0].name], true
	}
	return "", false
}

// TakeFrom removes the first item from an end.
func (n *Network) TakeFrom(e End) { n.remove(e.run, 0) }

// Arrivals returns the items that have come to rest at an end since the last call. Ends whose items have stopped are
// no longer due after it.
func (n *Network) Arrivals() (names []string) {
	due, arrived := n.due, make([]End, 0, 8)
	n.due = n.due[:0]
	for _, r := range due {
		r.inDue = false
		if r.removed {
			continue
		}
		if _, resting := n.Resting(End{r}); !resting {
			n.noteIfDue(r)
		} else if !r.contents.Now.reported {
			n.edit(r).reported = true
			arrived = append(arrived, End{r})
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

// Prefetch reads the memory that taking from the end will need, so that it is in the CPU cache by then. The result
// means nothing.
func (e End) Prefetch() int { return e.run.prefetch(0) }

// Prefetch is like End.Prefetch, for putting an item on.
func (in Inlet) Prefetch() int { return in.run.prefetch(len(in.run.contents.Now.items) - 1) }

func (r *run) prefetch(index int) int {
	if r.empty() {
		return 0
	}
	return r.contents.Now.items[index].offset() + int(r.waiter)
}
