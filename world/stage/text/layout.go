package text

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/image/math/fixed"
)

// noLimit is the width of text that does not wrap.
const noLimit fixed.Int26_6 = math.MaxInt32

// line is one line of text, with its glyphs from left to right.
type line struct {
	metrics
	text        []rune
	glyphs      []glyph
	width       fixed.Int26_6
	rightToLeft bool
	// shown is the index in the line's paragraph from which glyphs are hidden.
	shown int
	// start is the index in the paragraph at which the line starts. wrapped is false for the paragraph's last line.
	start   int
	wrapped bool
}

// paragraph is the text between two line breaks, with its glyphs in the order of the text.
type paragraph struct {
	text        []rune
	glyphs      []glyph
	rightToLeft bool
	breaks      segmenter.Segmenter
}

// layOut breaks the text into lines: at its line breaks, and where a line would be wider than a limit.
func (s Style) layOut(limit fixed.Int26_6) (lines []line) {
	font, shown := s.font(), utf8.RuneCountInString(s.Text)-s.Hidden
	usual := font.face.metrics(s.Size)
	for text := range strings.SplitSeq(s.Text, "\n") {
		p := font.shape([]rune(strings.TrimSuffix(text, "\r")), s.Size)
		start, rest := 0, p.glyphs
		for _, end := range p.lineEnds(limit) {
			drawn := end
			for end < len(p.text) && drawn > start && isBlank(p.text[drawn-1]) { // The spaces at which a line wraps take no room.
				drawn--
			}
			made := line{metrics: usual, text: p.text[start:drawn], rightToLeft: p.rightToLeft, shown: shown, start: start, wrapped: end < len(p.text)}
			for ; len(rest) > 0 && rest[0].index < end; rest = rest[1:] {
				if rest[0].index < drawn {
					made.add(rest[0], rest[0].face != font.face)
				}
			}
			reorder(made.glyphs)
			lines, start = append(lines, made), end
		}
		shown -= utf8.RuneCountInString(text) + 1
	}
	return lines
}

// add puts a glyph at the end of a line. One from a fallback font makes the line taller if it would not fit.
func (l *line) add(g glyph, fallback bool) {
	l.glyphs = append(l.glyphs, g)
	l.width = min(l.width+g.advance, noLimit/2)
	if fallback {
		above, below := max(g.above-l.ascent, 0), max(g.below-l.descent, 0)
		l.metrics = metrics{l.ascent + above, l.descent + below, l.height + above + below}
	}
}

// widenTo shares the room that a wrapped line has to spare among its spaces.
func (l *line) widenTo(width fixed.Int26_6) {
	if !l.wrapped || l.width >= width {
		return
	}
	var spaces []*glyph
	for i, g := range l.glyphs {
		if l.text[g.index-l.start] == ' ' {
			spaces = append(spaces, &l.glyphs[i])
		}
	}
	for i, space := range spaces {
		share := (width - l.width) / fixed.Int26_6(len(spaces)-i)
		space.advance, l.width = space.advance+share, l.width+share
	}
}

func isBlank(character rune) bool {
	return character == ' ' || character == '\t' || character == '\u3000'
}

// shape turns a paragraph into glyphs.
func (f *Font) shape(text []rune, size float64) *paragraph {
	p := &paragraph{text: text}
	if len(text) == 0 {
		return p
	}
	// A tab is as wide as four spaces.
	spaced := []rune(strings.ReplaceAll(string(text), "\t", " "))
	p.breaks.Init(spaced)
	levels := levelsOf(spaced)
	p.rightToLeft = levels[0]%2 == 1
	var runs []run
	for clusters := p.breaks.GraphemeIterator(); clusters.Next(); {
		cluster := clusters.Grapheme()
		next := run{paragraph: spaced, start: cluster.Offset, end: cluster.Offset + len(cluster.Text), level: levels[cluster.Offset+1], script: language.LookupScript(cluster.Text[0])}
		var last *run
		if len(runs) > 0 {
			last = &runs[len(runs)-1]
		}
		next.face, next.size = f.faceFor(cluster.Text, last, size)
		switch {
		case last == nil || last.face != next.face || last.level != next.level:
			runs = append(runs, next)
		case !last.script.Strong():
			last.end, last.script = next.end, next.script
		case last.script == next.script || !next.script.Strong():
			last.end = next.end
		default:
			runs = append(runs, next)
		}
	}
	for _, r := range runs {
		p.glyphs = r.face.shape(p.glyphs, r)
	}
	for i, g := range p.glyphs {
		if text[g.index] == '\t' {
			p.glyphs[i].advance *= 4
		}
	}
	return p
}

// levelsOf returns the paragraph's own level in Unicode's bidirectional algorithm, and then that of each rune.
func levelsOf(text []rune) []bidi.Level {
	levels := make([]bidi.Level, len(text)+1)
	if slices.Max(text) < '\u0590' { // Nothing before Hebrew runs from right to left.
		return levels
	}
	// The library does not tell a paragraph's level, but a space at its start is given that level.
	var algorithm bidi.Paragraph
	runs := algorithm.Segment(append([]rune{' '}, text...), bidi.Neutral)
	for i := range runs.NumRuns() {
		for r, at := runs.Run(i), runs.Run(i).Start; at < r.End; at++ {
			levels[at] = r.Level
		}
	}
	return levels
}

// lineEnds returns the index at which each line of the paragraph ends. Lines end between words, by Unicode's rules. A word
// that is wider than the limit is broken between letters.
func (p *paragraph) lineEnds(limit fixed.Int26_6) (ends []int) {
	if limit == noLimit || len(p.text) == 0 {
		return []int{len(p.text)}
	}
	before := make([]int64, len(p.text)+1) // The width of all that comes before each rune.
	startsGlyph := make([]bool, len(p.text)+1)
	for _, g := range p.glyphs {
		before[g.index+1] += int64(g.advance)
		startsGlyph[g.index] = true
	}
	for i := range p.text {
		before[i+1] += before[i]
	}
	start := 0
	fits := func(end int) bool { return before[end]-before[start] <= int64(limit) }
	for words := p.breaks.LineIterator(); words.Next(); {
		word := words.Line()
		end := word.Offset + len(word.Text)
		for end > word.Offset && isBlank(p.text[end-1]) {
			end--
		}
		if !fits(end) && word.Offset > start && end > word.Offset {
			start = word.Offset
			ends = append(ends, start)
		}
		for at, last := word.Offset+1, start; at <= end && !fits(end); at++ {
			if at < end && (!startsGlyph[at] || unicode.IsMark(p.text[at])) {
				continue
			}
			if !fits(at) && last > start {
				start = last
				ends = append(ends, start)
			}
			last = at
		}
	}
	return append(ends, len(p.text))
}

// reorder puts a line's glyphs from the order of the text into the order on the page, by rule L2 of the bidirectional
// algorithm: from the highest level down to 1, each stretch at that level or higher is reversed.
func reorder(glyphs []glyph) {
	var highest bidi.Level
	for _, g := range glyphs {
		highest = max(highest, g.level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(glyphs); start++ {
			end := start
			for end < len(glyphs) && glyphs[end].level >= level {
				end++
			}
			slices.Reverse(glyphs[start:end])
			start = end
		}
	}
}
