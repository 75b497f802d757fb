package sim

import (
	"image"
	"math/bits"
	"slices"
)

// waySet has a bit for each way.
type waySet uint8

func (s waySet) has(w Way) bool { return s>>w&1 == 1 }
func (s waySet) count() int     { return bits.OnesCount8(uint8(s)) }
func (s waySet) first() Way     { return Way(bits.TrailingZeros8(uint8(s))) }

// ending is what lies at the end of a piece or a run.
type ending uint8

const (
	// onward leads straight on.
	onward ending = iota
	// join is the middle of a merge, where its inputs become one.
	join
	// gate is one spacing before a join. Items wait here for their turn.
	gate
	// fork is the middle of a splitter.
	fork
	deadEnd
)

// canHold says whether items can wait at this kind of end. An item exactly on such an end has not passed it yet.
func (e ending) canHold() bool { return e >= gate }

// piece is the half of a cell before or after its middle, or the part of that on one side of a gate.
type piece struct {
	cell image.Point
	way  Way
	// out means that the piece is after the cell's middle, and gated that it is after a gate.
	out, tunnel, gated bool
	end                ending
	// last means that the piece ends its run. hasPrevious is set, while tracing, if another new piece leads into this
	// one.
	last, hasPrevious bool
	// from and to are measured from the cell's middle. at is where the piece starts in its run.
	from, to, at, speed int32
	run                 *run
}

func (p *piece) length() int { return int(p.to - p.from) }

func (p *piece) same(other *piece) bool {
	return p.way == other.way && p.out == other.out && p.tunnel == other.tunnel && p.gated == other.gated
}

// tunnels says whether items that travel in a direction pass beneath the cell.
func (c *cell) tunnels(w Way) bool { return c.Kind == Under && w.across(c.Way) }

// admits says whether the cell, which may be nil, takes items that travel into it in a direction.
func (c *cell) admits(w Way) bool { return c != nil && c.Way != w.Back() }

// branches is the directions in which a splitter hands items out. It is empty for any other cell.
func (g *cells) branches(p image.Point, c *cell) (set waySet) {
	for w := Right; w < ways && c.Kind == Split; w++ {
		if next := g.at(p.Add(w.Step())); w == c.Way && next.admits(w) || w.across(c.Way) && next != nil && next.Way == w {
			set |= 1 << w
		}
	}
	return set
}

func (g *cells) exits(p image.Point, c *cell) waySet {
	if set := g.branches(p, c); set != 0 {
		return set
	}
	return 1 << c.Way
}

// feeder is the belt that sends items into a cell in a direction, perhaps through a tunnel, or nil.
func (g *cells) feeder(p image.Point, w Way) *cell {
	for {
		p = p.Sub(w.Step())
		switch c := g.at(p); {
		case c != nil && c.tunnels(w):
		case c != nil && g.exits(p, c).has(w):
			return c
		default:
			return nil
		}
	}
}

// entries is the directions in which items travel onto a cell's surface.
func (g *cells) entries(p image.Point, c *cell) (set waySet) {
	for w := range ways {
		if c.admits(w) && !c.tunnels(w) && g.feeder(p, w) != nil {
			set |= 1 << w
		}
	}
	return set
}

// piecesOf cuts a cell into pieces: a half for each way in and each way out, cut again where a gate lies.
func (g *cells) piecesOf(p image.Point, c *cell, spacing int) []piece {
	pieces := make([]piece, 0, 2)
	add := func(half piece, gateAt int) {
		half.cell = p
		if gateAt >= int(half.from) && gateAt < int(half.to) {
			before := half
			before.to, before.end = int32(gateAt), gate
			pieces, half.from, half.gated = append(pieces, before), before.to, true
		}
		pieces = append(pieces, half)
	}
	const noGate = Cell
	leave := func(w Way, tunnel bool, speed int) {
		half, gateAt := piece{way: w, out: true, tunnel: tunnel, to: Half, speed: int32(speed)}, noGate
		if next := g.at(p.Add(w.Step())); !next.admits(w) {
			half.end = deadEnd
		} else if spacing > Half && !next.tunnels(w) && g.entries(p.Add(w.Step()), next).count() > 1 {
			gateAt = Cell - spacing
		}
		add(half, gateAt)
	}
	entries, exits := g.entries(p, c), g.exits(p, c)
	middle, gateAt := onward, noGate
	if entries == 0 {
		entries = 1 << c.Way
	} else if entries.count() > 1 {
		middle, gateAt = join, -spacing
	}
	if g.branches(p, c) != 0 {
		middle = fork
	}
	for w := range ways {
		if entries.has(w) {
			add(piece{way: w, from: -Half, end: middle, speed: int32(c.Speed)}, gateAt)
		}
	}
	for w := range ways {
		if exits.has(w) {
			leave(w, false, c.Speed)
		}
		if !c.tunnels(w) {
			continue
		}
		if from := g.feeder(p, w); from != nil {
			add(piece{way: w, tunnel: true, from: -Half, speed: int32(from.Speed)}, noGate)
			leave(w, true, from.Speed)
		}
	}
	return pieces
}

