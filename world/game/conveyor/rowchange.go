package conveyor

import (
	"image"
	"slices"

	"tilewright/world/scene/history"
	"tilewright/world/tilemap/sparse"
)

// rowsChange is the undo record of a change to the rows. Undoing a change that was made outside play marks the network
// stale.
type rowsChange struct {
	history.Change
	state  *runState
	inPlay bool
}

func (c rowsChange) Swap() {
	c.Change.Swap()
	c.state.stale = c.state.stale || !c.inPlay
	c.state.rowsVersion++
}

// record makes a change to the rows. The caller brings the network into step, or marks it stale.
func (c *Conveyor) record(change history.Change) {
	change.Swap()
	c.rowsVersion++
	c.Scene().Record("", rowsChange{change, c.runState, c.playing()})
}

// assign sets one of the conveyor's variables, as a change to the rows.
func assign[T any](c *Conveyor, target *T, value T) {
	c.record(&history.Assignment[T]{Target: target, Value: value})
}

// writeRow makes a row a cell's only row. The zero row deletes the cell's rows.
func writeRow[T any](c *Conveyor, rows *sparse.Rows[T], cell image.Point, row sparse.Row[T]) {
	old := slices.Clone(rows.ByCell[cell])
	if len(old) == 0 && row.Present {
		c.record(rows.Add(row))
	}
	for _, i := range old {
		c.record(rows.Replace(int(i), row))
		row = sparse.Row[T]{}
	}
}

// rowsChanged brings the network into step with rows that were replaced. Outside play the network is only marked
// stale. During play it holds the items, so the given function must edit it in place.
func (c *Conveyor) rowsChanged(editInPlay func()) {
	c.stale = !c.playing()
	if c.playing() {
		editInPlay()
	}
}
