package sim

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

var seeds = flag.Int("seeds", 40, "how many random networks to try")

func idle() error { return nil }

func (n *Network) spots() map[string]Spot {
	spots := map[string]Spot{}
	for item := range n.Items(Everywhere) {
		spots[item.Name] = item.Spot
	}
	return spots
}

func (p *plain) spots() map[string]Spot {
	spots := map[string]Spot{}
	for _, item := range p.items {
		spots[item.name] = item.spot()
	}
	return spots
}

// randomPath wanders from a cell, and so makes merges, corners and loops with what is there.
func randomPath(r *rand.Rand, side int, speeds []int) (edits []Edit) {
	at, way, speed := image.Pt(r.IntN(side), r.IntN(side)), Way(r.IntN(4)), speeds[r.IntN(len(speeds))]
	for range 1 + r.IntN(8) {
		way = (way + []Way{0, 0, 0, 1, 1, 3}[r.IntN(6)]) % ways
		belt := &Belt{Way: way, Speed: speed, Kind: []Kind{Plain, Plain, Plain, Plain, Split, Split, Under, Crossing}[r.IntN(8)]}
		if r.IntN(8) == 0 {
			belt.Filter = []string{"A"}
		}
		edits, at = append(edits, Edit{at, belt}), at.Add(way.Step())
	}
	return edits
}

// TestRandomNetworks lays and takes up belts while they run, and compares every item at every step.
func TestRandomNetworks(t *testing.T) {
	const side = 6
	for seed := range uint64(*seeds) {
		seed += 1000 // 1014 has a splitter that looks down a crowded run.
		r := rand.New(rand.NewPCG(seed, 1))
		spacing := []int{Cell, Cell, Cell / 4, Cell / 3, Half, 42_000, 58_000}[r.IntN(7)]
		speeds := [][]int{{0}, {0, 0, 1700, 9000}, {0, 5000, 40_000}}[r.IntN(3)]
		fast, slow := New(spacing), newPlain(spacing, []int{3000, 5000, 7300}[r.IntN(3)])
		fast.SetSpeed(slow.speed)
		made, removed := 0, 0
		edit := func(edits ...Edit) {
			removed += len(fast.Edit(edits...))
			slow.edit(edits...)
		}
		for range 12 {
			edit(randomPath(r, side, speeds)...)
		}
		editing, taking := seed%2 == 0, []int{0, 6, 30}[r.IntN(3)]
		for step := range 300 {
			cell := image.Pt(r.IntN(side), r.IntN(side))
			switch roll := r.IntN(100); {
			case roll < 2 && editing:
				edit(randomPath(r, side, speeds)...)
			case roll < 4 && editing:
				edit(Edit{Cell: cell})
			case roll < 5 && editing && step%4 == 0:
				slow.spacing = []int{Cell, Cell / 4, Half}[r.IntN(3)]
				fast.SetSpacing(slow.spacing)
				slow.edit()
			case roll < 5+taking:
				if item, taken := fast.Take(cell); taken {
					slow.take(item.Name)
					removed++
				}
			default:
				if name := fmt.Sprint([]string{"A ", "B "}[r.IntN(2)], made); fast.Put(cell, name, fast.spacing) {
					slow.put(name, Spot{Cell: cell})
					made++
				}
			}
			_ = fast.Step(idle)
			slow.step()
			got, want := fast.spots(), slow.spots()
			if len(got) != made-removed || fast.Count() != made-removed {
				t.Fatalf("seed %d, step %d: %d items, counted as %d, of %d", seed, step, len(got), fast.Count(), made-removed)
			}
			for _, name := range slices.Sorted(maps.Keys(want)) {
				if got[name] != want[name] {
					t.Fatalf("seed %d, step %d, spacing %d: %s is at %+v, want %+v", seed, step, slow.spacing, name, got[name], want[name])
				}
			}
			if !editing {
				checkSpacing(t, seed, fast)
			}
		}
	}
}

