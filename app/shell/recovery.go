package shell

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/settings"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	"tilewright/world/format"
)

// writeJournal writes a finished edit to the journal before the frame that shows the edit is presented. During a drag,
// the journal is written once a second.
func (s *Shell) writeJournal() {
	const budget = 8 * time.Millisecond
	ed, dragging := s.Editor, imgui.IsAnyMouseDown()
	if dragging && time.Since(s.journaledAt) < time.Second {
		return
	}
	s.journaledAt = time.Now()
	withProgress := func(work func(context.Context)) {
		s.Report(s.waitForTask(task{title: "Keeping your work", work: func(ctx context.Context) error {
			work(ctx)
			return nil
		}}.start()))
	}
	keep := func() {
		if ed.UpdateJournalsFor(budget) {
			s.Wake()
		}
	}
	edited := s.journaledVersion != ed.Game.EditVersion()
	if edited && s.largeScene() {
		withProgress(func(context.Context) { keep() })
	} else {
		keep()
	}
	if !edited || dragging {
		return
	}
	s.journaledVersion = ed.Game.EditVersion()
	if !ed.WaitForJournal(budget) {
		withProgress(func(ctx context.Context) {
			for !ed.WaitForJournal(budget) && ctx.Err() == nil {
			}
		})
	}
}

func titleOf(work journal.Work) string {
	if work.Path == "" {
		return "Untitled"
	}
	return filepath.Base(work.Path)
}

func timeOf(work journal.Work) string { return work.When.Format("2 Jan 2006, 15:04") }

// recoverableRows is the start screen's list of work that can be recovered.
func (s *Shell) recoverableRows() {
	if imgui.IsWindowAppearing() && s.Editor.JournalFolder != "" {
		s.recoverable = s.Editor.JournalFolder.Recoverable()
	}
	if len(s.recoverable) > 0 {
		imgui.SeparatorText("Unsaved Work")
	}
	if len(s.recoverable) > 1 && ui.Row("all left", ui.TurnIcon, "Recover All", false, imgui.SelectableFlagsNoAutoClosePopups) {
		s.recoverEach(s.recoverable)
	}
	for i, work := range s.recoverable {
		if ui.Row(fmt.Sprint("left", i), ui.WarningIcon, titleOf(work), false, imgui.SelectableFlagsNoAutoClosePopups) {
			s.offerRecovery(work)
		}
		ui.Tooltip("Recover the changes from "+timeOf(work)+". "+work.Path, "")
	}
}

func (s *Shell) offerRecovery(work journal.Work) {
	text := fmt.Sprintf("Tilewright stopped before the changes to %s were saved. The last was on %s.", titleOf(work), timeOf(work))
	if work.Changed() {
		text += "\n\nThe file has changed since then. Recovering leaves it as it is, and Save asks before writing over it."
	}
	answers := []ui.Answer{{Label: "Discard", Then: func() { s.Report(work.Discard()) }}, {Label: "Later"}, {Label: "Recover", Then: func() { s.recoverEach([]journal.Work{work}) }}}
	if others := slices.DeleteFunc(slices.Clone(s.recoverable), func(other journal.Work) bool { return other.JournalPath() == work.JournalPath() }); len(others) > 0 {
		text += fmt.Sprintf("\n\nRecover All also opens the other unsaved work, %d in all, each in a tab.", len(others)+1)
		answers = slices.Insert(answers, 2, ui.Answer{Label: "Recover All", Then: func() { s.recoverEach(append(others, work)) }})
	}
	s.ask("Recover unsaved work?", text, answers...)
}

// recoverEach opens each piece of unsaved work in a tab. It reuses the tab that has the same file, unless that tab has
// changes of its own.
func (s *Shell) recoverEach(all []journal.Work) {
	for _, work := range all {
		s.load("Recovering "+titleOf(work), func(ctx context.Context) (*editor.LoadedScene, error) { return editor.Recover(ctx, work) }, func(opened *editor.LoadedScene) error {
			ed := s.Editor
			if at := ed.TabWith(work.Path, work.Level); at >= 0 && !ed.Tabs()[at].Modified() && s.switchToTab(ed.Tabs()[at]) {
				return ed.Show(opened)
			}
			return ed.ShowBeside(opened)
		}, func() { s.Editor.Log.Print("Recovered " + titleOf(work) + "; it is not saved yet") })
	}
}

// saveOnPanic is deferred by the main loop. If the editor is crashing, it saves a copy of each tab's scene, including
// changes made during play, and panics again.
func (s *Shell) saveOnPanic() {
	failure := recover()
	if failure == nil {
		return
	}
	defer panic(failure)
	dir, err := settings.Dir()
	if err != nil {
		return
	}
	stem := filepath.Join(dir, "recovered-"+time.Now().Format("2006-01-02-150405"))
	for i, open := range s.Editor.Rescue() {
		path := stem + format.SceneExtension
		if i > 0 {
			path = fmt.Sprint(stem, "-", i+1, format.SceneExtension)
		}
		if (&format.File{Scene: open}).Save(path) == nil {
			s.settings.Remember(path)
			_ = s.settings.Save()
			fmt.Fprintln(os.Stderr, "tilewright: crashed; your work is in", path)
		}
	}
}
