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

// Patch draws part of an image in the box of the Map Object beside it.
type Patch struct {
	scene.Base

	Image       field.Path  `files:"images" help:"The picture."`
	Corner      fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"The top left of the part that is drawn, in the image's pixels."`
	Span        fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"That part's width and height. With 0 it is the whole image."`
	Fit         Fit         `help:"Inside and Cover keep the part's proportions. Nine Slice repeats all but its borders. Cropped and Whole keep its size."`
	NearBorders fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"The pixels at the left and top that Nine Slice keeps."`
	FarBorders  fixed.Vec   `min:"0" max:"16384" step:"0.25" help:"The pixels at the right and bottom that Nine Slice keeps."`
	Tint        field.Color `default:"#FFFFFF" help:"Multiplies the picture's colors and opacity."`
}

// PatchType is the component's entry in the registry.
var PatchType = scene.Define[Patch]("Look", "Part of an image, stretched, fitted or repeated over a Map Object's box.").Needing(Type.Name)

// weave is a picture made from a part of another, a column and a row at a time.
type weave [2]strand

// strand is one direction of a weave: some pixels drawn from a span, whose ends are kept and whose middle repeats.
type strand struct{ pixels, start, span, near, far int }

func (s strand) source(i int) int {
	if i >= s.near && s.pixels-i <= s.far {
		i += s.span - s.pixels
	} else if i >= s.near {
		i = s.near + (i-s.near)%max(s.span-s.near-s.far, 1)
	}
	return s.start + min(max(i, 0), s.span-1)
}

func (w weave) apply(from *art.Picture) *art.Picture {
	made := art.NewPicture(image.Pt(w[0].pixels, w[1].pixels))
	for y := range made.Size.Y {
		source, row := from.Row(min(w[1].source(y), from.Size.Y-1)), made.Row(y)
		for x := range row {
			row[x] = source[min(w[0].source(x), from.Size.X-1)]
		}
	}
	return made
}

// layOut gives the box in pixels from the entity, and what to fill it with. With no picture it is the object's box.
func (p *Patch) layOut() (box fixed.Box, from *art.Picture, w weave) {
	o := scene.Get[*MapObject](p.Entity())
	if o == nil || p.Image == "" {
		return box, nil, w
	}
	from, _ = p.Scene().Art.Image(p.Image) // Problems says why there is none.
	from = cmp.Or(from, missing)
	part, fit := image.Rectangle{Max: p.Span.Floor()}.Add(p.Corner.Floor()).Intersect(from.Bounds()), p.Fit
	if p.Span == (fixed.Vec{}) {
		part = from.Bounds()
	}
	if part.Empty() || from == missing {
		from, part, fit = missing, missing.Bounds(), Stretch
	}
	var room, pivot, size [2]float64
	room[0], room[1] = o.Size.Floats()
	pivot[0], pivot[1] = o.Pivot.Floats()
	near, far := p.NearBorders.Floor(), p.FarBorders.Floor()
	w = weave{{part.Dx(), part.Min.X, part.Dx(), near.X, far.X}, {part.Dy(), part.Min.Y, part.Dy(), near.Y, far.Y}}
	across, down := room[0]/float64(part.Dx()), room[1]/float64(part.Dy())
	for i := range w {
		s, span := &w[i], float64(w[i].span)
		size[i] = room[i]
		if fit != NineSlice {
			s.near, s.far = 0, 0
		}
		switch fit {
		case Inside:
			size[i] = span * min(across, down)
		case Whole:
			size[i] = span
		case Repeat, NineSlice:
			s.pixels = min(int(math.Round(room[i])), art.MaxImageSide/4)
		case Cover, Cropped:
			kept := room[i] / max(across, down, 1e-9)
			if fit == Cropped {
				size[i] = min(room[i], span)
				kept = size[i]
			}
			s.pixels = min(max(int(math.Round(kept)), 1), s.span)
			s.start += int(min(max(pivot[i], 0), 1) * float64(s.span-s.pixels))
		}
	}
	return o.hung(fixed.V(size[0], size[1])), from, w
}

// Extent implements stage.ViewDrawer.
func (p *Patch) Extent(at fixed.Vec) (fixed.Box, bool) {
	box, from, _ := p.layOut()
	return settingIn(p.Scene(), p.Entity().Parent()).boxInWorld(box, at), from != nil
}

// DrawableInView implements stage.ViewDrawer.
func (p *Patch) DrawableInView(at fixed.Vec, lens *stage.ViewContext) stage.Drawable {
	box, from, w := p.layOut()
	if from == nil || min(w[0].pixels, w[1].pixels) < 1 {
		return stage.Drawable{}
	}
	where := settingIn(p.Scene(), p.Entity().Parent())
	figure := stage.Drawable{Box: where.boxInWorld(box, at), Order: int16(where.layer.Order)}
	if !lens.InView(figure.Box) {
		return figure
	}
	times := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	own, shared := p.Tint, where.layer.Tint
	figure.Tint = field.Color{R: times(own.R, shared.R), G: times(own.G, shared.G), B: times(own.B, shared.B), A: times(own.A, shared.A)}
	figure.Picture = memos.Of(p.Scene()).made.get(recipe{from: from, weave: w}, func() *art.Picture { return w.apply(from) })
	return figure
}

// HidesField implements scene.FieldHider.
func (p *Patch) HidesField(f *field.Field) bool {
	return p.Fit != NineSlice && (f.Name == "NearBorders" || f.Name == "FarBorders")
}

// Problems implements scene.ProblemChecker.
func (p *Patch) Problems() []scene.Problem {
	if _, from, _ := p.layOut(); from != missing {
		return nil
	}
	if _, err := p.Scene().Art.Image(p.Image); err != nil {
		return []scene.Problem{{Field: "Image", Cause: err.Error()}}
	}
	return []scene.Problem{{Field: "Corner", Cause: "the part is off the image"}}
}
