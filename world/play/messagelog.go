package play

import (
	"fmt"
	"os"
	"slices"
)

// LogLevel is how serious a line of a Log is.
type LogLevel uint8

// The levels, from the least serious.
const (
	Info LogLevel = iota
	Warning
	Failure
)

// LogLine is one message in a Log.
type LogLine struct {
	Level LogLevel
	Text  string
	// Count is how many times in a row the message was added.
	Count int
}

// Log collects messages for the user, such as what scripts print. The editor's Console shows a Log.
type Log struct {
	// Lines holds the latest messages, oldest first.
	Lines []LogLine
	// Total counts every message ever added, so that a panel can tell when there are new ones.
	Total int
	// Echo, if set, is also given each message as it is added.
	Echo func(LogLine)
}

const mostLogLines = 10_000

// Add appends a message.
func (l *Log) Add(level LogLevel, text string) {
	l.Total++
	if l.Echo != nil {
		l.Echo(LogLine{level, text, 1})
	}
	if last := len(l.Lines) - 1; last >= 0 && l.Lines[last].Level == level && l.Lines[last].Text == text {
		l.Lines[last].Count++
		return
	}
	if len(l.Lines) >= mostLogLines {
		l.Lines = slices.Delete(l.Lines, 0, mostLogLines/10)
	}
	l.Lines = append(l.Lines, LogLine{level, text, 1})
}

// Print adds a message at the Info level.
func (l *Log) Print(text string) { l.Add(Info, text) }

// Warn adds each of some texts as a warning.
func (l *Log) Warn(texts []string) {
	for _, text := range texts {
		l.Add(Warning, text)
	}
}

// Report adds an error, if there is one, and says whether there was.
func (l *Log) Report(err error) bool {
	if err != nil {
		l.Add(Failure, err.Error())
	}
	return err != nil
}

// Clear drops all the lines.
func (l *Log) Clear() { l.Lines = nil }

// Print adds a message to the game's Log, or writes it to standard error if the game has no Log.
func (g *Game) Print(level LogLevel, text string) {
	if g.Log == nil {
		fmt.Fprintln(os.Stderr, text)
		return
	}
	g.Log.Add(level, text)
}
