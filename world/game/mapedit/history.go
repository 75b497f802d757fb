package mapedit

import (
	"encoding/base64"
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Limits on each player's history and on the work that their orders make.
const (
	// MaxUndoSteps is how many steps a player can undo.
	MaxUndoSteps = 200
	maxUndoBytes = 4 << 20
	// maxParts is the edits in a stroke of one minute. A longer stroke starts another step.
	maxParts = 60 * play.StepsPerSecond
	// cellsPerStep is how many cells a player may change in each step of the game, on average. What is not used is
	// saved up, to at most cellsAtOnce.
	cellsPerStep = 1 << 16
	cellsAtOnce  = 2 * MaxCells
)

// step is one undo step. parts are the encoded edits that undo it, which are applied last first.
type step struct {
	stroke, cells, bytes int
	parts                []string
	// began and ended are the game's clock at its first and last parts. box is the box round its cells.
	began, ended int
	box          image.Rectangle
	// claims is true if any part claims cells.
	claims bool
}

// encodeEdit stores an edit as text, which hashes and snapshots can take as it is.
func encodeEdit(d edit) string { return base64.RawStdEncoding.EncodeToString(d.appendTo(nil)) }

func decodeEdit(text string) (edit, error) {
	d := edit{guarded: true}
	data, err := base64.RawStdEncoding.DecodeString(text)
	if err != nil {
		return d, err
	}
	return d, d.read(wire.NewReader(data, 0))
}

// with returns the step with one more part.
func (s step) with(inverse edit, clock int) step {
	if s.parts == nil {
		s.began = clock
	}
	for _, l := range inverse.layers {
		for _, r := range l.runs {
			s.box = s.box.Union(r.Box())
			s.claims = s.claims || r.isClaim()
		}
	}
	part := encodeEdit(inverse)
	s.ended = clock
	s.cells += inverse.cells()
	s.bytes += len(part)
	s.parts = append(slices.Clip(s.parts), part)
	return s
}

// history is one player's undo and redo steps. Its slices are never changed in place.
type history struct {
	done, undone []step
	// spent is how much of the player's allowance of cells was used up when the clock was at chargedAt.
	spent, chargedAt int
}

// spare is how many cells the player may change now.
func (h *history) spare(clock int) int {
	return cellsAtOnce - max(h.spent-min(clock-h.chargedAt, cellsAtOnce/cellsPerStep)*cellsPerStep, 0)
}

// charge takes some cells from the player's allowance, or returns false if there are not enough.
func (h *history) charge(clock, cells int) bool {
	spare := h.spare(clock)
	if cells <= spare {
		h.spent, h.chargedAt = cellsAtOnce-spare+cells, clock
	}
	return cells <= spare
}

func top(steps []step) step {
	if len(steps) == 0 {
		return step{}
	}
	return steps[len(steps)-1]
}

// pushed returns a list with a step added, and without the oldest steps if the list would be over its limits.
func pushed(steps []step, s step) []step {
	first, bytes := len(steps), s.bytes
	for ; first > 0 && len(steps)-first+1 < MaxUndoSteps && bytes+steps[first-1].bytes <= maxUndoBytes; first-- {
		bytes += steps[first-1].bytes
	}
	return append(slices.Clip(steps[first:]), s)
}

// execute carries out a player's order, and says whether the map changed. An order that fails changes nothing.
func (e *MapEditor) execute(player int, o order) (changed bool) {
	h := e.Histories.of(player)
	err := e.Scene().Do("Edit Map", func() (err error) {
		switch o.kind {
		case editOrder:
			changed, err = e.applyAndRecord(player, &h, o)
		case undoOrder:
			changed, err = e.reverse(player, &h, &h.done, &h.undone)
		case redoOrder:
			changed, err = e.reverse(player, &h, &h.undone, &h.done)
		case cancelOrder:
			if top(h.done).stroke == o.stroke {
				changed, err = e.reverse(player, &h, &h.done, new([]step))
			}
		}
		scene.Touch(e)
		e.Histories = e.Histories.with(player, h)
		return err
	})
	return changed && err == nil
}

func (e *MapEditor) applyAndRecord(player int, h *history, o order) (bool, error) {
	if !h.charge(e.Scene().Steps, o.cells()) {
		return false, nil
	}
	o.undoableByOthers = e.Histories.undoableByOthers(player)
	inverse, err := e.apply(o.edit)
	if err != nil || inverse.empty() {
		return false, err
	}
	s := step{stroke: o.stroke}
	if last := top(h.done); o.stroke != noStroke && last.stroke == o.stroke && last.cells+inverse.cells() <= MaxCells && len(last.parts) < maxParts {
		s, h.done = last, h.done[:len(h.done)-1]
	}
	h.done, h.undone = pushed(h.done, s.with(inverse, e.Scene().Steps)), nil
	return inverse.changesMap(), nil
}

// reverse undoes or redoes the last step of one list, except in cells that others have changed since. It adds the
// opposite step to the other list.
func (e *MapEditor) reverse(player int, h *history, from, to *[]step) (bool, error) {
	last := top(*from)
	if len(*from) == 0 || !h.charge(e.Scene().Steps, last.cost()) {
		return false, nil
	}
	again, changed, undoableByOthers := step{stroke: last.stroke}, false, e.Histories.undoableByOthers(player)
	var others claims
	if from == &h.done {
		others = e.Histories.claimsOn(player, last)
	}
	for _, part := range slices.Backward(last.parts) {
		d, err := decodeEdit(part)
		if err != nil {
			return false, err
		}
		left := e.transferClaimed(&d, others)
		d.undoableByOthers = undoableByOthers
		if d, err = e.apply(d); err != nil {
			return false, err
		}
		changed = changed || d.changesMap()
		for _, inverse := range []edit{left, d} {
			if !inverse.empty() {
				again = again.with(inverse, e.Scene().Steps)
			}
		}
	}
	*from = (*from)[:len(*from)-1]
	if again.parts != nil {
		*to = pushed(*to, again)
	}
	return changed, nil
}

// cost is how much of the allowance undoing a step uses. Each part costs extra, since a step may have thousands.
func (s step) cost() int {
	const cellsPerPart = 64
	return s.cells + cellsPerPart*len(s.parts)
}

// histories has each player's history, starting with player 1.
type histories []history

func (all histories) of(player int) history {
	if player > len(all) {
		return history{}
	}
	return all[player-1]
}

func (all histories) with(player int, h history) histories {
	next := make(histories, max(len(all), player))
	copy(next, all)
	next[player-1] = h
	return next
}

// UnsharedBytes implements scene.MemoryEstimator.
func (e *MapEditor) UnsharedBytes(newer scene.Component) (bytes int) {
	for i, h := range e.Histories {
		kept := newer.(*MapEditor).Histories.of(i + 1)
		for _, lists := range [][2][]step{{h.done, kept.done}, {h.undone, kept.undone}} {
			for _, s := range lists[0] {
				if !slices.ContainsFunc(lists[1], func(other step) bool { return other.stroke == s.stroke && other.bytes == s.bytes }) {
					bytes += s.bytes
				}
			}
		}
	}
	return bytes
}

// Kind implements field.Custom.
func (*histories) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (all *histories) Encode(field.Context) field.Value {
	list := field.ListOf()
	for _, h := range *all {
		item := field.ListOf(numbers(h.spent, h.chargedAt, len(h.done)))
		for _, s := range slices.Concat(h.done, h.undone) {
			item.Items = append(item.Items, field.ListOf(numbers(s.stroke, s.cells, s.bytes, s.began, s.ended), field.TextsOf(s.parts)))
		}
		list.Items = append(list.Items, item)
	}
	return list
}

// Decode implements field.Custom. Only the default is ever read.
func (*histories) Decode(field.Value, field.Context) error { return nil }
