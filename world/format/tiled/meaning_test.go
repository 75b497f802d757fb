package tiled_test

import (
	"fmt"
	"image"
	"os"
	"regexp"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilevalue"
)

func colliding(objects string) string {
	return `<tile id="0"><objectgroup>` + objects + `</objectgroup></tile>`
}

func TestATilesShapesAreWhatTiledDraws(t *testing.T) {
	const diamonds = `<grid orientation="isometric" width="8" height="4"/>`
	for name, c := range map[string]struct {
		inside string
		want   []art.Polygon
	}{
		"template":         {colliding(`<object template="t/ramp.tx" x="4"/>`), []art.Polygon{{{.5, 0}, {1, .5}, {.5, .5}}}},
		"resized template": {colliding(`<object template="t/box.tj" width="8" height="2"/>`), []art.Polygon{{{0, 0}, {1, 0}, {1, .25}, {0, .25}}}},
		"isometric":        {diamonds + colliding(`<object width="4" height="4"/>`), []art.Polygon{{{.5, .5}, {1, .75}, {.5, 1}, {0, .75}}}},
		"isometric turned": {diamonds + colliding(`<object x="2" y="2" rotation="90"><polyline points="0,0 2,0"/></object>`), []art.Polygon{{{.5, .75}, {.375, 1}}}},
		"upright grid":     {`<grid width="2" height="2"/>` + colliding(`<object y="4" width="8"/>`), []art.Polygon{{{0, .5}, {1, .5}}}},
		"polyline":         {colliding(`<object><polyline points="0,0 0,8 0,8 8,8"/></object>`), []art.Polygon{{{0, 0}, {0, 1}}, {{0, 1}, {1, 1}}}},
		"point":            {colliding(`<object x="1"><point/></object><object x="2"/>`), nil},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("sets/t/ramp.tx", `<template><object><polygon points="0,0 4,4 0,4"/></object></template>`)
			f.write("sets/t/box.tj", `{"type": "template", "object": {"width": 2, "height": 2}}`)
			f.write("sets/a.tsx", strings.Replace(sheetWith(c.inside), "a.png", "../a.png", 1))
			s := f.open("m.tmx", small("", `<tileset firstgid="1" source="sets/a.tsx"/>`+csv("L", "1,0,0,0"))).Scene
			for _, s := range []*scene.Scene{s, f.reopen(s, "m.tmj"), f.reopen(s, "m.scene.json")} {
				wt.Equal(t, firstSheet(s).Tileset.Tiles[0].Shapes, c.want)
			}
			f.lacks(f.save(s, "again.tmx"), tiled.MetadataProperty)
		})
	}
}

func TestACapsuleHasStraightSidesAndRoundEnds(t *testing.T) {
	for size, inside := range map[string][2]fixed.Vec{`width="8" height="4"`: {fixed.V(.25, .01), fixed.V(.99, .25)}, `width="4" height="8"`: {fixed.V(.01, .25), fixed.V(.25, .99)}} {
		s := newFolder(t).open("m.tmx", small("", sheetWith(colliding(`<object `+size+`><capsule/></object>`))+csv("L", "1,0,0,0"))).Scene
		var outline []fixed.Vec
		for _, corner := range firstSheet(s).Tileset.Tiles[0].Shapes[0] {
			outline = append(outline, fixed.V(corner[0], corner[1]))
		}
		wt.Equal(t, []bool{fixed.Encloses(outline, inside[0]), fixed.Encloses(outline, inside[1]), fixed.Encloses(outline, fixed.V(.03, .03))}, []bool{true, true, false})
	}
}

