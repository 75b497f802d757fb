package sim

import "slices"

// cutPieces gives the open cells their pieces, and returns the pieces that are not in a run yet.
func (e *editing) cutPieces() (fresh []*piece) {
	for _, at := range e.openCells {
		c := e.at(at)
		if c == nil {
			continue
		}
		old := c.pieces
		c.pieces = e.piecesOf(at, c, e.spacing)
		for i := range c.pieces {
			p := &c.pieces[i]
			if j := slices.IndexFunc(old, func(was piece) bool { return p.same(&was) && (was.run == nil || !was.run.removed) }); j >= 0 {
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

// nextInRun is the piece that can follow p in a new run, or nil if the run must end with p.
func (e *editing) nextInRun(p *piece) *piece {
	if p.end != onward {
		return nil
	}
	if next := e.piecesAfter(make([]*piece, 0, 1), p)[0]; next.run == nil && next.speed == p.speed {
		return next
	}
	return nil
}

// traceRuns joins new pieces into runs. It starts at the pieces that nothing leads into. The pieces that are left over
// form closed loops, which can start in any cell.
func (e *editing) traceRuns(fresh []*piece) {
	for _, p := range fresh {
		if next := e.nextInRun(p); next != nil {
			next.hasPrevious = true
		}
	}
	for _, loops := range []bool{false, true} {
		for _, p := range fresh {
			starts := p.run == nil && (!p.hasPrevious || loops && !p.out)
			for starts && p != nil {
				p = e.newRun(p)
			}
		}
	}
}

// newRun makes a run that starts at a piece. If the run reaches maxPieces, newRun returns the piece where the next run
// must start.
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
	for ; p != nil && (len(r.path) < maxPieces || p.out); p = e.nextInRun(p) {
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

// link works out again which runs lead into which, for the runs in relink.
func (e *editing) link() {
	made := make(map[*run]*links, len(e.relink))
	e.relink = slices.DeleteFunc(e.relink, func(r *run) bool {
		if r.removed || made[r] != nil {
			return true
		}
		made[r] = new(links)
		return false
	})
	for _, r := range e.relink {
		own, last := made[r], r.path[len(r.path)-1]
		for _, behind := range r.previous {
			if !behind.removed && made[behind] == nil {
				own.previous = append(own.previous, behind)
			}
		}
		for _, p := range e.piecesAfter(nil, last) {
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
		assign(e, &r.hasInputs, len(r.previous) > 0)
	}
}
