package editor

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/format/csvfile"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var cellClipboardMembers = []*field.Member{
	field.Method("MoveCells(right, down)", "Moves the selected cells by some columns and rows. Moved again, they give back what they covered."),
	field.Method("DeleteCells()", "Empties the selected cells."),
	field.Method("CopyCells()", "Copies the selected cells, for this map or another, and gives them as text."),
	field.Method("CutCells()", "Copies the selected cells, empties them and gives them as text."),
	field.Method("PasteCells(cell, text=None)", "Pastes with the top left on a cell, and selects that: what was copied, or else rows of Tiles or of numbers with commas."),
}

// copiedCells is the last copy, and the text that stands for it on the system's clipboard.
type copiedCells struct {
	clip *paint.Clip
	text string
}

// MoveCells moves the selected cells by some columns and rows.
func (v *SceneView) MoveCells(right, down int) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		if by := image.Pt(right, down); !by.In(image.Rect(-tile.MaxSide, -tile.MaxSide, tile.MaxSide, tile.MaxSide)) {
			return fmt.Errorf("cells move by less than %d columns and rows, not %d, %d", tile.MaxSide, right, down)
		}
		return v.Painter.Selection.Move(m, image.Pt(right, down))
	})
}

// DeleteCells empties the selected cells.
func (v *SceneView) DeleteCells() error { return v.onMap(v.Painter.Selection.Delete) }

// CopyCells copies the selected cells and gives them as text.
func (v *SceneView) CopyCells() (string, error) { return v.keep(v.Painter.Selection.Copy) }

// CutCells copies the selected cells, empties them and gives them as text.
func (v *SceneView) CutCells() (string, error) { return v.keep(v.Painter.Selection.Cut) }

func (v *SceneView) keep(take func(*tilemap.Tilemap) (*paint.Clip, error)) (text string, err error) {
	err = v.onMap(func(m *tilemap.Tilemap) error {
		clip, err := take(m)
		if err == nil {
			text = clip.Text()
			v.copied = copiedCells{clip, text}
		}
		return err
	})
	return text, err
}

// clipFor is the last copy, with its turns, layers and tilesets, if a text is that one's or is empty. Otherwise it reads the text.
func (v *SceneView) clipFor(m *tilemap.Tilemap, text string) (*paint.Clip, error) {
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "").Replace(text)
	if v.copied.clip != nil && (text == "" || strings.TrimSpace(lines) == strings.TrimSpace(v.copied.text)) {
		return v.copied.clip, nil
	}
	cells, err := parseCells(lines, m.Map().Shape == tilemap.Hex)
	if err != nil {
		return nil, err
	}
	v.editor.Log.Warn(csvfile.HeadingNotes("the pasted text", cells))
	return paint.ClipOf(cells), nil
}

// PasteCells pastes with the top left on a cell.
func (v *SceneView) PasteCells(cell image.Point, text string) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		clip, err := v.clipFor(m, text)
		if err != nil {
			return err
		}
		return v.Painter.PasteAt(m, clip, cell)
	})
}

// BeginPaste makes what a text stands for follow the pointer, until a press drops it.
func (v *SceneView) BeginPaste(text string) error {
	return v.onMap(func(m *tilemap.Tilemap) error {
		clip, err := v.clipFor(m, text)
		if err != nil {
			return err
		}
		return v.Painter.BeginPaste(m, clip)
	})
}

// SlowPaste says whether BeginPaste may take long enough to need a progress bar.
func (v *SceneView) SlowPaste(text string) bool {
	const longText = 1 << 19
	return len(text) > longText || v.copied.clip != nil && v.copied.clip.Slow()
}

