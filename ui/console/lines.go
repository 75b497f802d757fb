package console

import (
	"strings"

	"tilewright/ui"
	"tilewright/world/play"
)

// row is one line on screen: all of an entry, or a part of one that is long.
type row struct {
	text  string
	entry int
	first bool
}

type filter struct {
	search string
	hidden [len(levels)]bool
}

// lines is the log broken into rows of one height, so that only those in view need be drawn.
type lines struct {
	filter filter
	rows   []row
	counts [len(levels)]int
	source
}

// source is all that the rows depend on.
type source struct {
	filtered                filter
	total, entries, columns int
}

func (l *lines) update(log *play.Log, columns int) {
	now := source{l.filter, log.Total, len(log.Lines), columns}
	if now == l.source {
		return
	}
	l.source, l.rows, l.counts = now, l.rows[:0], [len(levels)]int{}
	for entry, line := range log.Lines {
		l.counts[line.Level] += line.Count
		if l.filter.hidden[line.Level] || l.filter.search != "" && !ui.Matches(line.Text, l.filter.search) {
			continue
		}
		for rest, first := strings.TrimRight(line.Text, "\r\n"), true; first || rest != ""; first = false {
			var text string
			text, rest = wrap(rest, columns)
			l.rows = append(l.rows, row{text, entry, first})
		}
	}
}

// wrap cuts a row off a text: at a line break, else after the last space that fits, else where the row is full.
func wrap(text string, columns int) (row, rest string) {
	for at, character := range text {
		if character == '\n' {
			return text[:at], text[at+1:]
		}
		if columns--; columns < 0 {
			if space := strings.LastIndexByte(text[:at], ' '); space > at/2 {
				at = space + 1
			}
			return text[:at], text[at:]
		}
	}
	return text, ""
}

// text is every entry that is listed.
func (l *lines) text(log *play.Log) string {
	var all strings.Builder
	for _, r := range l.rows {
		if r.first {
			all.WriteString(log.Lines[r.entry].Text + "\n")
		}
	}
	return all.String()
}
