package tile

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/grid"
)

// Grid is one layer's cells. Its zero value is empty and has no size.
type Grid struct {
	// version counts changes. moved is the version at which the left or top edge last moved, which gave every cell a new
	// column or row.
	version, moved uint64
	// frame is the grid's box in storage coordinates. Unlike columns and rows, those do not change when the grid grows
	// left or up.
	frame image.Rectangle
	// table is the box of chunk keys that slots covers, a row at a time. A chunk's key is its storage coordinates
	// divided by ChunkSide.
	table image.Rectangle
	slots []slot
}

// slot holds a chunk, and the grid's version when that chunk last changed.
type slot struct {
	chunk   *chunk
	version uint64
}

// NewGrid makes an empty grid.
func NewGrid(size image.Point) *Grid {
	g := new(Grid)
	g.setFrame(image.Rectangle{Max: size})
	return g
}

// Size is the number of columns and rows.
func (g *Grid) Size() image.Point { return g.frame.Size() }

// Bounds is the box of all cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rectangle{Max: g.Size()} }

// Origin returns the storage coordinates of cell (0, 0). Storage coordinates do not change when the grid grows left or
// up.
func (g *Grid) Origin() image.Point { return g.frame.Min }

// Version goes up with every change.
func (g *Grid) Version() uint64 { return g.version }

// chunksOver returns the keys of the chunks that cover a box in storage coordinates.
func chunksOver(stored image.Rectangle) image.Rectangle {
	if stored.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(stored.Min.X>>chunkShift, stored.Min.Y>>chunkShift, (stored.Max.X+chunkMask)>>chunkShift, (stored.Max.Y+chunkMask)>>chunkShift)
}

func (g *Grid) slot(key image.Point) *slot {
	return &g.slots[(key.Y-g.table.Min.Y)*g.table.Dx()+key.X-g.table.Min.X]
}

// chunkAt returns the chunk with a key, or nil if it is empty or outside the table.
func (g *Grid) chunkAt(key image.Point) *chunk {
	if !key.In(g.table) {
		return nil
	}
	return g.slot(key).chunk
}

// locate returns the slot that holds a cell, and the cell's index in that slot's chunk.
func (g *Grid) locate(cell image.Point) (*slot, int) {
	x, y := cell.X+g.frame.Min.X, cell.Y+g.frame.Min.Y
	return g.slot(image.Pt(x>>chunkShift, y>>chunkShift)), (y&chunkMask)<<chunkShift | x&chunkMask
}

// ChunkCorner is the top left cell of the chunk that holds a cell, which may be off the grid.
func (g *Grid) ChunkCorner(cell image.Point) image.Point {
	stored := cell.Add(g.frame.Min)
	return cell.Sub(image.Pt(stored.X&chunkMask, stored.Y&chunkMask))
}

func (g *Grid) keyAt(corner image.Point) image.Point {
	return image.Pt((corner.X+g.frame.Min.X)>>chunkShift, (corner.Y+g.frame.Min.Y)>>chunkShift)
}

// chunks yields the key of each chunk under a box of cells, and that chunk's whole box.
func (g *Grid) chunks(cells image.Rectangle) iter.Seq2[image.Point, image.Rectangle] {
	return func(yield func(image.Point, image.Rectangle) bool) {
		keys := chunksOver(cells.Add(g.frame.Min).Intersect(g.frame))
		for y := keys.Min.Y; y < keys.Max.Y; y++ {
			for x := keys.Min.X; x < keys.Max.X; x++ {
				corner := image.Pt(x<<chunkShift, y<<chunkShift).Sub(g.frame.Min)
				if !yield(image.Pt(x, y), chunkBox(corner)) {
					return
				}
			}
		}
	}
}

// setFrame moves the grid's edges, and enlarges the table if it must. The table never shrinks.
func (g *Grid) setFrame(frame image.Rectangle) {
	g.version++
	if frame.Min != g.frame.Min {
		g.moved = g.version
	}
	g.frame = frame
	if needed := chunksOver(frame); !needed.In(g.table) {
		old := *g
		g.table = g.table.Union(needed)
		g.slots = make([]slot, g.table.Dx()*g.table.Dy())
		for y, width := old.table.Min.Y, old.table.Dx(); y < old.table.Max.Y; y++ {
			to := (y-g.table.Min.Y)*g.table.Dx() + old.table.Min.X - g.table.Min.X
			copy(g.slots[to:], old.slots[(y-old.table.Min.Y)*width:][:width])
		}
	}
}

// At is a cell, or Empty off the grid.
func (g *Grid) At(cell image.Point) Cell {
	if !cell.In(g.Bounds()) {
		return Empty
	}
	s, i := g.locate(cell)
	return s.chunk.at(i)
}

