package tiled

import (
	"bytes"
	"image"
	"io"
	"strconv"
	"strings"

	"tilewright/world/format/reprint"
	"tilewright/world/tile"
)

// decodesTo says whether a gid in the old file stands for a cell. Several patterns of flip bits can give the same
// turn.
func (g *gidEncoder) decodesTo(gid uint32, cell tile.Cell) bool {
	if gid&gidMask == 0 {
		return g.of(cell) == 0
	}
	return gid&gidMask|g.flags[g.byFlags[gid>>FlipShift]] == g.of(cell)
}

// patchBlock is like block, but keeps as much as it can of the old text of the same box. If the old text cannot be
// read, it calls block.
func (e *encoder) patchBlock(old []byte, box image.Rectangle) []byte {
	turns := len(e.turns)
	source, err := e.unpack.open(e.data, old)
	var text []byte
	if err == nil && e.data.get("encoding") == "base64" {
		text, err = e.patchPacked(source, old, box)
	} else if err == nil {
		text, err = e.patchText(source, old, box)
	}
	if err != nil || source.read(make([]uint32, 1)) != io.EOF {
		e.turns = e.turns[:turns]
		return e.block(box)
	}
	return text
}

// patchPacked re-encodes a base64 block. If no cell has changed it returns the old text, since compressing the same
// cells again could give different bytes.
func (e *encoder) patchPacked(source gidReader, old []byte, box image.Rectangle) ([]byte, error) {
	gids, changed, turns, start := make([]uint32, box.Dx()), false, len(e.turns), 0
	unusual := map[int]uint32{}
	for row := range e.rows(box) {
		if err := source.read(gids); err != nil {
			return nil, err
		}
		for x, cell := range row {
			switch {
			case gids[x] == e.of(cell):
			case e.decodesTo(gids[x], cell):
				unusual[start+x] = gids[x]
			default:
				changed = true
			}
		}
		start += len(row)
	}
	if !changed {
		return old, nil
	}
	e.turns = e.turns[:turns]
	return e.base64(box, spacingOf(old, "base64", 0), unusual), nil
}

// patchText rewrites only the gids that have changed.
func (e *encoder) patchText(source gidReader, old []byte, box image.Rectangle) ([]byte, error) {
	var text []byte
	gids, copied, isCSV := make([]uint32, box.Dx()), 0, e.data.get("encoding") == "csv"
	if e.json {
		text = append(make([]byte, 0, len(old)+len(old)/64), '[')
	}
	for row := range e.rows(box) {
		// These readers find a changed cell's text. They do work only in the rare rows that have changed.
		csv, tags, found := csvReader{textReader{old, source.offset()}}, tagReader{textReader{old, source.offset()}}, 0
		if err := source.read(gids); err != nil {
			return nil, err
		}
		for x, cell := range row {
			if gids[x] == e.of(cell) || e.decodesTo(gids[x], cell) {
				continue
			}
			var start, end int
			if isCSV {
				start, end = csv.spanOf(gids[found : x+1])
				text = strconv.AppendUint(append(text, old[copied:start]...), uint64(e.of(cell)), 10)
			} else {
				start, end = tags.spanOf(gids[found : x+1])
				text = append(strconv.AppendUint(append(append(text, old[copied:start]...), ` gid="`...), uint64(e.of(cell)), 10), '"')
			}
			copied, found = end, x+1
		}
	}
	switch {
	case e.json:
		return append(append(text, old[copied:]...), ']'), nil
	case copied == 0:
		return old, nil
	}
	return append(text, old[copied:]...), nil
}

const digits = "0123456789"

// spanOf advances over some gids that are known to be valid, and returns where the digits of the last one are.
func (r *csvReader) spanOf(gids []uint32) (start, end int) {
	_ = r.read(gids[:len(gids)-1])
	for start = r.at; r.text[start]-'0' > 9; {
		start++
	}
	for end = start; end < len(r.text) && r.text[end]-'0' <= 9; {
		end++
	}
	_ = r.read(gids[len(gids)-1:])
	return start, end
}

// spanOf advances over some gids that are known to be valid, and returns where the attributes of the last one are.
func (r *tagReader) spanOf(gids []uint32) (start, end int) {
	_ = r.read(gids)
	start = r.at + len("tile")
	tag, _, _ := bytes.Cut(r.text[start:], []byte(">"))
	return start, start + len(bytes.TrimRight(tag, "/"+reprint.WhiteSpace))
}

// spacing is the white space and commas around the cells in a layer's text.
type spacing struct{ lead, comma, rowEnd, trail string }

// usualSpacing is the spacing that Tiled writes in XML. In JSON it puts each row on a line.
func usualSpacing(encoding string, json bool) spacing {
	switch {
	case encoding == "base64" && json:
		return spacing{}
	case encoding == "base64":
		return spacing{lead: "\n   ", trail: "\n  "}
	case json:
		return spacing{"\n", ",", ",\n", ""}
	}
	return spacing{"\n", ",", ",\n", "\n"}
}

// spacingOf detects the spacing in the text of a block that is width cells wide.
func spacingOf(text []byte, encoding string, width int) spacing {
	cells := strings.TrimLeft(asString(text), reprint.WhiteSpace)
	s := spacing{lead: string(text[:len(text)-len(cells)]), comma: ",", rowEnd: ",", trail: reprint.SpaceBefore(text, int64(len(text)))}
	for i := 0; i < width && encoding == "csv"; i++ {
		gap := strings.TrimLeft(cells, digits+".")
		cells = strings.TrimLeft(gap, ","+reprint.WhiteSpace)
		gap = gap[:len(gap)-len(cells)]
		if cells == "" || strings.Count(gap, ",") != 1 {
			break
		}
		s.rowEnd = gap
		if i == 0 && width > 1 {
			s.comma = gap
		}
	}
	return s
}

// respace converts the output of encoder.csv to this spacing.
func (s spacing) respace(text []byte) []byte {
	if s.lead != "\n" || s.comma != "," || s.rowEnd != ",\n" {
		text = []byte(s.lead + strings.NewReplacer(",\n", s.rowEnd, ",", s.comma).Replace(strings.TrimPrefix(asString(text), "\n")))
	}
	return append(text, s.trail...)
}
