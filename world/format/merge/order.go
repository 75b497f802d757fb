package merge

import "slices"

// mergeOrder merges the order of three lists, and returns the items that are wanted. If only one side has reordered the items
// that all three have, its order wins. If both have, differently, ours wins and clash is true. What both sides added in one
// place has ours first.
func mergeOrder[T comparable](base, ours, theirs []T, wanted func(T) bool) (merged []T, clash bool) {
	inBase, inOurs, inTheirs := setOf(base), setOf(ours), setOf(theirs)
	shared := func(list []T) []T {
		return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !inBase[item] || !inOurs[item] || !inTheirs[item] })
	}
	baseOrder, ourOrder, theirOrder := shared(base), shared(ours), shared(theirs)
	weMoved, theyMoved := !slices.Equal(ourOrder, baseOrder), !slices.Equal(theirOrder, baseOrder)
	leading, other, inLeading := ours, theirs, inOurs
	if theyMoved && !weMoved {
		leading, other, inLeading = theirs, ours, inTheirs
	}
	// Each item that only the other list has goes before the next item that both have, or else at the end.
	before := map[T][]T{}
	var waiting []T
	for _, item := range other {
		if inLeading[item] {
			before[item], waiting = waiting, nil
		} else {
			waiting = append(waiting, item)
		}
	}
	for _, item := range leading {
		merged = append(append(merged, before[item]...), item)
	}
	merged = slices.DeleteFunc(append(merged, waiting...), func(item T) bool { return !wanted(item) })
	return merged, weMoved && theyMoved && !slices.Equal(ourOrder, theirOrder)
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}
