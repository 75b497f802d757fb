package rooms

import "slices"

// finder brings a plan up to date with a map's walls.
type finder struct {
	planBuilder
	walls wallReader
	// lastPlan is the plan that the survey's suspects are measured from, and looked is the scene's version then.
	lastPlan     *plan
	sceneVersion [3]uint64
	// renumbered says that revised was numbered afresh, and not carried on from another.
	renumbered bool
}

// update gives the plan that follows from another, which is that one if the walls are as they
// were. With none, rooms are numbered from 1 along the rows.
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
	switch changed := f.changes(from, whole); {
	case whole || afresh && len(changed) > 0:
		f.rebuildAll(f.walls.chunkGrid, f.walls.floorOf, !afresh)
	case len(changed) > 0:
		f.rebuildChanged(changed, f.walls.floorOf)
	}
	f.lastPlan, f.sceneVersion, f.renumbered = f.plan, now, afresh
	return f.plan
}

// changes lists the chunks whose ground is not as in a plan.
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
