package play_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Imp stands for a game's own code: it paints, spawns, destroys and reads input, and fails on Command.
type Imp struct {
	scene.Base

	Seed int `help:"Its random state."`
}

var _ = scene.Register[Imp]("Test", "Changes the scene at random.")

var errImp = errors.New("the imp tripped")

func (p *Imp) Update(g *play.Game) error {
	s := g.Scene()
	scene.Touch(p)
	p.Seed = (p.Seed*1103515245 + 12345 + g.Input.Pointer().X.Floor()) % 1_000_003
	p.Entity().SetPosition(p.Entity().Position().Add(g.Input.Way()))
	var err error
	switch maps, bodies := scene.All[*tilemap.Tilemap](s), scene.All[*body.Body](s); {
	case p.Seed%7 == 0 && len(bodies) < 8:
		_, err = s.Instantiate(s.Context(), "cart.prefab.json", nil)
	case p.Seed%7 == 1 && len(bodies) > 3:
		bodies[len(bodies)-1].Entity().Destroy()
	case p.Seed%7 == 2 && len(maps) > 0:
		err = maps[0].FillRect(p.Seed%30, p.Seed%29, p.Seed%23, p.Seed%19, p.Seed%5, 0)
	case len(maps) > 0:
		err = maps[0].SetTile(image.Pt(p.Seed%40, p.Seed%37), p.Seed%9, 1)
	}
	if g.Input.Down("Command") {
		return errImp
	}
	return err
}

func impish(t *testing.T) *editor.Editor {
	ed := wt.Busy(t)
	wt.Must(wt.Must(ed.Scene.Spawn("Imp", nil)).AddComponent("Imp", field.Value{}))
	return ed
}

func randomInput(t *testing.T, g *play.Game, r *rand.Rand) {
	actions := []string{"Left", "Up", "Use", "Jump"}
	wt.OK(t, g.Hold(actions[r.IntN(4):][:r.IntN(2)]...))
	g.PointAt(fixed.V(float64(r.IntN(3)), 0))
}

func TestAnyPlayRewindsReplaysAndStops(t *testing.T) {
	forgot := false
	for seed := range uint64(45) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ed, r := impish(t), rand.New(rand.NewPCG(seed, 3))
			g, s, before := ed.Game, ed.Scene, wt.Text(ed.Scene)
			if seed%3 > 0 {
				g.ShrinkHistory(60, []int{1 << 30, 30_000}[seed%3-1])
			}
			wt.OK(t, g.Start())
			hashes := map[int]uint64{0: g.Hash()}
			for range 150 {
				switch oldest, _, latest := g.Timeline(); r.IntN(8) {
				case 0, 1:
					wt.RandomEdit(ed, r)
				case 2:
					forgot = forgot || oldest > 0
					if r.IntN(3) > 0 {
						oldest = max(oldest, latest-8)
					}
					for range 1 + r.IntN(4) {
						step := oldest + r.IntN(latest-oldest+1)
						wt.OK(t, g.Seek(step))
						wt.Equal(t, s.Clock, step)
						wt.Equal(t, g.Hash(), hashes[step])
					}
				case 3:
					wt.OK(t, g.Hold("Command"))
					if now := s.Clock; g.Step(1) != nil {
						wt.Equal(t, s.Clock, now)
						wt.Equal(t, g.Hash(), hashes[now])
					}
				default:
					randomInput(t, g, r)
					for range r.IntN(8) {
						wt.OK(t, g.Step(1))
						hashes[s.Clock] = g.Hash()
					}
				}
				hashes[s.Clock] = g.Hash()
			}
			if keep := seed%2 == 0; keep {
				_ = g.Stop(true) // Some changes no longer fit.
				if wt.Text(s) != before {
					ed.Undo()
				}
			}
			wt.OK(t, g.Stop(false))
			wt.Equal(t, wt.Text(s), before)
		})
	}
	wt.Equal(t, forgot, true)
}

