package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/stage"
)

// LockIcon marks what cannot be changed.
const LockIcon Icon = "f 3.5 7.5 12.5 7.5 12.5 14 3.5 14;l 5.3 7.5 5.3 4.5 6.5 2.6 9.5 2.6 10.7 4.5 10.7 7.5"

// Figure stretches a sprite's picture over a box, tinted and flipped as in the scene.
func (p *Pictures) Figure(figure stage.Figure, low, high imgui.Vec2, opacity float32) {
	if figure.FlipY {
		low.Y, high.Y = high.Y, low.Y
	}
	if figure.FlipX {
		low.X, high.X = high.X, low.X
	}
	p.Draw(figure.Picture, low, high, ColorOf(figure.Tint).Alpha(opacity*float32(figure.Tint.A)/255))
}
