// Package export makes a game one executable: the window build, with a zip of the game's files after it.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/csvfile"
	"tilewright/world/play"
)

// Export is the global of that name.
type Export struct{ editor *editor.Editor }

var (
	_ = field.Declare[*Export]("Export", "Makes games that run without Tilewright.",
		field.Method("Game(path, runtime=None)", "Writes the scene as it now stands, with the files that it uses, as one executable, and lists those files. The runtime is a build of tilewright that opens windows."),
		field.Method("Files()", "Lists the files that Game would pack."),
	)
	_ = field.Offer(func(ed *editor.Editor) *Export { return &Export{ed} })
)

// Game exports the open scene, and lists what it packed. Notes go to the log.
func (x *Export) Game(path, runtime field.Path) ([]string, error) {
	made, err := Write(x.editor.Scene.WorkContext(), x.editor, string(path), string(runtime))
	for _, note := range made.Notes {
		x.editor.Log.Add(play.Warning, note)
	}
	return made.names(), err
}

// Files lists what Game would pack.
func (x *Export) Files() ([]string, error) {
	listed, err := List(x.editor)
	return listed.names(), err
}

// List is Write with nothing written.
func List(ed *editor.Editor) (Result, error) {
	p, err := gather(context.Background(), ed)
	if err != nil {
		return Result{}, err
	}
	return Result{Files: p.list(), Notes: p.notes}, nil
}

// Result is a game that was written.
type Result struct {
	Path  string
	Size  int64
	Files []File
	// Notes are what the user should look at before giving the game away.
	Notes []string
}

// File is one that a game holds. Its name is its source's, from the project's folder.
type File struct {
	Name string
	Size int64
}

func (r Result) names() (names []string) {
	for _, file := range r.Files {
		names = append(names, file.Name)
	}
	return names
}

// Summary says in a line what was written.
func (r Result) Summary() string {
	return fmt.Sprintf("Exported %s: %d files, %s in all", filepath.Base(r.Path), len(r.Files), SizeInWords(r.Size))
}

// SizeInWords is a number of bytes as kB or MB.
func SizeInWords(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%.1f kB", max(float64(bytes)/1e3, .1))
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// NameOf is what a game made from the open scene is called, whatever its executable is.
func NameOf(ed *editor.Editor) string {
	if ed.Path() == "" {
		return "game"
	}
	return cmp.Or(strings.Trim(csvfile.SafeName(stem(filepath.Base(ed.Path()), format.SceneExtension)), ". "), "game")
}

// stem is a file's name without one of some endings, or else without its last extension.
func stem(name string, endings ...string) string {
	for _, ending := range endings {
		if field.Path(name).Is(ending) {
			return name[:len(name)-len(ending)]
		}
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Write exports the open scene with its unsaved changes, and saves nothing else. With no runtime it takes
// this program, or the tilewright beside a headless one. A game for Windows gets a name that ends in .exe.
func Write(ctx context.Context, ed *editor.Editor, out, runtime string) (Result, error) {
	if out == "" {
		return Result{}, errors.New("needs the path of the executable to write")
	}
	found, err := findRuntime(runtime)
	if err != nil {
		return Result{}, err
	}
	if found.system == "windows" && !field.Path(out).Is(".exe") {
		out += ".exe"
	}
	if info, err := os.Stat(out); err == nil && info.IsDir() {
		return Result{}, disk.WithPath(out, errors.New("is a folder; give the name of the executable to write"))
	} else if err == nil && !isGame(out) {
		return Result{}, disk.WithPath(out, errors.New("is there already and is not an exported game; give another name"))
	}
	if err := ed.CheckOutput(out); err != nil {
		return Result{}, err
	}
	p, err := gather(ctx, ed)
	if err == nil {
		err = p.fit(found.system)
	}
	if err != nil {
		return Result{}, err
	}
	size, err := p.write(out, found.path)
	if err != nil {
		return Result{}, err
	}
	return Result{out, size, p.list(), append(p.notes, found.notes...)}, nil
}
