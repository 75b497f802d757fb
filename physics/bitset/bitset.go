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

// All yields the numbers from the lowest up. It includes higher numbers that are added during the loop.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range s {
			for bit := 0; s[i]>>bit != 0; bit++ {
				bit += bits.TrailingZeros64(s[i] >> bit)
				if !yield(i<<6 + bit) {
					return
				}
			}
		}
	}
}
