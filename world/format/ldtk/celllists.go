package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/format/reprint"
)

// listStyle is the white space of a long list: after its opening bracket, between its lines, and before its closing one.
type listStyle struct{ lead, gap, trail string }

// styleOf returns the style of a list's text. An empty list gets LDtk's, for a member that follows a line break and an
// indent. A minified file has neither.
func styleOf(list, line string) listStyle {
	inside := strings.TrimSuffix(strings.TrimPrefix(list, "["), "]")
	lead := inside[:len(inside)-len(strings.TrimLeft(inside, reprint.WhiteSpace))]
	if lead != inside && reprint.LastLine(lead) != "" {
		return listStyle{lead, "," + lead, inside[len(strings.TrimRight(inside, reprint.WhiteSpace)):]}
	}
	if line == "" {
		return listStyle{gap: ","}
	}
	return listStyle{line + "\t", "," + line + "\t", line}
}

func (s listStyle) join(lines []string) field.Value {
	if len(lines) == 0 {
		return raw("[]")
	}
	return raw("[" + s.lead + strings.Join(lines, s.gap) + s.trail + "]")
}

// printValues prints an IntGrid. If the old list is as long, only the numbers in it are replaced.
func printValues(old, line string, values []int) field.Value {
	if len(values) > 0 && strings.Count(old, ",") == len(values)-1 && strings.ContainsAny(old, "0123456789") {
		text := make([]byte, 0, len(old))
		for _, value := range values {
			start := strings.IndexAny(old, "-0123456789")
			text = strconv.AppendInt(append(text, old[:start]...), int64(value), 10)
			old = old[start+strings.IndexAny(old[start:], ",]"+reprint.WhiteSpace):]
		}
		return raw(string(append(text, old...)))
	}
	const valuesPerLine = 35
	var lines []string
	for chunk := range slices.Chunk(values, valuesPerLine) {
		var text []byte
		for _, value := range chunk {
			text = strconv.AppendInt(append(text, ','), int64(value), 10)
		}
		lines = append(lines, string(text[1:]))
	}
	return styleOf(old, line).join(lines)
}

// savedTile is a tile in a layer's list.
type savedTile struct {
	corner, source image.Point
	flips          uint8
	alpha          uint8
	// rule laid the tile, from the cell with an index. A tile that was placed by hand has only the cell.
	rule, cell int
}

func (t listedTileData) saved() savedTile {
	saved := savedTile{corner: image.Pt(int(t.At[0]), int(t.At[1])), source: image.Pt(int(t.From[0]), int(t.From[1])), flips: t.Flips, alpha: alphaOf(t.Alpha)}
	if len(t.Origin) > 1 {
		saved.rule, saved.cell = t.Origin[0], t.Origin[1]
	} else if len(t.Origin) == 1 {
		saved.cell = t.Origin[0]
	}
	return saved
}

// listedTile is a tile with its text, and its place in the old list if it was there.
type listedTile struct {
	savedTile
	text     string
	oldIndex int
}

// tileList builds a layer's new list of tiles. Those that the old list has keep their text.
type tileList struct {
	old   []listedTile
	tiles []listedTile
	// unused has the indexes in old of each tile that has not been added again.
	unused map[savedTile][]int
	style  listStyle
	text   string
}

func readTileList(text, line string) (*tileList, error) {
	list, file := &tileList{unused: map[savedTile][]int{}, style: styleOf(text, line), text: text}, source{text: []byte(cmp.Or(text, "[]"))}
	var parts []rawRange
	if err := decode(file, file.whole(), &parts); err != nil {
		return nil, err
	}
	for i, part := range parts {
		var data listedTileData
		if err := decode(file, part, &data); err != nil {
			return nil, err
		}
		saved := data.saved()
		list.old = append(list.old, listedTile{saved, text[part.from:part.to], i})
		list.unused[saved] = append(list.unused[saved], i)
	}
	return list, nil
}

// add adds a tile. id is its number in its tileset, and opacity is its alpha as the file is to state it.
func (l *tileList) add(t savedTile, id int, opacity float64) {
	if same := l.unused[t]; len(same) > 0 {
		l.tiles, l.unused[t] = append(l.tiles, l.old[same[0]]), same[1:]
		return
	}
	origin := strconv.Itoa(t.cell)
	if t.rule != 0 {
		origin = strconv.Itoa(t.rule) + "," + origin
	}
	text := fmt.Sprintf(`{ "px": [%d,%d], "src": [%d,%d], "f": %d, "t": %d, "d": [%s], "a": %v }`,
		t.corner.X, t.corner.Y, t.source.X, t.source.Y, t.flips, id, origin, opacity)
	if l.style.lead == "" {
		text = strings.ReplaceAll(text, " ", "")
	}
	l.tiles = append(l.tiles, listedTile{t, text, len(l.old) + len(l.tiles)})
}

// print lists the tiles in LDtk's order, which is the order of drawing: by the rank of their rule, and then by cell.
func (l *tileList) print(ranks map[int]int) field.Value {
	slices.SortStableFunc(l.tiles, func(a, b listedTile) int { return cmp.Or(ranks[a.rule]-ranks[b.rule], a.cell-b.cell) })
	// The tiles of one stamp lie apart, so their order is free. Keeping it keeps the text.
	for start, end := 0, 0; start < len(l.tiles); start = end {
		first, overlap := l.tiles[start], false
		for end = start + 1; end < len(l.tiles) && l.tiles[end].rule == first.rule && l.tiles[end].cell == first.cell; end++ {
			overlap = overlap || l.tiles[end].corner == l.tiles[end-1].corner || l.tiles[end].oldIndex >= len(l.old)
		}
		if !overlap && first.oldIndex < len(l.old) {
			slices.SortFunc(l.tiles[start:end], func(a, b listedTile) int { return a.oldIndex - b.oldIndex })
		}
	}
	if l.text != "" && slices.Equal(l.tiles, l.old) {
		return raw(l.text)
	}
	lines := make([]string, len(l.tiles))
	for i, t := range l.tiles {
		lines[i] = t.text
	}
	return l.style.join(lines)
}
