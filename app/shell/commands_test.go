package shell

import (
	"context"
	"fmt"
	"image"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"tilewright/app/script"
	"tilewright/app/settings"
	"tilewright/gfx/profile"
	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
)

var redLevel = `{"entities": [
	{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF0000"], "Tiles": [` + strings.Repeat(`"0000000000",`, 9) + `"0000000000"]}}},
	{"name": "Dot 100% ##", "position": [2.5, -2.5], "components": {"Sprite": {"Tint": "#00FF00"}, "TopDownMovement": {}}}]}`

func currentTool() paint.Tool { return running.Editor.SceneView.Tool() }

func (u user) inConsole(source string) (err error) {
	running.callAsTask(func() { err = script.NewSession(running.Editor, "test").Run(u.Context(), source) })
	return err
}

func TestCommandPaletteRunsSelectsAndAdds(t *testing.T) {
	u := openScene(t, redLevel)
	ask := u.command
	ask("rctngl")
	assertEqual(u, "the tool", paint.Rectangle, currentTool)
	ask("dot 100")
	assertEqual(u, "the selection", "Dot 100% ##", func() string { return running.Editor.Selected().Name() })
	ask("add inventory")
	assertEqual(u, "whether it has an Inventory", true, func() bool { return scene.Get[*logic.Inventory](running.Editor.Selected()) != nil })
	ask("bake layer") // It cannot run on a sprite, so the palette stays.
	u.box("command Bake Layer")
	u.keys("Escape", "ctrl+p")
	u.typeText("crop")
	if disabled, loose := u.box("command Crop to Selection"), u.box("command Scroll to Pan"); disabled.Min.Y > loose.Min.Y {
		t.Error("a title with the whole word is below one with only its letters")
	}
	u.keys("Escape", "ctrl+p")
	if recent, older := u.box("command Dot"), u.box("command Rectangle"); recent.Min.Y > older.Min.Y {
		t.Error("what ran last is not first")
	}
	u.keys("Escape")
}

func TestTheInterfaceCanBeMadeLargerAndIsKeptSo(t *testing.T) {
	u := openScene(t, redLevel)
	width := func() int { return u.box("Inspector panel").Dx() }
	usual := width()
	u.click("View menu", "Larger Interface")
	assertEqual(u, "the saved setting", .25, func() float32 { return running.settings.ExtraScale })
	larger := width()
	u.click("View menu", "Smaller Interface")
	if again := width(); larger < usual*6/5 || max(again-usual, usual-again) > 1 {
		t.Errorf("the Inspector was %d pixels wide, then %d, then %d", usual, larger, again)
	}
}

func TestShortcutsCanBeChangedAndAreKept(t *testing.T) {
	u := openScene(t, redLevel)
	u.keys("F1")
	u.typeText("rectangle")
	u.click("Rectangle shortcut")
	u.keys("Escape") // Only stops the listening.
	u.click("Rectangle shortcut")
	u.keys("g")
	u.box("Those keys were taken from Fill.")
	u.click("Close")
	u.keys("r")
	assertEqual(u, "the tool after the old key", paint.Brush, currentTool)
	u.keys("g")
	assertEqual(u, "the tool after the new key", paint.Rectangle, currentTool)
	u.must(u.inConsole("Window.Run('Duplicate')\nEditor.Selected.Name = 'Copy'\nWindow.Bind('line', ['ctrl + alt + j'])"))
	assertEqual(u, "whether the script's next line saw the copy", true, func() bool { return mapNamed("Level") != nil && mapNamed("Copy") != nil })
	u.keys("ctrl+alt+j")
	assertEqual(u, "the tool after the script's key", paint.Line, currentTool)
	if kept, err := settings.Load(); fmt.Sprint(kept.Shortcuts, err) != "map[Fill:[] Line:[Ctrl+Alt+J] Rectangle:[G]] <nil>" {
		t.Errorf("the settings hold %v: %v", kept.Shortcuts, err)
	}
	for source, problem := range map[string]string{`Window.Bind("Line", ["Hyper+J"])`: `not "Hyper"`, `Window.Run("Nothing")`: "no action is named", `Window.Run("Stop")`: "cannot run just now"} {
		if err := u.inConsole(source); !strings.Contains(fmt.Sprint(err), problem) {
			t.Errorf("%s gave %v", source, err)
		}
	}
	u.keys("F1")
	u.click("Reset All", "Close")
	u.keys("g")
	assertEqual(u, "the tool after Reset All", paint.Fill, currentTool)
	assertEqual(u, "the changes", 0, func() int { return len(running.Actions.Changes()) })
}

