package app

import (
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
)

func TestASceneMadeFromAnLDtkLevelOpensWhole(t *testing.T) {
	ed := openStored(t, "format1d/ldtk", "level.scene.json")
	wt.Equal(t, wt.On[*level.Level](ed, "Hall").Size, fixed.V(4, 3))
	walls, door := wt.On[*rules.Rules](ed, "Walls"), wt.On[*mapobject.Properties](ed, "Door")
	wt.Equal(t, []bool{walls.Groups[0].PerLevel, walls.Groups[1].PerLevel}, []bool{true, false})
	wt.Equal(t, walls.LeastID, 50)
	unset := field.NumberOf(-1)
	wt.Equal(t, []float64{door.Get("hp", unset).Number, door.Get("route.0.cx", unset).Number, door.Get("note", unset).Number}, []float64{3, 3, -1})
}
