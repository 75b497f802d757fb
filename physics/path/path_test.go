package path

import (
	"container/heap"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

var unit = fixed.V(1, 1)

var shapes = map[string]grid.Geometry{
	"square":            grid.Square(unit),
	"isometric":         grid.Isometric(fixed.V(1, .5)),
	"hex":               grid.Staggered(grid.Stagger{Size: unit, Side: fixed.Half}),
	"flat even hex":     grid.Staggered(grid.Stagger{Size: unit, Side: fixed.Half, Columns: true, Even: true}),
	"staggered":         grid.Staggered(grid.Stagger{Size: unit}),
	"staggered columns": grid.Staggered(grid.Stagger{Size: unit, Columns: true}),
}

// level is a Grid with a plain copy of its walls.
type level struct {
	*Grid
	walls []bool
}

func newLevel(geometry grid.Geometry, size image.Point, blocked func(image.Point) bool) *level {
	l := &level{New(geometry, size), make([]bool, size.X*size.Y)}
	for i := range l.walls {
		l.walls[i] = blocked(image.Pt(i%size.X, i/size.X))
	}
	for i := range l.chunks {
		l.send(l.corner(i))
	}
	return l
}

func (l *level) free(cell image.Point) bool {
	return cell.In(image.Rectangle{Max: l.size}) && !l.walls[cell.Y*l.size.X+cell.X]
}

func (l *level) send(cell image.Point) {
	var blocked Chunk
	key := cell.Div(Side)
	for i := range Side * Side {
		if at := key.Mul(Side).Add(image.Pt(i%Side, i/Side)); at.In(image.Rectangle{Max: l.size}) && !l.free(at) {
			blocked[i/Side] |= 1 << (i % Side)
		}
	}
	l.SetChunk(key, &blocked)
}

func (l *level) toggle(cell image.Point) {
	l.walls[cell.Y*l.size.X+cell.X] = l.free(cell)
	l.send(cell)
}

func (l *level) any(r *rand.Rand) image.Point { return image.Pt(r.IntN(l.size.X), r.IntN(l.size.Y)) }

// moves gives the length of each move from a cell, from the geometry's sides alone:
// a diagonal is to a cell that two open sides both touch.
func (l *level) moves(from image.Point, diagonal bool) map[image.Point]float64 {
	moves, touched := map[image.Point]float64{}, map[image.Point]int{}
	sides := l.geometry.Sides(from)
	for _, side := range sides {
		if next := from.Add(side); l.free(next) {
			moves[next] = 1
			for _, further := range l.geometry.Sides(next) {
				far := next.Add(further)
				if touched[far]++; touched[far] == 2 && diagonal && len(sides) == 4 && far != from && l.free(far) {
					moves[far] = math.Sqrt2
				}
			}
		}
	}
	return moves
}

type visit struct {
	at     image.Point
	length float64
}

type visits []visit

func (v visits) Len() int           { return len(v) }
func (v visits) Less(i, j int) bool { return v[i].length < v[j].length }
func (v visits) Swap(i, j int)      { v[i], v[j] = v[j], v[i] }
func (v *visits) Push(x any)        { *v = append(*v, x.(visit)) }
func (v *visits) Pop() any {
	last := (*v)[len(*v)-1]
	*v = (*v)[:len(*v)-1]
	return last
}

func (l *level) dijkstra(start image.Point, diagonal bool) map[image.Point]float64 {
	lengths := map[image.Point]float64{}
	for open := (visits{{start, 0}}); len(open) > 0; {
		v := heap.Pop(&open).(visit)
		if _, done := lengths[v.at]; !done {
			lengths[v.at] = v.length
			for next, length := range l.moves(v.at, diagonal) {
				heap.Push(&open, visit{next, v.length + length})
			}
		}
	}
	return lengths
}

func (l *level) length(t testing.TB, cells []image.Point, diagonal bool) (length float64) {
	t.Helper()
	for i := 1; i < len(cells); i++ {
		move, allowed := l.moves(cells[i-1], diagonal)[cells[i]]
		length += move
		if !allowed {
			t.Fatalf("no move goes from %v to %v", cells[i-1], cells[i])
		}
	}
	return length
}

func TestPathsAndFieldsMatchDijkstraThroughEdits(t *testing.T) {
	for name, geometry := range shapes {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			for _, size := range []image.Point{{1, 1}, {9, 7}, {32, 32}, {70, 40}, {300, 6}, {5, 260}, {65, 66}} {
				for _, share := range []float64{.003, .1, .38} {
					l := newLevel(geometry, size, func(image.Point) bool { return r.Float64() < share })
					for round := range 2 {
						l.compare(t, r, round == 0)
						for range 20 {
							l.toggle(l.any(r))
						}
					}
					fresh := newLevel(geometry, size, func(cell image.Point) bool { return !l.free(cell) })
					if from, to := l.any(r), l.any(r); fresh.Digest() != l.Digest() || !slices.Equal(fresh.Find(from, to, true), l.Find(from, to, true)) {
						t.Fatal("an edited grid answers unlike a new one")
					}
				}
			}
		})
	}
}

