// Package path finds shortest ways over a grid of open and blocked cells, of any shape.
// It uses only integers, so ties break the same way on every machine.
package path

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/zeebo/xxh3"

	"tilewright/physics/grid"
)

// Cost is the length of a path.
type Cost int64

// The costs of a move. Their ratio is so near √2 that it orders paths exactly, up to 470,000 moves apart.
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

// Grid is which cells are open. It is not safe for concurrent use.
type Grid struct {
	geometry     grid.Geometry
	size, across image.Point
	chunks       []Chunk // open cells
	digest       uint64
	// moves is indexed by whether diagonals are allowed, and then by parity.
	moves  [2][4][]move
	planes [4]plane
	areas  areas
	search search
	fields []*Field
	// evictedGoals is the goals of the last fields that made way for others.
	evictedGoals []image.Point
}

// move is a grid.Way from cells of one parity.
type move struct {
	offset   image.Point
	flanks   [2]image.Point
	diagonal bool
	cost     Cost
}

func parity(cell image.Point) int { return cell.Y&1<<1 | cell.X&1 }

// New makes a grid in which every cell is blocked.
func New(geometry grid.Geometry, size image.Point) *Grid {
	g := &Grid{geometry: geometry, size: size, across: size.Add(image.Pt(mask, mask)).Div(Side)}
	g.chunks = make([]Chunk, g.across.X*g.across.Y)
	for i := range 8 {
		cell := image.Pt(i&1, i>>1&1)
		offset := func(step image.Point) image.Point { return grid.Stepped(geometry, cell, step).Sub(cell) }
		for _, way := range grid.Ways(geometry, i >= 4) {
			m := move{offset: offset(way.Step), cost: Straight}
			if flanks := way.Flanks(); way.Diagonal {
				m.flanks, m.diagonal, m.cost = [2]image.Point{offset(flanks[0]), offset(flanks[1])}, true, Diagonal
			}
			g.moves[i>>2][i&3] = append(g.moves[i>>2][i&3], m)
		}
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

// Digest sums up which cells are open. It does not depend on how they came to be.
func (g *Grid) Digest() uint64 { return g.digest }

func (g *Grid) movesWith(diagonal bool) *[4][]move {
	if diagonal {
		return &g.moves[1]
	}
	return &g.moves[0]
}

// locate gives the chunk that a cell is in, and where in it.
func (g *Grid) locate(cell image.Point) (chunk, within int) {
	return cell.Y>>shift*g.across.X + cell.X>>shift, cell.Y&mask<<shift | cell.X&mask
}

func (g *Grid) corner(chunk int) image.Point {
	return image.Pt(chunk%g.across.X, chunk/g.across.X).Mul(Side)
}

// Open is false off the grid.
func (g *Grid) Open(cell image.Point) bool {
	return uint(cell.X) < uint(g.size.X) && uint(cell.Y) < uint(g.size.Y) &&
		g.chunks[cell.Y>>shift*g.across.X+cell.X>>shift][cell.Y&mask]>>(cell.X&mask)&1 != 0
}

func (g *Grid) allows(from image.Point, m *move) bool {
	return g.Open(from.Add(m.offset)) && (!m.diagonal || g.Open(from.Add(m.flanks[0])) && g.Open(from.Add(m.flanks[1])))
}

// SetChunk says which cells are blocked in the chunk so many across and down. Those off the grid stay blocked.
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
	g.chunks[i] = open
	turned := transposed(open)
	for way := range g.planes {
		g.planes[way].set(key, &open, &turned)
	}
	g.areas.markDirty(i)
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

// transposed swaps a chunk's columns and rows, by swapping ever smaller blocks.
func transposed(c Chunk) Chunk {
	for size, low := Side/2, uint32(0xFFFF); size > 0; size, low = size/2, low^low<<(size/2) {
		for y := 0; y < Side; y = (y + size + 1) &^ size {
			differ := (c[y]>>size ^ c[y+size]) & low
			c[y], c[y+size] = c[y]^differ<<size, c[y+size]^differ
		}
	}
	return c
}

// plane holds the open cells in lines that run one way, so that a scan that way reads rising bits.
// There is a blocked line on each side, and a blocked word after each line.
type plane struct {
	bits             []byte
	stride, last     int
	upright, reverse bool
}

func newPlane(way int, size image.Point) plane {
	p := plane{upright: ways[way].X == 0, reverse: ways[way].X+ways[way].Y < 0}
	if p.upright {
		size = image.Pt(size.Y, size.X)
	}
	p.stride, p.last = size.X/8+8, size.X-1
	p.bits = make([]byte, p.stride*(size.Y+2))
	return p
}

// locate gives where a cell's line starts in bits, and how far along it the cell is.
func (p *plane) locate(cell image.Point) (line, along int) {
	line, along = cell.Y, cell.X
	if p.upright {
		line, along = along, line
	}
	if p.reverse {
		along = p.last - along
	}
	return (line + 1) * p.stride, along
}

func (p *plane) set(key image.Point, rows, columns *Chunk) {
	if p.upright {
		rows = columns
	}
	line, along := p.locate(key.Mul(Side))
	for i, row := range rows {
		if p.reverse {
			row = bits.Reverse32(row)
		}
		binary.LittleEndian.PutUint32(p.bits[line+i*p.stride+along&^mask/8:], row)
	}
}
