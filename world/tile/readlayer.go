package tile

import (
	"image"
	"strings"
	"unicode/utf8"
)

// notATile is in asciiCodes for a character that stands for none.
const notATile = 0xFFFF

// asciiCodes is each byte's tile + 1, as chunks store it.
var asciiCodes = func() (codes [256]uint16) {
	for b := range codes {
		if number, ok := FromRune(rune(b)); ok && b < utf8.RuneSelf {
			codes[b] = uint16(number + 1)
		} else {
			codes[b] = notATile
		}
	}
	return codes
}()

// codesOf reads a row of nothing but tiles' characters into a buffer.
func codesOf(text string, into []uint16) ([]uint16, bool) {
	if len(text) <= len(into) {
		var seen uint16
		for i := range len(text) {
			into[i] = asciiCodes[text[i]]
			seen |= into[i]
		}
		if seen != notATile {
			return into[:len(text)], true
		}
	}
	const dots = "................................"
	n := 0
	for len(text) > 0 {
		if strings.HasPrefix(text, dots) && n+len(dots) <= len(into) { // Most of a layer is empty.
			clear(into[n:][:len(dots)])
			text, n = text[len(dots):], n+len(dots)
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		number, ok := FromRune(r)
		if !ok || n == len(into) {
			return nil, false
		}
		into[n], n, text = uint16(number+1), n+1, text[size:]
	}
	return into[:n], true
}

// ReadLayer makes a grid of a size from its Tiles and Turns in one pass, asking before each row
// whether to go on. It gives nil if stopped, and for text that needs Parse to mend it or to say what is wrong.
func ReadLayer(size image.Point, tiles, turns []string, goOn func() bool) *Grid {
	if len(tiles) > size.Y || len(turns) > size.Y {
		return nil
	}
	g, buffer := NewGrid(size), make([]uint16, size.X)
	for y, text := range tiles {
		codes, ok := codesOf(text, buffer)
		if !ok || !goOn() {
			return nil
		}
		for x := 0; x < len(codes); x += ChunkSide {
			var part tileRow
			copy(part[:], codes[x:])
			if part != (tileRow{}) {
				s, _ := g.locate(image.Pt(x, y))
				*g.writable(s).row(y & chunkMask) = part
			}
		}
	}
	for y, text := range turns {
		codes, ok := codesOf(text, buffer)
		if !ok || !goOn() {
			return nil
		}
		for x, code := range codes {
			if code <= 1 {
				continue
			}
			if code > TurnCount {
				return nil
			}
			if s, i := g.locate(image.Pt(x, y)); s.chunk.at(i) != Empty {
				s.chunk.set(i, Of(s.chunk.at(i).Tile(), Turn(code-1)))
			}
		}
	}
	return g
}
