package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// eachGlyph shapes a text, and visits every glyph with the first character that it stands for.
func (f *Font) eachGlyph(text string, visit func(g glyph, character rune)) {
	const anySize = 16
	facesLock.Lock()
	defer facesLock.Unlock()
	for line := range strings.SplitSeq(text, "\n") {
		p := f.shape([]rune(line), anySize)
		for _, g := range p.glyphs {
			at := g.index
			for g.missing && at+1 < len(p.text) && g.face.has(p.text[at]) { // It is one of the letter's marks that is missing.
				at++
			}
			visit(g, p.text[at])
		}
	}
}

// CheckGlyphs returns an error that names the characters of a text which neither the font nor any fallback can draw.
func (f *Font) CheckGlyphs(text string) error {
	const mostNamed = 5
	var names []string
	seen := map[rune]bool{}
	f.eachGlyph(text, func(g glyph, character rune) {
		if g.missing && !seen[character] && !unicode.IsControl(character) {
			seen[character] = true
			names = append(names, fmt.Sprintf("%q (%U)", character, character))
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

// Borrowed is the glyphs that some texts take from fallback fonts, by their numbers in each font.
type Borrowed map[*File]map[uint32]bool

// Add notes the glyphs that a text in a font takes from others.
func (b Borrowed) Add(f *Font, text string) {
	f.eachGlyph(text, func(g glyph, _ rune) {
		if from, ok := g.face.(*outlineFace); ok && from.file != nil {
			if b[from.file] == nil {
				b[from.file] = map[uint32]bool{}
			}
			b[from.file][g.id] = true
		}
	})
}
