package logic_test

import (
	"slices"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/logic"
)

func TestATextIsOfferedTheScenesOutputs(t *testing.T) {
	ed := wt.Open(t, `{"name": "Score", "components": {"Counter": {}, "Text": {}}}`)
	text := wt.On[*logic.Text](ed, "Score")
	wt.Equal(t, slices.Contains(text.Suggestions(text.Type().Field("Output")), "Goal"), true)
	wt.Equal(t, len(text.Suggestions(text.Type().Field("Text"))), 0)
}

func TestListenersAreOfferedTheMessagesSent(t *testing.T) {
	ed := wt.Open(t, `{"name": "Money", "components": {"Counter": {"Message": "Won"}, "Switch": {}}},
		{"name": "Shop", "components": {"ConveyorPort": {"Message": " Sold"}, "Recipe": {"Message": "Sold"}}}`)
	counter, lever := wt.On[*logic.Counter](ed, "Money"), wt.On[*logic.Switch](ed, "Money")
	wt.Equal(t, counter.Suggestions(counter.Type().Field("Counts")), []string{"Sold", "Won"})
	wt.Equal(t, lever.Suggestions(lever.Type().Field("TurnedOnBy")), []string{"Sold", "Won"})
}
