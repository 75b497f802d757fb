package mapobject

import (
	"cmp"
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Fit is how a picture fills a box.
type Fit uint8

// The fits.
const (
	Stretch Fit = iota
	Inside
	Cover
	Repeat
	NineSlice
	Cropped
	Whole
)

// Options implements field.Chooser.
func (Fit) Options() []string {
	return []string{"Stretch", "Inside", "Cover", "Repeat", "NineSlice", "Cropped", "Whole"}
}

// Patch draws part of an image in the box of the MapObject on the same entity.
type Patch struct {
	scene.Base

	Image       field.Path  `files:"images" help:"The picture."`
	Corner      fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"The top left of the part that is drawn, in the image's pixels."`
	Span        fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"The width and height of the part that is drawn. 0 means the whole image."`
	Fit         Fit         `help:"How the picture fits the box. Inside and Cover scale it without distorting it. Nine Slice keeps its borders and repeats the middle. Cropped and Whole do not scale it."`
	NearBorders fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"The pixels at the left and top that Nine Slice keeps."`
	FarBorders  fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"The pixels at the right and bottom that Nine Slice keeps."`
	Tint        field.Color `default:"#FFFFFF" help:"Multiplies the picture's colors and opacity."`
}

// PatchType describes the component, for the list of components.
var PatchType = scene.Define[Patch]("Look", "Part of an image, stretched, fitted or repeated over a Map Object's box.").Needing(Type.Name)

// slicing says which pixel of a source picture each pixel of a new picture is copied from, separately for x and for y.
// It can crop, repeat and nine-slice.
type slicing [2]axisSlicing

// axisSlicing is one axis of a slicing. The result is pixels long, and is copied from span pixels that begin at start.
// The first near and the last far of those are kept at the ends, and the rest repeat.
type axisSlicing struct{ pixels, start, span, near, far int }

// source returns the source pixel for pixel i of the result.
func (s axisSlicing) source(i int) int {
	if i >= s.near && s.pixels-i <= s.far {
		i += s.span - s.pixels
	} else if i >= s.near {
		i = s.near + (i-s.near)%max(s.span-s.near-s.far, 1)
	}
	return s.start + min(max(i, 0), s.span-1)
}

func (slice slicing) apply(from *art.Picture) *art.Picture {
	result := art.NewPicture(image.Pt(slice[0].pixels, slice[1].pixels))
	for y := range result.Size.Y {
		source, row := from.Row(min(slice[1].source(y), from.Size.Y-1)), result.Row(y)
		for x := range row {
			row[x] = source[min(slice[0].source(x), from.Size.X-1)]
		}
	}
	return result
}

// layout returns the box to fill, in pixels from the entity, the picture to fill it from, and how to slice that
// picture. from is nil if there is nothing to draw.
func (p *Patch) layout() (box fixed.Box, from *art.Picture, slice slicing) {
	o := scene.Get[*MapObject](p.Entity())
	if o == nil || p.Image == "" {
		return box, nil, slice
	}
	from, _ = p.Scene().Art.Image(p.Image) // Problems reports the error.
	from = cmp.Or(from, stage.MissingPicture)
	part, fit := image.Rectangle{Max: p.Span.Floor()}.Add(p.Corner.Floor()).Intersect(from.Bounds()), p.Fit
	if p.Span == (fixed.Vec{}) {
		part = from.Bounds()
	}
	if part.Empty() || from == stage.MissingPicture {
		from, part, fit = stage.MissingPicture, stage.MissingPicture.Bounds(), Stretch
	}
	var available, pivot, size [2]float64
	available[0], available[1] = o.Size.Floats()
	pivot[0], pivot[1] = o.Pivot.Floats()
	near, far := p.NearBorders.Floor(), p.FarBorders.Floor()
	slice = slicing{{part.Dx(), part.Min.X, part.Dx(), near.X, far.X}, {part.Dy(), part.Min.Y, part.Dy(), near.Y, far.Y}}
	across, down := available[0]/float64(part.Dx()), available[1]/float64(part.Dy())
	for i := range slice {
		s, span := &slice[i], float64(slice[i].span)
		size[i] = available[i]
		if fit != NineSlice {
			s.near, s.far = 0, 0
		}
		switch fit {
		case Inside:
			size[i] = span * min(across, down)
		case Whole:
			size[i] = span
		case Repeat, NineSlice:
			s.pixels = min(int(math.Round(available[i])), art.MaxImageSide/4)
		case Cover, Cropped:
			kept := available[i] / max(across, down, 1e-9)
			if fit == Cropped {
				size[i] = min(available[i], span)
				kept = size[i]
			}
			s.pixels = min(max(int(math.Round(kept)), 1), s.span)
			s.start += int(min(max(pivot[i], 0), 1) * float64(s.span-s.pixels))
		}
	}
	return o.pivotBox(fixed.V(size[0], size[1])), from, slice
}

// Extent implements stage.ViewDrawer.
func (p *Patch) Extent(at fixed.Vec) (fixed.Box, bool) {
	box, from, _ := p.layout()
	return pixelSpaceIn(p.Scene(), p.Entity().Parent()).boxInWorld(box, at), from != nil
}

// DrawableInView implements stage.ViewDrawer.
func (p *Patch) DrawableInView(at fixed.Vec, ctx *stage.ViewContext) stage.Drawable {
	box, from, slice := p.layout()
	if from == nil || min(slice[0].pixels, slice[1].pixels) < 1 {
		return stage.Drawable{}
	}
	space := pixelSpaceIn(p.Scene(), p.Entity().Parent())
	drawable := stage.Drawable{Box: space.boxInWorld(box, at), Order: int16(space.layer.Order)}
	if !ctx.InView(drawable.Box) {
		return drawable
	}
	times := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	own, shared := p.Tint, space.layer.Tint
	drawable.Tint = field.Color{R: times(own.R, shared.R), G: times(own.G, shared.G), B: times(own.B, shared.B), A: times(own.A, shared.A)}
	drawable.Picture = pictureCaches.Of(p.Scene()).get(pictureKey{from: from, slicing: slice}, func() *art.Picture { return slice.apply(from) })
	return drawable
}

// HidesField implements scene.FieldHider.
func (p *Patch) HidesField(f *field.Field) bool {
	return p.Fit != NineSlice && (f.Name == "NearBorders" || f.Name == "FarBorders")
}

// Problems implements scene.ProblemChecker.
func (p *Patch) Problems() []scene.Problem {
	if _, from, _ := p.layout(); from != stage.MissingPicture {
		return nil
	}
	if _, err := p.Scene().Art.Image(p.Image); err != nil {
		return scene.FieldProblems("Image", err)
	}
	return []scene.Problem{{Field: "Corner", Cause: "the part is off the image"}}
}
