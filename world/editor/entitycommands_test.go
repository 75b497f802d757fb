package editor_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/progress"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// crowd has so many sprites, all selected.
func crowd(t testing.TB, count int) *editor.Editor {
	t.Helper()
	entities := make([]string, count)
	for i := range entities {
		entities[i] = fmt.Sprintf(`{"name": "Coin %d", "position": [%d, %d], "components": {"Sprite": {}}}`, i+2, 2*(i%250), -2*(i/250))
	}
	ed := wt.Open(t, strings.Join(entities, ","))
	ed.SceneView.Resize(image.Pt(800, 600))
	ed.SelectAll()
	return ed
}

func names(entities []*scene.Entity) string {
	var all []string
	for _, e := range entities {
		all = append(all, e.Name())
	}
	return strings.Join(all, ", ")
}

// outline is the tree and the places in it, without the names and ids that copies are given.
func outline(entities []*scene.Entity) (text string) {
	for _, e := range entities {
		text += fmt.Sprint(e.Name()[:3], e.Position(), "(", outline(e.Children()), ")")
	}
	return text
}

func TestEditsOfManyMatchOneAtATime(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 1))
		many, one, playing := wt.Open(t, ""), wt.Open(t, ""), seed%4 == 0
		var chosen []*scene.Entity
		for i := range 14 {
			parent, at := scene.ID(r.IntN(i+1)*r.IntN(2)), fixed.V(float64(i), float64(r.IntN(9)))
			wt.Must(one.Scene.Spawn(fmt.Sprintf("e%02d", i), one.Scene.Entity(parent))).SetPosition(at)
			e := wt.Must(many.Scene.Spawn(fmt.Sprintf("e%02d", i), many.Scene.Entity(parent)))
			e.SetPosition(at)
			if r.IntN(3) == 0 || i == 13 {
				chosen = append(chosen, e)
			}
		}
		many.SetSelection(chosen)
		var roots []*scene.Entity
		for _, e := range many.SelectedRoots() {
			roots = append(roots, one.Scene.Entity(e.ID()))
		}
		before := wt.Text(many.Scene)
		if playing {
			wt.OK(t, many.Game.Start())
		}
		switch parentID, index := scene.ID(r.IntN(15)), r.IntN(5); seed % 3 {
		case 0:
			wt.OK(t, many.Delete())
			for _, e := range roots {
				e.Destroy()
			}
		case 1:
			wt.Must(many.Duplicate())
			for _, e := range roots {
				wt.Must(e.Duplicate())
			}
		default:
			parent, err := one.Scene.Entity(parentID), many.Reparent(many.Scene.Entity(parentID), &index)
			if slices.ContainsFunc(roots, parent.Within) {
				wt.Fails(t, err, "inside itself")
				continue
			}
			marker := wt.Must(one.Scene.Spawn("marker", parent))
			wt.OK(t, errors.Join(err, marker.MoveTo(parent, index)))
			for _, e := range roots {
				wt.OK(t, e.MoveTo(parent, marker.Index()))
			}
			marker.Destroy()
		}
		wt.OK(t, many.Game.Stop(true))
		wt.Equal(t, outline(many.Scene.Roots()), outline(one.Scene.Roots()))
		wt.Equal(t, many.Scene.Count(), one.Scene.Count())
		if after := wt.Text(many.Scene); after != before {
			many.Undo()
			wt.Equal(t, wt.Text(many.Scene), before)
			many.Redo()
			wt.Equal(t, wt.Text(many.Scene), after)
		}
	}
}

