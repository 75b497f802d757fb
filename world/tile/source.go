package tile

import "image"

// Source gives the cell to paint at each position, as a source image does in package image/draw. Where it gives Empty,
// painting leaves the grid as it is. It never changes, so any goroutine may read it. A Grid that nobody writes to is a
// Source.
type Source interface{ At(cell image.Point) Cell }

// SourceFunc makes a function a Source.
type SourceFunc func(cell image.Point) Cell

// At implements Source.
func (f SourceFunc) At(cell image.Point) Cell { return f(cell) }

// chunkSource is a Source that can give a whole chunk's cells at once, which is much faster. The chunk is nil if it is
// blank, and otherwise either new or marked as shared.
type chunkSource interface {
	chunkFrom(corner image.Point, last *assembledChunk) *chunk
}

type movedSource struct {
	src Source
	by  image.Point
}

func (m movedSource) At(cell image.Point) Cell { return m.src.At(cell.Sub(m.by)) }

// Moved returns a source that is moved by some columns and rows.
func Moved(src Source, by image.Point) Source {
	if moved, ok := src.(movedSource); ok {
		src, by = moved.src, by.Add(moved.by)
	}
	return movedSource{src, by}
}

// chunkOfSource returns a source's cells for the chunk at a corner. Only the cells whose bits are set in rows are sure
// to be right.
func chunkOfSource(src Source, corner image.Point, rows *ChunkBits, last *assembledChunk) *chunk {
	if moved, ok := src.(movedSource); ok {
		src, corner = moved.src, corner.Sub(moved.by)
	}
	if whole, ok := src.(chunkSource); ok {
		return whole.chunkFrom(corner, last)
	}
	c := new(chunk)
	eachBit(rows, func(x, y int) { c.set(y<<chunkShift|x, src.At(corner.Add(image.Pt(x, y)))) })
	return c
}

// assembledChunk remembers the last chunk that was put together from parts of four others. Where a grid is all one tile,
// the same four come up again and again.
type assembledChunk struct {
	from [4]*chunk
	made *chunk
}

func (g *Grid) chunkFrom(corner image.Point, last *assembledChunk) *chunk {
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
			copy(c.tiles[to:to+box.Dx()], part.tiles[source:])
			if part.turns != nil {
				copy(c.turns[to:to+box.Dx()], part.turns[source:])
			}
		}
	}
	*last = assembledChunk{from, c}
	return c
}

// over returns the chunk under with the chosen cells of top laid on it, skipping top's empty cells. It changes neither
// chunk, but may clear bits in rows.
func over(under, top *chunk, rows *ChunkBits) *chunk {
	if top == nil {
		return under
	}
	if under == nil && *rows == FullChunk {
		return top
	}
	for y := range rows {
		if rows[y] != 0 {
			rows[y] &= differing(top.row(y), 0)
		}
	}
	switch *rows {
	case FullChunk:
		return top
	case ChunkBits{}:
		return under
	}
	return blended(under, top, rows)
}

// lastOverlay remembers the result of laying one whole chunk over another, for when the same two come up again.
type lastOverlay struct{ under, top, made *chunk }

// over is like the function over, but returns under itself if no cell changes.
func (m *lastOverlay) over(under, top *chunk, rows *ChunkBits) *chunk {
	whole := *rows == FullChunk
	if whole && under == m.under && top == m.top {
		if m.made != nil && !m.made.shared {
			m.made.shared = true
		}
		return m.made
	}
	c := over(under, top, rows)
	if c.equal(under) {
		c = under
	}
	if whole {
		*m = lastOverlay{under, top, c}
	}
	return c
}

// blended returns a new chunk with top's cells where rows has a bit set, and under's cells elsewhere.
func blended(under, top *chunk, rows *ChunkBits) *chunk {
	c := under.clone()
	for y, set := range rows {
		blend(c.row(y), top.row(y), set)
	}
	if top.turns != nil || c.turns != nil {
		eachBit(rows, func(x, y int) { i := y<<chunkShift | x; c.set(i, top.at(i)) })
	}
	return c
}

