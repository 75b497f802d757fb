// Package history records changes so that they can be undone, redone or replayed. It knows nothing of entities.
//
// A Change holds what an edit replaced. A Recorder groups changes into transactions, which roll back if they fail.
// Outside play, each finished transaction becomes a step on the undo Stack, and a Gesture merges several into one step.
// During play the Recorder keeps the changes in a log instead, from which the game makes its keyframes, and a
// CommandLog notes how to repeat each edit that came from outside the game, so that a replay can make it again.
package history

// New returns a recorder, with the undo stack and the command log that work with it.
func New() (*Recorder, *Stack, *CommandLog) {
	r := &Recorder{}
	r.stack.recorder = r
	return r, &r.stack, &r.commands
}
