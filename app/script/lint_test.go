package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

func TestMistakesAreFoundWithoutRunning(t *testing.T) {
	for body, want := range map[string]string{
		`self.GetComponent("Helth")`:                       "actor.star:4:21: no component Helth; did you mean Health?",
		`other.GetComponent(type = "Helth")`:               "did you mean Health?",
		`FindAll("Helth")`:                                 "did you mean Health?",
		`self.GetComponent("Health").Currnet`:              "no field Currnet",
		"h = Find('A').GetComponent('Sprite')\n  h.Imag":   "5:4: no field Imag; did you mean Image?",
		`[s.Imag for s in FindAll("Sprite")]`:              "did you mean Image?",
		`self.Entity.Children[0].Nme`:                      "did you mean Name?",
		`self.Speedd = 1`:                                  "did you mean Speed?",
		`self.AddComponent("Sprite", Imag = "a.png")`:      "did you mean Image?",
		`self.AddComponent("Tilemap", Shape = "Hx")`:       "Shape: ",
		`Spawn("A", parnt = None)`:                         "parent",
		`Input.Held("Jmp")`:                                "did you mean Jump?",
		`Time.Delt`:                                        "did you mean Delta?",
		`TileTurn.Turn9`:                                   "did you mean Turn90?",
		`Game.Stop()`:                                      "is for editor scripts",
		"pass\nload('lib.star', 'helpr')":                  "lib.star has no name helpr; did you mean helper?",
		"pass\nload('typo.star', 'f')":                     "typo.star:1:26: no component Helth",
		"Time.Delt\n  Time.Scal":                           "Delta?\nactor.star:5:7: no field Scal",
		`self.Speed + self.Position[0] + self.State.get()`: "",
		`Find("A").GetComponent("Script").Anything`:        "",
		`self.GetComponent("health")`:                      "",
		`self.GetComponent("Hel" + "th").Anything`:         "",
		`Game.Scene.endswith("a"), Game.Values.get("a")`:   "",
		"x = Find('A')\n  x = 'a'\n  x.upper()":            "",
		"Time = 'a'\n  Time.upper()":                       "",
		"for e in [1]: pass\n  e = Find('A')\n  e.Nme":     "",
		`hasattr(self, "Extra") and self.Extra`:            "",
		"Game.Bind('Dash', 'Q')\n  Input.Held('Dash')":     "",
		`Input.Held("Glide")`:                              "",
		"size({})\ndef size(self): return self.keys()":     "",
		"pass\nload('lib.star', h = 'helper')":             "",
	} {
		b := scripted(t, "Field('Speed: int')\n\ndef Start(self, other = None):\n  "+body,
			"lib.star", "def helper(self): return self.Anything", "typo.star", "def f(e): e.GetComponent('Helth')",
			"binder.star", "def Start(self): Game.Bind('Glide', 'G')")
		b.run(`Spawn("Binder").AddComponent("Script", File = "binder.star")`)
		if got := b.problems(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngave %q, want %q", body, got, want)
		}
	}
}

// Every name that dir finds on a real value must pass the check, and for a class, a made-up name must not.
func TestTheCheckAgreesWithRealValues(t *testing.T) {
	b := newBench(t)
	owners := map[string][]string{}
	for _, c := range field.Classes() {
		if c.Global() != nil {
			owners[c.Name] = scripting.MemberNames(c.GoType)
		}
	}
	for _, c := range scene.Types() {
		if b.console.Run(t.Context(), fmt.Sprintf("Spawn(%q).AddComponent(%[1]q)", c.Name)) == nil {
			owners[fmt.Sprintf("Find(%q).GetComponent(%[1]q)", c.Name)] = scripting.MemberNames(c.GoType)
		}
	}
	var lines []string
	for _, owner := range slices.Sorted(maps.Keys(owners)) {
		for _, name := range owners[owner] {
			b.Editor.Log.Clear()
			path := owner + "." + name
			// Some members cannot be read in an empty scene.
			if b.console.Run(t.Context(), fmt.Sprintf("for name in dir(%s): print(%q + '.' + name)", path, path)) == nil {
				lines = append(append(lines, path), b.said()...)
			}
		}
	}
	if len(lines) < 2000 {
		t.Fatalf("only %d names were tried", len(lines))
	}
	wt.OK(t, errors.Join(scripting.Check(b.Scene, field.Path(b.write("all.star", strings.Join(lines, "\n"))))...))
	for owner := range owners {
		found := scripting.Check(b.Scene, field.Path(b.write("wrong.star", owner+".Nonsense")))
		if len(found) != 1 && !strings.Contains(owner, `"Script"`) {
			t.Errorf("%s.Nonsense gave %v", owner, found)
		}
	}
}
