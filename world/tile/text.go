package tile

import (
	"fmt"
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tilewright/physics/grid"
	"tilewright/world/panics"
)

// Tiles are written as ASCII digits and letters, then as Latin letters, and then as two blocks of Han characters. For
// each block these give its first tile number, and its first and last character.
const (
	asciiTiles = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

	latinFirst, latinStart, latinLast = len(asciiTiles), 0xC0, 0x24F
	hanFirst, hanStart, hanLast       = 460, 0x4E00, 0x9FFF
	farFirst, farStart, farLast       = hanFirst + hanLast - hanStart + 1, 0x20000, 0x2A6DF
)

// Rune is the character that stands for a tile.
func Rune(tile int) rune {
	switch {
	case tile < 0:
		return '.'
	case tile < latinFirst:
		return rune(asciiTiles[tile])
	case tile >= farFirst:
		return rune(tile - farFirst + farStart)
	case tile >= hanFirst:
		return rune(tile - hanFirst + hanStart)
	}
	r := rune(tile - latinFirst + latinStart)
	if r >= '×' {
		r++
	}
	if r >= '÷' {
		r++
	}
	return r
}

// FromRune is the tile that a character stands for.
func FromRune(r rune) (tile int, ok bool) {
	n := int(r)
	switch {
	case '0' <= r && r <= '9':
		return n - '0', true
	case 'a' <= r && r <= 'z':
		return n - 'a' + 10, true
	case 'A' <= r && r <= 'Z':
		return n - 'A' + 36, true
	case r == '.' || r == ' ' || r == '\u00A0':
		return None, true
	case latinStart <= r && r < '×':
		return n - latinStart + latinFirst, true
	case '×' < r && r < '÷':
		return n - latinStart + latinFirst - 1, true
	case '÷' < r && r <= latinLast:
		return n - latinStart + latinFirst - 2, true
	case hanStart <= r && r <= hanLast:
		return n - hanStart + hanFirst, true
	case farStart <= r && r <= farLast:
		return n - farStart + farFirst, true
	}
	return None, false
}

// TextKind says which part of the cells a text holds: their tiles or their turns. Either is written as one character for
// each cell.
type TextKind uint8

// The kinds of text.
const (
	Tiles TextKind = iota
	Turns
)

// Text writes one row of cells.
func (k TextKind) Text(cells []Cell) string { return string(k.appendText(nil, cells)) }

func (k TextKind) appendText(text []byte, cells []Cell) []byte {
	for _, cell := range cells {
		number := cell.Tile()
		if k == Turns {
			if number = int(cell.Turn()); number == 0 {
				number = None
			}
		}
		text = utf8.AppendRune(text, Rune(number))
	}
	return text
}

// Rows writes a grid, padded to a size.
func (k TextKind) Rows(g *Grid, size image.Point) []string {
	rows, dots := make([]string, size.Y), strings.Repeat(".", size.X)
	const bandRows = 8 * ChunkSide
	bands := (size.Y + bandRows - 1) / bandRows
	panics.Parallel(bands, bands, func(_, band int) {
		var cells [ChunkSide]Cell
		var text []byte
		for y := band * bandRows; y < min((band+1)*bandRows, size.Y); y++ {
			line, x := image.Rect(0, y, size.X, y+1), 0
			text = text[:0]
			for chunk := range g.FilledChunks(line) {
				chunk = chunk.Intersect(line)
				g.Read(grid.Row{Start: chunk.Min, Step: image.Pt(1, 0), Count: chunk.Dx()}, cells[:])
				text, x = k.appendText(append(text, dots[x:chunk.Min.X]...), cells[:chunk.Dx()]), chunk.Max.X
			}
			rows[y] = dots
			if x > 0 {
				text = append(text, dots[x:]...)
				rows[y] = string(text)
			}
		}
	})
	return rows
}

// RowError is a fault in one row of text.
type RowError struct {
	Row, Column int // from 0, as cells are
	Cause       string
}

func (e *RowError) Error() string {
	return fmt.Sprintf("row %d, column %d: %s", e.Row, e.Column, e.Cause)
}

// ParseRow reads row y into cells, which it reuses. A turn is read as the tile of its number.
func (k TextKind) ParseRow(y int, text string, cells []Cell) ([]Cell, error) {
	cells = cells[:0]
	for _, r := range norm.NFC.String(text) {
		number, ok := FromRune(r)
		switch {
		case len(cells) == MaxSide:
			return nil, &RowError{y, len(cells), fmt.Sprintf("a map is at most %d cells across", MaxSide)}
		case k == Turns && (!ok || number >= TurnCount):
			return nil, &RowError{y, len(cells), fmt.Sprintf("%q is not a turn; use . or 1 to 7, or 8 to f for a hexagon's sixths", r)}
		case !ok:
			return nil, &RowError{y, len(cells), fmt.Sprintf("%q is not a tile; use one character a cell, and . for an empty one", r)}
		}
		cells = append(cells, Of(number, AsDrawn))
	}
	return cells, nil
}

// Parse reads rows into a new grid as wide as the longest. A turn is read as the tile of its number.
func (k TextKind) Parse(rows []string) (*Grid, error) {
	if len(rows) > MaxSide {
		return nil, &RowError{MaxSide, 0, fmt.Sprintf("a map is at most %d cells down", MaxSide)}
	}
	g := NewGrid(image.Pt(0, len(rows)))
	var cells []Cell
	for y, text := range rows {
		var err error
		if cells, err = k.ParseRow(y, text, cells); err != nil {
			return nil, err
		}
		if len(cells) > g.Size().X {
			g.SetBounds(image.Rect(0, 0, len(cells), len(rows)))
		}
		g.Write(image.Pt(0, y), cells)
	}
	return g, nil
}

// notATile marks, in asciiCodes, a byte that is no tile's character.
const notATile = 0xFFFF

// asciiCodes is each byte's tile + 1, as chunks store it.
var asciiCodes = func() (codes [256]uint16) {
	for b := range codes {
		codes[b] = notATile
		if number, ok := FromRune(rune(b)); ok && b < utf8.RuneSelf {
			codes[b] = uint16(number + 1)
		}
	}
	return codes
}()

// latinCodes is the same for the characters up to latinLast, which take one or two bytes.
var latinCodes = func() (codes [latinLast + 1]uint16) {
	for r := range codes {
		codes[r] = notATile
		if number, ok := FromRune(rune(r)); ok {
			codes[r] = uint16(number + 1)
		}
	}
	return codes
}()

// codesOf reads a row of text into a buffer, as tile numbers plus 1. It returns false if the row is too long, or has a
// character that is no tile's.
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
	for at := 0; at < len(text); n++ {
		if n == len(into) {
			return nil, false
		}
		if n%len(dots) == 0 && strings.HasPrefix(text[at:], dots) && n+len(dots) <= len(into) { // Most of a layer is empty.
			clear(into[n:][:len(dots)])
			at, n = at+len(dots), n+len(dots)-1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size
		if r <= latinLast {
			into[n] = latinCodes[r]
		} else if number, ok := FromRune(r); ok {
			into[n] = uint16(number + 1)
		} else {
			return nil, false
		}
		if into[n] == notATile {
			return nil, false
		}
	}
	return into[:n], true
}

// ReadLayer is the fast way to make a grid from its Tiles and Turns texts. It calls goOn before each row, and returns
// nil if that returns false. It also returns nil for text that is not in the plain form; TextKind.Parse can then read
// that text, or say what is wrong with it.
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
