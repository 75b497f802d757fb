package shell

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap/relief"
)

func TestTheToolsWorkOnTheRaisedCellThatIsSeen(t *testing.T) {
	u, hill := painter(t), image.Pt(2, 2)
	u.must(inEditor(func() error {
		defer running.Editor.SceneView.FrameSelection()
		return scene.Set(mapNamed("Level"), "Shape", field.TextOf("Isometric"))
	}))
	seen := func(cell image.Point) image.Point {
		return u.point(inEditor(func() fixed.Vec { return mapNamed("Level").ShownCenter(cell) }))
	}
	u.keys("u")
	for range 3 {
		u.clickAt(seen(hill), 1)
	}
	assertEqual(u, "the height", 3, func() int { return mapNamed("Level").HeightAt(hill) })
	u.keys("shift+u")
	u.clickAt(seen(image.Pt(3, 2)), 1)
	assertEqual(u, "the ramp", relief.UpLeft, func() relief.Ramp { return mapNamed("Level").RampAt(image.Pt(3, 2)) })
	u.keys("b")
	u.clickAt(seen(hill), 1)
	u.assertTiles("Level", "...... ...... ..0... ......")
}

func TestPlainValuesAreNamedByClicking(t *testing.T) {
	u := painter(t)
	count := inEditor(func() int { return len(mapNamed("Level").PlaceholderColors) })
	u.click("edit values")
	u.click("Add Value")
	u.typeText("Lava")
	assertEqual(u, "the name", "Lava", func() string { return mapNamed("Level").TileName(count) })
	u.keys("Return", "Escape")
	u.click("Lava")
	assertEqual(u, "the brush's tile", count, running.Editor.SceneView.Tile)
}
