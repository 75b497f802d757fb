package rooms

import (
	"cmp"
	"image"
	"slices"
)

// planBuilder makes the next plan. It searches parts of chunks, not cells, and only those of the rooms
// that a change touched. It keeps its memory from one change to the next.
type planBuilder struct {
	index
	searches int
	// nodes holds every group's parts, one group after another.
	nodes    []node
	groups   []group
	overlaps []overlap
}

// group is the parts that make one room of the new plan.
type group struct {
	from, to int
	// first is its first cell, along the map's rows.
	first int
	id    int32
}

// overlap is how many of a group's cells were in a room of the old plan.
type overlap struct {
	group, id int32
	cells     int
}

// rebuildAll works every room out anew. With keep, ids carry over from the rooms as they were.
func (r *planBuilder) rebuildAll(f chunkGrid, floorOf func(chunk int) *chunkFloor, keep bool) {
	old, lastID := r.index, int32(0)
	var was func(image.Point) int32
	if keep {
		lastID = old.plan.lastID
		was = func(cell image.Point) int32 { return old.idAt(cell.Sub(f.grown).Add(old.plan.grown)) }
	}
	r.index = index{}
	r.setPlan(blankPlan(f, lastID))
	all := make([]int, f.chunkCount())
	for i := range all {
		all[i] = i
	}
	r.rebuild(all, floorOf, was)
}

// rebuildChanged takes in the chunks whose ground has changed.
func (r *planBuilder) rebuildChanged(changed []int, floorOf func(chunk int) *chunkFloor) {
	before := map[int]chunk{}
	for _, i := range changed {
		before[i] = r.chunks[i]
	}
	last, old := -1, chunk{}
	r.rebuild(changed, floorOf, func(cell image.Point) int32 {
		if i := r.plan.index(cell.Div(chunkSide)); i != last {
			last, old = i, before[i]
		}
		if label := old.label(cell); label != 0 {
			return old.ids[label-1]
		}
		return 0
	})
}

// rebuild lays out some chunks, finds the rooms that they bear on, and names those. was gives the old room of a cell in those chunks.
func (r *planBuilder) rebuild(changed []int, floorOf func(chunk int) *chunkFloor, was func(image.Point) int32) {
	touched := map[int32]bool{}
	for _, i := range changed {
		for _, id := range r.chunks[i].ids {
			touched[id] = true
		}
		r.addToTotals(i, -1)
		r.setFloor(i, floorOf(i))
		r.chunks[i].ids = nil
	}
	r.searches++
	r.nodes, r.groups, r.overlaps = r.nodes[:0], r.groups[:0], r.overlaps[:0]
	for _, i := range changed {
		for n := range r.chunks[i].parts {
			r.search(node{int32(i), int32(n)})
		}
	}
	for id := range touched { // In any order: name sorts what is found.
		r.searchRoom(id)
	}
	for i := 0; was != nil && i < len(changed); i++ {
		r.addCellOverlaps(changed[i], was)
	}
	next := &plan{r.plan.chunkGrid, slices.Clone(r.plan.pages), r.plan.lastID}
	r.assignIDs(next)
	r.write(next, changed)
}

// searchRoom finds what is left of a room outside the changed chunks, which may have been cut off.
func (r *planBuilder) searchRoom(id int32) {
	if t := r.rooms[id]; t != nil {
		for _, i := range t.chunks {
			for n, own := range r.chunks[i].ids {
				if own == id {
					r.search(node{i, int32(n)})
				}
			}
		}
	}
}

// addToGroup puts a part in the newest group, unless it is in one.
func (r *planBuilder) addToGroup(n node) {
	c := &r.chunks[n.chunk]
	if c.searched != r.searches {
		c.searched, c.groups = r.searches, slices.Grow(c.groups[:0], len(c.parts))[:len(c.parts)]
		clear(c.groups)
	}
	if c.groups[n.part] == 0 {
		c.groups[n.part], r.nodes = int32(len(r.groups)+1), append(r.nodes, n)
	}
}

