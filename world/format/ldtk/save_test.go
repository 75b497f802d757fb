package ldtk_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func read(path string) string { return string(Must(os.ReadFile(path))) }

// openGame opens a copy of testdata/game.ldtk, which has the levels Hall and Cave. Each is 4×3 cells, with a door that
// leads to the other's.
func openGame(t testing.TB, level string, edits ...func(string) string) *editor.Editor {
	dir, text := t.TempDir(), read("testdata/game.ldtk")
	for _, edit := range edits {
		text = edit(text)
	}
	Image(t, dir, "sheet.png", 32, 32)
	ed := Must(editor.New(dir))
	OK(t, ed.OpenLevel(Write(t, dir, "game.ldtk", text), level))
	return ed
}

func reopen(t *testing.T, ed *editor.Editor, level string) *editor.Editor {
	again := Must(editor.New(ed.Scene.Dir))
	OK(t, again.OpenLevel(field.Path(ed.Path()), level))
	return again
}

func layer(ed *editor.Editor, name string) *tilemap.Tilemap { return On[*tilemap.Tilemap](ed, name) }
func door(ed *editor.Editor) *mapobject.Properties          { return On[*mapobject.Properties](ed, "Door") }

// at returns a part of a file as compact JSON, by a path such as levels.0.pxWid.
func at(path, keys string) string {
	v := Must(disk.OS.ReadJSON(path)).Value
	for key := range strings.SplitSeq(keys, ".") {
		if i, err := strconv.Atoi(key); err == nil && i < len(v.Items) {
			v = v.Items[i]
		} else {
			v = v.Get(key)
		}
	}
	return compact(v)
}

func compact(v field.Value) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(string(disk.FormatJSON(v)), `"`, "")), "")
}

const (
	hallDoor, caveDoor   = "levels.0.layerInstances.0.entityInstances.0.", "levels.1.layerInstances.0.entityInstances.0."
	hallWalls, caveWalls = "levels.0.layerInstances.2.", "levels.1.layerInstances.2."
)

