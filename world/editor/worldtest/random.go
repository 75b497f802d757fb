package worldtest

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Busy opens a small scene with a little of everything, for random edits. Its folder has cart.prefab.json.
func Busy(t testing.TB) *editor.Editor {
	t.Helper()
	dir := t.TempDir()
	Write(t, dir, "cart.prefab.json", `{"name": "Cart", "components": {"Body": {"Velocity": [1, 0]}, "Switch": {"Target": "Lamp", "ToggledBy": "Ping"}},
		"children": [{"name": "Lamp", "components": {"Sprite": {}}}, {"name": "Wheel", "position": [1, 0]}]}`)
	return OpenIn(t, dir, `
		{"name": "Level", "components": {"Tilemap": {"Tiles": ["0101", "1..0", "2222"]}}, "children": [{"name": "Top", "components": {"Tilemap": {}}}]},
		{"name": "Ball", "components": {"Body": {"Velocity": [0.7, 3], "Gravity": 9.8}, "Inventory": {}}},
		{"name": "Eye", "components": {"Camera": {"Follow": "Ball", "Smoothing": 0.3}}},
		{"name": "Lever", "components": {"Switch": {"Action": "Use", "Message": "Ping"}, "Counter": {"Counts": "Ping", "Goal": 3, "Repeats": true}}},
		{"name": "Cart", "prefab": "cart.prefab.json"}`)
}

// RandomEdit makes one change as a user might. Some are refused, which must change nothing.
func RandomEdit(ed *editor.Editor, r *rand.Rand) {
	s, all := ed.Scene, ed.Entities()
	if len(all) == 0 {
		Must(ed.Create.Tilemap(nil))
		return
	}
	e, other := all[r.IntN(len(all))], all[r.IntN(len(all))]
	crowded := len(all) > 40
	edits := []func() error{
		func() error { _, err := s.Spawn(fmt.Sprint("E", r.IntN(9)), e); return err },
		func() error {
			if crowded || r.IntN(3) == 0 {
				e.Destroy()
			}
			return nil
		},
		func() (err error) {
			if !crowded {
				_, err = e.Duplicate()
			}
			return err
		},
		func() error { return e.MoveTo([]*scene.Entity{other, nil, e.Parent()}[r.IntN(3)], r.IntN(3)) },
		func() error { e.SetName(fmt.Sprint("E", r.IntN(9))); return nil },
		func() error { e.SetEnabled(r.IntN(4) > 0); return nil },
		func() error { e.SetHidden(r.IntN(2) > 0); return nil },
		func() error { e.SetPosition(fixed.V(float64(r.IntN(40))/4, float64(r.IntN(40))/4)); return nil },
		func() error { _, err := e.AddComponent(someComponent(r), field.Value{}); return err },
		func() error { return e.RemoveComponent(someComponent(r)) },
		func() error { return setSomeField(e, other, r) },
		func() error { return setSomeField(e, other, r) },
		func() error { _, err := s.Instantiate(s.Context(), "cart.prefab.json", e.Parent()); return err },
		e.RevertPrefab, e.ApplyPrefab,
		func() error { return RandomPaint(ed, r) },
		func() error { return RandomPaint(ed, r) },
		func() error { return RandomPaint(ed, r) },
		func() error {
			return s.Do("Fail", func() error { e.Destroy(); _ = RandomPaint(ed, r); return editor.ErrNoFile })
		},
	}
	_ = edits[r.IntN(len(edits))]()
}

func someComponent(r *rand.Rand) string {
	return []string{"Body", "Sprite", "Counter", "Inventory", "Tilemap", "Camera"}[r.IntN(6)]
}

func setSomeField(e, other *scene.Entity, r *rand.Rand) error {
	if len(e.Components()) == 0 {
		return nil
	}
	c := e.Components()[r.IntN(len(e.Components()))]
	f := c.Type().Fields[r.IntN(len(c.Type().Fields))]
	switch f.Kind {
	case field.BoolKind:
		return scene.Set(c, f.Name, field.BoolOf(r.IntN(2) == 0))
	case field.IntKind, field.NumberKind, field.TileListKind:
		return scene.Set(c, f.Name, field.NumberOf(r.IntN(4)))
	case field.PairKind:
		return scene.Set(c, f.Name, field.ListOf(field.NumberOf(r.IntN(9)), field.NumberOf(r.IntN(9))))
	case field.ChoiceKind:
		return scene.Set(c, f.Name, field.TextOf(f.Options[r.IntN(len(f.Options))]))
	case field.EntityKind:
		return scene.Set(c, f.Name, field.NumberOf(other.ID()))
	case field.RowsKind:
		return scene.Set(c, f.Name, field.TextsOf([]string{"12.3", "", "4"}[r.IntN(3):]))
	}
	return nil
}

// RandomPaint paints on one of the scene's maps, with a command or a tool that is chosen at random.
func RandomPaint(ed *editor.Editor, r *rand.Rand) error {
	maps := scene.All[*tilemap.Tilemap](ed.Scene)
	if len(maps) == 0 {
		return nil
	}
	m, number, turn := maps[r.IntN(len(maps))], r.IntN(5)-1, tile.Turn(r.IntN(8))
	cell := func() image.Point { return image.Pt(r.IntN(44)-4, r.IntN(44)-4) }
	switch r.IntN(5) {
	case 0:
		return m.SetTile(cell(), number, turn)
	case 1:
		return m.FloodFill(cell(), number, turn)
	case 2:
		return m.SetRowText(tile.Tiles, r.IntN(5), "3.3")
	}
	p, erase := paint.NewPainter(), r.IntN(4) == 0
	p.SetTool(paint.Brush + paint.Tool(r.IntN(4)))
	p.SetTile(r.IntN(4))
	p.SetTurn(turn)
	if err := p.Press(paint.Pointer{Map: m, At: m.CellCenter(cell()), Erase: erase}); err != nil {
		return err
	}
	return p.Release(paint.Pointer{Map: m, At: m.CellCenter(cell()), Erase: erase})
}
