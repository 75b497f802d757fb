package app

import (
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
)

func TestStoredTypesOpenWhole(t *testing.T) {
	for folder, name := range map[string]string{"own": "level.scene.json", "carried": "level.scene.json", "tiled": "level.tmx"} {
		ed := openStored(t, "format1d/types/"+folder, name)
		wt.Equal(t, wt.Must(ed.Types.Fields("Guard")), []string{"hp: int 1..10 = 3", "skills: string Skills = Fly", "route: path", "keys: list of int 0..9"})
		class, guard := ed.Scene.Types().Class("Guard"), wt.On[*mapobject.Properties](ed, "Guard")
		wt.Equal(t, []any{class.Most, class.Shape, ed.Scene.Types().Enum("Skills").Flags}, []any{2, "Ellipse", true})
		wt.Equal(t, guard.Get("route", field.Value{}).Equal(wt.JSON("[[16, 0], [32, 8]]")), true)
		wt.Equal(t, guard.Get("post", field.Value{}).Equal(field.VecOf(fixed.V(4, 5))), true)
	}
}
