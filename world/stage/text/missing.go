package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/unicode/norm"
)

// eachGlyph shapes a text, and visits every glyph with the characters of its cluster.
func (f *Font) eachGlyph(text string, visit func(g glyph, characters []rune)) {
	const anySize = 16
	facesLock.Lock()
	defer facesLock.Unlock()
	for line := range strings.SplitSeq(text, "\n") {
		p := f.shape([]rune(line), anySize)
		next := 0
		for _, g := range p.glyphs {
			for next < len(p.glyphs) && p.glyphs[next].index <= g.index {
				next++
			}
			end := len(p.text)
			if next < len(p.glyphs) {
				end = p.glyphs[next].index
			}
			visit(g, p.text[g.index:end])
		}
	}
}

// CheckGlyphs returns an error that names the characters of a text which neither the font nor any fallback can draw.
func (f *Font) CheckGlyphs(text string) error {
	const mostNamed = 5
	var names []string
	seen := map[rune]bool{}
	f.eachGlyph(text, func(g glyph, characters []rune) {
		for _, character := range characters {
			if g.missing && !seen[character] && !g.face.has(character) && !unicode.IsControl(character) && !harfbuzz.IsDefaultIgnorable(character) {
				seen[character] = true
				names = append(names, fmt.Sprintf("%q (%U)", character, character))
			}
		}
	})
	if len(names) == 0 {
		return nil
	}
	if len(names) > mostNamed {
		names = append(slices.Clip(names[:mostNamed]), fmt.Sprintf("and %d more", len(names)-mostNamed))
	}
	return fmt.Errorf("no font has a glyph for %s; put one that does in the project's %s folder", strings.Join(names, ", "), FallbackFolder)
}

// Usage is what some texts take from one font: characters, and the glyphs that those were shaped into.
type Usage struct {
	Characters map[rune]bool
	Glyphs     map[uint32]bool
}

// Borrowed is what some texts take from fallback fonts.
type Borrowed map[*File]Usage

// Add notes what a text in a font takes from others.
func (b Borrowed) Add(f *Font, text string) {
	f.eachGlyph(text, func(g glyph, characters []rune) {
		from, ok := g.face.(*outlineFace)
		if !ok || from.file == nil {
			return
		}
		if _, known := b[from.file]; !known {
			b[from.file] = Usage{map[rune]bool{}, map[uint32]bool{}}
		}
		b[from.file].Glyphs[g.id] = true
		for _, character := range string(characters) + norm.NFC.String(string(characters)) {
			b[from.file].Characters[character] = true
		}
	})
}
