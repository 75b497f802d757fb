// Package export makes a game that runs without Tilewright. It joins the game's files, from package pack, to a runtime
// that was built beforehand, so exporting needs no compiler.
//
// For Linux and Windows the result is one program that ends in the game's archive. For macOS it is an app, and for the
// web a folder or a zip with a page in it.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tilewright/app/export/archive"
	"tilewright/app/export/pack"
	"tilewright/app/packaging"
	"tilewright/app/runtime"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/game/mapedit"
	"tilewright/world/project"
)

// Options say where to export, and for what.
type Options struct {
	Out string
	// Target, if it is "", follows from Out's extension or from the runtime. With neither, it is this system.
	Target project.Target
	// Runtime is the path of a runtime or of the editor, in place of those that came with this program.
	Runtime string
	// CheckOutput, if set, may refuse the path of a file that would be written, as that of one which is in use.
	CheckOutput func(path string) error
}

// Result describes an exported game. Size is that of all that was written, in bytes.
type Result struct {
	*pack.Game
	Path   string
	Target project.Target
	Size   int64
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

// List returns the files and notes that Write would, and writes nothing.
func List(game *runtime.Game, target project.Target) (*pack.Game, error) {
	return gather(context.Background(), game, cmp.Or(target, ThisSystem))
}

func gather(ctx context.Context, game *runtime.Game, target project.Target) (*pack.Game, error) {
	packed, err := pack.Gather(ctx, game, target)
	if err == nil && target == project.Web {
		err = checkBrowserCanRun(packed)
	}
	return packed, err
}

// build is what goes into an export.
type build struct {
	*pack.Game
	ctx      context.Context
	runtime  *runtimeProgram
	settings *project.Settings
	title    string
	icon     *art.Picture
}

// newBuild gathers a game for a target, and finds its runtime unless one is given.
func newBuild(ctx context.Context, game *runtime.Game, target project.Target, given *runtimeProgram) (b build, err error) {
	b = build{ctx: ctx, runtime: given, settings: game.Project().Settings}
	if b.Game, err = gather(ctx, game, target); err != nil {
		return b, err
	}
	if b.runtime, err = chooseRuntime(given, target, b.Uses[mapedit.Type]); err != nil {
		return b, err
	}
	b.Notes = append(b.Notes, b.runtime.notes...)
	b.Contents[archive.NoticesFile] = packaging.Notices
	b.title = cmp.Or(b.settings.Export.Title, b.Name)
	b.icon, err = game.Icon()
	if b.icon == nil {
		b.icon = art.FromImage(packaging.LargestIcon())
	}
	return b, err
}

// output is the files that an export consists of, by their paths.
type output map[string]outputFile

type outputFile struct {
	write      func(io.Writer) error
	executable bool
}

func fileOf(data []byte) outputFile {
	return outputFile{write: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// archiveAfter is a file that holds a program, which may be empty, and then the game's archive.
func (b build) archiveAfter(program []byte) outputFile {
	return outputFile{executable: program != nil, write: func(w io.Writer) error {
		if _, err := w.Write(program); err != nil {
			return err
		}
		return archive.Write(w, len(program), b.Scene, b.Contents)
	}}
}

// Write exports a game, with its unsaved changes. It saves nothing else, and replaces only an earlier export.
func Write(ctx context.Context, game *runtime.Game, o Options) (result Result, err error) {
	if o.Out == "" {
		return result, errors.New("needs the path of the game to write")
	}
	var given *runtimeProgram
	if o.Runtime != "" {
		if given, err = inspectRuntime(o.Runtime); err != nil {
			return result, err
		}
	}
	if result.Target, err = chooseTarget(o, given); err != nil {
		return result, err
	}
	result.Path = WithExtension(o.Out, result.Target)
	b, err := newBuild(ctx, game, result.Target, given)
	if err != nil {
		return result, err
	}
	files, archivePath, err := b.layOut(result.Target, result.Path)
	if err == nil {
		err = files.checkReplaceable(archivePath, o.CheckOutput)
	}
	if err == nil {
		result.Size, err = files.write(ctx)
	}
	result.Game = b.Game
	return result, err
}

// layOut returns the files of an export. archivePath is the one among them that holds the game's archive.
func (b build) layOut(target project.Target, out string) (files output, archivePath string, err error) {
	program := b.runtime.program
	switch target {
	case project.Web:
		return b.website(out)
	case project.MacOS:
		return b.macApp(out)
	case project.Windows:
		program, err = b.windowsProgram()
	}
	return output{out: b.archiveAfter(program)}, out, err
}

// checkReplaceable refuses to write over anything, unless an earlier export's archive is at archivePath.
func (files output) checkReplaceable(archivePath string, checkOutput func(string) error) error {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		info, err := os.Stat(path)
		switch {
		case err == nil && info.IsDir():
			return disk.WithPath(path, errors.New("is a folder; give the name of the file to write, or the target web"))
		case err == nil && (!isGame(archivePath) || isPage(path) && !startsGame(path)):
			return disk.WithPath(path, errors.New("is there already and is not an exported game; give another name"))
		case checkOutput != nil:
			if err := checkOutput(path); err != nil {
				return err
			}
		}
	}
	return nil
}

func isGame(path string) bool {
	game, done := archive.OpenFile(path)
	done()
	return game != nil
}

// write replaces all the files or none, and returns their size.
func (files output) write(ctx context.Context) (size int64, err error) {
	var made []string
	paths := slices.Sorted(maps.Keys(files))
	err = disk.TransactContext(ctx, func(tx *disk.Transaction) error {
		for _, path := range paths {
			if err := cmp.Or(makeFolder(filepath.Dir(path), &made), tx.Write(path, files[path].write)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		for _, folder := range slices.Backward(made) {
			_ = os.Remove(folder) // It stays if something else has been put in it.
		}
		return 0, err
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return 0, disk.WithPath(path, err)
		}
		size += info.Size()
		if files[path].executable {
			_ = os.Chmod(path, info.Mode()|info.Mode()&0o444>>2) // Whoever may read it may run it. Some drives have no modes.
		}
	}
	return size, nil
}

// makeFolder makes a folder and those above it, and adds the ones that are new to a list.
func makeFolder(folder string, made *[]string) error {
	if _, err := os.Lstat(folder); err == nil || folder == filepath.Dir(folder) {
		return nil
	}
	if err := makeFolder(filepath.Dir(folder), made); err != nil {
		return err
	}
	*made = append(*made, folder)
	return disk.WithPath(folder, os.Mkdir(folder, 0o777))
}
