package shell

import (
	"fmt"
	"testing"

	"tilewright/physics/fixed"
)

func TestAWorldThatIsSavedWithNoEndingStaysAWorld(t *testing.T) {
	u := openScene(t, redLevel)
	u.click("File menu", "New World")
	u.keys("ctrl+s")
	u.typeText(u.path("mine"))
	u.keys("Return")
	assertEqual(u, "the world's file", u.path("mine.world"), func() string { return running.Editor.Path() })
}

func TestALevelIsAddedMovedAndPickedWithTheMouse(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Map", "components": {"Tilemap": {"Tiles": ["........", "........", "........", "........"]}}}]}`)
	current := func() string {
		l := running.Editor.World.Current()
		return fmt.Sprint(l.Name(), " ", l.Box())
	}
	u.click("World", "Make World from Scene", "Add level below")
	assertEqual(u, "the new level", "level 1 {{0 -8} {8 -4}}", current)

	assertEqual(u, "whether it is in view", true, func() bool {
		seen := running.Editor.SceneView.View.Box()
		return seen.Union(running.Editor.World.Current().Box()) == seen
	})
	u.drag(1, u.point(fixed.V(3, -6)), u.point(fixed.V(5.1, -6)))
	assertEqual(u, "the moved level", "level 1 {{2 -8} {10 -4}}", current)

	u.doubleClickAt(u.point(fixed.V(4, -2)))
	u.clickAt(u.point(fixed.V(4.5, -4.3)), 1)
	assertEqual(u, "the picked level", "level 1 {{2 -8} {10 -4}}", current)
	u.assertTiles("Map", "........ ........ ........ ........")
}
