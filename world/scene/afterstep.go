package scene

// AfterStep runs work that reaches outside the game once the running step is over, and not in a replay.
// Outside a step it runs at once.
func (s *Scene) AfterStep(work func() error) error {
	switch {
	case s.silent:
	case s.deferring:
		s.deferred = append(s.deferred, work)
	default:
		return work()
	}
	return nil
}
