package shell

import (
	"fmt"
	"image"
	"os/exec"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/settings"
	"tilewright/palette/rules"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

func (u user) resizeWindow(width, height int) {
	running.Call(func() { running.window.SetSize(width, height) })
	u.eventually("the window's new size", func() bool { return inEditor(running.window.Pixels) == image.Pt(width, height) })
	u.waitUntilIdle()
}

func TestASmallScreenGivesTheMapHalfAndHidesNoWindow(t *testing.T) {
	u := painter(t)
	t.Cleanup(func() { u.resizeWindow(1280, 800) })
	u.resizeWindow(1280, 720)
	u.click("View menu", "Reset Layout")
	area := inEditor(func() image.Rectangle { return running.view.Frame().Area })
	if tiles := u.box("palette tiles"); 2*area.Dx()*area.Dy() < 1280*720 || tiles.Overlaps(area) || tiles.Min.X > 20 || tiles.Min.Y > 120 {
		t.Errorf("the map is at %v, and the palette's tiles at %v", area, tiles)
	}
	u.click("View menu", "Panels menu", "Palette")
	if tiles := u.box("palette tiles"); !tiles.In(area) {
		t.Errorf("with its panel closed, the palette is at %v and not over the map", tiles)
	}

	u.keys("ctrl+r")
	u.resizeWindow(800, 500)
	assertEqual(u, "whether the Rules window is on screen", true, func() bool {
		w := imgui.InternalFindWindowByName(rules.Title)
		far := w.Pos().Add(w.Size())
		return w.Pos().X >= 0 && w.Pos().Y >= 0 && far.X <= 800 && far.Y <= 500
	})
	u.keys("ctrl+r")
}

func TestNewMapAndTheLayersList(t *testing.T) {
	u := painter(t)
	running.Call(func() { running.focus = "Layers" })
	u.keys("ctrl+n")
	u.typeText("0")
	u.keys("Return")
	u.box("a new map is from 1 to")
	u.click("Cells across")
	u.typeText("12")
	u.click("Hex", "Create")
	t.Cleanup(func() { running.Call(func() { running.newMapDialog = panels{}.newMapDialog }) })
	assertEqual(u, "the map", "(12,18) true", func() string {
		return fmt.Sprint(mapNamed("Level").Size(), " ", mapNamed("Level").Shape == tilemap.Hex)
	})

	order := func() string {
		return strings.Join(ui.Map(running.Editor.Art.Layers(), (*scene.Entity).Name), " ")
	}
	u.click("layer Walls", "lock of Walls", "eye of Details", "layer opacity slider")
	assertEqual(u, "the layers' settings", "true false true", func() string {
		walls, _ := editor.LayerOf(running.Editor.Selected())
		return fmt.Sprint(mapNamed("Walls").Locked, mapNamed("Details").Visible, 40 < walls.Opacity() && walls.Opacity() < 60)
	})
	u.drag(1, u.at("layer Objects"), u.at("layer Walls"), u.at("layer Details"))
	u.doubleClickAt(u.at("layer Walls"))
	u.typeText("100% ##rock")
	u.keys("Return")
	assertEqual(u, "the layers", "Level Objects Details 100% ##rock", order)
}

func TestViewSettingsAreSavedAsTheyChangeAndComeBack(t *testing.T) {
	u := painter(t)
	u.keys("ctrl+g")
	saved, err := settings.Load()
	u.must(err)
	u.keys("ctrl+g")
	defer u.keys("ctrl+g")
	assertEqual(u, "whether the grid shows after a new start", false, func() bool {
		running.settings = saved
		running.restoreView(true)
		return running.Editor.SceneView.ShowGrid
	})
}

func TestTypingTakesNoFrameForEachKeyAndArrowsPickAResult(t *testing.T) {
	u := inspect(t, "Hero")
	u.click("Add Component")
	const text = "The Quick Brown Fox Jumps Over The Lazy Dog"
	var before int
	running.Call(func() { // The window draws nothing meanwhile, so all of the keys wait for one frame.
		before = running.frames
		if err := exec.Command("xdotool", "type", "--delay", "1", text).Run(); err != nil {
			t.Error(err)
		}
	})
	u.waitUntilIdle()
	if frames := inEditor(func() int { return running.frames }) - before; frames > len(text)/2 {
		t.Errorf("typing %d characters took %d frames", len(text), frames)
	}

	u.keys("ctrl+a")
	u.typeText("conveyor") // Conveyor comes first, being exact, and Conveyor Port next.
	u.keys("Down", "Return")
	assertEqual(u, "the added component", "ConveyorPort", func() string {
		all := entity("Hero").Components()
		return all[len(all)-1].Type().Name
	})
}

func TestTheFirstMapTutorialsHeroWalksOnGrassUntilAWall(t *testing.T) {
	u := painter(t)
	u.keys("ctrl+n", "Return")
	u.click("Sample Art")
	u.keys("g")
	u.clickAt(u.cell(3, 3), 1)
	u.click("Walls")
	u.keys("r")
	u.drag(1, u.cell(19, 5), u.cell(20, 14))
	u.keys("F5")
	defer u.keys("F8")
	column := func() int { return mapNamed("Level").CellAt(entity("Hero").Position()).X }
	u.xdo("keydown", "Right")
	defer u.xdo("keyup", "Right")
	u.eventually("three seconds of play", func() bool {
		return inEditor(func() bool { return column() >= 18 && running.Editor.Scene.Clock > 180 })
	})
	assertEqual(u, "the hero's column", 18, column)
	assertEqual(u, "whether the hero has a picture", true, func() bool { return hero().Image != "" })
}
