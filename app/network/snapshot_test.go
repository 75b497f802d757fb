package network

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"tilewright/app/examples"
	"tilewright/app/script"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/scene/transfer"
)

// checkSnapshotCopies plays a game, and again and again starts another from its snapshot. That one also guesses wrong and goes back.
func checkSnapshotCopies(t *testing.T, original, restored *editor.Editor, rounds int, r *rand.Rand) {
	t.Helper()
	before := wt.Text(restored.Scene)
	ours, theirs := inLockstep(t, original), inLockstep(t, restored)
	var f play.Frame
	for round := range rounds {
		snapshot := wt.Must(original.Game.Snapshot())
		wt.OK(t, theirs.Restore(snapshot, nil))
		for range 20 + r.IntN(200) {
			randomizeInput(original, &f, 1+round%4, r)
			if r.IntN(10) == 0 {
				wrong, from := f, restored.Scene.Steps
				for range 1 + r.IntN(5) {
					randomizeInput(restored, &wrong, 4, r)
					_ = theirs.Run(&wrong)
				}
				theirs.Back(from)
			}
			if failed := ours.Run(&f) != nil; failed != (theirs.Run(&f) != nil) {
				t.Fatalf("step %d failed in only one", original.Scene.Steps)
			} else if failed {
				continue
			}
			ours.Finish()
			theirs.Finish()
			if original.Game.RollingHash() != restored.Game.RollingHash() || original.Scene.Steps%8 == 0 && original.Game.Hash() != restored.Game.Hash() {
				found := Mismatch{Step: original.Scene.Steps}
				for group := range play.HashGroups {
					found.findDifferentPart(original.Game.PartHashes(group), restored.Game.PartHashes(group))
				}
				t.Fatalf("round %d: %s", round, found.describe("The twin"))
			}
		}
		wt.Equal(t, restored.Game.Hash(), original.Game.Hash())
	}
	wt.OK(t, restored.Game.Stop(false))
	wt.Equal(t, wt.Text(restored.Scene), before)
}

func TestEveryExamplePlaysOnTheSameFromASnapshot(t *testing.T) {
	for i, example := range examples.All {
		t.Run(example.Name, func(t *testing.T) {
			checkSnapshotCopies(t, openExample(t, example.Name), openExample(t, example.Name), 8, rand.New(rand.NewPCG(uint64(i), 1)))
		})
	}
}

func TestRandomScenesPlayOnTheSameFromASnapshot(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			original, r := wt.Busy(t), rand.New(rand.NewPCG(seed, 2))
			for range 60 {
				wt.RandomEdit(original, r)
			}
			wt.OK(t, original.Save(""))
			restored := wt.Must(editor.New(original.Scene.Dir))
			wt.OK(t, restored.Open(field.Path(original.Path())))
			wt.OK(t, original.Game.Start())
			wt.OK(t, original.Game.Stop(false))
			checkSnapshotCopies(t, original, restored, 2, r)
		})
	}
}

func TestTangledBeltsPlayOnTheSameFromASnapshot(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 3))
		entities := fmt.Sprintf(`{"name": "Belts", "components": {"Tilemap": {}, "Conveyor": {"Speed": %d, "Spacing": %g}}}`, 1+r.IntN(9), []float64{0, .25, .4}[seed%3])
		original := wt.Open(t, entities)
		var belts, items field.Rows
		for i := range 49 {
			cell := image.Pt(i%7, i/7)
			way := []string{"right", "down", "left", "up"}[r.IntN(4)]
			belts = append(belts, fmt.Sprint(cell.X, " ", cell.Y, " ", way, []string{"", "", "", "", " split", " under", " crossing", " 3"}[r.IntN(8)]))
			if r.IntN(2) == 0 {
				items = append(items, fmt.Sprint(cell.X, " ", cell.Y, " Item", i))
			}
		}
		c := wt.On[*conveyor.Conveyor](original, "Belts")
		wt.OK(t, c.SetBelts(belts))
		wt.OK(t, c.SetItems(items))
		checkSnapshotCopies(t, original, wt.Open(t, entities), 3, r)
	}
}

func TestStateOutsideFieldsTravels(t *testing.T) {
	for _, kind := range scene.Types() {
		c := wt.Must(wt.Must(scene.New(t.TempDir()).Spawn("E", nil)).AddComponent(kind.Name, field.Value{}))
		_, hashes := c.(play.StateHasher)
		if _, keeps := c.(transfer.StateSerializer); hashes && !keeps {
			t.Errorf("%s hashes state of its own, so it must be a scene.StateKeeper", kind.Name)
		}
	}
}

