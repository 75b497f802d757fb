package player

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/runtime"
	"tilewright/app/window"
	"tilewright/gfx/render"
	"tilewright/palette/ingame"
	"tilewright/ui"
	"tilewright/ui/platform"
	"tilewright/ui/sceneview"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
)

// mapEditor shows the overlay in which players edit the map. ImGui is started only once the game has a MapEditor component.
type mapEditor struct {
	window *window.Window
	game   *play.Game
	input  *runtime.Input

	// platform is nil until ImGui has been started.
	platform *platform.Platform
	overlay  ingame.Overlay
	scale    float32
	// closeConfirmed means that the player has answered whether to save the map, so the window can close.
	closeConfirmed bool
}

func (m *mapEditor) startIfNeeded() {
	if m.platform == nil && mapedit.Of(m.game) != nil {
		m.platform = platform.New(m.window.Window)
		m.platform.OnButton, m.platform.OnScroll = m.input.Set, m.input.Scroll
		m.overlay = ingame.Overlay{Pictures: ui.NewPictures(), PointerPath: m.platform.PointerPath}
	}
}

// shouldClose reports whether the window closes now. If the map has unsaved changes, the player is asked first.
func (m *mapEditor) shouldClose() bool {
	if m.window.ShouldClose() && m.overlay.MayLeave(func() { m.closeConfirmed = true }) {
		return true
	}
	m.window.SetShouldClose(false)
	return m.closeConfirmed
}

// layOut builds the overlay's widgets. Given the game's own frame, it returns the frame to draw under them.
func (m *mapEditor) layOut(game render.Frame) render.Frame {
	if m.platform == nil {
		return game
	}
	if scale := m.window.Scale(); scale != m.scale {
		m.scale = scale
		ui.ApplyTheme(scale)
	}
	m.overlay.Pictures.NextFrame()
	m.platform.NewFrame()
	sceneview.Begin(imgui.Vec2{}, imgui.MainViewport().Size())
	defer imgui.End()
	frame, _ := m.overlay.Draw(m.game, m.input.Pressed, image.Rectangle{Max: m.window.Pixels()}, game)
	return frame
}

func (m *mapEditor) render() {
	if m.platform != nil {
		m.platform.Render()
	}
}
