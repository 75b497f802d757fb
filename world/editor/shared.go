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

// shared keeps a tab up to date with the files that other tabs and programs write too.
type shared struct {
	// noted is how the files stood when the tab left the front. A missing one is nil.
	noted map[field.Path]fs.FileInfo
	// waiting has changed, and is read as soon as it can be.
	waiting []field.Path
	// contested has changed and has edits here too. It is read when the tab next comes to the front without them.
	contested []field.Path
}

func (ed *Editor) noteFiles() {
	ed.noted = map[field.Path]fs.FileInfo{}
	for _, path := range slices.Concat(ed.ArtFiles(), ed.Scene.Prefabs.Paths(), ed.SceneFiles()) {
		ed.noted[path], _ = os.Stat(string(path))
	}
}

func untouched(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == now
	}
	return os.SameFile(was, now) && was.ModTime().Equal(now.ModTime()) && was.Size() == now.Size()
}

// catchUp reads what was written while the tab was in the background.
func (ed *Editor) catchUp() {
	for path, was := range ed.noted {
		if now, _ := os.Stat(string(path)); !untouched(was, now) {
			ed.waiting = append(ed.waiting, path)
		}
	}
	ed.waiting = slices.Concat(ed.waiting, ed.contested, []field.Path{field.Path(ed.Project.Path())})
	slices.Sort(ed.waiting)
	ed.waiting, ed.noted, ed.contested = slices.Compact(ed.waiting), nil, nil
	ed.TakeUpFiles()
}

// FileChanged tells every tab that files have been written. The one in front reads them at once.
func (ed *Editor) FileChanged(paths ...field.Path) {
	for _, t := range ed.tabs {
		t.waiting = append(t.waiting, paths...)
		slices.Sort(t.waiting)
		t.waiting = slices.Compact(t.waiting)
	}
	ed.TakeUpFiles()
}

// TakeUpFiles reads the changed files of the tab in front. Some must wait for a call after play has stopped.
func (ed *Editor) TakeUpFiles() {
	if ed.RereadDue() {
		return
	}
	ed.waiting = slices.DeleteFunc(ed.waiting, func(path field.Path) bool {
		later, err := ed.takeUp(path)
		ed.Log.Report(err)
		return !later
	})
}

func (ed *Editor) takeUp(path field.Path) (later bool, err error) {
	s, label := ed.Scene, "Reload "+filepath.Base(string(path))
	switch {
	case ed.isSceneFile(path) && ed.Playing():
		return true, nil
	case ed.isSceneFile(path), slices.Contains(ed.unsavedFiles(), path):
		if !slices.Contains(ed.contested, path) {
			ed.contested = append(ed.contested, path)
		}
		return ed.followMoves(path)
	case path.Is(scene.PrefabExtension):
		return false, s.ReloadPrefab(path)
	case filepath.Base(string(path)) == project.FileName:
		return ed.takeUpProject(label)
	}
	before := map[*art.Source]art.Source{}
	for _, name := range s.Art.KeptIn(path) {
		if s.Art.ChangedOnDisk(name) {
			before[s.Art.Source(name)] = *s.Art.Source(name)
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

func (ed *Editor) takeUpProject(label string) (later bool, err error) {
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
