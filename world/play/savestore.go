package play

// SaveStore keeps one game's saved games, by the names of their slots. A name is any text that disk.EncodeName takes.
type SaveStore interface {
	// Slots lists the slots that hold a saved game.
	Slots() ([]string, error)
	Read(slot string) ([]byte, error)
	// Write replaces a slot's content completely, or else leaves it as it was.
	Write(slot string, data []byte) error
	// SetAside empties a slot whose content cannot be used, and keeps that content where the player can find it.
	SetAside(slot string) error
	// Describe names the place where a slot is kept, for errors.
	Describe(slot string) string
}

// StateSaver is a component with state outside its fields that a saved game must keep.
type StateSaver interface {
	// SavedState lists that state as rows of numbers, whose meaning may never change. It is empty before any play.
	SavedState() [][]int
	// RestoreState runs on a new component that has its fields. It ignores any row that no longer fits.
	RestoreState(rows [][]int)
}
