package shell

import (
	"testing"

	"tilewright/world/art"
	"tilewright/world/field"
)

func TestTheEraserFadingAndAClearView(t *testing.T) {
	u := painter(t)
	u.drag(1, u.cell(0, 0), u.cell(2, 0))
	u.keys("e")
	u.clickAt(u.cell(1, 0), 1)
	u.keys("b")
	u.clickAt(u.cell(0, 1), 1)
	u.assertTiles("Level", "0.0... 0..... ...... ......")
	if slider, tiles := u.box("size slider"), u.box("palette tiles"); slider.Max.Y > tiles.Min.Y {
		t.Errorf("the brush's size is at %v, not in the header", slider)
	}

	red := func() bool { return u.pixel(u.cell(0, 0)) == art.Premultiply(field.Color{R: 255, A: 255}) }
	t.Cleanup(func() { running.Call(func() { running.view.Unfaded = false }) })
	u.keys("ctrl+l")
	u.eventually("the layer below fades", func() bool { return !red() })
	u.keys("shift+h")
	u.eventually("it shows as it is", red)

	width := func() int { return inEditor(func() int { return running.view.Frame().Area.Dx() }) }
	before := width()
	u.keys("Tab")
	u.eventually("the view widens", func() bool { return width() > before+400 })
	u.keys("Tab")
	u.eventually("the panels are back", func() bool {
		return width() == before && inEditor(func() bool { return running.shown("Hierarchy") && running.shown("Project") })
	})
}

func TestSampleArtGivesAMapSheetsOnceAndKeepsChangedFiles(t *testing.T) {
	u := painter(t)
	sheets := func() int { return len(mapNamed("Level").Appearance().Tilesets) }
	u.click("Sample Art")
	assertEqual(u, "the tilesets", 2, sheets)
	u.must(inEditor(func() error {
		_, err := running.Editor.Scene.PrefabModel(field.Path(u.path("sample-art/hero.prefab.json")))
		return err
	}))
	const mine = `{"name": "Mine"}`
	u.write("sample-art/hero.prefab.json", mine)
	u.click("Art menu", "Add Sample Art")
	assertEqual(u, "the tilesets", 2, sheets)
	if got := u.read("sample-art/hero.prefab.json"); got != mine {
		t.Errorf("the changed hero became %s", got)
	}
}
