package shell

import (
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

func linkedName(entity, property string) func() string {
	return func() string {
		return scene.Get[*mapobject.Properties](running.Editor.Scene.Find(entity)).Get(property, field.Value{}).Text
	}
}

func selectedName() string { return running.Editor.Selected().Name() }

func TestPlaceLinkAndFindObjectsByClicking(t *testing.T) {
	u := openScene(t, blankLevel)
	u.must(inEditor(func() error { return running.Editor.Types.DefineClass("Door", field.Rows{"to: object"}) }))
	u.keys("a")
	u.click("place Door")
	u.clickAt(u.point(fixed.V(2.5, -1.5)), 1)
	u.clickAt(u.point(fixed.V(4.5, -2.5)), 1)
	u.click("Link to")
	u.clickAt(u.point(fixed.V(2.5, -1.5)), 1)
	assertEqual(u, "the link from the palette", "Door", linkedName("Door 2", "to"))

	u.keys("ctrl+f", "Down")
	assertEqual(u, "the object found", "Door", selectedName)
	u.must(inEditor(func() error { running.Editor.SceneView.FrameAll(); return nil }))
	u.click("pick to")
	u.clickAt(u.point(fixed.V(4.5, -2.5)), 1)
	assertEqual(u, "the link from the Inspector", "Door 2", linkedName("Door", "to"))

	u.click("Tiles")
	u.clickAt(u.point(fixed.V(3.5, -.5)), 1)
	u.assertTiles("Level", "...0.. ...... ...... ......")
}

func TestDrawAPolygonAndTypeAText(t *testing.T) {
	u := openScene(t, blankLevel)
	selected := func() *mapobject.MapObject { return scene.Get[*mapobject.MapObject](running.Editor.Selected()) }
	u.keys("alt+p")
	for _, corner := range []fixed.Vec{fixed.V(2, -1), fixed.V(4, -1), fixed.V(4, -3)} {
		u.clickAt(u.point(corner), 1)
	}
	u.keys("Return", "x")
	assertEqual(u, "the flipped polygon's first corner", fixed.V(4, -1), func() fixed.Vec { return selected().Outline()[0] })
	u.keys("t")
	u.clickAt(u.point(fixed.V(2.5, -.5)), 1)
	u.box("text to write")
	u.typeText("100% ##safe")
	u.keys("Return")
	assertEqual(u, "the text", "100% ##safe", func() string { return strings.Join(selected().Text, "\n") })
}
