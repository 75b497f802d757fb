package sim

import (
	"image"
	"slices"

	"tilewright/world/scene/history"
)

// Edit lays a belt on a cell, or removes the cell's belt if Belt is nil.
type Edit struct {
	Cell image.Point
	Belt *Belt
}

// maxPieces keeps runs short enough that an edit can take one apart quickly.
const maxPieces = 1024

// editing is an edit in progress. The runs near the edit are taken apart, and then traced again.
type editing struct {
	*Network
	editRecord editRecord
	// openCells lists the cells whose runs were taken apart, and detached the items that were on those runs.
	openCells []image.Point
	detached  []Item
	// relink lists the runs whose links must be worked out again: the new runs, and the neighbors of the removed ones.
	relink []*run
}

// editRecord is the undo record of an edit.
type editRecord struct {
	network *Network
	list    []history.Change
}

func (r *editRecord) Swap() {
	slices.Reverse(r.list)
	for _, change := range r.list {
		change.Swap()
	}
	r.network.Restored()
}

func (r *editRecord) Bytes() int { return 256 * len(r.list) }

// cellSwap is the undo record of one cell.
type cellSwap struct {
	cells *cells
	at    image.Point
	cell  *cell
}

func (c *cellSwap) Swap() { c.cell = c.cells.swap(c.at, c.cell) }

func (e *editing) apply(change history.Change) {
	change.Swap()
	if e.history != nil {
		e.editRecord.list = append(e.editRecord.list, change)
	}
}

func assign[T any](e *editing, target *T, value T) {
	e.apply(&history.Assignment[T]{Target: target, Value: value})
}

func (n *Network) begin() *editing {
	n.edits++
	return &editing{Network: n, editRecord: editRecord{network: n}}
}

// Edit lays and removes belts, and returns the items that were on the removed belts. All other items stay on their
// cells.
func (n *Network) Edit(edits ...Edit) []Item {
	e := n.begin()
	wasEmpty := n.count == 0
	clearAround := func() {
		for i := 0; i < len(edits) && !wasEmpty; i++ {
			e.clearAround(edits[i].Cell)
		}
	}
	clearAround()
	for _, edit := range edits {
		e.lay(edit)
	}
	clearAround() // Tunnels may now reach further.
	return e.finish()
}

// SetSpacing changes the length that items keep apart. Each stays where it is.
func (n *Network) SetSpacing(spacing int) {
	e := n.begin()
	e.clearAll()
	assign(e, &n.spacing, spacing)
	e.finish()
}

// Shift moves every belt and item by some columns and rows.
func (n *Network) Shift(by image.Point) {
	e := n.begin()
	e.clearAll()
	moved := make([]*cell, len(e.openCells))
	for i, p := range e.openCells {
		moved[i] = n.at(p)
		e.lay(Edit{Cell: p})
	}
	for i, c := range moved {
		e.openCells[i] = e.openCells[i].Add(by)
		e.apply(&cellSwap{&n.cells, e.openCells[i], &cell{Belt: c.Belt, junction: c.junction, edit: n.edits}})
	}
	for i := range e.detached {
		e.detached[i].Cell = e.detached[i].Cell.Add(by)
	}
	e.finish()
}

func (e *editing) lay(edit Edit) {
	if edit.Belt == nil {
		if e.at(edit.Cell) != nil {
			e.apply(&cellSwap{&e.cells, edit.Cell, nil})
		}
		return
	}
	laid := &cell{Belt: *edit.Belt, edit: e.edits}
	old := e.at(edit.Cell)
	if old != nil {
		laid.junction = old.junction
	}
	if old == nil || old.edit != e.edits {
		e.openCells = append(e.openCells, edit.Cell)
	}
	e.apply(&cellSwap{&e.cells, edit.Cell, laid})
}

func (e *editing) clearAll() {
	for _, r := range slices.Collect(e.runs()) {
		e.removeRun(r)
	}
}

// clearAround takes apart every run whose shape a change to a cell can affect.
func (e *editing) clearAround(p image.Point) {
	const reach = 2 // A neighbour may become a merge, with gates on the cells before it.
	remove := func(p image.Point) {
		if c := e.at(p); c != nil {
			for i := range c.pieces {
				e.removeRun(c.pieces[i].run)
			}
		}
	}
	var near func(p image.Point, steps int)
	near = func(p image.Point, steps int) {
		remove(p)
		for w := range ways {
			if steps > 0 && e.mayJoin(p, w) {
				near(p.Add(w.Step()), steps-1)
			}
		}
	}
	near(p, reach)
	for w := range ways {
		for q := p.Add(w.Step()); e.at(q) != nil && e.at(q).tunnels(w); q = q.Add(w.Step()) {
			near(q, reach)
		}
	}
}

// mayJoin reports whether items might pass, either way, between a cell and its neighbor on one side. They cannot between
// plain belts that run side by side.
func (e *editing) mayJoin(p image.Point, side Way) bool {
	mayLeave := func(c *cell, way Way) bool { return c != nil && (c.Kind != Plain || c.Way == way) }
	return mayLeave(e.at(p), side) || mayLeave(e.at(p.Add(side.Step())), side.Back())
}

// removeRun takes a run apart: its items are detached, and its cells are copied so that they can be changed.
func (e *editing) removeRun(r *run) {
	if r.removed {
		return
	}
	assign(e, &r.removed, true)
	e.releaseWaiter(r)
	e.relink = append(append(e.relink, r.next...), r.previous...)
	for _, p := range r.path {
		for i, end := e.itemsOn(p); i < end; i++ {
			e.detached = append(e.detached, e.itemOf(p, i))
		}
		if c := e.at(p.cell); c != nil && c.edit != e.edits {
			opened := *c
			opened.edit = e.edits
			e.openCells = append(e.openCells, p.cell)
			e.apply(&cellSwap{&e.cells, p.cell, &opened})
		}
	}
}

// finish builds runs over the open cells and puts the detached items back. It returns the items whose belts are gone.
func (e *editing) finish() (dropped []Item) {
	fresh := e.cutPieces()
	e.traceRuns(fresh)
	e.link()
	dropped = e.place(e.detached)
	e.countItems(-len(dropped))
	for _, r := range e.relink {
		e.markChanged(r)
	}
	if e.history != nil {
		e.history.Record("", new(e.editRecord))
	}
	return dropped
}

// locate returns the run that holds a spot, and the spot's position on it. The run is nil if the cell has no belt.
func (n *Network) locate(spot Spot) (*run, int) {
	c := n.at(spot.Cell)
	if c == nil {
		return nil, 0
	}
	p := c.pieceAt(spot)
	return p.run.carryOver(int(p.at-p.from) + spot.Along)
}

// place puts items on the belts, however near each other they are, and returns those that have no belt.
func (n *Network) place(items []Item) (dropped []Item) {
	byRun := map[*run][]placedItem{}
	var order []*run
	for _, item := range items {
		r, at := n.locate(item.Spot)
		if r == nil {
			dropped = append(dropped, item)
			continue
		}
		list, seen := byRun[r]
		if !seen {
			list = r.contents.Now.positions(n.spacing)
			order = append(order, r)
		}
		byRun[r] = append(list, placedItem{at, n.NameOf(item.Name), item.reported})
	}
	for _, r := range order {
		n.setItems(r, byRun[r])
		n.markChanged(r)
	}
	return dropped
}
