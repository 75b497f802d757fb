package shell

import (
	"image"
	"testing"

	"tilewright/world/editor/worldtest"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
)

func TestRulesAreMadeByClicking(t *testing.T) {
	u := openScene(t, `{"entities": []}`)
	worldtest.Image(t, u.dir, "land.png", 128, 16)
	u.write("level.scene.json", `{"entities": [{"name": "Level", "components": {"Tilemap": {"Image": "land.png", "Columns": 8, "Rows": 1, "Tiles": ["......", "1.....", "11...."]}}}]}`)
	u.open("level.scene.json")
	result := func(number int) image.Point { return u.onGrid("result tiles", float64(number)+.5, 4) }
	u.click("Rules…")
	defer u.keys("ctrl+r")
	u.click("Add First Rule")
	u.clickAt(result(3), 1)
	u.assertTiles("Dressing", "...... 3..... 33....")
	u.clickAt(u.onGrid("pattern", 4, 1.3), 3)
	u.assertTiles("Dressing", "...... 3..... .3....")
	u.clickAt(u.cell(0, 0), 1) // The brush has tile 0, which is not the rule's.
	u.click("Paint the source")
	u.clickAt(u.cell(0, 0), 1)
	u.assertTiles("Dressing", "3..... ...... .3....")
	u.keys("ctrl+z")
	u.assertTiles("Dressing", "...... 3..... .3....")

	u.click("+ Rule", "Stamp")
	u.drag(1, result(5), result(6))
	u.assertTiles("Dressing", "...... 3..... 53....")
	u.drag(1, u.at("Rule 2"), u.at("Rule 1"), u.box("Rule 1").Min.Add(image.Pt(60, 4)))
	u.assertTiles("Dressing", "...... 56.... 556...")
	u.click("Rule 2 switch")
	u.assertTiles("Dressing", "...... 3..... .3....")

	u.click("Rule 1")
	u.drag(1, u.at("Chance"), u.box("Chance").Min.Add(image.Pt(-20, 5)))
	u.assertTiles("Dressing", "...... ...... ......")
	u.keys("ctrl+z")
	assertEqual(u, "the chance", "100", func() string {
		return scene.Get[*rules.Rules](mapNamed("Dressing").Entity()).Groups[0].Rules[1].Chance.String()
	})

	u.click("Dressing")
	u.clickAt(u.cell(0, 0), 1)
	u.assertTiles("Dressing", "1..... 3..... .3....")
	u.click("Release")
	u.assertTiles("Dressing", "...... 3..... .3....")
}
