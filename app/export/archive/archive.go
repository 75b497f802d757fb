// Package archive writes and reads the zip that holds an exported game's files. The game reads them from there, in place.
package archive

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"tilewright/app/runtime"
	"tilewright/app/version"
	"tilewright/world/art"
)

// The names of an archive's own files, and of the archive where it is a file by itself.
const (
	// startFile holds the name of the game's first scene.
	startFile   = "start.txt"
	NoticesFile = "NOTICES.txt"
	FileName    = "game.zip"
)

// Comment marks a zip as a game's. Because it is a constant, it also appears in the bytes of every program that can run
// that game, which is how an export recognizes a runtime of this release.
const Comment = "A game made with Tilewright " + version.Number + "."

// Archive is a game's zip. It implements fs.FS.
type Archive struct {
	// Scene is the name of the game's first scene.
	Scene string

	zip *zip.Reader
	// ignoreCase is false only on Linux. Elsewhere a script that builds a file's name in the wrong letter case works in
	// the editor, so it must work in the exported game too.
	ignoreCase bool
}

// Read opens the archive that some bytes end in. It returns nil if they are not an exported game.
func Read(file io.ReaderAt, size int64) *Archive {
	reader, err := zip.NewReader(file, size)
	// A game of any release is read. The prefix is cut from Comment, so that the whole of that stays in the program.
	anyRelease := Comment[:len(Comment)-len(version.Number+".")]
	if err != nil || !strings.HasPrefix(reader.Comment, anyRelease) {
		return nil
	}
	start, _ := fs.ReadFile(reader, startFile) // If the archive is damaged, opening its scene fails.
	return &Archive{Scene: string(start), zip: reader, ignoreCase: goruntime.GOOS != "linux"}
}

// OpenFile is Read for a file, which stays open until done is called.
func OpenFile(path string) (a *Archive, done func()) {
	file, err := os.Open(path)
	if err != nil {
		return nil, func() {}
	}
	if info, err := file.Stat(); err == nil {
		a = Read(file, info.Size())
	}
	return a, func() { _ = file.Close() }
}

// OfThisProgram opens the game that the running program was exported with, or returns nil. It is at the end of the
// program or, in a macOS app, among the app's resources.
func OfThisProgram() *Archive {
	self, _ := os.Executable() // With no path, there is no game.
	places := []string{self}
	if dir := filepath.Dir(self); filepath.Base(dir) == "MacOS" {
		places = append(places, filepath.Join(dir, "..", "Resources", FileName))
	}
	for _, path := range places {
		a, done := OpenFile(path)
		if a != nil {
			return a
		}
		done()
	}
	return nil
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

// Game opens the game, which has not started.
func (a *Archive) Game() (*runtime.Game, error) {
	return runtime.Open(context.Background(), a, a.Scene, "")
}

// Write writes a game's files, by their names, as an archive that follows some bytes of a program.
func Write(w io.Writer, programSize int, scene string, files map[string][]byte) error {
	out := zip.NewWriter(w)
	out.SetOffset(int64(programSize))
	err := AddTo(out, startFile, []byte(scene))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err == nil {
			err = AddTo(out, name, files[name])
		}
	}
	return cmp.Or(err, out.SetComment(Comment), out.Close())
}

// AddTo adds a file to a zip. Its date is fixed, so that the same game always gives the same bytes.
func AddTo(out *zip.Writer, name string, data []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	if gzipped := bytes.HasPrefix(data, []byte{0x1F, 0x8B}); !gzipped && !art.IsPNG(data) {
		header.Method = zip.Deflate
		out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	}
	w, err := out.CreateHeader(header)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
