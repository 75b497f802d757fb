package app

import (
	"errors"
	"fmt"
	"image"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/stage"
)

func TestAStoredWorldOpensWhole(t *testing.T) {
	ed := openStored(t, "format1d/worlds", "game.world")
	wt.OK(t, errors.Join(ed.Check()...))
	village, cave := wt.On[*level.Level](ed, "village"), wt.On[*level.Level](ed, "cave")
	wt.Equal(t, fmt.Sprint(cave.Box(), cave.Depth, cave.Shares, cave.Joins), "{{4 -2} {6 0}} -1 true true")
	wt.Equal(t, []bool{village.Map().GetTile(image.Pt(1, 1)) == 2, village.Map().FixedSize}, []bool{true, true})
	wt.Equal(t, wt.On[*mapobject.Properties](ed, "Way In").Get("to", field.Value{}).Text, "Way Out")
	wt.Equal(t, wt.On[*mapobject.Properties](ed, "cave").Get("music", field.Value{}).Text, "drips")
	wt.Equal(t, wt.On[*stage.Camera](ed, "Way Out").Follow, village.Entity().ID())
	wt.Equal(t, ed.Scene.Find("Score").Parent(), nil)
}
