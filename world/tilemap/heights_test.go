package tilemap_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/relief"
)

// ground opens a flat, open map of diamonds.
func ground(t testing.TB, shape string, side int) wt.Board {
	return wt.NewBoard(t, wt.Shapes[shape], strings.Repeat(strings.Repeat("0", side)+" ", side))
}

// roughen gives some cells of a map random heights and ramps.
func roughen(t testing.TB, m *tilemap.Tilemap, random *rand.Rand, count int) {
	for range count {
		cell := image.Pt(random.IntN(m.Width()), random.IntN(m.Height()))
		wt.OK(t, m.RaiseRect(cell.X, cell.Y, 1+random.IntN(4), 1+random.IntN(4), random.IntN(5)-2))
		wt.OK(t, m.SetRampAt(cell, relief.Ramp(random.IntN(5))))
	}
}

func TestHeightsUndoGrowCopyAndReopen(t *testing.T) {
	b := ground(t, "isometric", 4)
	m, v := b.Map, b.SceneView
	b.Select(m.Entity())
	wt.OK(t, m.RaiseRect(1, 1, 2, 1, 3))
	wt.OK(t, m.SetRampAt(image.Pt(1, 2), relief.UpRight))
	wt.OK(t, m.SetHeightAt(image.Pt(0, 0), 9))
	b.Undo()
	wt.Must(m.Grow(image.Rect(-1, 0, 1, 1)))
	wt.OK(t, v.SelectCells(2, 1, 1, 2, paint.Replace))
	wt.Must(v.CopyCells())
	wt.OK(t, v.PasteCells(image.Pt(4, 0), ""))
	wt.OK(t, v.MoveCells(-1, 0)) // This covers the raised cell 3,1 with the ramp.
	wt.OK(t, v.MoveCells(-2, 2))
	wt.OK(t, b.Save(""))
	wt.OK(t, b.Open(field.Path(b.Path())))
	m = wt.On[*tilemap.Tilemap](b.Editor, "Level")
	rows := wt.Must(m.Heights.Encode(field.Context{}).AsRows())
	wt.Equal(t, rows, field.Rows{"2,1 3", "3,1 3", "1,2 3", "2,2 0 UpRight", "1,3 0 UpRight"})
	wt.Equal(t, m.Heights.Highest, 3)

	wt.Fails(t, m.SetHeightAt(image.Pt(9, 0), 1), "off the map")
	wt.Fails(t, m.SetHeightAt(image.Pt(0, 0), 65), "from 0 to 64")
	wt.Fails(t, scene.Set(m, "Heights", field.TextOf("1,1 2 Sideways")), "line 1")
	wt.Fails(t, wt.NewBoard(t, wt.Shapes["hex"], "00").Map.RaiseRect(0, 0, 1, 1, 1), "Isometric")
}

func TestPathsAreShortestAndCrossNoCliff(t *testing.T) {
	for _, shape := range []string{"isometric", "staggered"} {
		random, m := rand.New(rand.NewPCG(1, 2)), ground(t, shape, 40).Map
		found := map[bool]int{}
		for range 12 { // Each round edits the map that the last one searched.
			roughen(t, m, random, 40)
			start := image.Pt(random.IntN(40), random.IntN(40))
			moves := map[image.Point]int{start: 0}
			for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
				for _, next := range m.Neighbors(queue[0]) {
					if _, seen := moves[next]; !seen && m.IsCellWalkable(next) && !wt.Must(m.IsCliff(queue[0], next)) {
						moves[next], queue = moves[queue[0]]+1, append(queue, next)
					}
				}
			}
			for range 20 {
				goal := image.Pt(random.IntN(40), random.IntN(40))
				want, reachable := moves[goal]
				straight, ok := m.FindPath(start, goal, false)
				if ok != reachable || ok && len(straight) != want+1 {
					t.Fatalf("%s: from %v to %v the path is %v, and not %d moves (%v)", shape, start, goal, straight, want, reachable)
				}
				diagonal, ok := m.FindPath(start, goal, true)
				wt.Equal(t, ok, reachable)
				for i := 1; i < len(diagonal); i++ {
					wt.Equal(t, wt.Must(m.IsCliff(diagonal[i-1], diagonal[i])), false)
				}
				found[reachable]++
			}
		}
		if found[true] == 0 || found[false] == 0 {
			t.Errorf("%s: the maps tried only one outcome: %v", shape, found)
		}
	}
}

// terraces has, along its rows 1, 3 and 5, a cliff, a step and a ramp up to columns 3 and 4.
func terraces(t testing.TB) wt.Board {
	b := ground(t, "isometric", 7)
	wt.OK(t, b.Map.RaiseRect(3, 0, 2, 7, 2))
	wt.OK(t, b.Map.SetHeightAt(image.Pt(2, 3), 1))
	wt.OK(t, b.Map.SetRampAt(image.Pt(2, 5), relief.DownRight))
	return b
}

