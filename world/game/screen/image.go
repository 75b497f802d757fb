package screen

import (
	"cmp"
	"image"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Fit says how a picture is fitted to a box of another shape.
type Fit uint8

// The fits.
const (
	Inside Fit = iota
	Cover
	Stretched
)

// Options implements field.Chooser.
func (Fit) Options() []string { return []string{"Inside", "Cover", "Stretch"} }

// Image is a picture on a screen.
type Image struct {
	scene.Base

	Frames
	Zoom int         `default:"1" min:"1" max:"64" step:"0.05" help:"How many screen pixels each pixel of the image covers. This applies when its Layout has no Size."`
	Fit  Fit         `help:"How the image fits a box of a different size: shown whole, covering the box, or stretched to fill it."`
	Tint field.Color `default:"#FFFFFF" help:"Multiplies the picture's colors and opacity."`
}

// ImageType describes the component, for the list of components.
var ImageType = scene.Define[Image](category, "A picture on a screen, such as a logo or an item.").Needing("Layout")

func (m *Image) shown() *art.Picture {
	return cmp.Or(m.picture(m.Scene(), m.Frame), stage.MissingPicture)
}

func (m *Image) naturalSize(*stage.Canvas, int) image.Point { return m.shown().Size.Mul(m.Zoom) }

func (m *Image) draw(c *stage.Canvas, box image.Rectangle, _ int, look buttonLook) {
	picture := m.shown()
	if box.Empty() || picture.Bounds().Empty() || m.Image == "" && !c.Editing {
		return
	}
	from := picture.Bounds()
	switch m.Fit {
	case Inside:
		size := scaledInto(picture.Size, box.Size())
		if zoom := size.X / picture.Size.X; zoom >= 1 { // A whole zoom keeps its pixels even.
			size = picture.Size.Mul(zoom)
		}
		box = Center.place(size, box)
	case Cover:
		from = Center.place(scaledInto(box.Size(), picture.Size), from)
	}
	c.Draw(m.Entity(), box, picture, from, look.fade(m.Tint))
}

// scaledInto returns the largest size of some shape that fits in a room.
func scaledInto(shape, room image.Point) image.Point {
	return image.Pt(min(room.X, shape.X*room.Y/shape.Y), min(room.Y, shape.Y*room.X/shape.X))
}

// HidesField implements scene.FieldHider.
func (m *Image) HidesField(f *field.Field) bool { return m.hides(f.Name) }

// Problems implements scene.ProblemChecker.
func (m *Image) Problems() []scene.Problem { return m.problems(m.Scene()) }
