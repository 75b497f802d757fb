package shell

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/app/settings"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

const batScript = `Field("TopSpeed: float 0..20 = 4", "Tiles a second.")
def Start(self):
    self.State = {"mood": "100%s ##calm", "seen": [7, 8]}
def Update(self):
    if self.TopSpeed == 13:
        chase(self, None)
def chase(self, target):
    target.Position
`

// writer is a user whose text editor is a program that notes its arguments.
type writer struct {
	user
	program string
}

// newWriter opens a scene with two entities, Bat and Rat, that run bat.star.
func newWriter(t *testing.T) writer {
	w := writer{openScene(t, `{"entities": [{"name": "Bat", "components": {"Script": {"File": "bat.star"}}},
		{"name": "Rat", "components": {"Script": {"File": "bat.star"}}}, {"name": "Big Imp", "components": {"Script": {}}}]}`), filepath.Join(t.TempDir(), "editor")}
	w.write("bat.star", batScript)
	w.must(os.WriteFile(w.program, []byte("#!/bin/sh\nprintf '[%s]' \"$@\" > \"$0.opened\"\n"), 0o700))
	running.Call(func() { running.settings.TextEditor = w.program + " {file} {line}:{column}" })
	t.Cleanup(func() { running.Call(func() { running.settings.TextEditor = "" }) })
	return w
}

// mustOpen waits for the text editor to be started on a place.
func (w writer) mustOpen(name, place string) {
	w.Helper()
	want := "[" + w.path(name) + "][" + place + "]"
	w.eventually("the text editor open "+want, func() bool {
		got, _ := os.ReadFile(w.program + ".opened") // It may not be there yet.
		return string(got) == want
	})
	w.must(os.Remove(w.program + ".opened"))
}

func scriptOn(name string) *scripting.Script { return scene.Get[*scripting.Script](entity(name)) }

func TestNewScriptMakesAFileAndOpensIt(t *testing.T) {
	w := newWriter(t)
	w.click("row Big Imp", "Makes a file for this entity", "Create")
	w.mustOpen("big_imp.star", "1:1")
	assertEqual(w.user, "the entity's file", w.path("big_imp.star"), func() string { return string(scriptOn("Big Imp").File) })
	w.mustSee("How many tiles it moves")

	w.click("New Script…")
	w.typeText("bat")
	w.keys("Return")
	w.mustSee("Create")
	w.keys("ctrl+a")
	w.typeText("-x $(a); b")
	w.keys("Return")
	w.mustOpen("-x $(a); b.star", "1:1")
	if w.read("bat.star") != batScript || w.read("-x $(a); b.star") != scripting.Template {
		t.Error("the old script must stay, and the new one hold the template")
	}
}

func TestAScriptOpensFromTheProjectAndTheInspector(t *testing.T) {
	w := newWriter(t)
	w.doubleClickAt(w.at("bat.star"))
	w.mustOpen("bat.star", "1:1")
	w.write("bat.star", "\ndef Start(self): self.GetComponent('Helth')")
	w.click("row Bat", "Edit Script")
	w.mustOpen("bat.star", "2:36")
}

func TestAMissingTextEditorIsAskedFor(t *testing.T) {
	w := newWriter(t)
	running.Call(func() { running.settings.TextEditor = w.program + "-gone" })
	w.click("row Bat", "Edit Script", "Save")
	w.mustSee("Save")
	w.click("editor command")
	w.keys("ctrl+a")
	command := w.program + " {file} +{line}"
	w.copyText(command)
	w.keys("ctrl+v", "Return")
	w.mustOpen("bat.star", "+1")
	if saved, err := settings.Load(); err != nil || saved.TextEditor != command {
		t.Errorf("the settings hold %q, %v", saved.TextEditor, err)
	}

	w.must(os.WriteFile(w.program, []byte("#!/bin/sh\nexit 3\n"), 0o700))
	w.click("Edit Script")
	w.mustSee("editor: exit status 3")
}

