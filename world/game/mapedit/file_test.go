package mapedit_test

import (
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

func TestASavedMapLoadsWholeAsOneEdit(t *testing.T) {
	home(t)
	const limit = `, "MaxSize": [7, 5]`
	g := open(t, "", limit)
	e := g.editor()
	wt.Equal(t, e.Unsaved(), false)
	g.did(e.Paint(image.Pt(-3, -2), 3, tile.MirrorTurn90, new("Props")), e.Paint(image.Pt(1, 1), 2, 0, nil), g.paint(0, 0, -1, "Level"), e.SetCollision(1, mapedit.Fence))
	wt.Equal(t, e.Unsaved(), true)
	wt.OK(t, e.Save("Castle", false))
	wt.Equal(t, e.Unsaved(), false)

	later := open(t, "", limit)
	e = later.editor()
	later.did(later.paint(6, 4, 5, wt.Must(e.AddLayer())), e.SetCollision(4, mapedit.Block), later.paint(2, 2, 6, "Level"))
	before := later.picture()
	later.did(e.Load(" castle "))
	wt.Equal(t, later.picture(), g.picture())
	wt.Equal(t, e.Unsaved(), false)
	later.did(e.Undo())
	wt.Equal(t, later.picture(), before)
	later.did(e.Redo())

	// A replay needs no file.
	wt.OK(t, os.RemoveAll(wt.Must(e.Folder())))
	wt.OK(t, later.Game.Seek(1))
	wt.OK(t, later.Game.Seek(2))
	wt.Equal(t, later.picture(), g.picture())
}

func TestALargeMapLoadsInSeveralOrders(t *testing.T) {
	home(t)
	g, random := open(t, "", ""), rand.New(rand.NewPCG(1, 2))
	noise := tile.Stamp{Size: image.Pt(200, 200)}
	for range 200 * 200 {
		noise.Cells = append(noise.Cells, tile.Of(random.IntN(8), tile.Turn(random.IntN(8))))
	}
	d := wt.Must(g.editor().NewDraft(scene.New(g.Scene.Dir)))
	wt.OK(t, d.Map().Writer().Paint(tile.Box{Max: noise.Size}, noise, image.Point{}))
	g.did(d.Send(), g.editor().Save("Noise", false))
	later := open(t, "", "")
	before := later.picture()
	wt.OK(t, later.editor().Load("Noise"))
	if later.Game.Unsent() < 3 {
		t.Fatalf("the map fits in one order of %d bytes", play.MaxOrderBytes)
	}
	later.did()
	wt.Equal(t, later.picture(), g.picture())
	later.did(later.editor().Undo())
	wt.Equal(t, later.picture(), before)
}

func TestNamesAreTextAndStayInTheFolder(t *testing.T) {
	dir := home(t)
	g := open(t, "", "")
	e := g.editor()
	wt.OK(t, e.SetGameName("../../elsewhere"))
	names := []string{"..", ".", "../up", `..\up`, "/etc/passwd", "C:", "a/b", "a%2Fb", "100%", "con", "COM1", "##x %s", "a\x00b", "tab\tbed", "城 café", ".hidden", "x.map.json", `<>|?*"`}
	for _, name := range names {
		wt.OK(t, e.Save(name, false))
		wt.OK(t, e.Load(name))
	}
	wt.Equal(t, slices.Sorted(slices.Values(wt.Must(e.SavedMaps()))), slices.Sorted(slices.Values(names)))
	folder, files := wt.Must(e.Folder()), 0
	wt.Equal(t, filepath.Base(filepath.Dir(folder)), "games")
	wt.OK(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if !entry.IsDir() {
			files++
			wt.Equal(t, filepath.Dir(path), folder)
			wt.Equal(t, strings.ContainsAny(strings.TrimSuffix(entry.Name(), mapedit.Extension), `.\:<>|?*"`), false)
		}
		return err
	}))
	wt.Equal(t, files, len(names))
	wt.Fails(t, e.Save("  ", false), "type a name")
	wt.Fails(t, e.Save(strings.Repeat("x", 300), false), "too long")
	wt.Fails(t, e.Load("cone"), "did you mean con?")

	g.did(g.paint(0, 0, 3, "Level"))
	wt.Fails(t, e.Save("城 CAFE\u0301", false), "already a map named 城 café")
	g.did(e.Load("城 café"))
	g.want("Level", "0000 0000 0000")
	g.did(e.Undo(), e.Save("城 CAFÉ", true), e.Undo(), e.Load("城 café"))
	g.want("Level", "3000 0000 0000")
	wt.Equal(t, len(wt.Must(e.SavedMaps())), len(names))
}

