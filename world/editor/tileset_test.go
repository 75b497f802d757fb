package editor_test

import (
	"image"
	"path/filepath"
	"slices"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/editor/tileset"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func list(text string) tile.List { return wt.Must(tile.ParseList(text)) }

// twoMaps share land.png, which is 8×8 tiles and has no tileset file.
func twoMaps(t *testing.T) (*editor.Editor, *tileset.Tileset) {
	dir := t.TempDir()
	land := wt.Image(t, dir, "land.png", 128, 128)
	wt.Image(t, dir, "props.png", 32, 32)
	ed := wt.OpenIn(t, dir, `
		{"name": "A", "components": {"Tilemap": {"Image": "land.png", "Columns": 8, "Rows": 8, "MoreTilesets": ["props.png 2x2"], "Tiles": ["01", "23"]}}},
		{"name": "B", "components": {"Tilemap": {"Image": "props.png", "Columns": 2, "Rows": 2, "MoreTilesets": ["land.png 8x8"], "Tiles": ["0"]}}}`)
	return ed, wt.Must(ed.Art.Tileset(land))
}

func TestEachTilesetCommandIsOneStepThatReachesEveryMapAndIsSaved(t *testing.T) {
	ed, set := twoMaps(t)
	drop := func(_ int, err error) error { return err }
	other := func() *art.Tileset { return wt.On[*tilemap.Tilemap](ed, "B").Appearance().Tilesets[1].Sheet.Tileset }
	for i, c := range []struct {
		run   func() error
		holds func(*art.Tileset) bool
	}{
		{func() error { return drop(set.MarkRunAt(16, art.Sides)) }, func(d *art.Tileset) bool { return d.Runs[0].Pieces[15] == 31 && d.Columns == 8 }},
		{func() error { return set.SetPiece(0, 3, 40) }, func(d *art.Tileset) bool { return d.Runs[0].Pieces[3] == 40 }},
		{func() error { return set.SetJoins(20, list("2-3")) }, func(d *art.Tileset) bool { return slices.Equal(d.Tiles[16].Joins, []int{2, 3}) }},
		{func() error { return set.StepCollision(20, -1) }, func(d *art.Tileset) bool { return d.Tiles[40].Collision == art.Overlay }},
		{set.Clear, func(d *art.Tileset) bool { return len(d.Tiles) == 1 }},
		{func() error { return drop(set.MarkRun(list("24-39"), art.DualGrid)) }, func(d *art.Tileset) bool { return len(d.Runs) == 1 && d.Runs[0].Pieces[0] == 24 }},
		{func() error { return set.InvertRun(0) }, func(d *art.Tileset) bool { return d.Runs[0].Pieces[0] == 39 }},
		{func() error { return set.RemoveRun(0) }, func(d *art.Tileset) bool { return len(d.Runs) == 0 }},
		{func() error { return set.SetVariants(1, list("1-2")) }, func(d *art.Tileset) bool { return slices.Equal(d.Tiles[1].Variants, []int{2}) }},
		{func() error { return set.SetWeight(list("2"), .25) }, func(d *art.Tileset) bool { return *d.Tiles[2].Weight == .25 }},
		{func() error { return drop(set.AddTerrainSet("Land", art.Mixed)) }, func(d *art.Tileset) bool { return d.Terrains[0].Kind == art.Mixed }},
		{func() error { return drop(set.AddTerrain(0, "Sand")) }, func(d *art.Tileset) bool { return len(d.Terrains[0].Terrains) == 1 }},
		{func() error { return drop(set.AddTerrain(0, "Sea")) }, func(d *art.Tileset) bool { return d.Terrains[0].Terrains[1].Name == "Sea" }},
		{func() error { return set.Mark(0, 5, 1, 2) }, func(d *art.Tileset) bool { return d.Terrains[0].Marks[5] == [8]int{1: 2} }},
		{func() error { return set.Mark(0, 6, 0, 2) }, func(d *art.Tileset) bool { return len(d.Terrains[0].Marks) == 2 }},
		{func() error { return set.ChangeTerrainSet(0, "Coast", art.Corners) }, func(d *art.Tileset) bool { return len(d.Terrains[0].Marks) == 1 }},
		{func() error { return set.RemoveTerrain(0, 1) }, func(d *art.Tileset) bool { return d.Terrains[0].Marks[5] == [8]int{1: 1} }},
		{func() error { return set.ChangeTerrain(0, 1, "Lake", field.Color{B: 255, A: 255}) }, func(d *art.Tileset) bool { return d.Terrains[0].Terrains[0].Color == "#0000FF" }},
		{func() error { return set.Animate(8, []int{8, 10, 9}, 100) }, func(d *art.Tileset) bool { return d.Tiles[8].Frames[1].Tile == 10 }},
		{func() error { return set.SetDuration(8, 2, 400) }, func(d *art.Tileset) bool { return d.Tiles[8].Frames[2].Milliseconds == 400 }},
		{func() error { return set.SetValue(list("0-1"), "cost", field.NumberOf(3)) }, func(d *art.Tileset) bool { return string(d.Tiles[1].Values["cost"]) == "3" }},
		{func() error { return set.SetShape(list("4-5"), 1) }, func(d *art.Tileset) bool { return d.Tiles[5].Shapes[0][0] == [2]float64{0, .5} }},
		{func() error { return set.TraceShape(list("5")) }, func(d *art.Tileset) bool { return slices.Contains(d.Tiles[5].Shapes[0], [2]float64{}) }},
		{func() error { return set.Slice(14, 14, 1, 2) }, func(d *art.Tileset) bool { return d.Spacing == 2 }},
	} {
		before := wt.Must(other().Encode(ed.Scene.Dir))
		wt.OK(t, c.run())
		ed.Undo()
		if !wt.Must(other().Encode(ed.Scene.Dir)).Equal(before) {
			t.Fatalf("command %d is not taken back by one undo", i)
		}
		ed.Redo()
		if !c.holds(other()) {
			t.Fatalf("after command %d the tileset is %+v", i, other())
		}
	}
	saved := wt.Must(other().Encode(ed.Scene.Dir))
	wt.OK(t, ed.Save(""))
	wt.OK(t, ed.Open(field.Path(ed.Path())))
	wt.Equal(t, wt.Must(other().Encode(ed.Scene.Dir)).Equal(saved), true)
}

func TestSlicingWinsOverTheScenesColumnsAndKeepsLaterTilesets(t *testing.T) {
	ed, set := twoMaps(t)
	a := wt.On[*tilemap.Tilemap](ed, "A")
	wt.OK(t, a.SetTile(image.Pt(0, 0), 101, 0))
	before := wt.Text(ed.Scene)
	wt.OK(t, set.Slice(8, 8, 0, 0))
	wt.Equal(t, []int{a.Appearance().Tilesets[0].Count, wt.On[*tilemap.Tilemap](ed, "B").Appearance().Tilesets[1].Count, a.GetTile(image.Pt(0, 0))}, []int{256, 256, 301})
	ed.Undo()
	wt.Equal(t, wt.Text(ed.Scene), before)
}

func TestRefusedTilesetCommandsChangeNothing(t *testing.T) {
	ed, set := twoMaps(t)
	_, short := set.MarkRunAt(60, art.Sides)
	for says, err := range map[string]error{
		"does not fit":         set.Slice(200, 16, 0, 0),
		"spacing must be":      set.Slice(16, 16, 0, -1),
		"16×12 square":         set.SetLayout(art.A2),
		"0 to 63, not 64":      short,
		"no run 0":             set.RemoveRun(0),
		"no terrain set":       set.Mark(0, 0, 1, 1),
		"needs a name":         set.SetValue(list("0"), " ", field.BoolOf(true)),
		"must be a number":     set.SetValue(list("0"), "x", field.ListOf()),
		"from 2 to":            set.SetShapes(list("0"), [][][]float64{{{0, 0}}}),
		"a frame lasts":        set.Animate(0, []int{1}, -1),
		"RPG Maker's A sheets": set.DefaultConfiguration(),
	} {
		wt.Fails(t, err, says)
	}
	wt.Equal(t, ed.Modified(), false)
}

func TestAFirstTilesetIsCutAsAnotherMapCutsIt(t *testing.T) {
	ed, land := twoMaps(t)
	wt.Must(ed.Create.Tilemap(nil))
	wt.OK(t, scene.Set(wt.On[*tilemap.Tilemap](ed, "A"), "Columns", field.NumberOf(4)))
	wt.Must(ed.Art.AddTileset(land.Name, 0, 0))
	wt.Equal(t, []int{ed.Tilemap().Columns, wt.On[*tilemap.Tilemap](ed, "A").Columns}, []int{4, 4})
}

func TestAGuessedCutIsNotForcedOnTheNextMap(t *testing.T) {
	ed := wt.Open(t, `{"name": "Empty", "components": {"Tilemap": {}}}`)
	props := wt.Image(t, ed.Scene.Dir, "props-32px.png", 64, 64)
	wt.Must(ed.Art.AddTileset(props, 0, 0))
	wt.Equal(t, wt.Must(ed.Art.Tileset(props)).TileSize(), image.Pt(32, 32))
	wt.OK(t, ed.Save(""))

	wt.Image(t, ed.Scene.Dir, "fine.png", 16, 16)
	ed = wt.OpenIn(t, ed.Scene.Dir, `{"name": "Fine", "components": {"Tilemap": {"Image": "fine.png", "Columns": 2, "Rows": 2}}}`)
	wt.Must(ed.Art.AddTileset(props, 0, 0))
	wt.Equal(t, wt.Must(ed.Art.Tileset(props)).TileSize(), image.Pt(8, 8))
}

func TestClearAndDefaultConfigurationKeepToTheSubTileset(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {}}}`)
	sets := map[string]*tileset.Tileset{}
	for name, rows := range map[string]int{"A1": 12, "A2": 12, "A3": 8, "A4": 15, "A5": 32, "B": 16} {
		path := wt.Image(t, ed.Scene.Dir, "Town_"+name+".png", 256, 16*rows)
		wt.Must(ed.Art.AddTileset(path, 0, 0))
		sets[name] = wt.Must(ed.Art.Tileset(path))
		wt.OK(t, sets[name].Guess(0))
		wt.OK(t, sets[name].SetCollision(list("0, 8"), art.Fence))
	}
	types := func() (all [][2]art.Collision) {
		for _, name := range []string{"A1", "A2", "A3", "A4", "A5", "B"} {
			all = append(all, [2]art.Collision{sets[name].Info(0).Collision, sets[name].Info(8).Collision})
		}
		return all
	}
	const wall, block, fence = art.Wall, art.Block, art.Fence
	wt.Equal(t, len(tileset.SubTilesets(ed.Tilemap().Appearance())), 2)
	wt.Fails(t, sets["B"].DefaultConfiguration(), "A sheets")
	wt.OK(t, sets["A2"].DefaultConfiguration())
	configured := [][2]art.Collision{{wall, wall}, {fence, fence}, {block, block}, {wall, block}, {fence, fence}, {fence, fence}}
	wt.Equal(t, types(), configured)
	wt.OK(t, sets["A5"].Clear())
	wt.Equal(t, types(), [][2]art.Collision{5: {fence, fence}})
	ed.Undo()
	wt.Equal(t, types(), configured)
}

func TestPreviewsPaintInScenesOfTheirOwn(t *testing.T) {
	ed, set := twoMaps(t)
	wt.Must(set.MarkRunAt(16, art.Sides))
	wt.Must(set.AddTerrainSet("Land", art.Corners))
	wt.Must(set.AddTerrain(0, "Sand"))
	for place := 1; place < 8; place += 2 {
		wt.OK(t, set.Mark(0, 5, place, 1))
	}
	version := ed.Scene.Version()
	mapOf := func(s *scene.Scene, err error) *tilemap.Tilemap {
		return scene.All[*tilemap.Tilemap](wt.Must(s, err))[0]
	}
	wt.Equal(t, mapOf(set.SampleScene(20)).ShownTile(image.Pt(1, 1)), 16+2+4)
	wt.Equal(t, mapOf(set.TerrainSampleScene(0, 1)).GetTile(image.Pt(3, 3)), 5)
	wt.Equal(t, ed.Scene.Version(), version)
}

func TestAnAddedTiledTilesetBringsItsClasses(t *testing.T) {
	for _, name := range []string{"m.scene.json", "m.tmx"} {
		ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {}}}`)
		dir := ed.Scene.Dir
		wt.Image(t, dir, "lava.png", 32, 16)
		wt.Write(t, dir, "p.tiled-project", `{"propertyTypes": [{"name": "Lava", "type": "class", "members": [{"name": "damage", "type": "int", "value": 5}]}]}`)
		set := wt.Write(t, dir, "lava.tsx", `<tileset tilewidth="16" tileheight="16"><image source="lava.png"/><tile id="1" type="Lava"/></tileset>`)
		wt.OK(t, ed.Save(field.Path(filepath.Join(dir, name))))
		wt.OK(t, ed.Open(field.Path(filepath.Join(dir, name))))
		level := func() *tilemap.Tilemap { return wt.On[*tilemap.Tilemap](ed, "Level") }
		ed.Select(level().Entity())
		first := wt.Must(ed.Art.AddTileset(set, 0, 0))
		damage := func() float64 { return level().ValueOf(first+1, "damage", field.Value{}).Number }
		wt.Equal(t, damage(), 5.0)
		ed.Undo()
		wt.Equal(t, ed.Modified(), false)
		ed.Redo()
		wt.OK(t, ed.Save(""))
		wt.OK(t, ed.Open(field.Path(filepath.Join(dir, name))))
		wt.Equal(t, damage(), 5.0)
	}
}

