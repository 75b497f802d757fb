package motion

import (
	"cmp"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
)

// crossing is a body that passed through a sensor during the step. Both are given by their indexes.
type crossing struct{ sensor, visitor int32 }

// UpdateSensors calls report, in order, for each sensor whose visitors may have changed. Visitors are the
// solid bodies that overlap the sensor or passed through it in the last step; one may be listed twice.
// A sensor for which report returns true is reported next time too, so that the host sees its visitors leave.
func (w *World) UpdateSensors(report func(sensor int, visitors []int32) (occupied bool)) {
	w.findCrossings()
	w.markVisitedSensors()
	crossings := w.crossings
	for i := range w.changed.All() {
		sensor := &w.Bodies[i]
		if !sensor.Sensor {
			w.changed.Remove(i)
			continue
		}
		w.visitors = w.visitors[:0]
		for _, index := range w.touching(sensor) {
			if other := &w.Bodies[index]; sensor.detects(other) && sensor.overlaps(other) {
				w.visitors = append(w.visitors, index)
			}
		}
		for len(crossings) > 0 && int(crossings[0].sensor) == i {
			w.visitors = append(w.visitors, crossings[0].visitor)
			crossings = crossings[1:]
		}
		occupied := report(i, w.visitors)
		if !occupied {
			w.changed.Remove(i)
		}
	}
}

// markVisitedSensors adds to the changed bodies the sensors that a changed body may have entered.
func (w *World) markVisitedSensors() {
	if w.allChanged {
		w.allChanged = false
		return
	}
	for i := range w.changed.All() {
		if b := &w.Bodies[i]; b.Solid {
			for _, index := range w.touching(b) {
				if w.Bodies[index].Sensor {
					w.changed.Add(int(index))
				}
			}
		}
	}
	for _, c := range w.crossings {
		w.changed.Add(int(c.sensor))
	}
}

// findCrossings sweeps the bodies that moved further than their own size. Such a body may have jumped
// over a sensor or, if it is a sensor itself, over a visitor.
func (w *World) findCrossings() {
	w.crossings = w.crossings[:0]
	for i := range w.changed.All() {
		b := &w.Bodies[i]
		move := b.center.Sub(b.start)
		if b.Type == Static || move.Longest() <= min(b.shape.Size.X, b.shape.Size.Y) || move.Longest() > shape.MaxDistance/4 {
			continue
		}
		w.indexes = w.broadPhase.Near(fixed.Spanning(b.start, b.center).Plus(b.hull.Box), w.indexes[:0])
		for _, index := range w.indexes {
			switch other := &w.Bodies[index]; {
			case b.detects(other) && b.movedInto(other):
				w.crossings = append(w.crossings, crossing{int32(i), index})
			case other.detects(b) && b.movedInto(other):
				w.crossings = append(w.crossings, crossing{index, int32(i)})
			}
		}
	}
	slices.SortFunc(w.crossings, func(a, b crossing) int { return cmp.Compare(a.sensor, b.sensor) })
}

// detects says whether the body is a sensor that would report the other body.
func (b *Body) detects(other *Body) bool {
	filter := tiles.Filter{Layer: b.Layer, Ignore: b.IgnoreLayers}
	return b.Sensor && other.Solid && filter.Meets(other.Layer, other.IgnoreLayers) && !b.Owner.Related(other.Owner)
}

// movedInto says whether the body's last move began outside another body and hit it.
func (b *Body) movedInto(other *Body) (entered bool) {
	for _, piece := range other.pieces() {
		pair := shape.Pair{Mover: b.hull, Obstacle: piece, At: b.start.Sub(other.center)}
		hit, hits := pair.Sweep(b.center.Sub(b.start))
		if hits && hit.Inside {
			return false
		}
		entered = entered || hits
	}
	return entered
}

func (b *Body) overlaps(other *Body) bool {
	for _, own := range b.pieces() {
		for _, theirs := range other.pieces() {
			if pair := (shape.Pair{Mover: theirs, Obstacle: own, At: other.center.Sub(b.center)}); pair.Overlaps() {
				return true
			}
		}
	}
	return false
}
