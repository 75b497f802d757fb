package csvfile

import (
	"io"
	"strconv"
	"strings"
)

// hasHeadings says whether a text is a table with a row of headings and a column of row numbers, as pandas and R write
// by default. Both must count up, and the corner between them must be blank or left out. An export never looks like that,
// since it writes -1 for an empty cell.
func hasHeadings(text []byte, separator rune) bool {
	reader := newReader(text, separator)
	headings, err := reader.Read()
	if err != nil {
		return false
	}
	if strings.TrimSpace(headings[0]) == "" {
		headings = headings[1:]
	}
	var columns, rows counter
	for _, heading := range headings {
		if !columns.next(strings.TrimLeft(heading, "VX")) { // R names columns V1 or X1.
			return false
		}
	}
	for {
		record, err := reader.Read()
		switch {
		case err == io.EOF:
			return min(columns.count, rows.count) > 0 && max(columns.count, rows.count) > 1 // A lone 0 or 1 does not count up.
		case err == nil && isBlank(record):
		case err != nil || len(record) != columns.count+1 || !rows.next(record[0]):
			return false
		}
	}
}

// counter follows numbers that count up from 0 or 1.
type counter struct{ first, count int }

// next says whether a text is the next number.
func (c *counter) next(text string) bool {
	number, err := strconv.Atoi(strings.TrimSpace(text))
	if c.count == 0 && number == 1 {
		c.first = 1
	}
	c.count++
	return err == nil && number == c.first+c.count-1
}
