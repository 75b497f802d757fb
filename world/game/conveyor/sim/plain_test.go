package sim

import (
	"cmp"
	"image"
	"slices"
)

// plain is the oracle. It shares only the cutting of one cell into pieces with Network: it has no
// runs and no sleep, cuts every cell anew on each edit, and moves each item by itself.
type plain struct {
	cells
	spacing, speed int
	items          []*plainItem
	turns          map[image.Point]*turns
	// on lists the items on each piece, furthest on first, and into the pieces that lead into each.
	on          map[*piece][]*plainItem
	into        map[*piece][]*piece
	circling    map[*piece]bool
	part, parts int
}

type plainItem struct {
	name  string
	piece *piece
	along int

	move    int
	leaders []plainLeader
	branch  *piece
}

type plainLeader struct {
	item       *plainItem
	gap, floor int
}

func (i *plainItem) spot() Spot { return Spot{i.piece.cell, i.along, i.piece.way, i.piece.tunnel} }
func (i *plainItem) left() int  { return int(i.piece.to) - i.along }

func newPlain(spacing, speed int) *plain {
	return &plain{cells: cells{chunks: map[image.Point]*chunk{}, speeds: map[int]int{}}, spacing: spacing, speed: speed, turns: map[image.Point]*turns{}}
}

func (p *plain) edit(edits ...Edit) {
	for _, edit := range edits {
		if edit.Belt == nil {
			p.swap(edit.Cell, nil)
			delete(p.turns, edit.Cell)
		} else if p.swap(edit.Cell, &cell{Belt: *edit.Belt}); p.turns[edit.Cell] == nil {
			p.turns[edit.Cell] = new(turns)
		}
	}
	for at, c := range p.in(Everywhere) {
		c.pieces = p.piecesOf(at, c, p.spacing)
	}
	p.into, p.circling = map[*piece][]*piece{}, map[*piece]bool{}
	for _, c := range p.in(Everywhere) {
		for i := range c.pieces {
			for _, next := range p.piecesAfter(nil, &c.pieces[i]) {
				p.into[next] = append(p.into[next], &c.pieces[i])
			}
		}
	}
	old := p.items
	p.items = nil
	for _, item := range old {
		if p.at(item.piece.cell) != nil {
			p.put(item.name, item.spot())
		}
	}
}

func (p *plain) put(name string, spot Spot) {
	item := &plainItem{name: name, piece: p.at(spot.Cell).pieceAt(spot), along: spot.Along}
	p.items = append(p.items, item)
	p.carry(item)
}

func (p *plain) take(name string) {
	p.items = slices.DeleteFunc(p.items, func(item *plainItem) bool { return item.name == name })
}

func (p *plain) carry(item *plainItem) {
	for item.left() < 0 || item.left() == 0 && !item.piece.end.canHold() {
		next := p.piecesAfter(nil, item.piece)[0]
		switch item.piece.end {
		case fork:
			next = item.branch
			p.turns[next.cell].lastExit[p.allowed(item.piece, item.name)] = next.way
		case gate:
			p.turns[p.mergeOf(next)].lastEntry = next.way
		}
		item.along, item.piece = int(next.from)-item.left(), next
	}
}

func (p *plain) beltMove(on *piece) int {
	speed := cmp.Or(int(on.speed), p.speed)
	return speed*(p.part+1)/p.parts - speed*p.part/p.parts
}

func (p *plain) step() {
	longest := min(p.spacing, Half)
	p.parts = max((max(p.speed, p.fastest)+longest-1)/longest, 1)
	for p.part = 0; p.part < p.parts; p.part++ {
		p.on = map[*piece][]*plainItem{}
		slices.SortFunc(p.items, func(a, b *plainItem) int { return cmp.Or(b.along-a.along, cmp.Compare(a.name, b.name)) })
		for _, item := range p.items {
			p.on[item.piece] = append(p.on[item.piece], item)
		}
		for _, item := range p.items {
			p.plan(item)
		}
		for held := true; held; {
			held = false
			for _, item := range p.items {
				for _, l := range item.leaders {
					keep := p.spacing
					if l.gap < keep && p.squeezed(item.piece) {
						keep = (max(p.speed, p.fastest) + p.parts - 1) / p.parts
					}
					if most := max(l.gap-keep+l.item.move, l.floor); most < item.move {
						item.move, held = most, true
					}
				}
			}
		}
		for _, item := range p.items {
			item.along += item.move
			p.carry(item)
		}
	}
}

