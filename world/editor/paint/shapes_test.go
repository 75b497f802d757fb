package paint_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// everyShape runs a test on an empty 12×12 map of each kind.
func everyShape(t *testing.T, test func(t *testing.T, e *fixture, m *tilemap.Tilemap)) {
	kinds := []string{"Square Rows Odd", "Isometric Rows Odd"}
	for _, shape := range []string{"Hex", "Staggered"} {
		for _, stagger := range []string{"Rows Odd", "Rows Even", "Columns Odd", "Columns Even"} {
			kinds = append(kinds, shape+" "+stagger)
		}
	}
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			words := strings.Fields(kind)
			e := open(t, paint.Brush, words[0], strings.Repeat("............|", 11)+"............")
			wt.Set(t, e.ed.Tilemap(), "StaggerAxis", `"`+words[1]+`"`)
			wt.Set(t, e.ed.Tilemap(), "StaggerIndex", `"`+words[2]+`"`)
			test(t, e, e.ed.Tilemap())
		})
	}
}

// onScreen is every tile of a grid by where it is in the world.
func onScreen(m *tilemap.Tilemap, cells *tile.Grid, corner image.Point) map[fixed.Vec]tile.Cell {
	all := map[fixed.Vec]tile.Cell{}
	for at := range tile.Each(tile.Box(cells.Bounds())) {
		if cells.At(at) != tile.Empty {
			all[m.CellCenter(at.Add(corner))] = cells.At(at)
		}
	}
	return all
}

func painted(m *tilemap.Tilemap) map[fixed.Vec]tile.Cell {
	return onScreen(m, m.Cells(), image.Point{})
}

// grabbed takes up a stamp of six tiles from the map, clears it, and gives where each lay from the first.
func (e *fixture) grabbed(m *tilemap.Tilemap) map[int]fixed.Vec {
	lay := map[int]fixed.Vec{}
	for i := range 6 {
		at := image.Pt(1+i%2, 1+i/2)
		wt.OK(e.t, m.SetTile(at, i, tile.AsDrawn))
		lay[i] = m.CellCenter(at).Sub(m.CellCenter(image.Pt(1, 1)))
	}
	e.BeginCapture(e.at(1, 1))
	wt.OK(e.t, e.Release(e.at(2, 3)))
	wt.OK(e.t, m.FillRect(0, 0, 4, 4, tile.None, tile.AsDrawn))
	return lay
}

func TestAStampKeepsItsShapeAndFlipsOnScreen(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		lay := e.grabbed(m)
		for i := range 8 {
			if i == 4 {
				e.Flip(false)
			}
			e.drag(5+i&1, 5+i>>1&1)
			at := map[int]fixed.Vec{}
			for place, cell := range painted(m) {
				at[cell.Tile()] = place
			}
			for number, want := range lay {
				if i >= 4 {
					want.X = -want.X
				}
				wt.Equal(t, at[number].Sub(at[0]), want)
			}
			e.ed.Undo()
		}
	})
}

func TestEveryToolPaintsItsPreviewAndGrowsWithoutMovingAnything(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		e.grabbed(m)
		random := rand.New(rand.NewPCG(3, 4))
		for i := range 48 {
			e.SetTool(paint.Brush + paint.Tool(i%4))
			e.Rotate(false)
			from, to := e.at(random.IntN(14)-3, random.IntN(14)-3), e.at(random.IntN(14)-3, random.IntN(14)-3)
			if e.Tool() == paint.Fill {
				from = e.at(random.IntN(12), random.IntN(12))
			}
			preview := e.Preview(from)
			if e.Tool() == paint.Brush || e.Tool() == paint.Fill {
				to = from
			} else {
				wt.OK(t, e.Press(from))
				wt.OK(t, e.Move(to))
				preview = e.Preview(to)
			}
			want := onScreen(m, preview.Tiles, preview.Corner)
			if !e.Dragging() {
				wt.OK(t, e.Press(from))
			}
			wt.OK(t, e.Release(to))
			wt.Equal(t, painted(m), want)
			e.ed.Undo()
			wt.Equal(t, m.Size(), image.Pt(12, 12))
		}
	})
}

