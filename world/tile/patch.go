package tile

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"unsafe"

	"tilewright/physics/grid"
)

// Patch holds the cells that a change to a grid replaced. Swap undoes the change, and a second Swap redoes it. A small
// change is kept as single cells, and a large one as whole chunks.
type Patch struct {
	grid   *Grid
	cells  []cellEdit
	chunks []chunkEdit
}

type cellEdit struct {
	x, y uint16
	cell Cell
}

type chunkEdit struct {
	key   image.Point
	chunk *chunk
}

// fewCells is the most cells of one chunk that are cheaper to list than to copy the chunk.
const fewCells = 128

// Swap exchanges the patch's cells with the grid's.
func (p *Patch) Swap() {
	slices.Reverse(p.cells) // One cell may be listed twice.
	for i := range p.cells {
		edit := &p.cells[i]
		s, at := p.grid.locate(image.Pt(int(edit.x), int(edit.y)))
		old := s.chunk.at(at)
		p.grid.writable(s).set(at, edit.cell)
		edit.cell = old
	}
	for i := range p.chunks {
		edit := &p.chunks[i]
		edit.chunk = p.grid.exchange(edit.key, edit.chunk)
	}
}

// Bytes estimates the memory that the patch keeps alive. A chunk that fills several slots in a row counts once.
func (p *Patch) Bytes() int {
	bytes := len(p.cells)*int(unsafe.Sizeof(cellEdit{})) + len(p.chunks)*int(unsafe.Sizeof(chunkEdit{}))
	var last *chunk
	for _, edit := range p.chunks {
		if edit.chunk != nil && edit.chunk != last {
			last, bytes = edit.chunk, bytes+int(unsafe.Sizeof(chunk{}))
		}
	}
	return bytes
}

// Len returns the number of single cells in the patch, or 0 if it holds any whole chunks.
func (p *Patch) Len() int {
	if len(p.chunks) > 0 {
		return 0
	}
	return len(p.cells)
}

// Append adds a later patch to this one. It returns false, and does nothing, unless both hold only single cells of the
// same grid.
func (p *Patch) Append(later *Patch) bool {
	if p.grid != later.grid || p.Len() == 0 || later.Len() == 0 {
		return false
	}
	p.cells = append(p.cells, later.cells...)
	return true
}

// SplitLast moves the patch's last cell into a patch of its own.
func (p *Patch) SplitLast() *Patch {
	last := &Patch{grid: p.grid, cells: []cellEdit{p.cells[len(p.cells)-1]}}
	p.cells = p.cells[:len(p.cells)-1]
	return last
}

// exchange puts a chunk in a slot, and returns the chunk that was there.
func (g *Grid) exchange(key image.Point, with *chunk) *chunk {
	s := g.slot(key)
	old := s.chunk
	g.version++
	s.chunk, s.version = with, g.version
	return old
}

func (p *Patch) set(at image.Point, cell Cell) {
	s, i := p.grid.locate(at)
	if old := s.chunk.at(i); old != cell {
		p.grid.writable(s).set(i, cell)
		p.cells = append(p.cells, cellEdit{uint16(at.X), uint16(at.Y), old})
	}
}

func (p *Patch) replace(key image.Point, with *chunk) {
	if !p.grid.slot(key).chunk.equal(with) {
		p.chunks = append(p.chunks, chunkEdit{key, p.grid.exchange(key, with)})
	}
}

func (p *Patch) orNil() *Patch {
	if len(p.cells)+len(p.chunks) == 0 {
		return nil
	}
	return p
}

// Set changes one cell, which must be on the grid. The patch is nil if nothing changed.
func (g *Grid) Set(at image.Point, cell Cell) *Patch {
	patch := &Patch{grid: g}
	patch.set(at, cell)
	return patch.orNil()
}

// Paint repeats a stamp, whose top left is at anchor, over the part of an area that is
// on the grid. The patch is nil if nothing changed.
func (g *Grid) Paint(area Area, stamp Stamp, anchor image.Point) *Patch {
	patch := &Patch{grid: g}
	clip := area.Bounds().Intersect(g.Bounds())
	var solid *chunk
	var repeated *pattern
	for key, box := range g.chunks(clip) {
		rows, count := coverage(area, clip, box)
		switch {
		case count == chunkCells && len(stamp.Cells) == 1:
			if solid == nil {
				solid = uniform(stamp.Cells[0])
			}
			patch.replace(key, solid)
		case count > fewCells:
			if repeated == nil {
				repeated = stamp.pattern()
			}
			painted := g.slot(key).chunk.clone()
			repeated.paint(painted, &rows, box.Min.Sub(anchor))
			patch.replace(key, painted)
		default:
			eachBit(&rows, func(x, y int) {
				at := box.Min.Add(image.Pt(x, y))
				if cell := stamp.At(at.Sub(anchor)); cell != Empty || stamp.Erases() {
					patch.set(at, cell)
				}
			})
		}
	}
	return patch.orNil()
}

