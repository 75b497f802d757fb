package rules

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// worker dresses one chunk at a time. Patterns are matched for 32 cells of a row at once, by shifting
// 64-bit rows that say which of the source's cells are in each set of tiles.
type worker struct {
	*job
	batch tile.Batch
	canvas

	// window is the box of source cells that was last read.
	window image.Rectangle
	// rows has the window's rows for each set of tiles in turn, with a bit for each cell whose tile is in the set.
	// inside has a bit for each cell that is on the map.
	rows, inside []uint64
	line         [2 * word]tile.Cell
	// memberships is indexed by tile number plus 1, and lists the sets that the tile is in. An entry is nil until it is
	// first needed.
	memberships [][]int
	// compiledFor is the program that memberships and knownStacks are valid for.
	compiledFor *program
	// report, if set, is given each tile, and none is laid.
	report func(LaidTile)
}

func (w *worker) begin(j *job) {
	w.job = j
	if w.compiledFor != j.program {
		w.compiledFor, w.memberships, w.knownStacks = j.program, w.memberships[:0], nil
	}
}

func (w *worker) setsOf(number int) []int {
	if missing := number + 2 - len(w.memberships); missing > 0 {
		w.memberships = append(w.memberships, make([][]int, missing)...)
	}
	if w.memberships[number+1] == nil {
		sets := []int{}
		for i, set := range w.sets {
			if set.Allows(number) {
				sets = append(sets, i)
			}
		}
		w.memberships[number+1] = sets
	}
	return w.memberships[number+1]
}

// dress adds a chunk's new cells to the worker's batch, and returns the changes to the chunk's stacks.
func (w *worker) dress(c chunkTask) []sparse.Edit[*sparse.Stack] {
	wanted := *c.cells
	for y := range wanted {
		if wanted[y] != 0 {
			wanted[y] &^= w.kept.bits(c.corner.Add(image.Pt(0, y)))
		}
	}
	box, count := tile.BitBounds(wanted[:])
	if count == 0 {
		return nil
	}
	w.clear(c.corner, box.Add(c.corner))
	anchors := expanded(w.box, w.overhang).Intersect(w.extent)
	if cell, alike := w.uniformResult(anchors); alike && wanted == tile.FullChunk {
		w.batch.Fill(w.cells, c.corner, cell)
		return w.resolveStacks(&wanted)
	}
	w.match(anchors)
	edits := w.resolveStacks(&wanted)
	w.batch.Put(w.cells, c.corner, &wanted, &w.laid)
	return edits
}

// match tries the rules on a box of cells, and lays their tiles.
func (w *worker) match(anchors image.Rectangle) {
	for left := anchors.Min.X; left < anchors.Max.X; left += word {
		strip := image.Rect(left, anchors.Min.Y, min(left+word, anchors.Max.X), anchors.Max.Y)
		w.read(expanded(strip, w.reach))
		for y := strip.Min.Y; y < strip.Max.Y; y++ {
			w.matchRow(image.Pt(left, y), w.notAvoided(image.Pt(left, y), strip.Dx()))
		}
	}
}

// uniformResult is a shortcut for large plain areas. If the source holds one tile all round a box, and nothing is left
// to chance, it returns the one cell that the whole box gets. anchors is the cells from which a rule could lay a tile in
// w.box.
func (w *worker) uniformResult(anchors image.Rectangle) (tile.Cell, bool) {
	seen := expanded(anchors, w.reach)
	if anchors.Empty() || !w.box.In(anchors) || !seen.In(w.extent) || w.avoid != nil && !w.avoid.Blank(anchors.Add(w.avoidShift)) {
		return tile.Empty, anchors.Empty()
	}
	number, alike := w.source.Uniform(seen.Add(w.shift))
	for i := 0; alike && i < len(w.rules); i++ {
		s := &w.rules[i]
		if v := &s.variants[0]; !slices.ContainsFunc(v.tests, func(t test) bool { return w.sets[t.set].Allows(number) == (t.invert != 0) }) {
			if only := v.picks[0]; s.uniform && only.plain && only.stops && (s.BreakOnMatch || len(s.variants) == 1) {
				return only.parts[0].cell, true
			}
			return tile.Empty, false
		}
	}
	return tile.Empty, alike
}

