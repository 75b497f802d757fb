package engines

import (
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/tile"
)

// writeArt writes an opaque, grainy gradient, in which no two tiles or flips look alike.
func writeArt(t testing.TB, dir, name string, width, height int) {
	noise, random := art.NewPicture(image.Pt(width, height)), rand.New(rand.NewPCG(uint64(width), uint64(height)))
	for i := range noise.Pix {
		noise.Pix[i] = 0xFF000000 | uint32(uint8(i%width*7))<<16 | uint32(uint8(i/width*7))<<8 | random.Uint32N(8)
	}
	var data strings.Builder
	wt.OK(t, png.Encode(&data, noise))
	wt.Write(t, dir, name, data.String())
}

func openMap(t testing.TB, path field.Path) *editor.Editor {
	ed := wt.Must(editor.New(filepath.Dir(string(path))))
	wt.OK(t, ed.Open(path))
	return ed
}

// openEverything opens a copy of a map that has one of everything.
func openEverything(t testing.TB) (ed *editor.Editor, dir string) {
	dir = t.TempDir()
	for _, name := range []string{"everything.tmx", "everything.tsx", "everything.tx"} {
		wt.Write(t, dir, name, read("testdata", name))
	}
	writeArt(t, dir, "land.png", 20, 20)
	writeArt(t, dir, "tree.png", 8, 16)
	return openMap(t, in(dir, "everything.tmx")), dir
}

func in(dir, name string) field.Path { return field.Path(filepath.Join(dir, name)) }

func read(dir, name string) string { return string(wt.Must(os.ReadFile(filepath.Join(dir, name)))) }

