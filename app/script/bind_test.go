package script

import (
	"testing"

	"tilewright/world/field"
	"tilewright/world/game/scripting"
)

func TestEveryDeclaredMemberBinds(t *testing.T) {
	for _, declared := range field.Classes() {
		for _, m := range scripting.Members(declared.GoType) {
			if err := m.Err(); err != nil {
				t.Errorf("%s: %v", declared.Name, err)
			}
		}
	}
}

const probe = `e = Spawn("Thing"); p = e.AddComponent("Probe"); m = Spawn("Level").AddComponent("Tilemap", Tiles = ["01"]); _ = 0`

func TestValuesCrossBothWays(t *testing.T) {
	b := newBench(t)
	b.run(probe)
	for _, test := range [][2]string{
		{`p.Speed, p.Target, p.Facing, m.Image, m.Shape, m.Tint`, `2.0, None, TileTurn.AsDrawn, None, "Square", "#FFFFFF"`},
		{`p.Where(1, 2), p.Where((1, 2)), p.Where(1.0, 2), p.Where([0.5, 2.5])`, `(1, 2), (1, 2), (-1, -1), (-1, -1)`},
		{`p.Cast(1, 2).Cell, p.Cast((1, 2), Mood.Cross).Mood, p.Cast(mood = "cross", cell = (0, 0)).Mood, p.Cast(-1, 0)`, `(1, 2), "Cross", "Cross", None`},
		{`p.Cast(1, 2) == p.Cast(1, 2), p.Cast(1, 2) == p.Cast(2, 2), p.Cast(1, 2).Entity == e`, `True, False, True`},
		{`str(p.Cast(1, 2))`, `'Hit(Cell = (1, 2), Entity = <Entity "Thing">, Mood = "Calm")'`},
		{`p.Along([(2, 4)]), p.Along(((2, 4),), 2), p.Along([])`, `[(1.0, 2.0)], [(4.0, 8.0)], []`},
		{`p.Other(p) == p, p.Other(e) == p, p.Other("Thing") == p, p.Other(None), p.Entity == e, p == e`, `True, True, True, None, True, False`},
		{`p.Echo((1 << 64) - 1, "f00", "a/../b.png", "x", "y")`, `(1 << 64) - 1, "#FF0000", "b.png", ["x", "y"]`},
		{`p.Echo(0, "#00000080", None, ["x"]), p.Echo(0, "000", "")[3]`, `(0, "#00000080", None, ["x"]), []`},
		{`p.Doubler(4), Sensor.Count, e.ID, e.Components, FindAll("Probe")`, `8, 2, 1, [p], [p]`},
		{`m.PictureOf(0, 0).Min, m.GetTile(1.0, 0), m.CellCenter(0, 0)`, `(0.0, -1.0), 1, (0.5, -0.5)`},
		{`TileTurn.Turn90.Then("Turn90"), TileTurn.Turn90.Then(2), TileTurns.Corner(1, 0, 0, 1)`, `TileTurn.Turn180, TileTurn.Turn270, TileTurn.MirrorTurn180`},
		{`len(set([e, Find("Thing"), p, TileTurn.Mirror, TileTurn.AsDrawn.FlippedX()]))`, `3`},
		{`Math.Floor(-0.5), Math.Clamp(7, 0, 5), Math.Pow(2, -2), Math.Toward((0, 0), (3, 4), 2.5)`, `-1, 5, 0.25, (1.5, 2.0)`},
	} {
		b.run("eq((" + test[0] + "), (" + test[1] + "))")
	}
	b.run(`p.Target = "Level"; p.Facing = TileTurn.Mirror; p.Speed = "0.25"; eq((p.Target, p.Facing, p.Speed), (m.Entity, TileTurn.Mirror, 0.25))`)
	b.run(`p.Allows = lambda hit: hit.Cell[0]; eq(p.Fit([p.Cast(0, 0), {"Cell": (1, 0)}]), [False, True])`)
}

func TestErrorsNameThePlaceAndANearName(t *testing.T) {
	b := newBench(t)
	b.run(probe)
	for _, test := range [][2]string{
		{`m.Solids = True`, "Console:1:2: no field Solids; did you mean Solid?"},
		{"\nm.GetTiles(0, 0)", "Console:2:2: no field GetTiles; did you mean GetTile?"},
		{`Fnd("x")`, "Console:1:1: no name Fnd; did you mean Find?"},
		{`Spawn("x", parent = "Levl")`, "no entity named Levl; did you mean Level?"},
		{`Spawn("x", parnt = e)`, "no argument parnt; did you mean parent?"},
		{`Spawn("x", name = "y")`, "name is given twice"},
		{`e.AddComponent("Sprit")`, "did you mean Sprite?"},
		{`TileTurn.Turn9`, "did you mean Turn90?"},
		{`m.SetTile(0, 0)`, "SetTile(cell, tile, turn=AsDrawn): tile is missing"},
		{`m.GetTile(0, 0, 0)`, "too many arguments"},
		{`m.GetTile(0.5, 0)`, "cell: needs a pair of whole numbers, not (0.5, 0)"},
		{`m.SetTile(0, 0, 1 << 70)`, "within a billion"},
		{`m.SetTile(-1, 0, 1)`, "off the map"},
		{`m.Width = 3`, "Width can be read but not set"},
		{`p.Cast(0, 0).Cell = (1, 1)`, "Cell can be read but not set"},
		{`p.Rang = print`, "Rang.Add(function)"},
		{`p.Rang.Add(3)`, "needs a function, not 3"},
		{`p.Other(m)`, "Level has no Probe"},
		{`p.Crash()`, "Console:1:8: internal error: broken"},
		{`p.Allows = lambda hit: hit.Nope; p.Fit([{}])`, "no field Nope"},
		{`x = []; x.append(x); Send("m", x)`, "holds itself"},
		{`x = 1 +`, "Console:1:8: got end of file"},
		{"def f(): fail('no')\ndef g(): f()\ng()", "Console:1:14: fail: no\n  at Console:1:14 in f\n  at Console:2:11 in g\n  at Console:3:2 in <toplevel>"},
		{`x = Spawn("x"); x.Destroy(); eq(bool(x), False); x.Name`, "is no longer in the scene"},
		{`Editor.NewScene(); e.Name`, "no longer open"},
	} {
		b.fails(test[0], test[1])
	}
}

func TestRandomIsSeededAndInRange(t *testing.T) {
	newBench(t).run(`
		def draw(seed):
		    Random.Seed(seed)
		    return [Random.Int(1, 6) for _ in range(200)], Random.Shuffled(range(9)), Random.Float(2, 3), Random.Pick("abc".elems())
		dice, order, part, _ = draw(7)
		eq((draw(7) == draw(7), draw(7) == draw(8)), (True, False))
		eq((sorted(set(dice)), sorted(order), order != sorted(order), 2 <= part and part < 3), ([1, 2, 3, 4, 5, 6], list(range(9)), True, True))`)
}
