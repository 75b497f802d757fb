package griff_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/editor/tileset"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/tile"
)

func pixelsOf(picture *art.Picture) (all []art.Pixel) {
	for y := range picture.Size.Y {
		all = append(all, picture.Row(y)...)
	}
	return all
}

// tilesOf is the pixels of each of the selected map's tiles, by number.
func tilesOf(ed *editor.Editor) map[int][]art.Pixel {
	all := map[int][]art.Pixel{}
	for _, set := range ed.Tilemap().Appearance().Tilesets {
		for i, picture := range set.Sheet.Tiles {
			all[set.First+i] = pixelsOf(picture)
		}
	}
	return all
}

// cellsOf is the pixels that the selected map's cells show.
func cellsOf(ed *editor.Editor) (all [][]art.Pixel) {
	m := ed.Tilemap()
	for at := range art.Points(image.Rectangle{Max: m.Size()}) {
		face, _ := m.Appearance().Picture(m.Display().At(at))
		all = append(all, pixelsOf(face))
	}
	return all
}

func opened(path field.Path) *editor.Editor {
	ed := wt.Must(editor.New("."))
	if err := ed.Open(path); err != nil {
		panic(err)
	}
	return ed
}

var landLevel = `{"name": "Level", "components": {"Tilemap": {"Image": "land.png", "Columns": 8, "Rows": 8, "MoreTilesets": ["props.png 2x2"],
	"AutoTiles": "16", "Tiles": ["0123gg", "789agg", "zZ` + string(tile.Rune(100)) + string(tile.Rune(103)) + `Ag"]}}}`

func land(t *testing.T) (*editor.Editor, *tileset.Tileset) {
	dir := t.TempDir()
	wt.Write(t, dir, "land.png", pngOf(glassy()))
	wt.Image(t, dir, "props.png", 8, 8)
	ed := wt.OpenIn(t, dir, landLevel)
	return ed, wt.Must(ed.Art.Tileset(""))
}

func TestMovingAndGrowingChangeNoMapOpenOrClosed(t *testing.T) {
	ed, set := land(t)
	wt.OK(t, set.SetCollision(tileset.Single(3), art.Block))
	wt.OK(t, ed.Save(in(ed, "closed.scene.json")))
	tab := opened(in(ed, "closed.scene.json"))
	wt.OK(t, wt.Must(tab.Art.Tileset("")).SetCollision(tileset.Single(4), art.Block))
	wt.OK(t, ed.Save(in(ed, "test.scene.json")))
	looks, random := cellsOf(ed), rand.New(rand.NewPCG(5, 6))
	for step := range 40 {
		sheet := set.Sheet()
		if step%15 == 10 {
			wt.OK(t, set.Grow(sheet.Columns+2, sheet.Rows+1))
			continue
		}
		size := image.Pt(1+random.IntN(4), 1+random.IntN(4))
		place := func() image.Point {
			return image.Pt(random.IntN(sheet.Columns-size.X+1), random.IntN(sheet.Rows-size.Y+1))
		}
		from, to := place(), place()
		wt.OK(t, set.MoveBlock(image.Rectangle{Min: from, Max: from.Add(size)}, to))
		wt.OK(t, set.RewriteImage())
		for at := range art.Points(image.Rectangle{Max: size}) {
			number, corner := sheet.TileAt(from.Add(at)), to.Add(at).Mul(4)
			wt.Equal(t, set.Sheet().PlaceOf(number), to.Add(at))
			same(t, pixelsOf(wt.Must(set.Image()).Part(image.Rect(0, 0, 4, 4).Add(corner))), pixelsOf(set.Sheet().Tile(number)))
		}
		same(t, cellsOf(ed), looks)
		if step == 9 {
			wt.OK(t, ed.Save(""))
			tab.FileChanged(in(ed, "land.png"))
			tab.FileChanged(in(ed, "land.tileset.json"))
			same(t, cellsOf(tab), looks)
		}
	}
	wt.Equal(t, ed.Tilemap().GetTile(image.Pt(2, 2)), 200) // The sheet has outgrown its hundred.
	wt.OK(t, ed.Save(""))
	for _, name := range []string{"test.scene.json", "closed.scene.json"} {
		other := opened(in(ed, name))
		same(t, cellsOf(other), looks)
		wt.Equal(t, other.Tilemap().Appearance().Info(3).Collision, art.Block)
	}
	wt.OK(t, ed.Save(in(ed, "out.tmx")))
	baked := art.NewLibrary().Sheet(field.Path(wt.Must(filepath.Glob(string(in(ed, "*.baked-*.png"))))[0]), set.Sheet().Columns, set.Sheet().Rows)
	wt.Equal(t, baked.Tile(9).Size, image.Pt(4, 4))
	same(t, cellsOf(opened(in(ed, "out.tmx"))), looks)
	for ed.Undo() {
		same(t, cellsOf(ed), looks)
	}
	wt.Equal(t, wt.Must(set.Image()).Pix, art.FromImage(glassy()).Pix)
}

func TestMovingTilesLeavesTheImageAlone(t *testing.T) {
	ed, set := land(t)
	before, looks := read(in(ed, "land.png")), cellsOf(ed)
	wt.OK(t, set.Move(0, 5, 5, 2, 2))
	wt.OK(t, ed.Save(""))
	wt.Equal(t, read(in(ed, "land.png")) == before, true)
	ed = opened(field.Path(ed.Path()))
	set = wt.Must(ed.Art.Tileset(""))
	wt.Equal(t, wt.Must(set.PlaceOf(9)), image.Pt(6, 6))
	wt.OK(t, set.RewriteImage())
	wt.OK(t, ed.Save(""))
	wt.Equal(t, read(in(ed, "land.png")) == before, false)
	same(t, cellsOf(opened(field.Path(ed.Path()))), looks)
}

