package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/journal"
	"tilewright/world/project"
)

// safety is what guards work against crashes and other programs.
type safety struct {
	// Shelf, if set, is where the user's editors keep their journals, which show what files they have open.
	Shelf      journal.Shelf
	journaling bool
	journal    *journal.Journal
	// outdated is files that changed while recovered edits to them lay in a journal.
	outdated []string
}

// StartJournal keeps a journal on the Shelf for this scene and each one after.
func (ed *Editor) StartJournal() {
	ed.journaling = true
	ed.changeJournal(nil)
}

// CloseJournal removes the journal, on a clean exit.
func (ed *Editor) CloseJournal() {
	if ed.journal != nil {
		ed.Log.Report(ed.journal.Close())
	}
	ed.journaling, ed.journal = false, nil
}

// changeJournal moves to a journal, or with nil to a new one. The old one goes once that is written.
func (ed *Editor) changeJournal(next *journal.Journal) {
	if next == nil && ed.journaling {
		var err error
		if next, err = ed.Shelf.Begin(journal.Origin{Path: ed.path, Level: ed.file.Level, Stamp: ed.stamp}); err != nil {
			ed.Log.Add(Warning, "a crash would lose the changes since the last save: "+err.Error())
		}
	}
	old := ed.journal
	ed.journal = next
	if ed.KeepWork(); old != nil {
		if old.Holds(ed.Scene) {
			ed.WaitForJournal(journal.Forever)
		}
		ed.Log.Report(old.Close())
	}
}

// KeepWork hands what has changed to the journal, if there is one. With no change it costs nothing.
func (ed *Editor) KeepWork() {
	if ed.journal != nil {
		ed.Log.Report(ed.journal.Keep(ed.Scene, ed.Project))
	}
}

// WaitForJournal returns once all that was kept is written, or after a time.
func (ed *Editor) WaitForJournal(patience time.Duration) {
	if ed.journal != nil {
		ed.journal.Wait(patience)
	}
}

// Recover reads work that was left in a journal, ready for Show. It writes nothing.
func Recover(work journal.Work) (*Opened, error) {
	recovered, err := work.Recover()
	if err != nil {
		return nil, err
	}
	opened := &Opened{new(format.File), work.Path, work.Stamp, &work, recovered.Project, recovered.Outdated}
	if path := field.Path(work.Path); !path.Is(format.SceneExtension, ".tmx", ".tmj") {
		// The name does not say how it is saved. If the file cannot either, the scene needs a new name.
		if opened.file, err = format.OpenLevel(work.Path, work.Level); err != nil {
			opened.file, opened.path = new(format.File), ""
		}
	}
	opened.file.Scene, opened.file.Notes = recovered.Scene, nil
	return opened, nil
}

// OpenElsewhere says whether another editor's window has the scene's file open.
func (ed *Editor) OpenElsewhere() bool { return ed.openElsewhere(ed.path) }

func (ed *Editor) openElsewhere(path string) bool {
	return ed.Shelf != "" && path != "" && ed.Shelf.OpenElsewhere(path, ed.journal)
}

// Conflict is why a save would lose someone else's work.
type Conflict struct {
	// Changed lists the files that another program has written since they were read or saved here.
	Changed []string
	// Open, if set, is the scene's file, which another editor has open.
	Open string
}

// Explain gives the causes as sentences.
func (c *Conflict) Explain() string {
	var causes []string
	if len(c.Changed) > 0 {
		names := make([]string, len(c.Changed))
		for i, path := range c.Changed {
			names[i] = filepath.Base(path)
		}
		causes = append(causes, fmt.Sprintf("Another program has changed %s since the scene was opened or saved here.", strings.Join(names, " and ")))
	}
	if c.Open != "" {
		causes = append(causes, filepath.Base(c.Open)+" is open in another editor.")
	}
	return strings.Join(causes, " ")
}

func (c *Conflict) Error() string {
	return c.Explain() + " Nothing was saved; Editor.Overwrite() saves all the same."
}

// conflict looks at every file that saving to a path would write.
func (ed *Editor) conflict(path string) error {
	absolute, err := filepath.Abs(path)
	if path == "" || err != nil {
		return nil // Saving says what is wrong.
	}
	var found Conflict
	check := func(path string, changed bool) {
		if changed || slices.Contains(ed.outdated, path) {
			found.Changed = append(found.Changed, path)
		}
	}
	if disk.Target(absolute) == disk.Target(ed.path) {
		now := disk.StampOf(absolute)
		check(absolute, now != 0 && now != ed.stamp)
	}
	for _, name := range ed.Scene.Art.Unsaved() {
		check(art.SidecarOf(name), ed.Scene.Art.ChangedOnDisk(name))
	}
	for _, prefab := range ed.Scene.UnsavedPrefabs().Keys {
		check(prefab, ed.Scene.PrefabChangedOnDisk(field.Path(prefab)))
	}
	if there := project.Defaults(project.Root(filepath.Dir(absolute))); ed.Project.Changed() && there.Dir == ed.Project.Dir {
		check(there.Path(), ed.Project.ChangedOnDisk())
	} else if _, err := os.Stat(there.Path()); ed.Project.Changed() {
		check(there.Path(), err == nil) // Another project's settings would be replaced.
	}
	if ed.openElsewhere(absolute) {
		found.Open = absolute
	}
	if found.Open == "" && found.Changed == nil {
		return nil
	}
	return &found
}
