package paint_test

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// smart has tiles 0 and 1 solid, 2 with a hole, and 3 of the Overlay type.
func smart(t *testing.T, tool paint.Tool, rows string) *fixture {
	e, sheet := open(t, tool, "Square", rows), art.NewPicture(image.Pt(16, 4))
	sheet.Fill(0xFF808080)
	sheet.Row(1)[9] = 0
	var data bytes.Buffer
	wt.OK(t, png.Encode(&data, sheet))
	wt.Must(e.ed.Tilemap().Tilesets().Add(wt.Write(t, e.ed.Scene.Dir, "sheet.png", data.String()), 4, 1))
	wt.OK(t, e.ed.Tilemap().Tilesets().EditTiles([]int{3}, func(info *art.TileInfo) { info.Collision = art.Overlay }))
	e.ed.SceneView.SetSmartBrush(true)
	return e
}

func (e *fixture) hasLayers(want string) {
	e.t.Helper()
	var layers []string
	for _, layer := range e.ed.Tilemap().Layers() {
		kind := map[tilemap.LayerType]string{tilemap.Overlay: "*"}[layer.LayerType]
		layers = append(layers, kind+strings.Join(tile.Tiles.Rows(layer.Cells(), layer.Size()), "|"))
	}
	wt.Equal(e.t, strings.Join(layers, " "), want)
}

func TestTheSmartBrushPicksLayersWithEveryTool(t *testing.T) {
	for tool := paint.Brush; tool <= paint.Line; tool++ {
		t.Run(tool.String(), func(t *testing.T) {
			e := smart(t, tool, "0001")
			for _, step := range []struct {
				tile   int
				layers string
			}{
				{3, "0001 *333."}, {2, "0001 *333. 222."}, {tile.None, "0001 *.... 222."}, {1, "1111 *.... ...."},
			} {
				if e.shift = step.tile == tile.None; !e.shift {
					e.SetTile(step.tile)
				}
				e.drag(0, 0, 1, 0, 0, 0, 2, 0)
				e.hasLayers(step.layers)
			}
			for range 4 {
				e.ed.Undo()
			}
			e.hasLayers("0001")
		})
	}
}

func TestTheSmartBrushSplitsAStampAndPicksWhatIsOnTop(t *testing.T) {
	e := smart(t, paint.Rectangle, "000")
	e.SetStamp(e.ed.Tilemap().Appearance().Tilesets[0].Stamp(image.Rect(1, 0, 4, 1)))
	e.drag(0, 0, 2, 0)
	e.hasLayers("100 .2. *..3")
	e.Pick(e.at(2, 0))
	wt.Equal(t, e.Tile(), 3)
}

func TestARunWithASeeThroughPieceGoesOverTheGround(t *testing.T) {
	e := smart(t, paint.Brush, "00")
	wt.OK(t, tilemap.EditTileset(e.ed.Scene, e.ed.Tilemap().Image, func(set art.Tileset) (*art.Tileset, error) {
		set.Runs = []art.Run{{Pieces: slices.Repeat([]int{2, 1}, 8)}}
		return &set, nil
	}))
	e.SetTile(1)
	e.drag(0, 0)
	e.hasLayers("00 1.")
}

func TestTheSmartBrushsPreviewLiesOnTheLayerThatItWouldPaint(t *testing.T) {
	e := smart(t, paint.Brush, "000")
	e.SetTile(2)
	e.drag(0, 0)
	layers := e.ed.Tilemap().Layers()
	for number, layer := range []int{0, 0, 1, 0} {
		e.SetTile(number)
		wt.Equal(t, e.Preview(e.at(1, 0)).Map.Entity().Name(), layers[layer].Entity().Name())
	}
	e.SetTile(2)
	e.Preview(e.at(1, 0))
	e.Smart = false
	wt.Equal(t, e.Preview(e.at(1, 0)).Map.Entity().Name(), layers[0].Entity().Name())
}

func TestSeeThroughWaterIsGroundAndWhatItCoversStillShows(t *testing.T) {
	const water, otherWater, dirt, flowers = 100, 104, 201, 204
	for tool := paint.Brush; tool <= paint.Line; tool++ {
		e := smart(t, tool, "0001")
		glass := art.NewPicture(image.Pt(64, 48))
		glass.Fill(0x80000080)
		var data bytes.Buffer
		wt.OK(t, png.Encode(&data, glass))
		for _, layout := range []string{"A1", "A2"} {
			wt.Write(t, e.ed.Scene.Dir, layout+".tileset.json", `{"layout": "`+layout+`"}`)
			wt.Must(e.ed.Tilemap().Tilesets().Add(wt.Write(t, e.ed.Scene.Dir, layout+".png", data.String()), 0, 0))
		}
		// Each step lists a cell's tiles on the ground, on Covered Ground and on the layer above the ground.
		for _, step := range []struct {
			tile int
			want []int
		}{
			{water, []int{water, 0}}, {2, []int{water, 0, 2}}, {otherWater, []int{otherWater, 0, -1}}, {tile.None, []int{0, -1, -1}},
			{dirt, []int{dirt, 0, -1}}, {flowers, []int{dirt, 0, flowers}}, {1, []int{1, -1, -1}},
		} {
			if e.shift = step.tile == tile.None; !e.shift {
				e.SetTile(step.tile)
			}
			e.drag(0, 0, 1, 0, 0, 0, 2, 0)
			var got []int
			for _, layer := range e.ed.Tilemap().Layers() {
				got = append(got, layer.GetTile(image.Pt(1, 0)))
			}
			wt.Equal(t, got, step.want)
		}
		layers := e.ed.Tilemap().Layers()
		wt.Equal(t, stage.LayerOrder(layers[1]) < stage.LayerOrder(layers[0]), true)
		for range 7 {
			e.ed.Undo()
		}
		e.hasLayers("0001")
	}
}