// Lay paints a source over the part of an area that is on the grid. The patch is nil if nothing changed.
func (g *Grid) Lay(area Area, src Source) *Patch {
	patch, clip := &Patch{grid: g}, area.Bounds().Intersect(g.Bounds())
	if clip.Dx()*clip.Dy() <= fewCells {
		for at := range Each(Intersect(area, Box(clip))) {
			if cell := src.At(at); cell != Empty {
				patch.set(at, cell)
			}
		}
		return patch.orNil()
	}
	keys := chunksOver(clip.Add(g.frame.Min))
	laid := make([]*chunk, keys.Dx()*keys.Dy())
	parallelBands(keys, func(band image.Rectangle) {
		var last assembledChunk
		var mix lastOverlay
		for y := band.Min.Y; y < band.Max.Y; y++ {
			for x := band.Min.X; x < band.Max.X; x++ {
				corner, old := image.Pt(x, y).Mul(ChunkSide).Sub(g.frame.Min), g.slot(image.Pt(x, y)).chunk
				c := old
				if rows, count := coverage(area, clip, chunkBox(corner)); count > 0 {
					c = mix.over(old, chunkOfSource(src, corner, &rows, &last), &rows)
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

// Clear empties the cells of an area. The patch is nil if nothing changed.
func (g *Grid) Clear(area Area) *Patch {
	patch, clip := &Patch{grid: g}, area.Bounds().Intersect(g.Bounds())
	for key, box := range g.chunks(clip) {
		old := g.slot(key).chunk
		if old == nil {
			continue
		}
		var kept *chunk
		if rows, count := coverage(area, clip, box); count == 0 {
			continue
		} else if count < chunkCells {
			kept = blended(old, &blank, &rows)
		}
		if !kept.equal(old) {
			if kept.equal(nil) {
				kept = nil
			}
			patch.chunks = append(patch.chunks, chunkEdit{key, g.exchange(key, kept)})
		}
	}
	return patch.orNil()
}

// Odds is a table for making weighted random choices quickly. It gives a choice's index for every 16-bit random number.
type Odds [1 << 16]uint16

// NewOdds gives each choice a share of the table by its weight. At least one weight must be above 0. Together the
// choices fill the fraction part of the table, from 0 to 1, and the rest holds the index len(weights).
func NewOdds(weights []float64, part float64) *Odds {
	odds, total := new(Odds), 0.0
	for _, weight := range weights {
		total += weight
	}
	from, sum := 0, 0.0
	fill := func(to, choice int) {
		for ; from < min(to, len(odds)); from++ {
			odds[from] = uint16(choice)
		}
	}
	for choice, weight := range weights {
		sum += weight
		fill(int(float64(sum/total*part*float64(len(odds)))+.5), choice)
	}
	fill(len(odds), len(weights))
	return odds
}

// RandomSource is a Source that picks each cell at random from some choices. The same seed always gives the same cells.
type RandomSource struct {
	Odds *Odds
	// Choices has a cell for each choice in Odds, followed by an empty cell.
	Choices []Cell
	Seed    int
}

// randomBits returns 16 random bits for each of four cells. The first of them is in column x, rounded down to a multiple
// of four.
func (s *RandomSource) randomBits(x, y int) uint64 {
	return Mix(uint64(x>>2)*columnFactor + uint64(y)*rowFactor + uint64(s.Seed)*0xD1B54A32D192ED03)
}

// At implements Source.
func (s *RandomSource) At(cell image.Point) Cell {
	return s.Choices[s.Odds[uint16(s.randomBits(cell.X, cell.Y)>>(cell.X&3*16))]]
}

func (s *RandomSource) chunkFrom(corner image.Point, _ *assembledChunk) *chunk {
	odds, choices := s.Odds, s.Choices
	var cells [chunkCells]Cell
	var line [ChunkSide + 4]Cell
	for y := range ChunkSide {
		for x := 0; x < ChunkSide+corner.X&3; x += 4 {
			random, four := s.randomBits(corner.X+x, corner.Y+y), line[x:x+4]
			four[0], four[1] = choices[odds[uint16(random)]], choices[odds[uint16(random>>16)]]
			four[2], four[3] = choices[odds[uint16(random>>32)]], choices[odds[uint16(random>>48)]]
		}
		copy(cells[y<<chunkShift:], line[corner.X&3:][:ChunkSide])
	}
	return chunkOf(&cells)
}

// Mix spreads the bits of a number, so that numbers which are close give results which look unrelated.
// It is the finishing step of SplitMix64. Saved maps depend on its exact results.
func Mix(n uint64) uint64 {
	n = (n ^ n>>30) * 0xBF58476D1CE4E5B9
	n = (n ^ n>>27) * 0x94D049BB133111EB
	return n ^ n>>31
}

// MixCell gives a random-looking number that depends only on a seed and a cell's position.
func MixCell(seed uint64, cell image.Point) uint64 {
	return Mix(seed + uint64(uint32(cell.X))<<32 + uint64(uint32(cell.Y)))
}
