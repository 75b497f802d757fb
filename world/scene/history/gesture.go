package history

// Gesture makes one undo step of edits that are spread over many frames, such as a stroke or a drag.
// No transaction stays open between the edits, so the scene can be saved or played at any time.
type Gesture struct {
	stack *Stack
	label string
}

// Begin starts a gesture. It does not have to be ended.
func (h *Stack) Begin(label string) *Gesture { return &Gesture{h, label} }

// Add runs an edit as a further part of the gesture's step.
func (g *Gesture) Add(edit func() error) error {
	changes, err := g.stack.recorder.transact(edit)
	g.stack.push(g.label, changes, g)
	return err
}

// Replace undoes the gesture's edits so far and runs this edit instead. If it fails, the earlier edits stay.
func (g *Gesture) Replace(edit func() error) error {
	h := g.stack
	if h.top().gesture != g || !h.recorder.Idle() {
		return g.Add(edit)
	}
	saved := h.saved
	if !h.Modified() {
		h.MarkModified() // The step that was saved is about to be replaced.
	}
	last := h.pop()
	err := g.Add(edit)
	if err != nil {
		h.unpop(last)
		h.saved = saved
	}
	return err
}

// Open puts every edit into the gesture's step until end is called, and undoes the step if end is told of a failure.
// Unlike the code in a transaction, the code in between may also save, undo and play, as a script does.
func (g *Gesture) Open() (end func(failed bool)) {
	h := g.stack
	if h.openGesture != nil {
		return func(bool) {}
	}
	h.openGesture = g
	return func(failed bool) {
		if failed {
			g.Cancel()
		}
		h.openGesture = nil
	}
}

// Cancel undoes the gesture's edits.
func (g *Gesture) Cancel() { _ = g.Replace(func() error { return nil }) }
