package tiled_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/editor/tileset"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/tile"
)

const sharedXML = "\uFEFF<?xml version='1.0'?>\r\n<tileset name='a' tilewidth='8' tileheight='8'>\r\n\t<image source='a.png'/>\r\n\t<!-- lava -->\r\n" +
	"\t<tile id='2' type='Hot'>\r\n\t\t<properties>\r\n\t\t\t<property name='glow' type='color' value='#ffff0000'/>\r\n\t\t\t<property name='damage' type='float' value='1.5'/>\r\n\t\t</properties>\r\n" +
	"\t\t<objectgroup>\r\n\t\t\t<object id='4' x='0' y='0' width='8' height='8'><ellipse/></object>\r\n\t\t</objectgroup>\r\n\t</tile>\r\n</tileset>\r\n"

const sharedJSON = `{"type": "tileset", "name": "a", "tilewidth": 8, "tileheight": 8, "image": "a.png",
  "tiles": [{"id": 2, "properties": [{"name": "damage", "type": "float", "value": 1.5}]}]}`

// sharing opens a map that names a tileset's file.
func (f folder) sharing(name, text string) (*editor.Editor, *tileset.Tileset) {
	f.write(name, text)
	f.write("m.tmx", small("", `<tileset firstgid="1" source="`+name+`"/>`+csv("L", "1,2,3,4")))
	ed := f.edit("m.tmx")
	return ed, ed.Art.TilesetOf(layer(ed.Scene, "L").Appearance().Tilesets[0])
}

func one(number int) tile.List { return tile.List{{First: number, Last: number}} }

func TestAnEditChangesOnlyItsPartOfASharedTileset(t *testing.T) {
	f := newFolder(t)
	ed, set := f.sharing("a.tsx", sharedXML)
	before := f.read("m.tmx")
	f.ok(set.SetValue(one(2), "damage", field.NumberOf(9)))
	f.ok(ed.Save(""))
	f.same(strings.Replace(sharedXML, `'1.5'`, `"9"`, 1), f.read("a.tsx"))
	f.same(before, f.read("m.tmx"))
	ed.Scene.History.Undo()
	f.ok(ed.Save(""))
	f.same(sharedXML, f.read("a.tsx"))
}

func TestEveryTileEditReachesItsTileset(t *testing.T) {
	for name, text := range map[string]string{"a.tsx": sharedXML, "a.tsj": sharedJSON} {
		f := newFolder(t)
		ed, set := f.sharing(name, text)
		f.ok(set.SetValue(one(0), "note", field.TextOf("a<b\nc")))
		f.ok(set.SetValue(one(2), "damage", field.Value{}))
		f.ok(set.SetPolygons(one(2), append(set.Info(2).Shapes, art.Polygon{{0, .5}, {1, .5}, {1, 1}, {0, 1}}, art.Polygon{{0, 0}, {1, 1}})))
		f.ok(set.Animate(5, []int{5, 6}, 200))
		f.ok(set.SetWeight(one(6), .25))
		f.ok(set.SetCollision(one(7), art.Block))
		land := wt.Must(set.AddTerrainSet("Land", art.Corners))
		f.ok(set.Mark(land, 0, 1, wt.Must(set.AddTerrain(land, "Grass"))))
		f.ok(set.SetTransformations(true, false, false, false))
		f.ok(ed.Save(""))
		f.lacks(f.read("m.tmx"), tiled.MetadataProperty)
		wt.Equal(t, firstSheet(f.edit("m.tmx").Scene).Tileset, set.Sheet().Tileset)
		wt.Equal(t, strings.Contains(f.read(name), "<ellipse/>"), name == "a.tsx")
	}
}

func TestOthersChangesToASharedTilesetStay(t *testing.T) {
	for _, reloads := range []bool{false, true} {
		f := newFolder(t)
		ed, set := f.sharing("a.tsx", sharedXML)
		f.ok(set.SetValue(one(2), "mine", field.BoolOf(true)))
		path := f.write("a.tsx", strings.Replace(sharedXML, "1.5", "4", 1))
		if reloads {
			ed.FileChanged(field.Path(path))
		}
		f.ok(ed.Save(""))
		values := firstSheet(f.edit("m.tmx").Scene).Tileset.Tiles[2].Values
		f.same("4 true", string(values["damage"])+" "+string(values["mine"]))
		f.lacks(f.read("m.tmx"), tiled.MetadataProperty)
	}
}

func TestAnEditThatAnOlderVersionKeptInTheMapMovesToTheTileset(t *testing.T) {
	f := newFolder(t)
	f.write("a.tsx", sharedXML)
	f.write("m.tmx", small("", `<properties><property name="tilewright">{"edits": {"a.png": {"set": {"tiles": {"1": {"values": {"old": 7}}}}}}}</property></properties>`+
		`<tileset firstgid="1" source="a.tsx"/>`+csv("L", "1,2,3,4")))
	ed := f.edit("m.tmx")
	f.ok(ed.Save(""))
	f.same(sharedXML, f.read("a.tsx"))
	f.ok(layer(ed.Scene, "L").SetTile(image.Point{}, 1, tile.AsDrawn))
	f.ok(ed.Save(""))
	f.has(f.read("a.tsx"), `<property name="old" type="int" value="7"/>`)
	f.lacks(f.read("m.tmx"), tiled.MetadataProperty)
}