func TestShortcutsFollowTheKeyboardsLayout(t *testing.T) {
	u := openScene(t, redLevel)
	layout := func(name string) {
		if output, err := exec.Command("setxkbmap", name).CombinedOutput(); err != nil {
			t.Fatalf("setxkbmap: %v: %s", err, output)
		}
		u.keys("Shift_L") // The server tells of a new layout with the next key.
	}
	defer layout("us")
	const usR, usO, usQuote = 27, 32, 48 // X's codes for places.
	layout("dvorak")
	u.xdo("key", usO)
	assertEqual(u, "the tool after Dvorak's R", paint.Rectangle, currentTool)
	zoom := inEditor(running.Editor.SceneView.Zoom)
	u.xdo("key", usQuote)
	assertEqual(u, "whether Dvorak's minus zoomed out", true, func() bool { return running.Editor.SceneView.Zoom() < zoom })
	layout("ru")
	u.keys("ctrl+p", "Escape")
	running.Call(func() { running.Editor.SceneView.SetTool(paint.Brush) })
	u.xdo("key", usR)
	assertEqual(u, "the tool after the key in R's place", paint.Rectangle, currentTool)
	layout("de")
	assertEqual(u, "the German key for [", "Ü", running.Actions.Named("Previous Tile").Shortcut)
	const usMinus, usRightBracket, rightAlt = 20, 35, 108
	for name, plus := range map[string]int{"de": usRightBracket, "se": usMinus} {
		layout(name)
		zoom = inEditor(running.Editor.SceneView.Zoom)
		u.xdo("key", plus)
		assertEqual(u, "whether + zoomed in on "+name, true, func() bool { return running.Editor.SceneView.Zoom() > zoom })
	}
	layout("pl")
	running.Call(func() { running.Editor.SceneView.SetTool(paint.Brush) })
	u.xdo("keydown", rightAlt, "key", usR, "keyup", rightAlt)
	assertEqual(u, "the tool after AltGr and R", paint.Brush, currentTool)
}

func TestAMacsDeleteKeyAndTrackpad(t *testing.T) {
	u := openScene(t, redLevel)
	running.Call(func() { keymap.OnMac, running.view.ScrollPans = true, true })
	defer running.Call(func() { keymap.OnMac, running.view.ScrollPans = false, false })
	top := func() float64 { v := running.Editor.SceneView.View; return math.Round(v.Top * v.Scale) }
	before := inEditor(top)
	u.clickAt(u.cell(0, 0), 4) // GLFW makes such a notch of ten points.
	assertEqual(u, "the points panned", 10, func() float64 { return math.Round(top() - before) })
	u.keys("BackSpace")
	assertEqual(u, "whether the map was deleted", true, func() bool { return running.Editor.Scene.Find("Level") == nil })
	u.keys("ctrl+z")
}

func TestCtrlAndAltTypeWhileANameIsTyped(t *testing.T) {
	u := openScene(t, redLevel)
	tabs := inEditor(func() int { return len(running.Editor.Tabs()) })
	u.keys("F2", "ctrl+alt+n", "Escape") // Windows takes these for AltGr, and Polish has a letter there.
	assertEqual(u, "the open tabs", tabs, func() int { return len(running.Editor.Tabs()) })
	assertEqual(u, "whether the scene is still in front", true, func() bool { return mapNamed("Level") != nil })
}

func TestMinimapAndTrackpadMoveTheView(t *testing.T) {
	u := openScene(t, redLevel)
	seen := func() view.View { return running.Editor.SceneView.View }
	if u.sees("minimap") {
		t.Error("the minimap is up with the whole scene in sight")
	}
	u.keys("equal", "equal", "equal")
	box := u.box("minimap")
	if shown := u.screenshot().Part(image.Rectangle{box.Min, box.Min.Add(box.Size().Div(3))}); !slices.Contains(shown.Row(box.Dy()*22/100), 0xFF00FF00) {
		t.Error("the minimap does not show the sprite")
	}
	u.clickAt(box.Min.Add(box.Size().Mul(3).Div(4)), 1)
	assertEqual(u, "the cell in the middle", image.Pt(7, 7), func() image.Point { return mapNamed("Level").CellAt(seen().Box().Center()) })
	assertEqual(u, "whether the click painted", false, running.Editor.Modified)
	u.keys("n")
	if u.sees("minimap") {
		t.Error("N left the minimap up")
	}
	u.keys("n")

	const up, right = 4, 7
	u.moveTo(u.cell(7, 7))
	before := inEditor(seen)
	u.must(u.inConsole(`Window.Run("scroll to pan")`))
	defer func() { u.must(u.inConsole(`Window.Run("Scroll to Pan")`)) }()
	u.xdo("click", up, "click", right)
	if after := inEditor(seen); after.Scale != before.Scale || after.Left <= before.Left || after.Top <= before.Top {
		t.Errorf("scrolling up and right went from %v to %v", before, after)
	}
	u.xdo("keydown", "ctrl")
	u.xdo("click", up)
	u.xdo("keyup", "ctrl")
	assertEqual(u, "whether Ctrl and scrolling zoomed in", true, func() bool { return seen().Scale > before.Scale })
}

