package rooms

import "slices"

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
