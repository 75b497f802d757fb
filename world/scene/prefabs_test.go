package scene_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

const cart = `{"name": "Cart", "components": {"Sprite": {"Image": "../art/cart.png", "Order": 1}, "Switch": {"Target": "Lamp"}},
	"children": [{"name": "Lamp", "components": {"Sprite": {}}}, {"name": "Wheel", "position": [1, 0]}]}`

const cartPath = "parts/cart.prefab.json"

// carts opens a scene with the copies A and B.
func carts(t *testing.T) (ed *editor.Editor, a, b *scene.Entity) {
	dir := t.TempDir()
	wt.Image(t, dir, "art/cart.png", 4, 4)
	wt.Write(t, dir, cartPath, cart)
	ed = wt.OpenIn(t, dir, `{"name": "A", "prefab": "`+cartPath+`"}, {"name": "B", "position": [5, 0], "prefab": "`+cartPath+`"}`)
	return ed, ed.Scene.Find("A"), ed.Scene.Find("B")
}

func sprite(e *scene.Entity) *stage.Sprite { return scene.Get[*stage.Sprite](e) }

func names(e *scene.Entity) string {
	var all []string
	for inside := range e.Descendants() {
		all = append(all, inside.Name())
	}
	return strings.Join(all, " ")
}

func save(t *testing.T, ed *editor.Editor) {
	t.Helper()
	wt.OK(t, errors.Join(ed.Save(""), disk.Transact(ed.Scene.Prefabs.Save)))
}

func reopen(t *testing.T, ed *editor.Editor) {
	t.Helper()
	save(t, ed)
	wt.OK(t, ed.Open(field.Path(ed.Path())))
}

func read(path field.Path) string { return string(wt.Must(os.ReadFile(string(path)))) }

func describes(t *testing.T, e *scene.Entity, want string) {
	t.Helper()
	if got := e.Describe(scene.Form{Dir: e.Scene().Dir, NoIDs: true}); !got.Equal(wt.JSON(want)) {
		t.Fatalf("want %s, got in %s", want, wt.Text(e.Scene()))
	}
}

func TestACopyIsSavedAsItsDifferences(t *testing.T) {
	ed, a, b := carts(t)
	wt.Equal(t, string(sprite(a).Image), filepath.Join(ed.Scene.Dir, "art", "cart.png"))
	wt.Equal(t, scene.Get[*logic.Switch](b).Target, b.Find("Lamp").ID())
	wt.Set(t, sprite(a), "Order", "0")
	wt.OK(t, a.RemoveComponent("Switch"))
	wt.Must(a.AddComponent("Body", field.Value{}))
	a.Find("Wheel").Destroy()
	a.Find("Lamp").SetName("Light")
	wt.Must(ed.Scene.Spawn("Flag", a))
	reopen(t, ed)
	describes(t, ed.Scene.Find("A"), `{"name": "A", "prefab": "`+cartPath+`", "removed": {"components": ["Switch"], "children": ["Wheel"]},
		"components": {"Sprite": {"Order": 0}, "Body": {}}, "children": [{"part": "Lamp", "name": "Light"}, {"name": "Flag"}]}`)
	describes(t, ed.Scene.Find("B"), `{"name": "B", "position": [5, 0], "prefab": "`+cartPath+`", "children": [{"part": "Lamp"}, {"part": "Wheel"}]}`)
}

func TestApplyUpdatesCopiesInPlaceAsOneStep(t *testing.T) {
	ed, a, b := carts(t)
	lamp, original := b.Find("Lamp"), read(a.Prefab())
	wt.Set(t, sprite(b), "Order", "7")
	wt.Set(t, sprite(lamp), "FlipX", "true")
	wt.Must(ed.Scene.Spawn("Own", b))
	wt.Set(t, sprite(a), "Order", "2")
	wt.Set(t, sprite(a), "FlipY", "true")
	a.Find("Lamp").SetName("Light")
	a.Find("Wheel").Destroy()
	wt.OK(t, wt.Must(ed.Scene.Spawn("Flag", a)).MoveTo(a, 0))
	before := wt.Text(ed.Scene)

	wt.OK(t, a.Find("Light").ApplyPrefab())
	wt.Equal(t, names(b), "Flag Light Own")
	wt.Equal(t, []bool{b.Find("Light") == lamp, sprite(lamp).FlipX, sprite(b).FlipY, sprite(b).Order == 7}, []bool{true, true, true, true})
	wt.Equal(t, b.Position(), fixed.V(5, 0))
	wt.Equal(t, wt.Must(a.IsOverridden("Sprite", "Order")), false)
	wt.Equal(t, read(a.Prefab()), original)

	save(t, ed)
	wt.Equal(t, strings.Contains(read(a.Prefab()), `"../art/cart.png"`), true)
	wt.Equal(t, wt.JSON(read(a.Prefab())).Get("name").Text, "Cart")
	ed.Undo()
	wt.Equal(t, wt.Text(ed.Scene), before)
	save(t, ed)
	wt.Equal(t, wt.JSON(read(a.Prefab())).Equal(wt.JSON(cart)), true)
}

