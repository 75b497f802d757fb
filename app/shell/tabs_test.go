package shell

import (
	"fmt"
	"image"
	"os/exec"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func tabOrder() string {
	all := captions(running.Editor.Tabs())
	all[running.Editor.TabIndex()] += "!"
	return strings.Join(all, ", ")
}

func TestTabsSwitchReorderCloseAndAskOnQuitting(t *testing.T) {
	u := painter(t)
	u.clickAt(u.cell(0, 0), 1)
	for _, name := range []string{"50% ##b", "c", "50% ##b"} {
		u.write(name+".scene.json", blankLevel)
		running.Call(func() { running.open(u.path(name + ".scene.json")) })
		u.waitUntilIdle()
	}
	assertEqual(u, "the tabs", "level, 50% ##b!, c", tabOrder)
	u.clickAt(u.cell(1, 0), 1)
	u.keys("F5", "ctrl+Tab")
	assertEqual(u, "the Game view", false, func() bool { return running.view.ShowGame })
	u.keys("ctrl+shift+Tab")
	assertEqual(u, "the paused game in view", true, func() bool { return running.view.ShowGame && running.Editor.Game.Paused() })
	u.keys("F8")
	u.drag(1, u.at("tab level"), u.at("tab 50% ##b"), u.at("close c"), u.at("close c"))
	assertEqual(u, "the tabs", "50% ##b, c, level!", tabOrder)
	u.clickAt(u.at("tab c"), 2)
	assertEqual(u, "the tabs", "50% ##b, level!", tabOrder)
	u.keys("ctrl+q")
	u.click("Save", "Cancel")
	if !strings.Contains(u.read("50% ##b.scene.json"), `".0...."`) || u.sees("unsaved 50% ##b") || !u.sees("unsaved level") {
		t.Fatal("quitting did not save the first tab and leave the second")
	}
	u.click("close level", "Don't Save")
	assertEqual(u, "the tabs", "50% ##b!", tabOrder)
}

const threeSprites = `{"entities": [{"name": "Group"},
	{"name": "A", "position": [2, 1], "components": {"Sprite": {"Size": [1, 1]}}},
	{"name": "B", "position": [4, 2], "components": {"Sprite": {"Size": [1, 2]}, "Collider": {}}},
	{"name": "C", "position": [6, 3], "components": {"Sprite": {"Size": [1, 1], "FlipX": true}}}]}`

func selectedNames() (names string) {
	for _, e := range running.Editor.Selection() {
		names += e.Name()
	}
	return names
}

func (u user) clickHolding(key string, at image.Point) {
	u.Helper()
	u.xdo("keydown", key)
	u.clickAt(at, 1)
	u.xdo("keyup", key)
}

func TestEditingSeveralEntitiesAndGoingBackInTheHistory(t *testing.T) {
	u := openScene(t, threeSprites)
	u.drag(1, u.point(fixed.V(1.2, 3.2)), u.point(fixed.V(4.8, .4)))
	assertEqual(u, "the band's catch", "AB", selectedNames)
	u.clickHolding("ctrl", u.point(fixed.V(2, 1)))
	u.clickHolding("shift", u.at("row C"))
	assertEqual(u, "the range", "BC", selectedNames)
	u.clickHolding("ctrl", u.at("row A"))
	if !u.sees("Flip X is mixed") || u.sees("Flip Y is mixed") || u.sees("Collider fold") {
		t.Error("the Inspector does not show just what they share")
	}
	u.click("Size x")
	u.typeText("3")
	u.keys("Return")
	u.click("Flip X value")
	sprites := func() (all string) {
		for _, s := range scene.All[*stage.Sprite](running.Editor.Scene) {
			all += fmt.Sprint(s.Size.X.Floor(), s.Size.Y.Floor(), s.FlipX, s.Entity().Parent() != nil, "; ")
		}
		return all
	}
	u.drag(1, u.at("row B"), u.at("row A"), u.at("row Group"))
	assertEqual(u, "the sprites", "3 1 true true; 3 2 true true; 3 1 true true; ", sprites)
	u.keys("ctrl+shift+h")
	u.click("step 1")
	assertEqual(u, "the sprites", "3 1 false false; 3 2 false false; 3 1 true false; ", sprites)
	assertEqual(u, "the history", "[Set Size Set Flip X Move in Hierarchy]", func() string { return fmt.Sprint(running.Editor.History()) })
}

func TestEntitiesAreCopiedBetweenTabs(t *testing.T) {
	u := openScene(t, threeSprites)
	u.click("row A")
	u.keys("ctrl+a", "ctrl+x", "ctrl+n", "Return", "ctrl+v")
	assertEqual(u, "what was pasted", "GroupABC", selectedNames)
	u.command("Level") // Its row has scrolled out of sight.
	u.moveTo(u.cell(9, 9))
	u.keys("ctrl+a")
	assertEqual(u, "all cells are selected", true, func() bool { return selectedNames() == "Level" && running.Editor.SceneView.SelectedCells() != nil })
	u.keys("ctrl+shift+Tab")
	assertEqual(u, "what is left", 0, func() int { return running.Editor.Scene.Count() })
}

func TestALongConsoleEntryCanBeCancelled(t *testing.T) {
	u := painter(t)
	u.click("Console", "script line")
	u.typeText("[(i or Spawn('x')) for i in range(1<<30) if sorted(range(i%99)) == []]")
	u.must(exec.Command("xdotool", "key", "Return").Run())
	answered := make(chan struct{})
	go func() { // The editor answers no calls while the script runs.
		for inEditor(func() bool { return len(running.Editor.Log.Lines) < 2 }) {
		}
		close(answered)
	}()
	u.eventually("the script stop", func() bool {
		u.must(exec.Command("xdotool", "sleep", "0.5", "key", "Escape").Run())
		select {
		case <-answered:
			return true
		default:
			return false
		}
	})
	u.waitUntilIdle()
	assertEqual(u, "it was interrupted and taken back", true, func() bool {
		ed := running.Editor
		return strings.Contains(ed.Log.Lines[len(ed.Log.Lines)-1].Text, "interrupted") && !ed.Modified()
	})
}
