package fog_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func foggy(t testing.TB, shape string) (*editor.Editor, *tilemap.Tilemap) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Shape": "`+shape+`"}}, "children": [
		{"name": "Fog", "components": {"Tilemap": {"LayerType": "FogOfWar", "Order": -9}}},
		{"name": "Roofs", "components": {"Tilemap": {"LayerType": "Overlay", "Order": -5, "Tiles": "0"}}}]},
		{"name": "Scout", "components": {"Sight": {"Radius": 1}}},
		{"name": "Torch", "components": {"Sight": {"Radius": 3, "ClosesBehind": true}, "Sprite": {"Order": 30000}}},
		{"name": "Lamp", "components": {"Sight": {"Radius": 2, "ClosesBehind": true}}}`)
	fog := wt.On[*tilemap.Tilemap](ed, "Fog")
	wt.OK(t, fog.FillRect(0, 0, 14, 14, 5, tile.Turn180))
	return ed, fog
}

func TestFogIsWhereNobodySeesOrHasScouted(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric", "Hex", "Staggered"} {
		t.Run(shape, func(t *testing.T) {
			ed, fog := foggy(t, shape)
			random, before := rand.New(rand.NewPCG(1, 1)), wt.Text(ed.Scene)
			near := func(name string, at image.Point, radius int) bool {
				return grid.InRadius(fog.Geometry(), fog.CellAt(ed.Scene.Find(name).Position()), at, radius)
			}
			scouted := map[image.Point]bool{}
			var hashes []uint64
			wt.OK(t, ed.Game.Start())
			for range 25 {
				for at := range tile.Each(tile.Box(fog.Cells().Bounds())) {
					want := tile.Of(5, tile.Turn180)
					if scouted[at] = scouted[at] || near("Scout", at, 1); scouted[at] || near("Torch", at, 3) || near("Lamp", at, 2) {
						want = tile.Empty
					}
					wt.Equal(t, fog.Cells().At(at), want)
				}
				ed.Scene.Find([]string{"Scout", "Torch", "Lamp"}[random.IntN(3)]).SetPosition(fog.CellCenter(image.Pt(random.IntN(14), random.IntN(14))))
				wt.OK(t, ed.Game.Step(2))
				hashes = append(hashes, ed.Game.Hash())
				wt.OK(t, ed.Game.Step(1))
			}
			wt.OK(t, ed.Game.Rewind(31))
			wt.Equal(t, ed.Game.Hash(), hashes[14])
			wt.OK(t, ed.Game.Stop(false))
			wt.Equal(t, wt.Text(ed.Scene), before)
		})
	}
}

func TestStandingStillChangesNothingAndFogClosesOverTheDead(t *testing.T) {
	ed, fog := foggy(t, "Square")
	ed.Scene.Find("Torch").SetPosition(fog.CellCenter(image.Pt(9, 9)))
	wt.OK(t, ed.Game.Start())
	version := ed.Scene.Version()
	wt.OK(t, ed.Game.Step(10))
	wt.Equal(t, ed.Scene.Version(), version)
	wt.Must(fog.Grow(image.Rect(-3, 0, 1, 1)))
	wt.Equal(t, fog.Tiles()[9], "...555555.......5")
	wt.OK(t, ed.Scene.Find("Torch").RemoveComponent("Sight"))
	wt.OK(t, ed.Game.Step(1))
	wt.Equal(t, fog.Tiles()[9], "..."+strings.Repeat("5", 14))
}

func TestOverlayDrawsOverSpritesAndFogOverAll(t *testing.T) {
	ed, _ := foggy(t, "Square")
	var names []string
	for _, item := range new(stage.Sorter).Sort(ed.Scene, fixed.Centered(fixed.Vec{}, fixed.V(9, 9)), nil) {
		names = append(names, item.Entity.Name())
	}
	wt.Equal(t, names, []string{"Level", "Torch", "Roofs", "Fog"})
}

func BenchmarkStandingStill(b *testing.B) {
	ed, _ := foggy(b, "Hex")
	wt.OK(b, ed.Game.Start())
	for b.Loop() {
		wt.OK(b, ed.Game.Step(1))
	}
}

func TestWallsStopASightThatAsksAndADoorOpensTheView(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Layer": "Walls", "Tiles": ["000000000", "0...0...0", "0...0...0", "0...0...0", "000000000"]}},
		"children": [{"name": "Fog", "components": {"Tilemap": {"LayerType": "FogOfWar"}}}]},
		{"name": "Hero", "position": [1.5, -2.5], "components": {"Sight": {"Radius": 9, "ClosesBehind": true, "StoppedByWalls": true}}}`)
	level, fog := wt.On[*tilemap.Tilemap](ed, "Level"), wt.On[*tilemap.Tilemap](ed, "Fog")
	wt.OK(t, fog.FillRect(0, 0, 9, 5, 1, tile.AsDrawn))
	shows := func(want string) {
		t.Helper()
		wt.OK(t, ed.Game.Step(1))
		wt.Equal(t, strings.Join(fog.Tiles(), " "), want)
	}
	const shut = ".....1111 .....1111 .....1111 .....1111 .....1111"
	wt.OK(t, ed.Game.Start())
	shows(shut)
	wt.OK(t, level.SetTile(image.Pt(4, 2), tile.None, tile.AsDrawn))
	shows(".....1... .....11.. ......... .....11.. .....1...")
	wt.OK(t, level.SetTile(image.Pt(4, 2), 0, tile.AsDrawn))
	shows(shut)
	wt.Set(t, ed.Scene.Find("Hero").Components()[0], "SeesThrough", `"Walls"`)
	shows(strings.TrimSpace(strings.Repeat("......... ", 5)))
}

func TestARingOfWallsHidesAllOutsideItOnEveryShape(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric", "Hex", "Staggered"} {
		ed, fog := foggy(t, shape)
		level, middle := wt.On[*tilemap.Tilemap](ed, "Level"), image.Pt(7, 7)
		for cell := range grid.Ring(level.Geometry(), middle, 2, true) {
			wt.OK(t, level.SetTile(cell, 0, tile.AsDrawn))
		}
		ed.Scene.Find("Torch").Destroy()
		ed.Scene.Find("Lamp").Destroy()
		scout := ed.Scene.Find("Scout")
		scout.SetPosition(level.CellCenter(middle))
		wt.Set(t, scout.Components()[0], "Radius", "6")
		wt.Set(t, scout.Components()[0], "StoppedByWalls", "true")
		wt.OK(t, ed.Game.Start())
		for at := range tile.Each(tile.Box(fog.Cells().Bounds())) {
			wt.Equal(t, fog.Cells().At(at) == tile.Empty, grid.MoveCount(level.Geometry(), middle, at, true) <= 2)
		}
	}
}
