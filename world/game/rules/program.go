package rules

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// program is a layer's rules compiled for its grid. It never changes, so any goroutine may read it.
type program struct {
	programKey
	rules []compiledRule
	// sets are the different sets of tiles that patterns ask about, as terms that require them.
	sets []Term
	// period is the grid's Period. On a staggered or hex map a neighbor's offset depends on whether the cell's line is
	// shifted, so each offset is kept twice, indexed by parity.
	period image.Point
	// reach is how many cells from its middle any pattern looks. overhang is how many cells from a match a tile may
	// show.
	reach, overhang image.Point
	// maxOffset is the most pixels that any tile lies from its cell.
	maxOffset int
	// opaque has the tiles that hide all of their cell.
	opaque map[int]bool
}

// programKey is everything that a program depends on. Groups is never changed in place, so its first element's address
// and its length identify it.
type programKey struct {
	groups      *Group
	count       int
	look        *display.Appearance
	seed, slack int
	dice        Dice
}

// compiledRule is one rule, ready to run.
type compiledRule struct {
	*Rule
	// rank is higher for a rule that draws over another.
	rank        int
	every, from image.Point
	scatter     image.Point
	alpha       uint8
	chance      roller
	noise       noise
	variants    []variant
	// uniform is true if what the rule lays cannot depend on a cell's position.
	uniform bool
}

// variant is a rule flipped or turned one way.
type variant struct {
	turn     tile.Turn
	tests    []test
	picks    []pick
	choice   roller
	scatters [2]roller
	// plain has each pick's cell, if every pick is plain and stops the rules below. Otherwise it is nil.
	plain []tile.Cell
}

// test checks one term of a pattern: that the cell at an offset holds a tile in one of the program's sets.
type test struct {
	offsets [2]image.Point
	set     int
	// invert and outside are each all ones or all zeros. invert forbids the set instead of requiring it, and outside is
	// the result past the map's edge.
	invert, outside uint32
}

// pick is one of the tiles or stamps that a variant chooses from.
type pick struct {
	parts []part
	// stops means that the rules below are not tried on the cell.
	stops bool
	// plain means one tile, in the cell itself, that needs no stack.
	plain bool
}

// part is one tile of a pick, and its offset in cells from the match.
type part struct {
	cell    tile.Cell
	offsets [2]image.Point
	// pixels moves the tile from its cell. slackOffset is the part of that which is due to Slack.
	pixels, slackOffset image.Point
}