func assertHas(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestLayerFilesListCellsObjectsAndTiles(t *testing.T) {
	ed, dir := openEverything(t)
	wt.OK(t, ed.ExportMap(in(dir, "a.layers.json"), false))
	file := wt.Must(disk.OS.ReadJSON(filepath.Join(dir, "a.layers.json")))
	layers, tiles := file.Get("layers").Items, file.Get("tilesets").Items[0].Get("tiles").Items
	wt.Equal(t, read(dir, layers[0].Get("cells").Text), "1,2147483650,3\n8,0,536870916\n")
	for want, got := range map[string]field.Value{
		`{"name": "Far/Sky", "visible": false, "x": 3, "y": -2.25, "parallax": [0.5, 1]}`:              layers[1],
		`{"opacity": 0.5, "tint": "#00FF00", "image": "a.layers.Ground.png"}`:                          layers[0],
		`{"class": "Chest", "gid": 3, "x": 8, "y": 16, "properties": {"gold": 5, "opens": {"id": 2}}}`: layers[2].Get("objects").Items[0],
		`{"class": "Tree", "shape": "tile"}`:                                                           layers[2].Get("objects").Items[7],
		`{"gid": 2, "shapes": [[[0, 0], [8, 0], [8, 2], [0, 2]]]}`:                                     tiles[1],
		`{"gid": 3, "frames": [{"gid": 4, "milliseconds": 250}, {"gid": 1, "milliseconds": 1000}]}`:    tiles[2],
	} {
		for name, value := range wt.JSON(want).Members {
			if !got.Get(name).Equal(value) {
				t.Errorf("%s lacks %s", disk.FormatJSON(got), want)
			}
		}
	}
}

func TestAnExportReplacesOnlyAnEarlierExport(t *testing.T) {
	ed, dir := openEverything(t)
	for _, extension := range format.ExportExtensions() {
		mine := wt.Write(t, dir, "main"+extension, "my own work")
		wt.Fails(t, ed.ExportMap(mine, false), "only an earlier export")
		wt.Fails(t, ed.ExportOnSave(mine, false), "only an earlier export")
		wt.Equal(t, read(dir, "main"+extension), "my own work")
		wt.OK(t, ed.ExportMap(in(dir, "twice"+extension), false))
		wt.OK(t, ed.ExportMap(in(dir, "twice"+extension), false))
	}
	wt.Fails(t, ed.ExportMap(in(dir, "land.png"), false), "must end in")

	// A picture of one export has become the scene's own art.
	wt.OK(t, ed.Art.Relink(in(dir, "tree.png"), in(dir, "twice.layers.Ground.png")))
	before := read(dir, "twice.layers.json")
	wt.Fails(t, ed.ExportMap(in(dir, "twice.layers.json"), false), "which the scene uses")
	wt.Equal(t, read(dir, "twice.layers.json"), before)
}

func TestAnExportWithAVeryLongLineCanBeReplaced(t *testing.T) {
	dir := t.TempDir()
	ed := openMap(t, wt.Write(t, dir, "road.tmx", `<map width="1" height="1" tilewidth="16" tileheight="16">
		<layer name="Level" width="1" height="1"><data encoding="csv">0</data></layer>
		<objectgroup name="Roads"><object id="1" x="0" y="0"><polyline points="`+strings.Repeat("1000.125,1000.125 2000.125,2000.125 ", 1200)+`0,0"/></object></objectgroup></map>`))
	wt.OK(t, ed.ExportMap(in(dir, "road.tscn"), false))
	wt.OK(t, ed.ExportMap(in(dir, "road.tscn"), false))
}

func TestAnEditedExportIsKept(t *testing.T) {
	for _, c := range []struct{ export, edited string }{
		{"out.tscn", "out_everything.tscn"},
		{"out.tscn", "out.tscn"},
		{"out.lua", "out_everything.lua"},
		{"out.layers.json", "out_everything.layers.json"},
		{"out.layers.json", "out_everything.layers.Ground.csv"},
		{"out.layers.json", "out_everything.layers.Ground.png"},
	} {
		_, dir := openEverything(t)
		ed := openMap(t, wt.Write(t, dir, "a.world", `{"maps": [{"fileName": "everything.tmx", "x": 0, "y": 0}]}`))
		wt.OK(t, ed.ExportMap(in(dir, c.export), false))
		edited := read(dir, c.edited) + "\n[node name=\"Mine\" type=\"Node\" parent=\".\"]\n"
		wt.Write(t, dir, c.edited, edited)
		wt.Fails(t, ed.ExportMap(in(dir, c.export), false), c.edited+": this file was edited")
		wt.Equal(t, read(dir, c.edited), edited)
		wt.OK(t, os.Remove(filepath.Join(dir, c.edited)))
		wt.OK(t, ed.ExportMap(in(dir, c.export), false))
	}
}

func TestOtherLineEndsAreNoEdit(t *testing.T) {
	ed, dir := openEverything(t)
	wt.OK(t, ed.ExportMap(in(dir, "out.tscn"), false))
	wt.Write(t, dir, "out.tscn", strings.ReplaceAll(read(dir, "out.tscn"), "\n", "\r\n"))
	wt.OK(t, ed.Tilemap().SetTile(image.Point{}, 3, tile.AsDrawn))
	wt.OK(t, ed.ExportMap(in(dir, "out.tscn"), false))
	wt.Equal(t, len(wt.Must(filepath.Glob(filepath.Join(dir, "*.kept")))), 0)
}

func TestAnExportWithNoChecksumsIsCopiedOnce(t *testing.T) {
	ed, dir := openEverything(t)
	const old = "return { luaversion = \"5.1\", mine = true }"
	out := wt.Write(t, dir, "out.lua", old)
	for number := range 2 {
		wt.OK(t, ed.Tilemap().SetTile(image.Point{}, number, tile.AsDrawn))
		wt.OK(t, ed.ExportMap(out, false))
	}
	wt.Equal(t, wt.Must(filepath.Glob(filepath.Join(dir, "*.kept"))), []string{string(out) + ".1.kept"})
	wt.Equal(t, read(dir, "out.lua.1.kept"), old)
	assertHas(t, fmt.Sprint(ed.Log.Lines), "kept as out.lua.1.kept")
}

func TestStoredChecksumsStillTellAnEdit(t *testing.T) {
	dir := t.TempDir()
	wt.OK(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "testdata", "format1g", "exports"))))
	ed, exported := openMap(t, in(dir, "level.scene.json")), read(dir, "level.lua")
	wt.OK(t, ed.Tilemap().SetTile(image.Point{}, 1, tile.AsDrawn))
	wt.Fails(t, ed.ExportMap(wt.Write(t, dir, "level.lua", exported+"-- Mine."), false), "was edited")
	wt.OK(t, ed.ExportMap(wt.Write(t, dir, "level.lua", exported), false))
}

