package editor

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor/journal"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/ldtk"
	"tilewright/world/game/level"
	"tilewright/world/project"
)

// ErrNoFile is the error for saving a scene that has no file yet without giving a path.
var ErrNoFile = errors.New("the scene has no file yet; give Save a path")

// Save writes the scene to a file, or with "" to its own, and the images, tilesets, prefabs and project that were
// edited: all of them or none. It writes nothing if that would lose someone else's work, and gives a *Conflict.
func (ed *Editor) Save(path field.Path) error { return ed.save(path, ed.conflict) }

// Overwrite is like Save, but writes even over changes that others have made.
func (ed *Editor) Overwrite(path field.Path) error {
	return ed.save(path, func(string) error { return nil })
}

// SaveDespite is like Save, for a user who has read a Conflict and chosen to save anyway. If more has gone wrong since
// then, it gives a new one.
func (ed *Editor) SaveDespite(path field.Path, accepted *Conflict) error {
	return ed.save(path, func(absolute string) error {
		err := ed.conflict(absolute)
		if found, ok := errors.AsType[*Conflict](err); ok && accepted.covers(found) {
			return nil
		}
		return err
	})
}

func (ed *Editor) save(to field.Path, check func(absolute string) error) error {
	path := cmp.Or(string(to), ed.Path())
	if path == "" {
		return ErrNoFile
	}
	absolute, err := filepath.Abs(path)
	if err == nil {
		err = disk.Recover(absolute) // Otherwise an unfinished save of ours would look like another program's changes.
	}
	if err != nil {
		return disk.WithPath(path, err)
	}
	// Checking now spares the user a long write that would be refused. The check that counts is the one under the lock.
	// What an LDtk project cannot hold is known only once it is staged, and the user must hear of all at once.
	ed.file.Lost, ed.file.ChecksLost = nil, true
	if err := check(absolute); err != nil && !ed.file.SavesAsLDtk(absolute) {
		return err
	}
	if ed.Game.Playing() {
		return errors.New("stop the game before saving, because playing has changed the scene")
	}
	if len(ed.exportsOf(absolute)) > 0 { // Exports need every level, and loading one must not come between staging and commit.
		if err := ed.file.LoadAll(); err != nil {
			return err
		}
	}
	told := len(ed.file.Notes)
	ed.UpdateJournals() // So that a crash cannot leave a journal that is older than the file.
	renamer := ed.newFileRenamer()
	err = disk.TransactContext(ed.Scene.WorkContext(), func(tx *disk.Transaction) error {
		tx.Check(func() error { return check(absolute) })
		if err := ed.stageScene(tx, path, absolute); err != nil {
			return err
		}
		if err := errors.Join(ed.stageExports(tx, absolute), ed.stageIdentity(tx, filepath.Dir(absolute))); err != nil {
			return err
		}
		if err := ed.stageShared(tx, filepath.Dir(absolute)); err != nil || !ed.savesProject(absolute) {
			renamer.renames = nil // The old project stays as it is.
			return err
		}
		return renamer.stage(tx)
	})
	if err != nil {
		return err
	}
	ed.Log.Warn(ed.file.Notes[told:])
	ed.Scene.History.MarkSaved()
	ed.changeJournal(ed.front, nil)
	renamer.updateTabs()
	ed.Log.Warn(ed.Unseen())
	return nil
}

// Unseen lists what an engine will not see in the Tiled map or world that the scene was last saved as.
func (ed *Editor) Unseen() []string { return ed.file.Unseen }

// savesProject says whether saving to a path writes the types where they were read from.
func (ed *Editor) savesProject(absolute string) bool {
	there, _, err := format.ReadProject(disk.OS, filepath.Dir(absolute))
	return err == nil && there.SharesTypesWith(ed.Project)
}

// stageScene stages the scene's own file and, if that is a world, its maps.
func (ed *Editor) stageScene(tx *disk.Transaction, path, absolute string) error {
	saved := journal.Origin{Path: absolute, Maps: map[string]disk.Checksum{}}
	maps.Copy(saved.Maps, ed.origin.Maps) // Maps that this save leaves out are remembered, since a later one may write them.
	tx.Check(func() error {
		saved.Checksum = tx.ChecksumOf(absolute)
		for _, path := range ed.file.SavedWith(absolute) {
			saved.Maps[string(path)] = tx.ChecksumOf(string(path))
		}
		return nil
	})
	tx.OnCommit(func() { ed.origin, ed.Scene.Dir, ed.Sample = saved, filepath.Dir(absolute), false })
	return ed.file.Stage(tx, path)
}