func TestAnEditStoredByAnEarlierVersionOutlivesTheNewReading(t *testing.T) {
	const metadata = `{"edits": {"a.png": {
		"set": {"tiles": {"0": {"shapes": [[[0, 0], [1, 0], [1, 1]]], "frames": [{"tile": 2, "ms": 50}]}}},
		"was": {"tiles": {"0": {"shapes": [[[0, 0], [0.5, 0], [0.5, 0.5], [0, 0.5]]], "frames": [{"tile": 1, "ms": 1}]}}}}}}`
	s := newFolder(t).open("m.tmx", small("", `<properties><property name="tilewright">`+metadata+`</property></properties>`+
		sheetWith(`<grid orientation="isometric" width="8" height="4"/><tile id="0"><objectgroup><object width="4" height="4"/></objectgroup>
		<animation><frame tileid="1" duration="0"/></animation></tile>`)+csv("L", "1,0,0,0"))).Scene
	wt.Equal(t, firstSheet(s).Tileset.Tiles[0], art.TileInfo{Shapes: []art.Polygon{{{0, 0}, {1, 0}, {1, 1}}}, Frames: []art.Frame{{Tile: 2, Milliseconds: 50}}})
}

func TestAFrameOfNoTimeStaysForGood(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetWith(`<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="0"/><frame tileid="3" duration="100"/></animation></tile>
		<tile id="1"><animation><frame tileid="5" duration="0"/></animation></tile>`)+csv("L", "1,2,0,0"))).Scene
	f.has(f.save(s, "again.tmx"), `tileid="2" duration="0"`)
	for steps, want := range map[int]int{0: 1, 5: 1, 6: 2, 13: 2, 1_000_000: 2} {
		s.Clock = steps
		wt.Equal(t, []int{layer(s, "L").ShownTile(image.Pt(0, 0)), layer(s, "L").ShownTile(image.Pt(1, 0))}, []int{want, 5})
	}
	_, left := display.FrameAt(layer(s, "L").Appearance().Info(0).Frames, 6)
	wt.Equal(t, left, display.Never)
}

func TestTransformationsComeWithATilesetAndSurvive(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetWith(`<transformations hflip="0" vflip="1" rotate="0" preferuntransformed="1"/>`)+csv("L", "1,0,0,0"))).Scene
	for _, s := range []*scene.Scene{s, f.reopen(s, "m.tmj"), f.reopen(s, "m.scene.json")} {
		wt.Equal(t, firstSheet(s).Tileset.Transformations, art.Transformations{FlipY: true, PreferAsDrawn: true})
	}
}

const linkProject = `{"propertyTypes": [
	{"name": "Link", "type": "class", "members": [{"name": "to", "type": "object", "value": 0}, {"name": "sound", "type": "file", "value": ""},
		{"name": "delay", "type": "float", "value": 0.5}, {"name": "look", "type": "class", "propertyType": "Look", "value": {"icon": "icon.png"}}]},
	{"name": "Look", "type": "class", "members": [{"name": "tint", "type": "color", "value": ""}, {"name": "icon", "type": "file", "value": ""}]},
	{"name": "Link", "type": "class", "useAs": ["tile", "object"], "members": [{"name": "damage", "type": "int", "value": 5}]}]}`

const linkJSON = `{"name": "link", "type": "class", "propertytype": "Link", "value": {"to": 1, "sound": "click.wav", "delay": 2, "look": {"tint": "#80ff0000"}}}`

func linkMap(f folder) *scene.Scene {
	f.write("game.tiled-project", linkProject)
	f.write("sets/a.tsj", `{"type": "tileset", "name": "a", "tilewidth": 8, "tileheight": 8, "image": "../a.png", "tiles": [{"id": 0, "type": "Link", "properties": [`+linkJSON+`,
		{"name": "loot", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "file", "value": "key.json"}]}]}]}`)
	f.write("sets/lever.tj", `{"type": "template", "object": {"properties": [`+linkJSON+`]}}`)
	return f.open("maps/m.tmj", `{"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "../sets/a.tsj"}], "layers": [
		{"type": "tilelayer", "name": "L", "width": 1, "height": 1, "data": [1]},
		{"type": "objectgroup", "objects": [{"id": 1, "name": "Door"}, {"id": 2, "name": "Lever", "properties": [`+linkJSON+`]},
			{"id": 3, "name": "Copy", "template": "../sets/lever.tj"}, {"id": 4, "name": "Tile", "gid": 1}]}]}`).Scene
}

func propertyOf(s *scene.Scene, entity, name string) field.Value {
	return scene.Get[*mapobject.Properties](s.Find(entity)).Get(name, field.Value{})
}