// run plays 48 steps at a time, with new input and an edit between them.
func run(t *testing.T, seed uint64, speed float64) uint64 {
	ed, r := impish(t), rand.New(rand.NewPCG(seed, 4))
	g := ed.Game
	wt.OK(t, errors.Join(g.Start(), g.Time.SetScale(speed)))
	for round := 1; round <= 10; round++ {
		randomInput(t, g, r)
		wt.RandomEdit(ed, r)
		for left := 48; left > 0; left = 48*round - ed.Scene.Clock {
			wt.Must(g.Advance(time.Duration(float64(min(left, int(speed))) / speed * float64(time.Second) / play.StepsPerSecond)))
		}
	}
	wt.Equal(t, ed.Scene.Clock, 480)
	return g.Hash()
}

func TestPlayIsTheSameAtAnySpeed(t *testing.T) {
	for seed := range uint64(8) {
		wt.Equal(t, run(t, seed, 16), run(t, seed, 1))
	}
}

func TestGoldenHash(t *testing.T) {
	g := impish(t).Game
	wt.OK(t, g.Start())
	for round := range 40 {
		wt.OK(t, errors.Join(g.Hold([]string{"Use", "Left", "Up"}[round%3]), g.Step(15)))
	}
	wt.Equal(t, fmt.Sprintf("%016x", g.Hash()), "bce69e7dbe4f6c56")
}

func TestStopKeepsOnlyOutsideChanges(t *testing.T) {
	const level = `{"name": "Level", "components": {"Tilemap": {"Tiles": ["00"]}}}, {"name": "Ball", "components": {"Body": {"Velocity": [1, 0]}}}, {"name": "Old"}`
	change := func(ed *editor.Editor) {
		wt.Set(t, wt.On[*body.Body](ed, "Ball"), "Gravity", "3")
		wt.OK(t, ed.SceneView.PaintLine(-2, -1, 1, 0))
		wt.Must(ed.Create.Sprite("", nil))
		ed.Scene.Find("Old").Destroy()
	}
	edited, played := wt.Open(t, level), wt.Open(t, level)
	before := wt.Text(played.Scene)
	change(edited)
	wt.OK(t, errors.Join(played.Game.Start(), played.Game.Step(30)))
	change(played)
	wt.OK(t, errors.Join(played.Game.Step(30), played.Game.Stop(true)))
	wt.Equal(t, wt.Text(played.Scene), wt.Text(edited.Scene))
	played.Undo()
	wt.Equal(t, wt.Text(played.Scene), before)
}

func TestSpeedsMultiplyUpToSixteen(t *testing.T) {
	g := wt.Open(t, `{"name": "Speed", "components": {"GameSpeed": {"Speed": 2}}}`).Game
	wt.OK(t, errors.Join(g.Start(), g.Time.SetScale(1.5), g.Time.SetFastForward(2)))
	wt.Equal(t, g.Time.Speed(), 6)
	wt.OK(t, g.Time.SetFastForward(16))
	wt.Equal(t, g.Time.Speed(), 16)
	wt.Fails(t, g.Time.SetScale(17), "from 0 to 16")
	g.SetPaused(true)
	wt.Equal(t, wt.Must(g.Advance(time.Second)), 0)
	wt.OK(t, g.Stop(false))
	wt.Equal(t, g.Time.Speed(), 2)
}

func TestInputEdges(t *testing.T) {
	g := wt.Open(t, "").Game
	wt.OK(t, g.Start())
	for _, step := range []struct {
		hold []string
		want [3]bool
	}{{[]string{"jump"}, [3]bool{true, true}}, {[]string{"Jump"}, [3]bool{true}}, {nil, [3]bool{2: true}}, {}} {
		wt.OK(t, errors.Join(g.Hold(step.hold...), g.Step(1)))
		wt.Equal(t, [3]bool{wt.Must(g.Input.Held("Jump")), wt.Must(g.Input.Pressed("Jump")), wt.Must(g.Input.Released("Jump"))}, step.want)
	}
	wt.Fails(t, g.Hold("Jumb"), "did you mean Jump?")
}
