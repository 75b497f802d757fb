package editor_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
)

// twoSheets has a tile from the second row of 10×10 tiles of 2 pixels, and one from the tileset after that.
func twoSheets(t *testing.T, sidecar, fields string) *editor.Editor {
	dir := t.TempDir()
	Image(t, dir, "land.png", 20, 20)
	Image(t, dir, "props.png", 4, 4)
	if sidecar != "" {
		Write(t, dir, "land.tileset.json", sidecar)
	}
	return OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "land.png", `+fields+` "MoreTilesets": ["props.png 2x2"], "Tiles": ["b`+string(tile.Rune(101))+`"]}}},
		{"name": "Hero", "components": {"Sprite": {"Image": "land.png"}}}`)
}

// origins says where on which image each of the first cells comes from.
func origins(ed *editor.Editor) (all []string) {
	m := On[*tilemap.Tilemap](ed, "Level")
	for x := range m.Width() {
		number := m.GetTile(image.Pt(x, 0))
		if set, ok := m.Appearance().TilesetOf(number); ok {
			all = append(all, set.Title()+set.PlaceOf(number).String()+set.Sheet.TileSize.String())
		}
	}
	return all
}

var asPainted = []string{"land(1,1)(2,2)", "props(1,0)(2,2)"}

func TestASheetGrowsWhileItsSceneIsClosed(t *testing.T) {
	for sidecar, fields := range map[string]string{"": `"Columns": 10, "Rows": 10,`, `{"tileWidth": 2, "tileHeight": 2}`: "", `{"columns": 10, "rows": 10}`: ""} {
		for _, size := range []image.Point{{26, 20}, {20, 26}, {24, 30}} {
			ed := twoSheets(t, sidecar, fields)
			dir, first := ed.Scene.Dir, field.Path(ed.Path())
			second := field.Path(filepath.Join(dir, "second.scene.json"))
			OK(t, ed.Save(first))
			OK(t, ed.Save(second))
			for _, path := range []field.Path{first, first, second, first} { // The second scene misses a size.
				if path == second {
					size.X += 2
				}
				Image(t, dir, "land.png", size.X, size.Y)
				OK(t, ed.Open(path))
				Equal(t, origins(ed), asPainted)
				Equal(t, On[*tilemap.Tilemap](ed, "Level").Appearance().Tilesets[0].Count, size.X*size.Y/4)
				OK(t, ed.Save(""))
			}
		}
	}
}

func TestHalfWrittenFilesKeepTheOldArt(t *testing.T) {
	ed := twoSheets(t, `{"tileWidth": 2, "tileHeight": 2}`, "")
	Equal(t, origins(ed), asPainted)
	for _, name := range []string{"land.png", "land.tileset.json"} {
		whole := Must(os.ReadFile(filepath.Join(ed.Scene.Dir, name)))
		_, err := ed.ReloadArt(Write(t, ed.Scene.Dir, name, string(whole[:len(whole)/2])))
		Fails(t, err, name)
		Equal(t, origins(ed), asPainted)
	}
	path := filepath.Join(ed.Scene.Dir, "land.png")
	OK(t, os.Remove(path))
	Must(ed.ReloadArt(field.Path(path)))
	Must(ed.ReloadArt(Image(t, ed.Scene.Dir, "land.png", 26, 20)))
	Equal(t, origins(ed), asPainted)
}

func entityDrag(t *testing.T, dir, name string) (from, to field.Path) {
	from, to = field.Path(filepath.Join(dir, name)), field.Path(filepath.Join(dir, "art", name))
	OK(t, os.MkdirAll(filepath.Join(dir, "art"), 0o777))
	OK(t, os.Rename(string(from), string(to)))
	return from, to
}

func TestRelink(t *testing.T) {
	ed := twoSheets(t, `{"tileWidth": 2, "tileHeight": 2}`, "")
	OK(t, ed.Save(""))
	from, to := entityDrag(t, ed.Scene.Dir, "land.png")
	OK(t, ed.Open(field.Path(ed.Path())))
	before := Text(ed.Scene)
	Equal(t, artfiles.FindMoved(from, []field.Path{"/a/props.png", to, from}), to)
	Fails(t, ed.Art.Relink(from, "/nowhere.png"), "no such file")
	Fails(t, ed.Art.Relink(from+"x", to), "does not use land.pngx")
	OK(t, ed.Art.Relink(from, to))
	Equal(t, On[*stage.Sprite](ed, "Hero").Image, to)
	ed.Undo()
	Equal(t, Text(ed.Scene), before)
	ed.Redo()
	OK(t, ed.Art.Relink(entityDrag(t, ed.Scene.Dir, "props.png")))
	OK(t, ed.Save(""))
	OK(t, ed.Open(field.Path(ed.Path())))
	Equal(t, origins(ed), asPainted)
	Equal(t, len(ed.Check()), 0)
}

const landTileset = `<tileset name="land" tilewidth="2" tileheight="2" tilecount="100" columns="10"><image source="land.png" width="20" height="20"/></tileset>`

func tiledMap(t *testing.T, tileset string) *editor.Editor {
	dir := t.TempDir()
	Image(t, dir, "land.png", 20, 20)
	Write(t, dir, "land.tsx", landTileset)
	ed := Must(editor.New(dir))
	OK(t, ed.Open(Write(t, dir, "map.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">`+
		strings.Replace(tileset, "<tileset", `<tileset firstgid="1"`, 1)+`<layer name="Level" width="1" height="1"><data encoding="csv">12</data></layer></map>`)))
	return ed
}

