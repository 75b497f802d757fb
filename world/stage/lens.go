package stage

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// Lens is how a scene is looked at. The zero value shows everything where it really is, as the game knows it.
type Lens struct {
	// Eye, if set, is the middle of the view, which Parallax is measured from.
	Eye *fixed.Vec
	// Marks shows the shapes that only mark places.
	Marks bool
	// Pixel is the size in the world of one on screen.
	Pixel fixed.Num
	// Clock is steps to add to the scene's own.
	Clock int

	area       fixed.Box
	now, lasts int
}

// LensOf is the editor's lens for a view.
func LensOf(v view.View) Lens {
	eye := v.Box().Center()
	return Lens{Eye: &eye, Marks: true, Pixel: fixed.FromFloat(1 / max(v.Scale, view.MinScale))}
}

// Exhibit is a component whose figure depends on how it is looked at, or is too costly to make when out of view.
type Exhibit interface {
	// Show gives a figure with no Picture and no Sketch if there is nothing to draw.
	Show(at fixed.Vec, lens *Lens) Figure
	Extent(at fixed.Vec) (fixed.Box, bool)
}

// Stacker is a component that decides the order in which its entity's children are drawn.
type Stacker interface {
	Stacked(visit func(*scene.Entity))
}

// Sketch is a shape drawn in lines that stay thin at any zoom. One with no size is a dot.
type Sketch struct {
	Corners []fixed.Vec
	Open    bool
}

// DotPixels is how far from a sketch, on screen, its dot or a click on it reaches.
const DotPixels = 5

// Sees says whether a box, or a mark round it, is in view.
func (l *Lens) Sees(box fixed.Box) bool {
	near := (DotPixels + 2) * l.Pixel
	return box.Max.X+near >= l.area.Min.X && box.Min.X-near <= l.area.Max.X && box.Max.Y+near >= l.area.Min.Y && box.Min.Y-near <= l.area.Max.Y
}

// Play is the tile that some frames show now, or with none the still one.
func (l *Lens) Play(frames []art.Frame, still int) int {
	index, left := tilemap.FrameAt(frames, l.now)
	if index < 0 {
		return still
	}
	l.lasts = min(l.lasts, left)
	return frames[index].Tile
}

// Lasts is how many steps all that was played in the last sort stays as it is.
func (l *Lens) Lasts() int { return l.lasts }

func (s *Sketch) covers(point fixed.Vec, slack fixed.Num) bool {
	if !s.Open && fixed.Encloses(s.Corners, point) {
		return true
	}
	corners := s.Corners
	if !s.Open || len(corners) == 1 {
		corners = append(slices.Clip(corners), corners[0])
	}
	for i, from := range corners[:len(corners)-1] {
		x, y := point.Sub(from).Floats()
		dx, dy := corners[i+1].Sub(from).Floats()
		along := min(max((x*dx+y*dy)/max(dx*dx+dy*dy, 1e-12), 0), 1)
		if x, y = x-along*dx, y-along*dy; x*x+y*y <= slack.Float()*slack.Float() {
			return true
		}
	}
	return false
}
