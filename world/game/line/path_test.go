package line_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/physics/grid"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/game/line"
)

var (
	pt                    = image.Pt
	right, down, left, up = pt(1, 0), pt(0, -1), pt(-1, 0), pt(0, 1)
)

func next(cell, way image.Point) image.Point { return cell.Add(pt(way.X, -way.Y)) }

func TestAPathRunsAlongOneWayAndRoundOneCorner(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		from, to, first := pt(random.IntN(9)-4, random.IntN(9)-4), pt(random.IntN(9)-4, random.IntN(9)-4), line.Leg(random.IntN(2))
		corner := pt(to.X, from.Y)
		if first == line.DownColumn {
			corner = pt(from.X, to.Y)
		}
		cells, size := line.Path(from, to, first, up), grid.Between(from, to).Size()
		Equal(t, len(cells), size.X+size.Y-1)
		at, way := from, up
		for i, c := range cells {
			if i == len(cells)-1 {
				Equal(t, c, line.Cell{Cell: to, Way: way, Fits: true})
			}
			if c.Cell != at || !at.In(grid.Between(from, corner)) && !at.In(grid.Between(corner, to)) {
				t.Fatalf("%v to %v strays at %v", from, to, c.Cell)
			}
			at, way = next(at, c.Way), c.Way
		}
	}
	_, err := line.Rule{}.Path(pt(0, 0), pt(1<<20, 0), line.AlongRow)
	Fails(t, err, "at most 16384")
}

func TestJoinReadsWhatIsLaid(t *testing.T) {
	// One line runs right along row 2, from column 1 to 5.
	wayAt := func(cell image.Point) *image.Point {
		if cell.In(image.Rect(1, 2, 6, 3)) {
			return &right
		}
		return nil
	}
	for name, test := range map[string]struct {
		from, to    image.Point
		first, last line.Join
	}{
		"from the end":            {pt(5, 2), pt(5, 4), line.Continues, line.NoJoin},
		"from past the end":       {pt(6, 2), pt(6, 0), line.Continues, line.NoJoin},
		"onto the side":           {pt(3, 4), pt(3, 2), line.NoJoin, line.Merge},
		"onto the start":          {pt(-2, 2), pt(1, 2), line.NoJoin, line.Merge},
		"beside, pointing in":     {pt(3, 5), pt(3, 3), line.NoJoin, line.Feeds},
		"beside, pointing along":  {pt(1, 3), pt(3, 3), line.NoJoin, line.NoJoin},
		"out of the side":         {pt(3, 2), pt(3, 0), line.Split, line.NoJoin},
		"across":                  {pt(3, 0), pt(3, 4), line.NoJoin, line.NoJoin},
		"head on":                 {pt(8, 2), pt(5, 2), line.NoJoin, line.NoJoin},
		"nose to nose":            {pt(8, 2), pt(6, 2), line.NoJoin, line.NoJoin},
		"back up the line":        {pt(5, 2), pt(2, 2), line.NoJoin, line.NoJoin},
		"along it and on":         {pt(3, 2), pt(8, 2), line.Continues, line.NoJoin},
		"a click, which turns it": {pt(3, 2), pt(3, 2), line.Continues, line.Continues},
	} {
		cells := Must(line.Rule{}.Join(line.Path(test.from, test.to, line.AlongRow, right), wayAt))
		for i, c := range cells {
			want := map[bool]line.Join{true: test.first}[i == 0]
			if i == len(cells)-1 {
				want = test.last
			}
			if kept := want == line.Merge || want == line.Split; c.Join != want || kept && c.Way != right {
				t.Errorf("%s: cell %d is %+v, want join %d", name, i, c, want)
			}
		}
	}
	_, err := line.Rule{}.Join([]line.Cell{{Way: pt(2, 0)}}, wayAt)
	Fails(t, err, "not (2, 0)")
}
