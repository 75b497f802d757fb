package scene

// Gesture makes one undo step of edits spread over many frames, such as a stroke or a drag.
// No transaction stays open between them, so the scene can be saved, or played, all the while.
type Gesture struct {
	scene *Scene
	label string
}

// Begin starts a gesture. It needs no ending.
func (s *Scene) Begin(label string) *Gesture { return &Gesture{s, label} }

// Add makes a further edit in the gesture's step.
func (g *Gesture) Add(edit func() error) error {
	changes, err := g.scene.transact(edit)
	g.scene.history.push(g.label, changes, g)
	return err
}

// Replace takes back the gesture's edits so far and makes this one in their place.
// If it fails, they stay.
func (g *Gesture) Replace(edit func() error) error {
	s, h := g.scene, &g.scene.history
	if h.top().gesture != g || !s.settled() {
		return g.Add(edit)
	}
	saved := h.saved
	if h.saved == h.depth {
		h.saved = -1
	}
	last := h.pop()
	s.Undo(last.changes)
	err := g.Add(edit)
	if err != nil {
		s.Redo(last.changes)
		h.restore(last)
		h.saved = saved
	}
	return err
}

// Open makes one step of all that is done until end is called, and takes it back if that failed.
// Unlike an edit, the work may also save, undo and play.
func (g *Gesture) Open() (end func(failed bool)) {
	h := &g.scene.history
	if h.gathering != nil {
		return func(bool) {}
	}
	h.gathering = g
	return func(failed bool) {
		if failed {
			g.Cancel()
		}
		h.gathering = nil
	}
}

// Cancel takes back the gesture's edits.
func (g *Gesture) Cancel() { _ = g.Replace(func() error { return nil }) }
