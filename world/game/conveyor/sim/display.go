package sim

import (
	"image"
	"iter"
)

// This file says what to draw. Nothing in it affects play.

// VisibleItem is an item as it is to be drawn.
type VisibleItem struct {
	Name string
	Spot
	// In and Out are the directions into and out of the item's cell. They differ on a corner.
	In, Out Way
}

// VisibleItems yields the items on the surface of the cells in a box. Each is placed where it will be after the
// fraction due of the next step, so that items move smoothly between steps.
func (n *Network) VisibleItems(box image.Rectangle, due float64) iter.Seq[VisibleItem] {
	return func(yield func(VisibleItem) bool) {
		for _, c := range n.in(box) {
			for i := len(c.pieces) - 1; i >= 0; i-- {
				p := &c.pieces[i]
				for j, end := n.itemsOn(p); j < end; j++ {
					item, on, at := n.itemOf(p, j), c, p
					if due > 0 {
						move := n.nextMove(p.run, j)
						at, item.Along = n.advancePiece(p, item.Along+int(float64(move)*min(due*float64(n.parts), 1)))
					}
					if at.cell != p.cell {
						on = n.at(at.cell)
					}
					if !at.tunnel && !yield(VisibleItem{item.Name, Spot{at.cell, item.Along, at.way, false}, on.entry(), on.Way}) {
						return
					}
				}
			}
		}
	}
}

// advancePiece returns the piece, and the position on it, that a position past the end of p leads to.
func (n *Network) advancePiece(p *piece, along int) (*piece, int) {
	for choice := p.run.branch; along > int(p.to) && p.end != deadEnd; {
		next := n.piecesAfter(make([]*piece, 0, ways), p)[0]
		if p.end == fork {
			next = choice.path[0]
		}
		p, along = next, along-int(p.to-next.from)
	}
	return p, along
}

// throughput measures how often items leave a run.
type throughput struct {
	last, count int32
	// heldUntil is the step until which the run's queue counts as backed up.
	heldUntil int32
	// interval is the running mean of the steps between items.
	interval float32
}

func (t *throughput) countItem(step int) {
	const memory = 12
	if t.count > 0 {
		t.interval += (float32(int32(step)-t.last) - t.interval) / float32(t.count)
	}
	t.last, t.count = int32(step), min(t.count+1, memory)
}

// Gauge is the recent rate at which items have passed a spot.
type Gauge struct {
	Cell    image.Point
	Way     Way
	PerStep float64
}

// Gauges yields a gauge for each end, splitter and input of a merge in a box.
func (n *Network) Gauges(box image.Rectangle) iter.Seq[Gauge] {
	return func(yield func(Gauge) bool) {
		for at, c := range n.in(box) {
			for i := range c.pieces {
				p := &c.pieces[i]
				if !p.last || !p.end.canHold() || p.end == fork && p.gated {
					continue
				}
				f, gauge := p.run.throughput, Gauge{Cell: at, Way: p.way}
				if p.end == gate && !p.out {
					gauge.Cell = at.Sub(p.way.Step())
				}
				// A line that has stopped reads 0, not its old rate.
				if idle := float32(int32(n.steps) - f.last); f.interval > 0 && idle < 3*f.interval+60 {
					gauge.PerStep = 1 / float64(max(f.interval, idle-f.interval))
				}
				if !yield(gauge) {
					return
				}
			}
		}
	}
}

// Queues yields the cells in a box on which an item is in a queue.
func (n *Network) Queues(box image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for at, c := range n.in(box) {
			waiting := false
			for i := range c.pieces {
				first, end := n.itemsOn(&c.pieces[i])
				waiting = waiting || first < end && n.isQueued(c.pieces[i].run, first)
			}
			if waiting && !yield(at) {
				return
			}
		}
	}
}

// isQueued says whether an item is in a queue. It stays true for a second after the run last stopped, so that a line
// which is taking turns does not flicker.
func (n *Network) isQueued(r *run, i int) bool {
	if n.nextMove(r, i) == 0 {
		r.throughput.heldUntil = int32(n.steps) + 60
		return true
	}
	l := &r.contents.Now
	return int32(n.steps) < r.throughput.heldUntil && l.position(i, n.spacing) == l.head-i*n.spacing
}
