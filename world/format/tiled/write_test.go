package tiled_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func TestAnUntouchedMapIsWrittenAsItWas(t *testing.T) {
	f := newFolder(t)
	s := f.rich().Scene
	f.same(rich, f.save(s, "again.tmx"))
	f.same(rich, f.save(f.reopen(s, "far/away.scene.json"), "again.tmx"))

	json := f.save(s, "m.tmj")
	f.has(json, `"terrain": [0, -1, 0, 1]`, `"transparentcolor": "#ff00ff"`, `"value": "one\ntwo <3"`, `"hp": 3`, `"y": 0.5`, `"text": " 100% "`, `"future": "yes"`)
	f.same(json, f.save(f.reopen(f.reopen(s, "m.json"), "far/m.tmx"), "m.tmj"))

	odd := strings.ReplaceAll(rich, "\n", "\r\n")
	f.ok(f.open("odd.tmx", odd).Save(f.path("odd.tmx")))
	text, _ := os.ReadFile(f.path("odd.tmx"))
	f.same(odd, string(text))
}

func TestPaintingChangesOnlyThatCell(t *testing.T) {
	f := newFolder(t)
	file := f.rich()
	saved := func() string {
		f.ok(file.Save(f.path("rich.tmx")))
		text, _ := os.ReadFile(f.path("rich.tmx"))
		return string(text)
	}
	f.ok(layer(file.Scene, "Ground").SetTile(image.Pt(1, 1), 102, tile.AsDrawn))
	f.same(strings.Replace(rich, "20,0\n", "20,22\n", 1), saved())
	file.Scene.History.Undo()
	f.same(rich, saved())
}

func TestCompressionIsKept(t *testing.T) {
	for _, compression := range []string{"zlib", "gzip", "zstd"} {
		f := newFolder(t)
		s := f.open("m.tmx", small(`infinite="1"`, sheetA+`<layer name="L"><data encoding="base64" compression="`+compression+`"/></layer>`)).Scene
		f.ok(layer(s, "L").FillRect(3, 3, 29, 13, 5, tile.Turn90))
		for _, name := range []string{"m.tmx", "m.tmj"} {
			f.has(f.save(s, name), `"`+compression+`"`)
			f.same(outline(s), outline(f.reopen(s, name)))
		}
	}
}

func TestSaveAsRewritesEveryPath(t *testing.T) {
	f := newFolder(t)
	f.has(f.save(f.rich().Scene, "sets/m.tmx"),
		`source="../a.png"`, `source="b.tsx"`, `source="../b.png"`, `template="../door.tx"`, `value="../sound/a &amp; b.ogg"`, `target="../out/level.lua"`)
}

func TestGrowingLeftAndUpMovesObjectsWithTheTiles(t *testing.T) {
	const things = `<group><objectgroup><object x="1" y="2"/></objectgroup></group><imagelayer offsetx="1" offsety="2"/>`
	for attrs, want := range map[string][]string{
		"":                        {`x="17" y="10"`, `offsetx="17" offsety="10"`, "0,0,1,0,"},
		`orientation="isometric"`: {`x="17" y="10"`, `offsetx="9" offsety="14"`},
		`infinite="1"`:            {`<object x="1" y="2"`, `offsetx="1" offsety="2"`, `<chunk x="0" y="0" width="16" height="16">1,0,`},
	} {
		f := newFolder(t)
		s := f.open("m.tmx", small(attrs, sheetA+csv("L", "1,0,0,0")+things)).Scene
		_, err := layer(s, "L").Grow(image.Rect(-2, -1, 0, 0))
		f.ok(err)
		f.has(f.save(s, "m.tmx"), want...)
	}
}