// Active lists the rules that are turned on and can lay something.
func (groups Groups) Active() (rules []Rule) {
	for _, g := range groups {
		for _, rule := range g.Rules {
			if !g.Off && rule.Enabled && rule.Chance > 0 && len(rule.Tiles) > 0 {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// compiled returns the program for the current rules, and compiles it if they have changed.
func (r *Rules) compiled() *program {
	key := programKey{count: len(r.Groups), look: r.Layer().Appearance(), seed: r.Seed, slack: r.Slack, dice: r.Dice}
	if key.count > 0 {
		key.groups = &r.Groups[0]
	}
	if p := r.cache.program; p != nil && p.programKey == key {
		return p
	}
	geometry, rules := r.Layer().Geometry(), r.Groups.Active()
	p := &program{programKey: key, period: geometry.Period(), opaque: map[int]bool{}}
	for i := range rules {
		p.rules = append(p.rules, p.compile(geometry, &rules[i], len(rules)-i))
	}
	r.cache.program = p
	return p
}

// Turns lists the ways that a rule is tried on a grid, in order.
func (rule *Rule) Turns(geometry grid.Geometry) []tile.Turn {
	turns := []tile.Turn{tile.AsDrawn}
	if rule.FlipX {
		turns = append(turns, tile.Mirror)
	}
	for i, flips := 0, len(turns); rule.FlipY && i < flips; i++ {
		turns = append(turns, turns[i].FlippedY())
	}
	for least, flips, degrees := grid.LeastTurn(geometry), slices.Clone(turns), 0; rule.Rotate && degrees < 360; degrees += least {
		for _, flip := range flips {
			if turn := flip.Then(tile.TurnOf(false, degrees)); !slices.Contains(turns, turn) {
				turns = append(turns, turn)
			}
		}
	}
	return turns
}

// flipNumbers are what LDtk adds to a seed for each way of flipping.
var flipNumbers = map[tile.Turn]int{tile.AsDrawn: 0, tile.Mirror: 1, tile.MirrorTurn180: 2, tile.Turn180: 3}

func (p *program) compile(geometry grid.Geometry, rule *Rule, rank int) compiledRule {
	s := compiledRule{
		Rule: rule, rank: rank, every: rule.Every.Floor(), from: rule.From.Floor(), scatter: rule.Scatter.Floor(),
		alpha: uint8((rule.Opacity*255/100 + fixed.Half).Floor()), chance: p.dice.roller(p.seed, rule.ID, 0, forChance), noise: p.dice.noise(p.seed, rule),
	}
	s.uniform = rule.Chance == 100*fixed.One && rule.Noise == 0 && s.every == image.Pt(1, 1) && len(rule.Tiles) == 1
	for _, turn := range rule.Turns(geometry) {
		number, flips := flipNumbers[turn]
		if !flips {
			number = len(flipNumbers) + int(turn)
		}
		roll := func(why purpose) roller { return p.dice.roller(p.seed, rule.ID, number, why) }
		v := variant{turn: turn, choice: roll(forPick), scatters: [2]roller{roll(forScatterX), roll(forScatterY)}}
		for at, term := range rule.Pattern.All() {
			if !term.Asks() {
				continue
			}
			t := test{offsets: p.offsets(geometry, at, turn), set: p.setOf(term), invert: bitsIf(term.Not), outside: bitsIf(!rule.Outside.Skip && term.Allows(rule.Outside.Cell.Tile()))}
			p.reach = covering(p.reach, t.offsets[:]...)
			if at == (image.Point{}) { // The middle term rules out most cells, so it is tested first.
				v.tests = slices.Insert(v.tests, 0, t)
			} else {
				v.tests = append(v.tests, t)
			}
		}
		for _, stamp := range rule.Tiles {
			v.picks = append(v.picks, p.pickOf(geometry, &s, stamp, turn))
		}
		if !slices.ContainsFunc(v.picks, func(p pick) bool { return !p.plain || !p.stops }) {
			for _, one := range v.picks {
				v.plain = append(v.plain, one.parts[0].cell)
			}
		}
		s.variants = append(s.variants, v)
	}
	return s
}

// bitsIf returns all ones for true, and 0 for false.
func bitsIf(set bool) uint32 {
	if set {
		return ^uint32(0)
	}
	return 0
}

// covering returns a reach that is enlarged to include some offsets.
func covering(reach image.Point, offsets ...image.Point) image.Point {
	for _, o := range offsets {
		reach = image.Pt(max(reach.X, o.X, -o.X), max(reach.Y, o.Y, -o.Y))
	}
	return reach
}

// setOf returns the index of a term's set of tiles, which it adds if it is new.
func (p *program) setOf(t Term) int {
	t.Not = false
	i := slices.IndexFunc(p.sets, t.Equal)
	if i < 0 {
		i, p.sets = len(p.sets), append(p.sets, t)
	}
	return i
}

// offsets turns a step in a pattern, and returns it as columns and rows for a cell of each parity.
func (p *program) offsets(geometry grid.Geometry, by image.Point, turn tile.Turn) (offsets [2]image.Point) {
	by = grid.TurnStep(geometry, by, turn.Mirrored(), turn.Degrees())
	for i, from := range [...]image.Point{{}, p.period.Sub(image.Pt(1, 1))} {
		offsets[i] = grid.Stepped(geometry, from, by).Sub(from)
	}
	return offsets
}

// parity returns 1 for a cell in an odd line of a staggered or hex map, and 0 otherwise.
func (p *program) parity(cell image.Point) int { return cell.X&(p.period.X-1) | cell.Y&(p.period.Y-1) }

// turned turns an offset in pixels, measured right and down, as a tile is turned.
func turned(way image.Point, turn tile.Turn) image.Point {
	way = turn.Apply(image.Pt(way.X, -way.Y))
	return image.Pt(way.X, -way.Y)
}

// pickOf compiles a stamp for one turn, and enlarges the program's overhang and maxOffset to cover it.
func (p *program) pickOf(geometry grid.Geometry, s *compiledRule, stamp tile.Stamp, turn tile.Turn) pick {
	size, still := p.look.Cell, s.Offset == fixed.Vec{} && s.scatter == image.Point{} && s.alpha == 255
	// The pivot may fall between cells. Only on a rectangular grid does the remainder become an offset in pixels.
	along := func(place int, pivot fixed.Num, count, pixels int) (cells, rest int) {
		exact := fixed.FromInt(place) - pivot*fixed.Num(count-1)
		cells = (exact + fixed.Half).Floor()
		if p.look.Rectangular() {
			rest = int(exact*fixed.Num(pixels)/fixed.One) - cells*pixels
		}
		return cells, rest
	}
	chosen := pick{stops: s.BreakOnMatch}
	for i, cell := range stamp.Cells {
		if cell == tile.Empty {
			continue
		}
		var by, rest image.Point
		by.X, rest.X = along(i%stamp.Size.X, s.Pivot.X, stamp.Size.X, size.X)
		by.Y, rest.Y = along(i/stamp.Size.X, s.Pivot.Y, stamp.Size.Y, size.Y)
		slackOffset := turned(image.Pt(-p.slack, -p.slack), turn) // This is twice the offset from the cell's middle to the tile's.
		slackOffset = slackOffset.Add(image.Pt(p.slack, -p.slack)).Div(2)
		one := part{tile.Of(cell.Tile(), turn), p.offsets(geometry, by, turn), turned(rest.Add(s.Offset.Floor()), turn).Add(slackOffset), slackOffset}
		chosen.parts = append(chosen.parts, one)
		chosen.stops = p.hides(cell) && still || chosen.stops

		pixels, overhang := covering(image.Point{}, one.pixels, one.pixels.Add(turned(s.scatter, turn))), covering(image.Point{}, one.offsets[:]...)
		pixels = pixels.Add(covering(image.Point{}, image.Pt(p.slack, p.slack))) // A tile of another size reaches that much further.
		p.maxOffset = max(p.maxOffset, pixels.X, pixels.Y)
		if p.look.Rectangular() {
			overhang = overhang.Add(image.Pt((pixels.X+size.X-1)/size.X, (pixels.Y+size.Y-1)/size.Y))
		}
		p.overhang = covering(p.overhang, overhang)
	}
	chosen.plain = still && p.slack == 0 && len(chosen.parts) == 1 && chosen.parts[0] == part{cell: chosen.parts[0].cell}
	return chosen
}

// hides says whether nothing shows through a tile that lies on its cell.
func (p *program) hides(cell tile.Cell) bool {
	opaque, known := p.opaque[cell.Tile()]
	if !known {
		picture, _ := p.look.Picture(cell)
		opaque = p.look.Rectangular() && p.look.Box(cell) == image.Rectangle{Max: p.look.Cell} && picture.Opaque()
		p.opaque[cell.Tile()] = opaque
	}
	return opaque
}