func TestProfilerStepsOverlaysTimesAndRecords(t *testing.T) {
	u := openScene(t, redLevel)
	u.keys("F10")
	if shown := u.pixel(u.cell(2, 2)); shown != 0xFFFF0000 {
		t.Errorf("stopped after the map's batch, the sprite's cell shows %08X", shown)
	}
	u.click("whole frame")
	if u.pixel(u.cell(2, 2)) == 0xFFFF0000 {
		t.Error("the sprite is not drawn again")
	}
	u.keys("F10", "shift+F10", "F3")
	if level, dot := u.pixel(u.cell(7, 7)), u.pixel(u.cell(2, 2)); level != profile.HeatColors[1] || dot != profile.HeatColors[2] {
		t.Errorf("overdraw shows the map as %08X and the sprite as %08X", level, dot)
	}
	u.keys("F3", "shift+F3")
	u.clickAt(u.cell(12, 3), 1)
	u.eventually("the flash of the painted page to end", func() bool { return !inEditor(running.profiler.WantsFrames) })
	if edge := u.cell(0, 5).Sub(u.cell(1, 5)).Div(2).Add(u.cell(0, 5)); !slices.ContainsFunc([]int{-1, 0, 1}, func(x int) bool { return u.pixel(edge.Add(image.Pt(x, 0))) == 0xFFF0B95B }) {
		t.Error("the chunk has no outline")
	}
	u.keys("shift+F3")
	u.click("Record", "Systems")
	u.keys("F7", "F7")
	u.box("Physics system")
	u.keys("F8")
	u.click("Batches", "Trace…")
	u.keys("Return")
	u.eventually("the trace", func() bool { return inEditor(func() bool { return running.Editor.Log.Total > 0 }) })
	for _, name := range []string{`"Frame"`, `"Interface"`, `"Physics"`, `"Batches"`} {
		if !strings.Contains(u.read("profile.trace.json"), name) {
			t.Errorf("the trace has no %s", name)
		}
	}
}

func TestProfilerLeadsFromBatchesScriptsAndSpikesToTheirCauses(t *testing.T) {
	u := openScene(t, redLevel)
	selected := func() string { return running.Editor.Selected().Name() }
	onMap := u.cell(7, 7)
	u.keys("F10", "F10")
	u.click("batch entities")
	assertEqual(u, "the entity of the second batch", "Dot 100% ##", selected)
	u.click("batch texture")
	if u.pixel(onMap) == 0xFF3F0000 {
		t.Error("the scene is shown, and not the texture")
	}
	u.click("batch texture")
	if shown := u.pixel(onMap); shown != 0xFF3F0000 {
		t.Errorf("the darkened map shows as %08X", shown)
	}
	u.keys("shift+F10")
	u.click("alike entities", "whole frame")
	assertEqual(u, "the entities like those of the first batch", "Level", selected)

	u.write("idle.star", "def Update(self):\n    pass\n")
	u.must(u.inConsole(`Spawn("Idler").AddComponent("Script", File="idle.star")`))
	u.click("Scripts")
	u.keys("F7", "F7")
	u.click("Update on Idler")
	assertEqual(u, "the entity of the script", "Idler", selected)
	graph := u.box("frame graph")
	u.clickAt(image.Pt(graph.Max.X-1, graph.Max.Y-4), 1)
	u.click("latest frames")
	u.box("Update on Idler")
	u.keys("F8")
	u.click("Batches")
}

func TestAHandlerThatTheGameCallsCanRunAnAction(t *testing.T) {
	u := openScene(t, redLevel)
	u.must(u.inConsole(`score = Spawn("Score").AddComponent("Counter")
score.Changed.Add(lambda sender, value: Window.Run("Fill"))
Game.Start()`))
	u.must(inEditor(func() error {
		return scene.Get[*logic.Counter](running.Editor.Scene.Find("Score")).Add(1)
	}))
	assertEqual(u, "the tool", paint.Fill, currentTool)
	u.must(u.inConsole("Game.Stop()"))
}

func TestAPanicInATaskIsReportedWithItsStack(t *testing.T) {
	u := painter(t)
	running.Call(func() {
		running.load("Opening", func(context.Context) (*editor.LoadedScene, error) { panic("out of paint") }, nil, nil)
	})
	u.click("OK")
	said := inEditor(func() string { return running.Editor.Log.Lines[0].Text })
	if !strings.Contains(said, "internal error: out of paint") || !strings.Contains(said, "commands_test.go") {
		t.Errorf("the Console says %q", said)
	}
}
