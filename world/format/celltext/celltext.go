// Package celltext reads cells that a user has pasted as text. [Parse] takes any form that people copy, such as rows
// of tile characters, a list from a script or numbers from a spreadsheet. [Rows] is for a field that shows one
// character for each cell, where the text is laid over the cells just as it is.
package celltext

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tilewright/world/field"
	"tilewright/world/format/csvfile"
	"tilewright/world/tile"
)

// Lines splits text at line ends of any kind, and leaves out empty lines at its end.
func Lines(text string) []string {
	lines, _ := field.TextOf(text).AsRows() // Text always converts to rows.
	return lines
}

// Rows splits text into rows of characters. It drops spaces past the last column, and past the last row, that has
// anything else in it. Nobody can see those spaces, so they are not meant as empty cells.
func Rows(text string) []string {
	rows := withoutBlankEnd(Lines(text))
	length := func(row string) int { return utf8.RuneCountInString(norm.NFC.String(row)) }
	width := 0
	for _, row := range rows {
		width = max(width, length(strings.TrimRight(row, " \t")))
	}
	for i, row := range rows {
		trimmed := strings.TrimRight(row, " \t")
		rows[i] = trimmed + strings.Repeat(" ", min(len(row)-len(trimmed), width-length(trimmed)))
	}
	return rows
}

func withoutBlankEnd(rows []string) []string {
	for len(rows) > 0 && strings.TrimRight(rows[len(rows)-1], " \t") == "" {
		rows = rows[:len(rows)-1]
	}
	return rows
}

var (
	// quotedRow matches one row of tiles in a scene file or a script.
	quotedRow = regexp.MustCompile(`"([^"\n]*)"|'([^'\n]*)'`)
	// rowsKey matches the name and bracket before a list of rows, as in `"Tiles": [`.
	rowsKey = regexp.MustCompile(`\A\s*"?[\w.]+"?\s*[:=]\s*\[`)
	// fence matches a line that opens or closes a block of Markdown, or a script's long text.
	fence = regexp.MustCompile("(?m)^\\s*(```\\w*|\"\"\")\\s*$")
	// nestedRow matches the brackets between two lists in a list of lists.
	nestedRow = regexp.MustCompile(`\]\s*,?\s*\[`)
)

// maxPastedBytes is room for a 4096×4096 map of numbers.
const maxPastedBytes = 128 << 20

// Parse reads rows of tile characters or of tile numbers, whatever quotes, brackets or Markdown fences are around them.
// hex says whether the numbers' flip bits are those of a hexagonal map.
func Parse(text string, hex bool) (*tile.Grid, error) {
	if len(text) > maxPastedBytes {
		return nil, fmt.Errorf("pasted text is at most %d MB", maxPastedBytes>>20)
	}
	text = strings.Join(Lines(text), "\n")
	if strings.Contains(text, "```") || strings.Contains(text, `"""`) {
		text = fence.ReplaceAllString(text, "")
	}
	if key := rowsKey.FindString(text[:min(len(text), 200)]); key != "" {
		text = text[len(key)-1:]
	}
	rows := strings.Split(text, "\n")
	listed := strings.HasPrefix(strings.TrimSpace(text), "[")
	severalQuoted := func(row string) bool { return len(quotedRow.FindAllString(row, 2)) > 1 }
	// Quotes are around rows of tiles, unless a line has several pairs, which are a spreadsheet's numbers.
	if strings.ContainsAny(text, `"'`) && (listed || !slices.ContainsFunc(rows, severalQuoted)) {
		rows = nil
		for _, match := range quotedRow.FindAllStringSubmatch(text, -1) {
			rows = append(rows, match[1]+match[2])
		}
		return parseTiles(rows)
	}
	if listed {
		text = strings.Trim(nestedRow.ReplaceAllString(strings.Join(strings.Fields(text), ""), "\n"), "[],")
	}
	hasTabs := func(row string) bool { return strings.Contains(strings.TrimSpace(row), "\t") }
	switch {
	case listed || strings.ContainsAny(text, ",;") || slices.ContainsFunc(rows, hasTabs):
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

// parseTiles reads rows of tile characters, without the blank lines around them or the indent that they share.
func parseTiles(rows []string) (*tile.Grid, error) {
	indent := math.MaxInt
	for i, row := range rows {
		rows[i] = strings.TrimRight(strings.TrimLeft(row, "\t"), " \t\u00A0")
		if rows[i] != "" {
			indent = min(indent, len(rows[i])-len(strings.TrimLeft(rows[i], " ")))
		}
	}
	first := slices.IndexFunc(rows, func(row string) bool { return row != "" })
	if first < 0 {
		return nil, errors.New("there is nothing to paste; copy some cells, or rows of tiles as text")
	}
	rows = withoutBlankEnd(rows[first:])
	for i, row := range rows {
		rows[i] = row[min(indent, len(row)):]
	}
	cells, err := tile.Tiles.Parse(rows)
	if err != nil {
		return nil, fmt.Errorf("the pasted text: %w", err)
	}
	return cells, nil
}