func TestMembersInJSONTakeTheirTypesFromTheProject(t *testing.T) {
	f := newFolder(t)
	s := linkMap(f)
	for entity, sound := range map[string]string{"Lever": "click.wav", "Copy": "../sets/click.wav"} {
		wt.Equal(t, propertyOf(s, entity, "link.to").Text, "Door")
		wt.Equal(t, propertyOf(s, entity, "link.sound").Text, sound)
		wt.Equal(t, propertyOf(s, entity, "link.look.tint").Text, "#FF000080")
		wt.Equal(t, propertyOf(s, entity, "link.look.icon").Text, "../icon.png")
	}
	text := f.save(s, "m.tmx")
	f.has(text, `"to" type="object" value="1"`, `"sound" type="file" value="maps/click.wav"`, `"delay" type="float" value="2"`, `"look" type="class" propertytype="Look"`)
	wt.Equal(t, strings.Count(text, `name="link"`), 1)
	f.lacks(text, tiled.MetadataProperty)
}

func TestACellHasWhatAnObjectOfItsTileHas(t *testing.T) {
	f := newFolder(t)
	opened := linkMap(f)
	for _, s := range []*scene.Scene{opened, f.reopen(opened, "maps/m.tmx"), f.reopen(opened, "maps/m.scene.json")} {
		at := func(name string) field.Value { return layer(s, "L").ValueAt(image.Point{}, name, field.Value{}) }
		check := func(want map[string]string) {
			for name, described := range want {
				wt.Equal(t, name+" "+at(name).Describe(), name+" "+described)
				wt.Equal(t, at(name).Equal(propertyOf(s, "Tile", name)), true)
			}
		}
		check(map[string]string{
			"damage": "5", "link": "an object", "link.delay": "2", "link.sound": `"../sets/click.wav"`, "link.look.tint": `"#FF000080"`,
			"link.look.icon": `"../icon.png"`, "loot": "a list of 2", "loot.1": `"../sets/key.json"`, "other": "nothing",
		})
		f.ok(layer(s, "L").Tilesets().EditTiles([]int{0}, func(info *art.TileInfo) {
			for name, value := range map[string][]byte{"damage": []byte("9"), "link.sound": []byte(`"bang.wav"`), "link.delay": nil} {
				info.Values = tilevalue.With(info.Values, name, value)
			}
		}))
		check(map[string]string{"damage": "9", "link.sound": `"bang.wav"`, "link.delay": "0.5", "loot.1": `"../sets/key.json"`})
	}
}

func TestAnObjectTypesFileGivesDefaults(t *testing.T) {
	const want = "{health:5,mind:types/foe.star}"
	for name, c := range map[string]struct{ text, want, note string }{
		"t.xml":   {`<objecttypes><objecttype name="Foe"><property name="health" type="int" default="5"/><property name="mind" type="file" default="foe.star"/></objecttype></objecttypes>`, want, ""},
		"t.json":  {`[{"name": "Foe", "properties": [{"name": "health", "type": "int", "value": 5}, {"name": "mind", "type": "file", "value": "foe.star"}]}]`, want, ""},
		"bad.xml": {`<map/>`, "none", "bad.xml:1:1"}, "bad.json": {`{}`, "none", "bad.json:1:1"},
	} {
		f := newFolder(t)
		f.write("types/"+name, c.text)
		f.write("p.tiled-project", `{"objectTypesFile": "types/`+name+`"}`)
		file := f.open("m.tmx", small("", sheetA+csv("L", "1,0,0,0")+`<objectgroup><object id="1" name="Bat" type="Foe"/></objectgroup>`))
		f.same(c.want, allProperties(file.Scene, "Bat", mapobject.PropertiesType))
		f.has(fmt.Sprint(file.Notes), c.note)
	}
}

