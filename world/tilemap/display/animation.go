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

// Time is everything that decides which frame a layer's animations show.
type Time struct {
	// Steps is how long the game has run.
	Steps int
	// Laps, unless it is negative, replaces the clock for the map's Animated Tiles: it is how many times they have
	// played through.
	Laps fixed.Num
	// CellLaps, if not nil, gives some cells Laps of their own.
	CellLaps CellLaps
}

// timing says when an animation's frames change. Animations that change at the same times share one timing.
type timing struct {
	// run gives the number of frames and their rate, for Animated Tiles. Its First is always 0.
	run tile.Run
	// ends is the millisecond at which each frame ends, for frames that have their own durations. The last is Never in
	// an animation that plays once.
	ends []int
}

// Timings is a set of an Appearance's timings, with a bit for each. If there are more than 64, several share a bit.
type Timings uint64

// animation is what one tile plays.
type animation struct {
	timing int
	// frames are the tiles to show, beginning at index start and wrapping round. For RPG Maker water they are the frame
	// numbers for art.Sheet.Piece.
	frames []int
	start  int
	water  bool
}

// shown returns what a cell with this animation shows while its timing is at a frame.
func (a *animation) shown(cell tile.Cell, frame int) tile.Cell {
	i := a.start + frame
	if i >= len(a.frames) {
		i -= len(a.frames)
	}
	if a.water {
		return cell.WithFrame(a.frames[i])
	}
	return cell.WithTile(a.frames[i])
}

// AnimationOf returns the index of a cell's timing, and what the cell shows at each frame of that. A still cell has -1 and itself.
func (ap *Appearance) AnimationOf(cell tile.Cell) (timing int, shown []tile.Cell) {
	a := ap.rules.of(cell).animation
	if a == nil {
		return -1, []tile.Cell{cell}
	}
	for frame := range a.frames {
		shown = append(shown, a.shown(cell, frame))
	}
	return a.timing, shown
}

// AppendFrames appends the frame that each timing is at, in the order of their indexes.
func (ap *Appearance) AppendFrames(frames []int, now Time) []int {
	for _, t := range ap.rules.timings {
		frame, _ := t.at(now)
		frames = append(frames, frame)
	}
	return frames
}

// Never is the number of steps left when the picture will not change again.
const Never = math.MaxInt

const millisecondsPerSecond = 1000

// at returns the frame that shows at a time, and for how many more steps it shows.
func (t timing) at(now Time) (frame, left int) {
	switch count := t.run.Len(); {
	case t.ends != nil:
		elapsed := now.Steps * millisecondsPerSecond / tile.StepsPerSecond
		into := elapsed % t.ends[len(t.ends)-1]
		frame, _ = slices.BinarySearch(t.ends, into+1)
		if t.ends[frame] == Never {
			return frame, Never
		}
		return frame, ((elapsed-into+t.ends[frame])*tile.StepsPerSecond+millisecondsPerSecond-1)/millisecondsPerSecond - now.Steps
	case now.Laps >= 0:
		return (now.Laps * fixed.Num(count)).Floor() % count, Never
	default:
		played := t.run.Played(now.Steps)
		return played % count, int((fixed.FromInt((played+1)*tile.StepsPerSecond)+t.run.Rate-1)/t.run.Rate) - now.Steps
	}
}

// timingOf returns the index of a timing, which it adds if it is new.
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

// framesTiming returns the timing of frames that have their own durations. It returns false if those add up to 0.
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

// water returns the animation of an RPG Maker autotile, or nil if it has no frames.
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

// Phase returns a hash of the frames that some timings show at a time, for use as a cache key, and for how many more
// steps those frames show.
func (ap *Appearance) Phase(of Timings, now Time) (phase uint64, lasts int) {
	lasts = Never
	for ; of != 0; of &= of - 1 {
		for i := bits.TrailingZeros64(uint64(of)); i < len(ap.rules.timings); i += 64 {
			frame, left := ap.rules.timings[i].at(now)
			phase, lasts = tile.Mix(phase+uint64(frame)+1+ap.rules.timings[i].cellLapsHash(now)), min(lasts, left)
		}
	}
	return phase, lasts
}

// FramesOf returns the frames that a tile of a tileset plays: its run among the map's Animated Tiles, or else the tile's
// own frames.
func (ap *Appearance) FramesOf(set tilesets.Tileset, index int) (frames []art.Frame) {
	for _, run := range ap.AnimatedTiles {
		if at := set.First + index - run.First; at >= 0 && at < run.Len() && set.Has(run.First) && set.Has(run.Last) {
			lasts := max((fixed.FromInt(millisecondsPerSecond).Div(run.Rate) + fixed.Half).Floor(), 1)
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

// FrameAt returns the index of the frame that shows after some steps, and for how many more steps it shows. The index is
// -1 if the frames' durations add up to 0.
func FrameAt(frames []art.Frame, steps int) (index, left int) {
	t, plays := framesTiming(frames)
	if !plays {
		return -1, Never
	}
	return t.at(Time{Steps: steps})
}

// CellLaps says how far the animations have played in cells that run at speeds of their own. Its values must be
// comparable with ==, and safe for any goroutine to read.
type CellLaps interface {
	LapsAt(cell image.Point) (laps fixed.Num, own bool)
	// AllLaps yields each of those speeds with its laps, in any order.
	AllLaps() iter.Seq2[int, fixed.Num]
}

// cellLapsHash returns a hash of the frame that each speed in a time's CellLaps shows.
func (t timing) cellLapsHash(now Time) (sum uint64) {
	if now.CellLaps != nil {
		for speed, laps := range now.CellLaps.AllLaps() {
			frame, _ := t.at(Time{Steps: now.Steps, Laps: laps})
			sum += tile.Mix(uint64(speed)<<32 + uint64(frame))
		}
	}
	return sum
}
