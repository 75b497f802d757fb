package files

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"tilewright/world/field"
)

// run lists the folder, and lists it again after each burst of changes, until the watcher is closed.
func (x *Index) run(dir string, watched *folderWatcher) {
	const debounce = 120 * time.Millisecond // A save is often several writes.
	found, _ := x.scan(dir, watched)
	x.publish(watched, found, nil)
	if watched.watcher == nil {
		return
	}
	var changed []field.Path
	var quiet <-chan time.Time
	// No event tells of a folder that comes back where nothing is watched, or whose parent is moved.
	check := time.NewTicker(time.Second)
	defer check.Stop()
	for {
		select {
		case event, open := <-watched.watcher.Events:
			if !open {
				return
			}
			path, counts := x.classify(dir, watched, event)
			if path != "" {
				changed = append(changed, path)
			}
			if counts {
				quiet = time.After(debounce)
			}
		case <-watched.watcher.Errors: //nolint:errcheck // Whatever the error, events were lost, so every folder is read again.
			x.lock.Lock()
			for name := range watched.known {
				watched.lost[name] = true
			}
			x.lock.Unlock()
			quiet = time.After(debounce)
		case <-check.C:
			if quiet == nil && x.anyStale(dir, watched) {
				quiet = time.After(debounce)
			}
		case <-quiet:
			found, unseen := x.scan(dir, watched)
			x.publish(watched, found, append(changed, unseen...))
			changed, quiet = nil, nil
		}
	}
}

// usedFolders is called with the lock held.
func (x *Index) usedFolders() map[string][]field.Path {
	all := map[string][]field.Path{}
	for name, path := range x.used {
		all[filepath.Dir(name)] = append(all[filepath.Dir(name)], path)
	}
	return all
}

func (x *Index) anyStale(dir string, watched *folderWatcher) bool {
	x.lock.Lock()
	defer x.lock.Unlock()
	return watched.stale(dir) || slices.ContainsFunc(slices.Collect(maps.Keys(x.usedFolders())), watched.stale)
}

// scan lists the files and renews the watches. It also returns the files that may have changed unnoticed, because
// their folders were not being watched.
func (x *Index) scan(dir string, watched *folderWatcher) (found, unseen []field.Path) {
	visited, renewed := 0, map[string]bool{}
	// Breadth first, so that the limits leave out what is furthest away.
	for level, depth := []string{dir}, 0; len(level) > 0 && depth < maxDepth; depth++ {
		var next []string
		for _, folder := range level {
			if len(renewed) < maxWatched {
				x.lock.Lock()
				renewed[folder] = watched.watch(folder)
				x.lock.Unlock()
			}
			for _, entry := range entriesOf(folder) {
				path := field.Path(filepath.Join(folder, entry.Name()))
				visited++
				if entry.IsDir() {
					next = append(next, string(path))
				} else if listed(path) {
					found = append(found, path)
				}
			}
			if visited > maxVisited {
				next = nil
				break
			}
		}
		level = next
	}
	for _, path := range found {
		if renewed[filepath.Dir(string(path))] {
			unseen = append(unseen, path)
		}
	}
	x.lock.Lock()
	defer x.lock.Unlock()
	for folder, paths := range x.usedFolders() {
		renewed[folder] = watched.watch(folder) || renewed[folder]
		if renewed[folder] {
			unseen = append(unseen, paths...)
		}
	}
	for folder := range watched.known {
		if _, wanted := renewed[folder]; !wanted {
			watched.forget(folder)
		}
	}
	return found, unseen
}

func (x *Index) publish(watched *folderWatcher, found, changed []field.Path) {
	slices.Sort(changed)
	x.lock.Lock()
	changedAny := x.folders == watched && (!slices.Equal(x.files, found) || len(changed) > 0)
	if changedAny {
		x.files, x.changed = found, append(x.changed, slices.Compact(changed)...)
	}
	x.lock.Unlock()
	if changedAny {
		x.wake()
	}
}

// entriesOf lists a folder without its hidden files. One that cannot be read is empty.
func entriesOf(folder string) []fs.DirEntry {
	entries, _ := os.ReadDir(folder)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
}

// folderWatcher watches folders by path. The operating system watches the folder itself, so a watch is lost when the
// folder is moved, removed or replaced, as happens when git switches branch.
type folderWatcher struct {
	// watcher is nil if the system has no watches left. The files are then still listed, but the list does not
	// refresh.
	watcher *fsnotify.Watcher
	// known is the folder that each name led to when it was watched, or nil if there was none.
	known map[string]fs.FileInfo
	// lost holds the names whose events may have been missed.
	lost map[string]bool
}

func newFolderWatcher() *folderWatcher {
	watcher, _ := fsnotify.NewWatcher()
	return &folderWatcher{watcher, map[string]fs.FileInfo{}, map[string]bool{}}
}

// stale reports whether a path needs a new watch, because it has none or now leads to a different folder.
func (f *folderWatcher) stale(name string) bool {
	was, known := f.known[name]
	now, err := os.Stat(name)
	if err != nil {
		return !known || was != nil
	}
	return f.lost[name] || was == nil || !os.SameFile(was, now)
}

// watch makes sure that a folder is watched. It returns true if a new watch was needed, in which case anything in the
// folder may have changed unnoticed.
func (f *folderWatcher) watch(name string) bool {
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

func (f *folderWatcher) forget(name string) {
	if f.known[name] != nil && f.watcher != nil {
		_ = f.watcher.Remove(name) // The watch may have gone with its folder.
	}
	delete(f.known, name)
	delete(f.lost, name)
}