func TestMissingArtKeepsEveryGID(t *testing.T) {
	f := newFolder(t)
	f.write("broken.tsx", "<tileset")
	const cells = "\n350,777,\n1500,2147485000\n"
	file := f.open("m.tmx", small("", `<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>
		<tileset firstgid="400" source="broken.tsx"/><tileset firstgid="1000" source="gone.tsx"/>`+csv("L", cells)))
	f.has(fmt.Sprint(file.Check("m.tmx")), "gone.png", "broken.tsx:1:9", "gone.tsx")
	_, err := layer(file.Scene, "L").Tilesets().Add(field.Path(f.path("a.png")), 4, 2)
	f.ok(err)
	text := f.save(f.reopen(file.Scene, "m.scene.json"), "m.tmx")
	f.has(text, cells, `<tileset firstgid="400" source="broken.tsx"/>`, `<tileset firstgid="1000" source="gone.tsx"/>`, `source="a.png"`)
}

func TestCopiesAndTilesetChangesKeepObjectsRight(t *testing.T) {
	f := newFolder(t)
	s := f.rich().Scene
	for _, name := range []string{"Things", "Trees"} {
		_, err := s.Find(name).Duplicate()
		f.ok(err)
	}
	f.ok(scene.Set(layer(s, "Ground"), "MoreTilesets", field.TextOf("")))
	text := f.save(s, "m.tmx")
	f.has(text, `<layer id="8" name="Trees 2"`, `<objectgroup id="9" name="Things 2">`, `<object id="4" gid="`, `nextobjectid="7"`, `source="sets/b.tsx"`)
	f.same("0", fmt.Sprint(len(layer(f.open("m.tmx", text).Scene, "Ground").MoreTilesets)))
	if strings.Count(text, `name="tall"`) != 2 || strings.Count(text, tiled.MetadataProperty) != 1 {
		t.Errorf("a copy should have its layer's properties, and only the removed tileset needs carrying:\n%s", text)
	}
}

func TestEditsInTiledWinOverMetadata(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetA+csv("L", "1,0,0,0")+csv("Top", "0,0,0,0"))).Scene
	s.Find("Top").SetEnabled(false)
	f.ok(scene.Set(layer(s, "Top"), "Solid", field.BoolOf(true)))
	edited := strings.NewReplacer(` visible="0"`, ` opacity="0.2"`, `name="Top"`, `name="Roof"`).Replace(f.save(s, "m.tmx"))
	roof := layer(f.open("m.tmx", edited).Scene, "Roof")
	f.same("true true #FFFFFF33", fmt.Sprint(roof.Entity().Shown(), roof.Solid, roof.Tint))
}

func TestANativeSceneComesBackFromTiled(t *testing.T) {
	for name, fields := range map[string]string{
		"colors":    `"PlaceholderColors":["#FF0000","#00FF00"],"Shape":"Hex","Turns":["1"]`,
		"sheet":     `"Image":"a.png","Columns":4,"Rows":2,"TileSize":2,"BackgroundTiles":"1-2"`,
		"stretched": `"Image":"a.png","Columns":4,"Rows":2,"MoreTilesets":["b.png 2x2","gone.png 3x3"],"Shape":"Isometric"`,
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			s := f.open("s.scene.json", `{"entities":[{"name":"Camera","components":{"Camera":{},"Later":{"a":1}}},{"name":"World","position":[1,2],"children":[
				{"name":"Level","position":[0.25,3],"components":{"Tilemap":{"Tiles":["05","1."],`+fields+`}},"children":[
					{"name":"Hero","position":[1,-1],"components":{"Sprite":{"Image":"b.png"}}},
					{"name":"Shadow","components":{"Tilemap":{"Order":-1,"Tiles":["1"]}}}]}]},
				{"name":"Other","components":{"Tilemap":{"Tiles":["0"]}}}]}`).Scene
			for _, name := range []string{"out/m.tmx", "out/m.tmj"} {
				f.same(outline(s), outline(f.reopen(s, name)))
			}
			// Without the property, the file is what Tiled sees.
			bare := f.open("out/bare.tmx", strings.ReplaceAll(f.save(s, "out/m.tmx"), `name="tilewright"`, `name="other"`)).Scene
			f.same("Shadow", bare.Roots()[0].Name())
			f.same(drawn(layer(s, "Level"), image.Pt(1, 0)), drawn(layer(bare, "Level"), image.Pt(1, 0)))
		})
	}
}