func TestWalkersTakeStepsAndRampsButNoCliff(t *testing.T) {
	for name, components := range map[string]string{
		"grid mover": `"GridMovement": {}`,
		"body":       `"Collider": {"Size": [0.4, 0.2]}, "TopDownMovement": {"Isometric": true, "FourWay": true}`,
	} {
		for row, reaches := range map[int]int{1: 2, 3: 4, 5: 4} {
			b := terraces(t)
			hero := b.Put("Hero", 0, row, components+`, "Sprite": {}`)
			var lift, largestRise fixed.Num
			for range 150 {
				b.Run(1, "Right")
				largestRise, lift = max(largestRise, (stage.LiftOf(hero).Y-lift).Abs()), stage.LiftOf(hero).Y
			}
			if cell := b.Map.CellAt(hero.Position()); cell != image.Pt(reaches, row) {
				t.Errorf("a %s on row %d got to %v", name, row, cell)
			}
			wt.Equal(t, lift, fixed.Num(b.Map.HeightAt(image.Pt(reaches, row)))*fixed.One/4)
			if largestRise >= fixed.One/4 {
				t.Errorf("a %s on row %d jumped by a whole step", name, row)
			}
		}
	}
}

func TestABodySlidesAlongACliffAndAMoverGoesRoundIt(t *testing.T) {
	b := ground(t, "isometric", 12)
	wt.OK(t, b.Map.RaiseRect(3, 0, 2, 11, 2))
	hero := b.Put("Hero", 2, 10, `"Collider": {"Size": [0.4, 0.2]}, "TopDownMovement": {"Isometric": true}`)
	mover := scene.Get[*gridmove.GridMovement](b.Put("Mover", 0, 9, `"GridMovement": {"Controllable": false}`))
	b.Run(0)
	wt.Equal(t, wt.Must(mover.WalkTo(image.Pt(3, 3))), false)
	wt.Equal(t, wt.Must(mover.WalkTo(image.Pt(6, 9))), true)
	b.Run(90, "Right")
	if cell := b.Map.CellAt(hero.Position()); cell.X != 2 || cell.Y > 6 {
		t.Errorf("the body got to %v", cell)
	}
	b.Run(90)
	b.At(mover.Entity(), 6, 9)

	wt.OK(t, b.Map.RaiseRect(5, 9, 1, 1, 1))
	b.Run(1)
	wt.Equal(t, wt.Must(mover.WalkTo(image.Pt(3, 3))), true)
	wt.OK(t, b.Game.Rewind(5))
	wt.Equal(t, wt.Must(mover.WalkTo(image.Pt(3, 3))), false)
}

func TestThePointerPicksTheGroundThatIsSeen(t *testing.T) {
	for _, shape := range []string{"isometric", "staggered"} {
		random, m := rand.New(rand.NewPCG(3, 4)), ground(t, shape, 12).Map
		roughen(t, m, random, 25)
		surface := m.Surface()
		for range 500 {
			point := m.PointAt(fixed.V(1+10*random.Float64(), 1+10*random.Float64()))
			// The oracle marches back from the front until the ground is drawn above the point.
			want := point.Sub(fixed.Vec{Y: surface.MaxLift()})
			for surface.OnScreen(m.CellAt(want), want).Y < point.Y {
				want.Y += fixed.One / 4000
			}
			if got := m.GroundSeenAt(point); got.Sub(want).Longest() > fixed.One/100 {
				t.Fatalf("%s: at %v the ground seen is %v, and not %v", shape, point, got, want)
			}
		}
	}
}

func TestTheToolsRaiseEachCellOnceAndFindARampsWay(t *testing.T) {
	b := ground(t, "isometric", 6)
	painter := b.SceneView.Painter
	painter.FitTo(b.Map)
	drag := func(tool paint.Tool, erase bool, cells ...image.Point) error {
		painter.SetTool(tool)
		at, lift := paint.Pointer{Map: b.Map, Erase: erase}, b.Map.ShownCenter(cells[0]).Sub(b.Map.CellCenter(cells[0]))
		at.MoveTo(b.Map.ShownCenter(cells[0]))
		if err := painter.Press(at); err != nil {
			return err
		}
		for _, cell := range cells {
			at.MoveTo(b.Map.CellCenter(cell).Add(lift))
			wt.OK(t, painter.Move(at))
		}
		return painter.Release(at)
	}
	heights := func() (row string) {
		for cell := range art.Points(image.Rect(0, 1, 6, 2)) {
			row += fmt.Sprint(b.Map.HeightAt(cell))
		}
		return row
	}
	for range 3 {
		wt.OK(t, drag(paint.Height, false, image.Pt(1, 1), image.Pt(4, 1), image.Pt(2, 1)))
	}
	wt.OK(t, drag(paint.Height, true, image.Pt(4, 1)))
	wt.Equal(t, heights(), "033320")
	b.Undo()
	b.Undo()
	wt.Equal(t, heights(), "022220")
	wt.OK(t, drag(paint.Ramp, false, image.Pt(2, 2), image.Pt(3, 2)))
	wt.Equal(t, []relief.Ramp{b.Map.RampAt(image.Pt(2, 2)), b.Map.RampAt(image.Pt(3, 2))}, []relief.Ramp{relief.UpRight, relief.UpRight})
	wt.Fails(t, drag(paint.Ramp, false, image.Pt(5, 5)), "higher ground")
}

func BenchmarkPathAfterRaisingACell(b *testing.B) {
	for _, side := range []int{100, 316, 1000} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			m := ground(b, "isometric", side).Map
			wt.OK(b, m.RaiseRect(side/4, side/4, side/2, side/2, 2))
			m.FindPath(image.Point{}, image.Pt(9, 9), false)
			for height := 0; b.Loop(); height = 3 - height {
				wt.OK(b, m.SetHeightAt(image.Pt(1, 1), height))
				m.FindPath(image.Point{}, image.Pt(9, 9), false)
			}
		})
	}
}
