package griff

import (
	"fmt"
	"image"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene/history"
)

// Tool is what a press does.
type Tool uint8

// The tools.
const (
	Pencil Tool = iota
	Eraser
	Fill
	Line
	Rectangle
	Picker
)

// Options implements field.Chooser.
func (Tool) Options() []string {
	return []string{"Pencil", "Eraser", "Fill", "Line", "Rectangle", "Picker"}
}

func (t Tool) label() string {
	return [...]string{"Draw Pixels", "Erase Pixels", "Fill Pixels", "Draw Line", "Draw Rectangle", ""}[t]
}

var toolMembers = []*field.Member{
	field.Method("Draw(points)", "Runs the pencil through a list of points."),
	field.Method("Erase(points)", "Runs the eraser through a list of points."),
	field.Method("Line(start, end)", "Draws a straight line."),
	field.Method("Rectangle(start, end, filled=False)", "Draws a rectangle with two opposite corners."),
	field.Method("Fill(point)", "Colors a pixel and all of its color that are joined to it."),
}

// stroke is a tool between its press and its release.
type stroke struct {
	tool   Tool
	ink    art.Color64
	width  int
	filled bool
	// first and last are the stroke's first and latest points. before is the image before the stroke, and shown is the
	// image now.
	first, last   image.Point
	before, shown *art.Pixels

	*surface
	path    field.Path
	gesture *history.Gesture
}

// advance draws the part of the stroke that the pointer adds by moving to a point.
func (k *stroke) advance(to image.Point) {
	if k.tool == Line || k.tool == Rectangle {
		k.draft = k.before.Draft()
	}
	switch box := grid.Between(k.first, to); {
	case k.tool == Fill:
		k.fill(to, k.ink)
	case k.tool == Line:
		k.line(k.first, to, k.width, k.ink)
	case k.tool == Rectangle && k.filled:
		k.box(box, k.ink)
	case k.tool == Rectangle:
		k.outline(box, k.width, k.ink)
	default:
		k.line(k.last, to, k.width, k.ink)
	}
	k.last = to
}

func (c *Canvas) strokeOf(tool Tool, at image.Point, erase bool) *stroke {
	k := &stroke{tool: tool, width: c.Size, filled: c.Filled, first: at, last: at}
	if !erase && tool != Eraser {
		k.ink = art.Color64Of(c.Color)
	}
	return k
}

// Press starts a stroke of a tool. With erase it draws see-through pixels.
func (c *Canvas) Press(tool Tool, at image.Point, erase bool) (err error) {
	c.Release()
	k := c.strokeOf(tool, at, erase)
	if tool == Picker {
		k.before, err = c.Pixels()
	} else {
		k.before, err = c.EditablePixels()
	}
	if err != nil {
		return err
	}
	k.surface = c.surface()
	k.shown = k.before
	k.path = c.Path()
	k.gesture = c.scene.History.Begin(tool.label())
	k.draft = k.before.Draft()
	c.stroke = k
	c.Move(at)
	return nil
}

// Stroking says whether a stroke is under way.
func (c *Canvas) Stroking() bool { return c.stroke != nil }

// Move carries a stroke on through some points. A stroke ends if an undo or the start of play has interrupted it.
func (c *Canvas) Move(points ...image.Point) {
	k, library := c.stroke, c.scene.Art
	if k == nil || library.LoadedPixels(k.path) != k.shown || k.tool != Picker && c.scene.Recording() {
		c.Release()
		return
	}
	if k.tool != Pencil && k.tool != Eraser {
		points = points[max(len(points)-1, 0):]
	}
	for _, at := range points {
		if k.tool != Picker {
			k.advance(at)
		} else if k.wrapped(at).In(k.bounds()) && k.at(k.wrapped(at)).A > 0 {
			c.Color = k.at(k.wrapped(at)).Color()
		}
	}
	if now := k.draft.Done(); now != k.shown {
		library.Stroking, k.shown = true, now
		_ = k.gesture.Replace(func() error { // It cannot fail.
			if now != library.LoadedPixels(k.path) {
				c.scene.Apply("", library.Repaint(k.path, now))
			}
			return nil
		})
	}
}

// Release ends a stroke, if there is one, where it stands.
func (c *Canvas) Release() {
	if k := c.stroke; k != nil {
		c.stroke, c.scene.Art.Stroking = nil, false
		c.checkPalette(k.before, k.shown)
	}
}

// Cancel takes back the stroke that is under way, if any.
func (c *Canvas) Cancel() {
	if k := c.stroke; k != nil {
		k.gesture.Cancel()
		k.shown = k.before
		c.Release()
	}
}

// run draws a whole stroke as one undo step.
func (c *Canvas) run(tool Tool, filled bool, points ...image.Point) error {
	const reach = 4 * art.MaxImageSide
	for _, at := range points {
		if !at.In(image.Rect(-reach, -reach, reach, reach)) {
			return fmt.Errorf("a point is less than %d pixels from the tile, not at (%d, %d)", reach, at.X, at.Y)
		}
	}
	if len(points) == 0 {
		return nil
	}
	return c.edit(tool.label(), func(s *surface) {
		k := c.strokeOf(tool, points[0], false)
		k.surface, k.before, k.filled = s, s.draft.Done(), filled
		for _, at := range points {
			k.advance(at)
		}
	})
}

// Draw runs the pencil through some points.
func (c *Canvas) Draw(points []image.Point) error { return c.run(Pencil, false, points...) }

// Erase runs the eraser through some points.
func (c *Canvas) Erase(points []image.Point) error { return c.run(Eraser, false, points...) }

// Line draws a straight line.
func (c *Canvas) Line(from, to image.Point) error { return c.run(Line, false, from, to) }

// Rectangle draws the rectangle with two opposite corners.
func (c *Canvas) Rectangle(from, to image.Point, filled bool) error {
	return c.run(Rectangle, filled, from, to)
}

// Fill colours a pixel and all of its colour that are joined to it.
func (c *Canvas) Fill(at image.Point) error { return c.run(Fill, false, at) }
