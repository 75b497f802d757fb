package export

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"tilewright/app/version"
	"tilewright/world/disk"
	"tilewright/world/format"
)

// Game is an exported one.
type Game struct {
	// Name is the one that it was exported with, whatever the executable is now called.
	Name string

	path, scene string
	archive     *zip.ReadCloser
	dir         string
	lock        *flock.Flock
}

// Open finds the game in an executable, or gives nil if it has none.
func Open(executable string) *Game {
	archive, err := zip.OpenReader(executable)
	if err != nil {
		return nil
	}
	g := &Game{path: executable, archive: archive}
	if !strings.HasPrefix(archive.Comment, mark[:len(mark)-len(version.Number+".")]) {
		g.Close()
		return nil
	}
	start, _ := fs.ReadFile(archive, startFile) // Unpack reports the damage.
	g.scene = string(start)
	g.Name = stem(path.Base(g.scene), format.SceneExtension)
	return g
}

func isGame(executable string) bool {
	g := Open(executable)
	if g != nil {
		g.Close()
	}
	return g != nil
}

const (
	unpackedPrefix = "tilewright-game-"
	lockFile       = "running.lock"
)

// Unpack writes the game's files to a temporary folder that only the user can open, and gives its scene.
func (g *Game) Unpack() (scene string, err error) {
	sweep()
	if g.dir, err = os.MkdirTemp("", unpackedPrefix); err != nil {
		return "", disk.WithPath(os.TempDir(), err)
	}
	g.lock = flock.New(filepath.Join(g.dir, lockFile))
	if err := g.lock.Lock(); err != nil {
		return "", disk.WithPath(g.dir, err)
	}
	for _, file := range g.archive.File {
		if err := extract(file, g.dir); err != nil {
			return "", disk.WithPath(g.path, fmt.Errorf("cannot unpack %s: %w", file.Name, err))
		}
	}
	return filepath.Join(g.dir, filepath.FromSlash(g.scene)), nil
}

// extract is not os.CopyFS, which fails where one file was named in two letter cases.
func extract(file *zip.File, dir string) error {
	name, err := filepath.Localize(file.Name)
	if err != nil {
		return err
	}
	from, err := file.Open()
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	data, err := io.ReadAll(from)
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, name), data, 0o600)
	}
	return err
}

// Close removes what was unpacked.
func (g *Game) Close() {
	_ = g.archive.Close()
	if g.lock != nil {
		_, _ = g.lock.Close(), os.RemoveAll(g.dir) // A later sweep tries again.
	}
}

// sweep removes the folders of games that were killed.
func sweep() {
	entries, _ := os.ReadDir(os.TempDir()) // What cannot be listed is left.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), unpackedPrefix) {
			continue
		}
		dir := filepath.Join(os.TempDir(), entry.Name())
		lock := flock.New(filepath.Join(dir, lockFile))
		if info, err := os.Lstat(lock.Path()); err != nil || !info.Mode().IsRegular() || time.Since(info.ModTime()) < time.Minute { // It may be about to be locked.
			continue
		}
		if free, _ := lock.TryLock(); free {
			_, _ = lock.Close(), os.RemoveAll(dir)
		}
	}
}
