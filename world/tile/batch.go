package tile

import "image"

// Batch collects changes to a grid, for Grid.Commit to make later. Several goroutines may each fill a Batch of their own
// at once, for different chunks, so long as nothing writes to the grid meanwhile.
type Batch struct {
	cells  []cellEdit
	chunks []chunkEdit
	// solid has a chunk filled with each cell that Fill was given, so that all such chunks share their memory.
	solid map[Cell]*chunk
}

// Fill sets every cell of the chunk whose top left cell is corner. The whole chunk must be on the grid.
func (b *Batch) Fill(g *Grid, corner image.Point, cell Cell) {
	if b.solid[cell] == nil && cell != Empty {
		if b.solid == nil {
			b.solid = map[Cell]*chunk{}
		}
		b.solid[cell] = uniform(cell)
	}
	b.addChunk(g, g.keyAt(corner), b.solid[cell])
}

// addChunk adds a replacement for the chunk at a key, unless it has the same cells.
func (b *Batch) addChunk(g *Grid, key image.Point, with *chunk) {
	if !g.slot(key).chunk.equal(with) {
		b.chunks = append(b.chunks, chunkEdit{key, with})
	}
}

// Put sets some cells of the chunk whose top left cell is corner. The cells whose bits are set in which must be on the
// grid.
func (b *Batch) Put(g *Grid, corner image.Point, which *ChunkBits, cells *[ChunkSide * ChunkSide]Cell) {
	key := g.keyAt(corner)
	old := g.slot(key).chunk
	_, count := BitBounds(which[:])
	if count == chunkCells && *(*[chunkCells - 1]Cell)(cells[:]) == *(*[chunkCells - 1]Cell)(cells[1:]) {
		b.Fill(g, corner, cells[0])
		return
	}
	if count == chunkCells {
		b.addChunk(g, key, chunkOf(cells))
		return
	}
	if count > fewCells {
		next := old.clone()
		eachBit(which, func(x, y int) { next.set(y<<chunkShift|x, cells[y<<chunkShift|x]) })
		b.addChunk(g, key, next)
		return
	}
	eachBit(which, func(x, y int) {
		if i := y<<chunkShift | x; old.at(i) != cells[i] {
			b.cells = append(b.cells, cellEdit{uint16(corner.X + x), uint16(corner.Y + y), cells[i]})
		}
	})
}

// Commit makes the changes in some batches, and empties the batches. The patch is nil if nothing changed.
func (g *Grid) Commit(batches ...*Batch) *Patch {
	patch := &Patch{grid: g}
	for _, b := range batches {
		for _, edit := range b.cells {
			patch.set(image.Pt(int(edit.x), int(edit.y)), edit.cell)
		}
		for _, edit := range b.chunks {
			patch.chunks = append(patch.chunks, chunkEdit{edit.key, g.exchange(edit.key, edit.chunk)})
		}
		*b = Batch{cells: b.cells[:0]}
	}
	return patch.orNil()
}
