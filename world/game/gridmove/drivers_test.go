package gridmove_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func TestChasersGoRoundWallsAndSurroundTheirTarget(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, strings.Repeat("00010000 ", 5)+"00000000 00000000")
			b.Put("Hero", 5, 2, walker)
			var chasers []*scene.Entity
			for y := range 3 {
				chasers = append(chasers, b.Put("Chaser", 1, y, `"Chaser": {}`))
			}
			caught := hear(scene.Get[*gridmove.Chaser](chasers[0]), "Caught")
			b.Run(500)
			for _, e := range chasers {
				wt.Equal(t, b.Map.Geometry().Distance(mover(e).Cell(), image.Pt(5, 2)), 1)
			}
			wt.Equal(t, len(*caught), 1)
		})
	}
}

func TestAChaserNeedsSightAndRange(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, "0000000 0000000 0001000 0001000 0001000 0000000 0000000")
			b.Put("Hero", 5, 3, walker+`, "Collider": {"Size": [0.2, 0.2]}`)
			blind, far := b.Put("Blind", 1, 3, `"Chaser": {"NeedsSight": true}`), b.Put("Far", 0, 0, `"Chaser": {"Range": 2}`)
			b.Run(60)
			b.At(blind, 1, 3)
			wt.OK(t, b.Map.FillRect(3, 0, 1, 7, 0, 0))
			b.Run(300)
			wt.Equal(t, b.Map.Geometry().Distance(mover(blind).Cell(), image.Pt(5, 3)), 1)
			b.At(far, 0, 0)
		})
	}
}

func TestAChaserGoesToWhereItLastSawItsTarget(t *testing.T) {
	b := wt.NewBoard(t, square, "00000 11111 00000")
	hero, chaser := b.Put("Hero", 4, 0, `"Collider": {}`), b.Put("Chaser", 0, 0, `"Chaser": {"Target": "Hero", "NeedsSight": true}`)
	b.Run(10)
	hero.SetPosition(b.Map.CellCenter(image.Pt(0, 2)))
	b.Run(120)
	b.At(chaser, 4, 0)
	wt.Equal(t, scene.Get[*gridmove.Chaser](chaser).Chasing, false)
}

func TestPatrolsCountColumnsAndRows(t *testing.T) {
	for mode, want := range map[string][]float64{"Loop": {1, 2, 0, 1, 2}, "BackAndForth": {1, 2, 1, 0, 1}, "Once": {1, 2}} {
		b := wt.NewBoard(t, wt.Shapes["hex"], open)
		guard := b.Put("Guard", 2, 4, `"Sprite": {}, "GridPatrol": {"Points": ["0 2", "", "2, 2"], "Wait": 0.5, "Mode": "`+mode+`"}`)
		reached := hear(scene.Get[*gridmove.GridPatrol](guard), "Reached")
		b.Run(50)
		b.At(guard, 2, 2)
		wt.Equal(t, scene.Get[*stage.Sprite](guard).FlipX, false)
		b.Run(400)
		var got []float64
		for _, point := range (*reached)[:min(len(*reached), 5)] {
			got = append(got, point.Number)
		}
		wt.Equal(t, got, want)
		wt.Fails(t, scene.Set(scene.Get[*gridmove.GridPatrol](guard), "Points", field.TextOf("1 1\nup")), "line 2")
	}
}

func TestAPatrolChasesAndThenGoesBack(t *testing.T) {
	b := wt.NewBoard(t, square, open)
	hero := b.Put("Hero", 0, 2, walker)
	guard := b.Put("Guard", 0, 0, `"GridPatrol": {"Points": [[5, 0]], "Mode": "Once"}, "Chaser": {"Range": 2}`)
	b.Run(60)
	b.At(guard, 0, 1)
	hero.SetEnabled(false)
	b.Run(200)
	b.At(guard, 5, 0)
}

