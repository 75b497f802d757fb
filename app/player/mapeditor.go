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

// mapEditor is ImGui and a MapEditor's overlay. Neither is started until the game has a MapEditor.
type mapEditor struct {
	platform *platform.Platform
	overlay  ingame.Overlay
	scale    float32
	// left means that the player has answered the question of saving, and the game can end.
	left bool
}

func (m *mapEditor) startIfWanted(w *window.Window, g *play.Game, buttons *runtime.Input) {
	if m.platform == nil && mapedit.Of(g) != nil {
		m.platform = platform.New(w.Window)
		m.platform.OnButton = buttons.Set
		m.overlay = ingame.Overlay{Pictures: ui.NewPictures(), Trail: m.platform.Trail}
	}
}

// ends says whether the window closes now. With a map that is not saved, the player is asked first.
func (m *mapEditor) ends(w *window.Window) bool {
	if w.ShouldClose() && m.overlay.MayLeave(func() { m.left = true }) {
		return true
	}
	w.SetShouldClose(false)
	return m.left
}

// lay lays the overlay out, and gives the frame to draw under it.
func (m *mapEditor) lay(w *window.Window, g *play.Game, pressed []string, game render.Frame) render.Frame {
	if m.platform == nil {
		return game
	}
	if scale := w.Scale(); scale != m.scale {
		m.scale = scale
		ui.ApplyTheme(scale)
	}
	m.overlay.Pictures.NextFrame()
	m.platform.NewFrame()
	sceneview.Begin(imgui.Vec2{}, imgui.MainViewport().Size())
	defer imgui.End()
	frame, _ := m.overlay.Draw(g, pressed, image.Rectangle{Max: w.Pixels()}, game)
	return frame
}

func (m *mapEditor) render() {
	if m.platform != nil {
		m.platform.Render()
	}
}
