package scene_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/world/art"
	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/scenefile"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/tilemap"
)

func TestAnyEditsUndoAndRedoToTheSameBytes(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ed, r := wt.Busy(t), rand.New(rand.NewPCG(seed, 1))
			texts := []string{wt.Text(ed.Scene)}
			for range 60 {
				ed.Scene.History.MarkSaved()
				wt.RandomEdit(ed, r)
				if ed.Modified() {
					texts = append(texts, wt.Text(ed.Scene))
				}
				wt.Equal(t, wt.Text(ed.Scene), texts[len(texts)-1])
			}
			for i := len(texts) - 2; i >= 0; i-- {
				wt.Equal(t, ed.Undo(), true)
				wt.Equal(t, wt.Text(ed.Scene), texts[i])
			}
			wt.Equal(t, ed.Undo(), false)
			for _, text := range texts[1:] {
				wt.Equal(t, ed.Redo(), true)
				wt.Equal(t, wt.Text(ed.Scene), text)
			}
		})
	}
}

func TestAnyEditsSaveAndOpenTheSame(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ed, r := wt.Busy(t), rand.New(rand.NewPCG(seed, 2))
			for range 60 {
				wt.RandomEdit(ed, r)
			}
			for _, m := range scene.All[*tilemap.Tilemap](ed.Scene) {
				m.SnapToGuide()
			}
			want := expanded(ed.Scene)
			save(t, ed)
			wt.OK(t, ed.Open(field.Path(ed.Path())))
			wt.Equal(t, expanded(ed.Scene), want)
		})
	}
}

func expanded(s *scene.Scene) string {
	return string(disk.FormatJSON(scene.DescribeAll(s.Roots(), scene.Form{Dir: s.Dir, Expanded: true})))
}

func TestSingleCellsUndoOneAtATime(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["..."]}}}`)
	for i, x := range []int{0, 1, 0} {
		wt.OK(t, ed.Tilemap().SetTile(image.Pt(x, 0), i, 0))
	}
	for _, want := range []string{"01.", "0..", "..."} {
		ed.Undo()
		wt.Equal(t, ed.Tilemap().Tiles()[0], want)
	}
	wt.Equal(t, ed.Modified(), false)
}

func TestFillsOfAHugeMapPushNoStepOut(t *testing.T) {
	const fills, side = 40, 4096
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["."]}}}`)
	for number := range fills {
		wt.OK(t, ed.Tilemap().FillRect(0, 0, side, side, number, 0))
	}
	wt.Equal(t, ed.Scene.History.Steps(), history.Steps{Present: fills, Last: fills})
}

func TestPixelsCountTowardTheHistorysLimit(t *testing.T) {
	s := scene.New(t.TempDir())
	path, pixels := field.Path(s.Dir+"/new.png"), art.BlankPixels(image.Pt(512, 512))
	s.Apply("New", s.Art.Repaint(path, pixels))
	draft := pixels.Draft()
	for at := range art.Points(image.Rect(0, 0, 32, 32)) {
		draft.Set(at.Mul(16), art.Color64Of(field.White))
	}
	// Each step trades 2 MB of pixels. It is not made, since that would only take time.
	for range 600 {
		s.Record("Draw", s.Art.Repaint(path, draft.Done()))
	}
	wt.Equal(t, s.History.Steps().Forgotten > 0 && s.History.Steps().Present > 400, true)
}

func TestADestroyedEntityTakesNoPartInTheTree(t *testing.T) {
	ed := wt.Open(t, `{"name": "Gone"}, {"name": "Here"}`)
	gone, here := ed.Scene.Find("Gone"), ed.Scene.Find("Here")
	gone.Destroy()
	_, spawned := ed.Scene.Spawn("Child", gone)
	_, duplicated := gone.Duplicate()
	for _, err := range []error{spawned, duplicated, here.SetParent(gone), gone.SetParent(here)} {
		wt.Fails(t, err, "Gone is no longer in the scene")
	}
	wt.Equal(t, ed.Scene.Count(), 1)
}

func TestFindGivesTheFirstOfAName(t *testing.T) {
	s := scene.New(t.TempDir())
	for i := range 60 {
		wt.Must(s.Spawn(fmt.Sprint(i%30), nil))
	}
	for i := range 30 {
		wt.Equal(t, s.Find(fmt.Sprint(i)).Index(), i)
	}
	wt.Equal(t, s.Find("none") == nil, true)
}

// BenchmarkManyEntities has each entity name another, and every tenth be a prefab's copy.
func BenchmarkManyEntities(b *testing.B) {
	for _, count := range []int{5_000, 50_000} {
		s := wt.Busy(b).Scene
		list := field.ListOf()
		for i := range count {
			text := fmt.Sprintf(`{"name": "E%d", "components": {"Sprite": {}, "Switch": {"Target": "E%d"}}}`, i, count-1-i)
			if i%10 == 0 {
				text = fmt.Sprintf(`{"name": "E%d", "prefab": "cart.prefab.json"}`, i)
			}
			list.Items = append(list.Items, wt.JSON(text))
		}
		run := func(name string, work func()) {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					work()
				}
			})
		}
		build := func() { wt.Must(s.Build(nil, list, scene.Source{Context: s.Context()})) }
		run("BuildAndUndo", func() { build(); s.History.Undo() })
		build()
		run("Save", func() {
			wt.OK(b, disk.Transact(func(tx *disk.Transaction) error { return scenefile.Write(tx, s, s.Dir+"/many.scene.json", s.Dir) }))
		})
		run("Open", func() { _, err := format.Open(s.Dir + "/many.scene.json"); wt.OK(b, err) })
		run("UndoAndRedo", func() { s.History.Undo(); s.History.Redo() })
	}
}
