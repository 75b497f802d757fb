package display

import (
	"image"
	"iter"
	"math"
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

// Time is all that decides which frame a layer's animations show.
type Time struct {
	// Steps is how long the game has run.
	Steps int
	// Laps, unless negative, is how many times the runs of Animated Tiles have played through, whatever the time.
	Laps fixed.Num
	// Pace, if set, gives some cells other Laps.
	CellLaps CellLaps
}

// timing is when frames change. Animations that keep the same time share one.
type timing struct {
	// run is the zero value, but for its Last and Rate.
	run tile.Run
	// ends is the millisecond at which each frame ends, where frames have their own durations.
	// The last is Never in an animation that plays once.
	ends []int
}

// Timings is a set of a Look's timings. Past 64 of them, several share a bit.
type Timings uint64

// animation is what one tile plays.
type animation struct {
	timing int
	// frames are tiles, from start on and round; or, for water, the frames of a quartered piece.
	frames []int
	start  int
	water  bool
}

// Never is the number of steps until a still picture changes.
const Never = math.MaxInt

const second = 1000

// at gives the frame that shows at a moment, and how many steps it has left.
func (t timing) at(m Time) (frame, left int) {
	switch count := t.run.Len(); {
	case t.ends != nil:
		now := m.Steps * second / tile.StepsPerSecond
		into := now % t.ends[len(t.ends)-1]
		frame, _ = slices.BinarySearch(t.ends, into+1)
		if t.ends[frame] == Never {
			return frame, Never
		}
		return frame, ((now-into+t.ends[frame])*tile.StepsPerSecond+second-1)/second - m.Steps
	case m.Laps >= 0:
		return (m.Laps * fixed.Num(count)).Floor() % count, Never
	default:
		played := t.run.Played(m.Steps)
		return played % count, int((fixed.FromInt((played+1)*tile.StepsPerSecond)+t.run.Rate-1)/t.run.Rate) - m.Steps
	}
}

func (r *rules) timingOf(t timing) int {
	i := slices.IndexFunc(r.timings, func(known timing) bool { return known.run == t.run && slices.Equal(known.ends, t.ends) })
	if i < 0 {
		i, r.timings = len(r.timings), append(r.timings, t)
	}
	return i
}

func (r *rules) addAnimatedRun(run tile.Run) {
	frames := slices.Collect(tile.List{run.Range}.All())
	shared := r.timingOf(timing{run: tile.Run{Range: tile.Range{Last: run.Len() - 1}, Rate: run.Rate}})
	for i, number := range frames {
		r.edit(number).animation = &animation{timing: shared, frames: frames, start: i}
	}
}

// frames is the animation of a tile's own Frames, or nil if they cannot play.
func (r *rules) frames(set tilesets.Tileset, frames []art.Frame) *animation {
	var played animation
	for _, frame := range frames {
		if !set.Sheet.Has(frame.Tile) {
			return nil
		}
		played.frames = append(played.frames, set.First+frame.Tile)
	}
	t, plays := framesTiming(frames)
	if !plays {
		return nil
	}
	played.timing = r.timingOf(t)
	return &played
}

// framesTiming times frames by their own durations. They do not play if there is no time in them.
func framesTiming(frames []art.Frame) (t timing, plays bool) {
	ends, total := make([]int, 0, len(frames)), 0
	for _, frame := range frames {
		if frame.Hold {
			return timing{ends: append(ends, Never)}, true
		}
		total += frame.Milliseconds
		ends = append(ends, total)
	}
	return timing{ends: ends}, total > 0
}

func (r *rules) water(frames []int) *animation {
	if frames == nil {
		return nil
	}
	ends := make([]int, len(frames))
	for i := range ends {
		ends[i] = (i + 1) * art.WaterMilliseconds
	}
	return &animation{timing: r.timingOf(timing{ends: ends}), frames: frames, water: true}
}

// Phase gives a number that is the same whenever some timings show the same frames, and how many steps it lasts.
func (ap *Appearance) Phase(of Timings, m Time) (phase uint64, lasts int) {
	lasts = Never
	for ; of != 0; of &= of - 1 {
		for i := bits.TrailingZeros64(uint64(of)); i < len(ap.rules.timings); i += 64 {
			frame, left := ap.rules.timings[i].at(m)
			phase, lasts = tile.Mix(phase+uint64(frame)+1+ap.rules.timings[i].cellLapsHash(m)), min(lasts, left)
		}
	}
	return phase, lasts
}

// FramesOf is what a tile of a tileset plays: its run among the map's Animated Tiles, or else its own frames.
func (ap *Appearance) FramesOf(set tilesets.Tileset, index int) (frames []art.Frame) {
	for _, run := range ap.AnimatedTiles {
		if at := set.First + index - run.First; at >= 0 && at < run.Len() && set.Has(run.First) && set.Has(run.Last) {
			lasts := max((fixed.FromInt(second).Div(run.Rate) + fixed.Half).Floor(), 1)
			for i := range run.Len() {
				frames = append(frames, art.Frame{Tile: run.First - set.First + (at+i)%run.Len(), Milliseconds: lasts})
			}
			return frames
		}
	}
	if set.Sheet == nil {
		return nil
	}
	return set.Sheet.Tileset.Tiles[index].Frames
}

// FrameAt is the index of the frame that shows after so many steps, and how many steps it has left.
// With no time in the frames it is -1.
func FrameAt(frames []art.Frame, steps int) (index, left int) {
	t, plays := framesTiming(frames)
	if !plays {
		return -1, Never
	}
	return t.at(Time{Steps: steps})
}

// CellLaps says how far the cells that go at speeds of their own have played. Values are comparable
// with ==, and any goroutine may read one.
type CellLaps interface {
	LapsAt(cell image.Point) (laps fixed.Num, own bool)
	// AllLaps yields the laps of each of those speeds, in any order.
	AllLaps() iter.Seq2[int, fixed.Num]
}

// cellLapsHash is the same whenever each speed of a moment's Pace shows the same frame.
func (t timing) cellLapsHash(m Time) (sum uint64) {
	if m.CellLaps != nil {
		for speed, laps := range m.CellLaps.AllLaps() {
			frame, _ := t.at(Time{Steps: m.Steps, Laps: laps})
			sum += tile.Mix(uint64(speed)<<32 + uint64(frame))
		}
	}
	return sum
}