// read fills rows and inside for a box of the source's cells, which is at most 64 across.
func (w *worker) read(window image.Rectangle) {
	height, line := window.Dy(), w.line[:window.Dx()]
	w.window, w.rows, w.inside = window, slices.Grow(w.rows[:0], height*len(w.sets))[:height*len(w.sets)], w.inside[:0]
	clear(w.rows)
	columns := uint64(columnsOf(w.extent, window.Min.X)) | uint64(columnsOf(w.extent, window.Min.X+word))<<word
	for y := range height {
		start := window.Min.Add(image.Pt(0, y))
		w.inside = append(w.inside, 0)
		if start.Y >= w.extent.Min.Y && start.Y < w.extent.Max.Y {
			w.inside[y] = columns
		} else if w.beyond == nil {
			continue
		}
		w.source.Read(grid.Row{Start: start.Add(w.shift), Step: image.Pt(1, 0), Count: len(line)}, line)
		if w.beyond != nil {
			w.inside[y] |= w.readBeyond(start, w.inside[y], line)
		}
		for from, to := 0, 1; from < len(line); from, to = to, to+1 {
			for to < len(line) && line[to] == line[from] {
				to++
			}
			for _, set := range w.setsOf(line[from].Tile()) {
				w.rows[set*height+y] |= 1<<to - 1<<from
			}
		}
	}
}

// notAvoided returns which of count cells, from start rightward, have no tile on the Avoid layer.
func (w *worker) notAvoided(start image.Point, count int) uint32 {
	if w.avoid == nil {
		return lowBits(count)
	}
	return tile.FilterBits(lowBits(count), start.Add(w.avoidShift), func(at image.Point) bool { return w.avoid.At(at) == tile.Empty })
}

// passing returns those cells of a word that pass all the tests. The cells must all have the same parity, and at is the
// word's position in the window.
func (w *worker) passing(tests []test, at image.Point, parity int, cells uint32) uint32 {
	for i := 0; i < len(tests) && cells != 0; i++ {
		t := &tests[i]
		x, y := uint(at.X+t.offsets[parity&1].X)&63, at.Y+t.offsets[parity&1].Y
		inside := uint32(w.inside[y] >> x)
		cells &= (uint32(w.rows[t.set*len(w.inside)+y]>>x)^t.invert)&inside | t.outside&^inside
	}
	return cells
}

// matchRow tries each rule in turn on the open cells of a word, until a rule has stopped each of them.
func (w *worker) matchRow(start image.Point, open uint32) {
	place, at, parity := start.Sub(w.origin), start.Sub(w.window.Min), w.parity(start)
	var others uint32 // Where columns are shifted, every other cell has other neighbors.
	if w.period.X > 1 {
		others = 0xAAAA_AAAA
	}
	var matches [tile.TurnCount]uint32
	for i := 0; i < len(w.rules) && open != 0; i++ {
		s := &w.rules[i]
		var cells uint32
		for n := range s.variants {
			matches[n] = w.passing(s.variants[n].tests, at, parity, open&^others)
			if others != 0 {
				matches[n] |= w.passing(s.variants[n].tests, at, parity^1, open&others)
			}
			cells |= matches[n]
		}
		if cells != 0 && s.every != image.Pt(1, 1) {
			cells &= s.cellsToTry(place)
		}
		if cells != 0 && s.Chance < 100*fixed.One {
			cells = s.chance.filter(cells, place, s.Chance)
		}
		if cells != 0 && s.noise != nil {
			cells = s.noise.filter(cells, place)
		}
		for n := 0; n < len(s.variants) && cells != 0; n++ {
			if cells&matches[n] == 0 {
				continue
			}
			open &^= w.lay(s, n, start, cells&matches[n])
			if s.BreakOnMatch {
				cells &^= matches[n]
			}
		}
	}
}