var (
	// quotedRow is a row of Tiles in a scene file or a script.
	quotedRow = regexp.MustCompile(`"([^"\n]*)"|'([^'\n]*)'`)
	// rowsKey is what comes before a list of rows there, and fence is round a block of Markdown.
	rowsKey = regexp.MustCompile(`\A\s*"?[\w.]+"?\s*[:=]\s*\[`)
	fence   = regexp.MustCompile("(?m)^\\s*(```\\w*|\"\"\")\\s*$")
	// nestedRow ends each list in a list of lists.
	nestedRow = regexp.MustCompile(`\]\s*,?\s*\[`)
)

// maxPastedBytes is room for a 4096×4096 map of numbers.
const maxPastedBytes = 128 << 20

// parseCells reads rows of Tiles, or of numbers, however they are wrapped. Lines end in \n alone.
func parseCells(text string, hex bool) (*tile.Grid, error) {
	if len(text) > maxPastedBytes {
		return nil, fmt.Errorf("pasted text is at most %d MB", maxPastedBytes>>20)
	}
	if strings.Contains(text, "```") || strings.Contains(text, `"""`) {
		text = fence.ReplaceAllString(text, "")
	}
	if key := rowsKey.FindString(text[:min(len(text), 200)]); key != "" {
		text = text[len(key)-1:]
	}
	rows := strings.Split(text, "\n")
	listed := strings.HasPrefix(strings.TrimSpace(text), "[")
	quoted := func(row string) bool { return len(quotedRow.FindAllString(row, 2)) > 1 }
	if strings.ContainsAny(text, `"'`) && (listed || !slices.ContainsFunc(rows, quoted)) { // Several to a line are a spreadsheet's numbers.
		rows = nil
		for _, match := range quotedRow.FindAllStringSubmatch(text, -1) {
			rows = append(rows, match[1]+match[2])
		}
		return parseTiles(rows)
	}
	if listed {
		text = strings.Trim(nestedRow.ReplaceAllString(strings.Join(strings.Fields(text), ""), "\n"), "[],")
	}
	parted := func(row string) bool { return strings.Contains(strings.TrimSpace(row), "\t") }
	switch {
	case listed || strings.ContainsAny(text, ",;") || slices.ContainsFunc(rows, parted):
	case strings.Contains(text, "-1"): // No tile is written with a dash, so these are numbers with spaces between.
		for i, row := range rows {
			rows[i] = strings.Join(strings.Fields(row), ",")
		}
		text = strings.Join(rows, "\n")
	case spacedNumbers(rows):
		return nil, errors.New("the pasted text could be tile numbers, or tiles with gaps; put commas between numbers, or . for an empty cell")
	default:
		return parseTiles(rows)
	}
	return csvfile.Parse("the pasted text", []byte(text), hex)
}

// spacedNumbers says whether every row that is not blank is the same count of several numbers, with spaces between.
func spacedNumbers(rows []string) bool {
	count := 0
	for _, row := range rows {
		if strings.Trim(row, "0123456789 \t") != "" {
			return false
		}
		own := len(strings.Fields(row))
		if own > 0 && count > 0 && own != count {
			return false
		}
		count = max(count, own)
	}
	return count > 1
}

// parseTiles leaves out blank lines round the rows, and the indent that they share.
func parseTiles(rows []string) (*tile.Grid, error) {
	indent, first, last := -1, -1, 0
	for i, row := range rows {
		rows[i] = strings.TrimRight(strings.TrimLeft(row, "\t"), " \t\u00A0")
		if own := len(rows[i]) - len(strings.TrimLeft(rows[i], " ")); rows[i] != "" {
			last = i
			if first < 0 {
				first, indent = i, own
			}
			indent = min(indent, own)
		}
	}
	if first < 0 {
		return nil, errors.New("there is nothing to paste; copy some cells, or rows of tiles as text")
	}
	rows = rows[first : last+1]
	for i, row := range rows {
		rows[i] = row[min(indent, len(row)):]
	}
	cells, err := tile.Tiles.Parse(rows)
	if err != nil {
		return nil, fmt.Errorf("the pasted text: %w", err)
	}
	return cells, nil
}
