package tile

import (
	"encoding/binary"
	"errors"
	"image"
	"iter"
	"unsafe"
)

// Snapshot is a grid's cells at one moment, which any goroutine may read. It shares the grid's chunks, and the grid
// copies a chunk before next writing to it.
type Snapshot struct {
	of           *Grid
	version      uint64
	frame, table image.Rectangle
	chunks       []*chunk
}

// Snapshot returns the grid as it is now, without copying any cells. It returns earlier, which may be nil, if the grid
// has not changed since that was taken.
func (g *Grid) Snapshot(earlier *Snapshot) *Snapshot {
	var since uint64
	if earlier != nil && earlier.of == g {
		if since = earlier.version; since == g.version {
			return earlier
		}
	}
	s := &Snapshot{g, g.version, g.frame, g.table, make([]*chunk, len(g.slots))}
	for i, slot := range g.slots {
		s.chunks[i] = slot.chunk
		if slot.chunk != nil && (since == 0 || slot.version > since) {
			slot.chunk.shared = true
		}
	}
	return s
}

func (s *Snapshot) at(key image.Point) *chunk {
	if !key.In(s.table) {
		return nil
	}
	return s.chunks[(key.Y-s.table.Min.Y)*s.table.Dx()+key.X-s.table.Min.X]
}

// deltaHead starts a delta, which is the binary form of the chunks that differ between two snapshots. Each chunk follows
// as its index in the table, its kind and its cells.
type deltaHead struct {
	// Fresh empties the grid first.
	Fresh        bool
	Frame, Table [4]int32
}

// The kinds of chunk in a delta: empty, the same as the one before, tiles alone, and tiles followed by turns.
const (
	noChunk = iota
	sameChunk
	plainChunk
	turnedChunk
)

func corners(r image.Rectangle) [4]int32 {
	return [4]int32{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
}

func boxOf(c [4]int32) image.Rectangle { return image.Rect(int(c[0]), int(c[1]), int(c[2]), int(c[3])) }

// bytesOf views an array of plain integers as bytes, in the machine's own byte order, so that a chunk is copied or
// searched in one call. It relies on no struct's layout.
func bytesOf[T uint16 | Turn](cells *[chunkCells]T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(cells)), unsafe.Sizeof(*cells))
}

// Deltas yields the changes from an earlier snapshot to this one, in parts of about a megabyte. A nil snapshot counts as
// an empty grid. Each part is valid only until the next is yielded.
func (s *Snapshot) Deltas(earlier *Snapshot) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		head := deltaHead{earlier == nil || earlier.of != s.of, corners(s.frame), corners(s.table)}
		if head.Fresh {
			earlier = new(Snapshot)
		}
		delta, _ := binary.Append(nil, binary.LittleEndian, head) // Its size is fixed.
		var last *chunk
		for i, c := range s.chunks {
			if c == earlier.at(s.table.Min.Add(image.Pt(i%s.table.Dx(), i/s.table.Dx()))) {
				continue
			}
			if len(delta) > 1<<20 {
				if !yield(delta) {
					return
				}
				head.Fresh, last = false, nil
				delta, _ = binary.Append(delta[:0], binary.LittleEndian, head)
			}
			delta = binary.AppendUvarint(delta, uint64(i))
			switch {
			case c == nil:
				delta = append(delta, noChunk)
			case c == last:
				delta = append(delta, sameChunk)
			case c.turns == nil:
				delta = append(append(delta, plainChunk), bytesOf(&c.tiles)...)
			default:
				delta = append(append(append(delta, turnedChunk), bytesOf(&c.tiles)...), bytesOf(c.turns)...)
			}
			last = c
		}
		yield(delta)
	}
}

// largestTable is the furthest that the chunk keys in a delta may reach.
var largestTable = chunksOver(image.Rect(-4*MaxSide, -4*MaxSide, 4*MaxSide, 4*MaxSide))

var errBadDelta = errors.New("the cells are damaged")

// ApplyDelta makes the changes in one part from Snapshot.Deltas. It is for building a grid: nothing records it for undo.
func (g *Grid) ApplyDelta(delta []byte) error {
	var head deltaHead
	n, err := binary.Decode(delta, binary.LittleEndian, &head)
	frame, table := boxOf(head.Frame), boxOf(head.Table)
	if err != nil || !table.In(largestTable) || !chunksOver(frame).In(table) {
		return errBadDelta
	}
	if head.Fresh {
		*g = Grid{version: g.version}
	}
	g.setFrame(image.Rectangle{Min: table.Min.Mul(ChunkSide), Max: table.Max.Mul(ChunkSide)})
	g.setFrame(frame)
	var last *chunk
	for delta = delta[n:]; len(delta) > 0; {
		i, n := binary.Uvarint(delta)
		if n <= 0 || n == len(delta) || i >= uint64(table.Dx()*table.Dy()) {
			return errBadDelta
		}
		kind := delta[n]
		delta = delta[n+1:]
		switch {
		case kind == noChunk:
			last = nil
		case kind == sameChunk && last != nil:
			last.shared = true
		case kind == plainChunk && len(delta) >= 2*chunkCells, kind == turnedChunk && len(delta) >= 3*chunkCells:
			last = new(chunk)
			delta = delta[copy(bytesOf(&last.tiles), delta):]
			if kind == turnedChunk {
				last.turns = new([chunkCells]Turn)
				delta = delta[copy(bytesOf(last.turns), delta):]
			}
		default:
			return errBadDelta
		}
		g.exchange(table.Min.Add(image.Pt(int(i)%table.Dx(), int(i)/table.Dx())), last)
	}
	return nil
}

// DeltaBytes returns the most memory that ApplyDelta would allocate for the table, so that an untrusted delta can be
// refused first.
func (g *Grid) DeltaBytes(delta []byte) int {
	var head deltaHead
	if _, err := binary.Decode(delta, binary.LittleEndian, &head); err != nil {
		return 0
	}
	table := boxOf(head.Table).Intersect(largestTable).Union(g.table)
	if table == g.table && !head.Fresh {
		return 0
	}
	return table.Dx() * table.Dy() * int(unsafe.Sizeof(slot{}))
}

// Valid reports whether a grid's size, tiles and turns are within a map's limits. It is for grids from untrusted data.
func (g *Grid) Valid() bool {
	var last *chunk
	for _, slot := range g.slots {
		if slot.chunk == nil || slot.chunk == last {
			continue
		}
		last = slot.chunk
		for i, tile := range &last.tiles {
			if int(tile) > Count || last.turns != nil && last.turns[i] >= TurnCount {
				return false
			}
		}
	}
	return max(g.Size().X, g.Size().Y) <= MaxSide
}
