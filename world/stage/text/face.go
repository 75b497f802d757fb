package text

import (
	"image"
	"sync"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/math/fixed"
)

// facesLock is held while any face is in use. Faces keep caches, and scenes on several goroutines share the built-in ones.
var facesLock sync.Mutex

// face is the glyphs of one font file.
type face interface {
	has(character rune) bool
	metrics(size float64) metrics
	// shape appends the glyphs of a run, in the order of the text.
	shape(glyphs []glyph, r run) []glyph
	// draw draws a glyph in white, from a point on the baseline.
	draw(letters *image.RGBA, g glyph, at fixed.Point26_6)
}

// metrics are the heights of a line: above its baseline, below it, and from its top to the next line's.
type metrics struct{ ascent, descent, height fixed.Int26_6 }

// run is a part of a paragraph that is shaped in one piece.
type run struct {
	paragraph  []rune
	start, end int
	face       face
	size       float64
	script     language.Script
	// level is odd where the text runs from right to left.
	level bidi.Level
}

// glyph is one shape in a line.
type glyph struct {
	face face
	// id is the glyph's number in an outline face, and its character in a bitmap face.
	id   uint32
	size float64
	// index is the place in the paragraph of the first rune that the glyph stands for.
	index   int
	level   bidi.Level
	advance fixed.Int26_6
	offset  fixed.Point26_6
	// above and below are how far its ink reaches from the baseline.
	above, below fixed.Int26_6
	// missing is true if it is the box that stands for a character which no font has.
	missing bool
}
