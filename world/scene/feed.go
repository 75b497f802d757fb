package scene

// recent is a ring of the entities that changed last.
type recent struct {
	count   uint64
	entries [1024]stirring
}

type stirring struct {
	id    ID
	moved bool
}

func (r *recent) note(e *Entity, moved bool) {
	r.entries[r.count%uint64(len(r.entries))] = stirring{e.id, moved}
	r.count++
}

// Stir tells every Feed that anything may have changed.
func (s *Scene) Stir() { s.recent.count += uint64(len(s.recent.entries)) + 1 }

// ChangeFeed tells a cache which entities have moved or had a component written to, in play or out of it.
// Changes of Structure are not among them.
type ChangeFeed struct{ read uint64 }

// Skip passes over all that has changed so far.
func (f *ChangeFeed) Skip(s *Scene) { f.read = s.recent.count }

// CatchUp reports the entities that changed, some more than once. It reports none, and is
// false, when there are too many to tell or changes were undone.
func (f *ChangeFeed) CatchUp(s *Scene, changed func(ID)) bool {
	r, from := &s.recent, f.read
	f.read = r.count
	if r.count-from > uint64(len(r.entries)) {
		return false
	}
	for ; from < f.read; from++ {
		entry := r.entries[from%uint64(len(r.entries))]
		changed(entry.id)
		if !entry.moved {
			continue
		}
		if e := s.byID[entry.id]; e != nil && len(e.children) > 0 {
			for inside := range e.Descendants() {
				changed(inside.id)
			}
		}
	}
	return true
}
