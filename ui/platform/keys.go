package platform

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// key is what ImGui, and a project's controls, call one of GLFW's keys.
type key struct {
	imgui imgui.Key
	name  string
}

var keys = func() map[glfw.Key]key {
	all := map[glfw.Key]key{
		glfw.KeyLeft: {imgui.KeyLeftArrow, "Left"}, glfw.KeyRight: {imgui.KeyRightArrow, "Right"},
		glfw.KeyUp: {imgui.KeyUpArrow, "Up"}, glfw.KeyDown: {imgui.KeyDownArrow, "Down"},
		glfw.KeySpace: {imgui.KeySpace, "Space"}, glfw.KeyEnter: {imgui.KeyEnter, "Enter"}, glfw.KeyKPEnter: {imgui.KeyKeypadEnter, "Enter"},
		glfw.KeyTab: {imgui.KeyTab, "Tab"}, glfw.KeyBackspace: {imgui.KeyBackspace, "Backspace"}, glfw.KeyEscape: {imgui.KeyEscape, "Escape"},
		glfw.KeyInsert: {imgui.KeyInsert, "Insert"}, glfw.KeyDelete: {imgui.KeyDelete, "Delete"},
		glfw.KeyHome: {imgui.KeyHome, "Home"}, glfw.KeyEnd: {imgui.KeyEnd, "End"},
		glfw.KeyPageUp: {imgui.KeyPageUp, "Page Up"}, glfw.KeyPageDown: {imgui.KeyPageDown, "Page Down"},
		glfw.KeyLeftShift: {imgui.KeyLeftShift, "Left Shift"}, glfw.KeyRightShift: {imgui.KeyRightShift, "Right Shift"},
		glfw.KeyLeftControl: {imgui.KeyLeftCtrl, "Left Ctrl"}, glfw.KeyRightControl: {imgui.KeyRightCtrl, "Right Ctrl"},
		glfw.KeyLeftAlt: {imgui.KeyLeftAlt, "Left Alt"}, glfw.KeyRightAlt: {imgui.KeyRightAlt, "Right Alt"},
		glfw.KeyLeftSuper: {imgui.KeyLeftSuper, ""}, glfw.KeyRightSuper: {imgui.KeyRightSuper, ""},
		glfw.KeyMinus: {imgui.KeyMinus, "Minus"}, glfw.KeyEqual: {imgui.KeyEqual, "Equal"},
		glfw.KeyKPSubtract: {imgui.KeyKeypadSubtract, ""}, glfw.KeyKPAdd: {imgui.KeyKeypadAdd, ""},
		glfw.KeyLeftBracket: {imgui.KeyLeftBracket, "Left Bracket"}, glfw.KeyRightBracket: {imgui.KeyRightBracket, "Right Bracket"},
		glfw.KeySemicolon: {imgui.KeySemicolon, "Semicolon"}, glfw.KeyApostrophe: {imgui.KeyApostrophe, "Apostrophe"},
		glfw.KeyComma: {imgui.KeyComma, "Comma"}, glfw.KeyPeriod: {imgui.KeyPeriod, "Period"}, glfw.KeySlash: {imgui.KeySlash, "Slash"},
		glfw.KeyBackslash: {imgui.KeyBackslash, "Backslash"}, glfw.KeyGraveAccent: {imgui.KeyGraveAccent, "Grave"},
	}
	for i := range 26 {
		all[glfw.KeyA+glfw.Key(i)] = key{imgui.KeyA + imgui.Key(i), string(rune('A' + i))}
	}
	for i := range 10 {
		all[glfw.Key0+glfw.Key(i)] = key{imgui.Key0 + imgui.Key(i), fmt.Sprint(i)}
	}
	for i := range 12 {
		all[glfw.KeyF1+glfw.Key(i)] = key{imgui.KeyF1 + imgui.Key(i), fmt.Sprint("F", i+1)}
	}
	return all
}()

// KeyName is a key's name in a project's controls, or "".
func KeyName(k glfw.Key) string { return keys[k].name }

// MouseName is a mouse button's name in a project's controls, or "".
func MouseName(button glfw.MouseButton) string {
	return map[glfw.MouseButton]string{glfw.MouseButtonLeft: "Mouse Left", glfw.MouseButtonRight: "Mouse Right", glfw.MouseButtonMiddle: "Mouse Middle"}[button]
}

var modifierKeys = []struct {
	bit         glfw.ModifierKey
	imgui       imgui.Key
	left, right glfw.Key
}{
	{glfw.ModControl, imgui.ModCtrl, glfw.KeyLeftControl, glfw.KeyRightControl},
	{glfw.ModShift, imgui.ModShift, glfw.KeyLeftShift, glfw.KeyRightShift},
	{glfw.ModAlt, imgui.ModAlt, glfw.KeyLeftAlt, glfw.KeyRightAlt},
	{glfw.ModSuper, imgui.ModSuper, glfw.KeyLeftSuper, glfw.KeyRightSuper},
}

func (p *Platform) setModifiers(held glfw.ModifierKey) {
	for _, modifier := range modifierKeys {
		p.io.AddKeyEvent(modifier.imgui, held&modifier.bit != 0)
	}
}

func (p *Platform) onKey(w *glfw.Window, pressed glfw.Key, _ int, action glfw.Action, held glfw.ModifierKey) {
	p.Events++
	for _, modifier := range modifierKeys { // X11 reports the modifiers as they were before the key.
		if pressed == modifier.left || pressed == modifier.right {
			held &^= modifier.bit
			if w.GetKey(modifier.left) == glfw.Press || w.GetKey(modifier.right) == glfw.Press {
				held |= modifier.bit
			}
		}
	}
	if action == glfw.Press {
		readLabels() // GLFW tells of no change of layout.
	}
	p.setModifiers(held)
	p.tell(KeyName(pressed), action)
	if known, ok := keys[labelled(pressed)]; ok && action != glfw.Repeat {
		p.io.AddKeyEvent(known.imgui, action == glfw.Press)
		if action == glfw.Press {
			p.endFrameHere()
		}
	}
}

// endFrameHere keeps later input for the next frame, so that a quick chord keeps its modifiers
// and keys keep their order. ImGui stops reading its queue when one key changes twice.
func (p *Platform) endFrameHere() {
	p.io.AddKeyEvent(imgui.KeyF24, true)
	p.io.AddKeyEvent(imgui.KeyF24, false)
}
