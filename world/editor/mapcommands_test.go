package editor_test

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// scatter gives each layer filled areas, noise and gaps.
func scatter(t testing.TB, m *tilemap.Tilemap, random *rand.Rand, size image.Point) {
	for _, layer := range m.Layers() {
		wt.OK(t, layer.FillRect(0, 0, size.X, size.Y*2/3, random.IntN(3), tile.Turn(random.IntN(2))))
		for range size.X * size.Y / 4 {
			at := image.Pt(random.IntN(size.X/3), random.IntN(size.Y))
			wt.OK(t, layer.SetTile(at, []int{-1, 0, 1, 1, 1, 2, 256, 257}[random.IntN(8)], tile.Turn(random.IntN(8))))
		}
	}
}

const threeLayers = `{"name": "Level", "position": [3, 2], "components": {"Tilemap": {%s}}, "children": [
	{"name": "Top", "components": {"Tilemap": {}}, "children": [{"name": "Tree", "position": [1, 1]}]}, {"name": "Sky", "components": {"Tilemap": {}}}]}`

type laid struct {
	Layer int
	At    fixed.Vec
}

// laidOut is each cell by its place in the world, with its number changed by a function, of those in a box.
func laidOut(m *tilemap.Tilemap, box image.Rectangle, change func(layer, number int) int) map[laid]tile.Cell {
	all := map[laid]tile.Cell{}
	for i, layer := range m.Layers() {
		for at := range art.Points(box) {
			if cell := tile.Of(change(i, layer.GetTile(at)), layer.GetTurn(at)); cell != tile.Empty {
				all[laid{i, layer.CellCenter(at)}] = cell
			}
		}
	}
	return all
}

func asItIs(_, number int) int { return number }

func TestReplaceMatchesALookAtEveryCell(t *testing.T) {
	ed, random := wt.Open(t, fmt.Sprintf(threeLayers, "")), rand.New(rand.NewPCG(1, 1))
	m, whole := ed.Tilemap(), image.Rect(0, 0, 100, 50)
	scatter(t, m, random, whole.Max)
	before := wt.Text(ed.Scene)
	for _, c := range [][3]int{{1, 7, 0}, {1, -1, 1}, {0, 256, 1}, {257, 2, 2}, {2, 1, 1}, {2, -1, 1}} {
		from, to, within, count := c[0], c[1], editor.Reach(c[2]), 0
		want := laidOut(m, whole, func(layer, number int) int {
			if number != from || within == editor.OneLayer && layer > 0 {
				return number
			}
			count++
			return to
		})
		wt.Equal(t, [2]int{wt.Must(ed.Art.CountTile(from, within)), wt.Must(ed.Art.ReplaceTile(from, to, within))}, [2]int{count, count})
		if !maps.Equal(laidOut(m, whole, asItIs), want) {
			t.Fatal("wrong cells after", c)
		}
		wt.OK(t, m.SetTile(image.Pt(40, 1), 9, 0)) // Chunks that the replacement shares stay apart.
		wt.Equal(t, m.CountOf(9), 1)
		ed.Undo()
		ed.Undo()
		wt.Equal(t, wt.Text(ed.Scene), before)
	}
	_, err := ed.Art.ReplaceTile(-1, 0, editor.WholeMap)
	wt.Fails(t, err, "from 0 to")
}

func TestReplaceReachesStacksPinsAndOtherMapsNumbers(t *testing.T) {
	ed, _ := twoMaps(t)
	a, b := wt.On[*tilemap.Tilemap](ed, "A"), wt.On[*tilemap.Tilemap](ed, "B")
	wt.OK(t, b.SetTile(image.Pt(1, 0), 101, tile.Turn90))
	wt.Set(t, a, "Stacks", `["0,1 1 turn 4; 2", "1,0 3; 1"]`)
	wt.Set(t, a, "Pins", `["1,1 1 on 3"]`)
	lone := wt.Must(wt.Must(ed.Scene.Spawn("C", nil)).AddComponent("Tilemap", wt.JSON(`{"Image": "land.png", "Columns": 8, "Rows": 8, "Tiles": ["1"]}`))).(*tilemap.Tilemap)
	wt.Equal(t, wt.Must(ed.Art.ReplaceTile(1, 102, editor.WholeScene)), 4)
	wt.Equal(t, a.StackAt(image.Pt(0, 1)), []int{102, 2})
	wt.Equal(t, [3]int{a.ShownTile(image.Pt(1, 1)), lone.GetTile(image.Point{}), len(lone.MoreTilesets)}, [3]int{102, 102, 1})
	wt.Equal(t, b.Cells().At(image.Pt(1, 0)), tile.Of(2, tile.Turn90))
	wt.Must(ed.Art.ReplaceTile(102, -1, editor.OneLayer))
	wt.Equal(t, [][]int{a.StackAt(image.Pt(0, 1)), a.StackAt(image.Pt(1, 0)), a.StackAt(image.Pt(1, 1))}, [][]int{{2}, {3}, {3}})
}

