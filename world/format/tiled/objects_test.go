package tiled_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
)

func object(s *scene.Scene, name string) *mapobject.MapObject {
	return scene.Get[*mapobject.MapObject](s.Find(name))
}

func things(objects string) string {
	return sheetA + csv("L", "1,2,3,4") + `<objectgroup name="Things">` + objects + `</objectgroup>`
}

// set takes fields' names and values in turn.
func (f folder) set(c scene.Component, pairs ...string) {
	f.Helper()
	for i := 0; i < len(pairs); i += 2 {
		f.ok(scene.Set(c, pairs[i], field.TextOf(pairs[i+1])))
	}
}

func (f folder) lacks(text, part string) {
	f.Helper()
	if strings.Contains(text, part) {
		f.Errorf("%s is in:\n%s", part, text)
	}
}

func (f folder) read(name string) string {
	text, err := os.ReadFile(f.path(name))
	f.ok(err)
	return string(text)
}

func TestObjectsLieWhereTiledDrawsThem(t *testing.T) {
	const box, standing = `<object name="O" x="8" y="4" width="8" height="4"`, `<object name="O" gid="1" x="8" y="8"`
	for _, c := range []struct{ attrs, object, want string }{
		{"", box + `/>`, "{{1 -1} {2 -0.5}}"},
		{"", box + ` rotation="90"/>`, "{{0.5 -1.5} {1 -0.5}}"},
		{"", box + `><capsule/></object>`, "{{1 -1} {2 -0.5}}"},
		{"", `<object name="O" x="8"><polyline points="0,0 -4,16"/></object>`, "{{0.5 -2} {1 0}}"},
		{"", standing + `/>`, "{{1 -1} {2 0}}"},
		{"", standing + ` width="16" height="4" rotation="180"/>`, "{{-1 -1.5} {1 -1}}"},
		{"", `<object name="O" gid="536870913" x="8" y="16" width="8" height="16"/>`, "{{1 -2} {3 -1}}"},
		{`orientation="isometric"`, box + `/>`, "{{0 -1.5} {0.75 -0.75}}"},
		{`orientation="isometric"`, standing + `/>`, "{{-0.5 -1} {0.5 0}}"},
		{`orientation="oblique" skewx="4" skewy="2"`, box + `/>`, "{{1.25 -1.5} {2.5 -0.75}}"},
		{`orientation="hexagonal" hexsidelength="4"`, box + `/>`, "{{1 -1} {2 -0.5}}"},
	} {
		f := newFolder(t)
		s := f.open("m.tmx", small(c.attrs, things(c.object))).Scene
		extent, _ := stage.Extent(s.Find("O"))
		f.same(c.attrs+c.object+c.want, c.attrs+c.object+fmt.Sprint(extent))
		s.Find("O").SetPosition(fixed.V(-3, 2.5))
		f.same(outline(s), outline(f.reopen(s, "m.tmx")))
	}
}

func TestAnyShapeBecomesAnyOther(t *testing.T) {
	f := newFolder(t)
	for _, from := range mapobject.Rectangle.Options() {
		for _, to := range mapobject.Rectangle.Options() {
			s := f.open("m.tmx", small("", things(`<object id="7" name="O" width="4" height="4" future="kept"/>`))).Scene
			f.set(object(s, "O"), "Shape", from)
			s = f.reopen(s, "m.tmx")
			f.set(object(s, "O"), "Shape", to, "Rotation", "12.5", "Class", "door")
			for _, name := range []string{"m.tmx", "m.tmj"} {
				back := object(f.reopen(s, name), "O")
				f.same(fmt.Sprint(object(s, "O").Shape, "door", object(s, "O").Outline()), fmt.Sprint(back.Shape, back.Class, back.Outline()))
				f.has(f.read(name), "kept")
				f.lacks(f.read(name), tiled.MetadataProperty)
			}
		}
	}
}

func TestNewObjectsAndOurComponentsAreWritten(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small(`nextobjectid="9"`, things(`<object id="2" name="Door" x="1" y="2"/><object id="3" name="Gone"/><object id="4"/>`))).Scene
	s.Find("Gone").Destroy()
	for _, name := range []string{"Door", "Rectangle #4"} {
		_, err := s.Find(name).Duplicate()
		f.ok(err)
	}
	_, err := s.Find("Door").AddComponent("Camera", field.Object().With("Follow", field.TextOf("Rectangle #4 2")))
	f.ok(err)
	sign, _ := s.Spawn("Sign", nil)
	sign.SetPosition(fixed.V(1, -2))
	_, err = sign.AddComponent("MapObject", field.Value{})
	f.ok(err)
	f.set(object(s, "Sign"), "Shape", "Text", "Text", "<a>\n%s", "Bold", "true", "Color", "#11223380", "Across", "Right")
	f.has(f.save(s, "m.tmx"), `nextobjectid="12"`, `<object id="9" name="Door 2" x="1" y="2"/>`, `<object id="4"/>`, `name="Objects"`,
		`<object id="11" x="8" y="16" name="Sign" width="48" height="16">`, `<text color="#80112233" bold="1" halign="right">&lt;a&gt;`+"\n%s</text>")
	f.lacks(f.read("m.tmx"), "Gone")
	back := f.reopen(s, "m.tmx")
	f.same("10", fmt.Sprint(scene.Get[*mapobject.MapObject](back.Entity(scene.Get[*stage.Camera](back.Find("Door")).Follow)).Number))
}

