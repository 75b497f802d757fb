package screen

import (
	"cmp"
	"image"
	"math"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/text"
)

// Lettering is the fields that say how a component's words look.
type Lettering struct {
	Typeface  text.Typeface `group:"Letters" default:"Pixel" help:"The built-in font that is used while there is no font file."`
	Font      field.Path    `group:"Letters" files:".ttf .otf .ttc .fnt .png" help:"A TrueType, OpenType or BMFont file, or an image with a grid of letters."`
	FontSize  int           `group:"Letters" min:"0" max:"256" step:"0.1" zero:"Automatic" help:"The font's height in pixels. A pixel font is drawn only at whole multiples of its natural height."`
	TextColor field.Color   `group:"Letters" default:"#F4F1E8" help:"The letters' color."`
	Outline   field.Color   `group:"Letters" default:"#14161B" help:"The color of the outline around the letters. Make it transparent for no outline."`
}

// style returns the style of some words, in screen pixels.
func (l *Lettering) style(s *scene.Scene, words string) text.Style {
	const usualSize = 12
	font, _ := text.FontOf(s, l.Typeface, l.Font) // problems reports the error.
	size := cmp.Or(l.FontSize, usualSize)
	if l.FontSize == 0 && font.IsPixel() {
		size = 1
	}
	return text.Style{Text: words, Font: font, Size: font.Fit(float64(size)), Color: l.TextColor, Outline: l.Outline}
}

func (l *Lettering) problems(s *scene.Scene) []scene.Problem {
	_, err := text.FontOf(s, l.Typeface, l.Font)
	return scene.FieldProblems("Font", err)
}

// checkGlyphs returns an error that names the characters of some words which no font can draw.
func (l *Lettering) checkGlyphs(s *scene.Scene, words string) error {
	return l.style(s, words).Font.CheckGlyphs(words)
}

// words is a text that has been drawn for a canvas. It is drawn again only when something changes.
type words struct {
	key     wordsKey
	picture *art.Picture
	// size is in screen pixels. The picture has key.detail of its own pixels to each.
	size image.Point
}

type wordsKey struct {
	style         text.Style
	width, detail int
}

// set gives the words a style, and returns their size. They take up a width, in screen pixels, if they are wider than it
// or if the style has a Width. They are drawn in the window's own pixels, so that letters made of outlines are sharp.
func (w *words) set(c *stage.Canvas, style text.Style, width int) image.Point {
	const mostDetail, editingDetail = 8, 4
	detail := min(max(int(math.Ceil(c.Scale)), 1), mostDetail)
	if c.Editing { // The Scene view zooms too often for the words to be drawn again each time.
		detail = editingDetail
		if style.Font.IsPixel() {
			detail = 1
		}
	}
	key := wordsKey{style, width, detail}
	if key == w.key {
		return w.size
	}
	style.Size *= float64(detail)
	if style.Width > 0 || style.LabelSize().X > width*detail {
		style.Width = width * detail
	}
	*w = words{key: key}
	if label := style.Label(); label != nil {
		w.size = label.Size.Add(image.Pt(detail-1, detail-1)).Div(detail)
		w.picture = art.NewPicture(w.size.Mul(detail))
		for y := range label.Size.Y {
			copy(w.picture.Row(y), label.Row(y))
		}
	}
	return w.size
}

// draw draws the words at an anchor of a box.
func (w *words) draw(c *stage.Canvas, e *scene.Entity, anchor Anchor, box image.Rectangle, tint field.Color) {
	if w.picture != nil {
		c.Draw(e, anchor.place(w.size, box), w.picture, w.picture.Bounds(), tint)
	}
}
