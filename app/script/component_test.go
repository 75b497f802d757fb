package script

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

func TestStateComesBackAsItWent(t *testing.T) {
	const data = `{"n": 1, "f": 1.0, "big": 1 << 80, "t": (1, 2), "l": [1, 2], "none": None, "cells": {(0, 1): "x", 2: [()]}, "set": set([3, 1]),
	  "who": [Find("Actor"), Find("Actor").GetComponent("Script")], "turn": TileTurn.Mirror, "far": float("inf"), "d": {"Z": {}, "A": -0.5}}`
	b := scripted(t, "def Start(self): self.State = "+data+"\ndef Update(self): self.State['n'] += 1")
	b.run("want = " + data + "\nGame.Start(); Game.Step(9); Game.Rewind(9); eq(s.State, want)")
	b.fails(`s.State["n"] = 3`, "frozen")
	b.run(`s.State = {"n": 10}; Game.Step(3); Game.Rewind(1); eq(s.State, {"n": 12}); Game.Stop(keep = True); eq(s.State, {})`)
}

func TestAScenesScriptIsHeldIn(t *testing.T) {
	for _, test := range [][2]string{
		{"def Update(self):\n  self.State['f'] = [print]", "actor.star:1:1: in Update: State: f: a builtin_function_or_method is not plain data"},
		{"def Update(self):\n  self.Position = (1, 1)\n  self.Nme", "actor.star:3:7: no field Nme; did you mean Name?"},
		{"seen = []\ndef Update(self): seen.append(1)", "frozen"},
		{"x = Find('Actor')", "do this in Start(self)"},
		{"def Update(self): Editor.Save('x.scene.json')", "Editor is for editor scripts"},
		{"def Update(self): Game.Stop()", "Game.Stop is for editor scripts"},
		{"def Update(self): self.AddComponent('Probe').Rang.Add(lambda a, b: 0)", "top level of the script"},
		{"def Update(self): Send('x')\ndef OnMessage(self, m, v): Send(m)", "sets itself off without end"},
		{"def Update(self):\n  while True: pass", "stopped after 10000000 steps"},
		{"load('../outside.star', 'x')", "outside the project folder"},
		{"load('link/outside.star', 'x')", "outside the project folder"},
		{"def Update(self): self.File = '../outside.star'", "outside the project folder"},
		{"def Update(self): self.AddComponent('Sprite', Image = 'link/a.png')", "outside the project folder"},
		{"def Update(self): self.AddComponent('Tilemap', MoreTilesets = ['../a.png 2x2'])", "outside the project folder"},
		{"def Update(self): Instantiate('../a.prefab.json')", "outside the project folder"},
		{"def Update(self): Instantiate('leaky.prefab.json')", "outside the project folder"},
	} {
		b := scripted(t, test[0], "../outside.star", "x = 1", "../a.prefab.json", `{"name": "A"}`,
			"leaky.prefab.json", `{"name": "A", "components": {"Sprite": {"Image": "../a.png"}}}`)
		if err := os.Symlink(filepath.Dir(b.dir), filepath.Join(b.dir, "link")); err != nil {
			t.Fatal(err)
		}
		b.fails("Game.Start(); Game.Step()", test[1])
		if actor := b.Scene.Find("Actor"); b.Game.Playing() != b.Game.Paused() || b.Scene.Clock != 0 || actor.Position().X != 0 || len(actor.Components()) != 1 {
			t.Errorf("%s: the failed step was not taken back and paused", test[0])
		}
	}
}

func TestProblemsRunNothing(t *testing.T) {
	b := scripted(t, "", "bad.star", "x = = 1", "../outside.star", "")
	component := scene.Get[*Script](b.Scene.Find("Actor"))
	for _, test := range [][2]string{
		{"print('ran'); fail()", ""},
		{"def Update(self):\n  Fnd('x')", "actor.star:2:3: no name Fnd; did you mean Find?"},
		{"load('bad.star', 'x')", "bad.star:1:"},
		{"load('gone.star', 'xx')", "actor.star:1:6: cannot load gone.star: gone.star: no such file"},
		{"load('actor.star', 'x')", "loads itself"},
		{"def update(self): pass", "write it as Update(self)"},
		{"def OnMessage(self, m): pass", "write it as OnMessage(self, message, value)"},
		{"def update(a): pass\ndef Update(self): update(1)", ""},
	} {
		b.write("actor.star", test[0])
		if got := component.Problems(); (got == nil) != (test[1] == "") || !strings.Contains(fmt.Sprint(got), test[1]) {
			t.Errorf("%s\ngave %v, want %s", test[0], got, test[1])
		}
	}
	b.run(`Send("x"); s.File = "../outside.star"`)
	if got := fmt.Sprint(component.Problems()); !strings.Contains(got, "outside the project folder") || b.said() != nil {
		t.Errorf("got %v, and printed %q", got, b.said())
	}
	b.fails("Game.Start()", "outside the project folder")
}