// stageShared stages the edited files that other scenes use too, for a scene that is saved in a folder.
func (ed *Editor) stageShared(tx *disk.Transaction, dir string) error {
	tx.OnCommit(func() { ed.outdated = nil })
	return errors.Join(ed.Scene.Art.SaveTilesets(tx), ed.Scene.Prefabs.Save(tx), ed.stageProject(tx, dir))
}

// stageProject stages the project of the folder that the scene is saved in. If that is another project, edited
// settings are copied to it.
func (ed *Editor) stageProject(tx *disk.Transaction, dir string) error {
	root := project.Root(disk.OS, dir)
	if root == ed.Project.Dir {
		return ed.Project.Save(tx)
	}
	there, _, err := format.ReadProject(disk.OS, dir)
	if err != nil {
		return err
	}
	if ed.file.Source() != "" && there.TypeStore == nil { // An LDtk project takes its types with it.
		there.TypeStore = ed.Project.TypeStore
	}
	if ed.Project.Changed() {
		there.Settings = ed.Project.Settings.WithTypes(ed.Scene.Types().WithMissing(there.Settings.Types))
		there.Settings.Renames = nil
		if there.SharesTypesWith(ed.Project) {
			there.Settings.Types, there.Settings.Renames = ed.Scene.Types(), ed.Project.UnsavedRenames()
		}
	} else {
		there.Adopt(ed.Scene.Types())
	}
	err = there.Save(tx)
	tx.OnCommit(func() { *ed.Project = *there })
	return err
}

// recognizeOwnSave is for recovered work. An editor that was killed while it saved leaves a journal that is
// older than the files, and their changes must not be taken for another program's.
func (ed *Editor) recognizeOwnSave() {
	library := ed.Scene.Art
	sharedChanged := len(ed.outdated) > 0 || slices.ContainsFunc(library.UnsavedImages(), library.ImageChangedOnDisk)
	sharedSaved := sharedChanged && disk.AlreadySaved(func(tx *disk.Transaction) error { return ed.stageShared(tx, ed.Scene.Dir) })
	sceneSaved := ed.origin.Changed() && disk.AlreadySaved(func(tx *disk.Transaction) error { return ed.stageScene(tx, ed.Path(), ed.Path()) })
	if sharedSaved || sceneSaved {
		ed.changeJournal(ed.front, nil)
	}
}

// CheckOutput refuses to let a picture, a recording or an export replace a file that an open scene uses.
func (ed *Editor) CheckOutput(path string) error {
	for _, t := range ed.tabs {
		if err := t.file.CheckOutput(path, t.Path()); err != nil {
			return err
		}
	}
	return nil
}

// originOf records the checksum of a scene's file and, for a world or an LDtk project, of each of its levels.
func originOf(absolute string) journal.Origin {
	origin := journal.Origin{Path: absolute, Checksum: disk.ChecksumOf(absolute), Maps: map[string]disk.Checksum{}}
	if field.Path(absolute).Is(level.WorldExtension) {
		layout, _ := level.ReadLayout(disk.OS, absolute) // Opening the world will report the error.
		for _, entry := range layout {
			origin.Maps[string(entry.File)] = disk.ChecksumOf(string(entry.File))
		}
	} else if field.Path(absolute).Is(ldtk.Extension) {
		for _, file := range ldtk.LevelFiles(disk.OS, absolute) {
			origin.Maps[string(file)] = disk.ChecksumOf(string(file))
		}
	}
	return origin
}

// OpenElsewhere says whether another editor's window has the scene's file open.
func (ed *Editor) OpenElsewhere() bool { return ed.openElsewhere(ed.Path()) }

func (ed *Editor) openElsewhere(path string) bool {
	return ed.JournalFolder != "" && path != "" && ed.JournalFolder.OpenElsewhere(path, ed.journals())
}