func TestHexagonsTurnBySixths(t *testing.T) {
	e := open(t, paint.Line, "Hex", "...|...|...")
	e.FitTo(e.ed.Tilemap())
	for _, degrees := range []int{60, 120, 180, 240, 300, 0} {
		e.Rotate(false)
		wt.Equal(t, e.Turn().Degrees(), degrees)
	}
	e.Rotate(true)
	wt.Equal(t, e.Hint(), "Line (turned 300°)")
	e.drag(0, 0, 1, 0, 1, 2)
	var headings []int
	for _, at := range []image.Point{{0, 0}, {1, 0}, {1, 1}, {1, 2}} {
		headings = append(headings, e.ed.Tilemap().GetTurn(at).Degrees())
	}
	wt.Equal(t, headings, []int{0, 60, 120, 120})
}

func TestPickingTakesTheTallTileThatIsSeen(t *testing.T) {
	e := open(t, paint.Brush, "Isometric", "1.|.2")
	m := e.ed.Tilemap()
	wt.Must(m.Tilesets().Add(wt.Image(t, e.ed.Scene.Dir, "blocks.png", 64, 16), 4, 1))
	wt.Set(t, m, "TileHeight", "1")
	e.Pick(e.at(0, 0))
	wt.Equal(t, e.Tile(), 2)
}

// withTerrains gives a map a sheet whose tile n is marked as marks[n].
func withTerrains(e *fixture, kind art.TerrainKind, marks [][8]int) {
	path := wt.Image(e.t, e.ed.Scene.Dir, "ground.png", 4*len(marks), 4)
	wt.Must(e.ed.Tilemap().Tilesets().Add(path, len(marks), 1))
	set := art.TerrainSet{Kind: kind, Terrains: []art.Terrain{{Name: "Sand"}, {Name: "Water"}, {Name: "Grass"}}, Marks: map[int][8]int{}}
	for i, m := range marks {
		set.Marks[i] = m
	}
	wt.OK(e.t, tilemap.EditTileset(e.ed.Scene, path, func(t art.Tileset) (*art.Tileset, error) {
		t.Terrains = []art.TerrainSet{set}
		return t.WithTiles([]int{len(marks) - 1}, func(info *art.TileInfo) { info.Weight = new(0.25) }), nil
	}))
}

// sixteen is every mix of two terrains at the corners, or with a first place of 0 at the edges.
func sixteen(first, outer, inner int) (all [][8]int) {
	for bits := range 16 {
		var m [8]int
		for i := range 4 {
			m[first+2*i] = []int{outer, inner}[bits>>i&1]
		}
		all = append(all, m)
	}
	return all
}

// beach has water and grass, which meet only through sand. Tile 0 is sand, and the last is a rarer grass.
func beach() [][8]int {
	return append(append(sixteen(1, 1, 2), sixteen(1, 1, 3)[1:]...), [8]int{1: 3, 3: 3, 5: 3, 7: 3})
}

func TestTerrainsAlwaysMeetAtEveryCorner(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		marks, random := beach(), rand.New(rand.NewPCG(5, 6))
		withTerrains(e, art.Corners, marks)
		wt.OK(t, m.FillRect(0, 0, 12, 12, 0, tile.AsDrawn))
		for i := range 120 {
			ground := random.IntN(3)
			wt.OK(t, e.ed.SceneView.SetTerrain(e.ed.SceneView.Terrains()[ground]))
			e.SetTool([]paint.Tool{paint.Brush, paint.Rectangle, paint.Line, paint.Brush, paint.Fill}[i%5])
			x, y := random.IntN(12), random.IntN(12)
			if i%5 == 0 {
				want, preview := painted(m), e.Preview(e.at(x, y))
				for at, cell := range onScreen(m, preview.Tiles, preview.Corner) {
					want[at] = cell
				}
				e.drag(x, y)
				wt.Equal(t, painted(m), want)
			} else {
				e.drag(x, y, min(x+random.IntN(3), 11), min(y+random.IntN(3), 11))
			}
			wt.Equal(t, marks[m.GetTile(image.Pt(x, y))], [8]int{1: ground + 1, 3: ground + 1, 5: ground + 1, 7: ground + 1})
			wt.Equal(t, m.Size(), image.Pt(12, 12))
			corners := map[image.Point]int{}
			for at := range tile.Each(tile.Box(m.Cells().Bounds())) {
				for c, way := range []image.Point{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}} {
					spot, mark := grid.Step(m.Geometry(), image.Point{}, at).Mul(2).Add(way), marks[m.GetTile(at)][2*c+1]
					if other, seen := corners[spot]; seen && other != mark {
						t.Fatalf("stroke %d from %d,%d leaves a seam at %v:\n%s", i, x, y, at, strings.Join(m.Tiles(), "\n"))
					}
					corners[spot] = mark
				}
			}
		}
	})
}

