package editor

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// fileChanges tracks the files that a tab uses and that other tabs or programs have changed.
type fileChanges struct {
	// fileStates is the state of each file when the tab went to the background. A missing file has nil.
	fileStates map[field.Path]fs.FileInfo
	// pendingReloads are changed files that will be read as soon as possible.
	pendingReloads []field.Path
	// conflicting are changed files that have edits here too. They are tried again when the tab next comes to the
	// front.
	conflicting []field.Path
}

func (ed *Editor) recordFileStates() {
	ed.fileStates = map[field.Path]fs.FileInfo{}
	for _, path := range slices.Concat(ed.ArtFiles(), ed.Scene.Prefabs.Paths(), ed.SceneFiles()) {
		ed.fileStates[path], _ = os.Stat(string(path))
	}
}

func untouched(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == now
	}
	return os.SameFile(was, now) && was.ModTime().Equal(now.ModTime()) && was.Size() == now.Size()
}

// reloadBackgroundChanges reads what was written while the tab was in the background.
func (ed *Editor) reloadBackgroundChanges() {
	for path, was := range ed.fileStates {
		if now, _ := os.Stat(string(path)); !untouched(was, now) {
			ed.pendingReloads = append(ed.pendingReloads, path)
		}
	}
	ed.pendingReloads = slices.Concat(ed.pendingReloads, ed.conflicting, []field.Path{field.Path(ed.Project.Path())})
	slices.Sort(ed.pendingReloads)
	ed.pendingReloads = slices.Compact(ed.pendingReloads)
	ed.fileStates = nil
	ed.conflicting = nil
	ed.ReloadChangedFiles()
}

// FileChanged tells every tab that files have been written. The tab in front reloads them at once.
func (ed *Editor) FileChanged(paths ...field.Path) {
	for _, t := range ed.tabs {
		t.pendingReloads = append(t.pendingReloads, paths...)
		slices.Sort(t.pendingReloads)
		t.pendingReloads = slices.Compact(t.pendingReloads)
	}
	ed.ReloadChangedFiles()
}

// ReloadChangedFiles reloads the changed files of the tab in front. Some files cannot be reloaded during play, and
// wait for a later call.
func (ed *Editor) ReloadChangedFiles() {
	if ed.RereadDue() {
		return
	}
	ed.pendingReloads = slices.DeleteFunc(ed.pendingReloads, func(path field.Path) bool {
		later, err := ed.reloadChanged(path)
		ed.Log.Report(err)
		return !later
	})
}

// reloadChanged reloads one file in the way that its kind needs, or returns later as true if it has to wait.
func (ed *Editor) reloadChanged(path field.Path) (later bool, err error) {
	s, label := ed.Scene, "Reload "+filepath.Base(string(path))
	switch {
	case ed.isSceneFile(path) && ed.Playing():
		return true, nil
	case ed.isSceneFile(path), slices.Contains(ed.unsavedFiles(), path):
		if !slices.Contains(ed.conflicting, path) {
			ed.conflicting = append(ed.conflicting, path)
		}
		return ed.followMoves(path)
	case path.Is(scene.PrefabExtension):
		return false, s.ReloadPrefab(path)
	case filepath.Base(string(path)) == project.FileName:
		return ed.reloadProject(label)
	}
	before := map[*art.TilesetEntry]art.TilesetEntry{}
	for _, name := range s.Art.NamesIn(path) {
		if s.Art.ChangedOnDisk(name) {
			before[s.Art.Entry(name)] = *s.Art.Entry(name)
		}
	}
	if len(before) > 0 && s.Recording() {
		return true, nil
	}
	later, err = ed.ReloadArt(path)
	for source, was := range before {
		if fresh := *source; fresh.Tileset != was.Tileset {
			*source = was
			history.Refresh(s.History, label, source, &source.Tileset, fresh)
		}
	}
	return later, err
}

func (ed *Editor) reloadProject(label string) (later bool, err error) {
	if ed.Project.Changed() || project.Root(ed.Scene.Loader.FS, ed.Scene.Dir) == ed.Project.Dir && !ed.Project.ChangedOnDisk() {
		return false, nil
	}
	if ed.Scene.Recording() {
		return true, nil
	}
	fresh, err := project.Open(ed.Scene.Loader.FS, ed.Scene.Dir)
	if err == nil {
		history.Refresh(ed.Scene.History, label, ed.Project, &ed.Project.Settings, *fresh)
	}
	return false, err
}

// unsavedFiles lists the images and the tileset and prefab files that have edits here.
func (ed *Editor) unsavedFiles() (files []field.Path) {
	for _, name := range slices.Concat(ed.Scene.Art.Unsaved(), ed.Scene.Art.UnsavedImages()) {
		files = append(files, field.Path(art.SidecarOf(name)))
	}
	files = append(files, ed.Scene.Art.UnsavedImages()...)
	for _, prefab := range ed.Scene.Prefabs.Unsaved().Keys {
		files = append(files, field.Path(prefab))
	}
	return files
}
