package paint_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tile"
)

func patterned(b *testing.B, tool paint.Tool, side int, wall func(x, y int) bool) *fixture {
	e, cells := open(b, tool, "Square", "."), tile.NewGrid(image.Pt(side, side))
	row := make([]tile.Cell, side)
	for y := range side {
		for x := range row {
			row[x] = tile.Empty
			if wall(x, y) {
				row[x] = tile.Of(1, tile.AsDrawn)
			}
		}
		cells.Write(image.Pt(0, y), row)
	}
	e.ed.Tilemap().InitCells(cells)
	return e
}

func BenchmarkFill4096(b *testing.B) {
	const side = 4096
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		name string
		wall func(x, y int) bool
	}{
		{"Empty", func(int, int) bool { return false }},
		{"Noise", func(x, y int) bool { return x+y > 20 && r.IntN(100) < 30 }},
		{"Maze", mazeWall},
		{"Snake", func(x, y int) bool { return x%2 == 1 && y != (1-x/2%2)*(side-1) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := patterned(b, paint.Fill, side, c.wall)
			var spent [3][]time.Duration
			for b.Loop() {
				for i, work := range []func(){
					func() { e.Preview(e.at(0, 0)) },
					func() { wt.OK(b, e.ed.Tilemap().FloodFill(image.Point{}, 7, tile.AsDrawn)) },
					func() { e.ed.Undo() },
				} {
					began := time.Now()
					work()
					spent[i] = append(spent[i], time.Since(began))
				}
			}
			for i, name := range []string{"preview-ms", "fill-ms", "undo-ms"} {
				slices.Sort(spent[i])
				b.ReportMetric(spent[i][b.N/2].Seconds()*1000, "median-"+name)
			}
		})
	}
}

// mazeWall draws a maze in which each room opens either left or up.
func mazeWall(x, y int) bool {
	opensLeft := rand.NewPCG(uint64(x+1)/2, uint64(y+1)/2).Uint64()&1 == 0
	return x > 0 && y > 0 && (x%2 == 1 && (y%2 == 1 || !opensLeft) || y%2 == 1 && opensLeft)
}

func BenchmarkPaintOneCell(b *testing.B) {
	for _, side := range []int{64, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			e := patterned(b, paint.Brush, side, func(x, y int) bool { return (x+y)%3 == 0 })
			b.ReportAllocs()
			for b.Loop() {
				e.drag(40, 40)
				e.ed.Undo()
			}
		})
	}
}