func TestResizingMovesNothingOnAnyShape(t *testing.T) {
	for i, shape := range []string{`"Shape": "Square"`, `"Shape": "Isometric"`, `"Shape": "Hex"`, `"Shape": "Hex", "StaggerAxis": "Columns"`, `"Shape": "Staggered"`, `"Shape": "Oblique", "Skew": [4, 0]`} {
		ed, random := wt.Open(t, fmt.Sprintf(threeLayers, shape)), rand.New(rand.NewPCG(uint64(i), 2))
		m := ed.Tilemap()
		scatter(t, m, random, image.Pt(45, 37))
		before, tree := wt.Text(ed.Scene), ed.Scene.Find("Tree").Position()
		for anchor := range editor.Anchor(9) {
			size := image.Pt(15+random.IntN(60), 15+random.IntN(60))
			frame := anchor.Frame(m, size)
			if size.X >= m.Width() && size.Y >= m.Height() && !m.Cells().Bounds().In(frame) {
				t.Fatalf("%s: growing to %v cuts cells off", shape, frame)
			}
			want := laidOut(m, frame, asItIs)
			wt.OK(t, ed.Art.ResizeMap(size.X, size.Y, anchor))
			wt.Equal(t, m.Size(), size)
			wt.OK(t, ed.Art.ResizeMap(size.X+80, size.Y+80, 4)) // What was cut off does not come back.
			if !maps.Equal(laidOut(m, m.Cells().Bounds(), asItIs), want) || ed.Scene.Find("Tree").Position() != tree {
				t.Fatalf("%s: something moved at %v", shape, frame)
			}
			wt.OK(t, ed.Art.CropToContent())
			if !maps.Equal(laidOut(m, m.Cells().Bounds(), asItIs), want) || m.Edges().Aligned(m.Edges().Content().Min) != (image.Point{}) || m.Edges().Content().Max != m.Size() {
				t.Fatalf("%s: cropping left %v of %v", shape, m.Edges().Content(), m.Size())
			}
			for range 3 {
				ed.Undo()
			}
			wt.Equal(t, wt.Text(ed.Scene), before)
		}
	}
}