func TestTurnTakersMoveOnlyAfterThePlayer(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["hex"], strings.Repeat("0000000000000000 ", 5))
	hero := b.Put("Hero", 0, 2, walker+`, "TurnTaker": {}`)
	usual, quick := b.Put("Usual", 15, 2, `"Chaser": {}, "TurnTaker": {}`), b.Put("Quick", 15, 0, `"Chaser": {}, "TurnTaker": {"Moves": 2}`)
	slow := b.Put("Slow", 15, 4, `"GridPatrol": {"Points": ["-9 0"]}, "TurnTaker": {"Every": 2}`)
	b.Put("Idle", 9, 4, `"TurnTaker": {}`)
	gone := func() (cells []int) {
		for i, e := range []*scene.Entity{usual, quick, slow} {
			cells = append(cells, b.Map.Geometry().Distance(mover(e).Cell(), image.Pt(15, []int{2, 0, 4}[i])))
		}
		return cells
	}
	b.Run(60)
	b.Tap("Left") // Off the map, which is no turn.
	wt.Equal(t, gone(), []int{0, 0, 0})
	b.Tap("Right")
	wt.Equal(t, gone(), []int{1, 2, 1})
	b.Tap("Jump")
	wt.Equal(t, gone(), []int{2, 4, 1})
	b.At(hero, 1, 2)
	wt.Equal(t, scene.Get[*gridmove.TurnTaker](hero).Round, 3)
}

// crowd fills a random map with every kind of mover.
func crowd(t *testing.T, shape string, seed uint64) wt.Board {
	const side = 12
	r, rows := rand.New(rand.NewPCG(seed, 1)), ""
	for i := range side * side {
		rows += string("0000001"[r.IntN(7)])
		if i%side == side-1 {
			rows += " "
		}
	}
	b := wt.NewBoard(t, shape+`, "Collision": "`+[]string{"Solid", "Tileset"}[seed%2]+`"`, rows)
	b.Put("Controls", 0, 0, `"SelectionControls": {}`)
	b.Put("Hero", 5, 5, walker+`, "BumpAttack": {}, "Health": {"Max": 500}`+[]string{"", `, "TurnTaker": {}`}[seed%2])
	kinds := []string{
		`"Chaser": {}, "BumpAttack": {}, "Health": {"OnDeath": "Destroy"}`, `"Chaser": {"NeedsSight": true}, "TurnTaker": {}`, `"Pushable": {}, "Collider": {}`,
		`"GridPatrol": {"Points": ["3 0", "0 -4"]}, "Chaser": {"Range": 2}`, `"Turret": {"Interval": 0.3}, "Health": {}`, `"Sprite": {}`,
		`"TacticsUnit": {"Controllable": false}`, `"TacticsUnit": {"Team": "Red", "Controllable": false, "Range": 2}`,
	}
	for i := range 32 {
		b.Put("Mover", r.IntN(side), r.IntN(side), fmt.Sprintf(`"GridMovement": {"Controllable": false, "Speed": %d, "Diagonal": %v}, %s`, 3+r.IntN(20), i%3 == 0, kinds[i%len(kinds)]))
	}
	return b
}

// meddle changes the game from outside, as a player, a script or a designer might.
func meddle(b wt.Board, r *rand.Rand) {
	all, cell := scene.All[*gridmove.GridMovement](b.Scene), image.Pt(r.IntN(12), r.IntN(12))
	m, actions := all[r.IntN(len(all))], []string{"Left", "Right", "Up", "Down", "Jump", "Select", "Command"}
	b.Game.PointAt(b.Map.CellCenter(cell))
	wt.OK(b.T, b.Game.Hold(actions[r.IntN(len(actions))], actions[r.IntN(len(actions))]))
	switch r.IntN(5) {
	case 0:
		wt.OK(b.T, b.Map.FillRect(cell.X, cell.Y, 1, 1, r.IntN(2), 0))
	case 1:
		m.Entity().SetPosition(b.Map.CellCenter(cell))
	case 2:
		wt.Must(m.Step(image.Pt(r.IntN(3)-1, r.IntN(3)-1)))
	default:
		wt.Must(m.WalkTo(cell))
	}
}

