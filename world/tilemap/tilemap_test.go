package tilemap_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func open(t *testing.T, fields string) (*editor.Editor, *tilemap.Tilemap) {
	dir := t.TempDir()
	for _, name := range []string{"a.png", "b.png", "c.png"} {
		wt.Image(t, dir, name, 64, 64)
	}
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {`+fields+`}}}`)
	return ed, ed.Tilemap()
}

const threeSets = `"Image": "a.png", "Columns": 4, "Rows": 4, "MoreTilesets": ["b.png 4x4", "c.png 2x2"]`

func firsts(m *tilemap.Tilemap) (numbers []int) {
	for _, set := range m.Appearance().Tilesets {
		numbers = append(numbers, set.First)
	}
	return numbers
}

func row(m *tilemap.Tilemap) (numbers []int) {
	for x := range m.Width() {
		numbers = append(numbers, m.GetTile(image.Pt(x, 0)))
	}
	return numbers
}

func TestTilesetsStartAtTheNextHundred(t *testing.T) {
	for size, want := range map[string]int{`"Columns": 4, "Rows": 4`: 100, `"Columns": 10, "Rows": 10`: 100, `"Columns": 101, "Rows": 1`: 200} {
		_, m := open(t, `"Image": "a.png", "MoreTilesets": "b.png 4x4\r\n\r\nc.png, 2 X 2", `+size)
		wt.Equal(t, firsts(m), []int{0, want, want + 100})
	}
}

func TestAnAddedTilesetIsCutLikeTheFirstUnlessItSays(t *testing.T) {
	ed, m := open(t, `"Image": "a.png", "Columns": 8, "Rows": 8`)
	dir := ed.Scene.Dir
	wt.Write(t, dir, "own.tileset.json", `{"columns": 3, "rows": 1}`)
	wt.Equal(t, wt.Must(ed.Art.AddTileset(wt.Image(t, dir, "plain.png", 32, 16), 0, 0)), 100)
	wt.Equal(t, wt.Must(ed.Art.AddTileset(wt.Image(t, dir, "own.png", 48, 16), 0, 0)), 200)
	wt.Equal(t, []int{m.Appearance().Tilesets[1].Count, m.Appearance().Tilesets[2].Count}, []int{8, 3})
	_, err := ed.Art.AddTileset(field.Path(dir+"/none.png"), 1, 1)
	wt.Fails(t, err, "none.png")
}

func TestRenumberingKeepsLooks(t *testing.T) {
	for _, c := range []struct {
		name, value string
		tiles       []int
		list        string
	}{
		{"Rows", "25", []int{3, 101, 202}, "2, 100-103"},
		{"Rows", "26", []int{3, 201, 302}, "2, 200-203"},
		{"MoreTilesets", `["c.png 2x2", "b.png 4x4"]`, []int{3, 201, 102}, "2, 200-203"},
		{"MoreTilesets", `["c.png 2x2"]`, []int{3, 201, 102}, "2"},
		{"MoreTilesets", `[]`, []int{3, 101, 202}, "2"},
	} {
		t.Run(c.value, func(t *testing.T) {
			ed, m := open(t, threeSets+`, "BackgroundTiles": "2, 100-103"`)
			layer := wt.Must(m.AddLayer())
			for x, number := range []int{3, 101, 202} {
				wt.OK(t, errors.Join(m.SetTile(image.Pt(x, 0), number, 0), layer.SetTile(image.Pt(x, 0), number, tile.Mirror)))
			}
			before := wt.Text(ed.Scene)
			wt.Set(t, m, c.name, c.value)
			wt.Equal(t, [][]int{row(m), row(layer)}, [][]int{c.tiles, c.tiles})
			wt.Equal(t, []string{m.BackgroundTiles.String(), layer.Turns()[0]}, []string{c.list, "444"})
			ed.Undo()
			wt.Equal(t, wt.Text(ed.Scene), before)
		})
	}
}

func TestPlaceholders(t *testing.T) {
	_, m := open(t, `"PlaceholderColors": ["#C0C0C0", "#101010"]`)
	light, dark, layer := wt.Must(field.ParseColor("#C0C0C0")), wt.Must(field.ParseColor("#101010")), wt.Must(m.AddLayer())
	pixel := func(number, x, y int) field.Color {
		picture, _ := layer.Appearance().Picture(tile.Of(number, tile.AsDrawn))
		return art.Unpremultiply(picture.Row(y)[x])
	}
	wt.Equal(t, []field.Color{m.PlaceholderColorOf(0), layer.PlaceholderColorOf(3), pixel(0, 0, 0), pixel(101, 9, 9)}, []field.Color{light, dark, light, dark})
	wt.Equal(t, m.Appearance().Tilesets[0].Count, 2)
	wt.Set(t, m, "PlaceholderGrid", "true")
	wt.Equal(t, []bool{pixel(0, 0, 9).R < light.R, pixel(1, 0, 9).R > dark.R, pixel(0, 9, 9) == light}, []bool{true, true, true})
	for _, shape := range []string{`"Isometric"`, `"Hex"`} {
		wt.Set(t, m, "Shape", shape)
		wt.Equal(t, []field.Color{pixel(0, 0, 0), pixel(0, 16, 8)}, []field.Color{{}, light})
	}
	wt.Set(t, m, "Image", `"a.png"`)
	wt.Equal(t, pixel(0, 9, 9), field.White)
	wt.Set(t, m, "Image", `""`)
	wt.Equal(t, pixel(0, 16, 8), light)
}

func TestLayers(t *testing.T) {
	ed, m := open(t, threeSets+`, "TileSize": 2, "Order": 4, "BackgroundTiles": "1", "Tiles": ["01", "23"]`)
	e := wt.Must(ed.Art.AddTilemapLayer())
	layer := ed.Tilemap()
	wt.Equal(t, []bool{layer.Entity() == e, e.Parent() == m.Entity(), m.Solid, layer.Solid, layer.Order >= m.Order, layer.Appearance() == m.Appearance()}, []bool{true, true, true, false, true, true})
	wt.Equal(t, layer.Tiles(), field.Rows{"..", ".."})
	wt.Equal(t, layer.CellCenter(image.Point{}), fixed.V(1, -1))
	for name, own := range map[string]bool{"TileSize": false, "BackgroundTiles": false, "MoreTilesets": false, "Shape": false, "Tiles": true, "Tint": true, "Order": true, "Solid": true} {
		wt.Equal(t, scene.Owner(layer, tilemap.Type.Field(name)) == scene.Component(layer), own)
	}
	e.SetHidden(true)
	ed.Select(m.Entity())
	wt.OK(t, ed.SceneView.ShowLayer(e))
	wt.Equal(t, []bool{e.Shown(), ed.Selected() == e}, []bool{true, true})
	wt.Set(t, layer, "Image", `"b.png"`)
	wt.Equal(t, []bool{layer.IsLayer(), len(m.Layers()) == 1}, []bool{false, true})
}

func TestTextAndScriptCalls(t *testing.T) {
	ed, m := open(t, `"Tiles": ["01", "2"], "Turns": ["1", ".3"]`)
	shows := func(want string) {
		t.Helper()
		wt.Equal(t, strings.Join(m.Tiles(), "|")+" "+strings.Join(m.Turns(), "|"), want)
	}
	shows("01|2. 1.|..")
	wt.OK(t, errors.Join(m.SetTurn(image.Pt(1, 0), tile.Mirror), m.SetTurn(image.Pt(1, 1), tile.Mirror), m.SetTile(image.Point{}, 5, tile.AsDrawn)))
	shows("51|2. .4|..")
	wt.OK(t, errors.Join(m.FillRect(1, 1, 2, 1, 3, tile.Turn180), m.FloodFill(image.Pt(1, 1), 4, tile.Turn90)))
	shows("51.|244 .4.|.11")
	wt.Fails(t, m.SetTile(image.Pt(-1, 0), 1, 0), "off the map")
	wt.Fails(t, m.SetTile(image.Pt(1e6, 0), 1, 0), "16384")
	wt.Fails(t, scene.Set(m, "Tiles", field.TextOf("0\n0?")), "row 1, column 1")
	wt.Set(t, m, "Tiles", `["7"]`)
	shows("7 ")
	wt.Equal(t, strings.Contains(wt.Text(ed.Scene), "Turns"), false)
}

func TestLiningUp(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "position": [1, 1], "components": {"Tilemap": {"TileSize": 2, "Tiles": ["0"]}}},
		{"name": "Board", "position": [3.9, -2.2], "components": {"Tilemap": {"Shape": "Hex", "Tiles": ["1"]}}}`)
	board := wt.On[*tilemap.Tilemap](ed, "Board")
	wt.Set(t, board, "LinesUpWith", `"Level"`)
	wt.Equal(t, board.Entity().Position(), fixed.V(3, -3))
	wt.Equal(t, board.Geometry() == ed.Tilemap().Geometry(), true)
	wt.Equal(t, board.Tiles(), field.Rows{"1"})
	wt.Fails(t, scene.Set(ed.Tilemap(), "LinesUpWith", field.TextOf("Board")), "needs another tilemap")

	wt.OK(t, ed.Game.Start())
	board.Entity().SetPosition(fixed.V(6.2, 0.1))
	spawned := wt.Must(ed.Scene.Build(nil, wt.JSON(`[{"name": "New", "position": [0.9, 0.9], "components": {"Tilemap": {"LinesUpWith": "Level"}}}]`), scene.Source{}))[0]
	wt.OK(t, ed.Game.Step(1))
	wt.Equal(t, []fixed.Vec{board.Entity().Position(), spawned.Position()}, []fixed.Vec{fixed.V(7, 1), fixed.V(1, 1)})
}

func TestAMissingImageKeepsEveryCell(t *testing.T) {
	ed, m := open(t, `"Image": "gone.png", "Tiles": ["0z"]`)
	wt.Fails(t, errors.Join(ed.Check()...), "gone.png")
	wt.Equal(t, row(m), []int{0, 35})
}
