package editor

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/play"
)

var historyMembers = []*field.Member{
	field.Method("History", "The label of each undo step, oldest first, undone ones too."),
	field.Method("PresentStep", "How many of the steps in History are currently applied."),
	field.Method("SavedStep", "What PresentStep was when the scene was saved, or -1 if no step leads back there."),
	field.Method("GoToStep(step)", "Undoes or redoes until this many of the steps in History are applied."),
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

// PresentStep counts the steps in History that have not been undone.
func (ed *Editor) PresentStep() int { return ed.Scene.History.Steps().Present }

// SavedStep is what PresentStep was when the scene was saved, or -1 if undo and redo cannot get back there.
func (ed *Editor) SavedStep() int { return ed.Scene.History.Steps().Saved }

// GoToStep undoes or redoes until PresentStep is step.
func (ed *Editor) GoToStep(step int) error {
	ed.SceneView.EndDrag()
	return ed.Scene.History.GoTo(ed.Scene.WorkContext(), step)
}

// batch is a call of Batch that is under way. It is one undo step in each tab that it visits.
type batch struct {
	label  string
	visits []visit
}

// visit is a batch's open undo step in one tab, and the state of that tab's game to go back to on failure.
type visit struct {
	tab        *Tab
	checkpoint *play.Checkpoint
	endStep    func(failed bool)
}

// join opens the batch's undo step in a tab, unless it is open already. It does nothing on a nil batch.
func (b *batch) join(t *Tab) {
	if b != nil && !slices.ContainsFunc(b.visits, func(v visit) bool { return v.tab == t }) {
		b.visits = append(b.visits, visit{t, t.game.Checkpoint(), t.game.Scene().History.Begin(b.label).Open()})
	}
}

// Batch makes all that a function does one undo step, or none of it if it fails.
func (ed *Editor) Batch(work func() error) error { return ed.BatchWithLabel("Script", work) }

// BatchWithLabel is like Batch, and names the undo step. If the function switches to other tabs, it makes one step in
// each. If it fails during play, the game and its timeline go back to where they were.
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
