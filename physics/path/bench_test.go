package path

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

type trip struct {
	start, goal image.Point
	length      float64
}

type scenario struct {
	*level
	name  string
	trips []trip
}

// published reads the Moving AI maps and scenarios in the folder that TILEWRIGHT_SCENARIOS names, if any.
func published(t testing.TB) (all []scenario) {
	read := func(path string) []string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(data)), "\n")
	}
	folder := os.Getenv("TILEWRIGHT_SCENARIOS")
	if folder == "" {
		return nil
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.map"))
	for _, file := range files {
		rows := read(file)[4:]
		s := scenario{name: filepath.Base(file), level: newLevel(shapes["square"], image.Pt(len(strings.TrimSpace(rows[0])), len(rows)),
			func(cell image.Point) bool { return !strings.Contains(".GS", rows[cell.Y][cell.X:cell.X+1]) })}
		for _, line := range read(file + ".scen")[1:] {
			var p trip
			if _, err := fmt.Sscan(strings.Join(strings.Fields(line)[4:], " "), &p.start.X, &p.start.Y, &p.goal.X, &p.goal.Y, &p.length); err != nil {
				t.Fatal(err)
			}
			s.trips = append(s.trips, p)
		}
		all = append(all, s)
	}
	return all
}

// checkPublished compares the paths in published scenarios with their published lengths, and returns the scenarios.
func checkPublished(t testing.TB) []scenario {
	all := published(t)
	for _, s := range all {
		for _, p := range s.trips {
			cells := s.Find(p.start, p.goal, true)
			for i := 1; i < len(cells); i++ {
				if a, b := cells[i-1], cells[i]; octile(b.Sub(a)) > Diagonal || !s.free(b) || !s.free(image.Pt(a.X, b.Y)) || !s.free(image.Pt(b.X, a.Y)) {
					t.Fatalf("%s: no move goes from %v to %v", s.name, a, b)
				}
			}
			lastDigit := math.Pow(10, math.Floor(math.Log10(p.length))-5) // The files give six.
			if got := float64(costOf(cells)) / float64(Straight); math.Abs(got-p.length) > lastDigit {
				t.Errorf("%s: %v is %v long", s.name, p, got)
			}
		}
		t.Logf("%s: %d lengths", s.name, len(s.trips))
	}
	return all
}

// walled makes square rooms, with a gap in each wall that opens says to open.
func walled(name string, side, room, gap int, opens func(r *rand.Rand, a, b int) bool) scenario {
	r, across, doors := rand.New(rand.NewPCG(5, 6)), side/room, map[image.Point]bool{}
	for _, i := range r.Perm(2 * across * across) {
		at, way := image.Pt(i/2%across, i/2/across), image.Pt(i%2, 1-i%2)
		if before := at.Sub(way); before.X >= 0 && before.Y >= 0 && opens(r, i/2, before.Y*across+before.X) {
			for n, first := 0, 1+r.IntN(room-gap); n < gap; n++ {
				doors[at.Mul(room).Add(image.Pt(way.Y, way.X).Mul(first+n))] = true
			}
		}
	}
	s := scenario{name: name, level: newLevel(shapes["square"], image.Pt(side, side), func(cell image.Point) bool {
		return (cell.X%room == 0 || cell.Y%room == 0) && !doors[cell]
	})}
	for len(s.trips) < 100 {
		if p := (trip{start: s.any(r), goal: s.any(r)}); s.free(p.start) && s.Connected(p.start, p.goal) {
			s.trips = append(s.trips, p)
		}
	}
	return s
}

func rooms(side int) scenario {
	return walled("rooms", side, 16, 1, func(r *rand.Rand, _, _ int) bool { return r.IntN(5) > 0 })
}

func maze() scenario {
	var joined areas
	for i := range int32(16 * 16) {
		joined.roots = append(joined.roots, i)
	}
	return walled("maze", 512, 32, 31, func(_ *rand.Rand, a, b int) bool {
		x, y := joined.root(int32(a)), joined.root(int32(b))
		joined.roots[x] = y
		return x != y
	})
}

// plain is textbook A* on flat arrays, with the same heap and ties as Find.
type plain struct {
	*level
	costs   []Cost
	parents []int32
	rounds  []uint32
	heap    search
}

