package griff

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/art"
)

// surface is the picked tiles as one picture, wherever on the image each lies.
type surface struct {
	draft *art.Draft
	// corners are where the tiles start on the image, a row at a time.
	corners    []image.Point
	tile, size image.Point
	wrap       bool
}

func (c *Canvas) surface() *surface {
	sheet, picked := c.sheet(), c.Picked()
	s := &surface{tile: sheet.CutoutAt(picked.Min).Box.Size(), wrap: c.Wrap}
	s.size = image.Pt(s.tile.X*picked.Dx(), s.tile.Y*picked.Dy())
	for place := range art.Points(picked) {
		cutout := sheet.CutoutAt(place)
		if cutout.Picture == nil {
			cutout.Box.Min = image.Pt(art.MaxImageSide, art.MaxImageSide) // Off any image.
		}
		s.corners = append(s.corners, cutout.Box.Min)
	}
	return s
}

func (s *surface) bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

func (s *surface) wrapped(at image.Point) image.Point {
	if s.wrap && s.size.X > 0 {
		return at.Mod(s.bounds())
	}
	return at
}

func (s *surface) onImage(at image.Point) (image.Point, bool) {
	if !at.In(s.bounds()) {
		return at, false
	}
	at = s.corners[at.Y/s.tile.Y*(s.size.X/s.tile.X)+at.X/s.tile.X].Add(image.Pt(at.X%s.tile.X, at.Y%s.tile.Y))
	return at, at.In(s.draft.Bounds())
}

func (s *surface) at(at image.Point) art.Color64 {
	if at, on := s.onImage(at); on {
		return s.draft.At(at)
	}
	return art.Color64{}
}

func (s *surface) set(at image.Point, ink art.Color64) {
	if at, on := s.onImage(s.wrapped(at)); on {
		s.draft.Set(at, ink)
	}
}

// box colors a box of pixels. With wrap it covers no pixel twice, however large the box is.
func (s *surface) box(box image.Rectangle, ink art.Color64) {
	box.Max = image.Pt(min(box.Max.X, max(box.Min.X, 0)+s.size.X), min(box.Max.Y, max(box.Min.Y, 0)+s.size.Y))
	if s.wrap {
		box.Min = image.Pt(max(box.Min.X, box.Max.X-s.size.X), max(box.Min.Y, box.Max.Y-s.size.Y))
	} else {
		box = box.Intersect(s.bounds())
	}
	for at := range art.Points(box) {
		s.set(at, ink)
	}
}

// PencilBox is the pixels that a pencil of some width covers at a point.
func PencilBox(at image.Point, width int) image.Rectangle {
	width = min(max(width, 1), MaxSize)
	return image.Rect(0, 0, width, width).Add(at.Sub(image.Pt((width-1)/2, (width-1)/2)))
}

// line draws one pixel for each step along its longer axis. The pixels are the same in both directions.
func (s *surface) line(from, to image.Point, width int, ink art.Color64) {
	if to.X < from.X || to.X == from.X && to.Y < from.Y {
		from, to = to, from
	}
	way := to.Sub(from)
	steps := max(way.X, way.Y, -way.Y, 1)
	nearest := func(length, step int) int {
		if length < 0 {
			return -((2*-length*step + steps) / (2 * steps))
		}
		return (2*length*step + steps) / (2 * steps)
	}
	for step := range steps + 1 {
		s.box(PencilBox(from.Add(image.Pt(nearest(way.X, step), nearest(way.Y, step))), width), ink)
	}
}

func (s *surface) outline(box image.Rectangle, width int, ink art.Color64) {
	width = min(max(width, 1), MaxSize)
	for _, side := range []image.Rectangle{
		{box.Min, image.Pt(box.Max.X, box.Min.Y+width)}, {image.Pt(box.Min.X, box.Max.Y-width), box.Max},
		{box.Min, image.Pt(box.Min.X+width, box.Max.Y)}, {image.Pt(box.Max.X-width, box.Min.Y), box.Max},
	} {
		s.box(side.Intersect(box), ink)
	}
}

// alike says whether two pixels look the same. All fully transparent pixels do.
func alike(a, b art.Color64) bool { return a.Color() == b.Color() || a.A == 0 && b.A == 0 }

// fill colors a pixel, and every pixel that looks the same and is joined to it by a side.
func (s *surface) fill(start image.Point, ink art.Color64) {
	start = s.wrapped(start)
	old := s.at(start)
	if alike(old, ink) {
		return
	}
	var waiting []image.Point
	reach := func(at image.Point) {
		if there, on := s.onImage(at); on && alike(s.draft.At(there), old) {
			s.draft.Set(there, ink)
			waiting = append(waiting, at)
		}
	}
	reach(start)
	for len(waiting) > 0 {
		at := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		for _, side := range grid.SideNeighbors {
			reach(s.wrapped(at.Add(side)))
		}
	}
}