const tiledMap = `<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
	<tileset firstgid="1" name="land" tilewidth="4" tileheight="4" tilecount="64" columns="8"><image source="../land.png" width="32" height="32"/></tileset>
	<layer name="Ground" width="2" height="1"><data encoding="csv">1,10</data></layer></map>`

func TestPixelsStayForWhatFindsTilesByPlace(t *testing.T) {
	entity := func(components string) string {
		return `{"entities": [{"name": "A", "components": {` + components + `}}]}`
	}
	for name, c := range map[string]struct {
		text            string
		stays, takesRow bool
	}{
		"town.tmx":         {tiledMap, true, true},
		"other.tmx":        {strings.Replace(tiledMap, "../land.png", "land.png", 1), false, true},
		"set.tsj":          {`{"image": "..\/land.png"}`, true, true},
		"world.ldtk":       {`{"defs": {"tilesets": [{"relPath": "../land.png"}]}}`, true, true},
		"alike.scene.json": {entity(`"Sprite": {"Image": "../land.png", "Columns": 8, "Rows": 8}`), false, true},
		"big.scene.json":   {entity(`"Tilemap": {"Image": "../props.png", "MoreTilesets": ["../land.png 4x4"]}`), true, false},
		"sky.scene.json":   {entity(`"ImageLayer": {"Image": "../land.png"}`), true, false},
		"held.scene.json":  {`{"entities": [], "tilesets": {"../land.png": {"tileWidth": 4, "tileHeight": 4}}}`, true, true},
		"hero.prefab.json": {`{"name": "A", "components": {"Sprite": {"Image": "../land.png", "Columns": 2, "Rows": 1}}}`, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			ed, set := land(t)
			wt.Write(t, ed.Scene.Dir, "maps/"+name, c.text)
			looks := cellsOf(ed)
			wt.OK(t, set.MoveBlock(image.Rect(0, 0, 1, 1), image.Pt(3, 2)))
			wt.Equal(t, strings.Contains(fmt.Sprint(set.RewriteImage()), name), c.stays)
			wt.Equal(t, len(ed.Scene.Art.UnsavedImages()) == 0, c.stays)
			wt.Equal(t, set.Sheet().TileAt(image.Pt(3, 2)), 0)
			wt.Equal(t, set.Grow(9, 8) != nil, c.stays)
			wt.Equal(t, set.Grow(set.Sheet().Columns, 9) == nil, c.takesRow)
			same(t, cellsOf(ed), looks)
		})
	}
}

func TestATiledMapKeepsItsPalettesOrderAndTakesNewRows(t *testing.T) {
	ed, _ := land(t)
	path := wt.Write(t, ed.Scene.Dir, "maps/town.tmx", tiledMap)
	ed = opened(path)
	looks, set := cellsOf(ed), wt.Must(ed.Art.Tileset(""))
	wt.OK(t, set.Move(0, 5, 5, 2, 2))
	wt.Fails(t, set.Grow(9, 8), "add rows instead")
	wt.OK(t, set.Grow(8, 9))
	wt.OK(t, ed.Save(""))
	ed = opened(path)
	same(t, cellsOf(ed), looks)
	sheet := wt.Must(ed.Art.Tileset("")).Sheet()
	wt.Equal(t, [2]int{sheet.TileAt(image.Pt(6, 6)), len(sheet.Tiles)}, [2]int{9, 72})
	wt.Equal(t, strings.Contains(read(path), "baked"), false)
}

func TestBadMovesAreRefused(t *testing.T) {
	ed, set := land(t)
	wt.Fails(t, set.Move(64, 0, 0, 1, 1), "tiles 0 to 63")
	wt.Fails(t, set.Move(0, 7, 0, 2, 1), "must stay within")
	wt.Fails(t, set.Grow(7, 9), "smaller")
	wt.Equal(t, ed.Modified(), false)
	path := wt.Image(t, ed.Scene.Dir, "b.png", 8, 8)
	wt.Write(t, ed.Scene.Dir, "b.tileset.json", `{"columns": 2, "rows": 2, "moved": {"0": 1}}`)
	wt.Fails(t, art.NewLibrary().Sheet(path, 0, 0).Err, "take each other's places")
}

func TestAnotherTabsSaveKeepsMovesAndPixelsTogether(t *testing.T) {
	for name, edit := range map[string]func(*editor.Editor){
		"clean": func(*editor.Editor) {},
		"tileset edits": func(ed *editor.Editor) {
			wt.OK(t, wt.Must(ed.Art.Tileset("")).SetCollision(tileset.Single(4), art.Block))
		},
		"pixels": func(ed *editor.Editor) {
			painter := wt.Must(ed.Art.Griff(""))
			wt.OK(t, painter.Pick(50, 1, 1)) // No cell shows it.
			wt.OK(t, painter.Clear())
		},
	} {
		for undos := range 2 {
			t.Run(name, func(t *testing.T) {
				ed, _ := land(t)
				looks := cellsOf(ed)
				edit(ed)
				wt.OK(t, ed.OpenTab(wt.Write(t, ed.Scene.Dir, "second.scene.json", `{"entities": [`+landLevel+`]}`), ""))
				set := wt.Must(ed.Art.Tileset(""))
				wt.OK(t, set.MoveBlock(image.Rect(0, 0, 2, 2), image.Pt(3, 3)))
				wt.OK(t, set.RewriteImage())
				wt.OK(t, ed.Save(""))
				wt.OK(t, ed.ShowTab(0))
				same(t, cellsOf(ed), looks)
				if undos > 0 {
					ed.Undo()
				}
				wt.OK(t, ed.Overwrite(""))
				same(t, cellsOf(opened(in(ed, "second.scene.json"))), looks)
			})
		}
	}
}
