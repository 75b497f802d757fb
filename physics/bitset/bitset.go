// Package bitset holds Set, a set of small integers that is quick to walk in order.
package bitset

import (
	"iter"
	"math/bits"
	"slices"
)

// Set holds numbers from 0 up to the count that was last given to Fill.
type Set []uint64

// Fill makes the set hold every number below count, and no others.
func (s *Set) Fill(count int) {
	*s = slices.Grow((*s)[:0], count/64+1)[:count/64+1]
	for i := range *s {
		(*s)[i] = ^uint64(0)
	}
	(*s)[count/64] = 1<<(count%64) - 1
}

// Add puts a number in the set.
func (s Set) Add(number int) { s[number>>6] |= 1 << (number & 63) }

// Remove takes a number out of the set.
func (s Set) Remove(number int) { s[number>>6] &^= 1 << (number & 63) }

// Next is the lowest number in the set that is not below from, or -1 if there is none.
func (s Set) Next(from int) int {
	for i := from >> 6; i < len(s); i++ {
		if rest := s[i] >> (from & 63); rest != 0 {
			return from + bits.TrailingZeros64(rest)
		}
		from = (i + 1) << 6
	}
	return -1
}

// All yields the numbers from the lowest up. It includes higher numbers that are added during the loop.
// Generic code that is instantiated in other packages should loop with Next: All is not inlined there, and allocates.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := s.Next(0); i >= 0; i = s.Next(i + 1) {
			if !yield(i) {
				return
			}
		}
	}
}
