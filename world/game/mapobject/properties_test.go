package mapobject_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

func add[T scene.Component](t *testing.T, s *scene.Scene, parent *scene.Entity, name string, fields field.Value) T {
	t.Helper()
	e, err := s.Spawn(name, parent)
	if err != nil {
		t.Fatal(err)
	}
	c, err := e.AddComponent(name, fields)
	if err != nil {
		t.Fatal(err)
	}
	return c.(T)
}

func TestAnyNameAndTextSurvivesAsRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range random.IntN(5) {
			s += []string{"a", " ", ":", "=", `"`, `\`, "\n", "é", "int", "\t", "\u00a0", "'"}[random.IntN(12)]
		}
		return s
	}
	var some func(depth int) types.PropertyList
	some = func(depth int) (list types.PropertyList) {
		for range random.IntN(4) {
			p := types.Property{Name: text(), Custom: text(), Value: text()}
			if depth < 3 && random.IntN(3) == 0 {
				p.Type, p.Value, p.Inside = types.ClassType+types.PropertyType(random.IntN(2)), "", some(depth+1)
			}
			list = append(list, p)
		}
		return list
	}
	for range 2000 {
		want, got := some(0), types.PropertyList{}
		rows := want.Encode(field.Context{})
		if err := got.Decode(rows, field.Context{}); err != nil || !slices.EqualFunc(want, got, types.Property.Equal) {
			t.Fatalf("%#v came back as %#v, %v", want, got, err)
		}
	}
}

func TestBadRowsSayWhy(t *testing.T) {
	for rows, cause := range map[string]string{
		"a: int = 1.5": "line 1: needs a whole number", "\r\nb: bool = maybe": "line 2: needs true or false", "c: flaot = 1": "float",
		"d: list = 3": "no value of its own", "e: color = red": "not a color", "f: object = Nobody": `no entity is named "Nobody"`,
	} {
		err := new(types.PropertyList).Decode(field.TextOf(rows), scene.New("").Context())
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, not %s", rows, err, cause)
		}
	}
}

func TestPropertiesAreTypedAndUndo(t *testing.T) {
	s := scene.New(t.TempDir())
	door, _ := s.Spawn("Door", nil)
	p := add[*mapobject.MapProperties](t, s, nil, "MapProperties", field.Object().With("Rows", field.TextOf(
		"title = Cave: one\nboss: class Foe\n  hp: INT = 3\n  loot: list\n    : file = art/../a.png\nopens: object = Door")))
	get := func(name string) field.Value { return p.Get(name, field.TextOf("none")) }
	if get("title").Text != "Cave: one" || get("boss").Get("hp").Number != 3 || get("boss.loot.0").Text != "a.png" ||
		scene.ID(get("opens").Number) != door.ID() || get("boss.mp").Text != "none" {
		t.Fatalf("read %v", p.Rows)
	}
	if p.Set("boss.hp", field.TextOf("many")) == nil {
		t.Error("an int took a word")
	}
	if err := p.Set("boss.hp", field.NumberOf(9)); err != nil || get("boss.hp").Number != 9 {
		t.Errorf("the control set %v, %v", get("boss.hp"), err)
	}
	s.History.Undo()
	if get("boss.hp").Number != 3 {
		t.Errorf("undo left %v", get("boss.hp"))
	}
	if err := p.Set("speed", field.NumberOf(1.5)); err != nil || p.Rows[3].Type != types.FloatType {
		t.Errorf("added %v, %v", p.Rows, err)
	}
	door.Destroy()
	if get("opens").Shape != field.NullShape {
		t.Error("a deleted entity is still named")
	}
}

func TestCopiesNameTheCopiesAndKeepOtherReferences(t *testing.T) {
	ed := wt.Open(t, `{"name": "Room", "children": [{"name": "Door"},
		{"name": "Lever", "components": {"Properties": {"Rows": ["opens: object = Door", "more: list", "  : object = Gate"]}}}]}, {"name": "Gate"}`)
	room := ed.Scene.Find("Room")
	pasted := wt.Must(ed.Scene.Paste(nil, wt.Must(ed.Scene.Copy([]*scene.Entity{room})), scene.CopiedHere))
	for _, top := range []*scene.Entity{room, wt.Must(room.Duplicate()), pasted[0]} {
		rows := scene.Get[*mapobject.Properties](top.Find("Lever")).Rows
		wt.Equal(t, []scene.ID{rows[0].Entity(), rows[1].Inside[0].Entity()}, []scene.ID{top.Find("Door").ID(), ed.Scene.Find("Gate").ID()})
	}
}
