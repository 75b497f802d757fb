package gamepad

import (
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/project"
)

func down(pads ...State) string {
	var names []string
	Report(pads, func(name string, down bool) {
		if down {
			names = append(names, name)
		}
	})
	return strings.Join(names, ", ")
}

func pressing(index, count int) []bool {
	buttons := make([]bool, count)
	buttons[index] = true
	return buttons
}

func TestEveryPadButtonThatCanBeBoundIsReported(t *testing.T) {
	var names []string
	Report(nil, func(name string, _ bool) { names = append(names, name) })
	wt.Equal(t, slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(project.Buttons[slices.Index(project.Buttons, "Pad A"):])))
}

func TestABrowsersStandardPad(t *testing.T) {
	for index, want := range []string{"Pad A", "Pad B", "Pad X", "Pad Y", "Left Bumper", "Right Bumper", "Left Trigger", "Right Trigger",
		"Pad Back", "Pad Start", "Left Thumb", "Right Thumb", "Pad Up", "Pad Down", "Pad Left", "Pad Right", ""} {
		wt.Equal(t, down(FromBrowser(pressing(index, 17), nil)), want)
	}
	wt.Equal(t, down(FromBrowser(nil, []float32{-1, .2, 0, 1, 1})), "Left Stick Left, Right Stick Down")
}

func TestAnUnknownPadHasAUsualLayout(t *testing.T) {
	var pad, pedals Unknown
	wt.Equal(t, down(pad.State(nil, []float32{0, 0, -1, -1}, 0)), "")
	wt.Equal(t, down(pad.State(pressing(0, 12), []float32{1, -1, 1, 1}, 0)), "Pad A, Left Stick Right, Left Stick Up")
	wt.Equal(t, down(pad.State(pressing(7, 12), nil, 0b1100)), "Pad Start, Pad Down, Pad Left")
	wt.Equal(t, down(pedals.State(nil, []float32{-1, 1}, 0)), "")
}
