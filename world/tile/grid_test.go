package tile

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

type cellMap map[image.Point]Cell

func (m cellMap) set(at image.Point, cell Cell) {
	m[at] = cell
	if cell == Empty {
		delete(m, at)
	}
}

func eachIn(box image.Rectangle, visit func(image.Point)) {
	for i := range box.Dx() * box.Dy() {
		visit(box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx())))
	}
}

func cellsOf(g *Grid) cellMap {
	cells, row := cellMap{}, make([]Cell, g.Size().X+3)
	for y := range g.Size().Y {
		g.ReadRow(y, row)
		for x, cell := range row {
			if cell != Empty {
				cells[image.Pt(x, y)] = cell
			}
		}
	}
	return cells
}

func someShape(r *rand.Rand) grid.Geometry {
	size, i := fixed.V(1, 1), r.IntN(10)
	if i < 8 {
		return grid.Staggered(grid.Stagger{Size: size, Side: fixed.Half * fixed.Num(i/4), Columns: i&1 != 0, Even: i&2 != 0})
	}
	return []grid.Geometry{grid.Square(size), grid.Isometric(size)}[i-8]
}

func (m cellMap) flood(start image.Point, limit image.Rectangle, shape grid.Geometry) map[image.Point]bool {
	found := map[image.Point]bool{}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; at.In(limit) && !found[at] && m[at].Tile() == m[start].Tile() {
			found[at] = true
			for _, side := range shape.Sides(at) {
				queue = append(queue, at.Add(side))
			}
		}
	}
	return found
}

// randomChange changes a grid and a map of cells alike.
func randomChange(g *Grid, want cellMap, r *rand.Rand) (interface{ Swap() }, cellMap) {
	someCell := func() Cell { return Of(r.IntN(3)-1, Turn(r.IntN(2)*r.IntN(16))) }
	somewhere := func() image.Point { return image.Pt(r.IntN(g.Size().X), r.IntN(g.Size().Y)) }
	stamp, anchor := Single(someCell()), somewhere()
	if r.IntN(2) == 0 {
		for stamp.Size = image.Pt(1+r.IntN(4), 1+r.IntN(4)); len(stamp.Cells) < stamp.Size.X*stamp.Size.Y; {
			stamp.Cells = append(stamp.Cells, someCell())
		}
	}
	paint := func(at image.Point) {
		if cell := stamp.At(at.Sub(anchor)); cell != Empty || len(stamp.Cells) == 1 {
			want.set(at, cell)
		}
	}
	var patch *Patch
	switch r.IntN(7) {
	case 0:
		patch = g.Set(anchor, stamp.Cells[0])
		want.set(anchor, stamp.Cells[0])
	case 1, 2:
		box := grid.Between(somewhere(), somewhere()).Inset(-r.IntN(20))
		patch = g.Paint(Box(box), stamp, anchor)
		eachIn(box.Intersect(g.Bounds()), paint)
	case 3, 4:
		shape := someShape(r)
		patch = g.Paint(g.Flood(anchor, g.Size(), shape), stamp, anchor)
		for at := range want.flood(anchor, g.Bounds(), shape) {
			paint(at)
		}
	case 5:
		patch = g.Rewrite(func(at image.Point, _ Cell) Cell { cell := Of(r.IntN(4)/3, 0); want.set(at, cell); return cell })
	default:
		frame, moved := image.Rect(-r.IntN(12), -r.IntN(12), g.Size().X+r.IntN(5), g.Size().Y+r.IntN(5)), cellMap{}
		for at, cell := range want {
			moved[at.Sub(frame.Min)] = cell
		}
		return g.SetBounds(frame), moved
	}
	if patch == nil {
		return &Patch{}, want
	}
	return patch, want
}

func TestGridMatchesAMapOfCells(t *testing.T) {
	for seed := range uint64(16) {
		r := rand.New(rand.NewPCG(seed, 1))
		g, states := NewGrid(image.Pt(1+r.IntN(70), 1+r.IntN(70))), []cellMap{{}}
		var changes []interface{ Swap() }
		for i := range 25 {
			version := g.Version()
			change, want := randomChange(g, maps.Clone(states[i]), r)
			changes, states = append(changes, change), append(states, want)
			changed, clone := g.ChangedSince(version, g.Bounds()), NewGrid(g.Size())
			var used image.Rectangle
			eachIn(g.Bounds(), func(at image.Point) {
				if g.At(at) != want[at] || want[at] != states[i][at] && !at.In(changed) {
					t.Fatalf("seed %d, change %d: cell %v is %v, want %v; changed %v", seed, i, at, g.At(at), want[at], changed)
				}
				if clone.Set(at, want[at]) != nil {
					used = used.Union(grid.One(at))
				}
			})
			if g.Used() != used || g.Hash() != clone.Hash() {
				t.Fatalf("seed %d, change %d: the same cells gave another box or hash", seed, i)
			}
			clone.Set(image.Point{}, Of(9, 0))
			if g.Hash() == clone.Hash() {
				t.Fatalf("seed %d: other cells gave the same hash", seed)
			}
		}
		for i := len(changes) - 1; i >= 0; i-- {
			changes[i].Swap()
			if !maps.Equal(cellsOf(g), states[i]) {
				t.Fatalf("seed %d: undoing change %d", seed, i)
			}
		}
		for _, change := range changes {
			change.Swap()
		}
		if !maps.Equal(cellsOf(g), states[len(changes)]) {
			t.Fatalf("seed %d: redoing", seed)
		}
	}
}

func TestFloodMatchesASearchThroughNoise(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 60 {
		g, shape, walls := NewGrid(image.Pt(70, 70)), someShape(r), 20+r.IntN(30)
		g.SetBounds(image.Rect(-r.IntN(4), -r.IntN(4), 70, 70))
		g.Rewrite(func(image.Point, Cell) Cell { return Of(min(r.IntN(100)/walls, 1)*0x8000, 0) })
		start := image.Pt(r.IntN(70), r.IntN(70))
		got, want := g.Flood(start, g.Size(), shape), cellsOf(g).flood(start, g.Bounds(), shape)
		eachIn(g.Bounds().Inset(-2), func(at image.Point) {
			if got.Has(at) != want[at] {
				t.Fatalf("flood %d on %v is wrong at %v", i, shape, at)
			}
		})
	}
}

func TestOneCellChangesOneChunk(t *testing.T) {
	g := NewGrid(image.Pt(200, 200))
	version := g.Version()
	g.Set(image.Pt(70, 40), Of(1, AsDrawn))
	if got := g.ChangedSince(version, g.Bounds()); got != image.Rect(64, 32, 96, 64) {
		t.Fatal(got)
	}
}