// checkSpacing measures between the items on each cell and the next, along the grid, which is along the belt.
// With several to a cell, one just inside a splitter's branch holds back only those that take that branch.
func checkSpacing(t *testing.T, seed uint64, n *Network) {
	t.Helper()
	items := slices.Collect(n.Items(Everywhere))
	place := func(s Spot) image.Point { return s.Cell.Mul(Cell).Add(s.Way.Step().Mul(s.Along)) }
	for _, a := range items {
		for _, b := range items {
			oneCell := a.Cell == b.Cell && a.Tunnel == b.Tunnel && (!a.Tunnel || a.Way == b.Way)
			next := a.Along >= 0 && b.Along <= 0 && a.Way == b.Way && b.Cell == a.Cell.Add(a.Way.Step()) && n.at(a.Cell).Way == a.Way &&
				!a.Tunnel && n.at(b.Cell).admits(a.Way) && n.feeder(b.Cell, a.Way) != nil
			oneBranch := a.Along > 0 && (next || b.Along > 0 && a.Way == b.Way)
			parted := n.spacing < Cell && n.at(a.Cell).Kind == Split && (a.Along > 0 || b.Along > 0 || next) && !oneBranch
			if a.Name == b.Name || !oneCell && !next || parted {
				continue
			}
			if gap := place(a.Spot).Sub(place(b.Spot)); max(gap.X, -gap.X)+max(gap.Y, -gap.Y) < n.spacing {
				t.Fatalf("seed %d: %+v and %+v are nearer than %d", seed, a, b, n.spacing)
			}
		}
	}
}

func lay(n *Network, at image.Point, speed int, legs ...int) {
	var edits []Edit
	for i := 0; i < len(legs); i += 2 {
		for range legs[i+1] {
			edits, at = append(edits, Edit{at, &Belt{Way: Way(legs[i]), Speed: speed}}), at.Add(Way(legs[i]).Step())
		}
	}
	n.Edit(edits...)
}

const right, down, left, up = int(Right), int(Down), int(Left), int(Up)

// pump keeps some cells fed and some ends clear, as ports do, and gives what each end got.
func pump(n *Network, steps int, feeds map[string]image.Point, ends ...image.Point) [][]string {
	got := make([][]string, len(ends))
	for range steps {
		_ = n.Step(func() error {
			for i, cell := range ends {
				end := n.EndsAt(nil, cell)[0]
				if item, arriving := n.Arriving(end); arriving {
					n.TakeFrom(end)
					got[i] = append(got[i], item)
				}
			}
			for _, name := range slices.Sorted(maps.Keys(feeds)) {
				in, _ := n.InletAt(feeds[name])
				n.Feed(in, n.NameOf(name))
			}
			n.Arrivals()
			return nil
		})
	}
	return got
}

func eachPace(t *testing.T, test func(t *testing.T, n *Network, perMinute int)) {
	for _, spacing := range []int{Cell, Half, Cell / 4, 7000, 41_000} {
		for _, speed := range []int{1000, 2300, 7000, 31_000} {
			t.Run(fmt.Sprint(spacing, "/", speed), func(t *testing.T) {
				n := New(spacing)
				n.SetSpeed(speed)
				test(t, n, 3600*speed/spacing)
			})
		}
	}
}

func about(t *testing.T, what string, got, want, within int) {
	t.Helper()
	if got < want-within || got > want+within {
		t.Errorf("%s: got %d, want %d", what, got, want)
	}
}

func TestASaturatedBeltDeliversSpeedOverSpacing(t *testing.T) {
	eachPace(t, func(t *testing.T, n *Network, perMinute int) {
		lay(n, image.Pt(0, 0), 0, right, 3, down, 2)
		lay(n, image.Pt(3, 2), 2*n.speed-500, right, 2)
		lay(n, image.Pt(5, 2), 0, right, 3)
		n.Edit(Edit{image.Pt(1, 0), &Belt{Kind: Split}})
		feeds, end := map[string]image.Point{"A": {}}, image.Pt(7, 2)
		pump(n, 900, feeds, end)
		about(t, "items a minute", len(pump(n, 3600, feeds, end)[0]), perMinute, 1)
	})
}

func TestMergesAreFairAndFull(t *testing.T) {
	eachPace(t, func(t *testing.T, n *Network, perMinute int) {
		lay(n, image.Pt(0, 3), 0, right, 7)
		lay(n, image.Pt(3, 0), 0, down, 3)
		lay(n, image.Pt(3, 5), 0, up, 2)
		feeds, end := map[string]image.Point{"A": {0, 3}, "B": {3, 0}, "C": {3, 5}}, image.Pt(6, 3)
		pump(n, 900, feeds, end)
		got := pump(n, 3600, feeds, end)[0]
		about(t, "items a minute", len(got), perMinute, 1)
		for i := 2; i < len(got); i++ {
			if got[i] == got[i-1] || got[i] == got[i-2] {
				t.Fatalf("out of turn: %v", got[i-2:i+1])
			}
		}
	})
}