func (l *level) compare(t *testing.T, r *rand.Rand, diagonal bool) {
	start := l.any(r)
	lengths := l.dijkstra(start, diagonal)
	for range 12 {
		goal := l.any(r)
		want, reachable := lengths[goal]
		cells := l.Find(start, goal, diagonal)
		if reachable = reachable && l.free(goal); reachable != (cells != nil) {
			t.Fatalf("%v to %v on %v: got %v, but reachable is %v", start, goal, l.size, cells, reachable)
		}
		if !reachable {
			continue
		}
		followed := []image.Point{start}
		for next, ok := start, true; ok; {
			if next, ok = l.Toward(goal, diagonal).Next(next, nil); ok {
				followed = append(followed, next)
			}
		}
		for _, path := range [][]image.Point{cells, followed} {
			if got := l.length(t, path, diagonal); math.Abs(got-want) > 1e-6 || path[0] != start || path[len(path)-1] != goal {
				t.Fatalf("%v to %v on %v: %v is %v long, want %v", start, goal, l.size, path, got, want)
			}
		}
	}
}

func TestJumpsAreAsShortAsSingleMoves(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 90 {
		shape := [...]string{"square", "hex", "square", "flat even hex"}[round%4]
		l := newLevel(shapes[shape], image.Pt(40+r.IntN(260), 40+r.IntN(100)), func(image.Point) bool { return r.IntN(3+round*round) == 0 })
		for i := range 100 {
			start, goal, diagonal := l.any(r), l.any(r), i%4 == 0
			if cells := l.Find(start, goal, diagonal); cells != nil {
				want, _ := l.Toward(start, diagonal).Cost(goal)
				if got := l.length(t, cells, diagonal); l.free(start) && math.Abs(got-float64(want)/float64(Straight)) > 1e-6 {
					t.Fatalf("%s: %v to %v is %v long, want %d", shape, start, goal, got, want/Straight)
				}
			}
		}
	}
}

func costOf(cells []image.Point) (cost Cost) {
	for i := 1; i < len(cells); i++ {
		cost += octile(cells[i].Sub(cells[i-1]))
	}
	return cost
}

func TestAFieldFollowsEdits(t *testing.T) {
	l := newLevel(shapes["square"], image.Pt(3, 2), func(image.Point) bool { return false })
	for _, want := range []Cost{2, 4, 2} {
		if got, _ := l.Toward(image.Pt(2, 0), false).Cost(image.Point{}); got != want*Straight {
			t.Fatalf("got %d moves, want %d", got/Straight, want)
		}
		l.toggle(image.Pt(1, 0))
	}
}

func TestAnUnreachableGoalIsNotSearchedFor(t *testing.T) {
	l := newLevel(shapes["hex"], image.Pt(200, 200), func(cell image.Point) bool { return cell.X == 150 })
	if l.Find(image.Pt(1, 1), image.Pt(190, 9), false) != nil || l.search.generation != 0 {
		t.Fatal("it searched")
	}
}

func TestFindAroundAvoidsAndGivesUp(t *testing.T) {
	l := newLevel(shapes["square"], image.Pt(3, 3), func(image.Point) bool { return false })
	avoid := func(cell image.Point) bool { return cell.X == 1 && cell.Y < 2 }
	if got := l.FindAround(image.Point{}, image.Pt(2, 0), false, avoid, 9); len(got) != 7 {
		t.Errorf("got %v", got)
	}
	if got := l.FindAround(image.Point{}, image.Pt(2, 0), false, avoid, 3); got != nil {
		t.Errorf("got %v in three tries", got)
	}
}

func TestPreparingAFieldKeepsToItsBudget(t *testing.T) {
	l := newLevel(shapes["square"], image.Pt(100, 1), func(image.Point) bool { return false })
	f, end := l.Toward(image.Point{}, false), image.Pt(99, 0)
	if first, second := f.Prepare(end, 60), f.Prepare(end, 60); first != 0 || second != 21 {
		t.Errorf("%d and then %d were left", first, second)
	}
	if cost, _ := f.Cost(end); cost != 99*Straight {
		t.Errorf("got %d moves", cost/Straight)
	}
}

func TestFieldsAreKeptOnlyForGoalsThatComeBack(t *testing.T) {
	for goals, want := range map[int]int{12: 12, 100: 4} {
		l := newLevel(shapes["square"], image.Pt(100, 1), func(image.Point) bool { return false })
		for i := range 100 {
			l.Toward(image.Pt(i%goals, 0), false)
		}
		if len(l.fields) != want {
			t.Errorf("%d goals left %d fields, want %d", goals, len(l.fields), want)
		}
	}
}
