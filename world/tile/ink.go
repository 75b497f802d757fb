package tile

import (
	"image"
	"math/bits"
	"runtime"
	"sync"
)

// Ink gives each cell a tile of its own. Where it is Empty, painting leaves the cell as it is.
// It never changes, so any goroutine may read it. A Grid that nobody writes to is one.
type Ink interface{ At(cell image.Point) Cell }

// InkOf is a function as an Ink.
type InkOf func(cell image.Point) Cell

// At implements Ink.
func (f InkOf) At(cell image.Point) Cell { return f(cell) }

// chunkInk gives a chunk's worth at once. The chunk is nil if it is blank, and else new or shared.
type chunkInk interface {
	chunkFrom(corner image.Point, last *assembled) *chunk
}

type movedInk struct {
	ink Ink
	by  image.Point
}

func (m movedInk) At(cell image.Point) Cell { return m.ink.At(cell.Sub(m.by)) }

// Moved is an ink moved by some columns and rows.
func Moved(ink Ink, by image.Point) Ink {
	if moved, ok := ink.(movedInk); ok {
		ink, by = moved.ink, by.Add(moved.by)
	}
	return movedInk{ink, by}
}

// inked is a chunk of ink that is right at least for the set bits.
func inked(ink Ink, corner image.Point, rows *[ChunkSide]uint32, last *assembled) *chunk {
	if moved, ok := ink.(movedInk); ok {
		ink, corner = moved.ink, corner.Sub(moved.by)
	}
	if whole, ok := ink.(chunkInk); ok {
		return whole.chunkFrom(corner, last)
	}
	c := new(chunk)
	eachBit(rows, func(x, y int) { c.set(y<<chunkShift|x, ink.At(corner.Add(image.Pt(x, y)))) })
	return c
}

func eachBit(rows *[ChunkSide]uint32, visit func(x, y int)) {
	for y, row := range rows {
		for ; row != 0; row &= row - 1 {
			visit(bits.TrailingZeros32(row), y)
		}
	}
}

// assembled is the last chunk put together from four, which serves again wherever a grid is all one tile.
type assembled struct {
	from [4]*chunk
	made *chunk
}

func (g *Grid) chunkFrom(corner image.Point, last *assembled) *chunk {
	at := corner.Add(g.frame.Min)
	key, off := image.Pt(at.X>>chunkShift, at.Y>>chunkShift), image.Pt(at.X&chunkMask, at.Y&chunkMask)
	if c := g.chunkAt(key); off == (image.Point{}) && (c == nil || c.shared) {
		return c
	}
	var from [4]*chunk
	for i := range from {
		from[i] = g.chunkAt(key.Add(image.Pt(i&1, i>>1)))
	}
	if from == last.from {
		if last.made != nil {
			last.made.shared = true
		}
		return last.made
	}
	c := new(chunk)
	for i, part := range from {
		shift := image.Pt(i&1, i>>1).Mul(ChunkSide).Sub(off)
		box := chunkBox(shift).Intersect(chunkBox(image.Point{}))
		if part == nil {
			continue
		}
		if part.turns != nil && c.turns == nil {
			c.turns = new([chunkCells]Turn)
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			to, source := y<<chunkShift+box.Min.X, (y-shift.Y)<<chunkShift+box.Min.X-shift.X
			if copy(c.tiles[to:to+box.Dx()], part.tiles[source:]); part.turns != nil {
				copy(c.turns[to:to+box.Dx()], part.turns[source:])
			}
		}
	}
	*last = assembled{from, c}
	return c
}

// over is a chunk with the set bits of another laid on it, but for that one's empty cells. It changes neither.
func over(under, top *chunk, rows *[ChunkSide]uint32) *chunk {
	if top == nil {
		return under
	}
	if under == nil && *rows == everyCell {
		return top
	}
	for y := range rows {
		if rows[y] != 0 {
			rows[y] &= differing(top.row(y), 0)
		}
	}
	switch *rows {
	case everyCell:
		return top
	case [ChunkSide]uint32{}:
		return under
	}
	return blended(under, top, rows)
}

// mixed is the last whole chunk that was laid over another, which serves again for the same two.
type mixed struct{ under, top, made *chunk }

// of is over, and gives under itself if nothing changes.
func (m *mixed) of(under, top *chunk, rows *[ChunkSide]uint32) *chunk {
	whole := *rows == everyCell
	if whole && under == m.under && top == m.top {
		if m.made != nil && !m.made.shared {
			m.made.shared = true
		}
		return m.made
	}
	c := over(under, top, rows)
	if c.same(under) {
		c = under
	}
	if whole {
		*m = mixed{under, top, c}
	}
	return c
}

var blank chunk

// blended is a new chunk with the set bits of one and the rest of another.
func blended(under, top *chunk, rows *[ChunkSide]uint32) *chunk {
	c := under.clone()
	for y, set := range rows {
		blend(c.row(y), top.row(y), set)
	}
	if top.turns != nil || c.turns != nil {
		eachBit(rows, func(x, y int) { i := y<<chunkShift | x; c.set(i, top.at(i)) })
	}
	return c
}