func TestSettingOnePartForAllLeavesTheOther(t *testing.T) {
	ed := wt.Open(t, `{"name": "A", "position": [1, 2], "components": {"Collider": {"Size": [1, 2]}, "Sprite": {}},
		"children": [{"name": "B", "position": [3, 3], "components": {"Collider": {"Size": [1, 2]}}}]},
		{"name": "C", "position": [5, 6], "components": {"Collider": {"Size": [1, 4]}}}`)
	ed.SelectAll()
	collider := wt.Must(scene.TypeNamed("Collider"))
	all, size := ed.SelectedComponents(collider), collider.Field("Size")
	wt.Equal(t, slices.Equal(ed.SharedTypes(), []*scene.Type{collider}), true)
	wt.Equal(t, scene.Mixed(all, size), [2]bool{false, true})
	wt.OK(t, errors.Join(ed.SetForSelection("Collider", "Size", wt.JSON(`[7, null]`)), ed.PlaceSelection(new(9*fixed.One), nil)))
	for i, want := range [][2]fixed.Vec{{fixed.V(7, 2), fixed.V(9, 2)}, {fixed.V(7, 2), fixed.V(9, 5)}, {fixed.V(7, 4), fixed.V(9, 6)}} {
		wt.Equal(t, [2]fixed.Vec{wt.Must(scene.Value(all[i], size).AsVec()), all[i].Entity().Position()}, want)
	}
	wt.Fails(t, ed.SetForSelection("Collider", "Size", wt.JSON(`["wide", null]`)), "Size")
	wt.OK(t, errors.Join(ed.SetForSelection("Collider", "Size", wt.JSON(`[3, 3]`)), ed.AddToSelection("Sprite"), ed.RemoveFromSelection("Collider"), ed.HideSelection(true)))
	wt.Equal(t, scene.Mixed(all, size), [2]bool{})
	wt.Equal(t, ed.History(), []string{"Set Size", "Move 3 Entities", "Set Size", "Add Sprite", "Remove Collider", "Hide or Show"})
	wt.Equal(t, len(scene.All[*stage.Sprite](ed.Scene)), 3)
}

func TestSettingAFieldForAllMatchesSettingEach(t *testing.T) {
	dir := t.TempDir()
	for _, kind := range scene.Types() {
		three := strings.Repeat(fmt.Sprintf(`,{"name": "E", "components": {%q: {}}}`, kind.Name), 3)[1:]
		many, one := wt.OpenIn(t, dir, three), wt.OpenIn(t, dir, three)
		many.SelectAll()
		one.SelectAll()
		for _, f := range kind.Fields {
			for _, value := range []string{`2`, `true`, `"#102030"`, `[2, 3]`, `"1-3"`} {
				err := many.SetForSelection(kind.Name, f.Name, wt.JSON(value))
				oracle := one.ForSelection("", func(e *scene.Entity) error { return scene.Set(e.Component(kind), f.Name, wt.JSON(value)) })
				if (err == nil) != (oracle == nil) || wt.Text(many.Scene) != wt.Text(one.Scene) {
					t.Fatalf("%s.%s = %s gave %v and\n%s\nnot %v and\n%s", kind.Name, f.Name, value, err, wt.Text(many.Scene), oracle, wt.Text(one.Scene))
				}
			}
		}
	}
}