func TestASheetWithPixelsLeftOverIsCutIntoTheFirstTilesetsTiles(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {}}}`)
	dir := ed.Scene.Dir
	wt.Must(ed.Art.AddTileset(wt.Image(t, dir, "first.png", 32, 32), 2, 2))
	props := wt.Image(t, dir, "props.png", 40, 36)
	wt.Must(ed.Art.AddTileset(props, 0, 0))
	check := func() {
		t.Helper()
		set := wt.Must(ed.Art.Tileset(props))
		wt.Equal(t, []int{set.TileSize().X, set.TileSize().Y, set.Count()}, []int{16, 16, 4})
	}
	check()
	for _, name := range []string{"m.tmx", "m.scene.json"} {
		wt.OK(t, ed.Save(field.Path(filepath.Join(dir, name))))
		wt.OK(t, ed.Open(field.Path(filepath.Join(dir, name))))
		check()
	}

	// This row is a stored form, and must keep its meaning.
	ed = wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "first.png", "MoreTilesets": ["props.png 2x2 of 16x16"]}}}`)
	check()
	wt.OK(t, wt.Must(ed.Art.Tileset(props)).SetCollision(list("0"), art.Fence))
	check()
	ed = wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "first.png", "MoreTilesets": ["props.png 2x2"]}}}`)
	wt.Equal(t, wt.Must(ed.Art.Tileset(props)).TileSize(), image.Pt(20, 18))
}

func TestPaintedGroundOutlastsAChangeOfKind(t *testing.T) {
	ed, set := twoMaps(t)
	m := wt.On[*tilemap.Tilemap](ed, "A")
	wt.Must(set.MarkRun(list("0-46"), art.Blob))
	wt.OK(t, set.SetJoins(0, list("60")))
	painted := set.Runs()[0].Pieces
	wt.Must(set.MarkRun(list("0-46"), art.Sides))
	for _, number := range painted {
		wt.OK(t, m.FillRect(0, 0, 3, 3, number, tile.AsDrawn))
		wt.Equal(t, m.ShownTile(image.Pt(1, 1)), set.Runs()[0].Middle())
	}
	wt.Equal(t, set.Info(set.FirstPiece(painted[0])).Joins, []int{60})
}

func TestTheTileOffsetMovesEveryPicture(t *testing.T) {
	ed, set := twoMaps(t)
	m := wt.On[*tilemap.Tilemap](ed, "A")
	wt.OK(t, set.SetOffset(image.Pt(4, -8)))
	wt.Near(t, m.PictureOf(image.Point{}).Center(), .75, 0, 0)
	wt.Fails(t, set.Guess(9), "no guess 9")
}
