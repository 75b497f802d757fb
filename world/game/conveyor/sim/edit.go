package sim

import (
	"image"
	"slices"

	"tilewright/world/scene/history"
)

// Edit lays a belt on a cell, or with none takes it up.
type Edit struct {
	Cell image.Point
	Belt *Belt
}

// mostPieces keeps runs short enough to cut up again at once.
const mostPieces = 1024

// editing is one edit under way: the runs near it are taken apart, and traced anew.
type editing struct {
	*Network
	swaps swaps
	// open lists the cells that lost a run, and loose the items that were on those.
	open  []image.Point
	loose []Item
	// relink lists the new runs and the neighbours of the old.
	relink []*run
}

// swaps is what an edit replaced.
type swaps struct {
	network *Network
	list    []history.Change
}

func (s *swaps) Swap() {
	slices.Reverse(s.list)
	for _, change := range s.list {
		change.Swap()
	}
	s.network.Restored()
}

func (s *swaps) Bytes() int { return 256 * len(s.list) }

type valueSwap[T any] struct {
	target *T
	value  T
}

func (v *valueSwap[T]) Swap() { *v.target, v.value = v.value, *v.target }

type cellSwap struct {
	cells *cells
	at    image.Point
	cell  *cell
}

func (c *cellSwap) Swap() { c.cell = c.cells.exchange(c.at, c.cell) }

func (e *editing) apply(change history.Change) {
	change.Swap()
	if e.history != nil {
		e.swaps.list = append(e.swaps.list, change)
	}
}

func assign[T any](e *editing, target *T, value T) { e.apply(&valueSwap[T]{target, value}) }

func (n *Network) begin() *editing {
	n.edits++
	return &editing{Network: n, swaps: swaps{network: n}}
}

// Edit lays and takes up belts, and gives the items that were on those taken up. The other
// items keep their cells.
func (n *Network) Edit(edits ...Edit) []Item {
	e, first := n.begin(), n.count == 0
	clearRound := func() {
		for i := 0; i < len(edits) && !first; i++ {
			e.clearRound(edits[i].Cell)
		}
	}
	clearRound()
	for _, edit := range edits {
		e.lay(edit)
	}
	clearRound() // Tunnels may now reach further.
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
	moved := make([]*cell, len(e.open))
	for i, p := range e.open {
		moved[i] = n.at(p)
		e.lay(Edit{Cell: p})
	}
	for i, c := range moved {
		e.open[i] = e.open[i].Add(by)
		e.apply(&cellSwap{&n.cells, e.open[i], &cell{Belt: c.Belt, junction: c.junction, edit: n.edits}})
	}
	for i := range e.loose {
		e.loose[i].Cell = e.loose[i].Cell.Add(by)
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
		e.open = append(e.open, edit.Cell)
	}
	e.apply(&cellSwap{&e.cells, edit.Cell, laid})
}

func (e *editing) clearAll() {
	for _, r := range slices.Collect(e.runs()) {
		e.dissolve(r)
	}
}

// clearRound takes apart every run whose shape a change to a cell can affect.
func (e *editing) clearRound(p image.Point) {
	const reach = 2 // A neighbour may become a merge, with gates on the cells before it.
	near := func(p image.Point) {
		for y := -reach; y <= reach; y++ {
			for x := max(y, -y) - reach; x <= reach-max(y, -y); x++ {
				if c := e.at(p.Add(image.Pt(x, y))); c != nil {
					for i := range c.pieces {
						e.dissolve(c.pieces[i].run)
					}
				}
			}
		}
	}
	near(p)
	for w := range ways {
		for q := p.Add(w.Step()); e.at(q) != nil && e.at(q).tunnels(w); q = q.Add(w.Step()) {
			near(q)
		}
	}
}

func (e *editing) dissolve(r *run) {
	if r.gone {
		return
	}
	assign(e, &r.gone, true)
	e.alert(r)
	e.relink = append(append(e.relink, r.next...), r.previous...)
	for _, p := range r.path {
		for i, end := e.riding(p); i < end; i++ {
			e.loose = append(e.loose, e.itemOf(p, i))
		}
		if c := e.at(p.cell); c != nil && c.edit != e.edits {
			opened := *c
			opened.edit, e.open = e.edits, append(e.open, p.cell)
			e.apply(&cellSwap{&e.cells, p.cell, &opened})
		}
	}
}

func (e *editing) finish() (dropped []Item) {
	fresh := e.cut()
	e.trace(fresh)
	e.link()
	dropped = e.place(e.loose)
	e.countItems(-len(dropped))
	for _, r := range e.relink {
		e.disturb(r)
	}
	if e.history != nil {
		e.history.Record("", new(e.swaps))
	}
	return dropped
}

