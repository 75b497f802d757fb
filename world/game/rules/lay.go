package rules

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// canvas collects the tiles that the rules lay in a box of cells within one chunk.
type canvas struct {
	corner image.Point
	box    image.Rectangle
	// laid has the first tile laid in each cell that needs no stack, and orders has that tile's drawing order. Most
	// cells get nothing more.
	laid   [word * word]tile.Cell
	orders [word * word]order
	// placements are all the other tiles.
	placements []placement
	// stack is the stack that buildStack last made.
	stack sparse.Stack
	// knownStacks lets cells that have the same small stack share its memory.
	knownStacks map[[3]sparse.StackedTile]*sparse.Stack
}

// order is higher for a tile that draws over another. It compares the rule's rank first, then the cell where the rule
// matched, and then the variant.
type order uint64

const rankShift = 44

func orderOf(s *compiledRule, anchor image.Point, variant int) order {
	return order(s.rank)<<rankShift | order(anchor.Y+tile.MaxSide)<<24 | order(anchor.X+tile.MaxSide)<<4 | order(variant)
}

// placement is a tile laid in the cell at an index of the chunk. With an empty Cell, it only notes that a tile from a
// neighboring cell overlaps this one.
type placement struct {
	index int
	order order
	sparse.StackedTile
}

func (c *canvas) index(cell image.Point) int { return (cell.Y-c.corner.Y)*word + cell.X - c.corner.X }

func (c *canvas) clear(corner image.Point, box image.Rectangle) {
	c.corner, c.box, c.placements = corner, box, c.placements[:0]
	clear(c.laid[(box.Min.Y-corner.Y)*word : (box.Max.Y-corner.Y)*word])
}

// put lays a tile that is opaque and has no offset.
func (c *canvas) put(at image.Point, cell tile.Cell, o order) {
	if !at.In(c.box) {
		return
	}
	if i := c.index(at); c.laid[i] == tile.Empty {
		c.laid[i], c.orders[i] = cell, o
	} else {
		c.placements = append(c.placements, placement{i, o, sparse.StackedTile{Cell: cell, Alpha: 255}})
	}
}

// lay lays a variant's tiles for the cells of a word where it matched. It returns the cells on which no further rules
// are to be tried.
func (w *worker) lay(s *compiledRule, variant int, start image.Point, cells uint32) (stopped uint32) {
	v, first := &s.variants[variant], orderOf(s, start, variant)
	if v.plain != nil && w.report == nil {
		w.layPlain(v, start, cells, first)
		return cells
	}
	for ; cells != 0; cells &= cells - 1 {
		x := bits.TrailingZeros32(cells)
		anchor, chosen, o := image.Pt(start.X+x, start.Y), &v.picks[0], first+order(x)<<4
		if len(v.picks) > 1 {
			chosen = &v.picks[v.choice.roll(anchor.Sub(w.origin), len(v.picks))]
		}
		if chosen.stops {
			stopped |= 1 << x
		}
		if chosen.plain && w.report == nil {
			w.put(anchor, chosen.parts[0].cell, o)
			continue
		}
		var scatter image.Point
		if place := anchor.Sub(w.origin); s.scatter != scatter {
			scatter = turned(image.Pt(v.scatters[0].roll(place, s.scatter.X+1), v.scatters[1].roll(place, s.scatter.Y+1)), v.turn)
		}
		for i := range chosen.parts {
			one := &chosen.parts[i]
			at, stacked := anchor.Add(one.offsets[w.parity(anchor)]), sparse.StackedTile{Cell: one.cell, Offset: one.pixels.Add(scatter), Alpha: s.alpha}
			if w.report == nil {
				w.layStacked(at, stacked, one.slackOffset, o)
				continue
			}
			corner := image.Pt(at.X*w.look.Cell.X, at.Y*w.look.Cell.Y).Add(stacked.Offset).Sub(one.slackOffset)
			w.report(LaidTile{Rule: s.Rule, Anchor: anchor, Cell: one.cell, Corner: corner})
		}
	}
	return stopped
}

// layPlain is a faster lay for the usual kind of rule, which gives one tile to the matching cell itself.
func (w *worker) layPlain(v *variant, start image.Point, cells uint32, first order) {
	if start.Y < w.box.Min.Y || start.Y >= w.box.Max.Y {
		return
	}
	base, place, cell := w.index(start), start.Sub(w.origin), v.plain[0]
	for cells &= columnsOf(w.box, start.X); cells != 0; cells &= cells - 1 {
		x := bits.TrailingZeros32(cells)
		if len(v.plain) > 1 {
			cell = v.plain[v.choice.roll(image.Pt(place.X+x, place.Y), len(v.plain))]
		}
		if i := (base + x) & (word*word - 1); w.laid[i] == tile.Empty {
			w.laid[i], w.orders[i] = cell, first+order(x)<<4
		} else {
			w.put(image.Pt(start.X+x, start.Y), cell, first+order(x)<<4)
		}
	}
}

