package files

import (
	"io/fs"
	"os"

	"github.com/fsnotify/fsnotify"
)

// folders watches folders by name. The system watches the folder itself, so a watch is lost when
// its folder is moved, removed or replaced, as happens when git switches branch.
type folders struct {
	// watcher is nil where the system has no watches left. The list is then still made; it just does not refresh.
	watcher *fsnotify.Watcher
	// known is the folder that each name led to when it was watched, or nil if there was none.
	known map[string]fs.FileInfo
	// lost holds the names whose events may have been missed.
	lost map[string]bool
}

func newFolders() *folders {
	watcher, _ := fsnotify.NewWatcher()
	return &folders{watcher, map[string]fs.FileInfo{}, map[string]bool{}}
}

// stale says whether a name's watch, if it has one, is not on the folder that is there now.
func (f *folders) stale(name string) bool {
	was, known := f.known[name]
	now, err := os.Stat(name)
	if err != nil {
		return !known || was != nil
	}
	return f.lost[name] || was == nil || !os.SameFile(was, now)
}

// watch says whether it had to start afresh, so that anything in the folder may have changed unseen.
func (f *folders) watch(name string) bool {
	if !f.stale(name) {
		return false
	}
	f.forget(name)
	f.known[name], _ = os.Stat(name)
	if f.watcher != nil {
		_ = f.watcher.Add(name) // It may be missing.
	}
	return true
}

func (f *folders) forget(name string) {
	if f.known[name] != nil && f.watcher != nil {
		_ = f.watcher.Remove(name) // The watch may have gone with its folder.
	}
	delete(f.known, name)
	delete(f.lost, name)
}