func (p *plain) find(start, goal image.Point, diagonal bool) (cells []image.Point) {
	left := manhattan
	if diagonal {
		left = octile
	}
	moves := ways[:map[bool]int{false: 4, true: 8}[diagonal]]
	index := func(cell image.Point) int32 { return int32(cell.Y*p.size.X + cell.X) }
	h := &p.heap
	h.generation++
	h.open, p.costs[index(start)], p.rounds[index(start)] = h.open[:0], 0, h.generation
	for h.push(entry{priority: priority(0, left(goal.Sub(start))), at: pack(start)}); ; {
		e := h.pop()
		at := e.at.unpack()
		if at == goal {
			break
		}
		here := p.costs[index(at)]
		if e.priority != priority(here, left(goal.Sub(at))) {
			continue
		}
		for _, way := range moves {
			next, cost := at.Add(way), here+octile(way)
			if i := index(next); p.free(next) && (p.rounds[i] != h.generation || cost < p.costs[i]) && p.free(image.Pt(at.X, next.Y)) && p.free(image.Pt(next.X, at.Y)) {
				p.costs[i], p.parents[i], p.rounds[i] = cost, index(at), h.generation
				h.push(entry{priority: priority(cost, left(goal.Sub(next))), at: pack(next)})
			}
		}
	}
	for i := int(index(goal)); i != int(index(start)); i = int(p.parents[i]) {
		cells = append(cells, image.Pt(i%p.size.X, i/p.size.X))
	}
	cells = append(cells, start)
	slices.Reverse(cells)
	return cells
}

// BenchmarkFind compares Find with plain A* on each scenario.
func BenchmarkFind(b *testing.B) {
	for _, s := range append(checkPublished(b), rooms(512), maze()) {
		for name, diagonal := range map[string]bool{"Four": false, "Eight": true} {
			b.Run(s.name+"/"+name, func(b *testing.B) {
				p := plain{level: s.level, costs: make([]Cost, len(s.walls)), parents: make([]int32, len(s.walls)), rounds: make([]uint32, len(s.walls))}
				s.race(b, func(t trip) int { return int(costOf(s.Find(t.start, t.goal, diagonal))) },
					func(t trip) int { return int(costOf(p.find(t.start, t.goal, diagonal))) })
			})
		}
	}
}

// BenchmarkDiagonalPaths times searches that follow one another, and searches that each follow an edit.
func BenchmarkDiagonalPaths(b *testing.B) {
	for _, s := range append(published(b), rooms(512), maze()) {
		for name, edits := range map[string]bool{"Unchanged": false, "Edited": true} {
			b.Run(s.name+"/"+name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					if edits {
						s.scans.forget()
					}
					p := s.trips[i*37%len(s.trips)]
					s.Find(p.start, p.goal, true)
				}
			})
		}
	}
}

// BenchmarkHexPaths reads each scenario's map as hexagons, and compares Find with the A* of FindAround.
func BenchmarkHexPaths(b *testing.B) {
	for _, s := range append(published(b), rooms(512), maze()) {
		b.Run(s.name, func(b *testing.B) {
			l := newLevel(shapes["hex"], s.size, func(cell image.Point) bool { return !s.free(cell) })
			s.race(b, func(p trip) int { return len(l.Find(p.start, p.goal, false)) },
				func(p trip) int { return len(l.FindAround(p.start, p.goal, false, nil, len(l.walls))) })
		})
	}
}

// race runs about 200 of the trips with two searches by turns. Each gives the length of its path.
func (s scenario) race(b *testing.B, fast, plain func(trip) int) {
	fast(s.trips[0])
	var ours, theirs time.Duration
	count := 0
	for b.Loop() {
		for i := 0; i < len(s.trips); i += len(s.trips)/200 + 1 {
			began := time.Now()
			got := fast(s.trips[i])
			between := time.Now()
			want := plain(s.trips[i])
			ours, theirs, count = ours+between.Sub(began), theirs+time.Since(between), count+1
			if got != want {
				b.Fatal("the lengths differ")
			}
		}
	}
	b.ReportMetric(float64(ours.Nanoseconds())/float64(count), "ns/op")
	b.ReportMetric(float64(theirs)/float64(ours), "×A*")
}

func BenchmarkEditThenUnreachable(b *testing.B) {
	for _, side := range []int{512, 2048} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			s, r := rooms(side), rand.New(rand.NewPCG(7, 8))
			var blocked Chunk
			blocked[1], blocked[0] = 1, 2 // These shut the corner in.
			for b.Loop() {
				blocked[9] = r.Uint32()
				s.SetChunk(image.Point{}, &blocked)
				if s.Find(s.trips[0].start, image.Point{}, true) != nil {
					b.Fatal("found a path")
				}
			}
		})
	}
}

func BenchmarkWholeField(b *testing.B) {
	s := rooms(512)
	for i := 0; b.Loop(); i++ {
		s.Toward(image.Pt(18+i%8, 20), false).Cost(image.Pt(500, 500))
	}
}