func TestADamagedOrForeignFileIsNamedAndChangesNothing(t *testing.T) {
	home(t)
	g := open(t, "", `, "MaxSize": [8, 8], "MaxNewLayers": 0`)
	e := g.editor()
	g.did(g.paint(0, 0, 3, "Level"), e.SetCollision(4, mapedit.Wall), e.Save("Good", false), e.Undo(), e.Undo())
	folder, before := wt.Must(e.Folder()), g.picture()
	good := string(wt.Must(os.ReadFile(filepath.Join(folder, "Good.map.json"))))
	with := func(old, text string) string {
		if !strings.Contains(good, old) {
			t.Fatalf("no %s in\n%s", old, good)
		}
		return strings.Replace(good, old, text, 1)
	}
	for _, c := range [][2]string{
		{"", "empty"},
		{good[:len(good)/2], "ends too soon"},
		{"\x89PNG\r\n", "Bad.map.json:1:1"},
		{`[1]`, "not a map saved by"},
		{wt.Text(g.Scene), "not a map saved by"},
		{with(`"format": 1`, `"format": 2`), "newer than this"},
		{with(`"tiles"`, `"desert"`), `made for "Test", with the tileset "desert"`},
		{with(`"Square"`, `"Hex"`), "Hex cells"},
		{with(`"3000"`, `"3?00"`), `layer "Level": tiles: row 0, column 1`},
		{with(`"3000"`, `"300000000"`), "cannot grow past 8×8"},
		{with(`"3000"`, `3000`), "needs text"},
		{with(`"Props"`, `"Others"`), "add 0 layers"},
		{with(`"Ground"`, `"Sky"`), "type:"},
		{with(`"Wall"`, `"Lava"`), "collisions:"},
		{with(`"4"`, `"99"`), "tile 99 is in none"},
		{with(`"4"`, `"-4"`), "not a tile's number"},
		{with(`[0, 0]`, `[-99999, 0]`), "corner"},
		{with(`"layers"`, `"floors"`), "layers:"},
	} {
		wt.Write(t, folder, "Bad.map.json", c[0])
		err := e.Load("Bad")
		wt.Fails(t, err, c[1])
		wt.Fails(t, err, "Bad.map.json")
		g.did()
		wt.Equal(t, g.picture(), before)
	}
	for _, text := range []string{"\uFEFF" + strings.ReplaceAll(good, "\n", "\r\n"), with(`"kind"`, `"Kind"`), with(`"Wall"`, `"wall"`)} {
		wt.Write(t, folder, "Copy (1).MAP.JSON", text)
		g.did(e.Load("copy (1)"))
		g.want("Level", "3000 0000 0000")
		wt.Equal(t, e.CollisionOf(4), mapedit.Wall)
		g.did(e.Undo())
	}
}

func TestAMapLoadsAfterTheGamesTilesetsHaveMoved(t *testing.T) {
	home(t)
	g := open(t, `, "MoreTilesets": ["more.png 2x2"]`, "")
	g.did(g.paint(0, 0, 101, "Level"), g.editor().SetCollision(101, mapedit.Block), g.editor().Save("Old", false))
	later := open(t, `, "Columns": 16, "Rows": 8, "MoreTilesets": ["more.png 2x2"]`, "")
	later.did(later.editor().Load("Old"))
	wt.Equal(t, later.level().GetTile(image.Point{}), 201)
	wt.Equal(t, later.editor().CollisionOf(201), mapedit.Block)
}
