package platform

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/ui/devices"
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
	reported := held
	for _, modifier := range modifierKeys { // X11 reports the modifiers as they were before the key.
		if pressed == modifier.left || pressed == modifier.right {
			held &^= modifier.bit
			if w.GetKey(modifier.left) == glfw.Press || w.GetKey(modifier.right) == glfw.Press {
				held |= modifier.bit
			}
		}
	}
	if action == glfw.Press {
		p.readLayout() // GLFW sends no event when the layout changes.
	}
	p.reportButton(devices.KeyName(pressed), action)
	if pressed != glfw.KeyRightAlt && isAltGr(reported, func(key glfw.Key) bool { return w.GetKey(key) == glfw.Press }) {
		held &^= glfw.ModControl | glfw.ModAlt
		if action == glfw.Press && isPrintable(pressed) {
			pressed = glfw.KeyUnknown // It types another character, and is no shortcut.
		}
	}
	if action != glfw.Repeat {
		p.queueKey(pressed, action == glfw.Press, held)
	}
}

// isAltGr reports whether the right Alt key is down as AltGr, given the modifiers that came with a key. Windows then
// reports Ctrl and Alt, though GLFW hides the press of Ctrl. X11 reports neither.
func isAltGr(reported glfw.ModifierKey, isDown func(glfw.Key) bool) bool {
	phantomCtrl := reported&glfw.ModControl != 0 && !isDown(glfw.KeyLeftControl) && !isDown(glfw.KeyRightControl)
	return isDown(glfw.KeyRightAlt) && (phantomCtrl || reported&glfw.ModAlt == 0)
}

func isPrintable(key glfw.Key) bool { return glfw.KeySpace <= key && key <= glfw.KeyWorld2 }

func (p *Platform) queueKey(pressed glfw.Key, down bool, held glfw.ModifierKey) {
	key, known := keys[p.layout.keyAt(pressed)]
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
	return (isPrintable(key) || key == glfw.KeyLeftShift || key == glfw.KeyRightShift) && held&^glfw.ModShift == 0
}

func (p *Platform) onCharacter(_ *glfw.Window, character rune) {
	p.Events++
	send := func() { p.io.AddInputCharacter(uint32(character)) }
	p.queue.add(event{send: send, whileTyping: send})
}