// edits each give what they change, and some of what the file must then hold.
var edits = map[string]struct {
	do   func(ed *editor.Editor) error
	want map[string]string
}{
	"tile": {func(ed *editor.Editor) error { return layer(ed, "Props").SetTile(image.Pt(2, 1), 6, tile.Mirror) },
		map[string]string{"levels.0.layerInstances.1.gridTiles.1": "{px:[16,8],src:[16,8],f:1,t:6,d:[6],a:1}"}},
	"value": {func(ed *editor.Editor) error { return layer(ed, "Walls Values").SetTile(image.Pt(0, 0), 1, 0) },
		map[string]string{hallWalls + "intGridCsv": "[1,0,0,0,0,0,0,0,1,1,0,0]", hallWalls + "autoLayerTiles.0.d": "[11,0]"}},
	"new value": {func(ed *editor.Editor) error {
		_, err := layer(ed, "Walls Values").AddValue("water", field.Color{B: 255, A: 255})
		return err
	}, map[string]string{"defs.layers.2.intGridValues.1": "{value:2,identifier:water,color:#0000FF,tile:null,groupUid:0}"}},
	"move": {func(ed *editor.Editor) error { door(ed).Entity().SetPosition(fixed.V(0.5, -3)); return nil },
		map[string]string{hallDoor + "px": "[4,24]", hallDoor + "__grid": "[0,2]", hallDoor + "__worldX": "4", "toc.0.instancesData.0.worldY": "24"}},
	"field": {func(ed *editor.Editor) error { return door(ed).Set("hp", field.NumberOf(5)) },
		map[string]string{hallDoor + "fieldInstances.0.__value": "5", hallDoor + "fieldInstances.0.realEditorValues": "[{id:V_Int,params:[5]}]"}},
	"point": {func(ed *editor.Editor) error { return door(ed).Set("route.0.cy", field.NumberOf(2)) },
		map[string]string{hallDoor + "fieldInstances.3.__value": "[{cx:3,cy:2}]"}},
	"property": {func(ed *editor.Editor) error { return door(ed).Set("speed", field.NumberOf(1.5)) },
		map[string]string{hallDoor + "fieldInstances.5.__value": "1.5", caveDoor + "fieldInstances.5.__value": "null", "nextUid": "51"}},
	"create": {func(ed *editor.Editor) error { _, err := ed.Create.Object("Door", fixed.V(3, -1)); return err },
		map[string]string{"levels.0.layerInstances.0.entityInstances.1.px": "[24,8]", "levels.0.layerInstances.0.entityInstances.1.fieldInstances.0.__value": "3"}},
	"delete": {func(ed *editor.Editor) error { door(ed).Entity().Destroy(); return nil },
		map[string]string{"levels.0.layerInstances.0.entityInstances": "[]", caveDoor + "fieldInstances.2.__value": "null"}},
	"rule": {func(ed *editor.Editor) error { return On[*rules.Rules](ed, "Walls").SetRule(11, JSON(`{"Tiles": 2}`)) },
		map[string]string{"defs.layers.2.autoRuleGroups.1.rules.0.tileRectsIds": "[[2]]", hallWalls + "autoLayerTiles.0.t": "2", caveWalls + "autoLayerTiles.0.t": "2"}},
	"new rule": {func(ed *editor.Editor) error {
		_, err := On[*rules.Rules](ed, "Walls").AddRule("", JSON(`{"Pattern": ".", "Tiles": 1, "Noise": 5, "Chance": 7}`))
		return err
	}, map[string]string{"defs.layers.2.autoRuleGroups.1.rules.1.uid": "50", "defs.layers.2.autoRuleGroups.1.rules.1.perlinScale": "0.2", "nextUid": "51"}},
	"optional group": {func(ed *editor.Editor) error { return On[*rules.Rules](ed, "Walls").EnableGroup("Moss", true) },
		map[string]string{hallWalls + "optionalRules": "[12]", hallWalls + "autoLayerTiles.0.t": "7", caveWalls + "optionalRules": "[]", caveWalls + "autoLayerTiles.0.t": "5"}},
	"rename field": {func(ed *editor.Editor) error { return ed.Types.RenameField("Door", "key", "lock") },
		map[string]string{"defs.entities.0.fieldDefs.1.identifier": "lock", caveDoor + "fieldInstances.1.__identifier": "lock", caveDoor + "fieldInstances.1.__value": "Gold"}},
	"rename value": {func(ed *editor.Editor) error { return ed.Types.RenameValue("Key", "Gold", "Brass") },
		map[string]string{"defs.enums.0.values.0.id": "Brass", hallDoor + "fieldInstances.1.__value": "Brass", caveDoor + "fieldInstances.1.realEditorValues.0.params": "[Brass]"}},
	"rename types": {func(ed *editor.Editor) error {
		return errors.Join(ed.Types.Rename("Key", "Metal"), ed.Types.Rename("Door", "Gate"))
	}, map[string]string{"defs.entities.0.uid": "20", caveDoor + "__identifier": "Gate", caveDoor + "fieldInstances.1.__type": "LocalEnum.Metal", "toc.0.identifier": "Gate"}},
	"new class": {func(ed *editor.Editor) error {
		return ed.Types.DefineClass("Npc", field.Rows{"hp: int 1..10 = 3", "wants: Key = Iron", "route: path"})
	}, map[string]string{
		"defs.entities.1.fieldDefs.0.max": "10", "defs.entities.1.fieldDefs.1.type": "F_Enum(30)", "defs.entities.1.fieldDefs.1.defaultOverride.params": "[Iron]",
		"defs.entities.1.fieldDefs.2.__type": "Array<Point>",
	}},
	"new default": {func(ed *editor.Editor) error {
		return ed.Types.DefineClass("Door", field.Rows{"hp: int 1..9 = 4", "key: Key", "to: object", "route: path", "note: string"})
	}, map[string]string{"defs.entities.0.fieldDefs.0.uid": "21", hallDoor + "fieldInstances.0.__value": "4", caveDoor + "fieldInstances.0.__value": "4"}},
	"rename layer": {func(ed *editor.Editor) error { layer(ed, "Props").Entity().SetName("Decor"); return nil },
		map[string]string{"defs.layers.1.identifier": "Decor", "levels.1.layerInstances.1.__identifier": "Decor"}},
	"rename level": {func(ed *editor.Editor) error { return ed.World.RenameLevel(ed.World.Levels()[0], "Porch") },
		map[string]string{"levels.0.identifier": "Porch"}},
	"move level": {func(ed *editor.Editor) error { return ed.World.MoveLevel(ed.World.Levels()[0], fixed.V(4, 3)) },
		map[string]string{"levels.0.worldY": "-24", "levels.1.__neighbours": "[{levelIid:hall,dir:n}]", hallDoor + "__worldX": "44"}},
	"depth": {func(ed *editor.Editor) error { return ed.World.SetDepth(ed.World.Levels()[0], 2) },
		map[string]string{"levels.0.worldDepth": "2", "levels.1.__neighbours": "[]"}},
	"resize": {func(ed *editor.Editor) error { return ed.World.ResizeLevel(ed.World.Levels()[0], 5, 3, -1, 0) }, map[string]string{
		"levels.0.pxWid": "40", "levels.0.worldX": "-8", hallWalls + "intGridCsv": "[0,0,0,0,0,0,0,0,0,0,0,1,1,0,0]", hallWalls + "pxOffsetX": "0",
		hallWalls + "autoLayerTiles.0.d": "[11,11]", hallDoor + "px": "[20,16]", hallDoor + "fieldInstances.3.__value": "[{cx:4,cy:0}]",
	}},
}

