package editor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project"
	"tilewright/world/scene"
)

var guardFields = field.Rows{
	"hp: int 1..10 = 3", "speed: float 0.5..", "facing: Direction = South", "skills: Skills", "post: point", "route: path = 0, 0; 16, 8",
	"icon: tile", "friend: object", "drop: Loot", "keys: list of int 0..9", "ways: list of Direction",
}

// guardLevel gives an editor on a saved map in a folder, with the class Guard and an object of it.
func guardLevel(t testing.TB, dir, name string) *editor.Editor {
	ed := wt.Must(editor.New(dir))
	wt.Must(ed.Create.Tilemap(nil))
	wt.Must(ed.Art.AddTileset(wt.Image(t, dir, "a.png", 32, 32), 2, 2))
	if ed.Scene.Types().IsEmpty() {
		wt.OK(t, ed.Types.DefineEnum("Direction", field.Rows{"North", "South"}, false))
		wt.OK(t, ed.Types.DefineEnum("Skills", field.Rows{"Swim", "Fly"}, true))
		wt.OK(t, ed.Types.DefineClass("Loot", field.Rows{"gold: int 0..99 = 5"}))
		wt.OK(t, ed.Types.DefineClass("Guard", guardFields))
	}
	wt.Must(ed.Create.Object("Guard", fixed.V(1, -1)))
	wt.OK(t, ed.Save(field.Path(filepath.Join(dir, name))))
	return ed
}

func guardOf(ed *editor.Editor) *mapobject.Properties {
	return wt.On[*mapobject.Properties](ed, "Guard")
}

func compactJSON(v field.Value) string {
	return strings.NewReplacer(`"`, "", " ", "", "\n", "").Replace(string(disk.FormatJSON(v)))
}

func textIn(dir, name string) string { return string(wt.Must(os.ReadFile(filepath.Join(dir, name)))) }

// inEachStore runs a test with the types in the project file, and in a Tiled project.
func inEachStore(t *testing.T, test func(t *testing.T, dir, name string)) {
	for _, name := range []string{"a.scene.json", "a.tmx", "a.tmj"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if name != "a.scene.json" {
				wt.Write(t, dir, "p.tiled-project", `{"folders": ["."], "propertyTypes": []}`)
			}
			test(t, dir, name)
		})
	}
}

func TestEveryKindOfFieldTakesGoodValuesAndRefusesBadOnesAfterReopening(t *testing.T) {
	cases := []struct{ name, first, good, read, bad, says string }{
		{"hp", "3", "10", "10", "11", "from 1 to 10"},
		{"speed", "0.5", "2.5", "2.5", "0", "at least 0.5"},
		{"facing", "South", `"North"`, "North", `"Sideways"`, "Sideways"},
		{"skills", "", `["Fly", "Swim"]`, "Swim,Fly", `"Swim, Dig"`, "Dig"},
		{"post", "null", "[4, -8]", "[4,-8]", "7", "a pair"},
		{"route", "[[0,0],[16,8]]", "[[1, 2]]", "[[1,2]]", `"north"`, "a pair"},
		{"icon", "-1", "2", "2", `"grass"`, "a tile's number"},
		{"drop", "{gold:5}", `{"gold": 7}`, "{gold:7}", `{"gold": 100}`, "from 0 to 99"},
		{"keys", "[]", "[1, 2]", "[1,2]", "[1, 10]", "from 0 to 9"},
		{"ways", "[]", `["South"]`, "[South]", `["Up"]`, "Up"},
	}
	inEachStore(t, func(t *testing.T, dir, name string) {
		ed := guardLevel(t, dir, name)
		for _, c := range cases {
			wt.Equal(t, compactJSON(guardOf(ed).Get(c.name, field.Value{})), c.first)
			wt.OK(t, guardOf(ed).Set(c.name, wt.JSON(c.good)))
		}
		fields, own := wt.Must(ed.Types.Fields("Guard")), guardOf(ed).Rows
		wt.OK(t, ed.Save(""))
		wt.OK(t, ed.Open(field.Path(ed.Path())))
		wt.Equal(t, wt.Must(ed.Types.Fields("Guard")), fields)
		wt.Equal(t, guardOf(ed).Rows, own)
		for _, c := range cases {
			wt.Fails(t, guardOf(ed).Set(c.name, wt.JSON(c.bad)), c.says)
			wt.Equal(t, compactJSON(guardOf(ed).Get(c.name, field.Value{})), c.read)
		}
		wt.Fails(t, scene.Set(guardOf(ed), "Rows", field.TextOf("hp: int = 0")), "from 1 to 10")
		wt.Equal(t, ed.Check(), nil)
		_, err := os.Stat(filepath.Join(dir, project.FileName))
		wt.Equal(t, err == nil, name == "a.scene.json")
	})
}

