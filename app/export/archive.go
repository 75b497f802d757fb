package export

import (
	"archive/zip"
	"io/fs"
	"path"
	"runtime"
	"strings"

	"tilewright/app/version"
	"tilewright/world/format"
)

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
	a.Name = stem(path.Base(a.Scene), format.SceneExtension)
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
