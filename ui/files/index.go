// Package files shows the project's files. Index lists and watches them in the background, Thumbnails makes their
// pictures, and Library joins the two. Project is the docked panel, Picker chooses one of the project's files, and
// Dialog opens or saves any file.
package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/fsnotify/fsnotify"

	"tilewright/world/field"
	"tilewright/world/format/ldtk"
	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/stage/text"
)

// SceneExtensions end the names of files that open as scenes. A Tiled map named .json opens too, but cannot be told by name.
var SceneExtensions = []string{".scene.json", ".tmx", ".tmj", ".world"}

// OpenedExtensions adds the files that open as scenes but are never saved.
var OpenedExtensions = append(slices.Clip(SceneExtensions), ldtk.Extension)

// ScriptExtension ends the name of a script.
const ScriptExtension = ".star"

// Limits on the search, since a scene may be saved in a home folder.
const maxDepth, maxVisited, maxWatched = 6, 20_000, 200

// Index lists a folder's files in the background, and notices when they change.
type Index struct {
	wake func()

	lock    sync.Mutex
	dir     string
	files   []field.Path
	changed []field.Path
	err     error
	folders *folderWatcher
	// used holds the files in use by the scene, which are reported even outside the folder. Each is keyed by its own
	// path and by its path with links resolved.
	used map[string]field.Path
}

// NewIndex makes an index that calls wake, from any goroutine, when the files change.
func NewIndex(wake func()) *Index { return &Index{wake: wake} }

func listed(path field.Path) bool {
	return path.Is(field.ImageExtensions...) || path.Is(OpenedExtensions...) || path.Is(text.Extensions...) || path.Is(field.SoundExtensions...) ||
		path.Is(scene.PrefabExtension, ScriptExtension)
}

// Follow starts to list and watch a folder, unless it is the current folder already.
func (x *Index) Follow(dir string) {
	x.lock.Lock()
	defer x.lock.Unlock()
	if dir == x.dir {
		return
	}
	if x.folders != nil && x.folders.watcher != nil {
		_ = x.folders.watcher.Close()
	}
	x.dir, x.files, x.folders = dir, nil, newFolderWatcher()
	x.watchUsed()
	go func(watched *folderWatcher) {
		if err := panics.Catch(func() error { x.run(dir, watched); return nil }); err != nil {
			x.lock.Lock()
			x.err = fmt.Errorf("%s is no longer watched for changes: %w", dir, err)
			x.lock.Unlock()
			x.wake()
		}
	}(x.folders)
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

// watchUsed watches the folders of the files in use. Folders that are known already are left to the next scan, which
// reports their files if the folder was replaced.
func (x *Index) watchUsed() {
	for path := range x.used {
		if x.folders == nil {
			return
		}
		if _, known := x.folders.known[filepath.Dir(path)]; !known {
			x.folders.watch(filepath.Dir(path))
		}
	}
}

// classify returns the file to report as changed for an event, if any, and whether the event calls for a new scan.
func (x *Index) classify(dir string, watched *folderWatcher, event fsnotify.Event) (field.Path, bool) {
	if event.Op == fsnotify.Chmod { // On macOS a write may come with it.
		return "", false
	}
	x.lock.Lock()
	defer x.lock.Unlock()
	if _, isFolder := watched.known[event.Name]; isFolder {
		if event.Has(fsnotify.Remove | fsnotify.Rename) {
			watched.lost[event.Name] = true
		}
		return "", true
	}
	if path, used := x.used[event.Name]; used {
		return path, true
	}
	// A folder that is watched by two names reports by the first.
	if folder, err := filepath.EvalSymlinks(filepath.Dir(event.Name)); err == nil {
		if path, used := x.used[filepath.Join(folder, filepath.Base(event.Name))]; used {
			return path, true
		}
	}
	if !strings.HasPrefix(event.Name, dir) {
		return "", false
	}
	if path := field.Path(event.Name); listed(path) || path.Is(".tileset.json") {
		return path, true
	}
	info, err := os.Lstat(event.Name)
	return "", err == nil && info.IsDir() && event.Has(fsnotify.Create)
}

// Files lists the folder's images, scenes, prefabs and scripts. The slice must not be changed.
func (x *Index) Files() []field.Path {
	x.lock.Lock()
	defer x.lock.Unlock()
	return x.files
}

// TakeChanged returns the files that any program, including this one, has written since the last call.
func (x *Index) TakeChanged() []field.Path {
	x.lock.Lock()
	defer x.lock.Unlock()
	changed := x.changed
	x.changed = nil
	return changed
}

// TakeError returns and clears the internal errors of the index and the thumbnails.
func (l Library) TakeError() error {
	x := l.Index
	x.lock.Lock()
	defer x.lock.Unlock()
	fault := errors.Join(x.err, l.Thumbnails.takeError())
	x.err = nil
	return fault
}
