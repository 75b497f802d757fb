package text

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/unicode/norm"
)

// Typeface is one of the built-in fonts. A component's field of this type offers the first two.
type Typeface uint8

// The typefaces. All but Pixel are Go fonts, and Smooth is the one of medium weight.
const (
	Smooth Typeface = iota
	Pixel
	Regular
	Bold
	Italic
	BoldItalic
)

// Options implements field.Chooser.
func (Typeface) Options() []string { return []string{"Smooth", "Pixel"} }

// Font returns the typeface with only the system's fonts to fall back on. For a scene's text, use FontOf.
func (t Typeface) Font() *Font { return builtIn[t]() }

var builtIn = [...]func() *Font{
	Smooth: goFont(gomedium.TTF), Regular: goFont(goregular.TTF), Bold: goFont(gobold.TTF), Italic: goFont(goitalic.TTF), BoldItalic: goFont(gobolditalic.TTF),
	Pixel: sync.OnceValue(func() *Font { return &Font{face: pixelFace()} }),
}

func goFont(file []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		parsed, _ := parseOutlines(file, 0) // The built-in fonts are valid.
		return &Font{face: parsed}
	})
}

// Font is a face, and the places to look for the characters that it lacks.
type Font struct {
	face face
	// project has the fallback fonts of the scene's project. It is nil outside a scene.
	project *fallbackFolder
}

// IsPixel reports whether the font is made of pixels, and not of outlines.
func (f *Font) IsPixel() bool {
	_, is := f.face.(*bitmapFace)
	return is
}

// Fit returns the size at which the font is drawn when a size is asked for. For a pixel font, that is a whole multiple of
// its own size.
func (f *Font) Fit(size float64) float64 {
	if pixels, ok := f.face.(*bitmapFace); ok {
		return float64(pixels.size * pixels.scale(size))
	}
	return size
}

// Resolution is Fit for a label that will be scaled to any size. A pixel font that has all of the text is then sharpest at
// its own size.
func (f *Font) Resolution(text string, wanted float64) float64 {
	if f.IsPixel() && !strings.ContainsFunc(text, func(character rune) bool { return character >= ' ' && !f.face.has(character) }) {
		return f.Fit(0)
	}
	return f.Fit(wanted)
}

// faceFor returns the face that draws a letter with its marks, and the size that it needs to match the font. Last is the
// run before the letter, or nil.
func (f *Font) faceFor(cluster []rune, last *run, size float64) (face, float64) {
	if len(cluster) > 1 {
		cluster = []rune(norm.NFC.String(string(cluster)))
	}
	drawn := slices.DeleteFunc(slices.Clone(cluster), harfbuzz.IsDefaultIgnorable)
	hasAll := func(candidate face) bool {
		return !slices.ContainsFunc(drawn, func(character rune) bool { return !candidate.has(character) })
	}
	switch {
	case len(drawn) == 0 && last != nil: // A joiner belongs with the letters that it joins.
		return last.face, last.size
	case hasAll(f.face):
		return f.face, size
	}
	if f.IsPixel() { // A pixel font's size says little about how large it looks. Its lines' height says more.
		size = float64(f.face.metrics(size).height) / 64 * .85
	}
	smooth := builtIn[Smooth]().face
	if hasAll(smooth) || unicode.Is(unicode.Zs, drawn[0]) { // The shaper makes any space out of the usual one.
		return smooth, size
	}
	// Punctuation and the letters of one script stay in one font, where they can.
	if script := language.LookupScript(drawn[0]); last != nil && (script == last.script || !script.Strong()) && hasAll(last.face) {
		return last.face, size
	}
	for _, wanted := range [][]rune{drawn, drawn[:1]} {
		if found := f.fallback(wanted); found != nil {
			return found, size
		}
	}
	if f.IsPixel() {
		return smooth, size // It has a box to stand for the character.
	}
	return f.face, size
}
