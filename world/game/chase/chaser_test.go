package chase_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/chase"
	"tilewright/world/game/combat"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

const (
	small  = `"Collider": {"Size": [0.5, 0.5]}, `
	player = small + `"TopDownMovement": {}`
	keen   = `"FreeChaser": {"Range": 0, "NeedsSight": false, "Speed": 6}`
)

func distance(a, b *scene.Entity) float64 { return a.Position().Sub(b.Position()).Length().Float() }

// The map's own path finding is the oracle: wherever a grid mover could get to, so must a body that fits a cell.
func TestItGetsThroughAnyMaze(t *testing.T) {
	colliders := map[string][]string{
		"square":    {`{}`, `{"Size": [0.7, 0.4], "Offset": [0, -0.2]}`, `{"Shape": "Circle", "Radius": 0.45}`},
		"isometric": {`{"Size": [0.6, 0.3]}`},
		"staggered": {`{"Size": [0.6, 0.3]}`},
		"hex":       {`{"Shape": "Circle", "Radius": 0.2}`},
	}
	for shape, sizes := range colliders {
		for _, collider := range sizes {
			for seed := range uint64(12) {
				b, cells := maze(t, shape, seed)
				hero := b.Put("Hero", 9, 9, `"Collider": {"Size": [0.1, 0.1]}, "TopDownMovement": {}`)
				slime := b.Put("Slime", 1, 1, `"Collider": `+collider+", "+keen)
				b.Run(15*cells + 30)
				if distance(hero, slime) > .8 {
					t.Errorf("%s, %s, seed %d: stuck at %v", shape, collider, seed, slime.Position())
				}
			}
		}
	}
}

// maze makes a walled map with a path from (1, 1) to (9, 9), and gives the path's length.
func maze(t *testing.T, shape string, seed uint64) (wt.Board, int) {
	b := wt.NewBoard(t, wt.Shapes[shape], strings.Repeat("11111111111 ", 11))
	for r := rand.New(rand.NewPCG(seed, 1)); ; {
		wt.OK(t, b.Map.SetTile(image.Pt(1+r.IntN(9), 1+r.IntN(9)), 0, 0))
		if path, found := b.Map.FindPath(image.Pt(1, 1), image.Pt(9, 9), false); found && b.Map.IsCellWalkable(image.Pt(1, 1)) {
			return b, len(path)
		}
	}
}

func TestItGoesRoundSolidColliders(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], strings.Repeat("0000000 ", 7))
	hero, slime := b.Put("Hero", 6, 3, player), b.Put("Slime", 0, 3, small+keen)
	b.Put("Fence", 3, 3, `"Collider": {"Size": [1, 5]}`)
	b.Run(120)
	wt.Equal(t, distance(hero, slime) < .75, true)
}

func TestWhatItNotices(t *testing.T) {
	for _, c := range []struct {
		rows, fields string
		chases       bool
	}{
		{"00000", ``, true},
		{"00000", `"Range": 3.9`, false},
		{"00100", ``, false},
		{"00100", `"NeedsSight": false`, true},
		{"00100", `"SeesThrough": "Default"`, true},
	} {
		b := wt.NewBoard(t, wt.Shapes["square"], c.rows)
		b.Put("Hero", 4, 0, player)
		b.Put("Crate", 1, 0, small+`"Body": {}`)
		slime := b.Put("Slime", 0, 0, small+`"FreeChaser": {`+c.fields+`}`)
		b.Run(1)
		wt.Equal(t, scene.Get[*chase.FreeChaser](slime).IsChasing(), c.chases)
	}
}

func TestItPicksTheNearestPlayerAndStopsShort(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "000000000")
	b.Put("Far", 0, 0, player)
	b.Put("Villager", 4, 0, small+`"TopDownMovement": {"Controllable": false}`)
	near, slime := b.Put("Near", 8, 0, `"GridMovement": {}`), b.Put("Slime", 5, 0, small+`"FreeChaser": {"StopsAt": 1}`)
	b.Run(120)
	wt.Near(t, near.Position().Sub(slime.Position()), 1, 0, .05)
}

