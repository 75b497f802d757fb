package scene

// spares are records whose values a keyframe has packed. Using them again keeps a steady step from allocating.
type spares struct {
	moves  []*moveChange
	values [][]snapshot // by Type.number
}

func (p *spares) keep(changes []Change) {
	if p.values == nil {
		p.values = make([][]snapshot, len(types))
	}
	for _, change := range changes {
		switch c := change.(type) {
		case *moveChange:
			p.moves = append(p.moves, c)
		case snapshot:
			if t := c.held().Type(); t.plainWords > 0 {
				p.values[t.number] = append(p.values[t.number], c)
			}
		}
	}
}

func (p *spares) move() (change *moveChange) {
	last := len(p.moves) - 1
	if last < 0 {
		return new(moveChange)
	}
	change, p.moves = p.moves[last], p.moves[:last]
	return change
}

func (p *spares) snapshot(c Component, t *Type) snapshot {
	if p.values == nil || len(p.values[t.number]) == 0 {
		return t.snapshot(c)
	}
	list := p.values[t.number]
	change := list[len(list)-1]
	p.values[t.number] = list[:len(list)-1]
	change.retake(c)
	return change
}