// from finds the first item from the start of a piece.
func (p *plain) from(on *piece, distance int, s search) []plainLeader {
	if itemsOn := p.on[on]; len(itemsOn) > 0 {
		last := itemsOn[len(itemsOn)-1]
		if gap := distance + last.along - int(on.from); gap < s.horizon {
			return []plainLeader{{last, gap, s.minMove}}
		}
		return nil
	}
	return p.past(on, distance+on.length(), s)
}

func (p *plain) past(on *piece, distance int, s search) (found []plainLeader) {
	if on.end == fork {
		s.horizon = min(s.horizon, distance+p.spacing)
	}
	if distance < s.horizon && (on.end != fork || s.pastForks) {
		for _, next := range p.piecesAfter(nil, on) {
			found = append(found, p.from(next, distance, s)...)
		}
	}
	return found
}

// before is the item just ahead on the same piece.
func (p *plain) before(item *plainItem) []plainLeader {
	if i := slices.Index(p.on[item.piece], item); i > 0 {
		ahead := p.on[item.piece][i-1]
		return []plainLeader{{ahead, ahead.along - item.along, 0}}
	}
	return nil
}

func (p *plain) plan(item *plainItem) {
	at, distance := item.piece, item.left()
	item.move, item.leaders = p.beltMove(at), p.before(item)
	s := search{horizon: 10 * Cell, pastForks: p.spacing == Cell}
	for ahead := item.leaders; len(ahead) == 0; distance += at.length() {
		if at.end == deadEnd {
			item.move = min(item.move, max(distance-p.spacing/2, 0))
			return
		}
		next := p.piecesAfter(nil, at)[0]
		if item.move > distance && at.end == fork {
			item.branch = p.chooseBranch(at, item.name)
			next = item.branch
		}
		if item.move <= distance || next == nil || at.end == gate && p.inputWithTurn(p.mergeOf(next)) != next {
			item.move, item.leaders = min(item.move, distance), append(item.leaders, p.past(at, distance, s)...)
			return
		}
		if at.end == fork {
			item.leaders, s.minMove = append(item.leaders, p.past(at, distance, s)...), distance
		}
		item.leaders = append(item.leaders, p.rivals(next, distance, search{s.horizon, distance, s.pastForks})...)
		item.move = distance + (item.move-distance)*p.beltMove(next)/max(p.beltMove(at), 1)
		if at = next; len(p.on[at]) > 0 {
			ahead = p.from(at, distance, s)
			item.leaders = append(item.leaders, ahead...)
		}
	}
}

func (p *plain) mergeOf(gated *piece) image.Point {
	if gated.out {
		return gated.cell.Add(gated.way.Step())
	}
	return gated.cell
}

// input is the piece after the gate by which items travel a way into a merge, or nil.
func (p *plain) input(merge image.Point, w Way) *piece {
	for _, at := range []image.Point{merge, merge.Sub(w.Step())} {
		for c, i := p.at(at), 0; c != nil && i < len(c.pieces); i++ {
			if each := &c.pieces[i]; each.gated && each.way == w && p.mergeOf(each) == merge {
				return each
			}
		}
	}
	return nil
}

