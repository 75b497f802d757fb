// Package platform joins Dear ImGui to a GLFW window. It feeds ImGui's input queue from go-gl's
// callbacks, which avoids linking the second GLFW that cimgui-go's own back end brings.
package platform

import (
	"math"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/ui"
	"tilewright/ui/devices"
)

// Platform runs ImGui in one window. Positions are in the window's own pixels on every system.
type Platform struct {
	// Events counts input events, so that the main loop can tell when there have been none.
	Events int
	// OnButton is called, if set, for every key and mouse button, with the name that a project's controls use.
	OnButton func(name string, down bool)
	// OnScroll is called, if set, with the notches that the wheel turns left and up.
	OnScroll func(left, up float64)

	window    *glfw.Window
	io        *imgui.IO
	queue     queue
	layout    layout
	lastFrame time.Time
	cursors   map[imgui.MouseCursor]*glfw.Cursor
	cursor    imgui.MouseCursor
	// strokes are the presses of the left button that ImGui has not yet seen. stroke is the last press that ImGui saw,
	// and pressed is the press that is physically under way.
	strokes []*stroke
	stroke  *stroke
	pressed *stroke
}

// stroke is where the pointer went while the left button was down.
type stroke struct{ points []imgui.Vec2 }

// New starts ImGui in a window whose context is current.
func New(window *glfw.Window) *Platform {
	imgui.CreateContext()
	p := &Platform{window: window, io: imgui.CurrentIO(), lastFrame: time.Now(), stroke: new(stroke), cursors: map[imgui.MouseCursor]*glfw.Cursor{}}
	p.io.CData.IniFilename = nil // The layout is kept with the other settings.
	p.io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	p.io.SetBackendFlags(imgui.BackendFlagsHasMouseCursors)
	p.io.SetConfigInputTextCursorBlink(false) // An idle editor draws nothing.
	p.io.SetConfigDragClickToInputText(true)
	p.io.SetConfigWindowsMoveFromTitleBarOnly(true)
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	opengl3.InitV("#version 410 core")
	ui.LoadFonts()
	for cursor, shape := range map[imgui.MouseCursor]glfw.StandardCursor{
		imgui.MouseCursorTextInput: glfw.IBeamCursor, imgui.MouseCursorResizeEW: glfw.HResizeCursor,
		imgui.MouseCursorResizeNS: glfw.VResizeCursor, imgui.MouseCursorHand: glfw.HandCursor, imgui.MouseCursorResizeAll: glfw.CrosshairCursor,
	} {
		p.cursors[cursor] = glfw.CreateStandardCursor(shape)
	}
	p.setCallbacks()
	p.readLayout()
	return p
}

type clipboard struct{}

func (clipboard) SetClipboard(text string) { glfw.SetClipboardString(text) }

func (clipboard) GetClipboard() (text string) {
	defer func() { _ = recover() }() // GLFW panics when the clipboard holds no text.
	// Text that was copied from a file may start with its byte order mark, which nothing that is pasted into wants.
	return strings.TrimPrefix(glfw.GetClipboardString(), "\uFEFF")
}

func (p *Platform) toPixels(x, y float64) imgui.Vec2 {
	points, _ := p.window.GetSize()
	pixels, _ := p.window.GetFramebufferSize()
	return ui.V(float32(x), float32(y)).Mul(float32(pixels) / float32(max(points, 1)))
}

func (p *Platform) setCallbacks() {
	w := p.window
	ratio := p.toPixels(1, 1).X // Asked only when it may have changed: it is a round trip to the display.
	moved := func(_ *glfw.Window, x, y float64) {
		p.Events++
		at := ui.V(float32(x), float32(y)).Mul(ratio)
		p.queue.add(event{send: func() { p.io.AddMousePosEvent(at.X, at.Y) }})
		if p.pressed != nil {
			p.pressed.points = append(p.pressed.points, at)
		}
	}
	w.SetCursorPosCallback(moved)
	w.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		p.Events++
		if !entered && !imgui.IsAnyMouseDown() {
			p.queue.add(event{send: func() { p.io.AddMousePosEvent(-math.MaxFloat32, -math.MaxFloat32) }})
		}
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, held glfw.ModifierKey) {
		p.Events++
		if button == glfw.MouseButtonLeft {
			p.pressed = nil
			if action == glfw.Press {
				p.pressed = new(stroke)
				p.strokes = append(p.strokes, p.pressed)
			}
		}
		if button <= glfw.MouseButtonMiddle {
			// Tabs take a click only once they have been hovered, which a pen or a touch may skip.
			p.queue.add(event{startsFrame: action == glfw.Press, send: func() {
				p.setModifiers(held)
				p.io.AddMouseButtonEvent(int32(button), action == glfw.Press)
			}})
			p.reportButton(devices.MouseName(button), action)
		}
	})
	w.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		p.Events++
		p.queue.add(event{send: func() { p.io.AddMouseWheelEvent(float32(x), float32(y)) }})
		if p.OnScroll != nil {
			p.OnScroll(x, y)
		}
	})
	w.SetKeyCallback(p.onKey)
	w.SetCharCallback(p.onCharacter)
	w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		p.Events++
		p.queue.add(event{send: func() { p.io.AddFocusEvent(focused) }})
	})
	w.SetRefreshCallback(func(*glfw.Window) { p.Events++ })
	w.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { p.Events++; ratio = p.toPixels(1, 1).X })
	w.SetContentScaleCallback(func(*glfw.Window, float32, float32) { p.Events++ })
	if x, y := w.GetCursorPos(); w.GetAttrib(glfw.Hovered) == glfw.True {
		moved(w, x, y)
	}
}

func (p *Platform) reportButton(name string, action glfw.Action) {
	if p.OnButton != nil && name != "" && action != glfw.Repeat {
		p.OnButton(name, action == glfw.Press)
	}
}

// InputPending reports whether there is input left for later frames.
func (p *Platform) InputPending() bool { return len(p.queue.events) > 0 || imguiHasInput() }

// PointerPath returns the positions that the pointer has passed through since the last call, during the current press
// of the left button. ImGui alone gives one position a frame, which would cut the corners of a fast curve.
func (p *Platform) PointerPath() []imgui.Vec2 {
	points := p.stroke.points
	p.stroke.points = nil
	return points
}

// NewFrame starts a frame.
func (p *Platform) NewFrame() {
	width, height := p.window.GetFramebufferSize()
	p.io.SetDisplaySize(ui.V(float32(width), float32(height)))
	// After a long rest, key repeats and double clicks must not think that they are overdue.
	p.io.SetDeltaTime(float32(min(max(time.Since(p.lastFrame).Seconds(), 1e-4), .5)))
	p.lastFrame = time.Now()
	p.queue.sendFrame()
	opengl3.NewFrame()
	ui.UpdateFonts()
	imgui.NewFrame()
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && len(p.strokes) > 0 {
		p.stroke, p.strokes = p.strokes[0], p.strokes[1:]
	} else if !p.InputPending() {
		p.strokes = nil
	}
}

// Render draws the frame over what is in the window.
func (p *Platform) Render() {
	imgui.Render()
	opengl3.RenderDrawData(imgui.CurrentDrawData())
	if cursor := imgui.CurrentMouseCursor(); cursor != p.cursor {
		p.cursor = cursor
		p.window.SetCursor(p.cursors[cursor])
	}
}
