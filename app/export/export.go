package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tilewright/app/runtime"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
)

// List returns the files and notes that Write would, and writes nothing.
func List(game *runtime.Game) (Result, error) {
	p, err := gather(context.Background(), game)
	if err != nil {
		return Result{}, err
	}
	return Result{Files: p.list(), Notes: p.notes}, nil
}

// Result describes an exported game. Size is that of the whole executable, in bytes.
type Result struct {
	Path  string
	Size  int64
	Files []File
	// Notes are what the user should look at before giving the game away.
	Notes []string
}

// File is one of the files in a game. Name is the source file's path from the project's folder.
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

// SizeInWords formats a number of bytes as kB or MB.
func SizeInWords(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%.1f kB", max(float64(bytes)/1e3, .1))
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// NameOf is the name of the game that is exported from a scene's file. It does not depend on the executable's name.
func NameOf(scenePath string) string {
	if scenePath == "" {
		return "game"
	}
	return cmp.Or(strings.Trim(disk.SafeName(stem(filepath.Base(scenePath))), ". "), "game")
}

// stem is a file's name without the scene extension or, if it has another, without its last extension.
func stem(name string) string {
	if field.Path(name).Is(format.SceneExtension) {
		return name[:len(name)-len(format.SceneExtension)]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Write exports a game, with its unsaved changes, to the executable out. It saves nothing else.
//
// An empty runtimePath means this program or, if this is the headless build, the tilewright beside it. If the runtime is for
// Windows, out gains ".exe". checkOutput may refuse the final name, as that of a file which is in use.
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
	if err := cmp.Or(checkReplaceable(out), checkOutput(out)); err != nil {
		return Result{}, err
	}
	p, err := gather(ctx, game)
	if err == nil {
		err = p.checkNames(found.system)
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

// checkReplaceable refuses a path that holds anything but an earlier export.
func checkReplaceable(out string) error {
	info, err := os.Stat(out)
	switch {
	case err != nil || isGame(out):
		return nil
	case info.IsDir():
		return disk.WithPath(out, errors.New("is a folder; give the name of the executable to write"))
	}
	return disk.WithPath(out, errors.New("is there already and is not an exported game; give another name"))
}

// findMachinePaths records an error for each line of packed text, such as a script's comment, that holds the path of the
// user's home folder or of the project.
func (p *pack) findMachinePaths() {
	home, _ := os.UserHomeDir() // A user with no home folder has no such path to give away.
	var folders []*regexp.Regexp
	for _, dir := range []string{home, p.project.Dir} {
		dir = strings.Trim(filepath.ToSlash(dir[len(filepath.VolumeName(dir)):]), "/")
		if dir != "" {
			folders = append(folders, regexp.MustCompile(`(?:\A|[^\w/\\-])([/\\]+`+strings.ReplaceAll(regexp.QuoteMeta(dir), "/", `[/\\]+`)+`[/\\])`))
		}
	}
	baseNames := [][]byte{[]byte(filepath.Base(home)), []byte(filepath.Base(p.project.Dir))}
	for _, name := range p.names() {
		file := p.entries[name]
		if art.IsPNG(file.data) {
			continue
		}
		for line := range bytes.Lines(file.data) {
			if !bytes.Contains(line, baseNames[0]) && !bytes.Contains(line, baseNames[1]) { // This test is far quicker than the patterns.
				continue
			}
			if slices.ContainsFunc(folders, func(folder *regexp.Regexp) bool { return folder.Match(line) }) {
				p.addError(p.displayName(file.source), fmt.Errorf("would give away the name of a folder on this machine, in %.120q", bytes.TrimSpace(line)))
			}
		}
	}
}

// checkNames refuses file names that the game's operating system does not allow, or cannot tell apart.
func (p *pack) checkNames(system string) error {
	folded := map[string]entry{}
	for _, name := range p.names() {
		file := p.entries[name]
		other, clashes := folded[strings.ToLower(name)]
		folded[strings.ToLower(name)] = file
		switch {
		case !fs.ValidPath(name), system == "windows" && strings.ContainsAny(name, `<>:"|?*\`):
			p.addError(p.displayName(file.source), errors.New("the game's system does not allow this name; rename the file"))
		case clashes && system != "linux" && !slices.Equal(other.data, file.data):
			p.addError(p.displayName(file.source), fmt.Errorf("the game's system cannot tell this name from %s; rename one", p.displayName(other.source)))
		}
	}
	return errors.Join(p.errs...)
}
