package editor

import "slices"

// Level is how much a line of the log matters.
type Level uint8

// The levels.
const (
	Info Level = iota
	Warning
	Failure
)

// Line is one entry in the Console.
type Line struct {
	Level Level
	Text  string
	// Count is how many times in a row it was said.
	Count int
}

// Log is what the Console shows.
type Log struct {
	Lines []Line
	// Total counts all that was ever said, so that a panel can tell when there is more.
	Total int
	// Echo, if set, also gets each line as it comes.
	Echo func(Line)
}

const mostLines = 10_000

// Add says something at a level.
func (l *Log) Add(level Level, text string) {
	l.Total++
	if l.Echo != nil {
		l.Echo(Line{level, text, 1})
	}
	if last := len(l.Lines) - 1; last >= 0 && l.Lines[last].Level == level && l.Lines[last].Text == text {
		l.Lines[last].Count++
		return
	}
	if len(l.Lines) >= mostLines {
		l.Lines = slices.Delete(l.Lines, 0, mostLines/10)
	}
	l.Lines = append(l.Lines, Line{level, text, 1})
}

// Print says something in passing.
func (l *Log) Print(text string) { l.Add(Info, text) }

// Warn says each of some texts as a warning.
func (l *Log) Warn(texts []string) {
	for _, text := range texts {
		l.Add(Warning, text)
	}
}

// Report shows an error, if there is one, and says whether there was.
func (l *Log) Report(err error) bool {
	if err != nil {
		l.Add(Failure, err.Error())
	}
	return err != nil
}

// Clear empties the Console.
func (l *Log) Clear() { l.Lines = nil }
