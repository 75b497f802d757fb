package journal_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/tilemap"
)

// playAtRandom edits, steps and rewinds, and calls a function after each.
func playAtRandom(t *testing.T, ed *editor.Editor, seed uint64, moves int, after func()) {
	r := rand.New(rand.NewPCG(seed, 3))
	belts := wt.Must(wt.Must(ed.Scene.Spawn("Belts", nil)).AddComponent("Conveyor",
		wt.JSON(`{"Belts": ["0 0 right", "1 0 down", "1 1 left", "0 1 up"], "Items": ["0 0 Box"]}`))).(*conveyor.Conveyor)
	for range r.IntN(4) {
		wt.RandomEdit(ed, r)
	}
	if ed.Game.Start() != nil {
		return
	}
	for range moves {
		switch r.IntN(8) {
		case 0, 1, 2:
			_ = ed.Game.Step(r.IntN(150)) // A random edit may have broken the game.
		case 3:
			_ = ed.Game.Rewind(r.IntN(100))
		case 4:
			if belts.Entity().Alive() && r.IntN(2) == 0 {
				belts.Remove(image.Pt(r.IntN(2), r.IntN(2)))
			} else if belts.Entity().Alive() {
				wt.OK(t, belts.SetItems(field.Rows{fmt.Sprint(r.IntN(2), " 1 Crate")}))
			}
		default:
			wt.RandomEdit(ed, r)
		}
		after()
	}
}

func TestChangesDuringPlayComeBackAsStopKeepsThem(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			plain, ed := wt.Busy(t), journaled(t, wt.Busy(t))
			var want, got []uint64
			playAtRandom(t, plain, seed, int(5+seed), func() { want = append(want, plain.Game.Hash()) })
			playAtRandom(t, ed, seed, int(5+seed), func() {
				ed.UpdateJournals()
				got = append(got, ed.Game.Hash())
			})
			wt.Equal(t, got, want) // Keeping a journal does not disturb play.
			back := recoverFrom(t, written(ed))
			_, _ = plain.Game.Stop(true), ed.Game.Stop(true) // Some changes may no longer fit.
			wt.Equal(t, wt.Text(back.Scene), wt.Text(plain.Scene))
			wt.Equal(t, wt.Text(recoverFrom(t, written(ed)).Scene), wt.Text(plain.Scene))
		})
	}
}

func TestPlayAloneLeavesNoWork(t *testing.T) {
	ed := journaled(t, wt.Busy(t))
	wt.OK(t, ed.Game.Start())
	for _, takeBack := range []func() error{
		func() error { wt.OK(t, ed.Game.Rewind(5)); return ed.Game.Step(1) },
		func() error { return ed.Game.Stop(false) },
	} {
		wt.OK(t, ed.Game.Step(30))
		keep(ed)
		wt.Equal(t, journalsOf(ed), nil)
		ed.Scene.Find("Lever").SetName("Handle")
		wt.Equal(t, recoverFrom(t, written(ed)).Scene.Find("Handle") != nil, true)
		wt.OK(t, takeBack())
		keep(ed)
		wt.Equal(t, journalsOf(ed), nil)
	}
}

func TestTilesetsAndControlsChangedDuringPlayComeBack(t *testing.T) {
	ed, dir := everyKind(t)
	wt.OK(t, ed.Save(""))
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(5))
	wt.OK(t, tilemap.EditTileset(ed.Scene, field.Path(dir+"/a.png"), func(set art.Tileset) (*art.Tileset, error) { set.ColorKey = "#00FF00"; return &set, nil }))
	wt.OK(t, ed.Game.Bind("Roll", []string{"R"}))
	wt.OK(t, recoverFrom(t, written(ed)).Overwrite(""))
	holds(t, dir+"/a.tileset.json", "#00FF00")
	holds(t, dir+"/tilewright.project.json", "Roll")
}

// BenchmarkStrokeInPlay keeps a dab in a game whose 1,000 bodies have been moving for a minute.
func BenchmarkStrokeInPlay(b *testing.B) {
	ed := noisy(b, 1024)
	for range 1000 {
		wt.Must(wt.Must(ed.Scene.Spawn("Ball", nil)).AddComponent("Body", wt.JSON(`{"Velocity": [1, 0]}`)))
	}
	wt.OK(b, ed.Game.Start())
	wt.OK(b, ed.Game.Step(3600))
	keep(ed)
	for n := 0; b.Loop(); n++ {
		wt.OK(b, levelOf(ed).FillRect(n*37%1000, n*91%1000, 8, 8, n%60, 0))
		keep(ed)
	}
}
