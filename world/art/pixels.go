package art

import (
	"image"
	"image/color"
	"iter"
	"slices"

	"tilewright/world/field"
)

// Color64 is a pixel just as a file holds it: not premultiplied, and with 16 bits for each channel.
type Color64 color.NRGBA64

// Color64Of widens a colour to 16 bits for each channel.
func Color64Of(c field.Color) Color64 {
	return Color64{uint16(c.R) * 257, uint16(c.G) * 257, uint16(c.B) * 257, uint16(c.A) * 257}
}

// Color narrows the colour to 8 bits for each channel.
func (i Color64) Color() field.Color {
	return field.Color{R: uint8(i.R >> 8), G: uint8(i.G >> 8), B: uint8(i.B >> 8), A: uint8(i.A >> 8)}
}

func color64From(c color.Color) Color64 {
	if straight, ok := c.(color.NRGBA); ok { // NRGBA64Model would premultiply first, which loses precision.
		return Color64Of(field.Color(straight))
	}
	return Color64(color.NRGBA64Model.Convert(c).(color.NRGBA64))
}

const patchSide = 16

// patch is a square of 16×16 pixels, some of which have been drawn on. A patch's key is its column and row among the
// image's patches.
type patch struct {
	colors [patchSide * patchSide]Color64
	// text caches the patch's form in a journal.
	text string
}

// Pixels is an image that can be edited: the file as it was read, with patches over the parts that were drawn on. It
// never changes. A Draft makes a new Pixels that shares all the patches it left alone, so an undo step costs only what
// was drawn.
type Pixels struct {
	Size     image.Point
	original *original
	// rows holds the patches by their keys. It is nil, or stops short, where nothing was drawn.
	rows [][]*patch
}

// BlankPixels is a see-through image.
func BlankPixels(size image.Point) *Pixels {
	return &Pixels{Size: size, original: &original{Image: new(image.NRGBA)}}
}

// Bounds is the box of all pixels.
func (p *Pixels) Bounds() image.Rectangle { return image.Rectangle{Max: p.Size} }

func (p *Pixels) patch(key image.Point) *patch {
	if key.Y < len(p.rows) && key.X < len(p.rows[key.Y]) {
		return p.rows[key.Y][key.X]
	}
	return nil
}

func indexInPatch(at image.Point) int { return at.Y%patchSide*patchSide + at.X%patchSide }

func patchBox(key image.Point) image.Rectangle {
	return image.Rect(0, 0, patchSide, patchSide).Add(key.Mul(patchSide))
}

// At is a pixel, which must be on the image.
func (p *Pixels) At(at image.Point) Color64 { return p.colorIn(p.patch(at.Div(patchSide)), at) }

func (p *Pixels) colorIn(drawn *patch, at image.Point) Color64 {
	if drawn != nil {
		return drawn.colors[indexInPatch(at)]
	}
	return p.original.colorAt(at)
}

// Related reports whether two images come from the same reading of a file, so that Changes can compare them.
func (p *Pixels) Related(other *Pixels) bool { return other != nil && p.original == other.original }

// Points yields a box's pixels, a row at a time.
func Points(box image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// unshared yields the keys of the patches under a box that two related images do not share.
func (p *Pixels) unshared(other *Pixels, box image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		row := func(of *Pixels, y int) []*patch {
			if y < len(of.rows) {
				return of.rows[y]
			}
			return nil
		}
		for y := box.Min.Y / patchSide; y*patchSide < box.Max.Y; y++ {
			own, others := row(p, y), row(other, y)
			if len(own) > 0 && len(own) == len(others) && &own[0] == &others[0] {
				continue
			}
			for x := box.Min.X / patchSide; x*patchSide < box.Max.X && x < max(len(own), len(others)); x++ {
				if key := image.Pt(x, y); p.patch(key) != other.patch(key) && !yield(key) {
					return
				}
			}
		}
	}
}

// Changes yields the pixels in a box that differ from a related image's. Past its edge an image is see-through.
func (p *Pixels) Changes(other *Pixels, box image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for key := range p.unshared(other, box) {
			own, others := p.patch(key), other.patch(key)
			for at := range Points(patchBox(key).Intersect(box)) {
				if p.colorIn(own, at) != other.colorIn(others, at) && !yield(at) {
					return
				}
			}
		}
	}
}

// Grown is the image with see-through pixels added right and below.
func (p *Pixels) Grown(size image.Point) *Pixels { return &Pixels{size, p.original, p.rows} }

// untouched is the image with nothing drawn on it.
func (p *Pixels) untouched() *Pixels { return &Pixels{Size: p.Size, original: p.original} }

// drawn yields every pixel that differs from the file as it was read.
func (p *Pixels) drawn() iter.Seq[image.Point] { return p.Changes(p.untouched(), p.Bounds()) }

func (p *Pixels) picture() *Picture {
	picture := NewPicture(p.Size)
	picture.Paste(FromImage(p.original.Image), p.original.Bounds().Min)
	for at := range p.drawn() {
		picture.Row(at.Y)[at.X] = Premultiply(p.At(at).Color())
	}
	return picture
}

// Draft draws on a Pixels to make a new one. It copies each patch before first writing to it.
type Draft struct {
	*Pixels
	// own has the keys of the patches that the draft has copied, and so may write to. A key with column -1 stands for a
	// row's slice of patches. The map is nil until anything is copied.
	own map[image.Point]bool
	// last is the patch last written to, if the draft may still write to it.
	last *patch
}

// Draft starts drawing.
func (p *Pixels) Draft() *Draft { return &Draft{Pixels: p} }

// Set colours a pixel, which must be on the image.
func (d *Draft) Set(at image.Point, pixel Color64) {
	drawn := d.patch(at.Div(patchSide))
	if d.colorIn(drawn, at) == pixel {
		return
	}
	if drawn == nil || drawn != d.last {
		d.last = d.writable(at.Div(patchSide))
	}
	d.last.colors[indexInPatch(at)] = pixel
}

// writable returns the patch with a key, after copying it and the slices that lead to it if they are shared.
func (d *Draft) writable(key image.Point) *patch {
	if d.own[key] {
		return d.patch(key)
	}
	made := new(patch)
	if shared := d.patch(key); shared != nil {
		made.colors = shared.colors
	} else {
		for at := range Points(patchBox(key)) {
			made.colors[indexInPatch(at)] = d.original.colorAt(at)
		}
	}
	if d.own == nil {
		d.Pixels, d.own = &Pixels{d.Size, d.original, slices.Clone(d.rows)}, map[image.Point]bool{}
	}
	d.rows = grownToHold(d.rows, key.Y)
	if list := image.Pt(-1, key.Y); !d.own[list] {
		d.rows[key.Y], d.own[list] = slices.Clone(d.rows[key.Y]), true
	}
	d.rows[key.Y] = grownToHold(d.rows[key.Y], key.X)
	d.rows[key.Y][key.X], d.own[key] = made, true
	return made
}

// grownToHold returns a slice that is long enough to have an index.
func grownToHold[T any](list []T, index int) []T {
	return append(list, make([]T, max(index+1-len(list), 0))...)
}

// Done returns the pixels as they are now. If nothing has changed, that is the pointer that the draft started from.
// Drawing can go on afterwards.
func (d *Draft) Done() *Pixels {
	d.own, d.last = nil, nil
	return d.Pixels
}
