package rooms

import "slices"

// finder brings a plan up to date with a map's walls.
type finder struct {
	reviser
	survey survey
	// revised is the plan that the survey's suspects are measured from, and looked is the scene's version then.
	revised *plan
	looked  [3]uint64
	// first says that revised was numbered afresh, and not carried on from another.
	first bool
}

// update gives the plan that follows from another, which is that one if the walls are as they
// were. With none, rooms are numbered from 1 along the rows.
func (f *finder) update(w *WallRooms, from *plan) *plan {
	afresh, s := from == nil, w.Scene()
	if afresh && f.first {
		from = f.revised
	}
	now := [...]uint64{s.Version(), s.Structure(), s.Art.Version()}
	if from != nil {
		f.adopt(from)
		if from == f.revised && now == f.looked {
			return from
		}
	}
	if m := w.Map(); m != nil {
		f.survey.follow(w, m)
	} else {
		f.survey = survey{}
	}
	whole := from == nil || from.frame != f.survey.frame
	switch changed := f.changes(from, whole); {
	case whole || afresh && len(changed) > 0:
		f.restart(f.survey.frame, f.survey.groundOf, !afresh)
	case len(changed) > 0:
		f.revise(changed, f.survey.groundOf)
	}
	f.revised, f.looked, f.first = f.plan, now, afresh
	return f.plan
}

// changes lists the chunks whose ground is not as in a plan.
func (f *finder) changes(from *plan, whole bool) []int {
	switch {
	case whole:
		f.survey.suspect.drain()
		return nil
	case f.revised != nil && f.revised.frame == from.frame:
		from.differences(f.revised, f.survey.suspect.add)
	default:
		from.differences(blankPlan(from.frame, 0), f.survey.suspect.add)
	}
	return slices.DeleteFunc(f.survey.suspect.drain(), func(chunk int) bool { return *f.survey.groundOf(chunk) == *from.at(chunk).ground })
}
