// Package broad finds which of many boxes are near a place.
package broad

import (
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
)

// Index holds boxes numbered from 0. Each is filed under its middle, in a hashed grid
// whose cells suit its size, so that moving one costs the same however many there are.
type Index struct {
	entries []entry
	buckets []int32 // the first entry's number + 1
	levels  []level
}

type entry struct {
	box  fixed.Box
	key  key
	next int32
}

// key is a cell. Its side is 1 << shift; a shift of 0 is an entry that is not filed.
type key struct{ x, y, shift int32 }

type level struct {
	shift int32
	// reach is the furthest that any of its boxes has gone from its middle.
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

// bucket keeps a row's cells side by side in memory.
func (x *Index) bucket(k key) *int32 {
	return &x.buckets[(uint32(k.x)+uint32(k.y+k.shift<<20)*0x9E3779B1>>7)&uint32(len(x.buckets)-1)]
}

// Put adds a box or moves it.
func (x *Index) Put(number int, box fixed.Box) {
	const finest = 17 // 1/46 of a unit, in which any position's cell number wraps without harm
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

func (x *Index) scanAll(area fixed.Box, found []int32) []int32 {
	for n := range x.entries {
		if e := &x.entries[n]; e.key.shift != 0 && e.box.Touches(area) {
			found = append(found, int32(n))
		}
	}
	return found
}
