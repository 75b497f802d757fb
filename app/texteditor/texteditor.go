// Package texteditor opens a script in the user's own text editor, at a line. No shell is involved, so a file's name is
// never read as a command.
package texteditor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
)

// Place is a position in a file. Its line and column count from 1, and are 0 if they are not known.
type Place struct {
	Path         string
	Line, Column int
}

// Preset is a well-known editor, with the command that opens it at a place.
type Preset struct{ Name, Command string }

// Presets are the editors whose program's name is enough of a command.
var Presets = []Preset{
	{"VS Code", "code --goto {file}:{line}:{column}"},
	{"Sublime Text", "subl {file}:{line}:{column}"},
	{"Zed", "zed {file}:{line}:{column}"},
	{"PyCharm", "pycharm --line {line} {file}"},
	{"Emacs", "emacs +{line}:{column} {file}"},
	{"gVim", "gvim +{line} {file}"},
	{"Kate", "kate --line {line} --column {column} {file}"},
	{"Notepad++", "notepad++ -n{line} -c{column} {file}"},
}

// openers has the command that opens a file as each system would. The rest have xdg-open.
var openers = map[string]string{"darwin": "open -t {file}", "windows": "rundll32 url.dll,OpenURL {file}"}

// word matches one word of a command. Quotes keep spaces in it. A backslash means nothing, as Windows paths are full of them.
var (
	word   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// Arguments returns the program and the arguments that a command stands for. The command is split into words before
// {file}, {line} and {column} are filled in. An empty command stands for the system's own opener.
func Arguments(command string, at Place) ([]string, error) {
	if strings.TrimSpace(command) == "" {
		if command = openers[runtime.GOOS]; command == "" {
			command = "xdg-open"
		}
	}
	if strings.TrimSpace(word.ReplaceAllString(command, "")) != "" {
		return nil, errors.New("a quote is not closed")
	}
	words := word.FindAllString(command, -1)
	for i := range words {
		words[i] = quoted.ReplaceAllString(words[i], "$1$2")
	}
	if !strings.Contains(command, "{file}") {
		words = append(words, placeWords(words[0])...)
	}
	fill := strings.NewReplacer("{file}", at.Path, "{line}", strconv.Itoa(max(at.Line, 1)), "{column}", strconv.Itoa(max(at.Column, 1)))
	for i := 1; i < len(words); i++ {
		words[i] = fill.Replace(words[i])
	}
	return words, nil
}

// placeWords returns the arguments that tell a program the place: a preset's, or else only the file.
func placeWords(program string) []string {
	name := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
	for _, preset := range Presets {
		if words := strings.Fields(preset.Command); strings.EqualFold(words[0], name) {
			return words[1:]
		}
	}
	return []string{"{file}"}
}

// Open starts a command on a place, whose path must be absolute, and does not wait. If the program later ends in
// failure, failed is called from another goroutine.
func Open(command string, at Place, failed func(error)) error {
	words, err := Arguments(command, at)
	if err != nil {
		return err
	}
	program := exec.Command(words[0], words[1:]...)
	// Windows runs a batch file through cmd.exe, which has no safe way to quote these.
	if field.Path(program.Path).Is(".bat", ".cmd") && strings.ContainsAny(at.Path, `"%!^&|<>`) {
		return fmt.Errorf("%s is a batch file, which would misread the name %s; choose the editor's .exe", words[0], at.Path)
	}
	if err := program.Start(); err != nil {
		return err
	}
	go func() {
		if err := program.Wait(); err != nil {
			failed(fmt.Errorf("%s: %w", words[0], err))
		}
	}()
	return nil
}

var position = regexp.MustCompile(`(?i)(\.star):(\d+)(?::(\d+))?`)

// PlaceIn finds the first place in a script that a line of text names, as in "  at enemies/bat.star:12:5 in Update". A
// relative path is looked for in each of some folders.
func PlaceIn(text string, folders ...string) (Place, bool) {
	const longest = 4096
	text = text[:min(len(text), longest)]
	match := position.FindStringSubmatchIndex(text)
	if match == nil {
		return Place{}, false
	}
	var at Place
	at.Line, _ = strconv.Atoi(text[match[4]:match[5]]) // A number that is too long becomes the largest.
	if match[6] >= 0 {
		at.Column, _ = strconv.Atoi(text[match[6]:match[7]])
	}
	// A name may have spaces, so it is the longest run of words that names a file.
	for name, more := text[:match[3]], true; more; _, name, more = strings.Cut(name, " ") {
		found := slices.ContainsFunc(folders, func(folder string) bool {
			if at.Path = filepath.Clean(name); !filepath.IsAbs(name) {
				at.Path = filepath.Join(folder, name)
			}
			if strings.HasPrefix(filepath.ToSlash(at.Path), "//") && !strings.HasPrefix(at.Path, folder) {
				return false // A text that a script printed must not make Windows contact another machine.
			}
			info, err := os.Stat(at.Path)
			return err == nil && info.Mode().IsRegular()
		})
		if found {
			return at, true
		}
	}
	return Place{}, false
}
