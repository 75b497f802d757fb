// Package files shows the project's files: the Project panel, the picker and the open and save dialogs.
package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"tilewright/world/field"
	"tilewright/world/format/ldtk"
	"tilewright/world/scene"
)

// SceneExtensions end the names of files that open as scenes. A Tiled map named .json opens too, but cannot be told by name.
var SceneExtensions = []string{".scene.json", ".tmx", ".tmj", ".world"}

// OpenedExtensions adds the files that open as scenes but are never saved.
var OpenedExtensions = append(slices.Clip(SceneExtensions), ldtk.Extension)

// ScriptExtension ends the name of a script.
const ScriptExtension = ".star"

// Limits on the search, since a scene may be saved in a home folder.
const mostDepth, mostVisited, mostWatched = 6, 20_000, 200

// Index lists a folder's files in the background, and notices when they change.
type Index struct {
	wake func()

	lock    sync.Mutex
	dir     string
	files   []field.Path
	changed []field.Path
	watcher *fsnotify.Watcher
	// used are the files to report wherever they are, by where they really lie.
	used map[string]field.Path
}

// NewIndex makes an index that calls wake, from any goroutine, when it has news.
func NewIndex(wake func()) *Index { return &Index{wake: wake} }

func listed(path field.Path) bool {
	return path.Is(field.ImageExtensions...) || path.Is(OpenedExtensions...) || path.Is(scene.PrefabExtension, ScriptExtension)
}

// Follow turns to a folder, if it is not the present one.
func (x *Index) Follow(dir string) {
	x.lock.Lock()
	defer x.lock.Unlock()
	if dir == x.dir {
		return
	}
	if x.watcher != nil {
		_ = x.watcher.Close()
	}
	// Where the system has no watches left, the list is still made; it just does not refresh.
	watcher, _ := fsnotify.NewWatcher()
	x.dir, x.files, x.watcher = dir, nil, watcher
	x.watchUsed()
	go x.run(dir, watcher)
}

// Watch names the files whose changes count though they are outside the folder, or behind a link.
func (x *Index) Watch(paths []field.Path) {
	x.lock.Lock()
	defer x.lock.Unlock()
	x.used = map[string]field.Path{}
	for _, path := range paths {
		x.used[string(path)] = path
		if linked, err := filepath.EvalSymlinks(string(path)); err == nil {
			x.used[linked] = path
		}
	}
	x.watchUsed()
}

func (x *Index) watchUsed() {
	for path := range x.used {
		if x.watcher != nil {
			_ = x.watcher.Add(filepath.Dir(path)) // A missing image's folder may be missing too.
		}
	}
}

// news is the file that an event is about, if that counts.
func (x *Index) news(dir string, event fsnotify.Event) (field.Path, bool) {
	x.lock.Lock()
	defer x.lock.Unlock()
	if path, used := x.used[event.Name]; used {
		return path, true
	}
	// A folder that is watched by two names reports by the first.
	if folder, err := filepath.EvalSymlinks(filepath.Dir(event.Name)); err == nil {
		if path, used := x.used[filepath.Join(folder, filepath.Base(event.Name))]; used {
			return path, true
		}
	}
	path := field.Path(event.Name)
	return path, strings.HasPrefix(event.Name, dir) && (listed(path) || path.Is(".tileset.json") || filepath.Ext(event.Name) == "" && !event.Has(fsnotify.Write))
}

// Files lists the folder's images, scenes, prefabs and scripts. The slice must not be changed.
func (x *Index) Files() []field.Path {
	x.lock.Lock()
	defer x.lock.Unlock()
	return x.files
}

// TakeChanged gives the files that other programs, or this one, have written since it was last called.
func (x *Index) TakeChanged() []field.Path {
	x.lock.Lock()
	defer x.lock.Unlock()
	changed := x.changed
	x.changed = nil
	return changed
}

func (x *Index) run(dir string, watcher *fsnotify.Watcher) {
	x.scan(dir, watcher, nil)
	if watcher == nil {
		return
	}
	var changed []field.Path
	var quiet <-chan time.Time
	for {
		select {
		case event, open := <-watcher.Events:
			if !open {
				return
			}
			if path, counts := x.news(dir, event); counts && !event.Has(fsnotify.Chmod) {
				changed, quiet = append(changed, path), time.After(120*time.Millisecond) // A save is often several writes.
			}
		case <-watcher.Errors: //nolint:errcheck // A lost event only delays the next scan.
		case <-quiet:
			slices.Sort(changed)
			x.scan(dir, watcher, slices.Compact(changed))
			changed = nil
		}
	}
}

func (x *Index) scan(dir string, watcher *fsnotify.Watcher, changed []field.Path) {
	var found []field.Path
	visited, watched := 0, 0
	// Breadth first, so that the limits leave out what is furthest away.
	for level, depth := []string{dir}, 0; len(level) > 0 && depth < mostDepth; depth++ {
		var next []string
		for _, folder := range level {
			if watched++; watcher != nil && watched <= mostWatched {
				_ = watcher.Add(folder)
			}
			for _, entry := range entriesOf(folder) {
				path := filepath.Join(folder, entry.Name())
				if visited++; entry.IsDir() {
					next = append(next, path)
				} else if listed(field.Path(path)) {
					found = append(found, field.Path(path))
				}
			}
			if visited > mostVisited {
				next = nil
				break
			}
		}
		level = next
	}
	x.lock.Lock()
	news := x.dir == dir && (!slices.Equal(x.files, found) || slices.ContainsFunc(changed, func(p field.Path) bool { return filepath.Ext(string(p)) != "" }))
	if news {
		x.files, x.changed = found, append(x.changed, changed...)
	}
	x.lock.Unlock()
	if news {
		x.wake()
	}
}

// entriesOf lists a folder without its hidden files. One that cannot be read is empty.
func entriesOf(folder string) []fs.DirEntry {
	entries, _ := os.ReadDir(folder)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
}