func TestEachEditIsSavedAndUndoingItGivesTheFirstBytes(t *testing.T) {
	for name, edit := range edits {
		for _, level := range []string{"Hall", "World"} {
			t.Run(name+" in "+level, func(t *testing.T) {
				ed := openGame(t, level)
				first := read(ed.Path())
				OK(t, ed.Scene.Do("Edit", func() error { return edit.do(ed) }))
				OK(t, ed.Save(""))
				for keys, want := range edit.want {
					Equal(t, keys+" "+at(ed.Path(), keys), keys+" "+want)
				}
				Equal(t, len(reopen(t, ed, "World").Check()), 0)
				ed.Scene.History.Undo()
				OK(t, ed.Save(""))
				Equal(t, read(ed.Path()), first)
			})
		}
	}
}

func TestAnEditChangesOnlyItsOwnLines(t *testing.T) {
	for name, style := range map[string]func(string) string{
		"LF": strings.Clone, "BOM and CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		ed := openGame(t, "Hall", style)
		first := strings.Split(read(ed.Path()), "\n")
		OK(t, edits["value"].do(ed))
		OK(t, ed.Save(""))
		saved := strings.Split(read(ed.Path()), "\n")
		changed := slices.DeleteFunc(slices.Clone(saved), func(line string) bool { return slices.Contains(first, line) })
		if len(saved) != len(first)+1 || len(changed) != 2 || strings.HasSuffix(changed[1], "\r") != (name != "LF") {
			t.Errorf("%s: changed %q", name, changed)
		}
	}
}

func TestRandomPaintingReopensAsItWas(t *testing.T) {
	random, ed := rand.New(rand.NewPCG(3, 4)), openGame(t, "Hall")
	Must(On[*rules.Rules](ed, "Walls").AddRule("Moss", JSON(`{"Pattern": "1", "Tiles": "[2 3]", "Chance": 50, "Scatter": [3, 3], "BreakOnMatch": false}`)))
	OK(t, On[*rules.Rules](ed, "Walls").EnableGroup("Moss", true))
	for range 20 {
		cell := func() image.Point { return image.Pt(random.IntN(4), random.IntN(3)) }
		OK(t, layer(ed, "Walls Values").SetTile(cell(), random.IntN(2)*2-1, 0))
		OK(t, layer(ed, "Props").SetTile(cell(), random.IntN(17)-1, tile.Turn(random.IntN(4)*2)))
		OK(t, layer(ed, "Walls").SetTile(cell(), random.IntN(17)-1, 0))
		OK(t, ed.Save(""))
		again := reopen(t, ed, "Hall")
		for _, name := range []string{"Walls Values", "Props"} {
			Equal(t, placed(layer(again, name)), placed(layer(ed, name)))
		}
		for _, shown := range placed(layer(ed, "Walls")) { // The file also has the tiles that others cover.
			Equal(t, slices.Contains(placed(layer(again, "Walls")), shown), true)
		}
	}
}

func TestScriptsGetFieldsAsTheManualSays(t *testing.T) {
	ed := openGame(t, "Hall")
	get := func(name string) string { return compact(door(ed).Get(name, field.Value{})) }
	Equal(t, []string{get("hp"), get("key"), get("route"), get("note"), get("to.levelIid"), get("iid")}, []string{"3", "Gold", "[{cx:3,cy:0}]", "null", "cave", "hall-door"})
	Fails(t, door(ed).Set("hp", field.NumberOf(10)), "from 1 to 9")
	Equal(t, layer(ed, "Walls Values").TileName(1), "stone")
	ed = openGame(t, "World")
	Equal(t, scene.ID(door(ed).Get("to", field.Value{}).Number), ed.World.Levels()[1].Find("Door").ID())
}