func TestBadDefinitionsAreRefused(t *testing.T) {
	ed := guardLevel(t, t.TempDir(), "a.scene.json")
	for row, says := range map[string]string{
		"a: int 1..3 = 4": "from 1 to 3", "a: int 3..1": "no int is", "a: bool 1..2": "only an int or a float", "a: Directoin": "Direction",
		"a: Direction = Up": "Up", "gold: int": "already a field", ": int": "needs a name", "a: Guard": "hold itself", "a: class Gone": "no enum or class",
	} {
		wt.Fails(t, ed.Types.AddField("Loot", row), says)
	}
	wt.Fails(t, ed.Types.DefineEnum("Guard", nil, false), "already a type")
	wt.Fails(t, ed.Types.Remove("Loot"), "the field drop of Guard")
	wt.Fails(t, ed.Types.RenameField("Guard", "hp", "speed"), "already a field")
	wt.Equal(t, ed.Modified(), false)
}

func TestCheckReportsWhatATypeNoLongerAllows(t *testing.T) {
	ed := guardLevel(t, t.TempDir(), "a.scene.json")
	wt.OK(t, guardOf(ed).Set("facing", field.TextOf("North")))
	wt.Must(ed.Create.Object("Guard", fixed.V(2, -1)))
	wt.OK(t, ed.Types.RemoveValue("Direction", "North"))
	wt.OK(t, ed.Types.SetMost("Guard", 1))
	found := ed.Check()
	wt.Equal(t, len(found), 2)
	wt.Fails(t, found[0], "facing")
	wt.Fails(t, found[1], "at most 1 of Guard")
	_, err := ed.Create.Object("Guard", fixed.V(3, -1))
	wt.Fails(t, err, "at most 1 of Guard")
	wt.OK(t, guardOf(ed).Set("hp", field.NumberOf(4))) // An old fault does not block other edits.
}