func TestReloadIsOnTheTimeline(t *testing.T) {
	b := scripted(t, "load('rate.star', 'rate')\ndef Update(self): self.State['n'] = self.State.get('n', 0) + rate", "rate.star", "rate = 1")
	reload := func(source string) (bool, error) { return scripting.Reload(b.Game, b.write("rate.star", source)) }
	b.run("Game.Start(); Game.Step(10)")
	for _, broken := range []string{"rate = = 2", "rate = 1 // 0", "other = 2"} {
		if changed, err := reload(broken); changed || err == nil {
			t.Errorf("%s: got %v, %v", broken, changed, err)
		}
	}
	b.run("Game.Step(10); eq(s.State['n'], 20)")
	if changed, err := reload("rate = 100"); !changed || err != nil {
		t.Fatal(changed, err)
	}
	b.run("Game.Step(5); end = Game.Hash(); Game.Rewind(3); eq(s.State['n'], 220); Game.Rewind(7); eq(s.State['n'], 15)")
	if err := b.Game.Seek(25); err != nil {
		t.Fatal(err)
	}
	b.run("eq(Game.Hash(), end); Game.Rewind(20); Game.Step(1); eq(s.State['n'], 6)")
	if changed, err := scripting.ReloadAll(b.Game); !changed || err != nil {
		t.Fatal(changed, err)
	}
	b.run("Game.Step(1); eq(s.State['n'], 106); Game.Stop(keep = True)")
	b.write("rate.star", "rate = 7")
	b.run("Game.Start(); Game.Step(1); eq(s.State['n'], 7)")
}

func TestPrintIsNotRepeatedByARewind(t *testing.T) {
	b := scripted(t, "def Start(self): print('start')\ndef Update(self): print(Time.Steps)")
	b.run("Game.Start(); Game.Step(3); Game.Rewind(1); Game.Step(1)")
	if want := []string{"start", "1", "2", "3", "3"}; !slices.Equal(b.said(), want) {
		t.Errorf("printed %q, want %q", b.said(), want)
	}
}

func TestScriptsSpawnListenAndTalk(t *testing.T) {
	const hive = `
def Start(self):
    self.State.update(rings = [], deaths = 0)
    self.AddComponent("Probe", Every = 3).Rang.Add(rang)

def rang(self, sender, value):
    self.State["rings"].append(value.Step)
    Instantiate("bee.prefab.json", at = (Random.Int(0, 9), 0))

def OnMessage(self, message, value):
    self.State["deaths"] += value[0]
`
	const bee = `
def Update(self):
    x, y = self.Position
    self.Position = (x + Math.Sin(Time.Seconds), y + Input.Way[1])
    if Random.Chance(0.1):
        Send("died", (1, self.Entity))
        self.Destroy()
`
	b := scripted(t, hive, "bee.star", bee, "bee.prefab.json", `{"name": "Bee", "components": {"Script": {"File": "bee.star"}}}`)
	b.run("Game.Start()")
	hashes, dice := []uint64{b.Game.Hash()}, rand.New(rand.NewPCG(3, 4))
	for range 300 {
		b.run([]string{"Game.Hold('Up')", "Game.Hold()", "Send('died', [0])"}[dice.IntN(3)] + "; Game.Step()")
		hashes = append(hashes, b.Game.Hash())
	}
	b.run(`eq(s.State["rings"], list(range(3, 301, 3))); eq(s.State["deaths"] + len(Editor.Entities) - 1, 100); eq(s.State["deaths"] > 80, True)`)
	for range 40 {
		step := dice.IntN(len(hashes))
		if err := b.Game.Seek(step); err != nil || b.Game.Hash() != hashes[step] {
			t.Fatalf("step %d differs after a rewind: %v", step, err)
		}
	}
}

func BenchmarkStepOf10000Scripts(t *testing.B) {
	for _, test := range [][2]string{
		{"idle", "def Start(self): pass"},
		{"counting", "def Start(self): self.State['n'] = 0\ndef Update(self): self.State['n'] += 1"},
		{"moving", "def Start(self): self.State = {'way': 1, 'n': 0}\ndef Update(self):\n  state = self.State\n  state['n'] += 1\n  x, y = self.Position\n  self.Position = (x + state['way'] * Time.Delta, y)"},
	} {
		t.Run(test[0], func(t *testing.B) {
			b := scripted(t, test[1])
			b.run("for _ in range(9999): Spawn('x').AddComponent('Script', File = 'actor.star')\nGame.Start()")
			t.ReportAllocs()
			for t.Loop() {
				if err := b.Game.Step(1); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