func TestADamagedSnapshotIsRefusedWholeOrElsePlays(t *testing.T) {
	for _, name := range []string{"factory", "base"} {
		original, restored, r := openExample(t, name), openExample(t, name), rand.New(rand.NewPCG(4, 4))
		wt.OK(t, original.Game.Start())
		wt.OK(t, original.Game.Step(200))
		good, lockstep, permanentErrorf := wt.Must(original.Game.Snapshot()), inLockstep(t, restored), 0
		for range 200 {
			bad, hash := slices.Clone(good), restored.Game.Hash()
			bad[r.IntN(len(bad))] ^= 1 << r.IntN(8)
			if lockstep.Restore(bad, nil) != nil {
				permanentErrorf++
				wt.Equal(t, restored.Game.Hash(), hash)
			}
			wt.OK(t, lockstep.Run(&play.Frame{{Present: true}}))
			lockstep.Finish()
		}
		if permanentErrorf < 100 {
			t.Errorf("%s: only %d were refused", name, permanentErrorf)
		}
	}
}

func TestASnapshotNamesNoFileOutsideTheProject(t *testing.T) {
	for _, components := range []string{`"Sprite": {"Image": "../secret.png"}`, `"Tilemap": {"MoreTilesets": ["../secret.png"]}`, `"Script": {"File": "../secret.star"}`} {
		entity := `{"name": "E", "enabled": false, "components": {` + components + `}}`
		hostile := wt.OpenIn(t, filepath.Join(t.TempDir(), "game"), entity)
		wt.OK(t, hostile.Game.Start())
		snapshot := wt.Must(hostile.Game.Snapshot())
		wt.Fails(t, inLockstep(t, wt.Open(t, "")).Restore(snapshot, nil), "outside the project folder")
		// One that the joiner's own scene names is no news.
		wt.OK(t, inLockstep(t, wt.Open(t, entity)).Restore(snapshot, nil))
	}
}

func TestASnapshotsFieldsAreInRange(t *testing.T) {
	hostile := wt.Open(t, `{"name": "E", "components": {"Owner": {"Player": 7}}}`)
	wt.OK(t, hostile.Game.Start())
	snapshot := bytes.Replace(wt.Must(hostile.Game.Snapshot()), []byte("Owner\x0e"), []byte("Owner\x7e"), 1)
	wt.Fails(t, inLockstep(t, wt.Open(t, "")).Restore(snapshot, nil), "must be from 0 to 8")
}

func TestAnEditorScriptsFunctionCannotTravel(t *testing.T) {
	ed := wt.Open(t, `{"name": "Tool", "components": {"LineTool": {}}}`)
	wt.OK(t, script.NewSession(ed, "Test").Run(context.Background(), "Game.Start()\nFind('Tool').GetComponent('LineTool').CanLay = lambda cell: True"))
	_, err := ed.Game.Snapshot()
	wt.Fails(t, err, "Tool: LineTool: CanLay holds a func")
}

// BenchmarkRollback takes back 8 steps of the factory and runs them again, with four players and their hashes.
func BenchmarkRollback(b *testing.B) {
	ed, r := openExample(b, "factory"), rand.New(rand.NewPCG(5, 5))
	lockstep := inLockstep(b, ed)
	var f play.Frame
	run := func(steps int) {
		for range steps {
			randomizeInput(ed, &f, 4, r)
			wt.OK(b, lockstep.Run(&f))
			ed.Game.RollingHash()
		}
	}
	run(1200)
	for b.Loop() {
		lockstep.Back(ed.Scene.Steps - 8)
		run(8)
	}
}

func crowd(b *testing.B) *editor.Editor {
	ed, list := wt.Open(b, ""), field.ListOf()
	list.Items = slices.Repeat([]field.Value{wt.JSON(`{"name": "E", "components": {"Sprite": {}, "Body": {}}}`)}, 50_000)
	wt.Must(ed.Scene.Build(nil, list, scene.Source{Context: ed.Scene.Context()}))
	return ed
}

// BenchmarkCrowd has 50,000 entities.
func BenchmarkCrowd(b *testing.B) {
	ed := crowd(b)
	lockstep := inLockstep(b, ed)
	b.Run("RollingSum", func(b *testing.B) {
		for b.Loop() {
			ed.Game.RollingHash()
		}
	})
	b.Run("Snapshot", func(b *testing.B) {
		for b.Loop() {
			wt.Must(ed.Game.Snapshot())
		}
	})
	b.Run("Restore", func(b *testing.B) {
		snapshot := wt.Must(ed.Game.Snapshot())
		for b.Loop() {
			wt.OK(b, lockstep.Restore(snapshot, nil))
		}
		b.ReportMetric(float64(len(compress(snapshot))), "bytes")
	})
}