func TestCroppingTakesAllThatNamesCells(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {
		"Tilemap": {"Tiles": ["......", ".01...", ".23...", "......", "......"], "Pins": ["1,1 5 on 0", "2,2 6 on 3"], "Stacks": ["1,1 0; 4", "2,2 3; 4"]},
		"CellValues": {"Cells": ["1,1 {\"a\": 1}", "2,3 {\"a\": 2}"]},
		"Conveyor": {"Belts": ["1 1 right", "3 2 right", "4 2 right"], "Items": ["1 1 Ore", "3 2 Coal"], "Filters": ["1 1 Ore", "4 2 Coal"]}}}`)
	m, belts := ed.Tilemap(), wt.On[*conveyor.Conveyor](ed, "Level")
	wt.OK(t, ed.Art.CropToContent())
	wt.Equal(t, m.Tiles(), field.Rows{"01..", "23..", "...."})
	wt.OK(t, ed.Art.Crop(1, 1, 3, 2))
	wt.Equal(t, slices.Concat(belts.Belts(), belts.Items(), belts.Filters()), field.Rows{"1 0 right", "2 0 right", "1 0 Coal", "2 0 Coal"})
	wt.Equal(t, [2]image.Rectangle{m.Pins.Used(), m.Stacks.Used()}, [2]image.Rectangle{image.Rect(0, 0, 1, 1), image.Rect(0, 0, 1, 1)})
	wt.Equal(t, wt.On[*tilemap.CellValues](ed, "Level").Cells.Used(), image.Rect(0, 1, 1, 2))
	wt.Equal(t, m.Entity().Position(), fixed.V(2, -2))
	wt.Fails(t, ed.Art.ResizeMap(0, 5, 0), "at least one cell")
	wt.Fails(t, ed.Art.ResizeMap(-4, 5, 0), "-4×5")
	wt.Fails(t, ed.Art.ResizeMap(20000, 5, 0), "16384")
	wt.Fails(t, ed.Art.Crop(1<<30, 0, 1, 1), "within")
}

func BenchmarkOnThirtyTwoLargeLayers(b *testing.B) {
	const side = 4096
	ed, random := wt.Open(b, `{"name": "Level", "components": {"Tilemap": {}}}`), rand.New(rand.NewPCG(1, 1))
	noise := make([]tile.Cell, 2*side)
	for i := range noise {
		noise[i] = tile.Of(random.IntN(200), 0)
	}
	for i, layer := 0, ed.Tilemap(); i < 32; i++ {
		if i > 0 {
			layer = wt.Must(layer.AddLayer())
		}
		cells := tile.NewGrid(image.Pt(side, side))
		for y := range side {
			cells.Write(image.Pt(0, y), noise[random.IntN(side):][:side])
		}
		layer.InitCells(cells)
	}
	for name, run := range map[string]func(){
		"count":   func() { wt.Must(ed.Art.CountTile(7, editor.WholeMap)) },
		"replace": func() { wt.Must(ed.Art.ReplaceTile(7, 8, editor.WholeMap)) },
		"grow":    func() { wt.OK(b, ed.Art.ResizeMap(side+99, side+99, 4)) },
		"shrink":  func() { wt.OK(b, ed.Art.ResizeMap(side/2+9, side/2+9, 4)) },
		"content": func() { ed.Tilemap().Edges().Content() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ed.Scene.History.Clear()
				run()
				b.StopTimer()
				ed.Undo()
				b.StartTimer()
			}
		})
	}
}

func TestRulesFollowAReplacementAndACrop(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["....", ".12.", ".12."]}}, "children": [{"name": "Dress", "components": {"Tilemap": {}, "Rules": {}}}]}`)
	dress := wt.On[*rules.Rules](ed, "Dress")
	wt.Set(t, dress, "Source", `"Level"`)
	wt.Must(dress.AddRule("", wt.JSON(`{"Pattern": ["? . ?", "? 1 ?", "? ? ?"], "Tiles": "7"}`)))
	wt.Must(ed.Art.ReplaceTile(2, 1, editor.WholeMap))
	wt.Equal(t, dress.Layer().Tiles(), field.Rows{"....", ".77.", "...."})
	wt.OK(t, ed.Art.Crop(2, 0, 2, 2))
	wt.Equal(t, dress.Layer().Tiles(), field.Rows{"..", "7."})
	wt.Equal(t, dress.Kept.Count(), 0)
}

func TestLockedLayersAreLeftAloneAndASelectionCrops(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["111", "111"]}}, "children": [{"name": "Top", "components": {"Tilemap": {"Locked": true, "Tiles": [".1"]}}}]}`)
	top := wt.On[*tilemap.Tilemap](ed, "Top")
	wt.Equal(t, wt.Must(ed.Art.ReplaceTile(1, 2, editor.WholeScene)), 6)
	wt.Fails(t, ed.Art.Crop(0, 1, 3, 1), "Top is locked")
	wt.Fails(t, ed.Art.CropToSelection(), "select some cells")
	wt.OK(t, ed.SceneView.SelectCells(1, 0, 2, 1, paint.Replace))
	wt.OK(t, ed.Art.CropToSelection())
	wt.Equal(t, slices.Concat(ed.Tilemap().Tiles(), top.Tiles()), field.Rows{"22", "1."})
	ed.Select(top.Entity())
	_, err := ed.Art.ReplaceTile(1, 2, editor.OneLayer)
	wt.Fails(t, err, "Top is locked")
}