func (p *plain) others(gated *piece) (inputs []*piece) {
	for w := Right; w < ways && gated.gated; w++ {
		if input := p.input(p.mergeOf(gated), w); input != nil && input != gated {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

func (p *plain) rivals(gated *piece, distance int, s search) (found []plainLeader) {
	for _, rival := range p.others(gated) {
		found = append(found, p.from(rival, distance, s)...)
	}
	return found
}

func (p *plain) inputWithTurn(merge image.Point) *piece {
	for w := range ways {
		input := p.input(merge, (p.turns[merge].lastEntry+1+w)%ways)
		if input == nil || !p.arriving(input, 0) {
			continue
		}
		room, feeds := p.loopJoined(input)
		for _, feed := range feeds {
			if feed.compare(input) < 0 && p.mergeOf(feed) != merge && p.arriving(feed, 0) {
				room--
			}
		}
		if room > 0 {
			return input
		}
	}
	return nil
}

func (p *plain) arriving(on *piece, distance int) bool {
	return distance < min(p.spacing, Half) && slices.ContainsFunc(p.into[on], func(behind *piece) bool {
		if len(p.on[behind]) == 0 {
			return behind.end != fork && p.arriving(behind, distance+behind.length())
		}
		first := p.on[behind][0]
		return distance+first.left() < p.beltMove(behind) && (behind.end != fork || p.chooseBranch(behind, first.name) == on)
	})
}

func (p *plain) ahead(on *piece) (straight *piece) {
	all := p.piecesAfter(nil, on)
	for _, next := range all {
		if on.end != fork || next.way == p.at(on.cell).Way {
			straight = next
		}
	}
	if i := slices.IndexFunc(all, p.returns); i >= 0 && (straight == nil || !p.returns(straight)) {
		return all[i]
	}
	return straight
}

func (p *plain) returns(start *piece) bool {
	if _, known := p.circling[start]; !known {
		reached := p.piecesAfter(nil, start)
		for i := 0; i < len(reached); i++ {
			reached = append(reached, slices.DeleteFunc(p.piecesAfter(nil, reached[i]), func(next *piece) bool { return slices.Contains(reached, next) })...)
		}
		p.circling[start] = slices.Contains(reached, start)
	}
	return p.circling[start]
}

// squeezed says whether a piece is on an overfull loop, or past a gate into one.
func (p *plain) squeezed(on *piece) bool {
	if room, _, closed := p.loopFrom(on); closed {
		return room < 0
	}
	if !on.gated && !on.out && len(p.into[on]) == 1 {
		on = p.into[on][0]
		return on.gated && on.out && p.squeezed(on)
	}
	room, _ := p.loopJoined(on)
	return room < 0
}

// loopJoined gives the room on the loop that an input merges into, and all that merge into it.
func (p *plain) loopJoined(input *piece) (room int, feeds []*piece) {
	for _, start := range p.others(input) {
		if room, feeds, closed := p.loopFrom(start); closed {
			return room, feeds
		}
	}
	return 1, nil
}

func (p *plain) loopFrom(start *piece) (room int, feeds []*piece, closed bool) {
	seen, length, count, at := map[*piece]bool{}, 0, 0, start
	for ; at != nil && !seen[at] && p.returns(at); at = p.ahead(at) {
		seen[at], length, count = true, length+at.length(), count+len(p.on[at])
		for _, feed := range p.others(at) {
			feeds, count = append(feeds, feed), count+len(p.on[feed])
			if feed.out {
				count += len(p.on[p.ahead(feed)])
			}
		}
	}
	return length/p.spacing - count, feeds, at == start && seen[at]
}

func (p *plain) allowed(at *piece, name string) waySet {
	var sets [2]waySet
	for _, branch := range p.piecesAfter(nil, at) {
		filter := p.at(at.cell.Add(branch.way.Step())).Filter
		if len(filter) == 0 {
			sets[1] |= 1 << branch.way
		} else if slices.ContainsFunc(filter, func(entry string) bool { return Matches(entry, name) }) {
			sets[0] |= 1 << branch.way
		}
	}
	return cmp.Or(sets[0], sets[1])
}

func (p *plain) chooseBranch(at *piece, name string) (fallback *piece) {
	allowed, near := p.allowed(at, name), search{horizon: p.spacing + 1}
	branches := slices.DeleteFunc(p.piecesAfter(nil, at), func(branch *piece) bool { return !allowed.has(branch.way) })
	wait := func(branch *piece) int { return int((branch.way - p.turns[at.cell].lastExit[allowed] - 1) % ways) }
	slices.SortFunc(branches, func(a, b *piece) int { return wait(a) - wait(b) })
	for _, branch := range branches {
		entry := branch
		if branch.length() == 0 {
			entry = p.ahead(branch)
			if room, _ := p.loopJoined(entry); room <= 0 {
				continue
			}
		}
		if !slices.ContainsFunc(append(p.rivals(entry, 0, near), p.from(entry, 0, near)...), func(l plainLeader) bool {
			return l.gap+p.beltMove(l.item.piece) <= p.spacing || p.stalled(l.item)
		}) {
			return branch
		}
		if fallback == nil || branch == p.ahead(at) {
			fallback = branch
		}
	}
	return fallback
}

func (p *plain) stalled(item *plainItem) bool {
	for range len(p.items) + 1 {
		ahead := p.before(item)
		switch {
		case len(ahead) > 0:
		case item.piece.end == deadEnd:
			return item.left() <= p.spacing/2
		case item.left() == 0:
			return true
		default:
			ahead = p.past(item.piece, item.left(), search{horizon: p.spacing + 1})
		}
		if len(ahead) == 0 || ahead[0].gap > p.spacing {
			return false
		}
		item = ahead[0].item
	}
	return false
}
