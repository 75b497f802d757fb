package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/settings"
	"tilewright/ui"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/format"
	"tilewright/world/journal"
)

// keepWork gives the journal a moment to write a finished edit before the user sees it. A drag is kept once a second.
func (s *Shell) keepWork() {
	const moment = 8 * time.Millisecond
	if dragging := imgui.IsAnyMouseDown(); !dragging || time.Since(s.kept) > time.Second {
		s.kept = time.Now()
		if s.Editor.KeepWork(); !dragging && s.waited != s.Editor.Scene.Version() {
			s.waited = s.Editor.Scene.Version()
			s.Editor.WaitForJournal(moment)
		}
	}
}

func titleOf(work journal.Work) string {
	if work.Path == "" {
		return "Untitled"
	}
	return filepath.Base(work.Path)
}

func timeOf(work journal.Work) string { return work.When.Format("2 Jan 2006, 15:04") }

// leftRows is the start screen's list of work that can be recovered.
func (s *Shell) leftRows() {
	if imgui.IsWindowAppearing() && s.Editor.Shelf != "" {
		s.left = s.Editor.Shelf.Left()
	}
	if len(s.left) > 0 {
		imgui.SeparatorText("Unsaved Work")
	}
	for i, work := range s.left {
		if ui.Row(fmt.Sprint("left", i), ui.WarningIcon, titleOf(work), false, imgui.SelectableFlagsNoAutoClosePopups) {
			s.offer(work)
		}
		ui.Tooltip("Recover the changes from "+timeOf(work)+". "+work.Path, "")
	}
}

func (s *Shell) offer(work journal.Work) {
	text := fmt.Sprintf("Tilewright stopped before the changes to %s were saved. The last was on %s.", titleOf(work), timeOf(work))
	if now := disk.StampOf(work.Path); now != 0 && now != work.Stamp {
		text += "\n\nThe file has changed since then. Recovering leaves it as it is, and Save asks before writing over it."
	}
	discard := func() { s.Report(work.Discard()) }
	recoverIt := func() {
		s.load("Recovering "+titleOf(work), work.Journal(), func() (*editor.Opened, error) { return editor.Recover(work) }, func() {
			s.Editor.Log.Print("Recovered " + titleOf(work) + "; it is not saved yet")
		})
	}
	s.ask("Recover unsaved work?", text, answer{"Discard", discard}, answer{label: "Later"}, answer{"Recover", func() { s.leave(recoverIt) }})
}

// rescue saves a copy of the work if the editor is crashing. That keeps the changes made during play too.
func (s *Shell) rescue() {
	failure := recover()
	if failure == nil {
		return
	}
	defer panic(failure)
	if dir, err := settings.Dir(); err == nil && s.Editor.Modified() {
		path := filepath.Join(dir, "recovered-"+time.Now().Format("2006-01-02-150405")+format.SceneExtension)
		_ = s.Editor.Game.Stop(true) // Whatever state it is left in is better than none.
		s.Editor.KeepWork()
		s.Editor.WaitForJournal(journal.Forever)
		if (&format.File{Scene: s.Editor.Scene}).Save(path) == nil {
			s.settings.Remember(path)
			_ = s.settings.Save()
			fmt.Fprintln(os.Stderr, "tilewright: crashed; your work is in", path)
		}
	}
}