func TestAnErrorInTheConsoleOpensAtItsLine(t *testing.T) {
	w := newWriter(t)
	w.must(w.inConsole(`Find("Rat").GetComponent("Script").TopSpeed = 13`))
	w.keys("F5")
	w.eventually("the game pause", func() bool { return inEditor(running.Editor.Game.Paused) })
	const cause = "bat.star:8:11: NoneType has no .Position field or method (on Rat)"
	w.doubleClickAt(w.at(cause)) // In the status bar.
	w.mustOpen("bat.star", "8:11")
	w.doubleClickAt(w.at("  at bat.star:8:11 in chase"))
	w.mustOpen("bat.star", "8:11")
	assertEqual(w.user, "whether the Console shows the cause, though not all of the error fits", true, func() bool {
		return slices.ContainsFunc(seen.controls, func(c control) bool { return c.name == cause })
	})
	w.xdo("click", "--repeat", 5, 5)
	w.doubleClickAt(w.at(`      self = <Script "Rat">`))
	w.mustOpen("bat.star", "6:14")
}

func TestTheConsolesFilterHasArrowKeys(t *testing.T) {
	w := newWriter(t)
	running.Call(func() {
		running.focus = "Console"
		for i := range 200 {
			running.Editor.Log.Print(fmt.Sprint("bat.star:", i+1, ": ", []string{"odd", "even"}[i%2]))
		}
	})
	w.click("Shows only the entries")
	w.typeText("even")
	w.mustSee("bat.star:2: even")
	w.keys("Down", "Down", "Return")
	w.mustOpen("bat.star", "6:1")
	w.click("Shows only the entries")
	w.keys("Up")
	w.mustSee("bat.star:200: even")
	w.keys("Escape")
}

func TestTheInspectorEditsAScriptsFieldsAndShowsItsState(t *testing.T) {
	w := newWriter(t)
	own := func(name string) func() string {
		return func() (values string) {
			for _, p := range scriptOn(name).Fields {
				values += p.Name + "=" + p.Value
			}
			return values
		}
	}
	w.click("row Bat")
	w.fill("Top Speed value", "6.5")
	assertEqual(w.user, "the bat's fields", "TopSpeed=6.5", own("Bat"))
	assertEqual(w.user, "the rat's fields", "", own("Rat"))
	w.clickHolding("ctrl", w.at("row Rat"))
	w.fill("Top Speed value", "2")
	assertEqual(w.user, "the rat's fields", "TopSpeed=2", own("Rat"))
	w.keys("ctrl+z")
	assertEqual(w.user, "the bat's fields after Undo", "TopSpeed=6.5", own("Bat"))

	w.click("row Bat")
	w.mustNotSee("mood = ")
	w.keys("F5")
	w.mustSee(`mood = "100%s ##calm"`)
	w.mustNotSee("1 = 8")
	w.click("seen = [7, 8]")
	w.mustSee("1 = 8")
	w.keys("F5")
	w.write("bat.star", strings.Replace(batScript, "\n", "\nField('Lives: int')\n", 1))
	w.click("row Rat")
	w.mustSee("Lives value")
}

func TestTheFileDialogHasArrowKeys(t *testing.T) {
	u := openScene(t, blankLevel)
	u.must(os.Mkdir(u.path("caves"), 0o700))
	for i := range 40 {
		u.write(fmt.Sprintf("caves/cave%02d.scene.json", i), blankLevel)
	}
	u.keys("ctrl+o", "Down", "Return", "Up")
	u.mustSee("cave39.scene.json")
	u.keys("Up", "Return")
	assertEqual(u, "the title", "cave38.scene.json", running.Editor.Title)
	u.keys("ctrl+o")
	u.typeText("cave1")
	u.keys("Down", "Down", "Return")
	assertEqual(u, "the title", "cave11.scene.json", running.Editor.Title)

	// With no arrow key, Enter takes what was typed, though it matches files that are there.
	u.keys("ctrl+shift+s")
	u.typeText("cave2")
	u.keys("Return")
	assertEqual(u, "the title", "cave2.scene.json", running.Editor.Title)
}

func TestFindObjectsOpensOverNoPanel(t *testing.T) {
	u := openScene(t, blankLevel)
	u.keys("ctrl+f")
	area := inEditor(func() image.Rectangle { return running.view.Frame().Area })
	if title := u.box("title bar"); !title.In(area) || title.Max.X > area.Min.X+area.Dx()/2 {
		t.Errorf("its title bar is at %v, which is not in the left half of the Scene view, %v", title, area)
	}
}