// piecesAfter appends the pieces that a piece leads into.
func (g *cells) piecesAfter(into []*piece, p *piece) []*piece {
	where, wanted := p.cell, piece{way: p.way, tunnel: p.tunnel, out: true}
	switch {
	case p.end == deadEnd:
		return into
	case p.end == gate:
		wanted.out, wanted.gated = p.out, true
	case p.out:
		where = where.Add(p.way.Step())
		wanted.out, wanted.tunnel = false, g.at(where).tunnels(p.way)
	}
	anyWay := !p.out && !p.tunnel && p.end != gate
	for pieces, i := g.at(where).pieces, 0; i < len(pieces); i++ {
		if anyWay {
			wanted.way = pieces[i].way
		}
		if pieces[i].same(&wanted) {
			into = append(into, &pieces[i])
		}
	}
	return into
}

// pieceAt is the piece that holds a spot or, if the belt has since changed, the one most like it.
func (c *cell) pieceAt(spot Spot) (best *piece) {
	bestScore := -1
	for i := range c.pieces {
		p, score := &c.pieces[i], 0
		if p.out != (spot.Along > 0) || spot.Along > int(p.to) {
			continue
		}
		for _, alike := range [...]bool{p.tunnel == spot.Tunnel, p.way == spot.Way, p.way == c.Way} {
			score *= 2
			if alike {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = p, score
		}
	}
	return best
}

// Entry is the direction in which items travel onto a cell. For a merge or a splitter it is the belt's own direction.
func (g *cells) Entry(p image.Point) Way { return g.at(p).entry() }

func (c *cell) entry() Way {
	if c.junction != nil && slices.ContainsFunc(c.pieces, func(p piece) bool { return p.end == join || p.end == fork }) {
		return c.Way
	}
	return c.pieces[0].way
}

// OpenSides says, for each side of a cell, whether its surface joins another belt there.
func (g *cells) OpenSides(p image.Point) (open [ways]bool) {
	for _, each := range g.at(p).pieces {
		side := each.way
		if !each.out {
			side = side.Back()
		}
		open[side] = open[side] || !each.tunnel
	}
	return open
}

// LeadsOutOfSplitter says whether a splitter hands items to the belt on a cell.
func (g *cells) LeadsOutOfSplitter(p image.Point) bool {
	for w := range ways {
		if from := p.Sub(w.Step()); g.at(from) != nil && g.branches(from, g.at(from)).has(w) {
			return true
		}
	}
	return false
}

// RunThrough lists in order the cells that lead one to one into a cell and on from it, up to
// but not including a merge's other side, a splitter or a cell of another speed.
func (n *Network) RunThrough(p image.Point) []image.Point {
	start := n.at(p)
	if start == nil {
		return nil
	}
	// beyond is the next belt a way from a cell, past any tunnel.
	beyond := func(p image.Point, w Way) image.Point {
		p = p.Add(w.Step())
		for n.at(p) != nil && n.at(p).tunnels(w) {
			p = p.Add(w.Step())
		}
		return p
	}
	alike := func(p image.Point) bool {
		c := n.at(p)
		return c != nil && c.Kind != Split && n.SpeedOf(c.Speed) == n.SpeedOf(start.Speed)
	}
	list := []image.Point{p}
	for at := p; alike(p); {
		w := n.at(at).Way
		at = beyond(at, w)
		if !alike(at) || n.entries(at, n.at(at)) != 1<<w {
			break
		}
		if at == p {
			return list
		}
		list = append(list, at)
	}
	slices.Reverse(list)
	for at := p; alike(p); {
		entries := n.entries(at, n.at(at))
		if entries.count() != 1 {
			break
		}
		// A loop with a merge in it has been listed as far as the merge already.
		if at = beyond(at, entries.first().Back()); !alike(at) || at == list[0] {
			break
		}
		list = append(list, at)
	}
	slices.Reverse(list)
	return list
}
