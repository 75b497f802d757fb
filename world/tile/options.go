package tile

var turnNames = func() (names []string) {
	for turn := range Turn(TurnCount) {
		names = append(names, turn.String())
	}
	return names
}()

// Options names every turn, so that a turn can be a field or be given by name. The slice must not be changed.
func (Turn) Options() []string { return turnNames }
