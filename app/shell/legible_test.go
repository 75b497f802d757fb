package shell

import (
	"fmt"
	"image"
	"testing"

	"tilewright/app/examples"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// fits checks that controls are above a dialog's last one, and that the dialog would fit a window 720 pixels tall.
func (u user) fits(names []string, bottom int) {
	u.Helper()
	const inHarness, smallest, frame = 800, 720, 20
	if bottom+frame > (inHarness+smallest)/2 {
		u.Fatalf("the dialog reaches down to %d", bottom)
	}
	for _, name := range names {
		if box := u.box(name); box.Max.Y > bottom {
			u.Errorf("%s is at %v, below %d", name, box, bottom)
		}
	}
}

func TestEveryExampleIsInSight(t *testing.T) {
	u := openScene(t, furnishedLevel)
	u.click("Help menu", "Start Screen")
	var names []string
	for _, example := range examples.All {
		names = append(names, example.Name)
	}
	u.fits(names, u.box("start hint").Min.Y)
	u.keys("Escape")
}

func TestZeroSaysWhatItMeansAndOnlyAMapAsksToBeCut(t *testing.T) {
	u := inspect(t, "Hero")
	wt.Image(t, u.dir, "art.png", 64, 64)
	setImage := func(c scene.Component) {
		u.must(inEditor(func() error { return scene.Set(c, "Image", field.TextOf("art.png")) }))
		u.waitUntilIdle()
	}
	setImage(inEditor(hero))
	if u.sees("uncut hint") {
		t.Error("a sprite asks for Columns and Rows")
	}
	u.click("row Other")
	other := inEditor(func() scene.Component { return mapNamed("Other") })
	setImage(other)
	u.mustSee("uncut hint", "Columns is From tileset file", "Tile Height is Automatic")
	u.fill("Columns value", "4")
	if u.sees("Columns is") {
		t.Error("4 columns show as 0 does")
	}
	u.mustSee("uncut hint")
	u.click("Columns value")
	u.keys("BackSpace", "Return")
	assertEqual(u, "Columns", 0, func() int { return mapNamed("Other").Columns })
}

func TestPinsAndCellValuesAreMarked(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#0000FF"], "Tiles": ["0000", "0000"]}}}]}`)
	u.moveTo(image.Pt(700, 5))
	cell := image.Pt(1, 1)
	middle, fifth := u.cell(1, 1), image.Pt((u.cell(2, 1).X-u.cell(1, 1).X)/5, 0)
	plain := u.pixel(middle)
	marked := func(pin, value bool) {
		t.Helper()
		u.waitUntilIdle()
		if left, right := u.pixel(middle.Sub(fifth)) != plain, u.pixel(middle.Add(fifth)) != plain; left != pin || right != value {
			t.Fatalf("marks are %v and %v, want %v and %v", left, right, pin, value)
		}
	}
	marked(false, false)
	u.must(inEditor(func() error { return mapNamed("Level").Pin(cell, tile.None) }))
	marked(true, false)
	u.must(inEditor(func() error { return mapNamed("Level").SetValueAt(cell, "damage", field.NumberOf(5)) }))
	marked(true, true)
	assertEqual(u, "the notes", "[pinned damage 5]", func() string { return fmt.Sprint(cellNotes(mapNamed("Level"), cell)) })
}

func TestATooltipGoesWhileItsBoxIsTypedIn(t *testing.T) {
	u := inspect(t, "Hero")
	u.moveTo(u.at("Image value"))
	u.eventually("a tooltip", func() bool { u.waitUntilIdle(); return u.sees("open tooltip") })
	u.xdo("click", 1)
	if u.sees("open tooltip") {
		t.Error("the tooltip stays")
	}
}