func TestTheSelectToolPicksBandsAndMovesMany(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF0000"], "Tiles": ["00000000", "00000000", "00000000"]}}},
		{"name": "A", "position": [1.5, -1.5], "components": {"Sprite": {}}}, {"name": "B", "position": [3.5, -1.5], "components": {"Sprite": {}}},
		{"name": "C", "position": [5.5, -1.5], "components": {"Sprite": {}}}, {"name": "Unseen", "hidden": true, "position": [2.5, -1.5]}`)
	v := ed.SceneView
	ed.Select(nil)
	wt.OK(t, v.SetZoom(8)) // From further off, the arrows of one sprite would reach the next.
	v.SetTool(paint.Select)
	plain, ctrl, shift := paint.Pointer{}, paint.Pointer{Ctrl: true}, paint.Pointer{Shift: true}
	drag := func(keys paint.Pointer, selects string, points ...fixed.Vec) {
		t.Helper()
		wt.Drag(t, ed, keys, points...)
		wt.Equal(t, names(ed.Selection()), selects)
	}
	a, b, c := fixed.V(1.5, -1.5), fixed.V(3.5, -1.5), fixed.V(5.5, -1.5)
	drag(plain, "A, B", fixed.V(.2, -.2), fixed.V(3.2, -2.8))
	drag(ctrl, "B", a)
	drag(shift, "B, C", c, fixed.V(7, -2.8))
	wt.Equal(t, ed.Modified(), false)
	drag(plain, "B, C", b, fixed.V(4.5, -1.5))
	wt.Equal(t, [2]fixed.Vec{ed.Scene.Find("A").Position(), ed.Scene.Find("C").Position()}, [2]fixed.Vec{a, fixed.V(6.5, -1.5)})
	wt.Equal(t, ed.History(), []string{"Move 2 Entities"})
	drag(plain, "B", fixed.V(4.5, -1.5))
	drag(plain, "Level, A, B, C", fixed.V(-1, 1), fixed.V(9, -4))
	drag(plain, "", fixed.V(-1, 1))
}

func TestEntitiesPasteIntoAnotherTab(t *testing.T) {
	ed := wt.Open(t, `{"name": "Hero"}, {"name": "Rig", "position": [2, 0], "children": [
		{"name": "Eye", "position": [1, 1], "components": {"Camera": {"Follow": "Bat"}}}, {"name": "Bat", "components": {"Chaser": {"Target": "Hero"}}}]}`)
	named := func(e *scene.Entity, component, name string) string {
		c := wt.Must(e.GetComponent(component))
		return scene.Value(c, c.Type().Field(name)).Text
	}
	wt.Fails(t, second(ed.PasteEntities("")), "no entities have been copied")
	ed.SetSelection(ed.Scene.Find("Rig").Children())
	wt.Must(ed.Duplicate())
	wt.Equal(t, names(ed.Scene.Find("Rig").Children()), "Eye, Eye 2, Bat, Bat 2")
	wt.Equal(t, named(ed.Scene.Find("Eye 2"), "Camera", "Follow"), "Bat 2")
	text := wt.Must(ed.CutEntities())
	wt.OK(t, ed.NewTab())
	wt.Must(ed.Scene.Spawn("Bat 2", nil))
	wt.Must(ed.Scene.Spawn("Hero", nil))
	pasted := wt.Must(ed.PasteEntities(strings.ReplaceAll(text, "\n", "\r\n")))
	wt.Equal(t, names(ed.Selection()), "Eye 2, Bat 3")
	wt.Equal(t, pasted[0].Position(), fixed.V(3, 1))
	wt.Equal(t, named(pasted[0], "Camera", "Follow")+" "+named(pasted[1], "Chaser", "Target"), "Bat 3 Hero")
	wt.Fails(t, second(ed.PasteEntities(text[:len(text)/2])), "the clipboard:")
	wt.Fails(t, second(ed.PasteEntities(`{"tilewright": "entities"}`)), "no entities")
	ed.Undo()
	wt.Equal(t, ed.Scene.Count(), 2)
	ed.SceneView.Resize(image.Pt(400, 300))
	ed.SceneView.Frame(fixed.Around(fixed.V(100, 100), fixed.V(140, 130)))
	wt.Equal(t, ed.SceneView.View.Box().Contains(wt.Must(ed.PasteEntities(""))[1].Position()), true)
}

func TestAPastedMapBringsItsImportedTileset(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "sheet.png", 32, 16)
	ed := wt.Must(editor.New(dir))
	wt.OK(t, ed.Open(wt.Write(t, dir, "m.tmx", `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" name="s" tilewidth="8" tileheight="8" tilecount="8" columns="4"><image source="sheet.png" width="32" height="16"/></tileset>
		<layer name="L" width="2" height="1"><data encoding="csv">1,8</data></layer></map>`)))
	ed.SelectAll()
	wt.Must(ed.CopyEntities())
	wt.OK(t, ed.ShowBeside(editor.Empty(t.TempDir())))
	wt.Must(ed.PasteEntities(""))
	wt.Equal(t, ed.Tilemap().Appearance().Tilesets[0].Count, 8)
	ed.Undo()
	wt.Equal(t, len(ed.Scene.Art.Embedded())+len(ed.Scene.Art.Unsaved()), 0)
}

func second[T any](_ T, err error) error { return err }

func TestTheHistoryLeadsToEveryState(t *testing.T) {
	ed, r := wt.Busy(t), rand.New(rand.NewPCG(4, 4))
	ed.Scene.History.Clear()
	states, labels := []string{wt.Text(ed.Scene)}, []string{}
	for i := 0; len(states) < 60; i++ {
		if m := ed.Tilemap(); m != nil && i%10 < 4 { // These share one record.
			wt.OK(t, m.SetTile(image.Pt(i%2, 0), i%7, 0))
		} else {
			_ = ed.Batch(func() error { wt.RandomEdit(ed, r); return nil })
		}
		if label, _ := ed.Scene.History.UndoLabel(); ed.PresentStep() == len(states) {
			states, labels = append(states, wt.Text(ed.Scene)), append(labels, label)
		}
		if len(states) == 20 {
			ed.Scene.History.MarkSaved()
		}
	}
	for range 40 {
		step := r.IntN(len(states))
		wt.OK(t, ed.GoToStep(step))
		wt.Equal(t, wt.Text(ed.Scene), states[step])
		wt.Equal(t, ed.History(), labels)
		wt.Equal(t, [2]int{ed.PresentStep(), ed.SavedStep()}, [2]int{step, 19})
	}
	wt.Fails(t, ed.GoToStep(60), "0 to 59")
}

func TestACancelledEditChangesNothing(t *testing.T) {
	ed := crowd(t, 5)
	text := wt.Must(ed.CopyEntities())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wt.OK(t, ed.Scene.During(ctx, func() error {
		for _, err := range []error{second(ed.Duplicate()), second(ed.PasteEntities(text)), ed.AddToSelection("Collider")} {
			wt.Equal(t, errors.Is(err, progress.ErrCancelled), true)
		}
		return nil
	}))
	wt.Equal(t, ed.Modified(), false)
}

func TestAMultiplyingPrefabIsNotInstantiated(t *testing.T) {
	ed := wt.Open(t, "")
	wt.Write(t, ed.Scene.Dir, "0.prefab.json", `{"name": "Leaf"}`)
	for i := range 9 {
		copies := strings.Repeat(fmt.Sprintf(`{"prefab": "%d.prefab.json"},`, i), 10)
		wt.Write(t, ed.Scene.Dir, fmt.Sprint(i+1, ".prefab.json"), `{"name": "Ten", "children": [`+copies+`{"name": "End"}]}`)
	}
	var err error
	if allocations := testing.AllocsPerRun(1, func() { _, err = ed.Scene.Instantiate(ed.Scene.Context(), "9.prefab.json", nil) }); allocations > 50_000 {
		t.Errorf("refusing it took %v allocations", allocations)
	}
	wt.Fails(t, err, "at most 1000000 entities, counting those in prefabs")
	wt.Must(ed.Scene.Instantiate(ed.Scene.Context(), "2.prefab.json", nil))
}

func BenchmarkFiftyThousandSelected(b *testing.B) {
	ed := crowd(b, 50_000)
	v, sprite := ed.SceneView, wt.Must(scene.TypeNamed("Sprite"))
	text, all := wt.Must(ed.CopyEntities()), ed.SelectedComponents(sprite)
	wt.OK(b, errors.Join(ed.NewTab(), ed.ShowTab(0)))
	for _, one := range []struct {
		name string
		work func() error
	}{
		{"SelectAll", func() error { ed.SelectAll(); ed.Selection(); return nil }},
		{"Band", func() error { v.SelectEntitiesIn(fixed.V(-9, 9), fixed.V(999, -999), false); return nil }},
		{"Outlines", func() error { ed.Selected().SetHidden(true); v.Outlines(); return nil }},
		{"Mixed", func() error { scene.Mixed(all, sprite.Field("Tint")); return nil }},
		{"SwitchTabs", func() error { return errors.Join(ed.ShowTab(1), ed.ShowTab(0)) }},
		{"Move", func() error { return ed.MoveSelection(fixed.V(1, 0)) }},
		{"Set", func() error { return ed.SetForSelection("Sprite", "Tint", field.TextOf("#FF0000")) }},
		{"Hide", func() error { return ed.HideSelection(true) }},
		{"Delete", ed.Delete},
		{"Reparent", func() error { return ed.Reparent(wt.Must(ed.Scene.Spawn("Group", nil)), nil) }},
		{"AddComponent", func() error { return ed.AddToSelection("Collider") }},
		{"Duplicate", func() error { return second(ed.Duplicate()) }},
		{"Copy", func() error { return second(ed.CopyEntities()) }},
		{"Paste", func() error { return second(ed.PasteEntities(text)) }},
	} {
		b.Run(one.name, func(b *testing.B) {
			for b.Loop() {
				wt.OK(b, one.work())
				b.StopTimer()
				wt.OK(b, ed.GoToStep(0))
				ed.SelectAll()
				ed.Selection()
				b.StartTimer()
			}
		})
	}
}
