package rooms

import (
	"image"
	"math/bits"
)

// layout is the floor of a chunk, divided into parts. A part is a set of cells that are connected within the chunk. A
// layout never changes.
type layout struct {
	chunkFloor chunkFloor
	// labels holds the number of each cell's part, counted from 1, or 0 for a cell that is not floor.
	labels [chunkSide * chunkSide]uint16
	parts  []part
}

type part struct {
	area int32
	// first is the index of the part's first cell, in reading order within the chunk.
	first uint16
	// open means that the part touches the outside.
	open bool
}

func (l *layout) label(cell image.Point) int {
	return int(l.labels[cell.Y&(chunkSide-1)*chunkSide+cell.X&(chunkSide-1)])
}

func cellOf(place int) image.Point { return image.Pt(place%chunkSide, place/chunkSide) }

// newLayout finds the parts of a chunk's floor by flood fill.
func newLayout(g *chunkFloor, f *chunkGrid) *layout {
	l, left := &layout{chunkFloor: *g}, g.floor
	var stack [chunkSide * chunkSide]uint16
	for row := range chunkSide {
		for left[row] != 0 {
			first := uint16(row*chunkSide + bits.TrailingZeros32(left[row]))
			left[row] &= left[row] - 1
			found, count := part{first: first}, 1
			stack[0] = first
			for count > 0 {
				found.area++
				count--
				at := cellOf(int(stack[count]))
				l.labels[stack[count]] = uint16(len(l.parts) + 1)
				found.open = found.open || g.exposed[at.Y]>>at.X&1 != 0
				for _, step := range &f.sides[at.X&1][at.Y&1] {
					if x, y := uint(at.X+step.X), uint(at.Y+step.Y); x < chunkSide && y < chunkSide && left[y]>>x&1 != 0 {
						left[y] &^= 1 << x
						stack[count] = uint16(y*chunkSide + x)
						count++
					}
				}
			}
			l.parts = append(l.parts, found)
		}
	}
	return l
}

// layouts caches recent layouts, so that the many chunks which are all floor or all wall share one.
type layouts map[chunkFloor]*layout

func (known layouts) of(g *chunkFloor, f *chunkGrid) *layout {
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
