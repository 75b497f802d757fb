package tilemap

import (
	"tilewright/physics/fixed"
	"tilewright/world/art"
)

// FramesOf is what a tile of a tileset plays: its run among the map's Animated Tiles, or else its own frames.
func (l *Appearance) FramesOf(set Tileset, index int) (frames []art.Frame) {
	for _, run := range l.animatedTiles {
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