func TestLevelsAreAddedAndCopied(t *testing.T) {
	ed := openGame(t, "World")
	Must(ed.World.AddLevel("Attic", 2, 2, nil))
	Must(ed.World.DuplicateLevel(ed.World.Levels()[0], "Annex", nil))
	OK(t, ed.World.DeleteLevel(ed.World.Levels()[1]))
	OK(t, ed.Save(""))
	Equal(t, ed.Levels(), []string{"Hall", "Attic", "Annex", "World"})
	Equal(t, at(ed.Path(), "levels.1.layerInstances.2.intGridCsv"), "[0,0,0,0]")
	Equal(t, at(ed.Path(), "levels.1.layerInstances.0.entityInstances"), "[]")
	Equal(t, rows(layer(reopen(t, ed, "Annex"), "Walls")), ".... .... 55..")
	Equal(t, strings.Count(read(ed.Path()), `"iid": "hall`), 5)
}

func TestWhatLDtkCannotHoldIsSaidBeforeSaving(t *testing.T) {
	for says, edit := range map[string]func(ed *editor.Editor) error{
		"Props: tiles that are turned": func(ed *editor.Editor) error { return layer(ed, "Props").SetTile(image.Pt(1, 1), 1, tile.Turn90) },
		"Props: Solid in its Tilemap":  func(ed *editor.Editor) error { return scene.Set(layer(ed, "Props"), "Solid", field.BoolOf(true)) },
		"Walls: the Rotate of rule 11": func(ed *editor.Editor) error {
			return On[*rules.Rules](ed, "Walls").SetRule(11, JSON(`{"Rotate": true}`))
		},
		"Door: the component Body": func(ed *editor.Editor) error {
			_, err := door(ed).Entity().AddComponent("Body", field.Value{})
			return err
		},
		"Hero: an entity that is not a": func(ed *editor.Editor) error { _, err := ed.Scene.Spawn("Hero", nil); return err },
		"Sheet: the edits to the tileset": func(ed *editor.Editor) error {
			return layer(ed, "Props").Tilesets().EditTiles([]int{1}, func(info *art.TileInfo) { info.Variants = []int{2} })
		},
	} {
		ed := openGame(t, "Hall")
		first := read(ed.Path())
		OK(t, errors.Join(edit(ed), edits["value"].do(ed)))
		Fails(t, ed.Save(""), says)
		Equal(t, read(ed.Path()), first)
		OK(t, ed.Overwrite(""))
		Equal(t, at(ed.Path(), hallWalls+"intGridCsv.0"), "1")
		OK(t, ed.Save("")) // The user has been asked once.
		Equal(t, strings.Contains(fmt.Sprint(ed.Log), says), true)
	}
}

func TestSavingTheRestAgreesOnlyToWhatWasListed(t *testing.T) {
	for says, meanwhile := range map[string]func(*editor.Editor){
		"Another program has changed game.ldtk": func(ed *editor.Editor) { Write(t, ed.Scene.Dir, "game.ldtk", read(ed.Path())+"\n") },
		"Ghost: an entity":                      func(ed *editor.Editor) { Must(ed.Scene.Spawn("Ghost", nil)) },
	} {
		ed := openGame(t, "Hall")
		Must(ed.Scene.Spawn("Hero", nil))
		OK(t, edits["value"].do(ed))
		listed, _ := errors.AsType[*editor.Conflict](ed.Save(""))
		meanwhile(ed)
		before := read(ed.Path())
		err := ed.SaveDespite("", listed)
		Fails(t, err, says)
		Equal(t, read(ed.Path()), before)
		listed, _ = errors.AsType[*editor.Conflict](err)
		OK(t, ed.SaveDespite("", listed))
		Equal(t, at(ed.Path(), hallWalls+"intGridCsv.0"), "1")
	}
}