// inBands shares a box of chunks' keys among the processors, if it is large enough to pay.
func inBands(keys image.Rectangle, work func(band image.Rectangle)) {
	const fewestChunks = 512
	bands := min(runtime.GOMAXPROCS(0), keys.Dx()*keys.Dy()/fewestChunks)
	if bands < 2 {
		work(keys)
		return
	}
	var all sync.WaitGroup
	for i := range bands {
		all.Go(func() {
			work(image.Rect(keys.Min.X, keys.Min.Y+keys.Dy()*i/bands, keys.Max.X, keys.Min.Y+keys.Dy()*(i+1)/bands))
		})
	}
	all.Wait()
}

// Lay paints an ink over the part of an area that is on the grid. The patch is nil if nothing changed.
func (g *Grid) Lay(area Area, ink Ink) *Patch {
	patch, clip := &Patch{grid: g}, area.Bounds().Intersect(g.Bounds())
	if clip.Dx()*clip.Dy() <= fewCells {
		for at := range Each(Both(area, Box(clip))) {
			if cell := ink.At(at); cell != Empty {
				patch.set(at, cell)
			}
		}
		return patch.orNil()
	}
	keys := chunksOver(clip.Add(g.frame.Min))
	laid := make([]*chunk, keys.Dx()*keys.Dy())
	inBands(keys, func(band image.Rectangle) {
		var last assembled
		var mix mixed
		for y := band.Min.Y; y < band.Max.Y; y++ {
			for x := band.Min.X; x < band.Max.X; x++ {
				corner, old := image.Pt(x, y).Mul(ChunkSide).Sub(g.frame.Min), g.slot(image.Pt(x, y)).chunk
				c := old
				if rows, count := covering(area, clip, chunkBox(corner)); count > 0 {
					c = mix.of(old, inked(ink, corner, &rows, &last), &rows)
				}
				laid[(y-keys.Min.Y)*keys.Dx()+x-keys.Min.X] = c
			}
		}
	})
	for i, c := range laid {
		if key := keys.Min.Add(image.Pt(i%keys.Dx(), i/keys.Dx())); c != g.slot(key).chunk {
			if patch.chunks == nil {
				patch.chunks = make([]chunkEdit, 0, len(laid)-i)
			}
			patch.chunks = append(patch.chunks, chunkEdit{key, g.exchange(key, c)})
		}
	}
	return patch.orNil()
}

// same is equal, and quick for chunks with nothing turned.
func (c *chunk) same(other *chunk) bool {
	if c == nil {
		c = &blank
	}
	if other == nil {
		other = &blank
	}
	return c == other || c.tiles == other.tiles && (c.turns == nil && other.turns == nil || c.equal(other))
}

// Clear empties the cells of an area. The patch is nil if nothing changed.
func (g *Grid) Clear(area Area) *Patch {
	patch, clip := &Patch{grid: g}, area.Bounds().Intersect(g.Bounds())
	for key, box := range g.chunks(clip) {
		old := g.slot(key).chunk
		if old == nil {
			continue
		}
		var kept *chunk
		if rows, count := covering(area, clip, box); count == 0 {
			continue
		} else if count < chunkCells {
			kept = blended(old, &blank, &rows)
		}
		if !kept.same(old) {
			if kept.same(nil) {
				kept = nil
			}
			patch.chunks = append(patch.chunks, chunkEdit{key, g.exchange(key, kept)})
		}
	}
	return patch.orNil()
}

// Part is a new grid of an area's cells, with the top left of its bounds at (0, 0). The two share
// their whole chunks until one is written to.
func (g *Grid) Part(area Area) *Grid {
	part, clip := new(Grid), area.Bounds().Intersect(g.Bounds())
	part.setFrame(area.Bounds().Add(g.frame.Min))
	for key, box := range g.chunks(clip) {
		c := g.slot(key).chunk
		if c == nil {
			continue
		}
		if rows, count := covering(area, clip, box); count < chunkCells {
			if c = over(nil, c, &rows); c == nil {
				continue
			}
		}
		c.shared = true
		*part.slot(key) = slot{c, part.version}
	}
	return part
}

// Padded is a grid that shows the same cells after some empty columns and rows. Neither may be written to.
func (g *Grid) Padded(by image.Point) *Grid {
	padded := *g
	padded.setFrame(image.Rectangle{Min: g.frame.Min.Sub(by), Max: g.frame.Max})
	return &padded
}

// Renumbered is a new grid with every tile passed through a table, by its number.
func (g *Grid) Renumbered(numbers *[1 << 16]uint16) *Grid {
	twin := *g
	twin.slots = make([]slot, len(g.slots))
	var from, made *chunk
	for i, s := range g.slots {
		if s.chunk == nil {
			continue
		}
		if s.chunk != from {
			from, made = s.chunk, s.chunk.clone()
			made.shared = true
			for at, code := range &made.tiles {
				if code != 0 {
					made.tiles[at] = numbers[code-1] + 1
				}
			}
		}
		twin.slots[i] = slot{made, twin.version}
	}
	return &twin
}

// MarkUsed sets the entry, by its number, of each tile that the grid holds.
func (g *Grid) MarkUsed(used *[1 << 16]bool) {
	var last *chunk
	for _, s := range g.slots {
		if s.chunk != nil && s.chunk != last {
			last = s.chunk
			for _, code := range &last.tiles {
				used[code-1] = true // An empty cell goes round to the last entry, which is no tile's.
			}
		}
	}
}