// Conflict is the error for a save that would lose someone else's work, or some of the scene.
type Conflict struct {
	// Changed lists the files that another program has written since they were read or saved here.
	Changed []string
	// Open, if set, is one of the scene's files that another editor has open or, if InTab is true, another tab.
	Open  string
	InTab bool
	// Lost lists what the scene has and an LDtk project cannot hold.
	Lost []string
	// tabs is true if the files may have been changed by another tab of this editor.
	tabs bool
}

// covers says whether another conflict has no cause that this one lacks.
func (c *Conflict) covers(other *Conflict) bool {
	hasAll := func(known, found []string) bool {
		return !slices.ContainsFunc(found, func(cause string) bool { return !slices.Contains(known, cause) })
	}
	return hasAll(c.Changed, other.Changed) && hasAll(c.Lost, other.Lost) && (other.Open == "" || other.Open == c.Open)
}

// Explain gives the causes as sentences.
func (c *Conflict) Explain() string {
	var causes []string
	if len(c.Changed) > 0 {
		names := make([]string, len(c.Changed))
		for i, path := range c.Changed {
			names[i] = filepath.Base(path)
		}
		who := "Another program"
		if c.tabs {
			who = "Another tab or program"
		}
		causes = append(causes, fmt.Sprintf("%s has changed %s since the scene was opened or saved here.", who, strings.Join(names, " and ")))
	}
	if c.InTab {
		causes = append(causes, filepath.Base(c.Open)+" is open in another tab.")
	} else if c.Open != "" {
		causes = append(causes, filepath.Base(c.Open)+" is open in another editor.")
	}
	if len(c.Lost) > 0 {
		causes = append(causes, format.DescribeLost(c.Lost))
	}
	return strings.Join(causes, " ")
}

func (c *Conflict) Error() string {
	return c.Explain() + " Nothing was saved. To save anyway, call Editor.Overwrite()."
}

// conflict checks every file that saving to a path would write, and returns a *Conflict or nil.
func (ed *Editor) conflict(absolute string) error {
	found := Conflict{Lost: ed.file.Lost, tabs: ed.hadTabs}
	check := func(path string, changed bool) {
		if changed || slices.Contains(ed.outdated, path) {
			found.Changed = append(found.Changed, path)
		}
	}
	if ed.has(absolute) {
		check(absolute, journal.Overwritten(absolute, ed.origin.Checksum))
	}
	worldMaps := ed.file.SavedWith(absolute)
	var replaced level.Layout
	if !ed.has(absolute) && worldMaps != nil {
		replaced, _ = level.ReadLayout(disk.OS, absolute) // There may be no such world yet.
	}
	for _, path := range worldMaps {
		read, known := ed.origin.Maps[string(path)]
		if known || replaced.Entry(path) == nil { // Saving over a world saves over its levels too.
			check(string(path), journal.Overwritten(string(path), read))
		}
	}
	for _, name := range ed.Scene.Art.Unsaved() {
		check(art.SidecarOf(name), ed.Scene.Art.ChangedOnDisk(name))
	}
	for _, image := range ed.Scene.Art.UnsavedImages() {
		check(string(image), ed.Scene.Art.ImageChangedOnDisk(image))
	}
	for _, prefab := range ed.Scene.Prefabs.Unsaved().Keys {
		check(prefab, ed.Scene.Prefabs.ChangedOnDisk(field.Path(prefab)))
	}
	if there := project.Defaults(project.Root(disk.OS, filepath.Dir(absolute))); ed.Project.Changed() && there.Dir == ed.Project.Dir {
		check(there.Path(), ed.Project.ChangedOnDisk())
	} else if _, err := os.Stat(there.Path()); ed.Project.Changed() {
		check(there.Path(), err == nil) // Another project's settings would be replaced.
	}
	if ed.Project.TypesChanged() && ed.Project.TypeStore != nil {
		check(ed.Project.TypeStore.Path(), ed.Project.TypeStoreChanged())
	}
	for _, written := range append(worldMaps, field.Path(absolute)) {
		inTab := slices.ContainsFunc(ed.tabs, func(t *Tab) bool { return t != ed.front && t.has(string(written)) })
		if inTab || ed.openElsewhere(string(written)) {
			found.Open, found.InTab = string(written), inTab
		}
	}
	if found.Open == "" && found.Changed == nil && found.Lost == nil {
		return nil
	}
	return &found
}
