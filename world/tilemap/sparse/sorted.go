package sparse

import "sort"

// sorted is one level of a Table's tree: values in the order of their keys. It is never changed in place.
type sorted[T any] []keyed[T]

type keyed[T any] struct {
	key   int
	value T
}

// from returns the entries whose keys are at least key.
func (s sorted[T]) from(key int) sorted[T] {
	return s[sort.Search(len(s), func(i int) bool { return s[i].key >= key }):]
}

func (s sorted[T]) at(key int) (value T, ok bool) {
	if s = s.from(key); len(s) > 0 && s[0].key == key {
		return s[0].value, true
	}
	return value, false
}

// between returns the entries with keys from first to last, both included.
func (s sorted[T]) between(first, last int) sorted[T] {
	s = s.from(first)
	return s[:len(s)-len(s.from(last+1))]
}

// levelEditor makes a function that edits one level of a Table's tree. That function groups the edits by keyOf, passes
// each group to edit along with the key's old value, and returns a new level. Both functions return false if nothing is
// left of what they edited. The edits must be in the order of their keys.
func levelEditor[T, E any](keyOf func(E) int, edit func(T, []E) (T, bool)) func(sorted[T], []E) (sorted[T], bool) {
	return func(old sorted[T], edits []E) (sorted[T], bool) {
		if len(edits) == 0 {
			return old, len(old) > 0
		}
		next := make(sorted[T], 0, len(old)+min(len(edits), keyOf(edits[len(edits)-1])-keyOf(edits[0])+1))
		for len(edits) > 0 {
			key, count := keyOf(edits[0]), 1
			for count < len(edits) && keyOf(edits[count]) == key {
				count++
			}
			rest := old.from(key)
			next, old = append(next, old[:len(old)-len(rest)]...), rest
			var value T
			if len(old) > 0 && old[0].key == key {
				value, old = old[0].value, old[1:]
			}
			if value, left := edit(value, edits[:count]); left {
				next = append(next, keyed[T]{key, value})
			}
			edits = edits[count:]
		}
		next = append(next, old...)
		if len(next) == 0 {
			return nil, false
		}
		return next, true
	}
}
