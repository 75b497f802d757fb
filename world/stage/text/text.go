// Package text draws text into pictures, in the built-in Go fonts. A Style has the text and its look. It is drawn
// either as a label, whose picture is as large as the text, or inside a box of a given size.
package text

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tilewright/world/art"
	"tilewright/world/field"
)

// Font is one of the built-in fonts.
type Font uint8

// The fonts. Bold and Italic can be combined with |.
const (
	Regular Font = 0
	Bold    Font = 1
	Italic  Font = 2
	Medium  Font = 4
)

var fontFiles = [...][]byte{Regular: goregular.TTF, Bold: gobold.TTF, Italic: goitalic.TTF, Bold | Italic: gobolditalic.TTF, Medium: gomedium.TTF}

// Align places text along one direction. Its value is how many halves of the spare room come before the text.
type Align uint8

// The alignments. Start is the left or the top.
const (
	Start Align = iota
	Center
	End
)

func (a Align) offset(spare fixed.Int26_6) fixed.Int26_6 { return spare * fixed.Int26_6(a) / 2 }

// MaxLabelSide is the most pixels across or down a label. The rest of a larger label is cut off.
const MaxLabelSide = 4096

// Style is a text and its look. It can be compared, so that callers can cache pictures by it.
type Style struct {
	Text string
	Font Font
	// Size is the height of the font in pixels.
	Size                 float64
	Color                field.Color
	Align                Align
	Underline, Strikeout bool

	// Outline is the color of a line around the letters of a label.
	Outline field.Color
	// Wrap and VerticalAlign apply to text in a box.
	Wrap          bool
	VerticalAlign Align
}

// LabelSize returns the size in pixels of the whole label, before any of it is cut off.
func (s Style) LabelSize() (size image.Point) {
	face := s.face()
	for _, line := range s.lines(face, 0) {
		size.X = max(size.X, font.MeasureString(face, line).Ceil())
		size.Y += face.Metrics().Height.Ceil()
	}
	return size.Add(image.Pt(2, 2).Mul(s.margin()))
}

// Label draws the text in a picture that just holds it, with each line on whole pixels. It returns nil for a blank text.
func (s Style) Label() *art.Picture {
	if strings.TrimSpace(s.Text) == "" {
		return nil
	}
	size, face, margin := s.LabelSize(), s.face(), s.margin()
	letters := image.NewAlpha(image.Rect(0, 0, min(size.X, MaxLabelSide), min(size.Y, MaxLabelSide)))
	pen := font.Drawer{Dst: letters, Src: image.Opaque, Face: face}
	for i, line := range s.lines(face, 0) {
		indent := s.Align.offset(fixed.I(letters.Rect.Dx()-2*margin) - pen.MeasureString(line))
		s.drawLine(pen, line, fixed.P(margin+indent.Round(), margin+face.Metrics().Ascent.Ceil()+i*face.Metrics().Height.Ceil()))
	}
	picture := image.NewRGBA(letters.Rect)
	if s.Outline.A > 0 {
		draw.DrawMask(picture, picture.Rect, uniform(s.Outline), image.Point{}, dilate(letters, margin), image.Point{}, draw.Over)
	}
	draw.DrawMask(picture, picture.Rect, uniform(s.Color), image.Point{}, letters, image.Point{}, draw.Over)
	return art.FromImage(picture)
}

// InBox draws the text in a picture of the given size, as Tiled draws a text object. It returns nil if nothing would show.
func (s Style) InBox(size image.Point) *art.Picture {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	if picture.Rect.Empty() || strings.TrimSpace(s.Text) == "" {
		return nil
	}
	pen := font.Drawer{Dst: picture, Src: uniform(s.Color), Face: s.face()}
	metrics, lines := pen.Face.Metrics(), s.lines(pen.Face, fixed.I(size.X))
	baseline := metrics.Ascent + s.VerticalAlign.offset(fixed.I(size.Y)-metrics.Height*fixed.Int26_6(len(lines)))
	for _, line := range lines {
		s.drawLine(pen, line, fixed.Point26_6{X: s.Align.offset(fixed.I(size.X) - pen.MeasureString(line)), Y: baseline})
		baseline += metrics.Height
	}
	return art.FromImage(picture)
}

func (s Style) face() font.Face {
	parsed, _ := opentype.Parse(fontFiles[s.Font])                                    // The built-in fonts are valid.
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: s.Size, DPI: 72}) // NewFace never returns an error.
	return face
}

func uniform(c field.Color) image.Image { return image.NewUniform(color.NRGBA(c)) }

// margin is the width of a label's outline. It is left free even with no outline, so that adding one moves nothing.
func (s Style) margin() int { return max(int(s.Size)/16, 1) }

// lines splits the text at its line breaks and, with Wrap, between words where a line would be wider than width.
func (s Style) lines(face font.Face, width fixed.Int26_6) (lines []string) {
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(s.Text, "\t", "    "), "\n") {
		line := ""
		for word := range strings.SplitAfterSeq(paragraph, " ") {
			if s.Wrap && line != "" && font.MeasureString(face, strings.TrimRight(line+word, " ")) > width {
				lines = append(lines, strings.TrimRight(line, " "))
				line = ""
			}
			line += word
		}
		lines = append(lines, line)
	}
	return lines
}

// drawLine draws one line, with its underline and strikeout, from a point on its baseline.
func (s Style) drawLine(pen font.Drawer, line string, start fixed.Point26_6) {
	pen.Dot = start
	pen.DrawString(line)
	metrics := pen.Face.Metrics()
	stroke := image.Rect(start.X.Round(), 0, pen.Dot.X.Round(), (metrics.Height / 16).Ceil())
	if s.Underline {
		draw.Draw(pen.Dst, stroke.Add(image.Pt(0, (start.Y+metrics.Descent/3).Round())), pen.Src, image.Point{}, draw.Src)
	}
	if s.Strikeout {
		draw.Draw(pen.Dst, stroke.Add(image.Pt(0, (start.Y-metrics.Ascent/3).Round())), pen.Src, image.Point{}, draw.Src)
	}
}

// dilate widens a mask by some pixels on every side. Diagonal neighbors count on every other pass, so a point grows
// into an octagon, which is close to a circle.
func dilate(mask *image.Alpha, by int) *image.Alpha {
	for pass := range by {
		wider := image.NewAlpha(mask.Rect)
		for y := range mask.Rect.Dy() {
			for x := range mask.Rect.Dx() {
				wider.Pix[y*mask.Stride+x] = max(mask.AlphaAt(x-1, y).A, mask.AlphaAt(x, y).A, mask.AlphaAt(x+1, y).A)
			}
		}
		from := mask.Pix
		if pass%2 == 0 {
			from = slices.Clone(wider.Pix)
		}
		for i := mask.Stride; i < len(from); i++ {
			wider.Pix[i] = max(wider.Pix[i], from[i-mask.Stride])
			wider.Pix[i-mask.Stride] = max(wider.Pix[i-mask.Stride], from[i])
		}
		mask = wider
	}
	return mask
}