func TestAClosedSceneFollowsARenamedPart(t *testing.T) {
	ed, a, _ := carts(t)
	wt.Set(t, sprite(a.Find("Lamp")), "Order", "9")
	wt.OK(t, ed.Save(field.Path(filepath.Join(ed.Scene.Dir, "closed.scene.json"))))
	other := wt.OpenIn(t, ed.Scene.Dir, `{"prefab": "`+cartPath+`"}`)
	other.Scene.Find("Lamp").SetName("Light")
	wt.OK(t, other.Scene.Find("Cart").ApplyPrefab())
	save(t, other)
	wt.OK(t, ed.Open(field.Path(ed.Path())))
	wt.Equal(t, sprite(ed.Scene.Find("Light")).Order, 9)
}

func TestRevertUnlinkAndDuplicate(t *testing.T) {
	ed, a, _ := carts(t)
	lamp := a.Find("Lamp")
	wt.Set(t, sprite(a), "Order", "5")
	wt.Equal(t, wt.Must(a.IsOverridden("Sprite", "Order")), true)
	copied := wt.Must(a.Duplicate())
	wt.Equal(t, []bool{copied.Prefab() == a.Prefab(), sprite(copied).Order == 5, scene.Get[*logic.Switch](copied).Target == copied.Find("Lamp").ID()}, []bool{true, true, true})
	wt.OK(t, a.RevertField("Sprite", "Order"))
	wt.Equal(t, sprite(a).Order, 1)
	wt.Equal(t, wt.Must(a.IsOverridden("Sprite", "Order")), false)

	wt.Equal(t, wt.Must(lamp.Duplicate()).PrefabRoot() == nil, true)
	a.Find("Wheel").Destroy()
	lamp.SetEnabled(false)
	wt.OK(t, a.RemoveComponent("Sprite"))
	wt.OK(t, a.RevertPrefab())
	describes(t, a, `{"name": "A", "prefab": "`+cartPath+`", "children": [{"part": "Lamp"}, {"part": "Wheel"}]}`)
	wt.Equal(t, lamp.Alive(), true)

	wt.OK(t, copied.UnlinkPrefab())
	wt.Set(t, sprite(a), "FlipX", "true")
	wt.OK(t, a.ApplyPrefab())
	wt.Equal(t, []bool{sprite(copied).FlipX, sprite(ed.Scene.Find("B")).FlipX}, []bool{false, true})
	wt.Fails(t, copied.ApplyPrefab(), "not a copy")
}

func TestMakePrefab(t *testing.T) {
	ed := wt.Open(t, `{"name": "Player"}, {"name": "Rig", "position": [3, 3], "components": {"Camera": {"Follow": "Player"}, "Switch": {"Target": 9}},
		"children": [{"name": "Twin"}, {"id": 9, "name": "Twin"}]}`)
	s, rig := ed.Scene, ed.Scene.Find("Rig")
	taken := wt.Write(t, s.Dir, "taken.prefab.json", "mine")
	wt.Fails(t, rig.MakePrefab(taken), "already exists")
	wt.Fails(t, rig.MakePrefab("rig.json"), ".prefab.json")
	wt.Equal(t, read(taken), "mine")

	wt.OK(t, rig.MakePrefab("new/rig.prefab.json"))
	describes(t, rig, `{"name": "Rig", "position": [3, 3], "prefab": "new/rig.prefab.json", "children": [{"part": "Twin"}, {"part": "Twin#2"}]}`)
	placed := wt.Must(s.Instantiate(s.Context(), rig.Prefab(), nil))
	wt.Equal(t, placed.Position(), fixed.Vec{})
	wt.Equal(t, scene.Get[*stage.Camera](placed).Follow, s.Find("Player").ID())
	wt.Equal(t, scene.Get[*logic.Switch](placed).Target, placed.Children()[1].ID())

	ed.Undo()
	ed.Undo()
	wt.Equal(t, rig.Prefab(), "")
	rig = wt.Must(s.Instantiate(s.Context(), "new/rig.prefab.json", nil))

	alone := scene.New(s.Dir)
	lonely := wt.Must(alone.Instantiate(alone.Context(), rig.Prefab(), nil))
	wt.Equal(t, scene.Get[*stage.Camera](lonely).Follow, 0)
	wt.Fails(t, errors.Join(lonely.LoadWarnings()...), `no entity is named "Player"`)
	lonely.SetHidden(true)
	wt.OK(t, errors.Join(lonely.ApplyPrefab(), disk.Transact(alone.Prefabs.Save)))
	wt.Equal(t, strings.Contains(read(rig.Prefab()), `"Follow": "Player"`), true)
	_, err := s.Instantiate(field.Context{Dir: s.Dir, Within: t.TempDir()}, rig.Prefab(), nil)
	wt.Fails(t, err, "outside the project folder")
}

