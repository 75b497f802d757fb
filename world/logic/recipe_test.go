package logic_test

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/logic"
)

func TestRecipesTurnItemsIntoOthers(t *testing.T) {
	for name, test := range map[string]struct {
		inventory, recipe string
		want              logic.Stacks
		times             int
	}{
		"a mine":           {``, `"Makes": "Ore", "Seconds": 0.5`, logic.Stacks{{Item: "Ore", Count: 6}}, 6},
		"a heap stops it":  {``, `"Makes": "Ore 2", "Seconds": 0, "Holds": 3`, logic.Stacks{{Item: "Ore", Count: 4}}, 2},
		"it runs out":      {`"Items": "Ore 5"`, `"Takes": "ore 2", "Makes": "Plate"`, logic.Stacks{{Item: "Ore", Count: 1}, {Item: "Plate", Count: 2}}, 2},
		"one is missing":   {`"Items": "Ore 5"`, `"Takes": ["Ore", "Coal"], "Makes": "Plate"`, logic.Stacks{{Item: "Ore", Count: 5}}, 0},
		"full, but swaps":  {`"Items": "Ore 3", "Capacity": 3`, `"Takes": "Ore", "Makes": "Plate"`, logic.Stacks{{Item: "Plate", Count: 3}}, 3},
		"no room for more": {`"Items": "Log 2", "Capacity": 3`, `"Takes": "Log", "Makes": "Plank 2"`, logic.Stacks{{Item: "Log", Count: 1}, {Item: "Plank", Count: 2}}, 1},
		"a mould is kept":  {`"Items": "Mould 9"`, `"Takes": "Mould", "Makes": ["Mould", "Gear"], "Holds": 2`, logic.Stacks{{Item: "Mould", Count: 9}, {Item: "Gear", Count: 2}}, 2},
		"switched off":     {`"Items": "Ore"`, `"Takes": "Ore", "Running": false`, logic.Stacks{{Item: "Ore", Count: 1}}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			ed := playing(t, `{"name": "Machine", "components": {"Inventory": {`+test.inventory+`}, "Recipe": {"Message": "Made", `+test.recipe+`}, "Counter": {"Counts": "Made"}}}`)
			wt.OK(t, ed.Game.Step(180))
			hash := ed.Game.Hash()
			wt.OK(t, ed.Game.Rewind(155))
			wt.OK(t, ed.Game.Step(155))
			wt.Equal(t, ed.Game.Hash(), hash)
			wt.Equal(t, wt.On[*logic.Inventory](ed, "Machine").Items, test.want)
			wt.Equal(t, wt.On[*logic.Counter](ed, "Machine").Value, test.times)
		})
	}
}

func TestARecipeShowsItsProgressAndFaults(t *testing.T) {
	ed := playing(t, `{"name": "Mine", "components": {"Inventory": {}, "Recipe": {"Makes": "Ore"}, "Text": {"Text": "{Progress}% {Working}"}}},
		{"name": "Loose", "components": {"Recipe": {}}},
		{"name": "Small", "components": {"Inventory": {"Capacity": 1}, "Recipe": {"Takes": "Ore 2"}}}`)
	wt.OK(t, ed.Game.Step(75))
	wt.Equal(t, wt.On[*logic.Text](ed, "Mine").Shown(), "25% On")
	wt.Equal(t, wt.On[*logic.Recipe](ed, "Loose").Problems()[0].Field, "Makes")
	wt.Equal(t, wt.On[*logic.Recipe](ed, "Small").Problems()[0].Field, "Takes")
}