func TestItGivesUpAndGoesHome(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], strings.Repeat("0", 30))
	hero := b.Put("Hero", 5, 0, player)
	slime := b.Put("Slime", 0, 0, small+`"FreeChaser": {"Memory": 1, "Returns": true, "Message": "Hey"}, "Counter": {"Counts": "Hey"}`)
	chaser := scene.Get[*chase.FreeChaser](slime)
	b.Run(24)
	hero.SetPosition(fixed.V(29, -.5))
	b.Run(60)
	wt.Equal(t, chaser.IsChasing(), true)
	wt.Near(t, slime.Position(), 4, -.5, .01)
	b.Run(100)
	wt.Equal(t, chaser.IsChasing(), false)
	wt.Near(t, slime.Position(), .5, -.5, .001)
	wt.Equal(t, scene.Get[*logic.Counter](slime).Value, 1)
}

func TestWithGravityItKeepsToTheGround(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "00000 00000 11111")
	b.Put("Bird", 4, 0, ``)
	dog := b.Put("Dog", 0, 0, small+`"Body": {"Gravity": 40}, "FreeChaser": {"Target": "Bird"}`)
	b.Run(120)
	wt.Near(t, dog.Position(), 4.5, -1.75, .01)
}

func TestAFightRewindsAndReplays(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "0000000 0011100 0000000 0000000")
	hero := b.Put("Hero", 3, 3, player+`, "Health": {"Max": 99, "Grace": 0.5}, "Attack": {"Action": "Use"}`)
	for x := range 3 {
		b.Put(fmt.Sprint("Slime ", x), 2+x, 0, small+keen+`, "Attack": {}, "Health": {"Max": 99, "Team": "Slimes"}`)
	}
	play := func() (hashes []uint64) {
		for i := range 40 {
			b.Run(5, []string{"Left", "Use", "Right", "Use", "Up"}[i%5])
			hashes = append(hashes, b.Game.Hash())
		}
		return hashes
	}
	b.Run(47)
	first := play()
	wt.OK(t, b.Game.Rewind(200))
	wt.Equal(t, play(), first)
	wt.Equal(t, scene.Get[*combat.Health](hero).Lost > 0, true)
}

func BenchmarkFiveHundredChasers(b *testing.B) {
	rows := strings.Repeat(strings.Repeat("00000000", 16)+" "+strings.Repeat("00011100", 16)+" "+strings.Repeat("00000000", 16)+" ", 40)
	board := wt.NewBoard(b, wt.Shapes["square"], rows)
	board.Put("Hero", 64, 60, player+`, "Health": {"Max": 1000000}`)
	for i := range 500 {
		board.Put("Slime", i%25*5, i/25*6+2, small+`"FreeChaser": {"Range": 0, "NeedsSight": false}, "Attack": {}`)
	}
	board.Run(1)
	for b.Loop() {
		board.Run(1)
	}
}

func TestTheDeadNeitherChaseNorAreChased(t *testing.T) {
	const stays = `, "Health": {"OnDeath": "Stay"}`
	for _, dies := range []string{"Hero", "Slime"} {
		b := wt.NewBoard(t, wt.Shapes["square"], "000000000")
		b.Put("Hero", 8, 0, player+stays)
		slime := b.Put("Slime", 0, 0, small+keen+stays)
		b.Run(10)
		wt.Must(wt.On[*combat.Health](b.Editor, dies).Damage(3, nil))
		b.Run(60)
		wt.Near(t, slime.Position(), 1.5, -.5, .01)
		wt.Equal(t, scene.Get[*chase.FreeChaser](slime).IsChasing(), false)
	}
}

func TestItsGuideIsItsRange(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "000")
	c := scene.Get[*chase.FreeChaser](b.Put("Slime", 1, 0, `"FreeChaser": {"Range": 4}`))
	wt.Near(t, c.Guides()[0].Corners[0], 5.5, -.5, 0)
	wt.Set(t, c, "Range", "0")
	wt.Equal(t, len(c.Guides()), 0)
}

// BenchmarkFreeChasers is a step of 200 chasers that hurt by touch, among pillars, after a hero who keeps moving.
func BenchmarkFreeChasers(b *testing.B) {
	board := wt.NewBoard(b, wt.Shapes["square"], strings.Repeat(strings.Repeat("0001", 32)+" "+strings.Repeat(strings.Repeat("0", 128)+" ", 3), 32))
	board.Put("Hero", 64, 65, player+`, "Health": {"Max": 1000000}`)
	for i := range 200 {
		board.Put(fmt.Sprint("Slime ", i), i%20*6+1, i/20*12+1, small+`"FreeChaser": {"Range": 0, "NeedsSight": false}, "Attack": {}`)
	}
	for i := 0; b.Loop(); i++ {
		board.Run(1, []string{"Left", "Right"}[i/120%2])
	}
}
