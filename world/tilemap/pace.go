package tilemap

import (
	"image"
	"iter"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// AnimationDriver is a component that steps a layer's Animated Tiles in place of time, as belts do.
type AnimationDriver interface {
	// LapsOf gives the layer's Laps, and a Pace if some cells differ. It is false for another's layer.
	LapsOf(layer *Tilemap) (laps fixed.Num, pace CellLaps, paced bool)
}

// CellLaps says how far the cells that go at speeds of their own have played. Values are comparable
// with ==, and any goroutine may read one.
type CellLaps interface {
	LapsAt(cell image.Point) (laps fixed.Num, own bool)
	// AllLaps yields the laps of each of those speeds, in any order.
	AllLaps() iter.Seq2[int, fixed.Num]
}

func (m *Tilemap) moment() Time {
	now := Time{Steps: m.Scene().Clock, Laps: m.Laps}
	for _, pacer := range scene.All[AnimationDriver](m.Scene()) {
		if laps, pace, paced := pacer.LapsOf(m); paced {
			now.Laps, now.CellLaps = laps, pace
			break
		}
	}
	return now
}

// pacedFrames is the same whenever each speed of a moment's Pace shows the same frame.
func (t timing) pacedFrames(m Time) (sum uint64) {
	if m.CellLaps != nil {
		for speed, laps := range m.CellLaps.AllLaps() {
			frame, _ := t.at(Time{Steps: m.Steps, Laps: laps})
			sum += tile.Mix(uint64(speed)<<32 + uint64(frame))
		}
	}
	return sum
}

// animatedAt is animated for a cell that may go at a speed of its own.
func (r *Reader) animatedAt(d *Display, at image.Point, cell tile.Cell) tile.Cell {
	rules := &d.Appearance.rules
	if a := rules.of(cell).animation; d.CellLaps != nil && a != nil {
		if laps, own := d.CellLaps.LapsAt(at.Add(d.corner)); own {
			defer func(usual int) { r.frames[a.timing] = usual }(r.frames[a.timing])
			r.frames[a.timing], _ = rules.timings[a.timing].at(Time{Steps: d.Steps, Laps: laps})
		}
	}
	return r.animated(rules, cell)
}
