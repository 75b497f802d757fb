package tilemap_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/tiles"
	"tilewright/world/art"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// typedMap opens a map whose tiles 0 to 4 are Passable, Block, Wall, Fence and Overlay, and 5 an L.
func typedMap(t testing.TB, fields, children string) (*editor.Editor, *tilemap.Tilemap) {
	dir := t.TempDir()
	wt.Image(t, dir, "t.png", 128, 16)
	wt.Write(t, dir, "t.tileset.json", `{"columns": 8, "rows": 1, "tiles": {"1": {"collision": "Block"}, "2": {"collision": "Wall"},
		"3": {"collision": "Fence"}, "4": {"collision": "Overlay"}, "5": {"shapes": [[[0,0], [0.25,0], [0.25,0.75], [1,0.75], [1,1], [0,1]]]}}}`)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "t.png", `+fields+`}}, "children": [`+children+`]}`)
	return ed, ed.Tilemap()
}

// quartersOf draws which quarters of a cell are not walkable, a row to a word.
func quartersOf(m *tilemap.Tilemap, column, row int) string {
	var text strings.Builder
	for i := range 16 {
		walkable := m.IsWalkable(m.PointAt(fixed.V(float64(column)+(float64(i%4)+.5)/4, float64(row)+(float64(i/4)+.4)/4)))
		text.WriteString(map[bool]string{true: ".", false: "#"}[walkable] + map[bool]string{true: " "}[i%4 == 3 && i < 15])
	}
	return text.String()
}

func TestWhatOneCellBlocks(t *testing.T) {
	const typed, slope = `"Collision": "Tileset", `, `"SlopeUpTiles": "1", "Tiles": ["", ".1"], `
	for _, c := range []struct {
		name, fields, want string
		wall               bool
	}{
		{"a lone Wall", typed + `"Tiles": ["000", "020", "000"]`, "#### #..# #..# ####", false},
		{"an inner corner", typed + `"Tiles": ["220", "222", "222"]`, "...# .... .... ....", false},
		{"off the map joins", typed + `"Tiles": ["00", "02"]`, "#### #... #... #...", false},
		{"Wall on diamonds", typed + `"Shape": "Isometric", "Tiles": ["000", "222", "222"]`, "#### .... .... ....", false},
		{"a Fence's run", typed + `"Tiles": ["000", "333", "000"]`, "#### #### #### ####", true},
		{"a Fence's end", typed + `"Tiles": ["000", "330", "000"]`, ".##. .##. .##. .##.", true},
		{"a Fence's corner", typed + `"Tiles": ["000", "330", "030"]`, "###. ###. ###. ###.", true},
		{"a slope", slope + `"Solid": true`, ".... ...# ..## .###", true},
		{"a mirrored slope", slope + `"Turns": ["", ".4"]`, ".... #... ##.. ###.", true},
		{"a slope on its head", slope + `"Turns": ["", ".2"]`, "#### #### #### ####", true},
		{"a one-way tile", `"OneWayTiles": "1", "Tiles": ["", ".1"]`, ".... .... .... ....", false},
		{"a drawn shape", `"Tiles": ["", ".5"]`, "#... #... #... ####", true},
		{"a turned shape", typed + `"Tiles": ["", ".5"], "Turns": ["", ".1"]`, "#### #... #... #...", false},
		{"a shape with Solid off", `"Solid": false, "Tiles": ["", ".5"]`, ".... .... .... ....", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, m := typedMap(t, c.fields, "")
			wt.Equal(t, quartersOf(m, 1, 1), c.want)
			wt.Equal(t, m.IsCellWalkable(image.Pt(1, 1)), !c.wall)
		})
	}
}

func TestImportedShapesCollideWithSolidOff(t *testing.T) {
	ed, m := typedMap(t, `"Solid": false, "Tiles": ["51"]`, "")
	ed.Scene.Art.Embed(m.Image, ed.Scene.Art.Entry(m.Image).Tileset)
	wt.Equal(t, quartersOf(m, 0, 0)+" "+quartersOf(m, 1, 0), "#... #... #... #### .... .... .... ....")
}

func TestWallOnHexagonsBlocksTheSidesThatDoNotJoin(t *testing.T) {
	_, m := typedMap(t, `"Collision": "Tileset", "Shape": "Hex", "Tiles": ["0000", "0220", "0000"]`, "")
	walkable := func(x, y float64) bool { return m.IsWalkable(m.CellCenter(image.Pt(1, 1)).Add(fixed.V(x, y))) }
	wt.Equal(t, []bool{walkable(0, 0), walkable(.45, 0), walkable(-.3, 0), walkable(-.2, 0), walkable(.1, .4)}, []bool{true, true, false, true, false})
}

func TestTheTopGroundLayerAnswersAndEditsUndo(t *testing.T) {
	ed, m := typedMap(t, `"Collision": "Tileset", "Tiles": ["1110."]`, `{"name": "Top", "components": {"Tilemap": {"Tiles": ["04.1."]}}}`)
	row := func() (text string) {
		for x := range 5 {
			text += quartersOf(m, x, 0)[:1]
		}
		return text
	}
	top := wt.On[*tilemap.Tilemap](ed, "Top")
	for want, change := range map[string]func(){
		"###..": func() { top.Entity().SetEnabled(false) },
		".###.": func() { top.Entity().SetHidden(true) },
		".....": func() { wt.OK(t, m.SetCollision(1, art.Passable)) },
		".##..": func() { wt.OK(t, top.SetTile(image.Pt(3, 0), 0, 0)) },
	} {
		change()
		wt.Equal(t, row(), want)
		ed.Undo()
		wt.Equal(t, row(), ".###.")
	}
	wt.Set(t, top, "Order", "-1")
	wt.Equal(t, row(), "###..")
}

func TestBlockingHeedsLayersAndMapsThatLineUp(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["1..."], "IgnoreLayers": "obstacle"}}},
		{"name": "Board", "position": [2, 0], "components": {"Tilemap": {"Tiles": ["1"], "LinesUpWith": "Level", "Layer": "Dors"}}}`)
	row := func(f tilemap.Filter) uint32 {
		return ed.Tilemap().Blocking(f).Chunk(image.Point{})[0] & 0b11111
	}
	wt.Equal(t, []uint32{row(tilemap.Filter{}), row(tilemap.Filter{Layer: "Obstacle"}), row(tilemap.Filter{Only: []string{"Default"}})}, []uint32{0b10101, 0b10100, 0b10001})
	ed.Scene.Find("Board").SetPosition(fixed.V(3, 0))
	wt.Equal(t, row(tilemap.Filter{}), 0b11001)
	wt.Fails(t, ed.Check()[0], "Doors")
	wt.Equal(t, len(scene.Get[scene.ValueSuggester](ed.Selected()).Suggestions(tilemap.Type.Field("Layer"))), 4)
}

