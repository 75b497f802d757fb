package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Observer is nil except in window tests. It is told where each control is drawn, under the control's text or tooltip.
// ImGui keeps no tree of widgets, so this is how tests find what to click.
var Observer func(name string, low, high imgui.Vec2)

// Observe tells the Observer the name of the last item. The widgets in this package call it themselves.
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
