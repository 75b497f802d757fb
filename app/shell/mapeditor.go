package shell

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/render"
	"tilewright/palette/ingame"
)

func (s *Shell) addMapEditor() {
	s.mapEditor = &ingame.Overlay{Pictures: s.Pictures, Trail: s.platform.Trail, Rebound: s.Actions.Changes}
	s.view.GameOverlay = func(area image.Rectangle, game render.Frame) (render.Frame, bool) {
		return s.mapEditor.Draw(s.Editor.Game, s.buttons.Pressed, area, game)
	}
}

// dispatch runs shortcuts. While a game's own map editor shows, it has all but those that drive play.
func (s *Shell) dispatch() {
	if !s.view.ShowGame || !s.mapEditor.Open() {
		s.Actions.Dispatch(s.gameHasKeys(), s.Report)
	} else if !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		s.Actions.DispatchOnly(s.Report, "Play", "Pause", "Step", "Stop", "Faster", "Slower", "Game View", "Quit")
	}
}
