package rooms

import (
	"image"
	"slices"
)

// index answers questions about one plan. It is worked out from that alone, and goes from
// one plan to another by redoing the chunks that differ.
type index struct {
	plan    *plan
	chunks  []chunk
	rooms   map[int32]*tally
	closed  int
	layouts layouts
}

type chunk struct {
	*layout
	ids []int32
	// links lists each part's neighbours in other chunks. It is nil until a search needs it.
	links [][]node
	// groups holds, for the search numbered searched, each part's group from 1.
	groups   []int32
	searched int
}

// node is a part of a chunk.
type node struct{ chunk, part int32 }

// tally is a room, summed over its parts.
type tally struct {
	area, openParts int
	// chunks is in order.
	chunks []int32
	// shown is the room as scripts last saw it, until it changes.
	shown *WallRoom
}

func (t *tally) isClosed() bool { return t.area > 0 && t.openParts == 0 }

// adopt makes the index that of another plan.
func (x *index) adopt(p *plan) {
	if x.plan == p {
		return
	}
	if x.plan == nil || x.plan.frame != p.frame {
		*x = index{plan: blankPlan(p.frame, 0), chunks: make([]chunk, p.count()), rooms: map[int32]*tally{}, layouts: layouts{}}
	}
	p.differences(x.plan, func(i int) {
		x.count(i, -1)
		x.lay(i, p.at(i).ground)
		x.chunks[i].ids = p.at(i).ids
		x.count(i, 1)
	})
	x.plan = p
}

// lay gives a chunk its parts, and leaves their ids to the caller.
func (x *index) lay(i int, g *ground) {
	if c := &x.chunks[i]; c.layout == nil || c.ground != *g {
		c.layout = x.layouts.of(g, &x.plan.frame)
		x.plan.around(i, func(near int) { x.chunks[near].links = nil })
	}
}

// count adds a chunk's parts to their rooms, or with -1 takes them away.
func (x *index) count(i, sign int) {
	c := &x.chunks[i]
	for n, id := range c.ids {
		t := x.rooms[id]
		if t == nil {
			t = new(tally)
			x.rooms[id] = t
		}
		if t.isClosed() {
			x.closed--
		}
		t.area, t.shown = t.area+sign*int(c.parts[n].area), nil
		if c.parts[n].open {
			t.openParts += sign
		}
		if t.isClosed() {
			x.closed++
		}
		switch at, listed := slices.BinarySearch(t.chunks, int32(i)); {
		case t.area == 0:
			delete(x.rooms, id)
		case sign > 0 && !listed:
			t.chunks = slices.Insert(t.chunks, at, int32(i))
		case sign < 0 && listed:
			t.chunks = slices.Delete(t.chunks, at, at+1)
		}
	}
}

// nodeAt is the part that holds a cell, if it is floor.
func (x *index) nodeAt(cell image.Point) (node, bool) {
	if x.plan == nil || !cell.In(image.Rectangle{Max: x.plan.size}) {
		return node{}, false
	}
	i := x.plan.index(cell.Div(side))
	label := x.chunks[i].label(cell)
	return node{int32(i), int32(label - 1)}, label != 0
}

// idAt is 0 for a cell in no room.
func (x *index) idAt(cell image.Point) int32 {
	if n, floor := x.nodeAt(cell); floor {
		return x.chunks[n.chunk].ids[n.part]
	}
	return 0
}

func (x *index) linksOf(n node) []node {
	c := &x.chunks[n.chunk]
	if c.links != nil {
		return c.links[n.part]
	}
	c.links = make([][]node, len(c.parts))
	corner := x.plan.key(int(n.chunk)).Mul(side)
	for i := range 4 * (side - 1) {
		along := i % (side - 1)
		at := [...]image.Point{{along, 0}, {side - 1, along}, {along + 1, side - 1}, {0, along + 1}}[i/(side-1)]
		label := c.label(at)
		for _, step := range &x.plan.sides[at.X&1][at.Y&1] {
			if next := at.Add(step); label != 0 && uint(next.X|next.Y) >= side {
				if other, floor := x.nodeAt(corner.Add(next)); floor && !slices.Contains(c.links[label-1], other) {
					c.links[label-1] = append(c.links[label-1], other)
				}
			}
		}
	}
	return c.links[n.part]
}
