package editor

import (
	"errors"
	"fmt"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/tiled"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// fileRenamer makes the project's other files follow the renames of types, as part of a save.
type fileRenamer struct {
	editor  *Editor
	renames []types.Rename
	// saved is the project as its files hold it.
	saved *project.Project
	// read has the checksum that each rewritten file had before.
	read map[string]disk.Checksum
}

func (ed *Editor) newFileRenamer() *fileRenamer {
	if ed.Level() != "" { // An LDtk project's types are its own, and saving it renames them in all its levels.
		return &fileRenamer{editor: ed}
	}
	return &fileRenamer{editor: ed, renames: ed.Project.UnsavedRenames(), read: map[string]disk.Checksum{}}
}

// stage stages each file that has something to rename, except those that the save writes anyway.
func (f *fileRenamer) stage(tx *disk.Transaction) error {
	if len(f.renames) == 0 {
		return nil
	}
	var names []string
	for _, r := range f.renames {
		names = append(names, r.From, r.To) // The new name may be taken there.
	}
	files, err := format.FilesNaming(f.editor.Project, names...)
	if err != nil {
		return err
	}
	if f.saved, _, err = format.ReadProject(disk.OS, f.editor.Scene.Dir); err != nil {
		return err
	}
	staged := map[string]bool{}
	for _, path := range tx.Paths() {
		absolute, _ := filepath.Abs(path) // Staging has resolved it already.
		staged[disk.ResolveLinks(absolute)] = true
	}
	for _, path := range files {
		if path.Is(scene.PrefabExtension, ".tileset.json") || staged[disk.ResolveLinks(string(path))] {
			continue
		}
		f.read[string(path)] = disk.ChecksumOf(string(path))
		if err := f.stageFile(tx, path); err != nil {
			return disk.WithPath(string(path), err)
		}
	}
	tx.Check(func() error {
		for _, path := range tx.Paths() {
			if was, read := f.read[path]; read && was != disk.ChecksumOf(path) {
				return disk.WithPath(path, disk.ErrChangedMeanwhile)
			}
		}
		return nil
	})
	return nil
}

func (f *fileRenamer) stageFile(tx *disk.Transaction, path field.Path) error {
	ed := f.editor
	done, err := tiled.StageRenames(tx, path, f.renames, ed.Project.SavedTypes())
	if done {
		return err
	}
	var level *format.File
	if err == nil {
		level, err = format.OpenIn(ed.Scene.WorkContext(), *f.saved, string(path))
	}
	if cancelled := ed.Scene.WorkContext().Err(); cancelled != nil {
		return cancelled
	}
	if err != nil { // A broken file must not keep the user from saving. A plain .json may be anything.
		if !path.Is(".json") || path.Is(format.SceneExtension) {
			ed.Log.Add(play.Warning, err.Error()+". It cannot be updated with the renamed types.")
		}
		return nil
	}
	changed := false
	for _, r := range f.renames {
		edited, err := followRename(level.Scene, r, prefabsInnermostFirst(level.Scene))
		if err != nil {
			return err
		}
		changed = changed || edited
	}
	if !changed || level.Source() != "" {
		return nil
	}
	return level.StageUnder(tx, string(path), ed.Scene.Types())
}

// updateTabs makes the other open scenes of the project follow the renames once they have been saved. Their unsaved
// changes stay, and the files that were rewritten do not count as another program's work.
func (f *fileRenamer) updateTabs() {
	ed := f.editor
	for _, t := range ed.tabs {
		if len(f.renames) == 0 || t == ed.front || t.Playing() || !t.game.Project().SharesTypesWith(ed.Project) {
			continue
		}
		if err := f.updateScene(t.game.Scene()); err != nil {
			ed.Log.Report(fmt.Errorf("%s: %w", t.Title(), err))
			continue
		}
		if was, read := f.read[t.Path()]; read && was == t.origin.Checksum {
			t.origin.Checksum = disk.ChecksumOf(t.Path())
		}
		for path, checksum := range t.origin.Maps {
			if was, read := f.read[path]; read && was == checksum {
				t.origin.Maps[path] = disk.ChecksumOf(path)
			}
		}
		ed.changeJournal(t, nil)
	}
}

func (f *fileRenamer) updateScene(s *scene.Scene) error {
	p, hadEdits := s.Project(), s.Project().Changed()
	err := s.History.Reload("Follow Renamed Types", func() error {
		for _, r := range f.renames {
			if _, err := followRename(s, r, nil); err != nil {
				return err
			}
		}
		if hadEdits { // Its own save will ask what to do about the two versions.
			return nil
		}
		fresh, err := p.Reopen(s.Loader.FS, s.Dir)
		if err == nil {
			fresh.Adopt(s.Types())
			scene.Assign(s, "", p, *fresh)
		}
		return err
	})
	for _, path := range s.Prefabs.Paths() {
		err = errors.Join(err, s.ReloadPrefab(path))
	}
	return err
}
