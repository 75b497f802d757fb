package platform

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/ui/devices"
	"tilewright/ui/keymap"
)

// keys gives ImGui's code for each of GLFW's keys.
var keys = func() map[glfw.Key]imgui.Key {
	all := map[glfw.Key]imgui.Key{
		glfw.KeyLeft: imgui.KeyLeftArrow, glfw.KeyRight: imgui.KeyRightArrow,
		glfw.KeyUp: imgui.KeyUpArrow, glfw.KeyDown: imgui.KeyDownArrow,
		glfw.KeySpace: imgui.KeySpace, glfw.KeyEnter: imgui.KeyEnter, glfw.KeyKPEnter: imgui.KeyKeypadEnter,
		glfw.KeyTab: imgui.KeyTab, glfw.KeyBackspace: imgui.KeyBackspace, glfw.KeyEscape: imgui.KeyEscape,
		glfw.KeyInsert: imgui.KeyInsert, glfw.KeyDelete: imgui.KeyDelete,
		glfw.KeyHome: imgui.KeyHome, glfw.KeyEnd: imgui.KeyEnd,
		glfw.KeyPageUp: imgui.KeyPageUp, glfw.KeyPageDown: imgui.KeyPageDown,
		glfw.KeyLeftShift: imgui.KeyLeftShift, glfw.KeyRightShift: imgui.KeyRightShift,
		glfw.KeyLeftControl: imgui.KeyLeftCtrl, glfw.KeyRightControl: imgui.KeyRightCtrl,
		glfw.KeyLeftAlt: imgui.KeyLeftAlt, glfw.KeyRightAlt: imgui.KeyRightAlt,
		glfw.KeyLeftSuper: imgui.KeyLeftSuper, glfw.KeyRightSuper: imgui.KeyRightSuper,
		glfw.KeyMinus: imgui.KeyMinus, glfw.KeyEqual: imgui.KeyEqual,
		glfw.KeyKPSubtract: imgui.KeyKeypadSubtract, glfw.KeyKPAdd: imgui.KeyKeypadAdd,
		glfw.KeyLeftBracket: imgui.KeyLeftBracket, glfw.KeyRightBracket: imgui.KeyRightBracket,
		glfw.KeySemicolon: imgui.KeySemicolon, glfw.KeyApostrophe: imgui.KeyApostrophe,
		glfw.KeyComma: imgui.KeyComma, glfw.KeyPeriod: imgui.KeyPeriod, glfw.KeySlash: imgui.KeySlash,
		glfw.KeyBackslash: imgui.KeyBackslash, glfw.KeyGraveAccent: imgui.KeyGraveAccent,
	}
	for i := range 26 {
		all[glfw.KeyA+glfw.Key(i)] = imgui.KeyA + imgui.Key(i)
	}
	for i := range 10 {
		all[glfw.Key0+glfw.Key(i)] = imgui.Key0 + imgui.Key(i)
	}
	for i := range 12 {
		all[glfw.KeyF1+glfw.Key(i)] = imgui.KeyF1 + imgui.Key(i)
	}
	return all
}()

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
		readLabels() // GLFW sends no event when the layout changes.
	}
	p.reportButton(devices.KeyName(pressed), action)
	if action != glfw.Repeat {
		p.queueKey(pressed, action == glfw.Press, held)
	}
}

func (p *Platform) queueKey(pressed glfw.Key, down bool, held glfw.ModifierKey) {
	key, known := keys[keyByLabel(pressed)]
	e := event{endsFrame: known && down, send: func() {
		p.setModifiers(held)
		if known {
			p.io.AddKeyEvent(key, down)
		}
	}}
	if onlyTypes(pressed, held) {
		e.whileTyping = func() { // Its character follows. Only what ImGui saw go down earlier has to come up.
			if held&glfw.ModShift == 0 {
				p.io.AddKeyEvent(imgui.ModShift, false)
			}
			if known && !down {
				p.io.AddKeyEvent(key, false)
			}
		}
	}
	p.queue.add(e)
}

// onlyTypes reports whether a text box takes nothing from a key but the character that it makes.
func onlyTypes(key glfw.Key, held glfw.ModifierKey) bool {
	printable := glfw.KeySpace <= key && key <= glfw.KeyWorld2
	return (printable || key == glfw.KeyLeftShift || key == glfw.KeyRightShift) && held&^glfw.ModShift == 0
}

func (p *Platform) onCharacter(_ *glfw.Window, character rune) {
	p.Events++
	send := func() { p.io.AddInputCharacter(uint32(character)) }
	p.queue.add(event{send: send, whileTyping: send})
}

// GLFW names keys by their place on a US keyboard. A game's controls follow that place; shortcuts follow the key's label.

func isDigit(key glfw.Key) bool  { return glfw.Key0 <= key && key <= glfw.Key9 }
func isLetter(key glfw.Key) bool { return glfw.KeyA <= key && key <= glfw.KeyZ }

// labelOf returns what the keyboard's layout prints on a key, or "" for a key that is the same in all layouts. Digits
// count as the same, because layouts that need Shift for them still print them there.
func labelOf(place glfw.Key) string {
	if place <= glfw.KeySpace || place > glfw.KeyGraveAccent || isDigit(place) {
		return ""
	}
	return strings.ToUpper(glfw.GetKeyName(place, 0))
}

// keyByLabel returns the US key that has the same label as the key in a physical place. If there is no such key, it
// returns the US key in that place.
func keyByLabel(place glfw.Key) glfw.Key {
	if label := labelOf(place); len(label) == 1 {
		if _, known := keys[glfw.Key(label[0])]; known { // GLFW numbers such keys as ASCII does.
			return glfw.Key(label[0])
		}
	}
	return place
}

// readLabels tells the key map what to call the signs that this layout has no key for, such as Ü for [.
func readLabels() {
	clear(keymap.LayoutLabels)
	for place, known := range keys {
		if label := labelOf(place); label != "" && !isLetter(place) && keyByLabel(place) == place {
			keymap.LayoutLabels[known] = label
		}
	}
	for place := range keys {
		if own := keyByLabel(place); own != place {
			delete(keymap.LayoutLabels, keys[own])
		}
	}
}