// After any edits, what was kept up to date equals what a scene read afresh works out.
func TestEditedWallsEqualFreshOnes(t *testing.T) {
	const side = 70
	r := rand.New(rand.NewPCG(5, 5))
	for _, shape := range tilemap.Square.Options() {
		for _, model := range tilemap.BySolid.Options() {
			ed, m := typedMap(t, fmt.Sprintf(`"Shape": %q, "Collision": %q, "BackgroundTiles": "0, 4"`, shape, model), `{"name": "Top", "components": {"Tilemap": {"Solid": true}}}`)
			wt.OK(t, m.FillRect(0, 0, side, side, 2, 0))
			kept, version := map[image.Point]tiles.ChunkBits{}, uint64(0)
			for range 150 {
				at := image.Pt(26+r.IntN(10), 26+r.IntN(10))
				wt.OK(t, m.Layers()[r.IntN(2)].FillRect(at.X, at.Y, 1+r.IntN(2), 1+r.IntN(2), r.IntN(7)-1, tile.Turn(r.IntN(8))))
				if r.IntN(5) == 0 {
					ed.Undo()
				}
				blocking := m.Blocking(tilemap.Filter{})
				for _, key := range slices.Collect(blocking.ChangedSince(version)) {
					kept[key] = *blocking.Chunk(key)
				}
				version = blocking.Version()
			}
			wt.OK(t, ed.Save(""))
			again := wt.Must(editor.New(ed.Scene.Dir))
			wt.OK(t, again.Open(wt.Write(t, ed.Scene.Dir, "again.scene.json", wt.Text(ed.Scene))))
			for y := 22; y < 42; y++ {
				for x := 22; x < 42; x++ {
					if quartersOf(m, x, y) != quartersOf(again.Tilemap(), x, y) || (kept[image.Pt(x/32, y/32)][y%32]>>(x%32)&1 == 0) != again.Tilemap().IsCellWalkable(image.Pt(x, y)) {
						t.Fatalf("%s, %s: cell %d, %d is stale", shape, model, x, y)
					}
				}
			}
		}
	}
}

func scattered(b *testing.B, side int, model string) *tilemap.Tilemap {
	_, m := typedMap(b, `"BackgroundTiles": "0", "Collision": "`+model+`"`, "")
	r, cells, row := rand.New(rand.NewPCG(1, 1)), tile.NewGrid(image.Pt(side, side)), make([]tile.Cell, side)
	for y := range side {
		for x := range row {
			row[x] = tile.Of(max(r.IntN(12)-8, 0), 0)
		}
		cells.Write(image.Pt(0, y), row)
	}
	m.InitCells(cells)
	return m
}

func BenchmarkPointCheck(b *testing.B) {
	for _, model := range tilemap.BySolid.Options() {
		b.Run(model, func(b *testing.B) {
			m, r, points := scattered(b, 1024, model), rand.New(rand.NewPCG(2, 2)), make([]fixed.Vec, 1<<16)
			for i := range points {
				points[i] = fixed.V(r.Float64()*1024, -r.Float64()*1024)
				m.IsWalkable(points[i])
			}
			for i := 0; b.Loop(); i++ {
				m.IsWalkable(points[i%len(points)])
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()/1e6, "million/s")
		})
	}
}

func BenchmarkEditThenCollide(b *testing.B) {
	for _, model := range tilemap.BySolid.Options() {
		for _, side := range []int{64, 1024, 4096} {
			b.Run(fmt.Sprint(model, "/", side), func(b *testing.B) {
				m, cell := scattered(b, side, model), image.Pt(40, 40)
				for i := 0; b.Loop(); i++ {
					wt.OK(b, m.SetTile(cell, i%2, 0))
					wt.Equal(b, m.IsWalkable(m.CellCenter(cell)), i%2 == 0)
				}
			})
		}
	}
}
