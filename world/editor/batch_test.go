package editor_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
)

// useGame does one thing that a script might. Random edits can break a game, so errors are expected.
func useGame(ed *editor.Editor, r *rand.Rand, mayStop bool) {
	switch n := r.IntN(12); {
	case n < 3:
		_ = ed.Game.Step(r.IntN(150))
	case n < 5:
		_ = ed.Game.Rewind(r.IntN(100))
	case n == 5:
		_ = ed.Game.Hold([]string{"Use"}[:r.IntN(2)]...)
	case n == 6 && mayStop:
		_ = ed.Game.Stop(r.IntN(2) == 0)
	case n == 7:
		_ = ed.Game.Start()
	default:
		wt.RandomEdit(ed, r)
	}
}

func TestAFailedBatchLeavesTheGameAndItsTimelineAsTheyWere(t *testing.T) {
	stateOf := func(ed *editor.Editor) string {
		oldest, now, latest := ed.Game.Timeline()
		return fmt.Sprint(ed.Game.Playing(), oldest, now, latest, ed.Game.Hash(), ed.Game.OutsideChanges(), ed.Modified(), wt.Text(ed.Scene))
	}
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			plain, ed := wt.Busy(t), wt.Busy(t)
			both := func(do func(*editor.Editor)) {
				t.Helper()
				do(plain)
				do(ed)
				wt.Equal(t, stateOf(ed), stateOf(plain))
			}
			failing := func(n uint64) {
				r := rand.New(rand.NewPCG(seed, 100+n))
				wt.Fails(t, ed.Batch(func() error {
					for range 1 + r.IntN(6) {
						useGame(ed, r, true)
					}
					return errors.New("failed")
				}), "failed")
			}
			both(func(ed *editor.Editor) { wt.OK(t, ed.Game.Start()) })
			for n := range uint64(12) {
				failing(n)
				both(func(ed *editor.Editor) { useGame(ed, rand.New(rand.NewPCG(seed, n)), false) })
			}
			for _, step := range []int{1 << 20, 70, 0} {
				both(func(ed *editor.Editor) { _ = ed.Game.Seek(step) })
			}
			both(func(ed *editor.Editor) { _ = ed.Game.Stop(true) })
			failing(99)
			both(func(*editor.Editor) {})
		})
	}
}

func TestABatchThatPanicsChangesNothing(t *testing.T) {
	ed := wt.Busy(t)
	defer func() { wt.Equal(t, []bool{recover() != nil, ed.Modified()}, []bool{true, false}) }()
	_ = ed.Batch(func() error { ed.Scene.Find("Ball").Destroy(); panic("broken") })
}

func TestAFailedBatchThatStoppedALongGameKeepsTheUsersChanges(t *testing.T) {
	ed := wt.Open(t, `{"name": "Old"}`)
	wt.OK(t, ed.Game.Start())
	ed.Scene.Find("Old").SetName("New")
	wt.OK(t, ed.Game.Step(40_000))
	wt.Fails(t, ed.Batch(func() error { return errors.Join(ed.Game.Stop(false), errors.New("failed")) }), "failed")
	wt.OK(t, ed.Game.Stop(true))
	wt.Equal(t, ed.Scene.Find("New") != nil, true)
}