func TestAShapeKeepsItsOwnColor(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", things(`<object id="1" name="Zone" width="4" height="4"/>`))).Scene
	f.set(object(s, "Zone"), "Color", "#FF8000")
	f.same("#FF8000", object(f.reopen(s, "m.tmx"), "Zone").Color.String())
}

func TestTemplatesKeepOnlyOverrides(t *testing.T) {
	for name, template := range map[string]string{
		"t/coin.tx": `<template><tileset firstgid="5" source="b.tsx"/><object name="Coin" type="loot" gid="7" width="8" height="8">
			<properties><property name="worth" type="int" value="1"/><property name="ring" type="file" value="a.ogg"/></properties></object></template>`,
		"t/coin.tj": `{"type":"template","tileset":{"firstgid":5,"source":"b.tsx"},"object":{"name":"Coin","type":"loot","gid":7,"width":8,"height":8,
			"properties":[{"name":"worth","type":"int","value":1},{"name":"ring","type":"file","value":"a.ogg"}]}}`,
	} {
		f := newFolder(t)
		f.write(name, template)
		f.write("t/b.tsx", `<tileset name="b" tilewidth="8" tileheight="8" objectalignment="center"><image source="../b.png"/></tileset>`)
		instance := `<object id="1" template="` + name + `" x="8" y="8"`
		shared := f.open("m.tmx", small("", `<tileset firstgid="20" source="t/b.tsx"/>`+things(instance+`/>`))).Scene
		f.has(fmt.Sprint(object(shared, "Coin").Tile())+f.save(shared, "m.tmx"), "102<map", instance+"/>")
		s := f.reopen(f.open("m.tmx", small("", things(instance+`/>`))).Scene, "far/m.scene.json")
		coin, properties := object(s, "Coin"), scene.Get[*mapobject.Properties](s.Find("Coin"))
		extent, _ := stage.Extent(coin.Entity())
		f.same("loot 2 {{0.5 -1.5} {1.5 -0.5}} ../t/a.ogg", fmt.Sprint(coin.Class, " ", coin.Index, " ", extent, " ", properties.Get("ring", field.Value{}).Text))
		f.has(f.save(s, "m.tmx"), instance+"/>")

		f.ok(properties.Set("worth", field.NumberOf(5)))
		f.set(coin, "Size", "16, 8", "FlipX", "true")
		f.has(f.save(s, "m.tmx"), instance+` width="16" height="8" gid="2147483659">`, `name="worth" type="int" value="5"`, `<tileset firstgid="9" source="t/b.tsx"/>`)
		f.lacks(f.read("m.tmx"), "ring")

		f.set(properties, "Rows", "ring: file = ../t/a.ogg") // Tiled cannot take a template's property away.
		f.has(f.save(s, "m.tmx"), `name="Coin" type="loot"`, `value="t/a.ogg"`)
		f.lacks(f.read("m.tmx"), "template=")
	}
}

