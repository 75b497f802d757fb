package tiled_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

const worldText = `{"maps":[{"fileName":"far/big.tmx","x":-32,"y":"8","width":32,"height":32,"future":1}],
	"patterns":[{"regexp":"r(-?\\d+)_(\\d+)\\.tmx","multiplierX":16,"multiplierY":16,"offsetY":4}],"type":"world"}`

func (f folder) world() *format.File {
	f.write("far/big.tmx", `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
		<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="../a.png"/></tileset>`+csv("Big", "1,2,0,0")+`</map>`)
	f.write("r0_0.tmx", small("", sheetA+csv("A", "1,2,3,4")))
	f.write("r-1_2.tmx", small("", sheetA+csv("B", "5,6,7,8")))
	f.write("r5_5.tmx.bak", "not a map")
	return f.open("w.world", worldText)
}

func places(file *format.File) string {
	return fmt.Sprint(layer(file.Scene, "Big").Bounds(), layer(file.Scene, "A").Bounds(), layer(file.Scene, "B").Bounds())
}

func TestAWorldIsOneSceneOfMapsThatSaveApart(t *testing.T) {
	f := newFolder(t)
	file := f.world()
	f.same("{{-2 -2.5} {0 -0.5}} {{0 -1.25} {1 -0.25}} {{-1 -3.25} {0 -2.25}}", places(file))
	f.same("2 8", fmt.Sprint(layer(file.Scene, "Big").Appearance().Tilesets[0].Count, layer(file.Scene, "A").Appearance().Tilesets[0].Count))
	big, b := f.read("far/big.tmx"), f.read("r-1_2.tmx")

	f.ok(layer(file.Scene, "A").SetTile(image.Point{}, 7, tile.AsDrawn))
	f.ok(file.Save(f.path("w.world")))
	f.same(worldText+big+b, f.read("w.world")+f.read("far/big.tmx")+f.read("r-1_2.tmx"))
	f.has(f.read("r0_0.tmx"), "8,2,")

	f.ok(layer(file.Scene, "Big").Edges().Resize("Resize", image.Rect(-1, 0, 2, 2)))
	f.ok(file.Save(f.path("w.world")))
	f.has(f.read("w.world"), `"x":-48`, `"width":48`, `"future":1`, "patterns")
	f.lacks(f.read("far/big.tmx")+f.read("r0_0.tmx"), tiled.MetadataProperty)

	file.Scene.Find("B").SetPosition(fixed.V(4, 4))
	hero, _ := file.Scene.Spawn("Hero", nil)
	hero.SetPosition(fixed.V(7, 1))
	f.ok((&format.File{Scene: f.reopen(file.Scene, "s.scene.json")}).Save(f.path("w.world")))
	f.lacks(f.read("w.world"), "patterns")
	back := f.open("w.world", f.read("w.world"))
	f.same(places(file)+"{7 1}"+b, places(back)+fmt.Sprint(back.Scene.Find("Hero").Position())+f.read("r-1_2.tmx"))
}

func TestAWorldThatCannotBeSavedWritesNothing(t *testing.T) {
	f := newFolder(t)
	file := f.world()
	big := f.read("far/big.tmx")
	f.ok(layer(file.Scene, "Big").SetTile(image.Point{}, 1, tile.AsDrawn))
	f.has(fmt.Sprint(file.Save(f.path("one.tmx"))), "holds one level")
	file.Scene.Find("A").Destroy()
	f.has(fmt.Sprint(file.Save(f.path("w.world"))), "r0_0 has lost its map")
	f.same(big, f.read("far/big.tmx"))
}

func TestAWorldOpensWithoutAMissingMapAndKeepsItsEntry(t *testing.T) {
	const gone = `{"fileName":"old/gone.tmx","x":-37,"y":8,"width":16,"height":16}`
	for _, maps := range []string{gone, gone + `,{"fileName":"here.tmx","x":0,"y":0}`} {
		f, text := newFolder(t), `{"maps":[`+maps+`],"type":"world"}`
		f.write("here.tmx", small("", sheetA+csv("A", "1,2,3,4")))
		file := f.open("w.world", text)
		f.has(fmt.Sprint(file.Notes), "old/gone.tmx is missing")
		f.has(fmt.Sprint(file.Check("w.world")), "old/gone.tmx is missing")
		f.write("old/gone.tmx", "back again")
		f.ok(file.Save(f.path("w.world")))
		f.same(text+"back again", f.read("w.world")+f.read("old/gone.tmx"))

		f.write("moved.tmx", small("", sheetA+csv("B", "1,2,3,4")))
		f.ok(scene.Set(scene.Get[*level.Level](file.Scene.Find("gone")), "File", field.TextOf("moved.tmx")))
		f.ok(file.Save(f.path("w.world")))
		back := f.open("w.world", f.read("w.world"))
		f.same("{-4.625 -1} []", fmt.Sprint(back.Scene.Find("B").Position(), back.Notes))
	}
}

func TestBadWorldsGetOneLine(t *testing.T) {
	f := newFolder(t)
	for text, cause := range map[string]string{
		`{"layers":[]}`: `needs "maps"`, `{"maps":[{}]}`: `w.world:1:10: a map needs a "fileName"`, `{"maps":[{"fileName":"a.png"}]}`: "a.png",
		`{"maps":[{"fileName":"m.tmx","x":"n/a"}]}`: `w.world:1:34: x: needs a number`,
		`{"patterns":[{"regexp":"(a)"}]}`:           "two groups", `{"patterns":[{"regexp":"("}]}`: "missing closing )",
	} {
		_, err := format.Open(f.write("w.world", text))
		f.has(fmt.Sprint(err), cause)
		if strings.Contains(fmt.Sprint(err), "\n") {
			t.Errorf("not one line: %v", err)
		}
	}
}

func TestAMapThatAWorldListsTwiceKeepsBothEntries(t *testing.T) {
	const text = `{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"./a.tmx","x":16,"y":0},{"fileName":"b.tmx","x":32,"y":0}]}`
	f := newFolder(t)
	f.write("a.tmx", small("", sheetA+csv("A", "1,2,3,4")))
	f.write("b.tmx", small("", sheetA+csv("B", "1,2,3,4")))
	file := f.open("w.world", text)
	f.has(fmt.Sprint(file.Notes), "lists a.tmx 2 times")
	file.Scene.Find("a").SetPosition(fixed.V(-1, 0))
	f.ok(file.Save(f.path("w.world")))
	f.same(strings.Replace(text, `"x":0`, `"x":-8`, 1), f.read("w.world"))
}

func TestAWorldWithNoMapsOpensAndSavesAsItWas(t *testing.T) {
	f := newFolder(t)
	for _, text := range []string{`{}`, `{"onlyShowAdjacentMaps":false}`, `{"maps":[]}`, `{"patterns":[{"regexp":"z([0-9])_([0-9])"}]}`} {
		f.ok(f.open("w.world", text).Save(f.path("w.world")))
		f.same(text, f.read("w.world"))
	}
}

func TestANewLevelOfATiledWorldIsAMapThatUsesTheSameTilesetFile(t *testing.T) {
	f := newFolder(t)
	f.twoMaps()
	a, ed := f.read("a.tmx"), f.edit("w.world")
	_, err := ed.World.AddLevel("c", 3, 2, nil)
	f.ok(err)
	f.ok(ed.Tilemap().SetTile(image.Point{}, 1, tile.AsDrawn))
	f.ok(ed.Save(""))
	f.has(f.read("c.tmx"), `<tileset firstgid="1" source="a.tsx"/>`, "2,0,0")
	f.same(a, f.read("a.tmx"))
}
