package shell

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/game/mapedit"
)

// levelBecomes waits for the step that applies a player's edit.
func (u user) levelBecomes(rows string) {
	u.Helper()
	u.eventually(rows, func() bool {
		return inEditor(func() string { return strings.Join(mapNamed("Level").Tiles(), " ") }) == rows
	})
}

func TestPlayersEditTheMapInTheGameTab(t *testing.T) {
	const level = `{"entities": [
		{"name": "Level", "components": {"MapEditor": {"GameName": "Window test"},
			"Tilemap": {"PlaceholderColors": ["#204060", "#C08040"], "Tiles": ["....", "....", "...."]}}},
		{"name": "Walker", "position": [2, 1], "components": {"TopDownMovement": {}}},
		{"name": "Camera", "position": [-1, -1.5], "components": {"Camera": {"Size": [16, 9]}}}]}`
	u := openScene(t, level)
	t.Cleanup(func() { running.Call(func() { _ = running.Editor.Game.Stop(false) }) })
	component := func() *mapedit.MapEditor { return mapedit.Of(running.Editor.Game) }
	walker := func() fixed.Vec { return running.Editor.Scene.Find("Walker").Position() }
	u.keys("F5")
	u.box("Edit Map · Tab")
	folder := inEditor(func() string { folder, _ := component().Folder(); return folder })
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	u.keys("Tab", "bracketright")
	u.box("Done · Tab")
	if u.sees("Select") {
		t.Error("players can move entities")
	}

	u.drag(1, u.cell(0, 0), u.cell(1, 0), u.cell(3, 0))
	u.levelBecomes("1111 .... ....")
	u.hold(1, u.cell(0, 1), u.cell(2, 1))
	u.levelBecomes("1111 111. ....")
	u.keys("Escape")
	u.xdo("mouseup", 1)
	u.levelBecomes("1111 .... ....")
	u.keys("r")
	u.drag(1, u.cell(2, 1), u.cell(3, 2))
	u.levelBecomes("1111 ..11 ..11")
	u.keys("ctrl+z", "ctrl+z")
	u.levelBecomes(".... .... ....")
	u.keys("ctrl+shift+z")
	u.levelBecomes("1111 .... ....")
	assertEqual(u, "the editor's own tool", "Brush", func() string { return running.Editor.SceneView.Tool().String() })

	u.keys("c")
	u.clickAt(u.cell(1, 0), 3)
	u.eventually("a passable tile", func() bool { return inEditor(func() bool { return mapNamed("Level").IsCellWalkable(image.Pt(1, 0)) }) })
	u.keys("c", "ctrl+s")
	u.typeText("a/%s")
	u.keys("Return")
	u.box("Saved a/%s.")
	u.keys("ctrl+s", "Return")
	u.click("Replace")
	u.must(os.WriteFile(filepath.Join(folder, "Torn.map.json"), []byte("{"), 0o600))
	u.keys("ctrl+z", "ctrl+z")
	u.levelBecomes(".... .... ....")
	u.click("Load…", "Torn", "Load")
	u.box("Torn.map.json:1:2: the file ends too soon")
	u.click("a/%s", "Load")
	u.levelBecomes("1111 .... ....")

	// The game has had none of those keys, and gets them again once the editor is closed.
	assertEqual(u, "the walker's place", fixed.V(2, 1), walker)
	u.click("Done · Tab")
	u.xdo("keydown", "Left")
	u.eventually("the walker move", func() bool { return inEditor(walker).X < 2*fixed.One })
	u.xdo("keyup", "Left")
	u.keys("Tab", "F8")
	u.levelBecomes(".... .... ....")
	assertEqual(u, "modified", false, running.Editor.Modified)
	if u.read("level.scene.json") != level {
		t.Error("the designer's file changed")
	}
}

func TestPlayersWalkWhileTheyEditWithPausesControlsOff(t *testing.T) {
	u := openScene(t, `{"entities": [
		{"name": "Level", "components": {"MapEditor": {"GameName": "Window test", "PausesControls": false, "OpenAtStart": true},
			"Tilemap": {"PlaceholderColors": ["#204060"], "Tiles": ["....", "....", "...."]}}},
		{"name": "Walker", "position": [2, 3], "components": {"Script": {"File": "walk.star"}}},
		{"name": "Camera", "position": [-1, -1.5], "components": {"Camera": {"Size": [16, 9]}}}]}`)
	u.write("walk.star", "def Update(self):\n    if Input.Pressed('Down'):\n        self.Position = (2, 2)\n")
	t.Cleanup(func() { running.Call(func() { _ = running.Editor.Game.Stop(false) }) })
	u.keys("F5")
	u.box("Done · Tab")
	for _, name := range []string{"Select", "Lock Layer"} {
		assertEqual(u, "that players get "+name, false, func() bool {
			return slices.ContainsFunc(seen.controls, func(c control) bool { return c.name == name })
		})
	}
	// S is the game's Down, and so does not change the tool.
	u.keys("s")
	u.eventually("the walker move", func() bool {
		return inEditor(func() fixed.Vec { return running.Editor.Scene.Find("Walker").Position() }) == fixed.V(2, 2)
	})
	u.drag(1, u.cell(0, 0), u.cell(1, 0))
	u.levelBecomes("00.. .... ....")
	u.keys("ctrl+a", "ctrl+x")
	u.levelBecomes(".... .... ....")
	u.keys("ctrl+z")
	u.levelBecomes("00.. .... ....")
}