func TestARenameFollowsThroughClosedLevelsTabsAndPrefabs(t *testing.T) {
	inEachStore(t, func(t *testing.T, dir, name string) {
		names, prefab := []string{name, "b.scene.json", "c.tmx", "d.tmj"}, field.Path(filepath.Join(dir, "g.prefab.json"))
		for _, name := range names {
			ed := guardLevel(t, dir, name)
			wt.OK(t, scene.Set(guardOf(ed), "Rows", field.TextOf("hp: int = 6\nfacing: Direction = North\ndrop: Loot\n  gold: int = 8")))
			if name == "b.scene.json" {
				wt.OK(t, guardOf(ed).Entity().MakePrefab(prefab))
			}
			wt.OK(t, guardOf(ed).Set("hp", field.NumberOf(7)))
			wt.OK(t, ed.Save(""))
		}
		ed := wt.Must(editor.New(dir))
		wt.OK(t, ed.OpenTab(field.Path(filepath.Join(dir, "c.tmx")), ""))
		wt.OK(t, guardOf(ed).Set("speed", field.NumberOf(2)))
		wt.OK(t, ed.OpenTab(field.Path(filepath.Join(dir, name)), ""))
		closed := textIn(dir, "d.tmj")
		wt.OK(t, ed.Types.RenameField("Guard", "hp", "health"))
		wt.OK(t, ed.Types.RenameField("Loot", "gold", "coins"))
		wt.OK(t, ed.Types.RenameValue("Direction", "North", "Up"))
		wt.OK(t, ed.Types.Rename("Guard", "Sentry"))
		wt.Equal(t, textIn(dir, "d.tmj"), closed)
		check := func(want string, fields ...string) {
			t.Helper()
			for _, name := range names {
				other := wt.Must(editor.New(dir))
				wt.OK(t, other.Open(field.Path(filepath.Join(dir, name))))
				got := wt.On[*mapobject.MapObject](other, "Guard").Class
				for _, name := range fields {
					got += " " + compactJSON(guardOf(other).Get(name, field.Value{}))
				}
				wt.Equal(t, name+": "+got, name+": "+want)
				wt.Equal(t, len(guardOf(other).Names()), len(guardFields))
				wt.Equal(t, other.Check(), nil)
			}
		}
		wt.OK(t, ed.Save(""))
		check("Sentry 7 Up {coins:8}", "health", "facing", "drop")
		wt.Equal(t, strings.Contains(textIn(dir, "g.prefab.json"), "health: int = 6"), true)
		wt.Equal(t, strings.Contains(textIn(dir, "b.scene.json"), "coins"), false) // The copy still inherits it.

		wt.OK(t, ed.ShowTab(0))
		wt.Equal(t, []float64{guardOf(ed).Get("health", field.Value{}).Number, guardOf(ed).Get("speed", field.Value{}).Number}, []float64{7, 2})
		wt.OK(t, ed.Save(""))
		wt.OK(t, ed.ShowTab(1))
		for range 4 {
			ed.Undo()
		}
		wt.OK(t, ed.Save(""))
		check("Guard 7 North {gold:8}", "hp", "facing", "drop")
	})
}

func TestARenameThatALevelCannotFollowSavesNothing(t *testing.T) {
	dir := t.TempDir()
	closed := guardLevel(t, dir, "a.scene.json")
	wt.OK(t, guardOf(closed).Set("health", field.NumberOf(1)))
	wt.OK(t, closed.Save(""))
	ed, before := guardLevel(t, dir, "b.scene.json"), textIn(dir, project.FileName)
	wt.OK(t, ed.Types.RenameField("Guard", "hp", "health"))
	wt.Fails(t, ed.Save(""), "a.scene.json: Guard cannot follow")
	wt.Equal(t, textIn(dir, project.FileName), before)
}

const chestProject = `{
    "folders": [ "." ],
    "propertyTypes": [
        { "id": 4, "name": "Lock", "storageType": "int", "type": "enum", "values": [ "None", "Brass" ], "valuesAsFlags": false },
        { "color": "#ffa0a0a4", "id": 9, "later": 1.50, "name": "Chest", "type": "class", "useAs": [ "object", "tile" ], "members": [
            { "name": "gold", "type": "int", "value": 5 },
            { "name": "lock", "propertyType": "Lock", "type": "int", "value": 1 } ] }
    ]
}
`

