package conveyor

import (
	"image"
	"slices"

	"tilewright/world/scene/history"
	"tilewright/world/tilemap/sparse"
)

type exchange[T any] struct {
	target *T
	value  T
}

func (e *exchange[T]) Swap() { *e.target, e.value = e.value, *e.target }

// rowsChange is a change to the rows. Undoing one that was made outside play puts the network out of date.
type rowsChange struct {
	history.Change
	of     *workings
	inPlay bool
}

func (c rowsChange) Swap() {
	c.Change.Swap()
	c.of.stale, c.of.rowsVersion = c.of.stale || !c.inPlay, c.of.rowsVersion+1
}

// record makes a change to the rows. The caller brings the network into step, or marks it stale.
func (c *Conveyor) record(change history.Change) {
	change.Swap()
	c.rowsVersion++
	c.Scene().Record("", rowsChange{change, c.workings, c.playing()})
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
