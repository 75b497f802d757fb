package shell

import (
	"testing"

	"tilewright/ui"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

func (u user) command(title string) {
	u.Helper()
	u.keys("ctrl+p")
	u.typeText(title)
	u.keys("Return")
}

func TestBuildingAMachineFromThePaletteAndInspector(t *testing.T) {
	u := inspect(t, "Level")
	u.command("Add Recipe") // It comes after a Tilemap, which is taller than the window.
	recipe := func() *logic.Recipe { return scene.Get[*logic.Recipe](entity("Level")) }
	u.eventually("the Recipe to scroll into view", func() bool { return u.sees("Seconds label") && u.box("Seconds label").Max.Y < 690 })

	below := u.box("Seconds label")
	u.click("Makes value")
	u.typeText("Ore")
	if u.box("Seconds label") != below {
		t.Error("typing one row moved the fields under it")
	}
	u.keys("Return")
	u.click("Add Component") // The empty row goes, but not from under this click.
	assertEqual(u, "whether the list opened", true, func() bool { return ui.PopupOpen() })
	u.keys("Escape", "Escape")

	u.click("row Other") // It has other components, and is shown from its top.
	u.eventually("the name to scroll into view", func() bool { return u.box("Position label").Min.Y > 50 })

	running.Call(func() { running.Editor.SetSelection([]*scene.Entity{entity("Hero"), entity("Level")}) })
	u.command("Add Conveyor Port")
	u.command("Add Conveyor")
	assertEqual(u, "how many components Hero has", 3, func() int { return len(entity("Hero").Components()) })
	assertEqual(u, "whether Level has its Recipe still", true, func() bool { return recipe() != nil })
}