func TestALaterSaveAsksAboutANewLoss(t *testing.T) {
	ed := openGame(t, "Hall")
	Must(ed.Scene.Spawn("Hero", nil))
	OK(t, ed.Overwrite(""))
	Must(ed.Scene.Spawn("Ghost", nil))
	Fails(t, ed.Save(""), "Ghost: an entity")
	ed.Undo()
	ed.Undo()
	OK(t, ed.Save(""))
	ed.Redo()
	Fails(t, ed.Save(""), "Hero: an entity")
}

// openSeparate opens a project whose levels are in files of their own.
func openSeparate(t *testing.T, level string) *editor.Editor {
	ed := openGame(t, "")
	project := Must(disk.OS.ReadJSON(ed.Path())).Value
	for i, l := range project.Get("levels").Items {
		name := fmt.Sprintf("game/%s.ldtkl", l.Get("identifier").Text)
		Write(t, ed.Scene.Dir, name, string(disk.FormatJSON(l)))
		project.Get("levels").Items[i] = l.With("layerInstances", field.Value{}).With("externalRelPath", field.TextOf(name))
	}
	Write(t, ed.Scene.Dir, "game.ldtk", string(disk.FormatJSON(project.With("externalLevels", field.BoolOf(true)))))
	return reopen(t, ed, level)
}

func TestSeparateLevelFiles(t *testing.T) {
	ed := openSeparate(t, "Hall")
	file := func(name string) string { return filepath.Join(ed.Scene.Dir, "game", name+".ldtkl") }
	project, hall, cave := read(ed.Path()), read(file("Hall")), read(file("Cave"))
	OK(t, edits["rule"].do(ed))
	OK(t, edits["rename level"].do(ed))
	OK(t, ed.Save(""))
	Equal(t, Must(filepath.Glob(file("*"))), []string{file("Cave"), file("Porch")})
	Equal(t, at(file("Cave"), "layerInstances.2.autoLayerTiles.0.t"), "2")
	ed.Scene.History.Undo()
	ed.Scene.History.Undo()
	OK(t, ed.Save(""))
	Equal(t, Must(filepath.Glob(file("*"))), []string{file("Cave"), file("Hall")})
	Equal(t, []string{read(ed.Path()), read(file("Hall")), read(file("Cave"))}, []string{project, hall, cave})

	elsewhere := filepath.Join(filepath.Dir(string(Write(t, ed.Scene.Dir, "copies/notes.txt", ""))), "copy.ldtk")
	OK(t, ed.Save(field.Path(elsewhere)))
	Equal(t, at(elsewhere, "defs.tilesets.0.relPath")+" "+at(elsewhere, "levels.1.externalRelPath"), "../sheet.png copy/Cave.ldtkl")
	Equal(t, rows(layer(reopen(t, ed, "Cave"), "Walls")), ".... .... 55..")
}

func TestALevelFileThatAnotherProgramChangedIsGuardedAndReread(t *testing.T) {
	ed := openSeparate(t, "Hall")
	change := func(name string) field.Path {
		path := filepath.Join("game", name+".ldtkl")
		return Write(t, ed.Scene.Dir, path, read(filepath.Join(ed.Scene.Dir, path))+"\n")
	}
	cave := change("Cave")
	theirs := read(string(cave))
	OK(t, edits["tile"].do(ed))
	OK(t, ed.Save("")) // That level is not open.
	Equal(t, read(string(cave)), theirs)
	hall := change("Hall")
	Fails(t, ed.Save(""), "Another program has changed Hall.ldtkl")
	ed.FollowsScenes = true
	ed.FileChanged(hall)
	Equal(t, ed.RereadDue(), true)
	OK(t, ed.Reread())
	OK(t, ed.Save(""))
}

func BenchmarkSave(b *testing.B) {
	for _, side := range []int{100, 316} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			ed := openGame(b, "Hall")
			OK(b, ed.World.ResizeLevel(ed.World.Levels()[0], side, side, 0, 0))
			OK(b, layer(ed, "Walls Values").FillRect(0, 0, side, side, 1, 0))
			for b.Loop() {
				OK(b, ed.Save(""))
			}
		})
	}
}

func TestATiledMapGetsTheFieldsThatAreAtTheirDefaults(t *testing.T) {
	ed := openGame(t, "Hall")
	OK(t, ed.Save(field.Path(filepath.Join(ed.Scene.Dir, "hall.tmx"))))
	Equal(t, strings.Contains(read(ed.Path()), `<property name="hp" type="int" value="3"/>`), true)
}