func TestTerrainPiecesGoByWeightAndFillCrossesThem(t *testing.T) {
	e := open(t, paint.Fill, "Square", ".")
	withTerrains(e, art.Corners, beach())
	v, m := e.ed.SceneView, e.ed.Tilemap()
	wt.Fails(t, v.SetTerrain("Gras"), "Grass")
	wt.OK(t, v.SetTerrain("grass"))
	wt.OK(t, v.PaintRect(0, 0, 100, 100, false))
	rare := strings.Count(strings.Join(m.Tiles(), ""), fmt.Sprintf("%c", tile.Rune(31)))
	if rare < 1850 || rare > 2150 {
		t.Errorf("a weight of 0.25 beside 1 took %d of 10000 cells", rare)
	}
	wt.OK(t, v.SetTerrain("Water"))
	wt.OK(t, v.PaintFill(image.Pt(5, 5), false))
	wt.Equal(t, strings.Count(strings.Join(m.Tiles(), ""), "f"), 10000)
	wt.OK(t, v.SetTile(3))
	wt.Equal(t, v.Terrain(), "")
}

func TestARoadFollowsTheStrokeAndMendsWhenErased(t *testing.T) {
	e := open(t, paint.Brush, "Square", "....|....|....")
	withTerrains(e, art.Edges, sixteen(0, 0, 1))
	wt.OK(t, e.ed.SceneView.SetTerrain("Sand"))
	e.drag(0, 0, 3, 0, 3, 2)
	e.shows("2aac|...5|...1", "")
	e.shift = true
	e.drag(2, 0)
	e.shows("28.4|...5|...1", "")
	e.drag(3, 0, 3, 2)
	e.shows("28..|....|....", "")
}

func BenchmarkTerrain(b *testing.B) {
	for _, side := range []int{64, 1024} {
		e := open(b, paint.Brush, "Hex", ".")
		withTerrains(e, art.Corners, beach())
		wt.OK(b, e.ed.Tilemap().FillRect(0, 0, side, side, 15, tile.AsDrawn))
		wt.OK(b, e.ed.SceneView.SetTerrain("Grass"))
		for name, box := range map[string]image.Rectangle{"dab": image.Rect(9, 9, 10, 10), "whole": image.Rect(0, 0, side, side)} {
			b.Run(fmt.Sprint(name, side), func(b *testing.B) {
				for b.Loop() {
					wt.OK(b, e.PaintRect(e.ed.Tilemap(), box, false))
					e.ed.Undo()
				}
			})
		}
	}
}

func TestTheBrushPaintsATerrainOnOneCorner(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		marks := beach()
		withTerrains(e, art.Corners, marks)
		wt.OK(t, m.FillRect(0, 0, 12, 12, 0, tile.AsDrawn))
		wt.OK(t, e.ed.SceneView.SetTerrain("Water"))
		e.Corners = true
		for i, way := range []image.Point{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}} {
			cell := image.Pt(3, 5+i%2)
			corner := m.CellCenter(cell).Add(m.CellCenter(grid.Stepped(m.Geometry(), cell, way))).Scale(fixed.Half)
			e.MirrorX = i >= 2
			axis, _ := e.Axis(m)
			want := map[fixed.Vec]int{corner: 4}
			if e.MirrorX {
				want[fixed.Vec{X: 2*axis.X - corner.X, Y: corner.Y}] = 4
			}
			at := paint.Pointer{Map: m, At: corner.Add(fixed.V(.05, -.03))}
			wt.Equal(t, e.Preview(at).Points, []fixed.Vec{corner})
			wt.OK(t, e.Press(at))
			wt.OK(t, e.Release(at))
			wet := map[fixed.Vec]int{}
			for _, at := range everyCell(m) {
				for c, way := range []image.Point{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}} {
					if marks[m.GetTile(at)][2*c+1] == 2 {
						wet[m.CellCenter(at).Add(m.CellCenter(grid.Stepped(m.Geometry(), at, way))).Scale(fixed.Half)]++
					}
				}
			}
			wt.Equal(t, wet, want)
			e.ed.Undo()
		}
	})
}
