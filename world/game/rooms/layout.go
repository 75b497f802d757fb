package rooms

import (
	"image"
	"math/bits"
)

// layout is a chunk's floor cut into parts: cells that are joined within the chunk. It never changes.
type layout struct {
	ground ground
	// labels holds each cell's part, from 1, or 0 for a cell that is no floor.
	labels [side * side]uint16
	parts  []part
}

type part struct {
	area int32
	// first is its first cell, along the rows from the chunk's top left.
	first uint16
	open  bool
}

func (l *layout) label(cell image.Point) int {
	return int(l.labels[cell.Y&(side-1)*side+cell.X&(side-1)])
}

func cellOf(place int) image.Point { return image.Pt(place%side, place/side) }

func newLayout(g *ground, f *frame) *layout {
	l, left := &layout{ground: *g}, g.floor
	var waiting [side * side]uint16
	for row := range side {
		for left[row] != 0 {
			first := uint16(row*side + bits.TrailingZeros32(left[row]))
			left[row] &= left[row] - 1
			found, count := part{first: first}, 1
			for waiting[0] = first; count > 0; found.area++ {
				count--
				at := cellOf(int(waiting[count]))
				l.labels[waiting[count]] = uint16(len(l.parts) + 1)
				found.open = found.open || g.exposed[at.Y]>>at.X&1 != 0
				for _, step := range &f.sides[at.X&1][at.Y&1] {
					if x, y := uint(at.X+step.X), uint(at.Y+step.Y); x < side && y < side && left[y]>>x&1 != 0 {
						left[y] &^= 1 << x
						waiting[count] = uint16(y*side + x)
						count++
					}
				}
			}
			l.parts = append(l.parts, found)
		}
	}
	return l
}

// layouts remembers the latest ones, so that the many chunks which are all floor or all wall share theirs.
type layouts map[ground]*layout

func (known layouts) of(g *ground, f *frame) *layout {
	const most = 64
	l := known[*g]
	if l == nil {
		if len(known) == most {
			clear(known)
		}
		l = newLayout(g, f)
		known[*g] = l
	}
	return l
}
