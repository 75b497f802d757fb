package scene_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
)

func TestFreeNameGivesTheLowestFreeNumberAfterAnyEdits(t *testing.T) {
	for seed := range uint64(20) {
		s, r := scene.New(t.TempDir()), rand.New(rand.NewPCG(seed, 1))
		for range 200 {
			want := "Crate"
			for number := 2; s.Find(want) != nil; number++ {
				want = fmt.Sprint("Crate ", number)
			}
			wt.Equal(t, s.FreeName("Crate"), want)
			all := slices.Collect(s.Entities())
			switch choice := r.IntN(7); {
			case choice < 3 || len(all) == 0:
				wt.Must(s.Spawn(want, nil))
			case choice == 3:
				all[r.IntN(len(all))].Destroy()
			case choice == 4:
				all[r.IntN(len(all))].SetName(fmt.Sprint("Crate ", r.IntN(9)))
			case choice == 5:
				wt.Must(s.Spawn(want, all[r.IntN(len(all))]))
			default:
				_ = s.History.Undo() // There may be nothing to undo.
			}
		}
	}
}