func TestSolidTilesGetShapesThatOpeningTakesOff(t *testing.T) {
	f := newFolder(t)
	s := f.noisy(image.Pt(32, 32), `{"columns": 4, "rows": 4}`, `"Tiles": ["01234"], "BackgroundTiles": "0", "OneWayTiles": "2", "SlopeUpTiles": "3", "LadderTiles": "4"`)
	text := f.save(s, "m.tmx")
	seen, whole := firstSheet(f.asOthersSee(text)).Tileset.Tiles, []art.Polygon{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}
	wt.Equal(t, [][]art.Polygon{seen[0].Shapes, seen[1].Shapes, seen[2].Shapes, seen[3].Shapes, seen[4].Shapes}, [][]art.Polygon{nil, whole, whole, {{{1, 0}, {1, 1}, {0, 1}}}, nil})
	f.same("true true true", string(seen[1].Values["collides"])+" "+string(seen[2].Values["oneWay"])+" "+string(seen[4].Values["ladder"]))
	f.same(outline(s), outline(f.open("m.tmx", text).Scene))
	wt.Equal(t, layer(f.open("m.tmx", strings.Replace(text, `"solid" type="bool" value="true"`, `"solid" type="bool" value="false"`, 1)).Scene, "L").Solid, false)

	plain := small("", sheetA+csv("L", "1,2,0,0"))
	s = f.open("m.tmx", plain).Scene
	wt.Set(t, layer(s, "L"), "Solid", "true")
	f.has(f.saveOver(s, "m.tmx"), `name="collides"`)
	s = f.open("m.tmx", f.read("m.tmx")).Scene
	wt.Equal(t, len(firstSheet(s).Tileset.Tiles), 0)
	wt.Set(t, layer(s, "L"), "Solid", "false")
	f.lacks(f.saveOver(s, "m.tmx"), "properties")
}

func TestWaterIsAnimatedAndWallsFollowTheirNeighbors(t *testing.T) {
	f := newFolder(t)
	s := f.noisy(image.Pt(128, 96), `{"layout": "A1", "tiles": {"4": {"collision": "Wall"}}}`, `"Collision": "Tileset", "Tiles": [".4", "44"]`)
	seen := f.asOthersSee(f.save(s, "m.tmx"))
	for _, steps := range []int{0, 30, 60, 90} {
		s.Clock, seen.Clock = steps, steps
		wt.Equal(t, pixelsOf(seen), pixelsOf(s))
	}
	corner := layer(seen, "L").Appearance().Info(layer(seen, "L").GetTile(image.Pt(1, 1)))
	wt.Equal(t, corner.Shapes, []art.Polygon{{{0, 0}, {.25, 0}, {.25, .25}, {0, .25}}})
}

func TestMapsShareBakedImagesAndTilesetsHaveTheirOwnNames(t *testing.T) {
	f := newFolder(t)
	f.write("sub/n.png", f.read("a.png"))
	for name, rows := range map[string]string{"one.tmx": `["01"]`, "two.tmx": `["2", "2"]`} {
		text := f.save(f.noisy(image.Pt(128, 96), `{"layout": "A2"}`, `"MoreTilesets": ["sub/n.png 8x4"], "Tiles": `+rows), name)
		f.has(text, `name="n"`, `name="n-2"`, `name="n-pieces"`)
	}
	var names []string
	for _, path := range wt.Must(filepath.Glob(f.path("*baked*"))) {
		names = append(names, filepath.Base(path))
	}
	wt.Equal(t, names, []string{"n-pieces.baked-8x8.png", "n.baked-8x8.png", "n_sub_8by4.baked-8x8.png"})
	before := wt.Must(os.Stat(f.path(names[0])))
	f.save(f.open("one.tmx", f.read("one.tmx")).Scene, "three.tmx")
	wt.Equal(t, os.SameFile(before, wt.Must(os.Stat(f.path(names[0])))), true)
}

func TestATileEditedInTiledWinsOverItsTilesetFile(t *testing.T) {
	f := newFolder(t)
	text := f.save(f.noisy(image.Pt(32, 32), `{"columns": 4, "rows": 4, "tiles": {"1": {"values": {"hp": 3}, "variants": [2]}}}`, `"Tiles": ["0"]`), "m.tmx")
	s := f.reopen(f.open("m.tmx", strings.Replace(text, `value="3"`, `value="4"`, 1)).Scene, "m.tmx")
	wt.Equal(t, string(firstSheet(s).Tileset.Tiles[1].Values["hp"]), "4")
	wt.Equal(t, firstSheet(s).Tileset.Tiles[1].Variants, []int{2})
}