func TestRelinkInATiledMap(t *testing.T) {
	for _, tileset := range []string{landTileset, `<tileset source="land.tsx"/>`} {
		ed := tiledMap(t, tileset)
		from, to := entityDrag(t, ed.Scene.Dir, "land.png")
		OK(t, ed.Open(field.Path(ed.Path())))
		OK(t, ed.Art.Relink(from, to))
		OK(t, ed.Save(""))
		OK(t, ed.Open(field.Path(ed.Path())))
		Equal(t, origins(ed), asPainted[:1])
		Equal(t, len(ed.Check()), 0)
	}
}

func TestATiledTilesetReloads(t *testing.T) {
	ed := tiledMap(t, `<tileset source="land.tsx"/>`)
	path := Write(t, ed.Scene.Dir, "land.tsx", landTileset[:40])
	Equal(t, ed.ArtFiles()[len(ed.ArtFiles())-1], path)
	_, err := ed.ReloadArt(path)
	Fails(t, err, "land.tsx")
	Must(ed.ReloadArt(Write(t, ed.Scene.Dir, "land.tsx", strings.Replace(landTileset, "</", `<tile id="11"><animation><frame tileid="3" duration="50"/></animation></tile></`, 1))))
	Equal(t, ed.Tilemap().Appearance().Info(11).Frames, []art.Frame{{Tile: 3, Milliseconds: 50}})
	Equal(t, ed.Modified(), false)
}

func TestAReloadedTiledTilesetBringsItsTypedValues(t *testing.T) {
	ed := tiledMap(t, `<tileset source="land.tsx"/>`)
	for _, item := range []string{"first", "second"} { // A list is not among the tileset's own values.
		tile := `<tile id="11"><properties><property name="loot" type="list"><item value="` + item + `"/></property></properties></tile></`
		path := Write(t, ed.Scene.Dir, "land.tsx", strings.Replace(landTileset, "</", tile, 1))
		Must(ed.ReloadArt(path))
		Equal(t, ed.Tilemap().ValueOf(11, "loot.0", field.Value{}).Text, item)
		version := ed.Scene.Version()
		Must(ed.ReloadArt(path))
		Equal(t, ed.Scene.Version(), version)
	}
	ed.Scene.History.Undo()
	Equal(t, ed.Tilemap().ValueOf(11, "loot.0", field.Value{}).Text, "first")
}

func TestUndoingAWideningKeepsTheMapsLook(t *testing.T) {
	for sidecar, fields := range map[string]string{"": `"Columns": 10, "Rows": 10,`, `{"tileWidth": 2, "tileHeight": 2}`: ""} {
		ed := twoSheets(t, sidecar, fields)
		has := func(tiles int) {
			t.Helper()
			Equal(t, origins(ed), asPainted)
			Equal(t, On[*tilemap.Tilemap](ed, "Level").Appearance().Tilesets[0].Count, tiles)
		}
		has(100)
		Must(ed.ReloadArt(Image(t, ed.Scene.Dir, "land.png", 26, 20)))
		has(130)
		ed.Undo()
		has(100)
		ed.Redo()
		has(130)
		ed.Undo()
		OK(t, ed.Save(""))
		OK(t, ed.Open(field.Path(ed.Path())))
		has(130)
		ed.Undo()
		has(130)
	}
}