func TestSplittersAreFairAndPassOverAFullBelt(t *testing.T) {
	eachPace(t, func(t *testing.T, n *Network, perMinute int) {
		lay(n, image.Pt(0, 3), 0, right, 5)
		lay(n, image.Pt(2, 2), 0, up, 2)
		lay(n, image.Pt(2, 4), 0, down, 2)
		n.Edit(Edit{image.Pt(2, 3), &Belt{Kind: Split}})
		feeds := map[string]image.Point{"A": {0, 3}}
		for ends := []image.Point{{2, 1}, {2, 5}, {4, 3}}; len(ends) > 0; ends = ends[:len(ends)-1] {
			pump(n, 1500, feeds, ends...)
			for _, got := range pump(n, 3600, feeds, ends...) {
				about(t, fmt.Sprint("a share of ", len(ends)), len(got), perMinute/len(ends), 1)
			}
		}
	})
}

func TestAFullLoopNeverStops(t *testing.T) {
	for name, splitter := range map[string][]Edit{
		"straight through a splitter": {{image.Pt(5, 3), &Belt{Way: Down, Kind: Split}}, {image.Pt(6, 3), &Belt{}}},
		"out of a splitter's side":    {{image.Pt(5, 2), &Belt{Kind: Split}}, {image.Pt(6, 2), &Belt{}}},
		"by a splitter's only branch": {{image.Pt(5, 2), &Belt{Kind: Split}}},
	} {
		t.Run(name, func(t *testing.T) {
			eachPace(t, func(t *testing.T, n *Network, _ int) {
				lay(n, image.Pt(2, 2), 0, right, 3, down, 2, left, 3, up, 2)
				lay(n, image.Pt(3, 0), 0, down, 2)
				lay(n, image.Pt(4, 6), 0, up, 2)
				n.Edit(append(splitter, Edit{image.Pt(2, 3), &Belt{Way: Up, Speed: n.speed + 900}})...)
				feeds := map[string]image.Point{"A": {3, 0}, "B": {4, 6}}
				pump(n, 3000, feeds)
				count, circle := n.Count(), n.loopOf(n.at(image.Pt(2, 2)).pieces[0].run)
				about(t, "room left", n.roomOn(circle), 0, 0)
				keepsGoing(t, n, circle, feeds)
				about(t, "items", n.Count(), count, 0)
			})
		})
	}
}

func keepsGoing(t *testing.T, n *Network, circle *loop, feeds map[string]image.Point) {
	t.Helper()
	for range 200 {
		pump(n, 1, feeds)
		for _, r := range circle.runs {
			if !r.empty() && n.nextMove(r, 0) == 0 {
				t.Fatalf("stopped at %v", r.path[0].cell)
			}
		}
	}
}

func TestAnOverfilledLoopGoesRound(t *testing.T) {
	for _, spacing := range []int{Cell, 41_000, Half, 16_000} {
		n := New(Cell / 4)
		n.SetSpeed(2300)
		lay(n, image.Pt(2, 2), 0, right, 3, down, 2, left, 3, up, 2)
		lay(n, image.Pt(3, 0), 0, down, 2)
		feeds := map[string]image.Point{"A": {3, 0}}
		pump(n, 900, feeds)
		n.SetSpacing(spacing)
		pump(n, 600, feeds)
		circle := n.loopOf(n.at(image.Pt(2, 2)).pieces[0].run)
		if n.roomOn(circle) >= 0 {
			t.Fatal("the loop is not overfilled")
		}
		keepsGoing(t, n, circle, feeds)
	}
}

func TestNoItemPassesAnother(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	n := New(Cell / 4)
	n.SetSpeed(9000)
	lay(n, image.Point{}, 0, right, 600) // Longer than one run may be.
	made, last := 0, -1
	for range 9000 {
		n.Edit(Edit{image.Pt(r.IntN(600), 0), &Belt{Speed: []int{0, 0, 0, 0, 7000, 20_000}[r.IntN(6)]}})
		if n.Put(image.Point{}, fmt.Sprint(made), n.spacing) {
			made++
		}
		for _, item := range pump(n, 1, nil, image.Pt(599, 0))[0] {
			if last++; item != fmt.Sprint(last) {
				t.Fatalf("item %s came out in place %d", item, last)
			}
		}
	}
	about(t, "items made less those delivered", made-last-1, n.Count(), 0)
	if last < 1000 {
		t.Errorf("only %d items came out", last)
	}
}

func TestABackedUpLineSleeps(t *testing.T) {
	n := New(Cell / 4)
	n.SetSpeed(3000)
	lay(n, image.Pt(0, 2), 0, right, 8)
	lay(n, image.Pt(2, 0), 0, down, 2)
	n.Edit(Edit{image.Pt(5, 2), &Belt{Kind: Split}}, Edit{image.Pt(5, 3), &Belt{Way: Down}})
	pump(n, 1500, map[string]image.Point{"A": {0, 2}, "B": {2, 0}})
	about(t, "runs awake", len(n.awake), 0, 0)
}