// cut gives the open cells their pieces, and lists those that are in no run.
func (e *editing) cut() (fresh []*piece) {
	for _, at := range e.open {
		c := e.at(at)
		if c == nil {
			continue
		}
		old := c.pieces
		c.pieces = e.piecesOf(at, c, e.spacing)
		for i := range c.pieces {
			p := &c.pieces[i]
			if j := slices.IndexFunc(old, func(was piece) bool { return p.same(&was) && (was.run == nil || !was.run.gone) }); j >= 0 {
				*p = old[j]
			} else {
				fresh = append(fresh, p)
			}
			if c.junction == nil && (p.end == join || p.end == fork) {
				c.junction = &junction{network: e.Network}
			}
		}
	}
	return fresh
}

// sequel is the piece that can follow a piece in a new run, or nil.
func (e *editing) sequel(p *piece) *piece {
	if p.end != onward {
		return nil
	}
	if next := e.after(make([]*piece, 0, 1), p)[0]; next.run == nil && next.speed == p.speed {
		return next
	}
	return nil
}

func (e *editing) trace(fresh []*piece) {
	for _, p := range fresh {
		if next := e.sequel(p); next != nil {
			next.led = true
		}
	}
	for _, loops := range []bool{false, true} {
		for _, p := range fresh {
			if p.run == nil && (!p.led || loops && !p.out) {
				for ; p != nil; p = e.newRun(p) {
					continue
				}
			}
		}
	}
}

// newRun starts a run at a piece, and gives the piece to start another at if it grew too long.
func (e *editing) newRun(p *piece) *piece {
	r := &run{network: e.Network, speed: p.speed}
	if beyond := e.at(p.cell.Add(p.way.Step())); p.out && beyond != nil {
		r.filter = beyond.Filter
	}
	if p.gated {
		r.merge = e.at(p.cell).junction
		if p.out {
			r.merge = e.at(p.cell.Add(p.way.Step())).junction
		}
		assign(e, &r.merge.inputs[p.way], r)
	}
	for ; p != nil && (len(r.path) < mostPieces || p.out); p = e.sequel(p) {
		p.run, p.at = r, r.length
		r.path, r.length = append(r.path, p), r.length+p.to-p.from
	}
	last := r.path[len(r.path)-1]
	last.last, r.end = true, last.end
	if r.end == fork {
		r.splitter = e.at(last.cell).junction
	}
	e.relink = append(e.relink, r)
	return p
}

func (e *editing) link() {
	made := make(map[*run]*links, len(e.relink))
	e.relink = slices.DeleteFunc(e.relink, func(r *run) bool {
		if r.gone || made[r] != nil {
			return true
		}
		made[r] = new(links)
		return false
	})
	for _, r := range e.relink {
		own, last := made[r], r.path[len(r.path)-1]
		for _, behind := range r.previous {
			if !behind.gone && made[behind] == nil {
				own.previous = append(own.previous, behind)
			}
		}
		for _, p := range e.after(nil, last) {
			own.next = append(own.next, p.run)
			if r.end != fork || p.way == e.at(p.cell).Way {
				own.ahead = p.run
			}
			if ahead := made[p.run]; ahead != nil {
				ahead.previous = append(ahead.previous, r)
			}
		}
	}
	for _, r := range e.relink {
		assign(e, &r.links, *made[r])
		assign(e, &r.fed, len(r.previous) > 0)
	}
}

// locate is the run and the position on it of a spot, or nil if its cell has no belt.
func (n *Network) locate(spot Spot) (*run, int) {
	c := n.at(spot.Cell)
	if c == nil {
		return nil, 0
	}
	p := c.pieceAt(spot)
	return p.run.settle(int(p.at-p.from) + spot.Along)
}

// place puts items down however near each other, and gives those that have no belt.
func (n *Network) place(items []Item) (dropped []Item) {
	byRun := map[*run][]placed{}
	var order []*run
	for _, item := range items {
		r, at := n.locate(item.Spot)
		if r == nil {
			dropped = append(dropped, item)
			continue
		}
		list, seen := byRun[r]
		if !seen {
			list, order = r.load.Now.list(n.spacing), append(order, r)
		}
		byRun[r] = append(list, placed{at, n.NameOf(item.Name), item.told})
	}
	for _, r := range order {
		n.fill(r, byRun[r])
		n.disturb(r)
	}
	return dropped
}
