package screen

import (
	"cmp"
	"fmt"
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Frames is the fields with which a component names one frame of an image.
type Frames struct {
	Image   field.Path `files:"images" help:"The picture, or a sheet of frames."`
	Columns int        `min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"The number of frames across the image. If this is 0, the number comes from the image's tileset file, or is 1 if there is none."`
	Rows    int        `min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"The number of frames down the image. If this is 0, the number comes from the image's tileset file, or is 1 if there is none."`
	Frame   int        `min:"0" step:"0.1" help:"The frame shown, counting along each row from 0."`
}

// picture returns a frame of the image, or nil if there is no image.
func (f *Frames) picture(s *scene.Scene, frame int) *art.Picture {
	if f.Image == "" {
		return nil
	}
	return cmp.Or(s.Art.Frames(f.Image, f.Columns, f.Rows).Tile(frame), stage.MissingPicture)
}

// hides reports whether a field is one of those that mean nothing with no image.
func (f *Frames) hides(name string) bool {
	return f.Image == "" && (name == "Columns" || name == "Rows" || name == "Frame")
}

func (f *Frames) problems(s *scene.Scene) []scene.Problem {
	if f.Image == "" {
		return nil
	}
	sheet := s.Art.Frames(f.Image, f.Columns, f.Rows)
	if sheet.Err == nil && f.Frame >= len(sheet.Tiles) {
		return scene.FieldProblems("Frame", fmt.Errorf("the image has no frame %d; its last is %d", f.Frame, len(sheet.Tiles)-1))
	}
	return scene.FieldProblems("Image", sheet.Err)
}

// Panel is the background of a box.
type Panel struct {
	scene.Base

	Color  field.Color `default:"#1B1F2AF2" help:"The color that fills it."`
	Border field.Color `default:"#8B93A1" help:"The color of its border. Make it transparent for no border."`
	Frames
	Corner  int         `min:"0" max:"4096" step:"0.1" zero:"A third" help:"The width in pixels of the image's border, which keeps its size while the middle stretches."`
	Repeat  bool        `help:"Repeats the image's sides and middle in place of stretching them."`
	Tint    field.Color `default:"#FFFFFF" help:"Multiplies the image's colors and opacity."`
	Padding fixed.Vec   `default:"8, 4" min:"0" max:"4096" step:"0.1" help:"The space between its edges and its contents, in pixels, horizontally and vertically."`
}

// PanelType describes the component, for the list of components.
var PanelType = scene.Define[Panel](category, "A background on a screen, made of a color or a nine-slice image. Clicks on it do not reach the game.").Needing("Layout")

func (p *Panel) visible() bool { return p.Image != "" || p.Color.A > 0 }

func (p *Panel) draw(c *stage.Canvas, box image.Rectangle, look buttonLook) {
	if p.Image != "" {
		p.drawSlices(c, box, look)
		return
	}
	e, fill := p.Entity(), look.fade(look.fill(p.Color))
	if p.Border.A == 0 || min(box.Dx(), box.Dy()) < 3 {
		c.Fill(e, box, fill)
		return
	}
	// The line leaves out the four corner pixels, which rounds the panel a little.
	inside, line := box.Inset(1), look.fade(look.fill(p.Border))
	c.Fill(e, inside, fill)
	c.Fill(e, image.Rect(inside.Min.X, box.Min.Y, inside.Max.X, inside.Min.Y), line)
	c.Fill(e, image.Rect(inside.Min.X, inside.Max.Y, inside.Max.X, box.Max.Y), line)
	c.Fill(e, image.Rect(box.Min.X, inside.Min.Y, inside.Min.X, inside.Max.Y), line)
	c.Fill(e, image.Rect(inside.Max.X, inside.Min.Y, box.Max.X, inside.Max.Y), line)
}

func (p *Panel) drawSlices(c *stage.Canvas, box image.Rectangle, look buttonLook) {
	frame, tint := p.Frame, look.fill(p.Tint)
	if look.chosen != nil && look.chosen.ChosenFrame >= 0 {
		frame, tint = look.chosen.ChosenFrame, p.Tint
	}
	picture := p.picture(p.Scene(), frame)
	columns := p.spans(picture.Size.X, box.Min.X, box.Max.X)
	for _, y := range p.spans(picture.Size.Y, box.Min.Y, box.Max.Y) {
		for _, x := range columns {
			c.Draw(p.Entity(), image.Rect(x.to[0], y.to[0], x.to[1], y.to[1]), picture, image.Rect(x.from[0], y.from[0], x.from[1], y.from[1]), look.fade(tint))
		}
	}
}

// span is a range of a picture along one axis, and the range of the screen that it is drawn over.
type span struct{ from, to [2]int }

// spans cuts one axis of the image, which has some length, into the parts that cover the screen from low to high.
func (p *Panel) spans(length, low, high int) []span {
	const shortestRepeat = 4 // Anything shorter would take very many quads.
	corner := min(cmp.Or(p.Corner, length/3), (length-1)/2)
	middle, end := length-2*corner, min(corner, max(high-low, 0)/2)
	spans := []span{{[2]int{0, end}, [2]int{low, low + end}}, {[2]int{length - end, length}, [2]int{high - end, high}}}
	if !p.Repeat || middle < shortestRepeat {
		return append(spans, span{[2]int{corner, corner + middle}, [2]int{low + end, high - end}})
	}
	for at := low + end; at < high-end; at += middle {
		part := min(middle, high-end-at)
		spans = append(spans, span{[2]int{corner, corner + part}, [2]int{at, at + part}})
	}
	return spans
}

// HidesField implements scene.FieldHider.
func (p *Panel) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Color", "Border":
		return p.Image != ""
	case "Corner", "Repeat", "Tint":
		return p.Image == ""
	}
	return p.hides(f.Name)
}

// Problems implements scene.ProblemChecker.
func (p *Panel) Problems() []scene.Problem { return p.problems(p.Scene()) }
