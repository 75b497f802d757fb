package examples_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/editor/tileset"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// randomCommand is wt.RandomEdit over far more of the editor: every registered component, layers, objects, tilesets,
// the clipboard, prefabs and undo. It takes pictures from extra.png in the scene's folder, and says what it did.
func randomCommand(ed *editor.Editor, r *rand.Rand) string {
	all := ed.Entities()
	if len(all) == 0 {
		wt.Must(ed.Create.Tilemap(nil))
		return "create a tilemap"
	}
	d := randomizer{r, ed, pick(r, all), pick(r, all)}
	commands := d.entityCommands()
	if maps := scene.All[*tilemap.Tilemap](ed.Scene); len(maps) > 0 {
		commands = append(commands, d.mapCommands(pick(r, maps))...)
	}
	chosen := pick(r, commands)
	about := fmt.Sprintf("%s (%s, %s)", chosen.name, d.e.Name(), d.other.Name())
	err := chosen.run()
	step, _ := ed.Scene.History.UndoLabel()
	return fmt.Sprintf("%s: %s: %v", about, step, err)
}

type command struct {
	name string
	run  func() error
}

// randomizer makes random commands. e and other are the two entities that a command may work on.
type randomizer struct {
	*rand.Rand
	ed       *editor.Editor
	e, other *scene.Entity
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func errorOf[T any](_ T, err error) error { return err }

func (d randomizer) picture() field.Path {
	return field.Path(filepath.Join(d.ed.Scene.Dir, "extra.png"))
}

// point is on a quarter of a unit, or anywhere at all.
func (d randomizer) point() fixed.Vec {
	if d.IntN(2) == 0 {
		return fixed.V(d.Float64()*4, -d.Float64()*4)
	}
	return fixed.V(float64(d.IntN(16))/4, -float64(d.IntN(16))/4)
}

func (d randomizer) entityCommands() []command {
	ed, s, e := d.ed, d.ed.Scene, d.e
	names := []string{"Twin", "Twin", "Guard #2", `"A" <&> é`, "7", " edge ", ""}
	return []command{
		{"spawn", func() error { return errorOf(s.Spawn(s.FreeName("Group"), pick(d.Rand, []*scene.Entity{e, e, nil}))) }},
		{"delete", func() error { ed.Select(e); return ed.Delete() }},
		{"duplicate", func() error { return errorOf(e.Duplicate()) }},
		{"reparent", func() error { return e.MoveTo(pick(d.Rand, []*scene.Entity{d.other, d.other, nil}), d.IntN(3)) }},
		{"reorder", func() error { return e.MoveTo(e.Parent(), d.IntN(4)) }},
		{"rename", func() error { e.SetName(pick(d.Rand, names)); return nil }},
		{"turn off", func() error { e.SetEnabled(!e.Enabled()); return nil }},
		{"hide", func() error { e.SetHidden(!e.Hidden()); return nil }},
		{"move", func() error { e.SetLocalPosition(d.point()); tilemap.SnapAll(s); return nil }},
		{"add a component", d.addComponent},
		{"add a component", d.addComponent},
		{"remove a component", func() error {
			if len(e.Components()) == 0 {
				return nil
			}
			return e.RemoveComponent(pick(d.Rand, e.Components()).Type().Name)
		}},
		{"set fields", func() error { return d.setFields(e) }},
		{"set fields", func() error { return d.setFields(e) }},
		{"set a property", d.setProperty},
		{"add an object", d.addObject},
		{"copy and paste", func() error { return d.paste(ed.CopyEntities) }},
		{"cut and paste", func() error { return d.paste(ed.CutEntities) }},
		{"make a prefab", func() error {
			return e.MakePrefab(field.Path(fmt.Sprint(len(s.Prefabs.Paths()), scene.PrefabExtension)))
		}},
		{"place a prefab", func() error {
			return errorOf(s.Instantiate(s.Context(), pick(d.Rand, append(s.Prefabs.Paths(), "0.prefab.json")), e))
		}},
		{"apply, revert or unlink", func() error { return pick(d.Rand, []func() error{e.ApplyPrefab, e.RevertPrefab, e.UnlinkPrefab})() }},
		{"undo", func() error { s.History.Undo(); return nil }},
		{"undo and redo", func() error { s.History.Undo(); s.History.Redo(); return nil }},
	}
}

func (d randomizer) mapCommands(m *tilemap.Tilemap) []command {
	ed := d.ed
	on := func(name string, run func() error) command {
		return command{name + " on " + m.Entity().Name(), func() error { ed.Select(m.Entity()); return run() }}
	}
	return []command{
		on("paint", func() error { return wt.RandomPaint(ed, d.Rand) }),
		on("set a tile", func() error {
			set := pick(d.Rand, m.Appearance().Tilesets)
			return m.SetTile(image.Pt(d.IntN(6), d.IntN(6)), set.First+d.IntN(max(set.Count, 1)), tile.Turn(d.IntN(tile.TurnCount)))
		}),
		on("add a layer", func() error { return errorOf(ed.Art.AddTilemapLayer()) }),
		on("set fields", func() error { return d.setFields(m.Entity()) }),
		on("resize", func() error { return ed.Art.ResizeMap(1+d.IntN(9), 1+d.IntN(9), editor.Anchor(d.IntN(9))) }),
		on("replace a tile", func() error { return errorOf(ed.Art.ReplaceTile(d.IntN(4), d.IntN(4), editor.WholeMap)) }),
		on("add a tileset", func() error { return errorOf(ed.Art.AddTileset(d.picture(), 2*d.IntN(3), 2*d.IntN(2))) }),
		on("edit a tileset", func() error {
			set := pick(d.Rand, m.Appearance().Tilesets)
			if set.Sheet == nil {
				return nil
			}
			return d.editTileset(ed.Art.TilesetOf(set))
		}),
	}
}

func (d randomizer) editTileset(t *tileset.Tileset) error {
	some := wt.Must(tile.ParseList(fmt.Sprint(d.IntN(3))))
	switch d.IntN(4) {
	case 0:
		return t.SetCollision(some, art.Collision(d.IntN(3)))
	case 1:
		return t.SetValue(some, "cost", field.NumberOf(d.IntN(9)))
	case 2:
		return t.Animate(d.IntN(3), []int{1, 2}, 100)
	}
	return t.Slice(4<<d.IntN(2), 8, 0, 0)
}

func (d randomizer) paste(take func() (string, error)) error {
	d.ed.Select(d.e)
	text, err := take()
	if err != nil {
		return err
	}
	if d.other.Alive() {
		d.ed.Select(d.other)
	}
	return errorOf(d.ed.PasteEntities(text))
}

func (d randomizer) addComponent() error {
	t := pick(d.Rand, slices.DeleteFunc(slices.Clone(scene.Types()), func(t *scene.Type) bool { return t.Category == "" }))
	if d.IntN(3) == 0 {
		t = pick(d.Rand, []*scene.Type{tilemap.Type, mapobject.Type, mapobject.ImageLayerType, mapobject.ObjectLayerType})
	}
	c, err := d.e.AddComponent(t.Name, field.Value{})
	if err != nil {
		return err
	}
	return d.setSome(c)
}

func (d randomizer) addObject() error {
	e, err := d.ed.Scene.Spawn(d.ed.Scene.FreeName("Thing"), pick(d.Rand, []*scene.Entity{d.e, d.e.Parent()}))
	if err != nil {
		return err
	}
	e.SetLocalPosition(d.point())
	o := wt.Must(e.AddComponent(mapobject.Type.Name, field.Value{}))
	return scene.Set(o, "Shape", field.TextOf(pick(d.Rand, mapobject.Rectangle.Options())))
}

func (d randomizer) setProperty() error {
	t := pick(d.Rand, []*scene.Type{mapobject.PropertiesType, mapobject.PropertiesType, mapobject.MapPropertiesType})
	if d.e.Component(t) == nil {
		wt.Must(d.e.AddComponent(t.Name, field.Value{}))
	}
	values := []field.Value{field.NumberOf(d.IntN(9)), field.TextOf("two\nlines"), d.other.AsValue()}
	i := d.IntN(len(values))
	return mapobject.PropertiesOf(d.e, t).Set(fmt.Sprint("p", i), values[i])
}

func (d randomizer) setFields(e *scene.Entity) error {
	if len(e.Components()) == 0 {
		return nil
	}
	return d.setSome(pick(d.Rand, e.Components()))
}

// setSome sets a few of a component's fields. The error is not a failure: it lists the fields, for a test to print.
func (d randomizer) setSome(c scene.Component) error {
	said := c.Type().Name
	for i := 0; i < 3 && len(c.Type().Fields) > 0; i++ {
		f := pick(d.Rand, c.Type().Fields)
		if value := d.valueFor(f); !f.Hidden && scene.Set(c, f.Name, value) == nil {
			said += fmt.Sprintf(" %s=%s", f.Name, value.Describe())
		}
	}
	return fmt.Errorf("set %s", said)
}

func (d randomizer) valueFor(f *field.Field) field.Value {
	text := func(from ...string) field.Value { return field.TextOf(pick(d.Rand, from)) }
	switch f.Kind {
	case field.BoolKind:
		return field.BoolOf(!f.Default.Bool)
	case field.IntKind, field.TileKind, field.TileListKind:
		return field.NumberOf(d.IntN(5) - 1)
	case field.NumberKind:
		return field.NumberOf(pick(d.Rand, []float64{0, 0.3, 0.5, 1, 2}))
	case field.PairKind:
		return field.VecOf(pick(d.Rand, []fixed.Vec{{}, fixed.V(0.5, 1), fixed.V(8, 8), fixed.V(12, 5)}))
	case field.ChoiceKind:
		return text(f.Options...)
	case field.ColorKind, field.ColorsKind:
		return text("#FFFFFF", "#FF8040", "#4080FF7F", "#FFFFFF33")
	case field.EntityKind:
		return d.other.AsValue()
	case field.FileKind:
		if slices.Contains(f.Extensions, ".png") {
			return text(string(d.picture()), string(d.picture()), "")
		}
		return f.Default
	case field.RunsKind:
		return text("0-1 @6", "")
	case field.RowsKind:
		return text("", "12.3\n4", "1, 2\n9, 3\n4, 8", "a: int = 1", "1,1 2 on 1", "0,0 1; 2 at 2,-3 alpha 90\n1,0 3 depth 4; 2 depth 0\n0,1 2", "extra.png 2x2")
	}
	return text("", "Ping", " <a> & \"b\" ")
}
