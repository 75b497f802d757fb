package shell

import (
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Gauge has the kinds of field that no built-in component has.
type Gauge struct {
	scene.Base

	Needle  int `is:"tile" default:"-1" help:"The tile that it points at."`
	Reading int `is:"readonly" default:"7" help:"What it reads."`
}

var _ = scene.Register[Gauge]("Tools", "A dial.")

const furnishedLevel = `{"entities": [
	{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF0000", "#00FF00", "#0000FF", "#FFFF00"], "Tiles": ["....", "...."]}},
		"children": [{"name": "Walls", "components": {"Tilemap": {}}}]},
	{"name": "Other", "components": {"Tilemap": {"Tiles": ["0"]}}},
	{"name": "Hero", "components": {"Sprite": {}}},
	{"name": "Odd", "components": {"Jetpack": {}, "Sprite": {"Image": "gone.png"}}}]}`

func entity(name string) *scene.Entity { return running.Editor.Scene.Find(name) }

func hero() *stage.Sprite { return scene.Get[*stage.Sprite](entity("Hero")) }

// inspect selects an entity in a furnished level.
func inspect(t *testing.T, name string) user {
	u := openScene(t, furnishedLevel)
	u.click("row " + name)
	return u
}

// scrollTo scrolls the Inspector until a control is well inside it.
func (u user) scrollTo(name string) image.Rectangle {
	u.Helper()
	u.xdo("mousemove", 1015, 300, "click", "--repeat", 20, "--delay", 1, 4)
	for range 12 {
		if box, found := u.find(name); found && box.Max.Y < 700 {
			break
		}
		u.xdo("click", "--repeat", 3, "--delay", 1, 5)
	}
	return u.box(name)
}

// fill types over a text box, and leaves it.
func (u user) fill(name, text string) {
	u.Helper()
	u.click(name)
	u.typeText(text)
	u.keys("Return")
}

func (u user) mustSee(names ...string) {
	u.Helper()
	for _, name := range names {
		u.box(name)
	}
}

func (u user) mustNotSee(name string) {
	u.Helper()
	if u.sees(name) {
		u.Fatalf("%q is on screen", name)
	}
}

func (u user) copyText(text string) { running.Call(func() { imgui.SetClipboardText(text) }) }

func (u user) writeSheet(name string) {
	file, err := os.Create(u.path(name))
	u.must(err)
	u.must(png.Encode(file, image.NewGray(image.Rect(0, 0, 32, 32))))
	u.must(file.Close())
}

func TestTypingANumberIsLiveAndOneStep(t *testing.T) {
	u := inspect(t, "Hero")
	u.click("Position x")
	u.typeText("123456.125")
	assertEqual(u, "x while typing", fixed.V(123456.125, 0), entity("Hero").Position)
	u.keys("Tab")
	u.typeText("-2")
	u.keys("Return")
	assertEqual(u, "the position", fixed.V(123456.125, -2), entity("Hero").Position)
	u.keys("ctrl+z")
	assertEqual(u, "the position after one undo", fixed.V(123456.125, 0), entity("Hero").Position)
	u.keys("ctrl+z")
	assertEqual(u, "modified", false, running.Editor.Modified)
}

func TestDraggingANumber(t *testing.T) {
	u := inspect(t, "Hero")
	from := u.at("Order value")
	u.hold(1, from, from.Add(image.Pt(20, 0)), from.Add(image.Pt(50, 0)))
	assertEqual(u, "the order while dragging", 5, func() int { return hero().Order })
	u.xdo("mouseup", 1)
	from = u.at("Size x")
	u.drag(1, from, from.Sub(image.Pt(60, 0)))
	assertEqual(u, "a size dragged below its range", fixed.Vec{}, func() fixed.Vec { return hero().Size })
	u.keys("ctrl+z")
	assertEqual(u, "modified", false, running.Editor.Modified)
}

func TestABadValueStaysAndChangesNothing(t *testing.T) {
	for _, playing := range []bool{false, true} {
		u := inspect(t, "Hero")
		if playing {
			u.keys("F7")
		}
		u.fill("Order value", "99999")
		u.mustSee("must be from -30000 to 30000")
		assertEqual(u, "the order", 0, func() int { return hero().Order })
		assertEqual(u, "modified", false, func() bool { return !playing && running.Editor.Modified() })
		u.click("Order value")
		u.typeText("4")
		u.mustNotSee("must be from")
		assertEqual(u, "the order", 4, func() int { return hero().Order })
		u.keys("Escape")
		assertEqual(u, "the order after Esc", 0, func() int { return hero().Order })
	}
}

func TestTypingDoesNotOutliveItsEntity(t *testing.T) {
	u := inspect(t, "Hero")
	u.click("Name name")
	u.typeText("100%##d")
	assertEqual(u, "the name", "100%##d", func() string { return running.Editor.Selected().Name() })
	running.Call(func() {
		running.Editor.Selected().Destroy()
		running.Editor.Select(entity("Odd"))
	})
	u.waitUntilIdle()
	assertEqual(u, "the next entity's name", "Odd", func() string { return running.Editor.Selected().Name() })
	u.mustSee("no component Jetpack")
	u.click("Order value")
	u.typeText("3")
	u.must(inEditor(func() error { return running.Editor.Open(field.Path(u.path("level.scene.json"))) }))
	u.waitUntilIdle()
	assertEqual(u, "the reopened scene is modified", false, running.Editor.Modified)
}

func TestAddResetAndRemoveComponents(t *testing.T) {
	u := inspect(t, "Hero")
	u.fill("Tint value", "#f00")
	u.click("Flip X value")
	assertEqual(u, "the tint", "#FF0000", func() string { return hero().Tint.String() })
	u.clickAt(u.at("Tint label"), 3)
	u.click("Reset")
	assertEqual(u, "only the tint is reset", true, func() bool { return hero().Tint == field.White && hero().FlipX })
	u.click("Reset or remove", "Reset")
	assertEqual(u, "flipped", false, func() bool { return hero().FlipX })
	u.click("Reset or remove", "Remove", "Add Component")
	u.typeText("gau")
	u.keys("Return")
	assertEqual(u, "the components", true, func() bool { return hero() == nil && scene.Get[*Gauge](entity("Hero")) != nil })

	u.click("Shows the tileset, so that you can click the tile")
	box := u.box("tile picker")
	u.clickAt(box.Max.Sub(image.Pt(5, 5)), 1)
	from := u.at("Reading value")
	u.drag(1, from, from.Add(image.Pt(50, 0)))
	assertEqual(u, "the needle and the reading", [2]int{3, 7}, func() [2]int {
		gauge := scene.Get[*Gauge](entity("Hero"))
		return [2]int{gauge.Needle, gauge.Reading}
	})
}

func TestALayerSaysWhoseSettingsItUses(t *testing.T) {
	u := inspect(t, "Walls")
	u.mustSee("Order label")
	u.mustNotSee("Shape label")
	u.click("Click to go to Level")
	u.mustNotSee("Hex Side label")
	u.click("Shape value", "Hex")
	u.mustSee("Hex Side label")
	u.click("Reset or remove", "Reset")
	u.mustNotSee("Hex Side label")
	u.assertTiles("Level", ".... ....")
	assertEqual(u, "solid, as a new map is", true, func() bool { return mapNamed("Level").Solid })
}

func TestColorLists(t *testing.T) {
	u := inspect(t, "Level")
	colors := func() (all string) {
		for _, c := range mapNamed("Level").PlaceholderColors {
			all += c.String()
		}
		return all
	}
	u.drag(1, u.at("0: #FF0000"), u.at("1: #00FF00"), u.at("2: #0000FF"))
	assertEqual(u, "the colors", "#00FF00#0000FF#FF0000#FFFF00", colors)
	u.click("3: #FFFF00")
	corner := u.box("color picker").Min
	u.drag(1, corner.Add(image.Pt(60, 60)), corner.Add(image.Pt(30, 30)), corner.Sub(image.Pt(4, 4)))
	assertEqual(u, "the colors", "#00FF00#0000FF#FF0000#FFFFFF", colors)
	u.keys("Escape", "ctrl+z")
	assertEqual(u, "the colors after one undo", "#00FF00#0000FF#FF0000#FFFF00", colors)
	u.click("Adds a color.")
	assertEqual(u, "the count", 5, func() int { return len(mapNamed("Level").PlaceholderColors) })
}

func TestEntityFields(t *testing.T) {
	u := inspect(t, "Other")
	guide := func() scene.ID { return mapNamed("Other").LinesUpWith }
	u.drag(1, u.at("row Level"), image.Pt(600, 300), u.at("Click to choose an entity"))
	assertEqual(u, "the dropped entity", inEditor(func() scene.ID { return entity("Level").ID() }), guide)
	u.click("Click to choose an entity")
	u.keys("Return")
	assertEqual(u, "the entity after None", 0, guide)
	u.click("Click to choose an entity")
	u.typeText("hero")
	u.keys("Return")
	assertEqual(u, "the entity after one with no map", 0, guide)
}

func TestImageFields(t *testing.T) {
	u := inspect(t, "Hero")
	u.writeSheet("sheet.png")
	u.fill("Image value", "sheet.png")
	assertEqual(u, "the image", field.Path(u.path("sheet.png")), func() field.Path { return hero().Image })
	assertEqual(u, "the columns", 0, func() int { return hero().Columns })
	u.fill("Frame value", "9")
	u.mustSee("the sprite needs frame 9")
	u.click("Clears the field.")
	assertEqual(u, "the image", "", func() field.Path { return hero().Image })
	u.drag(1, u.at("sheet.png"), image.Pt(900, 400), u.at("Image value"))
	assertEqual(u, "the dropped image", field.Path(u.path("sheet.png")), func() field.Path { return hero().Image })
}

func TestTileListsFillByClicking(t *testing.T) {
	u := inspect(t, "Level")
	list := func() string { return mapNamed("Level").BackgroundTiles.String() }
	box := u.scrollTo("Background Tiles value")
	u.fill("Background Tiles value", "2, x")
	u.mustSee(`"x" is not a tile number`)
	assertEqual(u, "the list", "", list)
	u.clickAt(image.Pt(box.Max.X+12, box.Min.Y+10), 1)
	grid := u.box("tile picker")
	for _, number := range []int{0, 1, 3, 2, 3} {
		u.clickAt(grid.Min.Add(image.Pt(number*grid.Dx()/4+8, 8)), 1)
	}
	assertEqual(u, "the list", "0-2", list)
	u.mustNotSee(`"x" is not`)
}

func TestTypingALevelOut(t *testing.T) {
	u := inspect(t, "Level")
	u.scrollTo("Tilemap/Cells fold")
	u.click("Tilemap/Cells fold")
	u.clickAt(u.scrollTo("Tiles text").Min.Add(image.Pt(8, 8)), 1)
	u.typeLines("01bgr\nzz\n3")
	u.keys("BackSpace", "2")
	u.assertTiles("Level", "01bgr zz... 2....")
	u.typeText("?")
	u.mustSee("row 2, column 1: '?' is not a tile")
	u.keys("ctrl+z")
	u.assertTiles("Level", ".... ....")

	u.copyText("\uFEFF0À一  \r\n1    \t\r\n222\r\n  \r\n")
	u.keys("ctrl+a", "ctrl+v")
	u.assertTiles("Level", "0À一 1.. 222")
	u.keys("Right", "shift+Right", "shift+Down", "ctrl+x")
	assertEqual(u, "the clipboard", "À一\n..\n", imgui.ClipboardText)
	u.keys("Down", "ctrl+v", "Delete")
	u.assertTiles("Level", "0.. 1.一 2..")

	u.clickAt(u.scrollTo("Turns text").Min.Add(image.Pt(8, 8)), 1)
	u.typeText("5x")
	u.assertTurns("5.. ... ...")
	u.mustSee("row 0, column 1: 'x' is not a turn")
	u.keys("Escape", "g")
	assertEqual(u, "the tool once the text is left", "Fill", func() string { return running.Editor.SceneView.Tool().String() })
}

func TestOverriddenFieldsRevert(t *testing.T) {
	u := inspect(t, "Hero")
	u.must(inEditor(func() error { return entity("Hero").MakePrefab(field.Path(u.path("hero.prefab.json"))) }))
	u.waitUntilIdle()
	u.fill("Order value", "4")
	u.clickAt(u.at("Order label"), 3)
	u.click("Revert to Prefab")
	assertEqual(u, "the order", 0, func() int { return hero().Order })
}

// BenchmarkPanels draws frames with the Tiles text in view, and with a long Hierarchy.
func BenchmarkPanels(b *testing.B) {
	for _, size := range []struct {
		name           string
		side, entities int
	}{{"small", 64, 50}, {"4096x4096", 4096, 50}, {"50000 entities", 64, 50_000}} {
		b.Run(size.name, func(b *testing.B) {
			running.Call(func() {
				ed := running.Editor
				running.Report(ed.NewScene())
				level, _ := ed.Create.Tilemap(nil)
				running.Report(mapNamed(level.Name()).FillRect(0, 0, size.side, size.side, 1, 0))
				for i := range size.entities {
					_, _ = ed.Scene.Spawn(strings.Repeat("e", 1+i%9), nil)
				}
				for b.Loop() {
					running.platform.NewFrame()
					for _, d := range running.docked {
						if d.name != "Hierarchy" && d.name != "Inspector" {
							continue
						}
						imgui.SetNextWindowPos(imgui.Vec2{})
						imgui.SetNextWindowSize(imgui.Vec2{X: 300, Y: 800})
						imgui.SetNextWindowScroll(imgui.Vec2{Y: 600})
						imgui.BeginV("measured "+d.name, nil, imgui.WindowFlagsNoSavedSettings)
						d.panel.Draw(running.Context)
						imgui.End()
					}
					imgui.Render()
				}
			})
		})
	}
}
