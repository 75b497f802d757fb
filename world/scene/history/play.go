package history

import "slices"

// Command repeats one edit that was made from outside a playing game, such as painting a cell or tuning a field.
// Unlike a Change it does not depend on the state that it was made in, so it works in a replay and after Stop.
type Command struct {
	Apply func() error
	// Transient means that a replay needs the command, but that Stop does not offer to keep it.
	Transient bool
}

// CommandLog collects Commands until the game takes them. The game enables it between steps only,
// because a replay makes the changes inside a step again by running the step.
type CommandLog struct {
	enabled bool
	list    []Command
	// transientDepth counts the calls of Transiently that are under way.
	transientDepth int
}

// Enabled reports whether Add keeps commands. Hot paths check it before they build one.
func (l *CommandLog) Enabled() bool { return l.enabled }

// SetEnabled starts or stops keeping commands.
func (l *CommandLog) SetEnabled(on bool) { l.enabled = on }

// Add notes how to repeat an edit.
func (l *CommandLog) Add(repeat func() error) {
	if l.enabled {
		l.list = append(l.list, Command{repeat, l.transientDepth > 0})
	}
}

// AddTransient is Add for an edit that Stop does not keep.
func (l *CommandLog) AddTransient(repeat func() error) {
	_ = l.Transiently(func() error { l.Add(repeat); return nil }) // It cannot fail.
}

// Take returns the commands that were added since the last call.
func (l *CommandLog) Take() []Command {
	commands := l.list
	l.list = nil
	return commands
}

// Transiently runs work whose commands are all Transient. It is for the game's own response to something
// from outside, such as a handler of an event that an editor script raised.
func (l *CommandLog) Transiently(work func() error) error {
	l.transientDepth++
	defer func() { l.transientDepth-- }()
	return work()
}

// Unlogged runs work that adds no commands, because a command that is already in the log repeats it.
func (l *CommandLog) Unlogged(work func()) {
	defer l.SetEnabled(l.enabled)
	l.enabled = false
	work()
}

// Suspend undoes everything that a game has changed, and stops recording, until resume is called.
// played lists the changes of the game's keyframes, oldest first.
func (r *Recorder) Suspend(played [][]Change) (resume func()) {
	log := r.log
	played = append(played, log)
	for _, changes := range slices.Backward(played) {
		r.Undo(changes)
	}
	r.log, r.recording = nil, false
	return func() {
		r.log = log
		r.SetRecording(true)
		for _, changes := range played {
			r.Redo(changes)
		}
	}
}

// Trial is a series of edits that are made only to be looked at, and are undone between looks.
type Trial struct{ steps []step }

// Try redoes a trial's edits, adds one more, and calls look, to which the edits appear as ordinary undo steps.
// It then undoes them all and leaves the stack as it was.
func (h *Stack) Try(t *Trial, edit, look func()) {
	before := *h
	for _, made := range t.steps {
		h.recorder.Redo(made.changes)
	}
	defer func() {
		for _, made := range slices.Backward(t.steps) {
			h.recorder.Undo(made.changes)
		}
		*h = before
	}()
	changes, _ := h.recorder.transact(func() error { edit(); return nil }) // It cannot fail.
	if len(changes) > 0 {
		t.steps = append(t.steps, step{changes: changes})
	}
	if len(t.steps) > 0 {
		h.done = slices.Concat(before.done, t.steps)
		h.depth = before.depth + len(t.steps)
		h.MarkModified()
	}
	look()
}
