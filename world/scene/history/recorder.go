package history

import (
	"slices"

	"tilewright/world/tile"
)

// Change holds what an edit replaced. Swap exchanges that with the present value, so one Change both undoes and redoes.
type Change interface{ Swap() }

// Epoch numbers a transaction, or during play the time between two keyframes. Each changeable value keeps the epoch
// in which it was last recorded, called its mark, so that it is recorded only once however often it changes.
type Epoch uint64

// Recorder runs transactions and collects their changes.
type Recorder struct {
	log []Change
	// start is where the innermost open transaction begins in log, and depth is how many transactions are open.
	start, depth     int
	epoch, lastEpoch Epoch

	version, invalidations uint64
	recording              bool
	refusal                error
	// follow, if set, is what Follow was given.
	follow func([]Change) error

	stack    Stack
	commands CommandLog
}

// Version goes up with every change, including undo and redo.
func (r *Recorder) Version() uint64 { return r.version }

// BumpVersion counts a write that needs no new Change, because the old value has already been recorded.
func (r *Recorder) BumpVersion() { r.version++ }

// Invalidate tells caches that follow single changes that anything may have changed. Undo and Redo call it.
func (r *Recorder) Invalidate() { r.invalidations++ }

// Invalidations is how many times Invalidate has been called.
func (r *Recorder) Invalidations() uint64 { return r.invalidations }

// Editing reports whether a transaction is open.
func (r *Recorder) Editing() bool { return r.depth > 0 }

// Recording reports whether changes stay in the log for a game, instead of going to the undo stack.
func (r *Recorder) Recording() bool { return r.recording }

// Idle reports whether there is neither an open transaction nor a game, so that steps can be undone.
func (r *Recorder) Idle() bool { return r.depth == 0 && !r.recording }

// SetRecording starts or stops recording for a game. The log must be empty, and no transaction open.
func (r *Recorder) SetRecording(on bool) {
	r.recording = on
	r.NewEpoch()
}

// Log lists the changes that have gone to neither the undo stack nor a keyframe. The slice must not be changed.
func (r *Recorder) Log() []Change { return r.log }

// ClearLog empties the log and keeps its memory for reuse.
func (r *Recorder) ClearLog() {
	clear(r.log)
	r.log = r.log[:0]
}

// RefuseEdits makes every transaction from outside a playing game fail with an error. Nil allows them again.
func (r *Recorder) RefuseEdits(with error) { r.refusal = with }

// Do runs an edit as one undo step. If the edit fails or panics, its changes are undone.
// Calls may nest, and the outermost label names the step.
func (r *Recorder) Do(label string, edit func() error) error {
	changes, err := r.transact(edit)
	r.stack.push(label, changes, nil)
	return err
}

// transact runs an edit as a transaction. It returns the changes only if they belong on the undo stack:
// those of a nested transaction, and those made during play, stay in the log.
func (r *Recorder) transact(edit func() error) (changes []Change, err error) {
	if r.refusal != nil && r.commands.enabled {
		return nil, r.refusal
	}
	outerStart, outerEpoch, commandCount := r.start, r.epoch, len(r.commands.list)
	start, committed := len(r.log), false
	r.start = start
	r.depth++
	r.NewEpoch()
	defer func() {
		if !committed {
			r.Undo(r.log[start:])
			r.log = slices.Delete(r.log, start, len(r.log))
			r.commands.list = r.commands.list[:commandCount]
		}
		r.start, r.epoch = outerStart, outerEpoch
		r.depth--
		if r.Idle() {
			changes, r.log = r.log, nil
		} else if len(r.log) == start+1 {
			r.mergeLast()
		}
	}()
	err = edit()
	if err == nil && r.follow != nil && r.depth == 1 && !r.recording {
		r.NewEpoch()
		err = r.follow(slices.Clone(r.log[start:]))
	}
	committed = err == nil
	return nil, err
}

// Follow has a function called with the changes of each outermost transaction outside play, just before it ends.
func (r *Recorder) Follow(follow func([]Change) error) { r.follow = follow }

// Unrecorded runs work as a transaction that undo never takes back, and that does not count as an edit. It is for
// reading more of a scene from its files, and may be called in the middle of another transaction.
func (r *Recorder) Unrecorded(work func() error) error {
	log, start := r.log, r.start
	r.log, r.start = nil, 0
	r.depth++
	defer func() {
		r.log, r.start = log, start
		r.depth--
	}()
	_, err := r.transact(work)
	return err
}

// Epoch is the present epoch.
func (r *Recorder) Epoch() Epoch { return r.epoch }

// NewEpoch makes every mark out of date, so that each value is recorded again when it next changes.
func (r *Recorder) NewEpoch() {
	r.lastEpoch++
	r.epoch = r.lastEpoch
}

// FirstTouch reports whether the value with this mark has yet to be recorded in the present epoch, and updates the mark.
func (r *Recorder) FirstTouch(mark *Epoch) bool {
	if r.Idle() {
		return true
	}
	first := *mark != r.epoch
	*mark = r.epoch
	return first
}

// Apply makes a change by swapping it in, and records it.
func (r *Recorder) Apply(label string, change Change) {
	change.Swap()
	r.Record(label, change)
}

// Record keeps a change that has already been made. Outside a transaction it becomes an undo step with this label.
func (r *Recorder) Record(label string, change Change) {
	r.version++
	if r.Idle() && r.follow != nil {
		_ = r.Do(label, func() error { r.log = append(r.log, change); return nil }) // If following fails, the change is undone.
		return
	}
	if r.Idle() {
		r.stack.push(label, []Change{change}, nil)
		return
	}
	r.log = append(r.log, change)
	r.mergeLast()
}

// mergeLast merges the last two changes of the open transaction if it can, so that a stroke takes one record, not one for each cell.
func (r *Recorder) mergeLast() {
	last := len(r.log) - 1
	if last > r.start && mergePatches(r.log[last-1], r.log[last]) {
		r.log = r.log[:last]
	}
}

// mergePatches appends the later change to the earlier if both are patches of the same grid, and reports whether it did.
func mergePatches(earlier, later Change) bool {
	a, isPatch := earlier.(*tile.Patch)
	b, bothPatches := later.(*tile.Patch)
	return isPatch && bothPatches && a.Append(b)
}

// Undo reverses the newest changes, which must be listed oldest first.
func (r *Recorder) Undo(changes []Change) {
	r.Invalidate()
	for _, change := range slices.Backward(changes) {
		change.Swap()
		r.version++
	}
}

// Redo makes again the changes that Undo last reversed.
func (r *Recorder) Redo(changes []Change) {
	r.Invalidate()
	for _, change := range changes {
		change.Swap()
		r.version++
	}
}

// Assignment is the Change that sets one variable.
type Assignment[T any] struct {
	Target *T
	Value  T
}

// Swap implements Change.
func (a *Assignment[T]) Swap() { *a.Target, a.Value = a.Value, *a.Target }

// Assign sets a variable so that the write undoes, rewinds and replays.
func Assign[T any](r *Recorder, label string, target *T, value T) {
	r.commands.Add(func() error { Assign(r, label, target, value); return nil })
	r.Apply(label, &Assignment[T]{target, value})
}
