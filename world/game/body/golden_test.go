package body_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

// The hash covers every step of crowds that fall, bounce and push, and of scenes that are changed as they play.
// If it changes, so has what bodies do, and recorded games no longer replay.
func TestBodiesMoveAsTheyAlwaysHave(t *testing.T) {
	sum := fnv.New64a()
	for _, shape := range []string{"Square", "Isometric", "Hex"} {
		for _, fields := range []string{`"Bounce": 0`, `"Bounce": 0.8`, `"Gravity": 40`} {
			for _, collider := range []string{"Box", "Circle"} {
				ed := crowd(t, 16, 60, fmt.Sprintf(`"Shape": %q`, shape), collider, fields)
				wt.OK(t, ed.Game.Start())
				wt.OK(t, ed.Game.Step(90))
				_, _ = fmt.Fprint(sum, ed.Game.Hash())
			}
		}
	}
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 3))
		ed := mixedScene(t, r)
		wt.OK(t, ed.Game.Start())
		for range 150 {
			changeAtRandom(t, ed, r)
			wt.OK(t, ed.Game.Step(1))
			_, _ = fmt.Fprint(sum, ed.Game.Hash())
		}
	}
	wt.Equal(t, fmt.Sprintf("%x", sum.Sum64()), "a0ee9723f9dd32cb")
}

func TestARewindRestoresEveryBody(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric", "Staggered", "Hex"} {
		for _, fields := range []string{`"Bounce": 1`, `"Gravity": 40`} {
			ed := crowd(t, 16, 40, fmt.Sprintf(`"Shape": %q`, shape), "Box", fields)
			wt.OK(t, errors.Join(ed.Game.Start(), ed.Game.Step(20)))
			hash := ed.Game.Hash()
			wt.OK(t, errors.Join(ed.Game.Step(30), ed.Game.Rewind(30)))
			wt.Equal(t, ed.Game.Hash(), hash)
		}
	}
}
