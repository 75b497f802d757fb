// Package gamepad gives gamepads' buttons the names that a project's controls use, on a desktop and in a browser.
package gamepad

import "slices"

// State is a gamepad in the layout of an Xbox controller, in GLFW's order.
type State struct {
	Buttons [len(buttonNames)]bool
	// Axes go from -1 to 1. A trigger rests at -1.
	Axes [len(axisNames)]float32
}

// The indexes of some of a State's buttons and axes.
const (
	guide        = 8
	padUp        = 11
	leftTrigger  = 4
	rightTrigger = 5
)

var buttonNames = [...]string{
	"Pad A", "Pad B", "Pad X", "Pad Y", "Left Bumper", "Right Bumper", "Pad Back", "Pad Start", guide: "",
	"Left Thumb", "Right Thumb", "Pad Up", "Pad Right", "Pad Down", "Pad Left",
}

// axisNames names the low and the high end of each axis.
var axisNames = [...][2]string{
	{"Left Stick Left", "Left Stick Right"}, {"Left Stick Up", "Left Stick Down"},
	{"Right Stick Left", "Right Stick Right"}, {"Right Stick Up", "Right Stick Down"},
	{"", "Left Trigger"}, {"", "Right Trigger"},
}

// threshold is how far a stick or a trigger must be pushed to count as a button.
const threshold = .5

// Report calls set for every gamepad button, which is down if it is down on any of some pads.
func Report(pads []State, set func(button string, down bool)) {
	for button, name := range buttonNames {
		if name != "" {
			set(name, slices.ContainsFunc(pads, func(pad State) bool { return pad.Buttons[button] }))
		}
	}
	for axis, ends := range axisNames {
		for end, name := range ends {
			if name != "" {
				set(name, slices.ContainsFunc(pads, func(pad State) bool { return pad.Axes[axis]*float32(2*end-1) > threshold }))
			}
		}
	}
}

// FromBrowser converts a pad that has the standard mapping of the W3C's Gamepad specification.
func FromBrowser(buttons []bool, axes []float32) (s State) {
	const browserLeftTrigger, browserRightTrigger = 6, 7
	for own, theirs := range [...]int{0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14} {
		s.Buttons[own] = theirs < len(buttons) && buttons[theirs]
	}
	copy(s.Axes[:leftTrigger], axes)
	for own, theirs := range map[int]int{leftTrigger: browserLeftTrigger, rightTrigger: browserRightTrigger} {
		if theirs < len(buttons) && buttons[theirs] {
			s.Axes[own] = 1
		}
	}
	return s
}

// Unknown gives a usual layout to one device that is in no table of mappings. The zero value is ready to use.
type Unknown struct {
	// centered is set for an axis once it has been seen at rest. Pedals, and keyboards that claim to be joysticks, never are.
	centered [2]bool
}

// State takes the device's first eight buttons in the Xbox's order, its first two axes as the left stick, and its hat as
// the direction pad. The hat has a bit each for up, right, down and left. Further axes differ too much between pads to guess.
func (u *Unknown) State(buttons []bool, axes []float32, hat int) (s State) {
	copy(s.Buttons[:guide], buttons)
	for way := range 4 {
		s.Buttons[padUp+way] = hat>>way&1 != 0
	}
	for i, value := range axes[:min(len(axes), len(u.centered))] {
		u.centered[i] = u.centered[i] || max(value, -value) < threshold
		if u.centered[i] {
			s.Axes[i] = value
		}
	}
	return s
}
