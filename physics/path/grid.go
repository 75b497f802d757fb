// Package path finds shortest paths over a Grid of open and blocked cells, of any geometry. Grid.Find uses A* or jump
// point search, and a Field holds the distances to one goal for many walkers to share. The package uses only integers,
// so ties break the same way on every machine.
package path

import (
	"encoding/binary"
	"image"

	"github.com/zeebo/xxh3"

	"tilewright/physics/grid"
)

// Cost is the length of a path.
type Cost int64

// The costs of a move. Their ratio is so close to √2 that it orders paths exactly, as long as they differ by at most
// 470,000 moves.
const (
	Straight Cost = 470832
	Diagonal Cost = 665857
)

const (
	shift = 5
	// Side is a chunk's width and height in cells.
	Side = 1 << shift
	mask = Side - 1
)

// Chunk holds a bit for each of its cells: bit x of element y.
type Chunk = [Side]uint32

// Grid records which cells are open, and holds the memory for searches. It is not safe for concurrent use.
type Grid struct {
	geometry     grid.Geometry
	size, across image.Point
	chunks       []Chunk // A set bit is an open cell.
	// cliffs is nil while the grid has none. Otherwise it has an entry for each chunk, which is nil for a chunk with none.
	cliffs []*Cliffs
	digest uint64
	// moves is indexed by whether diagonals are allowed, and then by the parity of the cell.
	moves  [2][4][]move
	planes [4]plane
	// hexes takes the place of the planes on a grid of hexagons, and is otherwise nil.
	hexes  *hexes
	areas  areas
	search search
	scans  scans
	fields []*Field
	// evictedGoals lists the goals of the fields that were last evicted from the cache.
	evictedGoals []image.Point
}

// move is a grid.Way as a change of column and row, which depends on the parity of the cell.
type move struct {
	step, offset image.Point
	flanks       [2]image.Point
	diagonal     bool
	cost         Cost
}

// parity is a number from 0 to 3 that says whether a cell's row and column are odd.
func parity(cell image.Point) int { return cell.Y&1<<1 | cell.X&1 }

// New makes a grid in which every cell is blocked.
func New(geometry grid.Geometry, size image.Point) *Grid {
	g := &Grid{geometry: geometry, size: size, across: size.Add(image.Pt(mask, mask)).Div(Side)}
	g.chunks = make([]Chunk, g.across.X*g.across.Y)
	for i := range 8 {
		cell := image.Pt(i&1, i>>1&1)
		offset := func(step image.Point) image.Point { return grid.Stepped(geometry, cell, step).Sub(cell) }
		for _, way := range grid.Ways(geometry, i >= 4) {
			m := move{step: way.Step, offset: offset(way.Step), cost: Straight}
			if flanks := way.Flanks(); way.Diagonal {
				m.flanks, m.diagonal, m.cost = [2]image.Point{offset(flanks[0]), offset(flanks[1])}, true, Diagonal
			}
			g.moves[i>>2][i&3] = append(g.moves[i>>2][i&3], m)
		}
	}
	if len(g.moves[0][0]) == len(hexWays) {
		g.hexes = newHexes(geometry, size)
		return g
	}
	for way := range g.planes {
		g.planes[way] = newPlane(way, g.across.Mul(Side))
	}
	return g
}

// Geometry is the grid's shape.
func (g *Grid) Geometry() grid.Geometry { return g.geometry }

// Size is the columns and rows.
func (g *Grid) Size() image.Point { return g.size }

// Digest is a hash of which cells are open, and of the cliffs. It does not depend on the order of the edits.
func (g *Grid) Digest() uint64 { return g.digest }

func (g *Grid) movesWith(diagonal bool) *[4][]move {
	if diagonal {
		return &g.moves[1]
	}
	return &g.moves[0]
}

// locate gives the index of the chunk that a cell is in, and the cell's index within that chunk.
func (g *Grid) locate(cell image.Point) (chunk, within int) {
	return cell.Y>>shift*g.across.X + cell.X>>shift, cell.Y&mask<<shift | cell.X&mask
}

func (g *Grid) corner(chunk int) image.Point {
	return image.Pt(chunk%g.across.X, chunk/g.across.X).Mul(Side)
}

// Open says whether a cell can be entered. Cells off the grid cannot.
func (g *Grid) Open(cell image.Point) bool {
	return uint(cell.X) < uint(g.size.X) && uint(cell.Y) < uint(g.size.Y) &&
		g.chunks[cell.Y>>shift*g.across.X+cell.X>>shift][cell.Y&mask]>>(cell.X&mask)&1 != 0
}

func (g *Grid) allows(from image.Point, m *move) bool {
	return g.Open(from.Add(m.offset)) && (!m.diagonal || g.Open(from.Add(m.flanks[0])) && g.Open(from.Add(m.flanks[1]))) &&
		!g.crossesCliff(from, m)
}

// SetChunk sets which cells are blocked in the chunk at a key, which counts chunks across and down. Cells off the grid
// stay blocked.
func (g *Grid) SetChunk(key image.Point, blocked *Chunk) {
	var open Chunk
	inside := g.size.Sub(key.Mul(Side))
	for y := range min(inside.Y, Side) {
		open[y] = ^blocked[y] &^ (^uint32(0) << inside.X)
	}
	i := key.Y*g.across.X + key.X
	if open == g.chunks[i] {
		return
	}
	g.digest ^= digestOf(i, &g.chunks[i]) ^ digestOf(i, &open)
	if g.hexes != nil {
		g.hexes.toggle(key.Mul(Side), &g.chunks[i], &open)
	} else {
		turned := transposed(open)
		for way := range g.planes {
			g.planes[way].set(key, &open, &turned)
		}
	}
	g.chunks[i] = open
	g.markChanged(i)
}

// markChanged makes later searches see a change to a chunk.
func (g *Grid) markChanged(chunk int) {
	g.areas.markDirty(chunk)
	g.scans.forget()
	for _, f := range g.fields {
		f.stale = true
	}
}

func digestOf(i int, c *Chunk) uint64 {
	if *c == (Chunk{}) {
		return 0
	}
	var data [4 * Side]byte
	for y, row := range c {
		binary.LittleEndian.PutUint32(data[4*y:], row)
	}
	return xxh3.HashSeed(data[:], uint64(i))
}
