// Package player runs a game alone in a window, for `tilewright play` and for exported games. It adds the window and
// the drawing to package runtime. Only mapeditor.go, the overlay of a game's own map editor, uses ImGui or the editor.
package player

import (
	"image"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/audio/device"
	"tilewright/app/network"
	"tilewright/app/runtime"
	"tilewright/app/window"
	"tilewright/gfx/opengl"
	"tilewright/gfx/render"
	"tilewright/ui/devices"
	"tilewright/world/format"
)

// Play runs a game until it quits, its window is closed or a step fails.
func Play(game *runtime.Game, size image.Point) error {
	if err := game.StartOnce(); err != nil {
		return err
	}
	name := strings.TrimSuffix(game.Title(), format.SceneExtension)
	w, err := window.Open(window.Options{Title: name, Size: size})
	if err != nil {
		return err
	}
	defer w.Close()
	var input runtime.Input
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		input.Set(devices.KeyName(key), action != glfw.Release)
	})
	w.SetScrollCallback(func(_ *glfw.Window, left, up float64) { input.Scroll(left, up) })
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		input.Set(devices.MouseName(button), action != glfw.Release)
	})
	renderer := render.New(w.Device)
	speaker := device.NewSpeaker()
	maps := mapEditor{window: w, game: game.Game, input: &input}
	session, shownStatus := network.New(game), ""
	for last := time.Now(); !maps.shouldClose() && !game.Ended(); {
		maps.startIfNeeded()
		w.Pace(last)
		elapsed := time.Since(last)
		last = time.Now()

		glfw.PollEvents()
		devices.PollGamepads(input.Set)
		input.BeginFrame()
		if status := session.Status(); status != shownStatus {
			shownStatus = status
			w.SetTitle(name + " · " + status)
		}
		pixels := w.Pixels()
		if !maps.overlay.Open() {
			x, y := w.PointerPixels()
			game.PointAtPixel(pixels, x, y)
		}
		if err := input.Advance(game.Game, elapsed, maps.overlay.PassesToGame); err != nil {
			return err
		}
		speaker.Follow(game.Game)

		frame := maps.layOut(render.FrameOf(game.View(pixels), image.Point{}))
		opengl.Clear(0xFF000000)
		w.Device.Place(frame.Area, pixels)
		w.Device.Draw(renderer.Build(game.Scene(), frame.View, frame.Options))
		maps.render()
		w.SwapBuffers()
	}
	return nil
}
