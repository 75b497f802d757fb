package tile

import (
	"image"
	"slices"
	"unsafe"
)

// Patch is what a change to a grid replaced. Swap takes the change back, and again redoes it.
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

// Bytes is roughly the memory that the patch keeps alive. A chunk that a fill left in a run of slots counts once.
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

// Len is the number of single cells in a patch that holds nothing else, or else 0.
func (p *Patch) Len() int {
	if len(p.chunks) > 0 {
		return 0
	}
	return len(p.cells)
}

// Append takes in a later patch, if both are lists of one grid's cells.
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
			stamp.each(&rows, box.Min.Sub(anchor), func(i int, cell Cell) {
				patch.set(box.Min.Add(image.Pt(i&chunkMask, i>>chunkShift)), cell)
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

// BoundsChange is a change of a grid's edges. Swap takes it back, and again redoes it.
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
func (r *BoundsChange) Swap() {
	old := r.grid.frame
	r.grid.setFrame(r.frame)
	r.frame = old
}
