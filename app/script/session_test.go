package script

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestARunIsOneUndoStepOrNone(t *testing.T) {
	b := newBench(t)
	b.run(`a = Spawn("A"); Spawn("B", at = (1, 1)); a.Name = "C"`)
	b.fails(`Spawn("D"); a.Name = "E"; fail()`, "fail")
	b.run(`eq([e.Name for e in Editor.Entities], ["C", "B"])`)
	b.Undo()
	if b.Scene.Count() != 0 {
		t.Errorf("one undo left %d entities", b.Scene.Count())
	}
}

func TestInAFileEachCallIsAnUndoStep(t *testing.T) {
	b := newBench(t, "lib/a.star", `load("b.star", "n")`+"\ndef make(): Spawn(n); Spawn(n)", "lib/b.star", "\ufeffn = 'x'\r\n")
	path := b.write("main.star", `load("lib/a.star", "make")`+"\nSpawn('one', at = (1, 1))\nEditor.Batch(make)\nmake()")
	if err := b.console.RunFile(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{4, 3, 1, 0} {
		b.Undo()
		if b.Scene.Count() != want {
			t.Fatalf("%d entities, want %d", b.Scene.Count(), want)
		}
	}
	b.write("loop.star", `load("loop.star", "x")`)
	b.fails(`load("loop.star", "x")`, "loop.star loads itself")
}

func TestTheConsolePrintsValuesAndRemembers(t *testing.T) {
	b := newBench(t)
	b.console.History = nil
	for _, line := range []string{"x = 2", "x + 1", "print(_ * 2)", " ", "x = 2", `"a"`} {
		b.run(line)
	}
	if want := []string{"3", "6", `"a"`}; !slices.Equal(b.said(), want) {
		t.Errorf("printed %q, want %q", b.said(), want)
	}
	if want := []string{"x + 1", "print(_ * 2)", "x = 2", `"a"`}; !slices.Equal(b.console.History, want) {
		t.Errorf("history %q, want %q", b.console.History, want)
	}
	for source, want := range map[string]bool{"x = 1": false, "": false, "x = = 1": false, "f(1,": true, "if x:": true, "if x:\n  y": true, "if x:\n  y\n": false} {
		if Unfinished(source) != want {
			t.Errorf("Unfinished(%q) is not %v", source, want)
		}
	}
}

func TestWhatDoesNotEndIsStopped(t *testing.T) {
	b := newBench(t)
	b.fails("def f(): f()\nf()", "calls nest more than 10000 deep")
	b.fails("def f(): Editor.Batch(f)\nf()", "nest more than 200 deep")
	b.console.Budget = Budget{Steps: 100_000}
	b.fails("while True: Spawn('x')", "Console:1:")
	b.run("eq(Editor.Entities, [])")
	b.console.Budget = Budget{Time: time.Millisecond}
	b.fails("Game.Start(); Game.Step(1000000000)", "stopped after 1ms")
	b.console.Budget = Budget{Memory: 8 << 20, Time: time.Minute}
	b.fails("x = []\nwhile True: x.append([0] * 100)", "over 8 MB of memory")
	b.console.Budget = Budget{}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if err := b.console.Run(ctx, "while True: pass"); err == nil || !strings.Contains(err.Error(), "interrupted") {
		t.Errorf("got %v", err)
	}
}

func TestAnEditorScriptHearsEventsButNotReplays(t *testing.T) {
	newBench(t).run(`
		p = Spawn("Bell").AddComponent("Probe", Every = 2)
		heard = []
		def hear(sender, value): heard.append((sender, value.Step))
		p.Rang.Add(hear); p.Rang.Add(hear)
		Game.Start(); Game.Step(5); Game.Rewind(1)
		p.Rang.Remove(hear); Game.Step(5)
		eq(heard, [(p, 2), (p, 4)])`)
}

func TestComplete(t *testing.T) {
	b := newBench(t)
	b.run(probe + "; all = [e]")
	version := b.Scene.Version()
	for before, want := range map[string]string{
		"x = spa":           "Spawn",
		"m.SetT":            "SetTile SetTileName SetTurn",
		"print(Game.Rew":    "Rewind",
		"TileTurn.Turn1":    "Turn120 Turn180",
		"TileTurn.Mirror.F": "FlippedX FlippedY",
		`Spawn("a)").AddComponent("Tilemap").Wid`: "Width",
		`FindAll("Probe")[0].Rang.`:               "Add Remove",
		"Editor.Selected.Children[0].Nam":         "Name",
		"all[0].Nam":                              "Name",
		"p.Cast(1, 2).":                           "Cell Entity Mood",
		`e.GetComponent("prob`:                    "Probe",
		`Find('Th`:                                "Thing",
		`print("Spa`:                              "",
		"nothing.":                                "",
		"1.":                                      "",
		").":                                      "",
	} {
		start, found := b.console.Complete(before)
		var texts []string
		for _, c := range found {
			texts = append(texts, c.Text)
			if !strings.HasPrefix(strings.ToLower(c.Text), strings.ToLower(before[start:])) {
				t.Errorf("%q: %s does not finish %q", before, c.Text, before[start:])
			}
		}
		if got := strings.Join(texts, " "); got != want {
			t.Errorf("%q gave %q, want %q", before, got, want)
		}
	}
	if b.Scene.Version() != version {
		t.Error("completing changed the scene")
	}
}

func BenchmarkMillionSetTiles(t *testing.B) {
	t.ReportAllocs()
	for t.Loop() {
		b := newBench(t)
		path := b.write("fill.star", `
m = Spawn("Level").AddComponent("Tilemap", Tiles = ["." * 1000] * 1000)
for y in range(1000):
    for x in range(1000):
        m.SetTile(x, y, (x + y) % 7)`)
		if err := b.console.RunFile(t.Context(), path); err != nil {
			t.Fatal(err)
		}
	}
}
