// Package mapeditor shows a game's Map Editor in the game's own window. It uses ImGui and the editor's panels, so only the
// editor's program has it.
package mapeditor

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/player"
	"tilewright/app/player/desktop"
	"tilewright/app/window"
	"tilewright/gfx/render"
	"tilewright/palette/ingame"
	"tilewright/ui"
	"tilewright/ui/platform"
	"tilewright/ui/sceneview"
	"tilewright/world/game/mapedit"
)

// mapEditor implements desktop.Overlay. ImGui is started only once the game has a MapEditor component.
type mapEditor struct {
	window *window.Window
	player *player.Player
	// platform is nil until ImGui has been started.
	platform *platform.Platform
	overlay  ingame.Overlay
	scale    float32
	// closeConfirmed means that the player has answered whether to save the map, so the window can close.
	closeConfirmed bool
}

// New makes the overlay for a player's window.
func New(w *window.Window, p *player.Player) desktop.Overlay { return &mapEditor{window: w, player: p} }

// BeginFrame asks the player before the window closes on a map with unsaved changes.
func (m *mapEditor) BeginFrame() (closing bool) {
	if m.platform == nil && mapedit.Of(m.player.Game.Game) != nil {
		m.platform = platform.New(m.window.Window)
		m.platform.OnButton, m.platform.OnScroll = m.player.SetButton, m.player.Input.Scroll
		m.overlay = ingame.Overlay{Pictures: ui.NewPictures(), PointerPath: m.platform.PointerPath}
	}
	if m.window.ShouldClose() && m.overlay.MayLeave(func() { m.closeConfirmed = true }) {
		return true
	}
	m.window.SetShouldClose(false)
	return m.closeConfirmed
}

func (m *mapEditor) HasPointer() bool                { return m.overlay.Open() }
func (m *mapEditor) PassesToGame(button string) bool { return m.overlay.PassesToGame(button) }

func (m *mapEditor) LayOut(game render.Frame) render.Frame {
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
	frame, _ := m.overlay.Draw(m.player.Game.Game, m.player.Input.Pressed, image.Rectangle{Max: m.window.Pixels()}, game)
	return frame
}

func (m *mapEditor) Render() {
	if m.platform != nil {
		m.platform.Render()
	}
}
