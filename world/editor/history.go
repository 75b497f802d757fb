package editor

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/play"
)

var historyMembers = []*field.Member{
	field.Method("History", "The label of each undo step, oldest first, undone ones too."),
	field.Method("PresentStep", "How many of the steps in History are made and not undone."),
	field.Method("SavedStep", "What PresentStep was when the scene was saved, or -1 if no step leads back there."),
	field.Method("GoToStep(step)", "Undoes or redoes until so many of the steps in History are made."),
}

// Undo takes back the last step, and says whether there was one. During play there is none: rewind instead.
func (ed *Editor) Undo() bool {
	ed.SceneView.EndDrag()
	return ed.Scene.History.Undo()
}

// Redo makes the last undone step again, and says whether there was one.
func (ed *Editor) Redo() bool {
	ed.SceneView.EndDrag()
	return ed.Scene.History.Redo()
}

// History labels each undo step, oldest first.
func (ed *Editor) History() []string {
	labels := make([]string, ed.Scene.History.Steps().Last)
	for i := range labels {
		labels[i] = ed.Scene.History.StepLabel(i + 1)
	}
	return labels
}

// PresentStep counts the steps that are made.
func (ed *Editor) PresentStep() int { return ed.Scene.History.Steps().Present }

// SavedStep is the step that is on disk, or -1.
func (ed *Editor) SavedStep() int { return ed.Scene.History.Steps().Saved }

// GoToStep undoes or redoes until so many steps are made.
func (ed *Editor) GoToStep(step int) error {
	ed.SceneView.EndDrag()
	return ed.Scene.History.GoTo(ed.Scene.WorkContext(), step)
}

// batch is work under way that is one undo step in each tab that it visits.
type batch struct {
	label  string
	visits []visit
}

type visit struct {
	tab        *Tab
	checkpoint *play.Checkpoint
	endStep    func(failed bool)
}

// join does nothing on a nil batch.
func (b *batch) join(t *Tab) {
	if b != nil && !slices.ContainsFunc(b.visits, func(v visit) bool { return v.tab == t }) {
		b.visits = append(b.visits, visit{t, t.game.Checkpoint(), t.game.Scene().History.Begin(b.label).Open()})
	}
}

// Batch makes all that a function does one undo step, or none of it if it fails.
func (ed *Editor) Batch(work func() error) error { return ed.BatchWithLabel("Script", work) }

// BatchWithLabel is Batch with a label. If the function turns to other tabs, it makes one step in each.
// If it fails during play, the game and its timeline go back to where they were.
func (ed *Editor) BatchWithLabel(label string, work func() error) error {
	if ed.batch != nil {
		return work()
	}
	ed.batch = &batch{label: label}
	ed.batch.join(ed.front)
	failed := true // It stays so if the work panics.
	defer func() {
		for _, v := range ed.batch.visits {
			if failed && slices.Contains(ed.tabs, v.tab) {
				ed.Log.Report(v.checkpoint.RollBack(func() { v.endStep(true) }))
			} else {
				v.checkpoint.Commit()
				v.endStep(failed)
			}
		}
		ed.batch = nil
	}()
	err := work()
	failed = err != nil
	return err
}
