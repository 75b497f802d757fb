package editor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tilewright/world/art"
	"tilewright/world/editor/journal"
	"tilewright/world/field"
	"tilewright/world/format/ldtk"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/tilemap/artfiles"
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
	paths := slices.Concat(ed.pendingReloads, ed.conflicting, ed.Project.Files())
	for path, was := range ed.fileStates {
		if now, _ := os.Stat(string(path)); !untouched(was, now) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	ed.fileChanges = fileChanges{pendingReloads: slices.Compact(paths)}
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
	case filepath.Base(string(path)) == project.FileName || slices.Contains(ed.Project.Files(), path):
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
	if ed.Project.Changed() || project.Root(ed.Scene.Loader.FS, ed.Scene.Dir) == ed.Project.Dir && !ed.Project.ChangedOnDisk() && !ed.Project.TypeStoreChanged() {
		return false, nil
	}
	if ed.Scene.Recording() {
		return true, nil
	}
	fresh, err := ed.Project.Reopen(ed.Scene.Loader.FS, ed.Scene.Dir)
	if err == nil {
		err = fresh.AdoptCarried(ed.Scene.Extra, ed.Scene.Dir)
	}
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

// ArtFiles lists the images and tileset files that the scene uses, wherever they are.
func (ed *Editor) ArtFiles() []field.Path {
	files := ed.Scene.Art.Files()
	for _, x := range tiled.ExternalTilesets(ed.Scene) {
		files = append(files, x.File)
	}
	return files
}

// ReloadArt reads an image or a tileset file again after another program has saved it. If that needs an undo step and
// the game is playing, it does nothing and returns later as true.
func (ed *Editor) ReloadArt(path field.Path) (later bool, err error) {
	s := ed.Scene
	for _, x := range tiled.ExternalTilesets(s) {
		if x.File != path {
			continue
		}
		edit, failure := x.Reread()
		err = cmp.Or(err, failure)
		if edit == nil {
			continue
		}
		if s.Recording() {
			return true, nil
		}
		saved := !s.History.Modified()
		err = s.Do("Reload "+filepath.Base(string(path)), edit)
		if saved {
			s.History.MarkSaved()
		}
	}
	later, failure := ed.reloadFile(path)
	return later, cmp.Or(err, failure)
}

func (ed *Editor) reloadFile(path field.Path) (later bool, err error) {
	s := ed.Scene
	if s.Art.LoadedPixels(path) == nil || s.Art.UpToDate(path) {
		return artfiles.Reload(s, path)
	}
	if s.Recording() {
		return true, nil
	}
	// Earlier steps hold this image's pixels. Undoing one must not quietly drop what the other program drew.
	saved, earlier := !s.History.Modified(), s.Art.SnapshotImage(path)
	err = s.Do("Reload "+filepath.Base(string(path)), func() error {
		_, err := artfiles.Reload(s, path)
		if s.Art.LoadedPixels(path) == nil {
			s.Record("", earlier)
			_, _ = s.Art.Pixels(path) // So that a redo knows them from what was saved meanwhile. It may be gone.
		}
		return err
	})
	if saved && len(s.Art.Unsaved()) == 0 {
		s.History.MarkSaved()
	}
	return false, err
}

// followMoves handles a tileset file that changed on disk but is not reloaded, because it has edits here. The image is
// reloaded all the same, so the file's record of which tiles moved on the image must be taken over.
func (ed *Editor) followMoves(path field.Path) (later bool, err error) {
	s := ed.Scene
	for _, name := range s.Art.Unsaved() {
		if art.SidecarOf(name) != string(path) {
			continue
		}
		if following := s.Art.WithMovesOnDisk(name); following != nil && s.Recording() {
			return true, nil
		} else if following != nil {
			scene.Assign(s, "Follow Moved Tiles", &s.Art.Entry(name).Tileset, following)
		}
	}
	return false, nil
}

// SceneFiles lists the scene's own file and, if that is a world, its maps.
func (t *Tab) SceneFiles() []field.Path {
	if t.Path() == "" {
		return nil
	}
	files := []field.Path{field.Path(t.Path())}
	if files[0].Is(level.WorldExtension, ldtk.Extension) {
		for path := range t.origin.Maps {
			files = append(files, field.Path(path))
		}
	}
	return files
}

func (t *Tab) isSceneFile(path field.Path) bool {
	_, isMap := t.origin.Maps[string(path)]
	return string(path) == t.Path() || isMap && field.Path(t.Path()).Is(level.WorldExtension, ldtk.Extension)
}

// RereadDue says whether one of SceneFiles has changed on disk and the scene can be read again without losing
// anything. Other changed files wait until then, since reloading them could count as a change to the old scene.
func (ed *Editor) RereadDue() bool {
	return ed.FollowsScenes && slices.ContainsFunc(ed.pendingReloads, ed.isSceneFile) && !ed.Modified() && !ed.Playing()
}

// Reread opens the scene again in its tab, if RereadDue is true and the files really differ from what was opened or
// saved here. The view, the tool and the selected entity stay. If the files are gone or cannot be read, the scene
// stays as it is.
func (ed *Editor) Reread() error {
	if !ed.RereadDue() {
		return nil
	}
	ed.pendingReloads = slices.DeleteFunc(ed.pendingReloads, ed.isSceneFile)
	if _, err := os.Stat(ed.Path()); errors.Is(err, fs.ErrNotExist) {
		ed.Log.Add(play.Warning, ed.Title()+" is no longer on disk. It stays open here.")
		return nil
	}
	rewritten := journal.Overwritten(ed.Path(), ed.origin.Checksum) ||
		slices.ContainsFunc(ed.SceneFiles()[1:], func(path field.Path) bool { return journal.Overwritten(string(path), ed.origin.Maps[string(path)]) })
	if !rewritten {
		return nil
	}
	opened, err := Read(ed.Scene.WorkContext(), field.Path(ed.Path()), ed.file.Level)
	if err != nil {
		return fmt.Errorf("%s has changed on disk, but stays as it was here: %w", ed.Title(), err)
	}
	was, view, selected := ed.front, *ed.SceneView, ed.Selected()
	if err := ed.Show(opened); err != nil {
		return err
	}
	v := ed.SceneView
	ed.Sample, v.View, v.framing, v.Painter.Settings = was.Sample, view.View, view.framing, view.Painter.Settings
	v.SetTool(view.Tool())
	if selected != nil {
		same := ed.Scene.Entity(selected.ID())
		if same == nil || same.Name() != selected.Name() {
			same = ed.Scene.Find(selected.Name())
		}
		ed.Select(same)
	}
	ed.Log.Print("Reloaded " + ed.Title())
	return nil
}
