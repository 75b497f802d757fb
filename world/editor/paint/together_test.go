package paint_test

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// dressed is a map whose rules lay 7 on tile 1 and 8 on every empty cell.
func dressed(t *testing.T, rows string) (*editor.Editor, *rules.Rules) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": `+rows+`}},
		"children": [{"name": "Grass", "components": {"Tilemap": {}, "Rules": {"Source": "Level"}}}]}`)
	dresser := wt.On[*rules.Rules](ed, "Grass")
	wt.Must(dresser.AddRule("", wt.JSON(`{"Pattern": ["1"], "Tiles": "7"}`)))
	wt.Must(dresser.AddRule("", wt.JSON(`{"Pattern": ["."], "Tiles": "8"}`)))
	return ed, dresser
}

func TestTilesPaintedOnADressedLayerGoWithAllLayers(t *testing.T) {
	ed, dresser := dressed(t, `["11....", "......"]`)
	grass, v := dresser.Layer(), ed.SceneView
	wt.OK(t, grass.SetTile(image.Pt(1, 0), 3, tile.AsDrawn))
	wt.OK(t, grass.SetTile(image.Pt(3, 0), 4, tile.AsDrawn))
	before := wt.Text(ed.Scene)
	v.SetAllLayers(true)
	wt.OK(t, v.SelectCells(0, 0, 2, 1, paint.Replace))
	wt.OK(t, v.MoveCells(2, 0))
	wt.Equal(t, grass.Tiles(), field.Rows{"887388", "888888"})
	wt.OK(t, v.MoveCells(2, 1))
	wt.Equal(t, grass.Tiles(), field.Rows{"888488", "888873"})
	wt.Equal(t, dresser.Kept.Count(), 2)
	wt.OK(t, v.DeleteCells())
	wt.Equal(t, grass.Tiles(), field.Rows{"888488", "888888"})
	wt.Equal(t, dresser.Kept.Count(), 1)
	for range 3 {
		ed.Undo()
	}
	wt.Equal(t, wt.Text(ed.Scene), before)
}

func TestCropToContentCountsOnlyWhatWasPaintedOnADressedLayer(t *testing.T) {
	ed, dresser := dressed(t, `[".....", ".1...", "....."]`)
	wt.OK(t, dresser.Layer().SetTile(image.Pt(3, 1), 3, tile.AsDrawn))
	wt.OK(t, ed.Art.CropToContent())
	wt.Equal(t, dresser.Layer().Tiles(), field.Rows{"783"})
}

func TestAFillThatRulesFollowIsSlowSooner(t *testing.T) {
	ed, dresser := dressed(t, `["."]`)
	wt.OK(t, ed.Tilemap().Edges().Resize("Resize", image.Rect(0, 0, 600, 600)))
	e := &fixture{Painter: ed.SceneView.Painter, t: t, ed: ed}
	e.SetTool(paint.Fill)
	wt.Equal(t, e.Slow(e.at(0, 0)), true)
	wt.OK(t, ed.Scene.Do("Delete", func() error { dresser.Entity().Destroy(); return nil }))
	wt.Equal(t, e.Slow(e.at(0, 0)), false)
}

func TestPaintedPrefabsMoveWithTheirCells(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		v := e.ed.SceneView
		wt.Write(t, e.ed.Scene.Dir, "rock.prefab.json", `{"name": "Rock"}`)
		wt.OK(t, v.SetPrefab("rock.prefab.json"))
		for _, cell := range []image.Point{{1, 1}, {2, 2}} {
			wt.OK(t, e.PaintStroke(m, []image.Point{cell}, false))
		}
		rocks, before := m.Entity().Children(), wt.Text(e.ed.Scene)
		rocks = rocks[len(rocks)-2:]
		wt.OK(t, v.SelectCells(1, 1, 1, 1, paint.Replace))
		wt.OK(t, v.MoveCells(1, 1)) // Over the other, which must not be picked up.
		wt.OK(t, v.MoveCells(1, 0))
		wt.Equal(t, []fixed.Vec{rocks[0].Position(), rocks[1].Position()}, []fixed.Vec{m.CellCenter(image.Pt(3, 2)), m.CellCenter(image.Pt(2, 2))})
		e.ed.Undo()
		e.ed.Undo()
		wt.Equal(t, wt.Text(e.ed.Scene), before)
	})
}

func TestACancelledPasteLeavesNoTileset(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "a.png", 32, 16)
	wt.Write(t, dir, "from.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="a.png" width="32" height="16"/></tileset>
		<layer name="L" width="1" height="1"><data encoding="csv">2</data></layer></map>`)
	wt.Write(t, dir, "to.scene.json", `{"entities": [{"name": "Cave", "components": {"Tilemap": {"Tiles": "..."}}}]}`)
	ed := wt.OpenIn(t, dir, `{"name": "Level"}`)
	wt.OK(t, ed.Open(field.Path(dir+"/from.tmx")))
	wt.OK(t, ed.SceneView.SelectAll())
	text := wt.Must(ed.SceneView.CopyCells())
	wt.OK(t, ed.Open(field.Path(dir+"/to.scene.json")))
	wt.OK(t, ed.SceneView.BeginPaste(text))
	wt.Equal(t, len(ed.Scene.Art.Embedded()), 1)
	ed.SceneView.Escape()
	wt.Equal(t, len(ed.Scene.Art.Embedded()), 0)
	wt.OK(t, ed.SceneView.PasteCells(image.Point{}, text))
	wt.Equal(t, len(ed.Scene.Art.Embedded()), 1)
}

func TestTheEraserTakesOneCellAndKeepsTheStamp(t *testing.T) {
	e := open(t, paint.Rectangle, "Square", "123|456")
	wt.OK(t, e.TakeStamp(e.ed.Tilemap(), tile.Box(image.Rect(0, 0, 2, 2))))
	e.ChooseEraser()
	e.shift = e.Erasing()
	e.drag(1, 0)
	wt.Equal(t, e.ed.Tilemap().Tiles(), field.Rows{"1.3", "456"})
	e.SetTool(paint.Brush)
	wt.Equal(t, e.Stamp().Size, image.Pt(2, 2))
	e.ChooseEraser()
	e.SetTile(2)
	wt.Equal(t, e.Erasing(), false)
}
