package texteditor

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Place is a position in a file. Its line and column count from 1, and are 0 if they are not known.
type Place struct {
	Path         string
	Line, Column int
}

var position = regexp.MustCompile(`(?i)(\.star):(\d{1,9})(?::(\d{1,9}))?`)

// PlaceIn finds the first place in a script that a line of text names, as in "  at enemies/bat.star:12:5 in Update". A
// relative path is looked for in each of some folders.
func PlaceIn(text string, folders ...string) (Place, bool) {
	const longest = 4096
	match := position.FindStringSubmatchIndex(text[:min(len(text), longest)])
	if match == nil {
		return Place{}, false
	}
	var at Place
	at.Line, _ = strconv.Atoi(text[match[4]:match[5]]) // The pattern has matched a few digits.
	if match[6] >= 0 {
		at.Column, _ = strconv.Atoi(text[match[6]:match[7]])
	}
	// A name may have spaces, so it is the longest run of words that names a file.
	for name, more := text[:match[3]], true; more; _, name, more = strings.Cut(name, " ") {
		for _, folder := range folders {
			at.Path = filepath.Clean(name)
			if !filepath.IsAbs(name) {
				at.Path = filepath.Join(folder, name)
			}
			// A text that a script printed must not make Windows contact another machine.
			if filepath.VolumeName(at.Path) == filepath.VolumeName(folder) && checkScript(at.Path) == nil {
				return at, true
			}
		}
	}
	return Place{}, false
}