func TestPropertiesOfEveryTypeAreReadAndWritten(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", `<properties><property name="map" type="float" value="1.50"/></properties>`+things(`<object id="4" name="A"><properties>
		<property name="to" type="object" value="5"/><property name="lost" type="object" value="99"/><property name="bad" type="int" value="x"/>
		<property name="tint" type="color" value="#80ff0000"/><property name="big" type="int" value="9007199254740993"/>
		<property name="bag" type="list"><item type="class" propertytype="Key"><properties><property name="opens" type="object" value="5"/></properties></item></property>
		</properties></object><object id="5" name="B"/>`))).Scene
	before := f.save(s, "m.tmx")
	s = f.reopen(s, "m.scene.json")
	f.same(before, f.saveOver(s, "m.tmx"))
	f.has(before, `"1.50"`, `value="99"`, `type="int" value="x"`, "9007199254740993")
	p := scene.Get[*mapobject.Properties](s.Find("A"))
	f.same("B #FF000080 1.5", fmt.Sprint(p.Get("bag.0.opens", field.Value{}).Text, " ", p.Get("tint", field.Value{}).Text, " ",
		scene.Get[*mapobject.MapProperties](s.Find("L")).Get("map", field.Value{}).Number))

	f.ok(p.Set("bag.0.opens", field.TextOf("A")))
	f.ok(p.Set("tint", field.TextOf("#00FF00")))
	s.Find("B").Destroy()
	f.has(f.save(s, "m.tmx"), `name="opens" type="object" value="4"`, `propertytype="Key"`, `name="to" type="object" value="5"`, `value="#ff00ff00"`)

	f.ok(p.Set("to", field.TextOf("L"))) // Not an object, so it is carried.
	f.same("L", scene.Get[*mapobject.Properties](f.reopen(s, "m.tmx").Find("A")).Get("to", field.Value{}).Text)
	f.ok(p.Set("to", field.TextOf("A")))
	f.ok(p.Set(tiled.MetadataProperty, field.TextOf("mine")))
	f.has(fmt.Sprint(disk.Transact(func(tx *disk.Transaction) error { return tiled.Write(tx, s, "m.tmx", f.path("m.tmx")) })), "rename it")
}

func TestImageLayersAndParallaxAreReadAndWritten(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small(`backgroundcolor="#102030" parallaxoriginx="8"`, sheetA+`<group name="Far" tintcolor="123456" parallaxx="0.5" opacity="0.5">
		<imagelayer name="Sky" parallaxx="0.5" repeatx="1" mode="add"><image source="b.png" trans="ff00ff"/></imagelayer></group>`+csv("L", "1,2,3,4"))).Scene
	sky, lens := scene.Get[*mapobject.ImageLayer](s.Find("Sky")), stage.ViewContext{Center: new(fixed.V(5, 3))}
	f.same("-1 true #FFFFFF80 #FF00FF {3 0} #102030", fmt.Sprint(sky.Order, sky.RepeatX, sky.Tint, sky.ColorKey, lens.ParallaxOffset(sky.Entity()), stage.Background(s, field.White)))
	_, err := layer(s, "L").Grow(image.Rect(-2, 0, 0, 1))
	f.ok(err)
	f.same("{3 0}", fmt.Sprint(lens.ParallaxOffset(sky.Entity())))
	f.set(sky, "Image", "a.png", "RepeatX", "false", "RepeatY", "true", "ColorKey", "#00000000")
	f.set(scene.Get[*stage.Parallax](sky.Entity()), "Factor", "0.25, 2")
	f.has(f.save(s, "m.tmx"), `parallaxoriginx="24"`, `parallaxx="0.25" mode="add"`, `parallaxy="2" repeaty="1"`, `<image source="a.png" width="32" height="16"/>`)
	back := f.reopen(s, "m.tmx")
	f.same(fmt.Sprint(lens.ParallaxOffset(sky.Entity())), fmt.Sprint(lens.ParallaxOffset(back.Find("Sky"))))
}

func TestAnOldImageLayerIsPlacedAndFramedByItsXAndY(t *testing.T) {
	f := newFolder(t)
	file := f.open("m.tmx", small("", `<imagelayer name="Sky" x="16" y="-8" offsety="3"><image source="a.png"/></imagelayer>`))
	f.same("{2 1} {{0 -2} {4 1}}", fmt.Sprint(file.Scene.Find("Sky").Position(), *file.Frame))
	file.Scene.Find("Sky").SetPosition(fixed.V(0, 0))
	f.same("{0 0}", fmt.Sprint(f.reopen(file.Scene, "m.tmx").Find("Sky").Position()))
}

func TestImagesInsideTheFileAreShownAndKept(t *testing.T) {
	f := newFolder(t)
	inside := `<image format="png"><data encoding="base64">` + base64.StdEncoding.EncodeToString([]byte(f.read("a.png"))) + `</data></image>`
	file := f.open("m.tmx", small("", `<tileset firstgid="1" tilewidth="8" tileheight="8">`+inside+`</tileset><tileset firstgid="9" name="c"><tile id="0">`+inside+
		`</tile></tileset>`+csv("L", "8,9,0,0")+`<imagelayer name="Sky">`+inside+`</imagelayer>`))
	want := drawn(layer(f.open("plain.tmx", small("", sheetA+csv("L", "8,0,0,0"))).Scene, "L"), image.Point{})
	s := file.Scene
	for _, name := range []string{"far/m.scene.json", "m.tmj", "other/m.tmx"} {
		file = f.open(name, f.save(s, name))
		s = file.Scene
		f.same(want+"[]", drawn(layer(s, "L"), image.Point{})+fmt.Sprint(file.Check(name)))
	}
	f.same("3", fmt.Sprint(strings.Count(f.read("other/m.tmx"), `<image format="png">`)))
	f.lacks(f.read("other/m.tmx"), tiled.MetadataProperty)
}

func TestTilesAreFittedAndSkewed(t *testing.T) {
	for _, c := range []struct{ attrs, tileset, want string }{
		{"", `tilerendersize="grid"`, "{{1 -2} {2 -1}}"},
		{"", `tilerendersize="grid" fillmode="preserve-aspect-fit"`, "{{1 -1.75} {2 -1.25}}"},
		{`orientation="oblique" skewx="4" skewy="-2"`, "", "{{2 -1.75} {4 -0.75}}"},
	} {
		f := newFolder(t)
		s := f.open("m.tmx", small(c.attrs, `<tileset firstgid="1" tilewidth="16" tileheight="8" `+c.tileset+`><image source="a.png"/></tileset>`+csv("L", "0,0,0,1"))).Scene
		s = f.reopen(f.reopen(s, "m.scene.json"), "m.tmx")
		f.same(c.want, fmt.Sprint(layer(s, "L").PictureOf(image.Pt(1, 1))))
		f.lacks(f.read("m.tmx"), tiled.MetadataProperty)
	}
}

func TestATiledTilesetCanBeAdded(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetA+csv("L", "1,2,3,4"))).Scene
	_, err := layer(s, "L").Tilesets().Add(field.Path(f.write("bad.tsx", "<tileset")), 0, 0)
	f.has(fmt.Sprint(err), "bad.tsx:1:9")
	first, err := layer(s, "L").Tilesets().Add(field.Path(f.write("sets/b.tsj", `{"tilewidth":8,"tileheight":8,"image":"../b.png"}`)), 0, 0)
	f.ok(err)
	f.ok(layer(s, "L").SetTile(image.Point{}, first+7, tile.AsDrawn))
	f.has(f.save(f.reopen(s, "m.scene.json"), "m.tmx"), `<tileset firstgid="9" source="sets/b.tsj"/>`, "16,2,")
	f.lacks(f.read("m.tmx"), tiled.MetadataProperty)
}

func TestObjectsKeepTheirTilesOfASheetThatIsOutOfOrder(t *testing.T) {
	for name, order := range map[string]string{"moved": `"moved": {"2": 5, "5": 2}`, "grown": `"grown": [[2, 2]]`} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("b.tileset.json", `{"format": 1, "columns": 4, "rows": 2, `+order+`}`)
			s := f.open("m.scene.json", `{"entities": [{"name": "L", "components": {"Tilemap": {"Image": "a.png", "Columns": 4, "Rows": 2, "Tiles": ["0"]}},
				"children": [{"name": "Crate", "components": {"MapObject": {"Shape": "Tile", "Tileset": "b.png", "Index": 2}}}]}]}`).Scene
			shown := func(s *scene.Scene) string {
				o := object(s, "Crate")
				sheet := s.Art.Sheet(o.Tileset, 0, 0)
				plot := sheet.CutoutAt(sheet.PlaceOf(o.Index))
				return fmt.Sprint(plot.Path, plot.Box)
			}
			f.has(shown(s), "b.png", ",8)-(")
			f.same(shown(s), shown(f.reopen(s, "m.tmx")))
		})
	}
}

func TestAnimatedTilesBecomeTiledAnimations(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetA+csv("L", "1,2,3,4"))).Scene
	f.set(layer(s, "L"), "AnimatedTiles", "2-3 @4")
	f.has(strings.Join(strings.Fields(f.save(s, "m.tmx")), " "), `<tile id="3"><animation><frame tileid="3" duration="250"/><frame tileid="2" duration="250"/>`)
	s = f.reopen(s, "m.tmx")
	f.set(layer(s, "L"), "AnimatedTiles", "")
	f.lacks(f.save(s, "m.tmx"), "animation")
}

func TestAnEditedMapKeepsItsLineEnds(t *testing.T) {
	f := newFolder(t)
	for _, name := range []string{"m.tmx", "m.tmj"} {
		windows := strings.ReplaceAll(f.save(f.rich().Scene, name), "\n", "\r\n")
		f.same(windows, f.save(f.open(name, windows).Scene, name))
	}
}

// BenchmarkObjects opens and saves a layer of shapes and tiles with properties.
func BenchmarkObjects(b *testing.B) {
	for _, count := range []int{5000, 50_000} {
		var objects strings.Builder
		for i := range count {
			fmt.Fprintf(&objects, `<object id="%d" gid="%d" x="%d" y="%d" width="8" height="8"><properties><property name="n" type="object" value="%d"/></properties></object>`, i+1, i%3, i%300*8, i/300*8, i)
		}
		f := newFolder(b)
		text := small("", things(objects.String()))
		s := f.open("m.tmx", text).Scene
		b.Run(fmt.Sprint(count, "/open"), func(b *testing.B) {
			for b.Loop() {
				f.open("m.tmx", text)
			}
		})
		b.Run(fmt.Sprint(count, "/save"), func(b *testing.B) {
			for b.Loop() {
				f.save(s, "out.tmx")
			}
		})
	}
}
