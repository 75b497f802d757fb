package scene

// Cache gives each scene one T, for what a package works out from that scene. It is not
// saved, undone or rewound, so it must check itself against the scene's versions.
type Cache[T any] struct{ place int }

var cacheCount int

// NewCache must be called when the package loads.
func NewCache[T any]() Cache[T] {
	cacheCount++
	return Cache[T]{cacheCount - 1}
}

// Of is a scene's T, which starts as the zero value.
func (c Cache[T]) Of(s *Scene) *T {
	if s.caches == nil {
		s.caches = make([]any, cacheCount)
	}
	held, made := s.caches[c.place].(*T)
	if !made {
		held = new(T)
		s.caches[c.place] = held
	}
	return held
}
