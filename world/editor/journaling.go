package editor

import (
	"context"
	"slices"
	"time"

	"tilewright/world/editor/journal"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// StartJournal starts keeping a crash-recovery journal for each open scene, and for each scene opened later.
func (ed *Editor) StartJournal() {
	ed.journaling = true
	for _, t := range ed.tabs {
		ed.changeJournal(t, nil)
	}
}

// CloseJournal removes every tab's journal, on a clean exit.
func (ed *Editor) CloseJournal() {
	for _, t := range ed.tabs {
		ed.closeJournal(t)
	}
	ed.journaling = false
}

func (ed *Editor) closeJournal(t *Tab) {
	if t.journal != nil {
		ed.Log.Report(t.journal.Close())
	}
	t.journal = nil
}

// changeJournal gives a tab another journal, or with nil a new one. The old journal is removed only after the new one
// has been written, so that a crash in between loses nothing.
func (ed *Editor) changeJournal(t *Tab, next *journal.Journal) {
	if next == nil && ed.journaling {
		var err error
		t.origin.Level = t.file.Level
		if next, err = ed.JournalFolder.Begin(t.origin); err != nil {
			ed.Log.Add(play.Warning, "a crash would lose the changes since the last save: "+err.Error())
		}
	}
	old := t.journal
	t.journal = next
	if old != nil && next != nil && old.Follows(t.game.Scene()) {
		ed.Log.Report(next.TakeOver(old))
	}
	ed.UpdateJournalsFor(0)
	if old == nil {
		return
	}
	if old.Follows(t.game.Scene()) {
		ed.WaitForJournal(journal.Forever)
	}
	ed.Log.Report(old.Close())
}

// UpdateJournals passes every change so far to the journals, if there are any. With no change it costs nothing.
func (ed *Editor) UpdateJournals() { ed.UpdateJournalsFor(journal.Forever) }

// UpdateJournalsFor is like UpdateJournals, but stops after about a time limit. It says whether there is more to do.
func (ed *Editor) UpdateJournalsFor(limit time.Duration) (more bool) {
	for _, t := range ed.tabs {
		if t.journal != nil {
			ed.Log.Report(t.journal.Record(t.game, limit))
			more = more || t.journal.Behind()
		}
	}
	return more
}

// WaitForJournal waits until all that was passed to the journals is on disk. It returns false if the time limit comes
// first.
func (ed *Editor) WaitForJournal(limit time.Duration) bool {
	return !slices.ContainsFunc(ed.journals(), func(j *journal.Journal) bool { return !j.Wait(limit) })
}

func (ed *Editor) journals() (all []*journal.Journal) {
	for _, t := range ed.tabs {
		if t.journal != nil {
			all = append(all, t.journal)
		}
	}
	return all
}

// Rescue is called when the editor is crashing. It stops the game in each modified tab, keeping the changes made
// during play, brings the journals up to date, and returns the scenes that are not saved.
func (ed *Editor) Rescue() (unsaved []*scene.Scene) {
	for _, t := range ed.tabs {
		if t.Modified() {
			_ = t.game.Stop(true) // Whatever state it is left in is better than none.
			unsaved = append(unsaved, t.game.Scene())
		}
	}
	ed.UpdateJournals()
	ed.WaitForJournal(journal.Forever)
	return unsaved
}

// Recover reads work that was left in a journal, ready for Show. It writes nothing.
func Recover(ctx context.Context, work journal.Work) (*LoadedScene, error) {
	recovered, err := work.Recover(ctx)
	if err != nil {
		return nil, err
	}
	work.Origin = recovered.Origin
	opened := &LoadedScene{new(format.File), work.Origin, &work, recovered.Outdated}
	if path := field.Path(work.Path); !path.Is(format.SceneExtension, ".tmx", ".tmj") {
		// The name does not say how it is saved. If the file cannot either, the scene needs a new name.
		if opened.file, err = format.OpenLazily(ctx, work.Path, work.Level); err != nil {
			opened.file, opened.origin.Path = new(format.File), ""
		}
	}
	opened.file.Resume(recovered.Scene, work.Path)
	return opened, nil
}
