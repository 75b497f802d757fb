package reprint

// Key identifies an element or a list's item from one save to the next.
type Key struct{ Kind, Name string }

// PairUp returns, for each new item, the index of the matching old item, or -1. Items are matched by kind and name
// first, and the rest by kind alone, in order.
func PairUp[T any](old, items []T, keyOf func(T) Key) []int {
	pairs, taken := make([]int, len(items)), make([]bool, len(old))
	start := 0
	for ; start < min(len(old), len(items)) && keyOf(old[start]) == keyOf(items[start]); start++ {
		pairs[start], taken[start] = start, true
	}
	for i := start; i < len(items); i++ {
		pairs[i] = -1
	}
	if start == min(len(old), len(items)) {
		return pairs
	}
	kindOf := func(item T) Key { return Key{Kind: keyOf(item).Kind} }
	for _, key := range []func(T) Key{keyOf, kindOf} {
		free := map[Key][]int{}
		for i, item := range old {
			if !taken[i] {
				free[key(item)] = append(free[key(item)], i)
			}
		}
		for i, item := range items {
			if queue := free[key(item)]; pairs[i] < 0 && len(queue) > 0 {
				pairs[i], taken[queue[0]] = queue[0], true
				free[key(item)] = queue[1:]
			}
		}
	}
	return pairs
}
