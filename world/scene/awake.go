package scene

import (
	"slices"

	"tilewright/physics/bitset"
)

// AwakeSet runs a function on a list of components in every step, but lets idle ones sleep: a component that
// reports being idle is skipped until its entity moves or one of the entity's components is written to.
type AwakeSet[T Component] struct {
	all       []T
	structure uint64
	feed      ChangeFeed
	awake     bitset.Set
	// anyIdle means that some components may be asleep.
	anyIdle bool
	// first maps an entity's id to the index of its first component in all. It is built when first needed.
	first map[ID]int
}

// Each calls act on the components that are awake. all must be in Hierarchy order, and stay the same until the Structure changes.
func (a *AwakeSet[T]) Each(s *Scene, all []T, act func(T) (idle bool, err error)) error {
	if a.structure != s.structure {
		*a = AwakeSet[T]{all: all, structure: s.structure, feed: a.feed, awake: a.awake}
		a.awake.Fill(len(all))
	} else {
		a.wake(s)
	}
	for i := a.awake.Next(0); i >= 0; i = a.awake.Next(i + 1) {
		idle, err := act(all[i])
		if err != nil {
			return err
		}
		a.wake(s)
		if idle {
			a.awake.Remove(i)
			a.anyIdle = true
		}
	}
	return nil
}

// wake wakes the components whose entities have changed since the last call.
func (a *AwakeSet[T]) wake(s *Scene) {
	if !a.anyIdle || a.feed == s.feedEnd() {
		a.feed.Skip(s)
	} else if !a.feed.CatchUp(s, a.wakeEntity) {
		a.awake.Fill(len(a.all))
		a.anyIdle = false
	}
}

func (a *AwakeSet[T]) wakeEntity(id ID) {
	if a.first == nil {
		a.first = make(map[ID]int, len(a.all))
		for i, c := range slices.Backward(a.all) {
			a.first[c.Entity().id] = i
		}
	}
	i, listed := a.first[id]
	for ; listed && i < len(a.all) && a.all[i].Entity().id == id; i++ {
		a.awake.Add(i)
	}
}
