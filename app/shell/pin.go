package shell

import (
	"errors"
	"fmt"

	"tilewright/world/game/brush"
	"tilewright/world/tile"
)

// pin makes the cell under the pointer show a tile. With tile.None it keeps its piece or, if it was pinned, lets it go.
func (s *Shell) pin(number int) error {
	if !s.view.Hovered {
		return errors.New("point at a cell to pin it")
	}
	m := s.Editor.Tilemap()
	cell, done := m.CellAt(s.view.Pointer), "Pinned"
	err := brush.CheckUnlocked(m)
	if err != nil {
		return err
	}
	if number == tile.None && m.IsPinned(cell) {
		done, err = "Unpinned", m.Unpin(cell)
	} else {
		err = m.Pin(cell, number)
	}
	if err == nil {
		s.Editor.Log.Print(fmt.Sprintf("%s cell %d, %d.", done, cell.X, cell.Y))
	}
	return err
}
