package script

import (
	"fmt"
	"os"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

func (b *bench) problems() string {
	var causes []string
	for _, problem := range scene.Get[*Script](b.Scene.Find("Actor")).Problems() {
		causes = append(causes, problem.Cause)
	}
	return strings.Join(causes, "\n")
}

func TestEachTypeOfFieldHasADefaultAndTakesAValue(t *testing.T) {
	for _, test := range []struct{ row, first, given string }{
		{"int 1..9 = 3", "3", "9"},
		{"float = 2", "2.0", "0.25"},
		{"bool", "False", "True"},
		{"string = Hi there", `"Hi there"`, `"100% \"a\"\nb"`},
		{"color = #FF8000", `"#FF8000"`, `"#102030"`},
		{"file", "None", `"actor.star"`},
		{"point", "(0.0, 0.0)", "(1.5, -2.0)"},
		{"object", "None", `Find("Other")`},
		{"list of int", "[]", "[1, 2]"},
		{"Direction = South", `"South"`, `"North"`},
	} {
		t.Run(test.row, func(t *testing.T) {
			b := scripted(t, fmt.Sprintf("Field(%q)\ndef Start(self): self.State['seen'] = self.X", "X: "+test.row))
			b.run(`Project.DefineEnum("Direction", ["North", "South"]); Spawn("Other")`)
			b.run("eq(s.X, " + test.first + ")")
			b.run("s.X = " + test.given)
			wt.Equal(t, b.Undo(), true)
			b.run("eq(s.X, " + test.first + "); s.X = " + test.given)
			b.run(`Editor.Save("a.scene.json")`)
			b.run(`Editor.Open("a.scene.json")`)
			b.run(`Game.Start(); eq(Find("Actor").GetComponent("Script").State["seen"], ` + test.given + ")")
			wt.Equal(t, b.problems(), "")
		})
	}
}

func TestAFieldOfAClassHasItsMembers(t *testing.T) {
	b := scripted(t, "Field('Drop: Loot')")
	b.run(`Project.DefineClass("Loot", ["gold: int = 5", "gems: int = 1"]); eq(s.Drop["gold"], 5)`)
	b.run(`s.Drop = {"gold": 7}; eq((s.Drop["gold"], s.Drop["gems"]), (7, 1))`)
}

func TestFieldsRewindAndCountInTheHash(t *testing.T) {
	b := scripted(t, "Field('Lives: int 0..9 = 9')\ndef Update(self): self.Lives -= 1")
	b.run(`Game.Start(); first = Game.Hash(); Game.Step(2); then = Game.Hash(); Game.Step(3); eq(s.Lives, 4)
Game.Rewind(3); eq((s.Lives, Game.Hash()), (7, then))`)
	b.fails("Game.Step(8)", "actor.star:2:23: Lives: ")
	b.run("Game.Stop(); eq(s.Lives, 9); s.Lives = 8; Game.Start(); eq(Game.Hash() == first, False)")
}

func TestStoredValuesOutlastChangesToTheScript(t *testing.T) {
	b := scripted(t, "Field('Speed: int = 1')")
	b.run("s.Speed = 7")
	for _, test := range []struct{ source, problem, reads string }{
		{"Field('Speed: float = 1')", "", "7.0"},
		{"Field('Speed: int 0..5 = 1')", "Speed: ", ""},
		{"Field('Sped: int')", "actor.star has no field Speed; did you mean Sped?", ""},
		{"Field('Speed: int'", "actor.star:1:", ""},
		{"Field('Speed: int = 2')", "", "7"},
	} {
		b.write("actor.star", test.source)
		if got := b.problems(); !strings.HasPrefix(got, test.problem) || test.problem == "" && got != "" || strings.Contains(got, "\n") {
			t.Errorf("%s gave %q, want %q", test.source, got, test.problem)
		}
		if test.reads == "" {
			b.fails("s.Speed", "Speed")
		} else {
			b.run("eq(s.Speed, " + test.reads + ")")
		}
	}
}

func TestAValueCanBeRenamedAfterItsField(t *testing.T) {
	b := scripted(t, "Field('Speed: int')")
	b.run("s.Speed = 7")
	b.write("actor.star", "Field('Pace: int')")
	fields := scene.Get[*Script](b.Scene.Find("Actor")).Editor()
	old, _ := fields.Find("Speed")
	wt.OK(t, fields.Rename(old, "Pace"))
	b.run("eq(s.Pace, 7)")
	wt.Equal(t, b.problems(), "")
}

func TestFieldsComeBackWithASavedGame(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	b := scripted(t, `Field("Lives: int = 9")
def OnMessage(self, message, value):
    Game.Save(1) if message == "save" else Game.Continue(1)`)
	b.run(`Editor.Save("a.scene.json")`)
	b.run(`Game.Start(); s.Lives = 5; Send("save"); Game.Step(2); s.Lives = 1; Send("continue"); Game.Step(60)
eq(Find("Actor").GetComponent("Script").Lives, 5)`)
}

func TestFieldsFollowPrefabsCopiesAndRenamedValues(t *testing.T) {
	b := scripted(t, "Field('Friend: object')\nField('Way: Direction')\nField('Speed: int')", "bat.prefab.json",
		`{"name": "Bat", "components": {"Script": {"File": "actor.star", "Fields": ["Speed: int = 4"]}}}`)
	b.run(`Project.DefineEnum("Direction", ["North", "South"])
s.Friend = Spawn("Pet", s.Entity)
s.Way = "South"`)
	b.run(`Project.RenameValue("Direction", "South", "Down"); eq(s.Way, "Down")`)
	b.run(`copy = s.Entity.Duplicate(); eq(copy.GetComponent("Script").Friend == copy.Children[0], True)`)
	b.run(`bat = Instantiate("bat.prefab.json").GetComponent("Script"); bat.Way = "Down"; Editor.Save("a.scene.json")`)
	b.write("bat.prefab.json", `{"name": "Bat", "components": {"Script": {"File": "actor.star", "Fields": ["Speed: int = 55"]}}}`)
	b.run(`Editor.Open("a.scene.json")`)
	b.run(`bat = Find("Bat").GetComponent("Script"); eq((bat.Speed, bat.Way), (55, "Down"))`)
}

func TestAReloadBringsItsFieldsAndARewindTakesThemBack(t *testing.T) {
	const update = "\ndef Update(self): self.State['sum'] = self.State.get('sum', 0) + self.Step"
	b := scripted(t, "Field('Step: int = 1')"+update)
	b.run("Game.Start(); Game.Step(3)")
	wt.Must(scripting.Reload(b.Game, b.write("actor.star", "Field('Step: int = 10')"+update)))
	b.run(`Game.Step(2); eq(s.State, {"sum": 23}); Game.Rewind(3); eq((s.State, s.Step), ({"sum": 2}, 1))`)
}

func TestABadDeclarationIsRefusedWithItsPlace(t *testing.T) {
	for source, want := range map[string]string{
		"Field('Top Speed: float')":             "1:1: Field: \"Top Speed\" cannot follow self",
		"Field('Position: point')":              "self already has a Position",
		"Field('A: int')\nField('A: int')":      "2:1: Field: A is declared twice",
		"Field('A: flot')":                      "flot",
		"Field('A: int 0..3 = 9')":              "1:1: Field: ",
		"ROW = 'A: int'\nField(ROW)":            "written out in quotes",
		"Field()":                               "written out in quotes",
		"Field('A: int\\nB: int')":              "one field at a time",
		"def Start(self):\n  Field('A: int')":   "2:3: a field is declared on a line of its own",
		"for n in ['A: int']:\n  Field('A')\n#": "2:3: a field is declared on a line of its own",
	} {
		b := scripted(t, source)
		if got := b.problems(); !strings.Contains(got, want) {
			t.Errorf("%s\ngave %q, want %q", source, got, want)
		}
		b.fails("Game.Start()", want)
	}
	b := scripted(t, "def Field(a, b, c): return a\ndef Start(self): self.State['a'] = Field(1, 2, 3)")
	b.run(`Game.Start(); eq(s.State, {"a": 1})`)
}

func TestAFileFieldStaysInTheProject(t *testing.T) {
	b := scripted(t, "Field('Loot: file')\ndef Start(self): self.Loot = '../a.prefab.json'")
	b.fails("Game.Start()", "outside the project folder")
}

func TestNewScriptWritesATemplateThatPlaysAndReplacesNothing(t *testing.T) {
	b := scripted(t, "Field('Old: int')")
	b.run("s.Old = 1")
	wt.Equal(t, b.FreeScriptName(b.Scene.Find("Actor")), "actor2.star")
	b.run(`Editor.NewScript("foes/bat", "Actor"); eq(s.File, "foes/bat.star")`)
	wt.Equal(t, b.problems(), "")
	b.run(`Game.Start(); Game.Hold("Right"); Game.Step(30); eq((int(s.Position[0] + .5), s.State), (2, {"steps": 30})); Game.Stop()`)
	wt.Equal(t, b.Undo(), true)
	b.run(`eq((s.File, s.Old), ("actor.star", 1))`)
	for name, want := range map[string]string{
		"actor": "already there", "ACTOR.star": "already there", " ": "needs a name", "foes/": "needs a name",
		"../out": "outside the project folder", "a?b": "do not allow", "a?/b": "do not allow", "actor.star/b": "not a directory",
	} {
		b.fails(fmt.Sprintf("Editor.NewScript(%q)", name), want)
	}
	wt.Equal(t, string(wt.Must(os.ReadFile(b.dir+"/actor.star"))), "Field('Old: int')")
}
