package mapobject_test

import (
	"strings"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

func rowsOf(ed *editor.Editor, name string) string {
	p := wt.On[*mapobject.Properties](ed, name)
	return strings.Join(wt.Must(p.Rows.Encode(ed.Scene.Context()).AsRows()), "; ")
}

func TestACopyOverridesOnePropertyAtATime(t *testing.T) {
	const applied = `["hp: int = 4", "gold: int = 5", "boss: class Foe", "  speed: int = 7", "  size: int = 8"]`
	for name, c := range map[string]struct{ own, want string }{
		"changed": {
			`["hp: int = 9", "boss: class Foe", "  speed: int = 1", "  size: int = 2"]`,
			"hp: int = 9; gold: int = 5; boss: class Foe;   speed: int = 7;   size: int = 8",
		},
		"a member changed, and one added": {
			`["hp: int = 3", "boss: class Foe", "  speed: int = 6", "  size: int = 2", "key: bool = true"]`,
			"hp: int = 4; gold: int = 5; boss: class Foe;   speed: int = 6;   size: int = 8; key: bool = true",
		},
		"removed":        {`["boss: class Foe", "  size: int = 2"]`, "gold: int = 5; boss: class Foe;   size: int = 8"},
		"reordered":      {`["boss: class Foe", "  speed: int = 1", "  size: int = 2", "hp: int = 3"]`, "boss: class Foe;   speed: int = 7;   size: int = 8; hp: int = 4; gold: int = 5"},
		"one name twice": {`["hp: int = 1", "hp: int = 2"]`, "hp: int = 1; hp: int = 2"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			wt.Write(t, dir, "guard.prefab.json", `{"name": "Guard", "components": {"Properties": {"Rows": ["hp: int = 3", "boss: class Foe", "  speed: int = 1", "  size: int = 2"]}}}`)
			ed := wt.OpenIn(t, dir, `{"name": "First", "prefab": "guard.prefab.json"}, {"name": "Second", "prefab": "guard.prefab.json"}`)
			wt.OK(t, scene.Set(wt.On[*mapobject.Properties](ed, "Second"), "Rows", wt.JSON(c.own)))
			closed := wt.Write(t, dir, "closed.scene.json", wt.Text(ed.Scene))
			wt.OK(t, scene.Set(wt.On[*mapobject.Properties](ed, "First"), "Rows", wt.JSON(applied)))
			wt.OK(t, ed.Scene.Find("First").ApplyPrefab())
			wt.Equal(t, rowsOf(ed, "Second"), c.want)
			wt.OK(t, ed.Save(""))
			wt.OK(t, ed.Open(closed))
			wt.Equal(t, rowsOf(ed, "Second"), c.want)
		})
	}
}

func TestStoredOverridesAndDeletedEntitiesOpen(t *testing.T) {
	ed := wt.Must(editor.New("testdata"))
	wt.OK(t, ed.Open("testdata/overrides.scene.json"))
	wt.Equal(t, rowsOf(ed, "Whole"), "hp: int = 9")
	wt.Equal(t, rowsOf(ed, "Parts"), "gold: int = 5; hp: int = 9")
	trigger := wt.Must(ed.Scene.Find("Gate").GetComponent("Collider"))
	wt.Equal(t, scene.Value(trigger, trigger.Type().Field("TriggeredBy")), field.Value{})
	wt.Equal(t, strings.Contains(wt.Text(ed.Scene), `"deleted": true`), true)
}

func TestNoNewEntityTakesTheLinksOfADeletedOne(t *testing.T) {
	ed := wt.Open(t, `{"name": "Lever", "components": {"Properties": {"Rows": ["opens: object = Door"]}}}, {"name": "Door"}`)
	ed.Scene.Find("Door").Destroy()
	wt.OK(t, ed.Save(""))
	wt.OK(t, ed.Open(field.Path(ed.Path())))
	wt.Must(ed.Scene.Spawn("Stranger", nil))
	wt.Equal(t, wt.On[*mapobject.Properties](ed, "Lever").Get("opens", field.Value{}), field.Value{})
}