func TestARenameChangesOnlyThatNameInTiledsFiles(t *testing.T) {
	const gold = `<properties><property name="gold" type="int" value="9"/></properties>`
	dir, files := t.TempDir(), map[string]string{
		"p.tiled-project": chestProject,
		"a.tsx":           `<tileset name="a" tilewidth="16" tileheight="16"><image source="a.png"/><tile id="0" type="Chest">` + gold + `</tile></tileset>`,
		"b.tsj":           `{"type": "tileset", "tiles": [{"id": 0, "type": "Chest", "properties": [{"name": "gold", "type": "int", "value": 9}]}]}`,
		"a.tx":            `<template><object type="Chest">` + gold + `</object></template>`,
		"m.tmx": `<map width="1" height="1" tilewidth="16" tileheight="16" nextlayerid="3" nextobjectid="4"><tileset firstgid="1" source="a.tsx"/>
 <layer id="1" name="L" class="Chest" width="1" height="1">` + gold + `<data encoding="csv">1</data></layer>
 <objectgroup id="2"><object id="1" name="Tile" gid="1" x="0" y="0"/><object id="2" name="Copy" template="a.tx" x="0" y="0"/>
 <object id="3" name="Own" type="Chest" x="0" y="0">` + gold + `</object></objectgroup></map>`,
	}
	wt.Image(t, dir, "a.png", 16, 16)
	for name, text := range files {
		wt.Write(t, dir, name, text)
	}
	ed := wt.Must(editor.New(dir))
	wt.OK(t, ed.Open(field.Path(filepath.Join(dir, "m.tmx"))))
	wt.OK(t, ed.Types.RenameField("Chest", "gold", "coins"))
	wt.OK(t, ed.Types.Rename("Chest", "Crate"))
	for _, name := range []string{"L", "Tile", "Copy", "Own"} {
		p := wt.On[*mapobject.Properties](ed, name)
		wt.Equal(t, fmt.Sprint(name, p.Names(), p.Get("coins", field.Value{}).Number), name+"[coins lock] 9")
	}
	wt.OK(t, ed.Save(""))
	for name, text := range files {
		wt.Equal(t, textIn(dir, name), strings.NewReplacer("gold", "coins", "Chest", "Crate").Replace(text))
	}
	own := wt.On[*mapobject.Properties](ed, "Own")
	wt.OK(t, own.Set("lock", field.TextOf("None")))
	wt.Equal(t, own.Get("lock", field.Value{}).Number, 0.0)
	wt.Fails(t, own.Set("lock", field.NumberOf(2)), "Lock")
}

func TestAClassesObjectsFollowItsLookAndGetItsPrefabInPlay(t *testing.T) {
	inEachStore(t, func(t *testing.T, dir, name string) {
		ed := guardLevel(t, dir, name)
		prefab := wt.Write(t, dir, "g.prefab.json", `{"name": "G", "components": {"Health": {}}, "children": [{"name": "Lamp", "position": [1, 0]}]}`)
		wt.OK(t, ed.Types.SetPrefab("Guard", prefab))
		wt.OK(t, ed.Types.SetTile("Guard", 3))
		wt.OK(t, ed.Types.SetSize("Guard", fixed.V(8, 24)))
		wt.OK(t, ed.Save(""))
		wt.OK(t, ed.Open(field.Path(ed.Path())))
		o := wt.On[*mapobject.MapObject](ed, "Guard")
		wt.Equal(t, fmt.Sprint(o.Tile(), o.Size), fmt.Sprint(3, fixed.V(8, 24)))
		wt.OK(t, ed.Game.Start())
		wt.OK(t, ed.Game.Step(2))
		wt.Equal(t, wt.Must(o.Entity().GetComponent("Health")) != nil, true)
		wt.Equal(t, o.Entity().Find("Lamp").Position(), o.Entity().Position().Add(fixed.V(1, 0)))
		wt.OK(t, ed.Game.Stop(false))
		wt.Equal(t, ed.Scene.Find("Lamp") == nil && wt.Must(o.Entity().GetComponent("Health")) == nil, true)
	})
}

func TestASceneSavedOutsideItsProjectCarriesItsTypes(t *testing.T) {
	ed := guardLevel(t, t.TempDir(), "a.scene.json")
	for _, name := range []string{"b.tmx", "c.scene.json"} {
		away := filepath.Join(t.TempDir(), name)
		wt.OK(t, ed.Save(field.Path(away)))
		wt.OK(t, ed.Open(field.Path(away)))
		wt.Fails(t, guardOf(ed).Set("hp", field.NumberOf(0)), "from 1 to 10")
		wt.Equal(t, len(wt.Must(os.ReadDir(filepath.Dir(away)))), 1)
	}
}

func BenchmarkRenamingAFieldInClosedLevels(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := b.TempDir()
			ed := guardLevel(b, dir, "a.scene.json")
			wt.OK(b, guardOf(ed).Set("hp", field.NumberOf(7)))
			wt.OK(b, ed.Save(""))
			for i := range count {
				wt.Write(b, dir, fmt.Sprint(i, ".scene.json"), textIn(dir, "a.scene.json"))
			}
			from, to := "hp", "health"
			for b.Loop() {
				wt.OK(b, ed.Types.RenameField("Guard", from, to))
				wt.OK(b, ed.Save(""))
				from, to = to, from
			}
		})
	}
}