func TestEverySaveExportsWithTheSceneOrNotAtAll(t *testing.T) {
	ed, dir := openEverything(t)
	out := in(dir, "out.layers.json")
	wt.OK(t, ed.ExportOnSave(out, false))
	ed.Undo()
	wt.Equal(t, len(ed.ExportsOnSave()), 0)
	ed.Redo()
	wt.OK(t, ed.Save(""))

	ed = openMap(t, in(dir, "everything.tmx"))
	wt.OK(t, ed.Tilemap().SetTile(image.Point{}, 3, tile.AsDrawn))
	wt.OK(t, ed.Save(""))
	assertHas(t, read(dir, "out.layers.Ground.csv"), "4,2147483650,3\n")

	saved := read(dir, "everything.tmx")
	wt.Write(t, dir, "out.layers.json", "someone's notes")
	wt.OK(t, ed.Tilemap().SetTile(image.Point{}, 0, tile.AsDrawn))
	wt.Fails(t, ed.Save(""), "nothing was saved")
	wt.Equal(t, read(dir, "everything.tmx"), saved)

	wt.OK(t, ed.Save(in(dir, "copy.scene.json"))) // Another scene has no exports.
	wt.OK(t, ed.Open(in(dir, "everything.tmx")))
	wt.OK(t, ed.StopExportOnSave(out))
	wt.OK(t, ed.Save(""))
	wt.Equal(t, read(dir, "out.layers.json"), "someone's notes")
}

func TestStoredExportsOnSaveStillRun(t *testing.T) {
	dir := t.TempDir()
	wt.OK(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "testdata", "format1d", "exports"))))
	wt.OK(t, openMap(t, in(dir, "level.scene.json")).Save(""))
	assertHas(t, read(dir, "level.lua"), "1,2,\n0,1")
	assertHas(t, read(dir, "level.tscn"), "TileMapLayer")
}

func TestPhaserGetsDefaultsPlainLayersAndWholeTilesets(t *testing.T) {
	_, dir := openEverything(t)
	wt.Write(t, dir, "game.tiled-project", `{"propertyTypes": [{"id": 1, "name": "Enemy", "type": "class", "useAs": ["object"],
		"members": [{"name": "hp", "type": "int", "value": 10}, {"name": "speed", "type": "int", "value": 2}]}]}`)
	ed := openMap(t, wt.Write(t, dir, "cave.tmx", `<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="everything.tsx"/>
		<layer name="Rock" width="2" height="1"><data encoding="base64">BAAAAAEAAAA=</data></layer>
		<objectgroup><object id="1" type="Enemy"><properties><property name="speed" type="int" value="5"/></properties></object></objectgroup></map>`))
	wt.OK(t, ed.ExportMap(in(dir, "cave.phaser.json"), false))
	file := wt.Must(disk.OS.ReadJSON(filepath.Join(dir, "cave.phaser.json")))
	tileset, layers := file.Get("tilesets").Items[0], file.Get("layers").Items
	wt.Equal(t, []bool{tileset.Has("source"), tileset.Has("image"), layers[0].Get("data").Equal(wt.JSON("[4, 1]"))}, []bool{false, true, true})
	fields := map[string]float64{}
	for _, p := range layers[1].Get("objects").Items[0].Get("properties").Items {
		fields[p.Get("name").Text] = p.Get("value").Number
	}
	wt.Equal(t, fields, map[string]float64{"hp": 10, "speed": 5})
	wt.OK(t, ed.Save(in(dir, "again.tmx")))
	if saved := read(dir, "again.tmx"); strings.Contains(saved, `"hp"`) || !strings.Contains(saved, "everything.tsx") {
		t.Errorf("the export changed the scene:\n%s", saved)
	}
}

