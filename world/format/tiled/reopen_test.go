package tiled_test

import (
	"fmt"
	"image"
	"regexp"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
)

// asOthersSee opens a map's text without our property.
func (f folder) asOthersSee(text string) *scene.Scene {
	return f.open("bare.tmx", strings.ReplaceAll(text, `name="tilewright"`, `name="other"`)).Scene
}

func TestAGroupPassesDownNothingThatItsLayersLack(t *testing.T) {
	for _, attrs := range []string{`opacity="0.5"`, `tintcolor="#ff8000"`, `tintcolor="#80ffffff"`, `locked="1"`, `opacity="0" tintcolor="#402000ff"`} {
		f := newFolder(t)
		s := f.open("m.tmx", small("", sheetA+csv("Ground", "1,0,0,0")+csv("Top", "0,2,0,0")+`<objectgroup name="Things"/>`+
			`<group name="Outer" `+attrs+`><group name="Mist" opacity="0.8">`+csv("Fog", "0,0,3,0")+`</group></group>`)).Scene
		looks := func(s *scene.Scene) string {
			things := wt.Must(s.Find("Things").GetComponent("ObjectLayer"))
			return fmt.Sprint(layer(s, "Top").Tint, layer(s, "Top").Locked, layer(s, "Fog").Tint, layer(s, "Fog").Locked, scene.Value(things, things.Type().Field("Tint")).Text)
		}
		for _, name := range []string{"Things", "Top"} {
			f.ok(s.Find(name).SetParent(s.Find("Mist")))
			text := f.save(s, "m.tmx")
			f.lacks(text, tiled.MetadataProperty)
			f.same(looks(s), looks(f.asOthersSee(text)))
		}
	}
}

func TestColumnsAndRowsAreSaved(t *testing.T) {
	f := newFolder(t)
	f.write("a.tsx", `<tileset name="a" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>`)
	for _, set := range []string{sheetA, `<tileset firstgid="1" source="a.tsx"/>`} {
		for _, def := range [][2]int{{2, 1}, {4, 2}, {8, 0}} {
			s := f.open("m.tmx", small("", set+csv("L", "1,2,0,0"))).Scene
			f.ok(scene.Set(layer(s, "L"), "Columns", field.NumberOf(def[0])))
			f.ok(scene.Set(layer(s, "L"), "Rows", field.NumberOf(def[1])))
			back := layer(f.reopen(f.reopen(s, "m.tmx"), "m.tmj"), "L")
			f.same(fmt.Sprint(def, layer(s, "L").Appearance().Tilesets[0].Count), fmt.Sprint([2]int{back.Columns, back.Rows}, back.Appearance().Tilesets[0].Count))
		}
	}
}

func TestAnObjectKeepsItsExactPlaceWithNoMetadata(t *testing.T) {
	f := newFolder(t)
	for _, shape := range []string{`orientation="orthogonal"`, `orientation="isometric"`} {
		s := f.open("m.tmx", small(shape, things(`<object id="7" name="O" x="1" y="2"/>`))).Scene
		s.Find("O").SetLocalPosition(fixed.V(1.0/3, -0.123456))
		wt.Equal(t, f.reopen(s, "m.tmx").Find("O").LocalPosition(), s.Find("O").LocalPosition())
		f.lacks(f.read("m.tmx"), tiled.MetadataProperty)
	}
}

func TestAnInnerLayerThatWasChangedInTiledStaysALayer(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetA+csv("L", "1,0,0,0"))).Scene
	wt.Must(wt.Must(s.Spawn("Key", s.Find("L"))).AddComponent("MapObject", field.Value{}))
	text := f.save(s, "m.tmx")
	again := f.open("m.tmx", text).Scene
	f.same("L", again.Find("Key").Parent().Name())
	layerID := regexp.MustCompile(`<objectgroup id="\d+"`)
	again.Find("Key").SetName("Gem")
	f.same(layerID.FindString(text), layerID.FindString(f.save(again, "m.tmx")))
	f.same("Loot", f.open("m.tmx", strings.Replace(text, `name="Objects"`, `name="Loot"`, 1)).Scene.Find("Key").Parent().Name())
}

func TestAWorldMapThatLostItsMapIsRefused(t *testing.T) {
	f := newFolder(t)
	f.twoMaps()
	ed := f.edit("w.world")
	ed.Scene.Find("East").Destroy()
	wt.Fails(t, ed.Save(""), "the level b has lost its map")
}