func TestMoversNeverShareACellAndReplayAtAnySpeed(t *testing.T) {
	const rounds, steps = 30, 16
	for name, shape := range wt.Shapes {
		for seed := range uint64(2) {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				b, r := crowd(t, shape, seed), rand.New(rand.NewPCG(seed, 2))
				before := wt.Text(b.Scene)
				b.Run(0)
				var hashes []uint64
				for range rounds {
					meddle(b, r)
					for step := range steps {
						wt.OK(t, b.Game.Step(1))
						held := map[image.Point]bool{}
						for _, m := range scene.All[*gridmove.GridMovement](b.Scene) {
							if held[m.Cell()] {
								t.Fatalf("two movers hold %v in step %d", m.Cell(), b.Scene.Clock)
							}
							held[m.Cell()] = true
						}
						if step == steps/2-1 {
							hashes = append(hashes, b.Game.Hash())
						}
					}
				}
				end := b.Game.Hash()
				for round := rounds - 1; round >= 0; round -= 1 + r.IntN(4) {
					wt.OK(t, b.Game.Rewind(b.Scene.Clock-round*steps-steps/2))
					wt.Equal(t, b.Game.Hash(), hashes[round])
				}
				wt.OK(t, b.Game.Stop(false))
				wt.Equal(t, wt.Text(b.Scene), before)

				fast, r := crowd(t, shape, seed), rand.New(rand.NewPCG(seed, 2))
				fast.Run(0)
				wt.OK(t, fast.Game.Time.SetScale(16))
				for round := 1; round <= rounds; round++ {
					meddle(fast, r)
					ran := wt.Must(fast.Game.Advance(time.Second / 64))
					wt.OK(t, fast.Game.Step(steps-ran))
				}
				wt.Equal(t, fast.Game.Hash(), end)
			})
		}
	}
}

// BenchmarkChasers runs chasers after a target that never stops, over 512×512 cells with a wall in ten.
func BenchmarkChasers(b *testing.B) {
	for _, c := range []struct {
		shape, fields string
		count         int
	}{{"square", "", 1000}, {"square", `"Diagonal": true`, 1000}, {"hex", `"Speed": 7`, 1000}, {"square", "", 10000}} {
		b.Run(fmt.Sprint(c.shape, c.fields, c.count), func(b *testing.B) {
			const side = 512
			r, rows := rand.New(rand.NewPCG(1, 1)), make([]byte, 0, side*side+side)
			for i := range side * side {
				rows = append(rows, "0000000001"[r.IntN(10)])
				if i%side == side-1 {
					rows = append(rows, ' ')
				}
			}
			// Each step counts at its quickest over the same games, which leaves out the machine's noise.
			quickest := slices.Repeat([]time.Duration{time.Hour}, 150)
			for b.Loop() {
				r = rand.New(rand.NewPCG(2, 2))
				board := wt.NewBoard(b, wt.Shapes[c.shape], string(rows))
				board.Put("Hero", 100, 256, `"GridPatrol": {"Points": ["300 0"]}`)
				for range c.count {
					board.Put("Chaser", r.IntN(side), r.IntN(side), `"GridMovement": {`+c.fields+`}, "Chaser": {"Target": "Hero"}, "Sprite": {}`)
				}
				board.Run(48)
				for i := range quickest {
					began := time.Now()
					wt.OK(b, board.Game.Step(1))
					quickest[i] = min(quickest[i], time.Since(began))
				}
			}
			var sum time.Duration
			for _, took := range quickest {
				sum += took
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(sum.Seconds()*1000/float64(len(quickest)), "mean-ms")
			b.ReportMetric(slices.Max(quickest).Seconds()*1000, "worst-ms")
		})
	}
}