func TestALinkToAnotherLevelNamesItsTargetsID(t *testing.T) {
	dir := t.TempDir()
	const level = `{"entities": [{"name": "Ground", "components": {"Tilemap": {"PlaceholderColors": ["#888"], "Tiles": ["00"]}}, "children": [%s]}]}`
	wt.Write(t, dir, "cave.scene.json", fmt.Sprintf(level, `{"name": "Exit", "anchor": "exit-42", "components": {"MapObject": {}}}`))
	wt.Write(t, dir, "town.scene.json", fmt.Sprintf(level, `{"name": "Door", "components": {"MapObject": {}, "Properties": {"Rows": ["to: object = cave.scene.json#exit-42"]}}}`))
	ed := openMap(t, wt.Write(t, dir, "a.world", `{"maps": [{"fileName": "town.scene.json", "x": 0, "y": 0}, {"fileName": "cave.scene.json", "x": 32, "y": 0}]}`))
	wt.OK(t, ed.ExportMap(in(dir, "out.phaser.json"), false))
	layers := wt.Must(disk.OS.ReadJSON(filepath.Join(dir, "out_cave.phaser.json"))).Get("layers").Items
	exit := layers[len(layers)-1].Get("objects").Items[0]
	assertHas(t, read(dir, "out_town.phaser.json"), fmt.Sprintf(`"tilewright:out_cave.phaser.json#%v"`, exit.Get("id").Number))
}

func TestAWorldExportsEachLevelAndListsThem(t *testing.T) {
	_, dir := openEverything(t)
	wt.Write(t, dir, "cave.tmx", `<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="everything.tsx"/>
		<layer name="Rock" width="2" height="1"><data encoding="csv">4,1</data></layer></map>`)
	ed := openMap(t, wt.Write(t, dir, "a.world", `{"maps": [{"fileName": "everything.tmx", "x": 0, "y": 0}, {"fileName": "cave.tmx", "x": 24, "y": -16}]}`))
	for _, extension := range format.ExportExtensions() {
		wt.OK(t, ed.ExportMap(in(dir, "out"+extension), false))
		assertHas(t, read(dir, "out"+extension), "out_everything"+extension, "out_cave"+extension, "24", "-16")
		assertHas(t, read(dir, "out_cave"+extension), "Rock")
		assertHas(t, read(dir, "out_everything"+extension), "Ground")
	}
}

// BenchmarkExports opens and exports four layers of 16-pixel tiles, each sparser than the last. TMJ is the yardstick.
func BenchmarkExports(b *testing.B) {
	for _, side := range []int{324, 1024} {
		dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
		writeArt(b, dir, "tiles.png", 256, 256)
		text := fmt.Appendf(nil, `<map width="%d" height="%[1]d" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>`, side)
		for _, percent := range []int{100, 50, 20, 5} {
			text = fmt.Appendf(text, `<layer width="%d" height="%[1]d"><data encoding="csv">`, side)
			for range side * side {
				gid := 0
				if random.IntN(100) < percent {
					gid = 1 + random.IntN(96)
				}
				text = fmt.Appendf(text, "%d,", gid)
			}
			text = append(text[:len(text)-1], "</data></layer>"...)
		}
		source := wt.Write(b, dir, "map.tmx", string(text)+"</map>")
		for _, extension := range append([]string{".tmj"}, format.ExportExtensions()...) {
			b.Run(fmt.Sprint(side, "/", extension), func(b *testing.B) {
				for b.Loop() {
					file, out := wt.Must(format.Open(string(source))), filepath.Join(b.TempDir(), "out"+extension)
					wt.OK(b, disk.Transact(func(tx *disk.Transaction) error {
						if !format.IsExport(out) {
							return file.Convert(tx, out)
						}
						_, err := file.Export(tx, format.Export{Path: out})
						return err
					}))
				}
			})
		}
	}
}
