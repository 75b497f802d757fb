package browser

import (
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/project"
)

func TestEveryKeyThatCanBeBoundHasACode(t *testing.T) {
	// These are from the W3C's "UI Events KeyboardEvent code Values".
	codes := strings.Fields(`F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Tab Backspace Escape
		Insert Delete Home End PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
		Minus Equal BracketLeft BracketRight Semicolon Quote Comma Period Slash Backslash Backquote`)
	for _, c := range slices.Backward([]rune("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")) {
		codes = slices.Insert(codes, 0, map[bool]string{true: "Digit", false: "Key"}[c <= '9']+string(c))
	}
	for i, code := range codes {
		codes[i] = KeyName(code)
	}
	wt.Equal(t, codes, project.Buttons[:slices.Index(project.Buttons, "Mouse Left")])
	wt.Equal(t, KeyName("CapsLock"), "")
}