// Read fills into with a row's cells. Those off the grid are Empty.
func (g *Grid) Read(row grid.Row, into []Cell) {
	into = into[:row.Count]
	if row.Step != image.Pt(1, 0) {
		for i := range into {
			into[i] = g.At(row.Cell(i))
		}
		return
	}
	inside := image.Rect(row.Start.X, row.Start.Y, row.Start.X+row.Count, row.Start.Y+1).Intersect(g.Bounds())
	if inside.Dx() < row.Count {
		clear(into)
	}
	for x := inside.Min.X; x < inside.Max.X; {
		s, i := g.locate(image.Pt(x, row.Start.Y))
		n := min(ChunkSide-i&chunkMask, inside.Max.X-x)
		s.chunk.read(i, into[x-row.Start.X:][:n])
		x += n
	}
}

// ReadRow fills into with row y from its first column.
func (g *Grid) ReadRow(y int, into []Cell) {
	g.Read(grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: len(into)}, into)
}

// Write stores cells rightward from start, all of which must be on the grid. It is for
// building a grid: nothing records it for undo.
func (g *Grid) Write(start image.Point, cells []Cell) {
	for len(cells) > 0 {
		s, i := g.locate(start)
		n := min(ChunkSide-i&chunkMask, len(cells))
		var target *chunk
		for k, cell := range cells[:n] {
			if target == nil && cell != s.chunk.at(i+k) {
				target = g.writable(s)
			}
			if target != nil {
				target.set(i+k, cell)
			}
		}
		cells, start.X = cells[n:], start.X+n
	}
}

// writable returns a slot's chunk, copied first if it is shared, and counts it as changed.
func (g *Grid) writable(s *slot) *chunk {
	if s.chunk == nil || s.chunk.shared {
		s.chunk = s.chunk.clone()
	}
	g.version++
	s.version = g.version
	return s.chunk
}

// ChangedSince returns the box round the chunks that changed after a version, cut down to a box of cells.
func (g *Grid) ChangedSince(version uint64, cells image.Rectangle) image.Rectangle {
	var changed image.Rectangle
	if g.moved > version {
		return cells
	}
	if g.version == version {
		return changed
	}
	// This searches the table and not just the frame, so that cells cut off by shrinking count as changed.
	keys := chunksOver(cells.Add(g.frame.Min)).Intersect(g.table)
	for y := keys.Min.Y; y < keys.Max.Y; y++ {
		for x := keys.Min.X; x < keys.Max.X; x++ {
			if key := image.Pt(x, y); g.slot(key).version > version {
				changed = changed.Union(grid.One(key))
			}
		}
	}
	return image.Rectangle{Min: changed.Min.Mul(ChunkSide), Max: changed.Max.Mul(ChunkSide)}.Sub(g.frame.Min).Intersect(cells)
}

// Hash returns a hash of the grid's size and cells. It reads only the chunks that changed since the last call.
func (g *Grid) Hash() uint64 { return g.HashAt(g.Size()) }

// HashAt is the Hash that the grid would have if it grew right and down to a size.
func (g *Grid) HashAt(size image.Point) uint64 {
	hash := uint64(size.X)<<32 | uint64(size.Y)
	for key, box := range g.chunks(g.Bounds()) {
		if digest := g.slot(key).chunk.digest(); digest != 0 {
			hash += digest * power(columnFactor, box.Min.X+ChunkSide) * power(rowFactor, box.Min.Y+ChunkSide)
		}
	}
	return hash
}

// Clone returns a grid with the same cells. The two grids share their chunks, and each copies a chunk before writing to
// it.
func (g *Grid) Clone() *Grid {
	for _, s := range g.slots {
		if s.chunk != nil {
			s.chunk.shared = true
		}
	}
	clone := *g
	clone.slots = slices.Clone(g.slots)
	return &clone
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
		if rows, count := coverage(area, clip, box); count < chunkCells {
			if c = over(nil, c, &rows); c == nil {
				continue
			}
		}
		c.shared = true
		*part.slot(key) = slot{c, part.version}
	}
	return part
}

// Padded returns a view of the grid with some empty columns and rows added on the left and top. Neither grid may be
// written to afterwards.
func (g *Grid) Padded(by image.Point) *Grid {
	padded := *g
	padded.setFrame(image.Rectangle{Min: g.frame.Min.Sub(by), Max: g.frame.Max})
	return &padded
}

// Renumbered returns a new grid in which each tile n has become numbers[n].
func (g *Grid) Renumbered(numbers *[1 << 16]uint16) *Grid {
	clone := *g
	clone.slots = make([]slot, len(g.slots))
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
		clone.slots[i] = slot{made, clone.version}
	}
	return &clone
}
