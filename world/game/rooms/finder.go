package rooms

import (
	"cmp"
	"image"
	"slices"
)

// finder keeps a plan up to date with a map's walls.
type finder struct {
	planBuilder
	walls wallReader
	// lastPlan is the result of the last update, and sceneVersion is the scene's version at that time.
	lastPlan     *plan
	sceneVersion [3]uint64
	// renumbered says that lastPlan numbered its rooms from 1, and did not keep the ids of an earlier plan.
	renumbered bool
}

// update gives the plan that follows from an earlier plan, keeping the ids of its rooms. If the walls have not changed,
// it returns the earlier plan itself. Given nil, it numbers the rooms from 1 in reading order.
func (f *finder) update(w *WallRooms, from *plan) *plan {
	afresh, s := from == nil, w.Scene()
	if afresh && f.renumbered {
		from = f.lastPlan
	}
	now := [...]uint64{s.Version(), s.Structure(), s.Art.Version()}
	if from != nil {
		f.setPlan(from)
		if from == f.lastPlan && now == f.sceneVersion {
			return from
		}
	}
	if m := w.Map(); m != nil {
		f.walls.update(w, m)
	} else {
		f.walls = wallReader{}
	}
	whole := from == nil || from.chunkGrid != f.walls.chunkGrid
	changed := f.changes(from, whole)
	switch {
	case whole || afresh && len(changed) > 0:
		f.rebuildAll(f.walls.chunkGrid, f.walls.floorOf, !afresh)
	case len(changed) > 0:
		f.rebuildChanged(changed, f.walls.floorOf)
	}
	f.lastPlan, f.sceneVersion, f.renumbered = f.plan, now, afresh
	return f.plan
}

// changes lists the chunks whose floor now differs from their floor in a plan. If whole is set, the caller rebuilds
// everything and needs no list.
func (f *finder) changes(from *plan, whole bool) []int {
	switch {
	case whole:
		f.walls.maybeChanged.drain()
		return nil
	case f.lastPlan != nil && f.lastPlan.chunkGrid == from.chunkGrid:
		from.differences(f.lastPlan, f.walls.maybeChanged.add)
	default:
		from.differences(blankPlan(from.chunkGrid, 0), f.walls.maybeChanged.add)
	}
	return slices.DeleteFunc(f.walls.maybeChanged.drain(), func(chunk int) bool { return *f.walls.floorOf(chunk) == *from.at(chunk).chunkFloor })
}

// planBuilder builds the plan that follows a change to the walls. It searches whole parts of chunks rather than cells,
// and only the parts of rooms that the change touched. It reuses its buffers from one change to the next.
type planBuilder struct {
	index
	searches int
	// nodes holds the parts of every group, one group after another.
	nodes    []node
	groups   []group
	overlaps []overlap
}

// group is a connected set of parts, which becomes one room of the new plan. Its parts are nodes[from:to].
type group struct {
	from, to int
	// first is the index of the group's first cell, in reading order over the whole map.
	first int
	id    int32
}

// overlap counts the cells of a group that belonged to one room of the old plan.
type overlap struct {
	group, id int32
	cells     int
}

// rebuildAll finds every room from scratch. If keep is set, rooms keep the ids that they had before.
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

// rebuildChanged finds the rooms again after the floor of some chunks has changed.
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

// rebuild divides the changed chunks into parts, finds the rooms that those parts affect, and gives the rooms ids. The
// function was gives the old room id of a cell in a changed chunk, and may be nil.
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
	for id := range touched { // The order does not matter, since assignIDs sorts the groups.
		r.searchRoom(id)
	}
	for i := 0; was != nil && i < len(changed); i++ {
		r.addCellOverlaps(changed[i], was)
	}
	next := r.plan.clone()
	r.assignIDs(next)
	r.write(next, changed)
}

// searchRoom groups the parts of an old room that lie outside the changed chunks, since the change may have cut them
// off.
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

// addToGroup adds a part to the group that is being searched, unless the part already has a group.
func (r *planBuilder) addToGroup(n node) {
	c := &r.chunks[n.chunk]
	if c.searched != r.searches {
		c.searched, c.groups = r.searches, slices.Grow(c.groups[:0], len(c.parts))[:len(c.parts)]
		clear(c.groups)
	}
	if c.groups[n.part] == 0 {
		c.groups[n.part] = int32(len(r.groups) + 1)
		r.nodes = append(r.nodes, n)
	}
}

// search makes a new group of all the parts that are connected to a part, unless that part already has a group.
func (r *planBuilder) search(start node) {
	g := group{from: len(r.nodes), first: -1}
	r.addToGroup(start)
	if len(r.nodes) == g.from {
		return
	}
	top := int32(len(r.chunks)) // Only the group's highest row of chunks can hold its first cell.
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

// addOverlap records that some cells of a group belonged to an old room. An id of 0 is no room.
func (r *planBuilder) addOverlap(group, id int32, cells int) {
	if last := len(r.overlaps) - 1; last >= 0 && r.overlaps[last].group == group && r.overlaps[last].id == id {
		r.overlaps[last].cells += cells
	} else if id != 0 {
		r.overlaps = append(r.overlaps, overlap{group, id, cells})
	}
}

// addCellOverlaps records the old room of every floor cell in a changed chunk.
func (r *planBuilder) addCellOverlaps(i int, was func(image.Point) int32) {
	c, corner := &r.chunks[i], r.plan.key(i).Mul(chunkSide)
	for place, label := range &c.labels {
		if label != 0 {
			r.addOverlap(c.groups[label-1]-1, was(corner.Add(cellOf(place))), 1)
		}
	}
}

// assignIDs gives each old id to the group that has the most of that room's cells, largest overlaps first, and gives
// new ids to the other groups. Ties go to the older room, and then to the group that starts first.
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

// write stores in the next plan each chunk whose floor or room ids have changed, and makes that plan the current one.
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