func TestReload(t *testing.T) {
	ed, a, b := carts(t)
	wt.Set(t, sprite(b), "Order", "7")
	save(t, ed)
	changed := "\uFEFF" + strings.NewReplacer(`"Order": 1`, `"order": 3`, `"children"`, `"Children"`, "\n", "\r\n").Replace(cart)
	wt.OK(t, ed.Scene.ReloadPrefab(wt.Write(t, ed.Scene.Dir, cartPath, changed)))
	wt.Equal(t, []int{sprite(a).Order, sprite(b).Order}, []int{3, 7})
	wt.Equal(t, ed.Modified(), false)
	ed.Undo()
	save(t, ed)
	wt.Equal(t, read(a.Prefab()), changed)
	for text, says := range map[string]string{`{"name": `: "cart.prefab.json:1:10", `{"name": "X", "position": true}`: "position"} {
		wt.Fails(t, ed.Scene.ReloadPrefab(wt.Write(t, ed.Scene.Dir, cartPath, text)), says)
		wt.Equal(t, names(a), "Lamp Wheel")
	}
}

func TestOverridesOutlastAMissingPrefab(t *testing.T) {
	for name, broken := range map[string]string{"missing": "", "broken": "{", "lost its parts": `{"name": "Cart", "components": {"Sprite": {}}}`} {
		t.Run(name, func(t *testing.T) {
			ed, a, b := carts(t)
			dir := ed.Scene.Dir
			wt.Set(t, sprite(a), "Order", "4")
			wt.Set(t, sprite(a.Find("Lamp")), "Image", `"art/cart.png"`)
			a.Find("Lamp").SetName("Light")
			wt.Must(wt.Must(ed.Scene.Spawn("Eye", nil)).AddComponent("Camera", wt.JSON(`{"Follow": "Light"}`)))
			b.Destroy()
			save(t, ed)
			if path := wt.Write(t, dir, cartPath, broken); broken == "" {
				wt.OK(t, os.Remove(string(path)))
			}
			wt.OK(t, ed.Open(field.Path(ed.Path())))
			wt.Fails(t, errors.Join(ed.Check()...), "prefab")
			moved := wt.Write(t, dir, "elsewhere/moved.scene.json", "")
			wt.OK(t, ed.Save(moved))

			mended := func() {
				t.Helper()
				wt.Equal(t, sprite(ed.Scene.Find("A")).Order, 4)
				wt.Equal(t, names(ed.Scene.Find("A")), "Light Wheel")
				wt.Equal(t, string(sprite(ed.Scene.Find("Light")).Image), filepath.Join(dir, "art", "cart.png"))
			}
			wt.OK(t, ed.Scene.ReloadPrefab(wt.Write(t, dir, cartPath, cart)))
			mended()
			wt.OK(t, ed.Open(moved))
			mended()
			wt.Equal(t, wt.On[*stage.Camera](ed, "Eye").Follow, ed.Scene.Find("Light").ID())
			wt.OK(t, errors.Join(ed.Check()...))
		})
	}
}

