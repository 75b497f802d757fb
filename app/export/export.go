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

	"tilewright/app/runtime"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/csvfile"
)

// List is Write with nothing written.
func List(game *runtime.Game) (Result, error) {
	p, err := gather(context.Background(), game)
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

// Names lists the names of the files.
func (r Result) Names() (names []string) {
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
func NameOf(scenePath string) string {
	if scenePath == "" {
		return "game"
	}
	return cmp.Or(strings.Trim(csvfile.SafeName(stem(filepath.Base(scenePath), format.SceneExtension)), ". "), "game")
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
func Write(ctx context.Context, game *runtime.Game, out, runtimePath string, checkOutput func(path string) error) (Result, error) {
	if out == "" {
		return Result{}, errors.New("needs the path of the executable to write")
	}
	found, err := findRuntime(runtimePath)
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
	if err := checkOutput(out); err != nil {
		return Result{}, err
	}
	p, err := gather(ctx, game)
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
