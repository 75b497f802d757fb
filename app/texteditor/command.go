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
	"unicode"
)

// Command is a program and its arguments, in which {file}, {line} and {column} stand for the place to open. A preset's
// program needs no arguments, and any other is given the file. An empty Command stands for Automatic.
type Command string

// Preset is a well-known editor, with the command that opens it at a place.
type Preset struct {
	Name    string
	Command Command
}

// presets are in the order in which Automatic tries them: those that a user must have chosen to install come first.
var presets = []Preset{
	{"VS Code", "code --goto {file}:{line}:{column}"},
	{"VSCodium", "codium --goto {file}:{line}:{column}"},
	{"Sublime Text", "subl {file}:{line}:{column}"},
	{"PyCharm", "pycharm --line {line} {file}"},
	{"Notepad++", "notepad++ -n{line} -c{column} {file}"},
	{"Geany", "geany --line {line} {file}"},
	{"Emacs", "emacs +{line}:{column} {file}"},
	{"gVim", "gvim +{line} {file}"},
	{"Kate", "kate --line {line} --column {column} {file}"},
	{"KWrite", "kwrite --line {line} --column {column} {file}"},
	{"gedit", "gedit +{line}:{column} {file}"},
	{"Xed", "xed +{line} {file}"},
	{"Pluma", "pluma +{line} {file}"},
	{"Mousepad", "mousepad {file}"},
	{"GNOME Text Editor", "gnome-text-editor {file}"},
	{"Notepad", "notepad {file}"},
}

// Installed lists the presets whose programs are on the PATH.
func Installed() []Preset {
	all := presets
	if runtime.GOOS == "darwin" { // There, xed is a part of Xcode. open -t uses the editor that the user has for plain text.
		all = slices.DeleteFunc(slices.Clone(all), func(p Preset) bool { return p.Name == "Xed" })
		all = append(all, Preset{"Default Text Editor", "open -t {file}"})
	}
	return slices.DeleteFunc(slices.Clone(all), func(p Preset) bool { return p.Command.Check() != nil })
}

// terminalEditors would wait unseen, since the editor's window has no terminal to give them.
var terminalEditors = strings.Fields("vi vim nvim view ex ed nano pico micro hx helix kak joe jed mcedit mg ne editor sensible-editor")

// Automatic returns the command for a user who has chosen none: $VISUAL or $EDITOR, unless that needs a terminal, or
// else the first preset that is installed.
func Automatic() (Command, error) {
	for _, variable := range []string{"VISUAL", "EDITOR"} {
		command := Command(os.Getenv(variable))
		words, err := command.words()
		if err != nil || len(words) == 0 || slices.Contains(terminalEditors, programName(words[0])) {
			continue
		}
		if !slices.Contains(words, "-nw") && !slices.Contains(words, "-t") && command.Check() == nil { // Emacs's ways to ask for a terminal.
			return command, nil
		}
	}
	if installed := Installed(); len(installed) > 0 {
		return installed[0].Command, nil
	}
	return "", errors.New("no text editor was found; type the command that starts yours")
}

// word matches one word of a command. Quotes keep spaces in it. A backslash means nothing, as Windows paths are full
// of them.
var (
	word   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

func (c Command) words() ([]string, error) {
	if strings.TrimSpace(word.ReplaceAllString(string(c), "")) != "" {
		return nil, errors.New("a quote is not closed")
	}
	words := word.FindAllString(string(c), -1)
	for i := range words {
		words[i] = quoted.ReplaceAllString(words[i], "$1$2")
		// Such a word is a line for a shell, as in sh -c "vim {file}", which would run parts of the file's name.
		if strings.Contains(words[i], "{file}") && strings.ContainsFunc(words[i], unicode.IsSpace) {
			return nil, errors.New("{file} cannot share its quotes with other words; write it as in xterm -e vim +{line} {file}")
		}
	}
	return words, nil
}

// Check says why the command cannot be run, or returns nil.
func (c Command) Check() error {
	_, err := c.Arguments(Place{})
	return err
}

// Arguments returns the whole path of the program, and then its arguments. The command is split into words before the
// place is filled in, so a file's name is never split.
func (c Command) Arguments(at Place) ([]string, error) {
	words, err := c.words()
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		if c, err = Automatic(); err != nil {
			return nil, err
		}
		return c.Arguments(at)
	}
	// A relative path would start from the working folder, which may be a project's.
	program, err := exec.LookPath(words[0])
	if err != nil || !filepath.IsAbs(program) {
		return nil, fmt.Errorf("%s was not found; give its whole path, in quotes if that has spaces", words[0])
	}
	if !strings.Contains(string(c), "{file}") {
		words = append(words, placeWords(program)...)
	}
	words[0] = program
	fill := strings.NewReplacer("{file}", at.Path, "{line}", strconv.Itoa(max(at.Line, 1)), "{column}", strconv.Itoa(max(at.Column, 1)))
	for i := 1; i < len(words); i++ {
		words[i] = fill.Replace(words[i])
	}
	return words, nil
}

// programName is a program's name with no folder or extension, in lower case.
func programName(program string) string {
	return strings.ToLower(strings.TrimSuffix(filepath.Base(program), filepath.Ext(program)))
}

// placeWords returns the arguments that tell a program the place: a preset's, or else only the file.
func placeWords(program string) []string {
	for _, preset := range presets {
		if words := strings.Fields(string(preset.Command)); words[0] == programName(program) {
			return words[1:]
		}
	}
	return []string{"{file}"}
}
