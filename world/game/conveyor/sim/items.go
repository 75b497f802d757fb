package sim

import (
	"image"
	"iter"
	"slices"
)

// Items yields the items on the cells in a box, row by row, those in tunnels too.
func (n *Network) Items(box image.Rectangle) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for _, c := range n.in(box) {
			for i := len(c.pieces) - 1; i >= 0; i-- {
				for j, end := n.itemsOn(&c.pieces[i]); j < end; j++ {
					if !yield(n.itemOf(&c.pieces[i], j)) {
						return
					}
				}
			}
		}
	}
}

// storedItem is an item with the run and the index at which it is stored.
type storedItem struct {
	Item
	run   *run
	index int
}

// storedItems lists the items on a cell's surface, furthest on first.
func (n *Network) storedItems(at image.Point) (stored []storedItem) {
	c := n.at(at)
	for i := 0; c != nil && i < len(c.pieces); i++ {
		p := &c.pieces[i]
		for j, end := n.itemsOn(p); j < end && !p.tunnel; j++ {
			stored = append(stored, storedItem{n.itemOf(p, j), p.run, j})
		}
	}
	slices.SortStableFunc(stored, func(a, b storedItem) int { return b.Along - a.Along })
	return stored
}

// ItemsAt lists the items on a cell's surface, furthest on first.
func (n *Network) ItemsAt(at image.Point) (items []Item) {
	for _, s := range n.storedItems(at) {
		items = append(items, s.Item)
	}
	return items
}

// Take removes the item furthest on a cell's surface.
func (n *Network) Take(at image.Point) (Item, bool) {
	stored := n.storedItems(at)
	if len(stored) == 0 {
		return Item{}, false
	}
	n.remove(stored[0].run, stored[0].index)
	return stored[0].Item, true
}

func (n *Network) remove(r *run, i int) {
	if l := n.edit(r); i == 0 && !l.crowded {
		l.pop(n.spacing)
		r.throughput.countItem(n.steps)
	} else {
		n.setItems(r, slices.Delete(l.positions(n.spacing), i, i+1))
	}
	n.countItems(-1)
	n.markChanged(r)
}

// SetItems replaces every item. Those whose cell has no belt are left out.
func (n *Network) SetItems(items []Item) {
	for r := range n.runs() {
		if !r.empty() {
			n.setItems(r, nil)
			n.markChanged(r)
		}
	}
	n.countItems(len(items) - len(n.place(items)) - n.Count())
}

// SpotsAt lists the spots that lie some distance from a cell's middle in a direction. Spots on the surface come first.
func (n *Network) SpotsAt(at image.Point, toward Way, distance int) (spots []Spot) {
	c := n.at(at)
	for i := 0; c != nil && i < len(c.pieces); i++ {
		switch p := &c.pieces[i]; {
		case p.gated:
		case p.out && p.way == toward && distance > 0 && distance < Half:
			spots = append(spots, Spot{at, distance, p.way, p.tunnel})
		case !p.out && (distance == 0 && (i == 0 || p.tunnel) || distance > 0 && p.way == toward.Back()):
			spots = append(spots, Spot{at, -distance, p.way, p.tunnel})
		}
	}
	return spots
}

// IsWaiting says whether the item furthest on a cell has no room to go on.
func (n *Network) IsWaiting(at image.Point) bool {
	stored := n.storedItems(at)
	return len(stored) > 0 && n.nextMove(stored[0].run, stored[0].index) == 0
}

// nextMove is how far a run's i-th item will move in the next part of a step.
func (n *Network) nextMove(r *run, i int) int {
	if r.tick != n.tick {
		n.countParts()
		n.solve(r)
	}
	return r.contents.Now.itemMove(i, int(r.headMove), n.partDistance(r), n.spacingFor(r))
}
