package griff

import (
	"errors"
	"fmt"
	"image"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

var wholePictureMembers = []*field.Member{
	field.Method("Copy()", "Copies the picked tiles' pixels."),
	field.Method("Paste()", "Lays what was copied, from any tileset, over the picked tiles."),
	field.Method("Clear()", "Erases the picked tiles, leaving them transparent."),
	field.Method("Turn(turn)", "Turns or flips the picked tiles as one picture, such as by Turn90 or Mirror."),
	field.Method("Shift(by)", "Shifts the picked tiles' picture right and down. What leaves one edge comes back at the opposite edge."),
}

// Clip is pixels that were copied.
type Clip struct {
	size image.Point
	inks []art.Color64
}

func (s *surface) clip() *Clip {
	c := &Clip{s.size, make([]art.Color64, 0, s.size.X*s.size.Y)}
	for at := range art.Points(s.bounds()) {
		c.inks = append(c.inks, s.at(at))
	}
	return c
}

// lay puts each pixel of a clip where a function says.
func (s *surface) lay(c *Clip, place func(image.Point) image.Point) {
	s.wrap = false
	for at := range art.Points(image.Rectangle{Max: c.size}) {
		s.set(place(at), c.inks[at.Y*c.size.X+at.X])
	}
}

// Copy copies the picked tiles' pixels.
func (c *Canvas) Copy() error {
	pixels, err := c.Pixels()
	if err == nil {
		s := c.surface()
		s.draft = pixels.Draft()
		c.copied = s.clip()
	}
	return err
}

// CanPaste says whether anything has been copied.
func (s *Settings) CanPaste() bool { return s.copied != nil }

// Paste lays the copied pixels from the picked tiles' top left. If they cover more whole tiles, those are picked too.
func (c *Canvas) Paste() error {
	if c.copied == nil {
		return errors.New("nothing has been copied")
	}
	if s, box := c.surface(), c.Picked(); s.size.X > 0 && c.copied.size.X%s.tile.X == 0 && c.copied.size.Y%s.tile.Y == 0 {
		needed := image.Rect(0, 0, c.copied.size.X/s.tile.X, c.copied.size.Y/s.tile.Y).Add(box.Min)
		_ = c.PickBlock(box.Union(needed).Intersect(c.sheet().PaintGrid())) // If it cannot, the rest is cut off.
	}
	return c.edit("Paste Pixels", func(s *surface) { s.lay(c.copied, func(at image.Point) image.Point { return at }) })
}

// Clear makes the picked tiles see-through.
func (c *Canvas) Clear() error {
	return c.edit("Clear Tile", func(s *surface) { s.box(s.bounds(), art.Color64{}) })
}

// Turn turns or flips the picked tiles as one picture.
func (c *Canvas) Turn(turn tile.Turn) error {
	switch size := c.Area(); {
	case turn.Degrees()%90 != 0:
		return fmt.Errorf("pixels turn by quarters, not by %d°", turn.Degrees())
	case turn.Fit(size) != size:
		return fmt.Errorf("only a square can be turned a quarter, not %d×%d pixels", size.X, size.Y)
	}
	label := "Turn Tile"
	if turn.Mirrored() {
		label = "Flip Tile"
	}
	return c.edit(label, func(s *surface) {
		corner := turn.Place(image.Point{}, s.size)
		right, down := turn.Place(image.Pt(1, 0), s.size).Sub(corner), turn.Place(image.Pt(0, 1), s.size).Sub(corner)
		s.lay(s.clip(), func(at image.Point) image.Point { return corner.Add(right.Mul(at.X)).Add(down.Mul(at.Y)) })
	})
}

// Shift slides the picked tiles' picture right and down, wrapping round at the edges.
func (c *Canvas) Shift(by image.Point) error {
	return c.edit("Shift Tile", func(s *surface) {
		s.lay(s.clip(), func(at image.Point) image.Point { return at.Add(by).Mod(s.bounds()) })
	})
}
