package sim

import (
	"image"
	"iter"
)

// Nothing in this file affects play.

// Sighting is an item as it is to be drawn.
type Sighting struct {
	Name string
	Spot
	// In and Out differ on a corner.
	In, Out Way
}

// Sightings yields the items on the surface of the cells in a box, each where it will be
// once a part of the next step, from 0 to 1, has gone by.
func (n *Network) Sightings(box image.Rectangle, due float64) iter.Seq[Sighting] {
	return func(yield func(Sighting) bool) {
		for _, c := range n.in(box) {
			for i := len(c.pieces) - 1; i >= 0; i-- {
				p := &c.pieces[i]
				for j, end := n.riding(p); j < end; j++ {
					item, on, at := n.itemOf(p, j), c, p
					if due > 0 {
						move := n.nextMove(p.run, j)
						at, item.Along = n.glide(p, item.Along+int(float64(move)*min(due*float64(n.parts), 1)))
					}
					if at.cell != p.cell {
						on = n.at(at.cell)
					}
					if !at.tunnel && !yield(Sighting{item.Name, Spot{at.cell, item.Along, at.way, false}, on.entry(), on.Way}) {
						return
					}
				}
			}
		}
	}
}

// glide follows an item that its run's plan takes past the end of its piece.
func (n *Network) glide(p *piece, along int) (*piece, int) {
	for choice := p.run.choice; along > int(p.to) && p.end != deadEnd; {
		next := n.after(make([]*piece, 0, ways), p)[0]
		if p.end == fork {
			next = choice.path[0]
		}
		p, along = next, along-int(p.to-next.from)
	}
	return p, along
}

// flow times the items that leave a run.
type flow struct {
	last, count int32
	// heldUntil is the step until which its queue counts as backed up.
	heldUntil int32
	// interval is a running mean, in steps.
	interval float32
}

func (f *flow) note(step int) {
	const memory = 12
	if f.count > 0 {
		f.interval += (float32(int32(step)-f.last) - f.interval) / float32(f.count)
	}
	f.last, f.count = int32(step), min(f.count+1, memory)
}

// Gauge is how many items have lately been passing a spot.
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
				if !p.last || !p.end.holds() || p.end == fork && p.gated {
					continue
				}
				f, gauge := p.run.flow, Gauge{Cell: at, Way: p.way}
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
				first, end := n.riding(&c.pieces[i])
				waiting = waiting || first < end && n.queueing(c.pieces[i].run, first)
			}
			if waiting && !yield(at) {
				return
			}
		}
	}
}

// queueing stays true for a second after a run last stopped, so that a line taking turns does not flicker.
func (n *Network) queueing(r *run, i int) bool {
	if n.nextMove(r, i) == 0 {
		r.flow.heldUntil = int32(n.steps) + 60
		return true
	}
	l := &r.load.Now
	return int32(n.steps) < r.flow.heldUntil && l.position(i, n.spacing) == l.head-i*n.spacing
}

// Warm reads the memory that taking from the end will need, and gives a number that means nothing.
func (e End) Warm() int { return e.run.warm(0) }

// Warm is End's Warm, for putting on.
func (in Inlet) Warm() int { return in.run.warm(len(in.run.load.Now.riders) - 1) }

func (r *run) warm(rider int) int {
	if r.empty() {
		return 0
	}
	return r.load.Now.riders[rider].stamp() + int(r.watcher)
}
