package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"debug/buildinfo"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"tilewright/app/version"
	"tilewright/world/art"
	"tilewright/world/disk"
)

// Suffix ends the name of an executable for this system.
var Suffix = map[string]string{"windows": ".exe"}[runtime.GOOS]

// runtimeProgram is a build of tilewright that a game's zip is appended to. system is its GOOS.
type runtimeProgram struct {
	path, system string
	notes        []string
}

var errHeadless = errors.New("is a headless build, which opens no window; the runtime must be a build that does")

// findRuntime inspects the runtime that the user named. With none, it takes this program or, if this is the headless build,
// the tilewright beside it.
func findRuntime(given string) (runtimeProgram, error) {
	if given != "" {
		return inspectRuntime(given)
	}
	self, err := os.Executable()
	if err != nil {
		return runtimeProgram{}, err
	}
	found, err := inspectRuntime(self)
	if errors.Is(err, errHeadless) {
		found, err = inspectRuntime(filepath.Join(filepath.Dir(disk.ResolveLinks(self)), "tilewright"+Suffix))
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errHeadless) {
		err = errors.New("tilewright: the headless build opens no window, and no build that does is beside it; name one with --runtime")
	}
	return found, err
}

// inspectRuntime checks that a program is a window build of this release, without running it.
func inspectRuntime(path string) (runtimeProgram, error) {
	program, err := disk.OS.ReadFile(path)
	if err != nil {
		return runtimeProgram{}, err
	}
	settings := map[string]string{}
	if info, err := buildinfo.Read(bytes.NewReader(program)); err == nil {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	found := runtimeProgram{path: path, system: settings["GOOS"]}
	switch {
	case isGame(path):
		err = errors.New("is an exported game; the runtime must be tilewright itself")
	case found.system == "" || !bytes.Contains(program, []byte(zipComment)):
		err = errors.New("is not a build of Tilewright " + version.Number)
	case settings["CGO_ENABLED"] != "1":
		err = errHeadless
	case settings["-trimpath"] != "true":
		found.notes = []string{filepath.Base(path) + " was built without -trimpath, so it holds the names of the folders that it was built in; ./build.sh leaves them out"}
	}
	return found, disk.WithPath(path, err)
}

// startFile is the file in a game's zip that holds the name of the game's scene.
const startFile = "start.txt"

// zipComment marks a zip as a game's. Because it is a constant, it also appears in the bytes of every program that can run
// that game, which is how inspectRuntime recognizes a build of this release.
const zipComment = "A game made with Tilewright " + version.Number + "."

// Archive is the zip at the end of an exported game. The game reads its files from there, in place.
type Archive struct {
	// Name is the name that the game was exported with, whatever the executable is called now.
	Name string
	// Scene is the name of the game's scene in the archive.
	Scene string

	zip *zip.ReadCloser
	// ignoreCase is true on Windows and macOS. There a script that builds a file's name in the wrong letter case works in
	// the editor, so it must work in the exported game too.
	ignoreCase bool
}

// OpenArchive opens the archive at the end of an executable. It returns nil if the file is not an exported game.
func OpenArchive(executable string) *Archive {
	reader, err := zip.OpenReader(executable)
	if err != nil {
		return nil
	}
	a := &Archive{zip: reader, ignoreCase: runtime.GOOS != "linux"}
	if !strings.HasPrefix(reader.Comment, strings.TrimSuffix(zipComment, version.Number+".")) {
		a.Close()
		return nil
	}
	start, _ := fs.ReadFile(reader, startFile) // If the archive is damaged, opening its scene fails.
	a.Scene = string(start)
	a.Name = stem(path.Base(a.Scene))
	return a
}

// Open implements fs.FS.
func (a *Archive) Open(name string) (fs.File, error) {
	file, err := a.zip.Open(name)
	if err != nil && a.ignoreCase {
		for _, other := range a.zip.File {
			if strings.EqualFold(other.Name, name) {
				return a.zip.Open(other.Name)
			}
		}
	}
	return file, err
}

// Close closes the executable.
func (a *Archive) Close() { _ = a.zip.Close() }

func isGame(executable string) bool {
	a := OpenArchive(executable)
	if a != nil {
		a.Close()
	}
	return a != nil
}

// write makes the executable: a copy of the runtime, and then the zip. The zip's dates are fixed, so the same game always
// gives the same bytes.
func (p *pack) write(out, runtimePath string) (size int64, err error) {
	program, err := disk.OS.ReadFile(runtimePath)
	if err != nil {
		return 0, err
	}
	err = disk.WriteContext(p.ctx, out, func(w io.Writer) error {
		if _, err := w.Write(program); err != nil {
			return err
		}
		archive := zip.NewWriter(w)
		archive.SetOffset(int64(len(program)))
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
		err := addToZip(archive, startFile, []byte(p.sceneName))
		for _, name := range p.names() {
			if err == nil {
				err = addToZip(archive, name, p.entries[name].data)
			}
		}
		return cmp.Or(err, archive.SetComment(zipComment), archive.Close())
	})
	if err != nil {
		return 0, err
	}
	info, err := os.Stat(out)
	if err != nil {
		return 0, disk.WithPath(out, err)
	}
	_ = os.Chmod(out, info.Mode()|info.Mode()&0o444>>2) // Whoever may read it may run it. Some drives have no modes.
	return info.Size(), nil
}

func addToZip(archive *zip.Writer, name string, data []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	if art.IsPNG(data) {
		header.Method = zip.Store
	}
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
