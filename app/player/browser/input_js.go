package browser

import (
	"image"
	"math"
	"slices"
	"syscall/js"

	"tilewright/ui/devices/gamepad"
	"tilewright/world/project"
)

// input is what the page remembers between events.
type input struct {
	// pointer is where the mouse or a finger last was, in CSS pixels. It is nil until one has come.
	pointer *[2]float64
	// touched has the buttons that the touch controls hold.
	touched     map[string]bool
	unknownPads map[int]*gamepad.Unknown
}

func (p *page) listenToInput() {
	p.touched, p.unknownPads = map[string]bool{}, map[int]*gamepad.Unknown{}
	listen(window, "keydown", func(e js.Value) { p.onKey(e, true) })
	listen(window, "keyup", func(e js.Value) { p.onKey(e, false) })
	listen(window, "blur", func(js.Value) { p.Input.ReleaseAll() }) // The keys will come up elsewhere.
	for _, event := range []string{"pointerdown", "pointermove", "pointerup", "pointercancel"} {
		listen(p.canvas, event, p.onPointer)
		listen(element("ways"), event, p.onDirectionPad)
	}
	listen(window, "contextmenu", func(e js.Value) { e.Call("preventDefault") })
	listen(p.canvas, "wheel", p.onWheel)
	listen(element("full"), "click", func(js.Value) {
		toggleFullScreen()
		p.canvas.Call("focus") // Or Space would press the button again.
	})
	p.listenToTouchButtons()
}

func (p *page) onKey(e js.Value, down bool) {
	name := KeyName(e.Get("code").String())
	if name == "" || name == "F11" || !element("cover").Get("hidden").Bool() { // F11 is the browser's own full screen.
		return
	}
	if !e.Get("repeat").Bool() {
		p.SetButton(name, down)
	}
	// The game's keys must not scroll the page that it is in. The browser keeps its shortcuts.
	bound := slices.ContainsFunc(p.Game.Project().Settings.Controls, func(a project.Action) bool { return slices.Contains(a.Bindings, name) })
	if bound && !e.Get("ctrlKey").Bool() && !e.Get("metaKey").Bool() {
		e.Call("preventDefault")
	}
}

// onPointer takes the mouse, or the first finger as the mouse. A second button that goes down comes as a move.
func (p *page) onPointer(e js.Value) {
	if e.Get("pointerType").String() == "touch" {
		element("touch").Set("hidden", false)
	}
	if !e.Get("isPrimary").Bool() {
		return
	}
	if e.Get("type").String() == "pointerdown" {
		p.canvas.Call("setPointerCapture", e.Get("pointerId"))
	}
	p.pointer = &[2]float64{e.Get("clientX").Float(), e.Get("clientY").Float()}
	for bit, name := range []string{"Mouse Left", "Mouse Right", "Mouse Middle"} {
		p.Input.Set(name, e.Get("buttons").Int()>>bit&1 != 0)
	}
}

func (p *page) onWheel(e js.Value) {
	e.Call("preventDefault")
	notch := [...]float64{100, 3, 1}[e.Get("deltaMode").Int()] // It comes in pixels, lines or pages.
	p.Input.Scroll(-e.Get("deltaX").Float()/notch, -e.Get("deltaY").Float()/notch)
}

func (p *page) touch(button string, down bool) {
	if button != "" && p.touched[button] != down {
		p.touched[button] = down
		p.Input.Set(button, down)
	}
}

// onDirectionPad holds one or two of the four ways, by where the finger is. It may slide from one to another.
func (p *page) onDirectionPad(e js.Value) {
	const deadZone, diagonalSlope = .2, .42 // The slope gives each of the eight ways an equal angle.
	pad := e.Get("currentTarget")
	box := pad.Call("getBoundingClientRect")
	x := 2*(e.Get("clientX").Float()-box.Get("left").Float())/box.Get("width").Float() - 1
	y := 2*(e.Get("clientY").Float()-box.Get("top").Float())/box.Get("height").Float() - 1
	pressed := e.Get("buttons").Int() != 0 && math.Hypot(x, y) > deadZone
	for way, alongAndAcross := range map[string][2]float64{"left": {-x, y}, "right": {x, y}, "up": {-y, x}, "down": {y, x}} {
		p.touch(pad.Get("dataset").Get(way).String(), pressed && alongAndAcross[0] > diagonalSlope*math.Abs(alongAndAcross[1]))
	}
}

func (p *page) listenToTouchButtons() {
	element("touch").Set("hidden", !window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool())
	buttons := element("buttons").Get("children")
	for i := range buttons.Length() {
		name := buttons.Index(i).Get("dataset").Get("button").String()
		for event, down := range map[string]bool{"pointerdown": true, "pointerup": false, "pointercancel": false, "pointerleave": false} {
			listen(buttons.Index(i), event, func(js.Value) { p.touch(name, down) })
		}
	}
}

// readInput takes in what sends no events, at the start of a frame.
func (p *page) readInput(pixels image.Point) {
	gamepad.Report(p.gamepads(), func(button string, down bool) { p.Input.Set(button, down || p.touched[button]) })
	p.Input.BeginFrame()
	if p.pointer != nil {
		ratio := window.Get("devicePixelRatio").Float()
		p.Game.PointAtPixel(pixels, p.pointer[0]*ratio, p.pointer[1]*ratio)
	}
}

func (p *page) gamepads() (pads []gamepad.State) {
	defer func() { _ = recover() }() // A page that is inside another, or not on HTTPS, may be refused them.
	all := window.Get("navigator").Call("getGamepads")
	for i := range all.Length() {
		pad := all.Index(i)
		if !pad.Truthy() {
			delete(p.unknownPads, i)
			continue
		}
		buttons := listOf(pad.Get("buttons"), func(button js.Value) bool { return button.Get("pressed").Bool() })
		axes := listOf(pad.Get("axes"), func(axis js.Value) float32 { return float32(axis.Float()) })
		if pad.Get("mapping").String() == "standard" {
			pads = append(pads, gamepad.FromBrowser(buttons, axes))
			continue
		}
		if p.unknownPads[i] == nil {
			p.unknownPads[i] = new(gamepad.Unknown)
		}
		pads = append(pads, p.unknownPads[i].State(buttons, axes, 0))
	}
	return pads
}

func listOf[T any](array js.Value, convert func(js.Value) T) []T {
	list := make([]T, array.Length())
	for i := range list {
		list[i] = convert(array.Index(i))
	}
	return list
}