// Rewrite passes every cell on the grid through a function. The patch is nil if nothing changed.
func (g *Grid) Rewrite(change func(at image.Point, cell Cell) Cell) *Patch {
	patch := &Patch{grid: g}
	for key, box := range g.chunks(g.Bounds()) {
		old := g.slot(key).chunk
		var changed *chunk
		inside := box.Intersect(g.Bounds())
		for y := inside.Min.Y; y < inside.Max.Y; y++ {
			for x := inside.Min.X; x < inside.Max.X; x++ {
				i := (y-box.Min.Y)<<chunkShift | (x - box.Min.X)
				if cell := change(image.Pt(x, y), old.at(i)); cell != old.at(i) {
					if changed == nil {
						changed = old.clone()
					}
					changed.set(i, cell)
				}
			}
		}
		if changed != nil {
			patch.replace(key, changed)
		}
	}
	return patch.orNil()
}

// BoundsChange is a change of a grid's edges. Swap undoes it, and a second Swap redoes it.
type BoundsChange struct {
	grid  *Grid
	frame image.Rectangle
}

// SetBounds makes a box of cells, which may reach past any edge, the whole grid. It moves
// no data. Cells that it cuts off must be empty.
func (g *Grid) SetBounds(cells image.Rectangle) *BoundsChange {
	change := &BoundsChange{g, cells.Add(g.frame.Min)}
	change.Swap()
	return change
}

// Swap exchanges the kept edges with the grid's.
func (c *BoundsChange) Swap() {
	old := c.grid.frame
	c.grid.setFrame(c.frame)
	c.frame = old
}

// Strip is a run of equal cells side by side in a row.
type Strip struct {
	At    image.Point
	Count int
	Cell  Cell
}

// Box is the strip's cells.
func (s Strip) Box() image.Rectangle {
	return image.Rectangle{Min: s.At, Max: s.At.Add(image.Pt(s.Count, 1))}
}

// Changes yields, a row at a time, the cells in a box that differ from an earlier grid's, whose
// cell (0, 0) is at corner. Chunks that the two share are not read.
func (g *Grid) Changes(earlier *Grid, corner image.Point, within image.Rectangle) iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		within := within.Intersect(g.Bounds().Union(earlier.Bounds().Add(corner)))
		aligned, keys := corner.Add(g.frame.Min) == earlier.frame.Min, chunksOver(within.Add(g.frame.Min))
		var now, was [ChunkSide]Cell
		var boxes []image.Rectangle
		var open Strip
		for key := keys.Min; key.Y < keys.Max.Y; key.Y++ {
			boxes = boxes[:0]
			for key.X = keys.Min.X; key.X < keys.Max.X; key.X++ {
				if !aligned || g.chunkAt(key) != earlier.chunkAt(key) {
					boxes = append(boxes, chunkBox(key.Mul(ChunkSide).Sub(g.frame.Min)).Intersect(within))
				}
			}
			for y := 0; len(boxes) > 0 && y < boxes[0].Dy(); y++ {
				for _, box := range boxes {
					start := box.Min.Add(image.Pt(0, y))
					g.Read(grid.Row{Start: start, Step: image.Pt(1, 0), Count: box.Dx()}, now[:])
					earlier.Read(grid.Row{Start: start.Sub(corner), Step: image.Pt(1, 0), Count: box.Dx()}, was[:])
					for x, cell := range now[:box.Dx()] {
						switch at := start.Add(image.Pt(x, 0)); {
						case cell == was[x]:
						case open.Count > 0 && cell == open.Cell && at == open.At.Add(image.Pt(open.Count, 0)):
							open.Count++
						case open.Count > 0 && !yield(open):
							return
						default:
							open = Strip{at, 1, cell}
						}
					}
				}
			}
		}
		if open.Count > 0 {
			yield(open)
		}
	}
}

// Changes yields the cells that a patch has just changed, as a top left cell and rows of bits that start there. The rows
// are valid only until the next are yielded.
func (p *Patch) Changes() iter.Seq2[image.Point, []uint32] {
	return func(yield func(image.Point, []uint32) bool) {
		rows := ChunkBits{1}
		for _, edit := range p.cells {
			if !yield(image.Pt(int(edit.x), int(edit.y)), rows[:1]) {
				return
			}
		}
		var compared [2]*chunk
		for _, edit := range p.chunks {
			if pair := [2]*chunk{edit.chunk, p.grid.slot(edit.key).chunk}; pair != compared {
				compared, rows = pair, differences(pair[0], pair[1])
			}
			if !yield(edit.key.Mul(ChunkSide).Sub(p.grid.frame.Min), rows[:]) {
				return
			}
		}
	}
}

// differences returns the cells in which two chunks differ.
func differences(a, b *chunk) (rows ChunkBits) {
	a, b = cmp.Or(a, &blank), cmp.Or(b, &blank)
	turned := a.turns != nil || b.turns != nil
	for y := range rows {
		var gaps tileRow
		for x, other := 0, b.row(y); x < ChunkSide; x++ {
			gaps[x] = a.row(y)[x] ^ other[x]
		}
		for x := 0; turned && x < ChunkSide; x++ {
			gaps[x] |= uint16(a.at(y<<chunkShift|x).Turn() ^ b.at(y<<chunkShift|x).Turn())
		}
		rows[y] = differing(&gaps, 0)
	}
	return rows
}
