package script

import (
	"fmt"
	"testing"

	"tilewright/world/game/scripting"
	"tilewright/world/scene/keyframe"
)

func TestGoldenHash(t *testing.T) {
	b := scripted(t, `
def Update(self):
    angle = Time.Seconds * 1.7
    self.Position = (6 + Math.Cos(angle) * 2.3 + 0.1, -2 + Math.Sin(angle) * Math.Sqrt(angle) * 0.3)
    hit = Physics.Raycast(self.Position, (Math.Sin(angle), -1), 20)
    self.State["sum"] = self.State.get("sum", 0.0) * 0.99 + Math.Atan2(angle, 3) * (hit.Distance if hit else Random.Int(1, 6))
`)
	b.run(`
s.Entity.AddComponent("Collider", Shape = "Circle")
def put(name, x, y, mover, **fields):
    e = Spawn(name, at = (x, y))
    e.AddComponent("Collider", Size = (0.6, 0.6))
    return e.AddComponent(mover, **fields)
Spawn("Level").AddComponent("Tilemap", OneWayTiles = "2", LadderTiles = "3", SlopeUpTiles = "4", SlopeDownTiles = "5",
    Tiles = ["1..........1", "1.3222.....1", "1.3........1", "1.3..415...1", "111111111111"])
hero = put("Hero", 1.5, -3.5, "PlatformerMovement")
put("Guard", 9.5, -3.5, "Patrol")
put("Crate", 3.5, -3.5, "Body", Gravity = 30)
put("Ball", 8, -1, "Body", Velocity = (7, 3), Gravity = 9, Bounce = 0.9)
for i, shape in enumerate(["Isometric", "Hex"]):
    m = Spawn(shape, at = (30 + 30 * i, 0)).AddComponent("Tilemap", Shape = shape, Tiles = ["111111", "1....1", "1..1.1", "1....1", "111111"])
    x, y = m.CellCenter(1, 1)
    put("Walker", x, y, "TopDownMovement", Isometric = i == 0)
Game.Start()
for round in range(30):
    Game.Hold(*[["Right"], ["Right", "Jump"], ["Up", "Left"], ["Down"], ["Right", "Down"]][round % 5])
    Game.Step(20)
`)
	if got := fmt.Sprintf("%016x", b.Game.Hash()); got != "d331f28d2f8c7af1" {
		t.Errorf("the hash is %s", got)
	}
}

func TestOnlyEditsCountAsOutsideChanges(t *testing.T) {
	b := scripted(t, "def OnMessage(self, m, v):\n  self.Position = (5, 5)\n  self.State['n'] = 1")
	b.run(`lamp = Spawn("Lamp").AddComponent("Switch", ToggledBy = "x")`)
	b.Scene.History.MarkSaved()
	b.run(`Game.Start(); Game.Step(2); Send("x"); s.State = {"n": 2}; Game.Step(2)`)
	if changed, err := scripting.Reload(b.Game, b.write("actor.star", "")); !changed || err != nil {
		t.Fatal(changed, err)
	}
	if b.Game.OutsideChanges() != 0 || b.Modified() {
		t.Errorf("%d changes, and modified is %v", b.Game.OutsideChanges(), b.Modified())
	}
	b.run(`Game.Rewind(1); eq((s.Position, s.State, lamp.On), ((5.0, 5.0), {"n": 2}, True)); lamp.Invert = True`)
	if b.Game.OutsideChanges() != 1 {
		t.Errorf("tuning made %d changes", b.Game.OutsideChanges())
	}
	b.run(`Game.Stop(keep = True); eq((s.Position, lamp.On, lamp.Invert), ((0.0, 0.0), False, True))`)
}

func TestAMessageStartsAScript(t *testing.T) {
	b := newBench(t, "ear.star", "def Start(self): self.State['heard'] = []\ndef OnMessage(self, m, v): self.State['heard'].append(m)")
	b.run(`
Game.Start(); Game.Step(2)
s = Spawn("Ear").AddComponent("Script", File = "ear.star")
Send("early"); Game.Step(3); Game.Rewind(1)
eq(s.State, {"heard": ["early"]})`)
}

func TestAnIdleScriptWakes(t *testing.T) {
	const counting = "def Update(self): self.State['n'] = self.State.get('n', 0) + 1"
	b := scripted(t, "", "count.star", counting)
	b.run(`Game.Start(); Game.Step(5); s.File = "count.star"; Game.Step(3); eq(s.State, {"n": 3}); Game.Rewind(1); eq(s.State, {"n": 2})`)
	b.run(`s.File = "actor.star"; Game.Step(5); eq(s.State, {})`)
	if _, err := scripting.Reload(b.Game, b.write("actor.star", counting)); err != nil {
		t.Fatal(err)
	}
	b.run(`Game.Step(4); eq(s.State, {"n": 4})`)
}

func TestStateCountsTowardHistory(t *testing.T) {
	b := scripted(t, "def Start(self): self.State.update(n = 0, big = list(range(10000)))\ndef Update(self):\n  self.State['n'] += 1\n  if Time.Steps > 1: self.State['big'][0] += 1")
	b.run("Game.Start()")
	weigh := func() int { b.run("Game.Step()"); return keyframe.Bytes(keyframe.NewCompactor(b.Scene.Changes).Take()) }
	if shared, copied := weigh(), weigh(); shared > 2000 || copied < 10000*64 {
		t.Errorf("a step weighs %d bytes with the list left alone, and %d with it changed", shared, copied)
	}
}

func TestHugeValuesAreRefused(t *testing.T) {
	b := newBench(t)
	for _, source := range []string{
		"list(range(10000000000))", "max(range(1 << 40))", "zip(range(1 << 40), range(1 << 40))", `"x" * 1000000000`,
		"900000000 * [0]", "[0] * 30000 * 30000", "(1, 2) * (1 << 100)",
	} {
		b.fails(source, "at most 33554432 items")
	}
	b.fails("1 << 10000000000", "")
	b.fails(`"x" * "y"`, "unknown binary op: string * string")
	b.run(`eq(([0] * 2 * 2, 2 * "ab", (1,) * -1, zip(range(1 << 40), ["a"]), sorted([1, 2], reverse = True)), ([0, 0, 0, 0], "abab", (), [(0, "a")], [2, 1]))`)
}
