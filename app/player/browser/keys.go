package browser

import (
	"slices"
	"strings"

	"tilewright/world/project"
)

// keyNames gives the keys whose names in a project's controls are not their codes.
var keyNames = map[string]string{
	"NumpadEnter": "Enter", "PageUp": "Page Up", "PageDown": "Page Down", "Quote": "Apostrophe", "Backquote": "Grave",
	"ShiftLeft": "Left Shift", "ShiftRight": "Right Shift", "ControlLeft": "Left Ctrl", "ControlRight": "Right Ctrl",
	"AltLeft": "Left Alt", "AltRight": "Right Alt", "BracketLeft": "Left Bracket", "BracketRight": "Right Bracket",
}

// KeyName returns the name for a KeyboardEvent's code, or "" for a key that cannot be bound. Both go by the key's place.
func KeyName(code string) string {
	for _, prefix := range []string{"Key", "Digit", "Arrow"} {
		code = strings.TrimPrefix(code, prefix)
	}
	if slices.Contains(project.Buttons, code) {
		return code
	}
	return keyNames[code]
}
