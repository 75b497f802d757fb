package tile

import (
	"image"
	"math/bits"
)

// Batch is changes to a grid that have yet to be made. Goroutines may each fill one of their own at
// once, for different chunks, so long as nothing writes to the grid.
type Batch struct {
	cells  []cellEdit
	chunks []chunkEdit
	solid  map[Cell]*chunk
}

// Fill gives one cell to the whole chunk at a corner, which must lie all on the grid.
func (d *Batch) Fill(g *Grid, corner image.Point, cell Cell) {
	if d.solid[cell] == nil && cell != Empty {
		if d.solid == nil {
			d.solid = map[Cell]*chunk{}
		}
		d.solid[cell] = uniform(cell)
	}
	d.addChunk(g, g.keyAt(corner), d.solid[cell])
}

func (d *Batch) addChunk(g *Grid, key image.Point, with *chunk) {
	if !g.slot(key).chunk.equal(with) {
		d.chunks = append(d.chunks, chunkEdit{key, with})
	}
}

// Put gives new cells to some of the chunk at a corner, which must be on the grid.
func (d *Batch) Put(g *Grid, corner image.Point, which *ChunkBits, cells *[ChunkSide * ChunkSide]Cell) {
	key, count := g.keyAt(corner), 0
	old := g.slot(key).chunk
	for _, row := range which {
		count += bits.OnesCount32(row)
	}
	if count == chunkCells && *(*[chunkCells - 1]Cell)(cells[:]) == *(*[chunkCells - 1]Cell)(cells[1:]) {
		d.Fill(g, corner, cells[0])
		return
	}
	if count == chunkCells {
		d.addChunk(g, key, chunkOf(cells))
		return
	}
	var next *chunk
	if count > fewCells {
		next = old.clone()
	}
	for y, row := range which {
		for ; row != 0; row &= row - 1 {
			x := bits.TrailingZeros32(row)
			if i := y<<chunkShift | x; next != nil {
				next.set(i, cells[i])
			} else if old.at(i) != cells[i] {
				d.cells = append(d.cells, cellEdit{uint16(corner.X + x), uint16(corner.Y + y), cells[i]})
			}
		}
	}
	if next != nil {
		d.addChunk(g, key, next)
	}
}

func chunkOf(cells *[chunkCells]Cell) *chunk {
	c, seen := new(chunk), Empty
	for i, cell := range cells {
		c.tiles[i], seen = uint16(cell), seen|cell
	}
	if seen.Turn() != AsDrawn {
		c.turns = new([chunkCells]Turn)
		for i, cell := range cells {
			c.turns[i] = cell.Turn()
		}
	}
	return c
}

// Commit makes the changes in some drafts, and empties those. The patch is nil if nothing changed.
func (g *Grid) Commit(batches ...*Batch) *Patch {
	patch := &Patch{grid: g}
	for _, d := range batches {
		for _, edit := range d.cells {
			patch.set(image.Pt(int(edit.x), int(edit.y)), edit.cell)
		}
		for _, edit := range d.chunks {
			patch.chunks = append(patch.chunks, chunkEdit{edit.key, g.exchange(edit.key, edit.chunk)})
		}
		*d = Batch{cells: d.cells[:0]}
	}
	return patch.orNil()
}