// search makes a group of all that is joined to a part, unless it is in one.
func (r *planBuilder) search(start node) {
	g := group{from: len(r.nodes), first: -1}
	r.addToGroup(start)
	if len(r.nodes) == g.from {
		return
	}
	top := int32(len(r.chunks)) // Only the chunks of its highest row can hold its first cell.
	across := int32(r.plan.chunks().Dx())
	for i := g.from; i < len(r.nodes); i++ {
		n := r.nodes[i]
		c := &r.chunks[n.chunk]
		if n.chunk < top+across {
			cell := cellOf(int(c.parts[n.part].first)).Add(r.plan.key(int(n.chunk)).Mul(chunkSide))
			if place := cell.Y*r.plan.size.X + cell.X; g.first < 0 || place < g.first {
				g.first, top = place, n.chunk
			}
		}
		if c.ids != nil {
			r.addOverlap(int32(len(r.groups)), c.ids[n.part], int(c.parts[n.part].area))
		}
		for _, next := range r.linksOf(n) {
			r.addToGroup(next)
		}
	}
	g.to = len(r.nodes)
	r.groups = append(r.groups, g)
}

func (r *planBuilder) addOverlap(group, id int32, cells int) {
	if last := len(r.overlaps) - 1; last >= 0 && r.overlaps[last].group == group && r.overlaps[last].id == id {
		r.overlaps[last].cells += cells
	} else if id != 0 {
		r.overlaps = append(r.overlaps, overlap{group, id, cells})
	}
}

func (r *planBuilder) addCellOverlaps(i int, was func(image.Point) int32) {
	c, corner := &r.chunks[i], r.plan.key(i).Mul(chunkSide)
	for place, label := range &c.labels {
		if label != 0 {
			r.addOverlap(c.groups[label-1]-1, was(corner.Add(cellOf(place))), 1)
		}
	}
}

// assignIDs gives each old id to the group with the most of its cells, largest claims first, and new ids to the
// rest. Ties go to the older room, and then to the group that starts first.
func (r *planBuilder) assignIDs(next *plan) {
	slices.SortFunc(r.overlaps, func(a, b overlap) int { return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.id, b.id)) })
	parts := r.overlaps
	r.overlaps = r.overlaps[:0]
	for _, c := range parts {
		r.addOverlap(c.group, c.id, c.cells)
	}
	slices.SortFunc(r.overlaps, func(a, b overlap) int {
		return cmp.Or(cmp.Compare(b.cells, a.cells), cmp.Compare(a.id, b.id), cmp.Compare(r.groups[a.group].first, r.groups[b.group].first))
	})
	given := map[int32]bool{}
	for _, c := range r.overlaps {
		if g := &r.groups[c.group]; g.id == 0 && !given[c.id] {
			g.id, given[c.id] = c.id, true
		}
	}
	slices.SortFunc(r.groups, func(a, b group) int { return cmp.Compare(a.first, b.first) })
	for i := range r.groups {
		if r.groups[i].id == 0 {
			next.lastID++
			r.groups[i].id = next.lastID
		}
	}
}

// write gives the next plan a patch for each chunk whose ground or ids changed, and adopts it.
func (r *planBuilder) write(next *plan, changed []int) {
	for _, i := range changed {
		next.set(i, &planChunk{new(r.chunks[i].chunkFloor), make([]int32, len(r.chunks[i].parts))}, r.plan)
	}
	for _, g := range r.groups {
		for _, n := range r.nodes[g.from:g.to] {
			if ids := r.chunks[n.chunk].ids; ids != nil && ids[n.part] == g.id {
				continue
			}
			i := int(n.chunk)
			if old := r.plan.at(i); next.at(i) == old {
				next.set(i, &planChunk{old.chunkFloor, slices.Clone(old.ids)}, r.plan)
			}
			next.at(i).ids[n.part] = g.id
		}
	}
	r.setPlan(next)
}
