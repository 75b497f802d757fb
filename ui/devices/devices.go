// Package devices gives the buttons of the keyboard, the mouse and gamepads the names that a project's controls use.
// It needs only GLFW, so a game can read input without ImGui.
package devices

import (
	"fmt"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

var keyNames = map[glfw.Key]string{
	glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
	glfw.KeySpace: "Space", glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "Enter", glfw.KeyTab: "Tab", glfw.KeyEscape: "Escape",
	glfw.KeyBackspace: "Backspace", glfw.KeyInsert: "Insert", glfw.KeyDelete: "Delete",
	glfw.KeyHome: "Home", glfw.KeyEnd: "End", glfw.KeyPageUp: "Page Up", glfw.KeyPageDown: "Page Down",
	glfw.KeyLeftShift: "Left Shift", glfw.KeyLeftControl: "Left Ctrl", glfw.KeyLeftAlt: "Left Alt",
	glfw.KeyRightShift: "Right Shift", glfw.KeyRightControl: "Right Ctrl", glfw.KeyRightAlt: "Right Alt",
	glfw.KeyMinus: "Minus", glfw.KeyEqual: "Equal", glfw.KeyLeftBracket: "Left Bracket", glfw.KeyRightBracket: "Right Bracket",
	glfw.KeySemicolon: "Semicolon", glfw.KeyApostrophe: "Apostrophe", glfw.KeyComma: "Comma", glfw.KeyPeriod: "Period",
	glfw.KeySlash: "Slash", glfw.KeyBackslash: "Backslash", glfw.KeyGraveAccent: "Grave",
}

// KeyName returns a key's name, or "" for a key that cannot be bound.
func KeyName(key glfw.Key) string {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ, key >= glfw.Key0 && key <= glfw.Key9:
		return string(rune(key)) // GLFW numbers letters and digits as ASCII does.
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return fmt.Sprint("F", int(key-glfw.KeyF1)+1)
	}
	return keyNames[key]
}

var mouseNames = map[glfw.MouseButton]string{glfw.MouseButtonLeft: "Mouse Left", glfw.MouseButtonRight: "Mouse Right", glfw.MouseButtonMiddle: "Mouse Middle"}

// MouseName returns a mouse button's name, or "" for a button that cannot be bound.
func MouseName(button glfw.MouseButton) string { return mouseNames[button] }

var padButtons = map[glfw.GamepadButton]string{
	glfw.ButtonA: "Pad A", glfw.ButtonB: "Pad B", glfw.ButtonX: "Pad X", glfw.ButtonY: "Pad Y",
	glfw.ButtonDpadLeft: "Pad Left", glfw.ButtonDpadRight: "Pad Right", glfw.ButtonDpadUp: "Pad Up", glfw.ButtonDpadDown: "Pad Down",
	glfw.ButtonStart: "Pad Start", glfw.ButtonBack: "Pad Back", glfw.ButtonLeftBumper: "Left Bumper", glfw.ButtonRightBumper: "Right Bumper",
	glfw.ButtonLeftThumb: "Left Thumb", glfw.ButtonRightThumb: "Right Thumb",
}

// padAxes names the low and the high end of each axis. A trigger rests at its low end, which therefore has no name.
var padAxes = map[glfw.GamepadAxis][2]string{
	glfw.AxisLeftX: {"Left Stick Left", "Left Stick Right"}, glfw.AxisLeftY: {"Left Stick Up", "Left Stick Down"},
	glfw.AxisRightX: {"Right Stick Left", "Right Stick Right"}, glfw.AxisRightY: {"Right Stick Up", "Right Stick Down"},
	glfw.AxisLeftTrigger: {"", "Left Trigger"}, glfw.AxisRightTrigger: {"", "Right Trigger"},
}

// PollGamepads calls set for every gamepad button, which is down if it is down on any pad. A stick or trigger counts
// as a button once it is pushed half way. Gamepads send no events, so call this once a frame.
func PollGamepads(set func(button string, down bool)) {
	const threshold = .5
	var pads []*glfw.GamepadState
	for pad := glfw.Joystick1; pad <= glfw.JoystickLast; pad++ {
		if state := pad.GetGamepadState(); state != nil {
			pads = append(pads, state)
		}
	}
	for button, name := range padButtons {
		set(name, slices.ContainsFunc(pads, func(pad *glfw.GamepadState) bool { return pad.Buttons[button] == glfw.Press }))
	}
	for axis, ends := range padAxes {
		for end, name := range ends {
			if name != "" {
				set(name, slices.ContainsFunc(pads, func(pad *glfw.GamepadState) bool { return pad.Axes[axis]*float32(2*end-1) > threshold }))
			}
		}
	}
}
