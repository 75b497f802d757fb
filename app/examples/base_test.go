package examples

import (
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor/worldtest"
	"tilewright/world/logic"
)

func TestTheBaseIsBuiltWithTheMouse(t *testing.T) {
	ed := open(t, "base")
	game := ed.Game
	drag := func(button string, points ...fixed.Vec) string {
		for _, point := range points {
			game.PointAt(point)
			worldtest.OK(t, game.Hold(button))
			worldtest.OK(t, game.Step(1))
		}
		worldtest.OK(t, game.Hold())
		worldtest.OK(t, game.Step(1))
		return worldtest.On[*logic.Text](ed, "Closed Rooms").Shown() + ". " + worldtest.On[*logic.Text](ed, "Furnace Room").Shown()
	}
	worldtest.OK(t, game.Start())
	worldtest.Equal(t, drag("Select"), "Closed rooms: 3. Furnace's room: 30 cells")
	worldtest.Equal(t, drag("Select", fixed.V(4.5, -7.5), fixed.V(9.5, -7.5)), "Closed rooms: 4. Furnace's room: 18 cells")
	worldtest.Equal(t, drag("Command", fixed.V(5.5, -7.5)), "Closed rooms: 4. Furnace's room: 18 cells")
	worldtest.Equal(t, drag("Select", fixed.V(5.5, -7.5)), "Closed rooms: 3. Furnace's room: 25 cells")
}
