package scene

// Cache gives each scene one T, in which a package can keep what it has worked out from that scene. The T is not
// saved, undone or rewound, so its user must compare the scene's versions to see when it is out of date.
type Cache[T any] struct{ index int }

var cacheCount int

// NewCache returns a cache. Call it while the package loads, before any scene exists.
func NewCache[T any]() Cache[T] {
	cacheCount++
	return Cache[T]{cacheCount - 1}
}

// Of returns a scene's T, which starts as the zero value.
func (c Cache[T]) Of(s *Scene) *T {
	if s.caches == nil {
		s.caches = make([]any, cacheCount)
	}
	value, made := s.caches[c.index].(*T)
	if !made {
		value = new(T)
		s.caches[c.index] = value
	}
	return value
}
