package shell

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
)

const walkingLevel = `{"entities": [
	{"name": "Level", "components": {"Tilemap": {"Solid": false, "PlaceholderColors": ["#FF0000"], "Tiles": ["....", "...."]}}},
	{"name": "Hero", "components": {"Sprite": {}, "Script": {"File": "walk.star"}}}]}`

func openGame(t *testing.T) user {
	u := openScene(t, walkingLevel)
	u.write("walk.star", "def Update(self):\n    if Input.Pressed('Right'):\n        self.Position = (self.Position[0] + 1, 0)\n")
	u.open("level.scene.json")
	return u
}

func heroX() fixed.Num { return running.Editor.Scene.Find("Hero").Position().X }

func TestPlayTakesKeysRewindsAndStops(t *testing.T) {
	u := openGame(t)
	u.click("Play")
	u.keys("Right", "d", "r")
	u.click("Pause")
	assertEqual(u, "the hero's x", 2*fixed.One, heroX)
	assertEqual(u, "the tool", "Brush", func() string { return running.Editor.SceneView.Tool().String() })
	steps := inEditor(running.Editor.Game.Time.Steps)
	u.keys("F7")
	assertEqual(u, "the steps", steps+1, func() int { return running.Editor.Game.Time.Steps() })
	bar := u.box("timeline")
	u.drag(1, u.at("timeline"), image.Pt(bar.Min.X, bar.Min.Y))
	assertEqual(u, "the hero's x at the start", 0, heroX)
	u.drag(1, u.at("timeline"), bar.Max)
	assertEqual(u, "the hero's x at the end", 2*fixed.One, heroX)
	u.click("Stop")
	assertEqual(u, "the hero's x after Stop", 0, heroX)
	assertEqual(u, "modified", false, running.Editor.Modified)
}

func TestPaintingDuringPlayCanBeKeptOrDropped(t *testing.T) {
	u := openGame(t)
	for _, c := range []struct{ answer, tiles string }{{"Discard", ".... ...."}, {"Keep", ".... ..0."}} {
		u.keys("F5")
		u.click("Scene tab")
		u.clickAt(u.cell(2, 1), 1)
		u.assertTiles("Level", ".... ..0.")
		u.keys("F8")
		u.click(c.answer)
		u.assertTiles("Level", c.tiles)
	}
	u.keys("ctrl+z")
	u.assertTiles("Level", ".... ....")
}

func TestPlayGoesThroughADoorAndQuitStopsIt(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Hero", "components": {"Carried": {}, "TopDownMovement": {}}},
		{"name": "Gate", "position": [2, 0], "components": {"Door": {"SceneFile": "end.scene.json", "Opens": "Use", "Reach": 5, "Fade": 0}}}]}`)
	u.write("end.scene.json", `{"entities": [{"name": "The End", "components": {"GameControl": {"Does": "Quit", "Action": "Jump"}}}]}`)
	u.click("row Gate")
	u.keys("F5")
	u.keys("e")
	u.eventually("the other scene", func() bool {
		return inEditor(func() string { return running.Editor.Game.ScenePath() }) == "end.scene.json"
	})
	u.waitUntilIdle()
	assertEqual(u, "whether the door that was left is selected", false, func() bool { return running.Editor.Selected() != nil })
	u.keys("space")
	u.eventually("the Scene view of a stopped game", func() bool {
		return inEditor(func() bool { return !running.Editor.Game.Playing() && !running.view.ShowGame })
	})
	u.assertSelected("Gate")
}
