package shell

import (
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

func TestAClassIsDefinedByClickingAndItsObjectsGetControls(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {"Tilemap": {"Tiles": ["...."]}}}]}`)
	u.keys("ctrl+shift+y")
	u.click("New class")
	u.typeText("Door")
	u.keys("Return")
	for _, added := range [][2]string{{"locked", "Bool"}, {"keys", "Int"}} {
		u.click("Add Field")
		u.typeText(added[0])
		u.click("type " + added[1])
	}
	u.click("keys max")
	u.typeText("3")
	u.keys("Return")
	assertEqual(u, "the fields", "locked: bool = false; keys: int ..3 = 0", func() string {
		rows, _ := running.Editor.Types.Fields("Door")
		return strings.Join(rows, "; ")
	})
	u.must(inEditor(func() error {
		running.types.Close()
		_, err := running.Editor.Create.Object("Door", fixed.V(1, -1))
		return err
	}))
	u.click("locked value")
	u.fill("keys value", "7")
	assertEqual(u, "the door", "true 0", func() string {
		door := scene.Get[*mapobject.Properties](entity("Door"))
		return door.Get("locked", field.Value{}).Describe() + " " + door.Get("keys", field.Value{}).Describe()
	})
}