func TestBlendModesAreFieldsAndGoBackToTiled(t *testing.T) {
	f := newFolder(t)
	file := f.open("m.tmx", small("", sheetA+strings.Replace(csv("L", "1,0,0,0"), "<layer", `<layer mode="color-dodge"`, 1)+
		`<objectgroup name="O" mode="add"/><imagelayer name="I" mode="soft-light"/>`))
	wt.Equal(t, len(file.Notes), 0)
	modes := func(s *scene.Scene) []blend.Mode {
		return []blend.Mode{layer(s, "L").Blend, scene.Get[*mapobject.ObjectLayer](s.Find("O")).Blend, scene.Get[*mapobject.ImageLayer](s.Find("I")).Blend}
	}
	s := f.reopen(file.Scene, "m.scene.json")
	wt.Equal(t, modes(s), []blend.Mode{blend.ColorDodge, blend.Add, blend.SoftLight})
	wt.Set(t, layer(s, "L"), "Blend", `"Normal"`)
	wt.Set(t, s.Find("O").Component(mapobject.ObjectLayerType), "Blend", `"HardLight"`)
	text := f.save(f.reopen(s, "m.scene.json"), "again.tmx")
	f.has(text, `mode="hard-light"`, `mode="soft-light"`)
	f.lacks(text, "dodge")
	f.lacks(text, tiled.MetadataProperty)
	wt.Equal(t, modes(f.reopen(s, "m.tmj")), []blend.Mode{blend.Normal, blend.HardLight, blend.SoftLight})
}

func TestStoredScenesKeepTheirModesTransformationsAndHeldFrames(t *testing.T) {
	s := wt.Must(format.Open("testdata/blend.scene.json")).Scene
	wt.Equal(t, []blend.Mode{layer(s, "L").Blend, layer(s, "Before the field").Blend}, []blend.Mode{blend.Screen, blend.Multiply})
	wt.Equal(t, s.History.Modified(), false)
	wt.Equal(t, layer(s, "L").ShownTile(image.Point{}), 2)
	wt.Equal(t, firstSheet(s).Tileset.Transformations, art.Transformations{FlipX: true, FlipY: true, Rotate: true, PreferAsDrawn: true})
}

func TestAnEmptyWorldOpensAndSaves(t *testing.T) {
	for _, text := range []string{`{"type": "world"}`, `{"maps": [], "onlyShowAdjacentMaps": false, "type": "world"}`} {
		f := newFolder(t)
		f.ok(f.open("w.world", text).Save(f.path("w.world")))
		f.same(text, string(wt.Must(os.ReadFile(f.path("w.world")))))
	}
}

func TestShapesMoveWithTheTileOffsetAndLinesCollide(t *testing.T) {
	inside := `<tileoffset x="4" y="0"/>` + colliding(`<object y="4"><polyline points="0,0 8,0"/></object>`)
	m := layer(newFolder(t).open("m.tmx", small("", sheetWith(inside)+csv("L", "1,0,0,0"))).Scene, "L")
	var sides [][]fixed.Vec
	for _, piece := range m.Walls()[0].At(image.Point{}).Pieces {
		sides = append(sides, piece.Corners)
	}
	wt.Equal(t, sides, [][]fixed.Vec{{fixed.V(0, 0), fixed.V(1, 0)}})
}

func TestScenesFromBeforeTheLockedFieldKeepTheirLocks(t *testing.T) {
	f := newFolder(t)
	file := f.open("m.tmx", small("", sheetA+csv("L", "1,0,0,0")+
		`<objectgroup name="O" locked="1"/><group name="G" locked="1"><imagelayer name="I"/></group><objectgroup name="Free"/>`))
	locks := func(s *scene.Scene) (locked []bool) {
		for _, name := range []string{"O", "I", "Free"} {
			locked = append(locked, mapobject.OnLockedLayer(s.Find(name)))
		}
		return locked
	}
	earlier := regexp.MustCompile(` tilewright-lock=\\"1\\"`).ReplaceAllString(f.save(file.Scene, "m.scene.json"), "")
	earlier = strings.ReplaceAll(earlier, `"Locked": true`, `"Locked": false`)
	f.lacks(earlier, "tilewright-lock")
	s := f.open("earlier.scene.json", earlier).Scene
	wt.Equal(t, locks(s), []bool{true, true, false})
	wt.Equal(t, locks(f.reopen(s, "again.tmx")), []bool{true, true, false})
	wt.Set(t, s.Find("I").Component(mapobject.ImageLayerType), "Locked", "false")
	wt.Equal(t, locks(f.reopen(s, "unlocked.scene.json")), []bool{true, false, false})
}
