package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Observer, if set, is told where each control is, by its text or its tooltip. ImGui keeps no
// tree of widgets, so this is how window tests find what to click.
var Observer func(name string, low, high imgui.Vec2)

// Observe names the last item for the Observer. The widgets in this package do so themselves.
func Observe(name string) {
	if Observer != nil && imgui.IsItemVisible() {
		Observer(name, imgui.ItemRectMin(), imgui.ItemRectMax())
	}
}

// ObserveBox names a part of the screen that is not an item of its own.
func ObserveBox(name string, low, high imgui.Vec2) {
	if Observer != nil {
		Observer(name, low, high)
	}
}
