package csvfile

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

// hasHeadings says whether a text is a table with a row of headings and a column of row numbers, as pandas and R write
// by default. Both must count up, and the corner between them must be blank or left out. An export never looks like that,
// since it writes -1 for an empty cell.
func hasHeadings(text []byte, separator rune) bool {
	reader := newReader(text, separator)
	headings, err := nextFilled(reader)
	if err != nil {
		return false
	}
	hasCorner := strings.TrimSpace(headings[0]) == ""
	if hasCorner {
		headings = headings[1:]
	}
	var columns, rows counter
	for _, heading := range headings {
		if !columns.next(strings.TrimLeft(heading, "VX")) { // R names columns V1 or X1.
			return false
		}
	}
	for {
		record, err := nextFilled(reader)
		if err == io.EOF {
			return min(columns.count, rows.count) > 0 && max(columns.count, rows.count) > 1 // A lone 0 or 1 does not count up.
		}
		// With no corner, only the extra field in each row tells a table from a map.
		fits := len(record) == columns.count+1 || hasCorner && len(record) <= columns.count
		if err != nil || !fits || !rows.next(record[0]) {
			return false
		}
	}
}

// nextFilled reads the next record that has anything in it, without the blank fields at its end.
func nextFilled(reader *csv.Reader) (record []string, err error) {
	for len(record) == 0 && err == nil {
		record, err = reader.Read()
		for len(record) > 0 && strings.TrimSpace(record[len(record)-1]) == "" {
			record = record[:len(record)-1]
		}
	}
	return record, err
}

// counter follows numbers that count up from 0 or 1.
type counter struct{ first, count int }

// next says whether a text is the next number.
func (c *counter) next(text string) bool {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if c.count == 0 && number == 1 {
		c.first = 1
	}
	c.count++
	return err == nil && number == float64(c.first+c.count-1)
}
