package tileset

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/art"
)

// Mark stands for a collision type.
type Mark struct {
	Icon  ui.Icon
	Color ui.Color
	Help  string
}

// MarkOf has no icon for Passable.
func MarkOf(kind art.Collision) Mark {
	return Mark{symbols[kind].icon, symbols[kind].color, symbols[kind].help}
}

// Draw draws the mark in a tile's middle.
func (m Mark) Draw(low, high imgui.Vec2) {
	if m.Icon != "" {
		symbol(m.Icon, low, high, m.Color)
	}
}
