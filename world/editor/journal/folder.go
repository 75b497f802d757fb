package journal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"

	"tilewright/world/disk"
)

// Each open scene has two files with one base path. The lock file is held for as long as the editor runs. The other
// file has the extension .journal while the scene has unsaved changes, and .base while it has none.
const journalExtension, baseExtension, lockExtension = ".journal", ".base", ".lock"

// Folder is the folder that holds a user's journals.
type Folder string

// prefixOf is how the names of a scene file's journals begin. It is the same for every link to the file.
func prefixOf(path string) string {
	return fmt.Sprintf("%016x-", xxh3.HashString(disk.ResolveLinks(path)))
}

// Begin starts a new journal for a scene.
func (f Folder) Begin(origin Origin) (*Journal, error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, disk.WithPath(string(f), err)
	}
	basePath := filepath.Join(string(f), prefixOf(origin.Path)+rand.Text()[:10])
	lock := flock.New(basePath + lockExtension)
	if err := lock.Lock(); err != nil {
		return nil, disk.WithPath(string(f), err)
	}
	return newJournal(journalFile{basePath: basePath}, origin, lock), nil
}

// list returns the base paths of the files that have a prefix and an extension.
func (f Folder) list(prefix, extension string) (found []string) {
	entries, _ := os.ReadDir(string(f)) // A missing folder counts as empty.
	for _, entry := range entries {
		if basePath, ok := strings.CutSuffix(entry.Name(), extension); ok && strings.HasPrefix(basePath, prefix) {
			found = append(found, filepath.Join(string(f), basePath))
		}
	}
	return found
}

// isLocked says whether the editor that owns a journal is still running.
func isLocked(basePath string) bool {
	lock := flock.New(basePath+lockExtension, flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Unlock() }()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// OpenElsewhere says whether another running editor has a scene file open. own lists the caller's journals.
func (f Folder) OpenElsewhere(path string, own []*Journal) bool {
	return slices.ContainsFunc(f.list(prefixOf(path), lockExtension), func(basePath string) bool {
		return !slices.ContainsFunc(own, func(j *Journal) bool { return j.lock.Path() == basePath+lockExtension }) && isLocked(basePath)
	})
}

// Recoverable lists the work that can be recovered, newest first. It also removes the files of ended editors that hold
// no work.
func (f Folder) Recoverable() (all []Work) {
	disk.CleanUp(string(f))
	for _, basePath := range f.list("", journalExtension) {
		if isLocked(basePath) {
			continue
		}
		work := Work{basePath: basePath}
		if err := work.read(context.Background(), nil); err == nil {
			all = append(all, work)
		} else if errors.Is(err, errUnfinished) {
			_ = work.Discard() // If this fails, the journal is still not listed.
		}
	}
	for _, basePath := range f.list("", baseExtension) {
		if !isLocked(basePath) {
			_ = os.Remove(basePath + baseExtension) // If this fails, the next call tries again.
		}
	}
	for _, basePath := range f.list("", lockExtension) {
		lock, err := os.Stat(basePath + lockExtension)
		_, noJournal := os.Stat(basePath + journalExtension)
		// A new lock file is left alone, since its editor may be just about to lock it.
		if err == nil && noJournal != nil && time.Since(lock.ModTime()) > time.Minute && !isLocked(basePath) {
			_ = os.Remove(basePath + lockExtension)
		}
	}
	slices.SortFunc(all, func(a, b Work) int { return b.When.Compare(a.When) })
	return all
}