func TestNestedPrefabsAndVariants(t *testing.T) {
	ed, a, b := carts(t)
	s := ed.Scene
	train := wt.Must(s.Spawn("Train", nil))
	wt.OK(t, b.SetParent(train))
	wt.Set(t, sprite(b), "FlipX", "true")
	wt.OK(t, train.MakePrefab("train.prefab.json"))
	wt.Set(t, sprite(wt.Must(s.Instantiate(s.Context(), train.Prefab(), nil)).Find("Lamp")), "Order", "8")
	variant := wt.Must(s.Instantiate(s.Context(), a.Prefab(), nil))
	wt.Set(t, sprite(variant), "FlipY", "true")
	wt.OK(t, variant.MakePrefab("upturned.prefab.json"))

	wt.Set(t, sprite(a), "Order", "6")
	wt.Must(s.Spawn("Flag", a))
	wt.OK(t, a.ApplyPrefab())
	for range 2 {
		second, variant := ed.Scene.Roots()[2], ed.Scene.Roots()[3]
		wt.Equal(t, names(second), "B Lamp Wheel Flag")
		wt.Equal(t, []int{sprite(second.Find("B")).Order, sprite(second.Find("Lamp")).Order, sprite(variant).Order}, []int{6, 8, 6})
		wt.Equal(t, []bool{sprite(second.Find("B")).FlipX, sprite(variant).FlipY}, []bool{true, true})
		reopen(t, ed)
	}

	a = ed.Scene.Find("A")
	wt.OK(t, ed.Scene.Find("Train").SetParent(a))
	before := wt.Text(ed.Scene)
	wt.Fails(t, a.ApplyPrefab(), "cannot hold a copy of itself")
	wt.Equal(t, wt.Text(ed.Scene), before)
	loop := wt.Write(t, s.Dir, "loop.prefab.json", `{"name": "Loop", "children": [{"prefab": "loop.prefab.json"}]}`)
	_, err := s.Instantiate(s.Context(), loop, nil)
	wt.Fails(t, err, "cannot hold a copy of itself")
}

func TestApplyKeepsWhatItDoesNotKnow(t *testing.T) {
	ed := wt.Open(t, "")
	s := ed.Scene
	path := wt.Write(t, s.Dir, "new.prefab.json", `{"name": "New", "later": 1, "components": {"Hologram": {}, "Sprite": {"Glow": 2}}}`)
	e := wt.Must(s.Instantiate(s.Context(), path, nil))
	wt.Equal(t, len(e.LoadWarnings()), 3)
	wt.Set(t, sprite(e), "Order", "1")
	wt.OK(t, e.ApplyPrefab())
	save(t, ed)
	for _, kept := range []string{"later", "Hologram", "Glow", "Order"} {
		wt.Equal(t, strings.Contains(read(path), kept), true)
	}
}

func TestAPrefabChangedDuringPlayWaitsForStop(t *testing.T) {
	ed, a, _ := carts(t)
	s, g := ed.Scene, ed.Game
	wt.OK(t, errors.Join(g.Start(), g.Step(2)))
	wt.Must(s.Instantiate(s.Context(), a.Prefab(), nil))
	wt.OK(t, g.Step(2))
	hash := g.Hash()
	wt.Fails(t, a.ApplyPrefab(), "stop the game")
	wt.OK(t, s.ReloadPrefab(wt.Write(t, s.Dir, cartPath, `{"name": "Cart"}`)))
	wt.OK(t, errors.Join(g.Seek(0), g.Seek(3), g.Step(1)))
	wt.Equal(t, g.Hash(), hash)
	wt.OK(t, g.Stop(false))
	wt.Equal(t, names(a), "")
}

func TestALinkPropertyStaysWithTheCopyThatAPrefabWasMadeFrom(t *testing.T) {
	ed := wt.OpenIn(t, t.TempDir(), `{"name": "Gate"}, {"name": "Lever", "components": {"Properties": {"Rows": ["opens: object = Gate"]}}}`)
	opens := func(name string) *scene.Entity {
		return ed.Scene.Entity(wt.On[*mapobject.Properties](ed, name).Rows[0].Entity())
	}
	path := filepath.Join(ed.Scene.Dir, "lever.prefab.json")
	wt.OK(t, ed.Scene.Find("Lever").MakePrefab(field.Path(path)))
	wt.OK(t, ed.Scene.Find("Lever").ApplyPrefab())
	save(t, ed)
	reopen(t, ed)
	wt.Equal(t, opens("Lever").Name(), "Gate")
	ed = wt.OpenIn(t, ed.Scene.Dir, `{"name": "Stranger"}, {"name": "Lever", "prefab": "lever.prefab.json"}`)
	wt.Equal(t, opens("Lever") == nil, true)
}