// The world in testdata holds each form of our property that a scene's exact layout needs.
func TestAStoredWorldOpensAsItsScene(t *testing.T) {
	for _, pair := range [][2]field.Path{{"exact.world", "world.scene.json"}, {"stacks.tmx", "stacks.scene.json"}} {
		var hashes [2]uint64
		for i, name := range pair {
			ed := wt.Must(editor.New("testdata"))
			wt.OK(t, ed.Open("testdata/"+name))
			hashes[i] = ed.Game.Hash()
		}
		wt.Equal(t, hashes[0], hashes[1])
	}
}

func TestAWorldsMapsStillShareATilesetThatWasResliced(t *testing.T) {
	for _, edited := range []string{"West", "East"} {
		f := newFolder(t)
		f.write("a.tmx", small("", sheetA+csv("West", "1,0,0,0")))
		f.write("b.tmx", small("", sheetA+csv("East", "1,0,0,0")))
		f.write("w.world", `{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"b.tmx","x":16,"y":0}]}`)
		ed := f.edit("w.world")
		f.ok(ed.Art.TilesetOf(layer(ed.Scene, "West").Appearance().Tilesets[0]).Slice(4, 8, 0, 0))
		f.ok(ed.Save(""))
		ed = f.edit("w.world")
		f.ok(layer(ed.Scene, edited).FillRect(1, 1, 1, 1, 2, 0))
		f.ok(ed.Save(""))
		s := f.edit("w.world").Scene
		wt.Equal(t, layer(s, "East").Image, layer(s, "West").Image)
	}
}

func TestATilesetThatOnlyAPrefabUsesIsSaved(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetA+strings.NewReplacer(`"1"`, `"9"`, "a.png", "b.png").Replace(sheetA)+csv("L", "1,0,0,0")+
		things(`<object id="1" name="Gem" gid="10" x="0" y="8"/>`))).Scene
	f.ok(scene.Set(layer(s, "L"), "MoreTilesets", field.TextOf("")))
	f.ok(s.Find("Gem").MakePrefab(field.Path(f.path("gem.prefab.json"))))
	wt.Equal(t, len(f.reopen(s, "m.tmx").Art.Sheet(field.Path(f.path("b.png")), 0, 0).Tiles), 8)
}

func TestAnInfiniteMapWithNoCellsKeepsItsSizeAndPlace(t *testing.T) {
	f := newFolder(t)
	for _, shape := range []string{"orthogonal", "isometric", "staggered"} {
		s := f.open("m.tmx", small(`infinite="1" orientation="`+shape+`"`, sheetA+
			`<layer name="L"><data encoding="csv"><chunk x="-2" y="4" width="2" height="2">1,2,3,4</chunk></data></layer>`)).Scene
		f.ok(scene.Set(layer(s, "L"), "Tiles", field.TextOf("")))
		back := f.reopen(s, "m.tmx")
		wt.Equal(t, layer(back, "L").Size(), image.Point{})
		wt.Equal(t, back.Find("L").Position(), s.Find("L").Position())
	}
}

func TestATilesetWhoseImageIsMissingKeepsItsSize(t *testing.T) {
	f := newFolder(t)
	for _, more := range []string{"gone.png", "gone.png 2x1", "gone.png\nb.png"} {
		s := f.open("m.tmx", small("", sheetA+csv("L", "1,0,0,0"))).Scene
		f.ok(scene.Set(layer(s, "L"), "MoreTilesets", field.TextOf(more)))
		f.ok(layer(s, "L").FillRect(1, 1, 1, 1, 105, 0))
		back := f.reopen(s, "m.tmx")
		wt.Equal(t, layer(back, "L").Appearance().Tilesets[1].Count, layer(s, "L").Appearance().Tilesets[1].Count)
		wt.Equal(t, layer(back, "L").Cells().At(image.Pt(1, 1)).Tile(), 105)
	}
}

func TestAWorldsMapsStillShareATilesetThatOneOfThemAnimates(t *testing.T) {
	f := newFolder(t)
	f.write("a.tmx", small("", sheetA+csv("West", "1,0,0,0")))
	f.write("b.tmx", small("", sheetA+csv("East", "1,0,0,0")))
	f.write("w.world", `{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"b.tmx","x":16,"y":0}]}`)
	ed := f.edit("w.world")
	f.ok(scene.Set(layer(ed.Scene, "West"), "AnimatedTiles", field.TextOf("0-1 @6")))
	f.ok(ed.Save(""))
	s := f.edit("w.world").Scene
	wt.Equal(t, layer(s, "East").Image, layer(s, "West").Image)
}
