package shell

import (
	"fmt"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/play"
)

func openConsole(t *testing.T) user {
	u := openScene(t, family)
	running.Call(func() { running.focus = "Console" })
	u.waitUntilIdle()
	return u
}

func TestConsoleRunsRecallsAndCompletes(t *testing.T) {
	u := openConsole(t)
	u.click("script line")
	u.typeText("spa\t")
	u.typeLines("(\"N\").Name\n")
	u.mustSee(`"N"`)
	u.keys("Up", "Return")
	u.assertTree("A(A1 A2) B C N N")
	u.typeLines("for n in [6]:\n")
	u.keys("Tab")
	u.typeLines("print(n * 7)\n")
	u.mustNotSee("42")
	u.keys("Return")
	u.mustSee("42")
	u.copyText("if True:\r\n    Find(\"B\").Destroy()\r\n")
	u.keys("ctrl+v", "Return")
	u.assertTree("A(A1 A2) C N N")
	u.typeLines("nonsense\n")
	assertEqual(u, "the last level", play.Failure, func() play.LogLevel {
		lines := running.Editor.Log.Lines
		return lines[len(lines)-1].Level
	})
}

func TestConsoleListsTheLog(t *testing.T) {
	u := openConsole(t)
	say := func(level play.LogLevel, text string) {
		running.Call(func() { running.Editor.Log.Add(level, text) })
		u.waitUntilIdle()
	}
	running.Call(func() {
		for i := range 5000 {
			running.Editor.Log.Print(fmt.Sprint("note ", i))
		}
	})
	say(play.Failure, "it broke\nat 100%s")
	u.moveTo(u.at("at 100%s"))
	u.xdo("click", "--repeat", 3, 4)
	say(play.Warning, "also\nlater")
	u.mustNotSee("later")
	u.click("Shows or hides messages.")
	u.mustSee("it broke", "later")
	u.click("Shows or hides messages.", "Shows only the entries")
	u.typeText("BROKE")
	u.click("Copy")
	assertEqual(u, "the clipboard", "it broke\nat 100%s\n", imgui.ClipboardText)
	u.click("Shows only the entries")
	u.keys("Escape")
	u.click("Clear")
	assertEqual(u, "the entries", 0, func() int { return len(running.Editor.Log.Lines) })
}

func TestRebindingControls(t *testing.T) {
	u := openScene(t, family)
	t.Cleanup(func() { running.Call(running.controls.Close) })
	wantBound := func(action, buttons string) {
		u.Helper()
		assertEqual(u, action+"'s buttons", buttons, func() string {
			bound, err := running.Editor.Game.Bindings(action)
			if err != nil {
				return "no such action"
			}
			return strings.Join(bound, ", ")
		})
	}
	u.click("Game menu", "Controls…", "Takes Space off Jump.", "Adds a button to Jump")
	u.keys("F5")
	assertEqual(u, "playing", false, running.Editor.Game.Playing)
	u.click("Adds a button to Jump")
	u.xdo("click", 2)
	u.click("Adds a button to Jump")
	u.xdo("click", 4)
	u.click("Adds a button to Jump")
	u.keys("Escape")
	u.click("Picks a button for Jump")
	u.typeLines("left bump\n")
	wantBound("Jump", "Pad A, F5, Mouse Middle, Mouse Wheel Up, Left Bumper")
	u.fill("new action", "jump")
	u.mustSee("there is already an action named jump")
	u.click("new action")
	u.keys("ctrl+a")
	u.typeLines("Dash\n")
	u.click("Adds a button to Dash")
	u.keys("q")
	u.click("Reset to Defaults")
	wantBound("Jump", "Space, Pad A")
	wantBound("Dash", "Q")
	u.click("Removes the action Dash")
	wantBound("Dash", "no such action")
	u.keys("ctrl+z", "ctrl+s")
	if saved := u.read("tilewright.project.json"); !strings.Contains(saved, "Dash") {
		t.Errorf("the project file lacks the new action:\n%s", saved)
	}
}

// typeLines presses Enter for each line break, which xdotool would type as another key.
func (u user) typeLines(text string) {
	u.Helper()
	for line := range strings.Lines(text) {
		typed, broken := strings.CutSuffix(line, "\n")
		u.typeText(typed)
		if broken {
			u.keys("Return")
		}
	}
}
