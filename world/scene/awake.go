package scene

import (
	"slices"

	"tilewright/physics/bitset"
)

// AwakeSet visits components in each step, but for those that were idle and whose entities have not changed since.
type AwakeSet[T Component] struct {
	all       []T
	structure uint64
	feed      ChangeFeed
	awake     bitset.Set
	// anyIdle means that awake may lack some. first is where each entity's components start in all.
	anyIdle bool
	first   map[ID]int
}

// Each acts on components in order. The list must be the same, in Hierarchy order, until the Structure changes.
func (r *AwakeSet[T]) Each(s *Scene, all []T, act func(T) (idle bool, err error)) error {
	if r.structure != s.structure {
		r.all, r.structure, r.first, r.anyIdle = all, s.structure, nil, false
		r.awake.Fill(len(all))
	} else {
		r.wake(s)
	}
	for i := r.awake.Next(0); i >= 0; i = r.awake.Next(i + 1) {
		idle, err := act(all[i])
		if err != nil {
			return err
		}
		r.wake(s)
		if idle {
			r.awake.Remove(i)
			r.anyIdle = true
		}
	}
	return nil
}

func (r *AwakeSet[T]) wake(s *Scene) {
	if !r.anyIdle || r.feed == s.feedEnd() {
		r.feed.Skip(s)
	} else if !r.feed.CatchUp(s, r.wakeEntity) {
		r.awake.Fill(len(r.all))
		r.anyIdle = false
	}
}

func (r *AwakeSet[T]) wakeEntity(id ID) {
	if r.first == nil {
		r.first = make(map[ID]int, len(r.all))
		for i, c := range slices.Backward(r.all) {
			r.first[c.Entity().id] = i
		}
	}
	i, listed := r.first[id]
	for ; listed && i < len(r.all) && r.all[i].Entity().id == id; i++ {
		r.awake.Add(i)
	}
}
