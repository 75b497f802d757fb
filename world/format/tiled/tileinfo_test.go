package tiled_test

import (
	"os"
	"strings"
	"testing"

	"tilewright/world/game"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

func sheetWith(inside string) string {
	return `<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.png"/>` + inside + `</tileset>`
}

func firstSheet(s *scene.Scene) *art.Sheet { return layer(s, "L").Appearance().Tilesets[0].Sheet }

const described = `<tile id="2" probability="0.25">
<properties><property name="cost" type="int" value="3"/><property name="wet" type="bool" value="true"/><property name="sound" value="a &amp; b"/>
<property name="foe" type="class"><properties><property name="hp" type="float" value="1.5"/></properties></property></properties>
<objectgroup><object x="2" y="4" width="4" height="2"/><object x="4" y="0" width="4" height="2" rotation="90"/>
<object x="1" y="1"><polygon points="0,0 7,0 -1,3"/></object><object x="1" y="1"><point/></object></objectgroup>
<animation><frame tileid="2" duration="100"/><frame tileid="99" duration="1"/><frame tileid="3" duration="250"/></animation></tile>
<tile id="3"><objectgroup><object width="8" height="4"><ellipse/></object></objectgroup></tile>
<wangsets><wangset name="S" type="corner"><wangcolor name="A" color="#ff0000"/><wangtile tileid="1" wangid="0,1,0,0,0,1,0,7"/></wangset></wangsets>`

func TestTilesBringTheirInformation(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetWith(described)+csv("L", "1,2,3,4"))).Scene
	for _, s := range []*scene.Scene{s, f.reopen(s, "m.tmj"), f.reopen(s, "m.scene.json")} {
		def := firstSheet(s).Tileset
		wt.Equal(t, def.Tiles[2], art.TileInfo{
			Weight: new(0.25), Frames: []art.Frame{{Tile: 2, Milliseconds: 100}, {Tile: 3, Milliseconds: 250}},
			Values: map[string]jsontext.Value{"cost": []byte("3"), "wet": []byte("true"), "sound": []byte(`"a & b"`), "foe.hp": []byte("1.5")},
			Shapes: []art.Polygon{{{.25, .5}, {.75, .5}, {.75, .75}, {.25, .75}}, {{.5, 0}, {.5, .5}, {.25, .5}, {.25, 0}}, {{.125, .125}, {1, .125}, {0, .5}}},
		})
		ellipse := def.Tiles[3].Shapes[0]
		wt.Equal(t, art.Polygon{ellipse[0], ellipse[4], ellipse[8]}, art.Polygon{{1, .25}, {.5, .5}, {0, .25}})
	}
	if text := f.save(s, "again.tmx"); strings.Contains(text, "tilewright") {
		t.Errorf("what the tileset says is carried too:\n%s", text)
	}
}

func TestEveryFormOfTerrains(t *testing.T) {
	for _, c := range []struct {
		xml   string
		kind  art.TerrainKind
		marks [8]int
	}{
		{described, art.Corners, [8]int{1: 1, 5: 1}},
		{`<terraintypes><terrain name="A"/><terrain name="B"/></terraintypes><tile id="1" terrain="0,1,,1"/>`, art.Corners, [8]int{7: 1, 1: 2, 3: 2}},
		{`<wangsets><wangset><wangedgecolor name="A"/><wangedgecolor/><wangtile tileid="1" wangid="0x1000102"/></wangset></wangsets>`, art.Edges, [8]int{0: 2, 2: 1, 6: 1}},
		{`<wangsets><wangset><wangedgecolor name="A"/><wangcornercolor/><wangtile tileid="1" wangid="0x10000011"/></wangset></wangsets>`, art.Mixed, [8]int{0: 1, 1: 2, 7: 2}},
	} {
		f := newFolder(t)
		s := f.open("m.tmx", small("", sheetWith(c.xml)+csv("L", "1,2,3,4"))).Scene
		for _, s := range []*scene.Scene{s, f.reopen(s, "m.tmj")} {
			set := firstSheet(s).Tileset.Terrains[0]
			wt.Equal(t, set.Kind, c.kind)
			wt.Equal(t, set.Terrains[0], art.Terrain{Name: "A", Color: "#FF0000"})
			wt.Equal(t, set.Marks, map[int][8]int{1: c.marks})
		}
	}
}

func TestEditsToAnImportedTilesetSurvive(t *testing.T) {
	for name, edit := range map[string]func(art.Tileset) *art.Tileset{
		"collision": func(t art.Tileset) *art.Tileset {
			return t.WithTiles([]int{0, 2}, func(info *art.TileInfo) { info.Collision = art.Block })
		},
		"cleared": func(t art.Tileset) *art.Tileset { t.Tiles, t.Terrains = nil, nil; return &t },
		"run":     func(t art.Tileset) *art.Tileset { t.Runs = []art.Run{{Pieces: make([]int, 16)}}; return &t },
		"sliced": func(t art.Tileset) *art.Tileset {
			t.TileWidth, t.TileHeight, t.Spacing = 6, 6, 1
			return &t
		},
		"fewer rows": func(t art.Tileset) *art.Tileset { t.Rows = 1; return &t },
		"offset":     func(t art.Tileset) *art.Tileset { t.Offset = [2]int{1, 2}; return &t },
	} {
		for _, ref := range []string{sheetWith(described), `<tileset firstgid="1" source="a.tsx"/>`} {
			t.Run(name, func(t *testing.T) {
				f := newFolder(t)
				tsx := f.write("a.tsx", sheetWith(described))
				s := f.open("m.tmx", small("", ref+csv("L", "1,2,3,4"))).Scene
				f.ok(tilemap.EditTileset(s, firstSheet(s).Name, func(t art.Tileset) (*art.Tileset, error) { return edit(t), nil }))
				again := f.reopen(f.reopen(s, "m.tmx"), "m.tmj")
				wt.Equal(t, wt.Must(firstSheet(again).Tileset.Encode("")).Equal(wt.Must(firstSheet(s).Tileset.Encode(""))), true)
				wt.Equal(t, layer(again, "L").Tiles(), layer(s, "L").Tiles())
				belongsInFile := strings.Contains(ref, "a.tsx") && (name == "collision" || name == "cleared")
				wt.Equal(t, string(wt.Must(os.ReadFile(tsx))) != sheetWith(described), belongsInFile)
			})
		}
	}
}

func TestALaterEditInTiledShowsBesideOurs(t *testing.T) {
	f := newFolder(t)
	f.write("a.tsx", sheetWith(described))
	s := f.open("m.tmx", small("", `<tileset firstgid="1" source="a.tsx"/>`+csv("L", "1,2,3,4"))).Scene
	f.ok(layer(s, "L").Tilesets().EditTiles([]int{2}, func(info *art.TileInfo) { info.Collision = art.Block }))
	text := f.save(s, "m.tmx")
	f.write("a.tsx", strings.Replace(f.read("a.tsx"), "0.25", "4", 1))
	info := layer(f.open("m.tmx", text).Scene, "L").Appearance().Info(2)
	wt.Equal(t, info.Collision, art.Block)
	wt.Equal(t, *info.Weight, 4)
}

func TestPreservedDataIsNoPartOfTheGamesHash(t *testing.T) {
	f := newFolder(t)
	hash := func(inside string) uint64 {
		return game.New(f.open("m.tmx", small("", inside+sheetA+csv("L", "1,2,3,4"))).Scene, nil).Hash()
	}
	wt.Equal(t, hash(`<editorsettings><export target="a.lua"/></editorsettings>`), hash(""))
}
