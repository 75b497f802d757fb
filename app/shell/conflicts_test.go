package shell

import "testing"

func TestChooseEachSideOfAMergeWithAClick(t *testing.T) {
	cells := func(x string) string {
		return `{"name": "Merge Conflict", "position": [` + x + `, -0.5], "components": {"Conflict": {"About": "100% ##", "Kind": "Cells", "Strips": ["0 0 1 1 0"]}}}`
	}
	u := openScene(t, `{"entities": [{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF0000", "#0000FF"], "Tiles": ["0000", "0000"]}},
		"children": [`+cells("1.5")+`, `+cells("3.5")+`]}]}`)
	u.click("Next conflict", "Take Theirs")
	u.assertTiles("Level", "0001 0000")
	u.click("Keep Ours")
	u.eventually("the card is gone", func() bool { return !u.sees("Keep Ours") })
	u.assertTiles("Level", "0001 0000")
	u.keys("ctrl+z", "ctrl+z")
	u.assertTiles("Level", "0000 0000")
}
