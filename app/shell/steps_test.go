package shell

import (
	"image"
	"strings"
	"testing"

	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

func (u user) assertSteps(lines string) {
	u.Helper()
	assertEqual(u, "the steps", lines, func() string {
		var found []string
		for place, step := range scene.Get[*sequence.Sequence](entity("Elder")).Steps.All() {
			found = append(found, strings.Repeat(">", len(place)/2)+strings.TrimSpace(step.Kind.String()+" "+step.Summary()))
		}
		return strings.Join(found, "; ")
	})
}

func TestStepsAreAddedTypedDraggedAndUndone(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Elder", "components": {"Sequence": {}}}, {"name": "Gate"}]}`)
	u.click("row Elder", "Add Step 1", "Say")
	u.typeText("100% ##true")
	u.click("Add Step 2", "Hide", "Entity value")
	u.typeText("gat")
	u.keys("Return")
	u.assertSteps("Say 100% ##true; Hide Gate")

	u.click("more for step 2", "Put in an If", "Step 2")
	u.assertSteps("Say 100% ##true; If … is true; >Hide Gate")
	to := u.at("Add Step 2.2.1")
	u.drag(1, u.at("Step 1"), to.Add(image.Pt(15, 0)), to)
	u.assertSteps("If … is true; >Hide Gate; >Say 100% ##true")
	u.click("more for step 1", "Delete")
	u.assertSteps("")
	u.keys("ctrl+z", "ctrl+z", "ctrl+z")
	u.assertSteps("Say 100% ##true; Hide Gate")
}

func TestStepsFollowALayerThatIsRenamedInTheLayersList(t *testing.T) {
	u := openScene(t, `{"entities": [
		{"name": "Level", "components": {"Tilemap": {}}, "children": [{"name": "Roof", "components": {"Tilemap": {}}}]},
		{"name": "Elder", "components": {"Sequence": {"Steps": [{"Hide": "Roof"}]}}}]}`)
	running.Call(func() { running.focus = "Layers" })
	u.click("row Level")
	u.doubleClickAt(u.at("layer Roof"))
	u.typeText("Thatch")
	u.keys("Return")
	u.assertSteps("Hide Thatch")
}