// drawn spells out the pixels that a cell puts on screen.
func drawn(m *tilemap.Tilemap, at image.Point) string {
	face, _ := m.Appearance().Picture(m.Cells().At(at))
	box := m.Appearance().Box(m.Cells().At(at))
	var text strings.Builder
	for y := range box.Dy() {
		for x := range box.Dx() {
			fmt.Fprintf(&text, "%x ", face.Row(y * face.Size.Y / box.Dy())[x*face.Size.X/box.Dx()])
		}
		fmt.Fprintln(&text, box)
	}
	return text.String()
}

func TestAnEditWinsOverANull(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmj", `{"tilewidth":8,"tileheight":8,"layers":[{"type":"tilelayer","name":null}]}`).Scene
	s.Roots()[0].SetName("Ground")
	f.same("Ground", f.reopen(s, "m.tmj").Roots()[0].Name())
}

func TestASceneWithNoTilemapIsRefused(t *testing.T) {
	f := newFolder(t)
	f.has(fmt.Sprint((&format.File{Scene: scene.New(f.dir)}).Save(f.path("m.tmx"))), "m.tmx", "Save As .scene.json")
}

func TestAnyEditsSurviveASave(t *testing.T) {
	f := newFolder(t)
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 1))
		s := f.rich().Scene
		if shapes := []string{`orientation="isometric"`, `orientation="hexagonal" hexsidelength="4" infinite="1"`}; seed%3 > 0 {
			s = f.open("m.tmx", small(shapes[seed%3-1], sheetA+csv("Ground", "1,2,3,4")+csv("Trees", "0,1,0,0"))).Scene
		}
		for range 8 {
			editAtRandom(s, random)
		}
		name := []string{"m.tmx", "sets/m.tmj"}[seed%2]
		if want, got := outline(s), outline(f.reopen(s, name)); want != got {
			t.Logf("seed %d:\n%s", seed, f.save(s, "m.tmx"))
			f.same(want, got)
		}
	}
}

// editAtRandom ignores edits that are refused, as a user would.
func editAtRandom(s *scene.Scene, random *rand.Rand) {
	all := slices.Collect(s.Entities())
	e, other, root := all[random.IntN(len(all))], all[random.IntN(len(all))], layer(s, "Ground")
	layers := root.Layers()
	m, isRoot := layers[random.IntN(len(layers))], root.Entity().Within(e)
	switch random.IntN(12) {
	case 0:
		_ = m.SetTile(image.Pt(random.IntN(4), random.IntN(4)), random.IntN(8), tile.Turn(random.IntN(tile.TurnCount)))
	case 1:
		_, _ = root.Grow(image.Rect(-random.IntN(3), -random.IntN(3), 1, 1))
	case 2:
		_, _ = root.AddLayer()
	case 3:
		if !isRoot {
			e.Destroy()
		}
	case 4:
		if !isRoot {
			_, _ = e.Duplicate()
		}
	case 5:
		// An object or an image among layers would come back inside a layer of its own.
		name, isObject := other.Name(), e.Component(mapobject.Type) != nil
		if !isRoot && !strings.HasPrefix(name, "Sky") && strings.HasPrefix(name, "Things") == isObject {
			_ = e.MoveTo(other, random.IntN(3))
		}
	case 6:
		e.SetHidden(!e.Hidden())
	case 7:
		e.SetEnabled(!e.Enabled())
	case 8:
		e.SetLocalPosition(fixed.V(float64(random.IntN(9))/4, -float64(random.IntN(9))/4))
	case 9:
		sprite, _ := s.Spawn(s.FreeName(`"Hero" <&>`), e)
		_, _ = sprite.AddComponent("Sprite", field.Value{})
	default:
		settings := [][2]string{{"Tint", "#80C0FF7F"}, {"Visible", "false"}, {"Solid", "true"}, {"Order", "-1"}, {"Order", "2"}, {"LadderTiles", "1-3"}, {"TileSize", "2"}, {"Shape", tilemap.Square.Options()[random.IntN(5)]}}
		setting := settings[random.IntN(len(settings))]
		_ = scene.Set(m, setting[0], field.TextOf(setting[1]))
	}
}