// layStacked lays a tile that may have an offset or be see-through. The tile goes in the cell nearest to it, and the
// other cells that it overlaps are marked. The nearest cell is chosen without slackOffset, as the LDtk importer chooses
// it.
func (w *worker) layStacked(at image.Point, stackedTile sparse.StackedTile, slackOffset image.Point, o order) {
	if size := w.look.Cell; w.look.Rectangular() && (stackedTile.Offset != image.Point{} || w.slack != 0) {
		cellsTo := func(pixels image.Point) image.Point {
			return image.Pt(fixed.FloorDiv(pixels.X, size.X), fixed.FloorDiv(pixels.Y, size.Y))
		}
		picture := image.Rect(0, w.slack, size.X-w.slack, size.Y).Add(stackedTile.Offset)
		covered := grid.Between(cellsTo(picture.Min), cellsTo(picture.Max.Sub(image.Pt(1, 1)))).Add(at).Intersect(w.extent)
		if covered.Empty() {
			return
		}
		by := sparse.NearestCell(stackedTile.Offset.Sub(slackOffset), size, w.extent.Sub(at))
		stackedTile.Offset, at = stackedTile.Offset.Sub(image.Pt(by.X*size.X, by.Y*size.Y)), at.Add(by)
		for near := range tile.Each(tile.Box(covered.Intersect(w.box))) {
			if near != at {
				w.placements = append(w.placements, placement{index: w.index(near), order: o})
			}
		}
	}
	switch {
	case !at.In(w.extent):
	case stackedTile.Plain():
		w.put(at, stackedTile.Cell, o)
	case at.In(w.box):
		w.placements = append(w.placements, placement{w.index(at), o, stackedTile})
	}
}

// resolveStacks decides the tile and the stack of each wanted cell that got more than one plain tile. It returns the
// changes to the layer's stacks, in row order.
func (w *worker) resolveStacks(wanted *tile.ChunkBits) (edits []sparse.Edit[*sparse.Stack]) {
	var added, stacked tile.ChunkBits
	for n, count := 0, len(w.placements); n < count; n++ {
		if i := w.placements[n].index; added[i/word]>>(i%word)&1 == 0 && w.laid[i] != tile.Empty {
			added[i/word] |= 1 << (i % word)
			w.placements = append(w.placements, placement{i, w.orders[i], sparse.StackedTile{Cell: w.laid[i], Alpha: 255}})
		}
	}
	slices.SortFunc(w.placements, func(a, b placement) int {
		if a.index != b.index {
			return a.index - b.index
		}
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Cell, b.Cell), a.Offset.Y-b.Offset.Y, a.Offset.X-b.Offset.X)
	})
	for placements, count := w.placements, 0; len(placements) > 0; placements, count = placements[count:], 0 {
		i := placements[0].index
		for count < len(placements) && placements[count].index == i {
			count++
		}
		if wanted[i/word]>>(i%word)&1 == 0 || !w.buildStack(placements[:count]) {
			continue
		}
		at := w.corner.Add(image.Pt(i%word, i/word))
		stacked[i/word] |= 1 << (i % word)
		if old, had := w.stacks.At(at); !had || !slices.Equal(*old, w.stack) {
			edits = append(edits, sparse.Edit[*sparse.Stack]{Cell: at, Value: w.sharedStack()})
		}
	}
	laid := len(edits)
	for at := range w.stacks.Within(w.box) {
		if inside := at.Sub(w.corner); (wanted[inside.Y]&^stacked[inside.Y])>>inside.X&1 != 0 {
			edits = append(edits, sparse.Edit[*sparse.Stack]{Cell: at, Remove: true})
		}
	}
	if laid > 0 && len(edits) > laid {
		slices.SortFunc(edits, func(a, b sparse.Edit[*sparse.Stack]) int { return w.index(a.Cell) - w.index(b.Cell) })
	}
	return edits
}

// buildStack turns one cell's placements, which are sorted from the bottom up, into the cell's tile and w.stack. It
// reports whether the cell needs that stack, or the tile alone looks the same.
func (w *worker) buildStack(placements []placement) (stacked bool) {
	// A depth must be comparable with those in other cells only where tiles overlap between cells.
	crossed := slices.ContainsFunc(placements, func(d placement) bool { return d.Cell == tile.Empty || d.Offset != image.Point{} })
	own, stack, overlaps := &w.laid[placements[0].index], w.stack[:0], false
	*own = tile.Empty
	for _, d := range placements {
		if d.Cell == tile.Empty {
			overlaps = true
			continue
		}
		stacked = overlaps // A plain cell draws under every stack, which is wrong if something lower crosses into it.
		if d.Plain() && w.opaque[d.Cell.Tile()] {
			stack = slices.DeleteFunc(stack, func(under sparse.StackedTile) bool { return under.Offset == image.Point{} && w.fits(under.Cell) })
		}
		if *own == tile.Empty || d.Plain() {
			*own = d.Cell
		}
		const depthsToARank = 4
		if crossed {
			d.Depth = int(d.order>>rankShift) * depthsToARank
		}
		if len(stack) > 0 {
			d.Depth = max(d.Depth, stack[len(stack)-1].Depth+1)
		}
		stack = append(stack, d.StackedTile)
	}
	w.stack = stack
	return stacked || len(stack) > 1 || len(stack) == 1 && (stack[0].Offset != image.Point{} || stack[0].Alpha != 255)
}

// fits says that a tile's picture keeps within its cell.
func (w *worker) fits(cell tile.Cell) bool {
	return w.look.Box(cell).In(image.Rectangle{Max: w.look.Cell})
}

// sharedStack returns a copy of c.stack that will not change. Equal small stacks share one copy.
func (c *canvas) sharedStack() *sparse.Stack {
	const most = 4096
	var key [3]sparse.StackedTile
	if copy(key[:], c.stack) < len(c.stack) {
		return new(slices.Clone(c.stack))
	}
	if c.knownStacks == nil || len(c.knownStacks) > most {
		c.knownStacks = map[[3]sparse.StackedTile]*sparse.Stack{}
	}
	stack := c.knownStacks[key]
	if stack == nil {
		stack = new(slices.Clone(c.stack))
		c.knownStacks[key] = stack
	}
	return stack
}
