// Package player gives a game the keyboard, mouse and gamepads, and runs one alone in a window.
package player

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/world/play"
)

// Buttons is what is held, by the names in a project's controls.
type Buttons struct {
	held map[string]bool
	// tapped went down since a step last ran, so that a tap between two steps still counts.
	tapped []string
	// Pressed went down since Poll last ran.
	Pressed, pressing []string
}

// Set notes a button going down or up.
func (b *Buttons) Set(name string, down bool) {
	if b.held == nil {
		b.held = map[string]bool{}
	}
	if down && !b.held[name] {
		b.tapped, b.pressing = append(b.tapped, name), append(b.pressing, name)
	}
	b.held[name] = down
}

var padButtons = map[glfw.GamepadButton]string{
	glfw.ButtonA: "Pad A", glfw.ButtonB: "Pad B", glfw.ButtonX: "Pad X", glfw.ButtonY: "Pad Y",
	glfw.ButtonDpadLeft: "Pad Left", glfw.ButtonDpadRight: "Pad Right", glfw.ButtonDpadUp: "Pad Up", glfw.ButtonDpadDown: "Pad Down",
	glfw.ButtonStart: "Pad Start", glfw.ButtonBack: "Pad Back", glfw.ButtonLeftBumper: "Left Bumper", glfw.ButtonRightBumper: "Right Bumper",
	glfw.ButtonLeftThumb: "Left Thumb", glfw.ButtonRightThumb: "Right Thumb",
}

// padAxes name each axis's two ends. A trigger rests at its low end.
var padAxes = map[glfw.GamepadAxis][2]string{
	glfw.AxisLeftX: {"Left Stick Left", "Left Stick Right"}, glfw.AxisLeftY: {"Left Stick Up", "Left Stick Down"},
	glfw.AxisRightX: {"Right Stick Left", "Right Stick Right"}, glfw.AxisRightY: {"Right Stick Up", "Right Stick Down"},
	glfw.AxisLeftTrigger: {"", "Left Trigger"}, glfw.AxisRightTrigger: {"", "Right Trigger"},
}

// Poll reads the gamepads, which send no events. Call it once a frame.
func (b *Buttons) Poll() {
	var pads []*glfw.GamepadState
	for pad := glfw.Joystick1; pad <= glfw.JoystickLast; pad++ {
		if state := pad.GetGamepadState(); state != nil {
			pads = append(pads, state)
		}
	}
	b.setPads(pads)
	b.Pressed, b.pressing = b.pressing, nil
}

func (b *Buttons) setPads(pads []*glfw.GamepadState) {
	const threshold = .5
	for button, name := range padButtons {
		b.Set(name, slices.ContainsFunc(pads, func(pad *glfw.GamepadState) bool { return pad.Buttons[button] == glfw.Press }))
	}
	for axis, ends := range padAxes {
		for end, name := range ends {
			if name != "" {
				b.Set(name, slices.ContainsFunc(pads, func(pad *glfw.GamepadState) bool { return pad.Axes[axis]*float32(2*end-1) > threshold }))
			}
		}
	}
}

// Feed holds the game's actions whose buttons are down, or were tapped, and that counts says true of.
func (b *Buttons) Feed(g *play.Game, counts func(button string) bool) error {
	var actions []string
	for _, action := range g.Project().Settings.Controls {
		if slices.ContainsFunc(action.Bindings, func(button string) bool {
			return (b.held[button] || slices.Contains(b.tapped, button)) && counts(button)
		}) {
			actions = append(actions, action.Name)
		}
	}
	return g.Hold(actions...)
}

// Spend forgets the taps, once a step has had them or no game wants them.
func (b *Buttons) Spend() { b.tapped = b.tapped[:0] }
