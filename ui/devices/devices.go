// Package devices gives the buttons of the keyboard, the mouse and gamepads the names that a project's controls use.
// It needs only GLFW, so a game can read input without ImGui.
package devices

import (
	"fmt"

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
