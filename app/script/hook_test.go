package script

import (
	"testing"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Asker asks twice in each step, and counts the yeses.
type Asker struct {
	scene.Base

	May   scene.Hook `help:"Asked with the step."`
	Yeses int        `help:"How many times it was allowed."`
}

var _ = scene.Register[Asker]("", "Asks.")

func (a *Asker) Update(*play.Game) error {
	for range 2 {
		yes, err := a.May.Allows(a.Scene(), "May", field.NumberOf(a.Scene().Clock))
		if err != nil {
			return err
		}
		scene.Touch(a)
		if yes {
			a.Yeses++
		}
	}
	return nil
}

func TestAScenesFunctionIsHeldByNameAndRewinds(t *testing.T) {
	b := scripted(t, `
def Start(self): self.AddComponent("Asker")
def odd(self, step): return self.Name == "Actor" and step % 2
def OnMessage(self, message, value): self.GetComponent("Asker").May = {"odd": odd, "none": None, "inner": lambda step: True}[message]`)
	b.run(`Game.Start(); a = s.GetComponent("Asker"); Game.Step(2); eq((a.May, a.Yeses), (None, 4))
Send("odd"); Game.Step(10); eq((a.May, a.Yeses), ("odd", 14)); then = Game.Hash()
Send("none"); Game.Step(5); eq(a.Yeses, 24); Game.Rewind(6); eq((a.May, a.Yeses), ("odd", 14)); Game.Step(1); eq(Game.Hash(), then)`)
	b.fails(`Send("inner")`, "May: needs a function defined at the top level")
	b.fails(`a.May = 3`, "May: needs a function or None")
}

func TestAnEditorsFunctionIsNotAskedAgainInAReplay(t *testing.T) {
	b := newBench(t)
	b.run(`a = Spawn("A").AddComponent("Asker"); asked = []
def fickle(step):
    asked.append(step)
    return len(asked) % 7 < 3 or 20 < step and step < 30
Game.Start(); Game.Step(3); a.May = fickle
for pass_ in range(2):
    hashes = []
    for _ in range(50):
        Game.Step(1)
        hashes.append(Game.Hash())
    count = len(asked)
    for hash in reversed(hashes[10:-1]):
        Game.Rewind(1)
        eq(Game.Hash(), hash)
    eq(len(asked), count)
eq(count, 200)`)
	b.fails(`a.May = lambda step: Spawn("B"); Game.Step(1)`, "May: an editor script's function may only answer")
	b.run(`eq(Find("B"), None); Game.Stop(keep = True); eq(a.May, None)`)
}
