package rooms

import (
	"image"
	"math/bits"
	"slices"
)

// index answers queries about one plan. It is worked out from the plan alone, and moves from one plan to another by
// redoing only the chunks that differ.
type index struct {
	plan    *plan
	chunks  []chunk
	rooms   map[int32]*roomTotals
	closed  int
	layouts layouts
	// borders caches the borders of rooms, for the plan bordersPlan.
	borders     map[int32]*border
	bordersPlan *plan
}

// chunk is what the index knows of one chunk: its parts, and the room id of each part.
type chunk struct {
	*layout
	ids []int32
	// links lists, for each part, the parts that it touches in other chunks. It is nil until a search needs it.
	links [][]node
	// groups holds the group of each part, counted from 1. It is valid only for the search whose number is in searched.
	groups   []int32
	searched int
}

// node identifies one part of one chunk.
type node struct{ chunk, part int32 }

// roomTotals sums up a room over all its parts.
type roomTotals struct {
	area, openParts int
	// chunks lists the indexes of the chunks that hold some of the room, in ascending order.
	chunks []int32
	// snapshot is the room as it was last given to a script. It is dropped when the room changes.
	snapshot *WallRoom
}

func (t *roomTotals) isClosed() bool { return t.area > 0 && t.openParts == 0 }

// setPlan makes the index describe another plan.
func (x *index) setPlan(p *plan) {
	if x.plan == p {
		return
	}
	if x.plan == nil || x.plan.chunkGrid != p.chunkGrid {
		*x = index{plan: blankPlan(p.chunkGrid, 0), chunks: make([]chunk, p.chunkCount()), rooms: map[int32]*roomTotals{}, layouts: layouts{}}
	}
	p.differences(x.plan, func(i int) {
		x.addToTotals(i, -1)
		x.setFloor(i, p.at(i).chunkFloor)
		x.chunks[i].ids = p.at(i).ids
		x.addToTotals(i, 1)
	})
	x.plan = p
}

// setFloor divides a chunk's floor into parts. The caller must set the parts' room ids.
func (x *index) setFloor(i int, floor *chunkFloor) {
	if c := &x.chunks[i]; c.layout == nil || c.chunkFloor != *floor {
		c.layout = x.layouts.of(floor, &x.plan.chunkGrid)
		x.plan.eachChunkAround(i, func(near int) { x.chunks[near].links = nil })
	}
}

// addToTotals adds a chunk's parts to the totals of their rooms or, with a sign of -1, subtracts them.
func (x *index) addToTotals(i, sign int) {
	c := &x.chunks[i]
	for n, id := range c.ids {
		t := x.rooms[id]
		if t == nil {
			t = new(roomTotals)
			x.rooms[id] = t
		}
		if t.isClosed() {
			x.closed--
		}
		t.area += sign * int(c.parts[n].area)
		t.snapshot = nil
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

// nodeAt finds the part that holds a cell. It is false if the cell is not floor.
func (x *index) nodeAt(cell image.Point) (node, bool) {
	if x.plan == nil || !cell.In(image.Rectangle{Max: x.plan.size}) {
		return node{}, false
	}
	i := x.plan.index(cell.Div(chunkSide))
	label := x.chunks[i].label(cell)
	return node{int32(i), int32(label - 1)}, label != 0
}

// idAt is the id of the room that holds a cell, or 0 if no room does.
func (x *index) idAt(cell image.Point) int32 {
	if n, floor := x.nodeAt(cell); floor {
		return x.chunks[n.chunk].ids[n.part]
	}
	return 0
}

// linksOf lists the parts in other chunks that a part touches. It finds them by walking round the edge of the chunk.
func (x *index) linksOf(n node) []node {
	c := &x.chunks[n.chunk]
	if c.links != nil {
		return c.links[n.part]
	}
	c.links = make([][]node, len(c.parts))
	corner := x.plan.key(int(n.chunk)).Mul(chunkSide)
	for i := range 4 * (chunkSide - 1) {
		along := i % (chunkSide - 1)
		at := [...]image.Point{{along, 0}, {chunkSide - 1, along}, {along + 1, chunkSide - 1}, {0, along + 1}}[i/(chunkSide-1)]
		label := c.label(at)
		for _, step := range &x.plan.sides[at.X&1][at.Y&1] {
			if next := at.Add(step); label != 0 && uint(next.X|next.Y) >= chunkSide {
				if other, floor := x.nodeAt(corner.Add(next)); floor && !slices.Contains(c.links[label-1], other) {
					c.links[label-1] = append(c.links[label-1], other)
				}
			}
		}
	}
	return c.links[n.part]
}

// layout is the floor of a chunk, divided into parts. A part is a set of cells that are connected within the chunk. A
// layout never changes.
type layout struct {
	chunkFloor chunkFloor
	// labels holds the number of each cell's part, counted from 1, or 0 for a cell that is not floor.
	labels [chunkSide * chunkSide]uint16
	parts  []part
}

type part struct {
	area int32
	// first is the index of the part's first cell, in reading order within the chunk.
	first uint16
	// open means that the part touches the outside.
	open bool
}

func (l *layout) label(cell image.Point) int {
	return int(l.labels[cell.Y&(chunkSide-1)*chunkSide+cell.X&(chunkSide-1)])
}

func cellOf(place int) image.Point { return image.Pt(place%chunkSide, place/chunkSide) }

// newLayout finds the parts of a chunk's floor by flood fill.
func newLayout(floor *chunkFloor, f *chunkGrid) *layout {
	l, left := &layout{chunkFloor: *floor}, floor.floor
	var stack [chunkSide * chunkSide]uint16
	for row := range chunkSide {
		for left[row] != 0 {
			first := uint16(row*chunkSide + bits.TrailingZeros32(left[row]))
			left[row] &= left[row] - 1
			found, count := part{first: first}, 1
			stack[0] = first
			for count > 0 {
				found.area++
				count--
				at := cellOf(int(stack[count]))
				l.labels[stack[count]] = uint16(len(l.parts) + 1)
				found.open = found.open || floor.exposed[at.Y]>>at.X&1 != 0
				for _, step := range &f.sides[at.X&1][at.Y&1] {
					if x, y := uint(at.X+step.X), uint(at.Y+step.Y); x < chunkSide && y < chunkSide && left[y]>>x&1 != 0 {
						left[y] &^= 1 << x
						stack[count] = uint16(y*chunkSide + x)
						count++
					}
				}
			}
			l.parts = append(l.parts, found)
		}
	}
	return l
}

// layouts caches recent layouts, so that the many chunks which are all floor or all wall share one.
type layouts map[chunkFloor]*layout

func (known layouts) of(floor *chunkFloor, f *chunkGrid) *layout {
	const most = 64
	l := known[*floor]
	if l == nil {
		if len(known) == most {
			clear(known)
		}
		l = newLayout(floor, f)
		known[*floor] = l
	}
	return l
}
