package tilemap_test

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/sparse"
)

// withTileset opens a map whose first tileset, s.png, is 256×192 pixels and has a tileset file.
func withTileset(t *testing.T, tileset, fields string) (*editor.Editor, *tilemap.Tilemap) {
	dir := t.TempDir()
	wt.Image(t, dir, "s.png", 256, 192)
	wt.Image(t, dir, "b.png", 64, 64)
	wt.Write(t, dir, "s.tileset.json", `{"format": 1, `+tileset+`}`)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "s.png", `+fields+`}}}`)
	return ed, ed.Tilemap()
}

const sixteens = `"tileWidth": 16, "tileHeight": 16`

func reopened(t *testing.T, ed *editor.Editor) *tilemap.Tilemap {
	wt.OK(t, disk.Transact(ed.Scene.Art.SaveTilesets))
	again := wt.Must(editor.New(ed.Scene.Dir))
	wt.OK(t, again.Open(wt.Write(t, ed.Scene.Dir, "again.scene.json", wt.Text(ed.Scene))))
	return again.Tilemap()
}

func shown(m *tilemap.Tilemap, box image.Rectangle) (cells []tile.Cell) {
	d, reader := m.Display(), new(display.Reader)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		cells = append(cells, reader.Read(&d, grid.Row{Start: image.Pt(box.Min.X, y), Step: image.Pt(1, 0), Count: box.Dx()}, 0)...)
	}
	return cells
}

func scatter(t *testing.T, m *tilemap.Tilemap, side int, tiles ...int) image.Rectangle {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range side * side {
		wt.OK(t, m.SetTile(image.Pt(i%side, i/side), tiles[random.IntN(len(tiles))], tile.AsDrawn))
	}
	return image.Rect(0, 0, side, side)
}

func TestRunsMatchANaiveCount(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric"} {
		_, m := withTileset(t, sixteens+`, "tiles": {"20": {"joins": [3]}}`, `"AutoTiles": "16, 32-78", "Shape": "`+shape+`"`)
		box := scatter(t, m, 40, -1, 1, 3, 16, 31, 40, 40, 78)
		for i, got := range shown(m, box) {
			at := image.Pt(i%40, i/40)
			has := func(x, y, low, high, also int) int {
				if n := m.GetTile(at.Add(image.Pt(x, y))); low <= n && n <= high || n == also {
					return 1
				}
				return 0
			}
			want := m.GetTile(at)
			if want >= 32 {
				in := func(x, y int) int { return has(x, y, 32, 78, 32) * has(x, 0, 32, 78, 32) * has(0, y, 32, 78, 32) }
				mask := in(0, -1) + 2*in(1, -1) + 4*in(1, 0) + 8*in(1, 1) + 16*in(0, 1) + 32*in(-1, 1) + 64*in(-1, 0) + 128*in(-1, -1)
				want = 32 + slices.Index(art.Blob.Order(), art.Neighbors(mask))
			} else if want >= 16 {
				want = 16 + has(0, -1, 16, 31, 3) + 2*has(1, 0, 16, 31, 3) + 4*has(0, 1, 16, 31, 3) + 8*has(-1, 0, 16, 31, 3)
			}
			wt.Equal(t, [2]int{got.Tile(), m.ShownTile(at)}, [2]int{want, want})
		}
	}
}

func TestShiftedRowsJoinAcrossTheirSides(t *testing.T) {
	for fields, want := range map[string][]int{ // What (2, 2) shows with only one neighbor, for each in turn.
		`"Shape": "Staggered"`:                     {17, 18, 20, 24},
		`"Shape": "Hex"`:                           {17, 17, 18, 20, 20, 24},
		`"Shape": "Hex", "StaggerAxis": "Columns"`: {17, 18, 18, 20, 24, 24},
	} {
		ed, m := open(t, `"AutoTiles": "16", `+fields)
		var got []int
		middle := image.Pt(2, 2)
		wt.OK(t, m.SetTile(middle, 16, 0))
		for _, beside := range m.Neighbors(middle) {
			wt.OK(t, m.SetTile(beside, 16, 0))
			got = append(got, m.ShownTile(middle))
			ed.Scene.History.Undo()
		}
		wt.Equal(t, slices.Sorted(slices.Values(got)), want)
	}
}

func TestWaterJoinsAndPlays(t *testing.T) {
	ed, m := withTileset(t, `"layout": "a1"`, `"Tiles": ["015."]`)
	look := m.Appearance()
	wt.Equal(t, []bool{look.Joins(0, 1), look.Joins(1, 0), look.Joins(4, 5), look.Joins(5, 4), look.Joins(0, 100), look.IsAutotile(15), look.IsAutotile(16)},
		[]bool{true, false, true, false, false, true, false})
	wt.Equal(t, art.Neighbors(m.Display().At(image.Point{}).Piece()), art.AllNeighbors)
	var frames [][2]int
	for ed.Scene.Clock = 29; ed.Scene.Clock < 150; ed.Scene.Clock += 30 {
		frames = append(frames, [2]int{m.Display().At(image.Pt(0, 0)).Frame(), m.Display().At(image.Pt(2, 0)).Frame()})
	}
	wt.Equal(t, frames, [][2]int{{0, 0}, {1, 1}, {2, 2}, {1, 0}, {0, 1}})
}

func TestDualGridDrawsEachCornerOnce(t *testing.T) {
	_, m := withTileset(t, sixteens+`, "runs": [{"kind": "DualGrid", "pieces": [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15]}]`, `"Solid": true`)
	box := scatter(t, m, 12, -1, 5, 20)
	d, reader, got, want := m.Display(), new(display.Reader), map[image.Point]int{}, map[image.Point]int{}
	for i := range (d.Passes() - 1) * 12 * 12 {
		at := image.Pt(i%12, i/12%12)
		if cell := reader.Read(&d, grid.Row{Start: at, Step: image.Pt(1, 0), Count: 1}, 1+i/144)[0]; cell != tile.Empty {
			got[d.Appearance.Box(cell).Min.Add(at.Mul(16))] += cell.Tile()
		}
	}
	for i := range 13 * 13 {
		at := image.Pt(i%13, i/13)
		for bit, offset := range []image.Point{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}} {
			if m.GetTile(at.Add(offset)) == 5 {
				want[at.Mul(16).Sub(image.Pt(8, 8))] += 1 << bit
			}
		}
	}
	wt.Equal(t, got, want)
	wt.Equal(t, slices.Contains(shown(m, box), tile.Of(5, 0)), false)
}

const varied = sixteens + `, "tiles": {"1": {"variants": [2, 3]}, "2": {"weight": 3}, "3": {"weight": 0}, "31": {"variants": [40]}}`

func TestVariantsKeepTheirWeightsAndPlaces(t *testing.T) {
	ed, m := withTileset(t, varied, `"Solid": true`)
	box := scatter(t, m, 64, 1)
	before, counts := shown(m, box), map[int]int{}
	for _, cell := range before {
		counts[cell.Tile()]++
	}
	if counts[3] != 0 || counts[1] < 924 || counts[1] > 1124 {
		t.Errorf("weights 1, 3 and 0 gave %v", counts)
	}
	shift := wt.Must(m.Grow(image.Rect(-3, -5, 1, 1)))
	wt.Equal(t, shown(m, box.Add(shift)), before)
	wt.Equal(t, shown(reopened(t, ed), box.Add(shift)), before)
	ed.Scene.History.Undo()
	wt.Equal(t, shown(m, box), before)
}

func TestPins(t *testing.T) {
	ed, m := withTileset(t, sixteens, `"AutoTiles": "16", "Tiles": ["ggg"]`)
	wt.OK(t, m.Pin(image.Pt(0, 0), 5))
	wt.OK(t, m.Pin(image.Pt(1, 0), tile.None))
	wt.OK(t, m.SetTile(image.Pt(2, 0), tile.None, 0))
	wt.Fails(t, m.Pin(image.Pt(2, 0), 5), "no tile")
	at := wt.Must(m.Grow(image.Rect(-2, -1, 0, 0)))
	beside := at.Add(image.Pt(1, 0))
	again := reopened(t, ed)
	wt.Equal(t, []int{again.ShownTile(at), again.ShownTile(beside)}, []int{5, 26})
	wt.OK(t, m.SetTile(at, 1, 0))
	wt.OK(t, m.Unpin(beside))
	wt.Equal(t, []int{m.ShownTile(at), m.ShownTile(beside)}, []int{1, 16})
	ed.Scene.History.Undo()
	ed.Scene.History.Undo()
	wt.Equal(t, m.ShownTile(at), 5)
	wt.Fails(t, scene.Set(m, "Pins", field.TextOf("1,1 5 on 16\n2,2 five")), "line 2")
}

func TestBakingKeepsTheLook(t *testing.T) {
	for tileset, fields := range map[string]string{
		varied:           `"AutoTiles": "16", "AnimatedTiles": "8-11 @6"`,
		`"layout": "A1"`: `"Solid": true`,
	} {
		ed, m := withTileset(t, tileset, fields)
		box := scatter(t, m, 20, -1, 0, 1, 9, 16, 16, 16)
		wt.OK(t, m.SetTile(image.Pt(3, 3), 0, tile.Turn90))
		wt.OK(t, m.Pin(image.Pt(3, 3), 4))
		ed.Scene.Clock = 45
		before, text := shown(m, box), m.Tiles()
		wt.OK(t, m.Bake())
		again := reopened(t, ed)
		again.Scene().Clock = 45
		wt.Equal(t, shown(again, box), before)
		wt.OK(t, again.FillRect(0, 0, 20, 10, tile.None, 0))
		wt.Equal(t, shown(again, box)[200:], before[200:])
		ed.Scene.History.Undo()
		wt.Equal(t, m.Tiles(), text)
	}
}

func TestAnimationsPlayTurnAndSayWhenTheyChange(t *testing.T) {
	ed, m := withTileset(t, sixteens+`, "tiles": {"1": {"frames": [{"tile": 7, "ms": 110}, {"tile": 8, "ms": 0}, {"tile": 9, "ms": 390}]}}`,
		`"AnimatedTiles": "16-19 @ 7.5", "Tiles": ["1j"], "Turns": ["13"]`)
	box := image.Rect(0, 0, 2, 1)
	var last []tile.Cell
	for due := 0; ed.Scene.Clock < 200; ed.Scene.Clock++ {
		step, now, first := ed.Scene.Clock, shown(m, box), 9
		if step%30 < 7 {
			first = 7
		}
		wt.Equal(t, now, []tile.Cell{tile.Of(first, tile.Turn90), tile.Of(16+(3+step/8)%4, tile.Turn270)})
		wt.Equal(t, step == due, !slices.Equal(now, last))
		_, lasts := m.Appearance().Phase(3, m.Display().Time)
		last, due = now, step+lasts
	}
}

func TestRunsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"16-19 @6, 20-21 @8", "19 – 16@6;20-21", "16-19, @ 6 FPS\r\n20-21 @8,"} {
		wt.Equal(t, wt.Must(tile.ParseRuns(text)).String(), "16-19 @6, 20-21 @8")
	}
	for _, text := range []string{"16-19 @", "@6", "16-19 @6 @7", "water", "16-19 @0"} {
		if _, err := tile.ParseRuns(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestBadRunsAndSheetsAreMarkedAndChangeNothing(t *testing.T) {
	for _, c := range []struct{ tileset, fields, says string }{
		{sixteens, `"AutoTiles": "180"`, "AutoTiles 180-195 is past the end of s, whose last tile is 191"},
		{sixteens, `"AutoTiles": "180-185"`, "is 6 tiles"},
		{sixteens, `"AnimatedTiles": "180-200"`, "AnimatedTiles 180-200 is past the end"},
		{sixteens + `, "tiles": {"180": {"variants": [500], "frames": [{"tile": 500, "ms": 9}]}}`, `"Solid": true`, "tile 180 of s uses tile 500"},
		{sixteens + `, "layout": "A4"`, `"Solid": true`, "the A4 layout is 16×15 square tiles"},
	} {
		ed, m := withTileset(t, c.tileset, c.fields)
		wt.OK(t, m.FillRect(0, 0, 2, 1, 180, 0))
		ed.Scene.Clock = 20
		if problems := fmt.Sprint(m.Problems()); !strings.Contains(problems, c.says) {
			t.Errorf("want %q, got %s", c.says, problems)
		}
		wt.Equal(t, m.ShownTile(image.Point{}), 180)
	}
}

func TestAWiderSheetKeepsItsNumbers(t *testing.T) {
	ed, m := open(t, threeSets+`, "AutoTiles": "100", "AnimatedTiles": "200-203 @6"`)
	wt.OK(t, m.SetTile(image.Point{}, 5, 0))
	wt.OK(t, m.SetTile(image.Pt(1, 0), 101, 0))
	wt.OK(t, m.Pin(image.Pt(1, 0), 102))
	for _, width := range []int{96, 512} {
		wt.Must(artfiles.Reload(ed.Scene, wt.Image(t, ed.Scene.Dir, "a.png", width, 64)))
	}
	m = reopened(t, ed)
	set := m.Appearance().Tilesets[0]
	wt.Equal(t, []image.Point{set.PlaceOf(5), set.PlaceOf(18), set.PlaceOf(24), set.Sheet.TileSize}, []image.Point{{1, 1}, {4, 1}, {6, 0}, {16, 16}})
	wt.Equal(t, append(row(m), m.ShownTile(image.Pt(1, 0))), []int{5, 201, 202})
	wt.Equal(t, fmt.Sprint(m.AutoTiles, " ", m.AnimatedTiles), "200 300-303 @6")

	wt.Must(artfiles.Reload(m.Scene(), wt.Image(t, ed.Scene.Dir, "b.png", 128, 128)))
	wt.Equal(t, m.Appearance().Tilesets[1].Count, 16) // It was only scaled up.
}

func TestSparseMatchesAMap(t *testing.T) {
	random, want := rand.New(rand.NewPCG(4, 4)), map[image.Point]int{}
	var table sparse.Table[int]
	for i := range 500 {
		at, old, was := image.Pt(random.IntN(6), random.IntN(6)), table, maps.Clone(want)
		table, want[at] = table.With(at, i), i
		if random.IntN(2) == 0 {
			table = old.Without(at)
			delete(want, at)
		}
		wt.Equal(t, maps.Collect(table.All()), want)
		wt.Equal(t, maps.Collect(old.All()), was)
	}
}
