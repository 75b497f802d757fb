// Package broad is the broad phase of collision detection. Its Index finds which of many boxes touch an area.
package broad

import (
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
)

// Index is a spatial hash of boxes, which are numbered from 0. Each box is stored under the grid cell that holds its
// middle, in a grid whose cells suit the box's size. Moving a box therefore costs the same however many there are.
type Index struct {
	entries []entry
	buckets []int32 // Each holds the number of its first entry plus 1, or 0 if it is empty.
	levels  []level
}

// entry is a box in the linked list of its bucket. next is the number of the following entry plus 1, or 0.
type entry struct {
	box  fixed.Box
	key  key
	next int32
}

// key identifies a grid cell whose side is 1 << shift. An entry with a shift of 0 has not been Put yet.
type key struct{ x, y, shift int32 }

// level is the grid for boxes of one range of sizes.
type level struct {
	shift int32
	// reach is the furthest that any box of this level has extended from its middle.
	reach fixed.Num
}

// Reset empties the index and makes room for so many boxes.
func (x *Index) Reset(count int) {
	const bucketsEach = 4
	size := 1 << bits.Len(uint(bucketsEach*count))
	x.entries, x.buckets, x.levels = slices.Grow(x.entries[:0], count)[:count], slices.Grow(x.buckets[:0], size)[:size], x.levels[:0]
	clear(x.entries)
	clear(x.buckets)
}

// bucket hashes a cell. The cells of one row get neighbouring buckets, which is good for the CPU's cache.
func (x *Index) bucket(k key) *int32 {
	return &x.buckets[(uint32(k.x)+uint32(k.y+k.shift<<20)*0x9E3779B1>>7)&uint32(len(x.buckets)-1)]
}

// Put adds a box or moves it.
func (x *Index) Put(number int, box fixed.Box) {
	const finest = 17 // The smallest cell is 1/46 of a unit. Far away its cell numbers wrap round, which does no harm.
	e, size := &x.entries[number], box.Size().Longest()
	shift := max(int32(bits.Len64(uint64(size)))+1, finest) | 1
	k := key{int32((box.Min.X + box.Max.X) >> (shift + 1)), int32((box.Min.Y + box.Max.Y) >> (shift + 1)), shift}
	if e.key.shift == 0 || size != e.box.Size().Longest() {
		x.growReach(shift, size/2+1)
	}
	e.box = box
	if k == e.key {
		return
	}
	if e.key.shift != 0 {
		link := x.bucket(e.key)
		for *link != int32(number+1) {
			link = &x.entries[*link-1].next
		}
		*link = e.next
	}
	first := x.bucket(k)
	e.key, e.next, *first = k, *first, int32(number+1)
}

func (x *Index) growReach(shift int32, reach fixed.Num) {
	for i := range x.levels {
		if l := &x.levels[i]; l.shift == shift {
			l.reach = max(l.reach, reach)
			return
		}
	}
	x.levels = append(x.levels, level{shift, reach})
}

// Near appends the numbers of the boxes that touch an area, lowest first.
func (x *Index) Near(area fixed.Box, found []int32) []int32 {
	start := len(found)
	for _, l := range x.levels {
		wide := area.Grown(l.reach)
		left, right, bottom, top := wide.Min.X>>l.shift, wide.Max.X>>l.shift, wide.Min.Y>>l.shift, wide.Max.Y>>l.shift
		if most := fixed.Num(len(x.buckets)); right-left > most || top-bottom > most || (right-left+1)*(top-bottom+1) > most {
			return x.scanAll(area, found[:start])
		}
		for row := bottom; row <= top; row++ {
			for column := left; column <= right; column++ {
				k := key{int32(column), int32(row), l.shift}
				for n := *x.bucket(k); n != 0; n = x.entries[n-1].next {
					if e := &x.entries[n-1]; e.key == k && e.box.Touches(area) {
						found = append(found, n-1)
					}
				}
			}
		}
	}
	if len(found) > start+1 {
		slices.Sort(found[start:])
	}
	return found
}

// scanAll tests every box. That is quicker than the grid for an area with more cells than there are buckets.
func (x *Index) scanAll(area fixed.Box, found []int32) []int32 {
	for n := range x.entries {
		if e := &x.entries[n]; e.key.shift != 0 && e.box.Touches(area) {
			found = append(found, int32(n))
		}
	}
	return found
}
