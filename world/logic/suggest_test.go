package logic_test

import (
	"slices"
	"testing"

	"tilewright/world/logic"
	wt "tilewright/world/worldtest"
)

func TestATextIsOfferedTheScenesOutputs(t *testing.T) {
	ed := wt.Open(t, `{"name": "Score", "components": {"Counter": {}, "Text": {}}}`)
	text := wt.On[*logic.Text](ed, "Score")
	wt.Equal(t, slices.Contains(text.Suggestions(text.Type().Field("Output")), "Goal"), true)
	wt.Equal(t, len(text.Suggestions(text.Type().Field("Text"))), 0)
}
