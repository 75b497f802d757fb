// Package player runs a game alone in a window, for `tilewright play` and for exported games.
package player

import (
	"image"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/network"
	"tilewright/app/runtime"
	"tilewright/app/window"
	"tilewright/gfx/opengl"
	"tilewright/gfx/render"
	"tilewright/ui/devices"
	"tilewright/world/editor"
	"tilewright/world/format"
	"tilewright/world/stage"
)

// Play runs an open scene until its window is closed, or a step fails.
func Play(ed *editor.Editor, size image.Point) error {
	game := ed.Game
	game.Disposable = true
	if !game.Playing() { // Hosting or joining has started it.
		if err := game.Start(); err != nil {
			return err
		}
	}
	var title caption
	w, err := window.Open(window.Options{Title: nameOf(ed), Size: size})
	if err != nil {
		return err
	}
	defer w.Close()
	var buttons runtime.Input
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		buttons.Set(devices.KeyName(key), action != glfw.Release)
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		buttons.Set(devices.MouseName(button), action != glfw.Release)
	})
	renderer := render.New(w.Device)
	var maps mapEditor
	for last := time.Now(); !maps.ends(w); {
		maps.startIfWanted(w, game, &buttons)
		w.Pace(last)
		elapsed := time.Since(last)
		last = time.Now()
		glfw.PollEvents()
		devices.PollGamepads(buttons.Set)
		buttons.BeginFrame()
		title.show(w, ed)
		pixels := w.Pixels()
		shot := stage.WindowViewport(ed.Scene, pixels)
		x, y := w.PointerPixels()
		if !maps.overlay.Open() {
			game.PointAt(shot.View.ToWorld(x-float64(shot.Area.Min.X), y-float64(shot.Area.Min.Y)))
		}
		if err := buttons.Advance(game, elapsed, maps.overlay.Leaves); err != nil {
			return err
		}
		frame := maps.lay(w, game, buttons.Pressed, render.FrameOf(stage.WindowViewport(ed.Scene, pixels), image.Point{}))
		opengl.Clear(0xFF000000)
		w.Device.Place(frame.Area, pixels)
		w.Device.Draw(renderer.Build(ed.Scene, frame.View, frame.Options))
		maps.render()
		w.SwapBuffers()
	}
	return nil
}

func nameOf(ed *editor.Editor) string { return strings.TrimSuffix(ed.Title(), format.SceneExtension) }

// caption keeps a network game's status in the window's title.
type caption struct{ status string }

func (c *caption) show(w *window.Window, ed *editor.Editor) {
	if status := network.Of(ed).Status(); status != c.status {
		c.status = status
		w.SetTitle(nameOf(ed) + " · " + status)
	}
}
