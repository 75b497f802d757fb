//go:build cgo

// Package desktop runs a game alone in a window, for `tilewright play` and for exported games. It needs no editor or ImGui.
package desktop

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/audio/device"
	"tilewright/app/network"
	"tilewright/app/packaging"
	"tilewright/app/player"
	"tilewright/app/runtime"
	"tilewright/app/saves"
	"tilewright/app/window"
	"tilewright/gfx/render"
	"tilewright/ui/devices"
	"tilewright/world/play"
	"tilewright/world/project"
)

// Options say how to play.
type Options struct {
	// Size, if set, takes the place of the project's.
	Size    project.WindowSize
	Network network.Choice
	// Out gets what the game's scripts print.
	Out io.Writer
	// NewOverlay is nil in a program that has no map editor.
	NewOverlay func(*window.Window, *player.Player) Overlay
}

// Overlay is drawn over the game, and may take input from it.
type Overlay interface {
	// BeginFrame is called before the frame's events. It reports whether the window closes now.
	BeginFrame() (closing bool)
	HasPointer() bool
	PassesToGame(button string) bool
	// LayOut is given the game's own frame, and returns the frame to draw under the overlay.
	LayOut(game render.Frame) render.Frame
	Render()
}

type noOverlay struct{ window *window.Window }

func (n noOverlay) BeginFrame() bool                    { return n.window.ShouldClose() }
func (noOverlay) HasPointer() bool                      { return false }
func (noOverlay) PassesToGame(string) bool              { return true }
func (noOverlay) LayOut(game render.Frame) render.Frame { return game }
func (noOverlay) Render()                               {}

// Play runs a game until it quits, its window is closed or a step fails.
func Play(game *runtime.Game, o Options) error {
	game.Log = &play.Log{Echo: func(line play.LogLine) { _, _ = fmt.Fprintln(o.Out, line.Text) }}
	game.OpenSaves = saves.Open
	session := network.New(game)
	if err := o.Network.Connect(session); err != nil {
		return err
	}
	defer session.Leave()
	if err := game.StartOnce(); err != nil {
		return err
	}
	w, err := window.Open(window.Options{Title: game.WindowTitle(), Size: image.Point(cmp.Or(o.Size, game.Project().Settings.Export.WindowSize))})
	if err != nil {
		return err
	}
	defer w.Close()
	icon, err := game.Icon()
	if icon != nil {
		w.SetIcon([]image.Image{packaging.IconOf(icon, 32), packaging.IconOf(icon, 128)})
	}
	game.Log.Report(err)
	game.Log.Report(devices.LoadGamepadMappings())
	p := &player.Player{Game: game, Speaker: device.NewSpeaker(), ToggleFullScreen: w.ToggleFullScreen}
	p.UseDevice(w.Device)
	listen(w, p)
	var overlay Overlay = noOverlay{w}
	if o.NewOverlay != nil {
		overlay = o.NewOverlay(w, p)
	}
	return run(w, p, overlay, session)
}

func listen(w *window.Window, p *player.Player) {
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if action != glfw.Repeat {
			p.SetButton(devices.KeyName(key), action == glfw.Press)
		}
	})
	w.SetScrollCallback(func(_ *glfw.Window, left, up float64) { p.Input.Scroll(left, up) })
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		p.SetButton(devices.MouseName(button), action != glfw.Release)
	})
}

func run(w *window.Window, p *player.Player, overlay Overlay, session network.Network) error {
	shownStatus := ""
	for began := time.Now(); !overlay.BeginFrame() && !p.Game.Ended(); {
		w.Pace(began)
		began = time.Now()
		if err := p.Wait(glfw.PollEvents); err != nil {
			return err
		}
		devices.PollGamepads(p.Input.Set)
		p.Input.BeginFrame()
		if status := session.Status(); status != shownStatus {
			shownStatus = status
			w.SetTitle(p.Game.WindowTitle() + " · " + status)
		}
		pixels := w.Pixels()
		if !overlay.HasPointer() {
			x, y := w.PointerPixels()
			p.Game.PointAtPixel(pixels, x, y)
		}
		if err := p.Advance(overlay.PassesToGame); err != nil {
			return err
		}
		p.Draw(overlay.LayOut(p.Frame(pixels)), pixels)
		overlay.Render()
		if err := p.Wait(w.SwapBuffers); err != nil {
			return err
		}
	}
	return nil
}
