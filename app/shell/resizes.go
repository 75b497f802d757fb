package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui/keymap"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/tilemap/artfiles"
)

const explainResizesAction = "Explain Resized Sheets…"

// postponed holds, for each scene, the resized sheets that the user has been asked about and has not explained.
var postponed = scene.NewCache[[]art.Resize]()

func (s *Shell) resizeAction() keymap.Action {
	return keymap.Action{
		Name: explainResizesAction, Help: "Asks again whether an image that got larger has grown or been scaled up.",
		Enabled: func() bool { return len(artfiles.Resizes(s.Editor.Scene)) > 0 && !s.Editor.Game.Playing() },
		Run:     keymap.Do(func() { *postponed.Of(s.Editor.Scene) = nil }),
	}
}

// askAboutResizes asks, once the user is not busy, whether a sheet that got larger has grown or been scaled up.
func (s *Shell) askAboutResizes() {
	open := s.Editor.Scene
	asked := postponed.Of(open)
	for _, resize := range open.Art.Resizes() {
		if slices.Contains(*asked, resize) {
			continue
		}
		if s.question != nil || s.Editor.Game.Playing() || imgui.IsAnyMouseDown() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
			return
		}
		*asked = append(*asked, resize)
		if !slices.Contains(artfiles.Resizes(open), resize) { // No map uses it any more.
			continue
		}
		explain := func(grown bool) func() {
			return func() { s.Report(artfiles.ExplainResize(s.Editor.Scene, resize.Path, grown)) }
		}
		text := resize.Question() + "\n\nIf it grew, the old tiles are where they were, with new ones beside and below them. " +
			"If it was scaled up, it has the same tiles, drawn larger."
		s.ask("A tileset's image is larger", text, answer{label: "Later"}, answer{"Scaled Up", explain(false)}, answer{"It Grew", explain(true)})
	}
}
