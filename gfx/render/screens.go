package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// ScreenPlace says where a frame has the game's screens.
type ScreenPlace uint8

// The places. ScreensOverView is what a player sees, and ScreensInWorld lays them over the camera's box.
const (
	ScreensOverView ScreenPlace = iota
	ScreensInWorld
	NoScreens
)

// drawScreens draws the game's screens over all that the frame has so far.
func (r *Renderer) drawScreens(s *scene.Scene) {
	var origin mgl64.Vec2
	switch r.options.Screens {
	case NoScreens:
		return
	case ScreensInWorld:
		origin = r.onScreen(r.canvas.LayInWorld(s, r.options.Selected, r.view.Scale))
	case ScreensOverView:
		r.canvas.LayOverView(s, r.view.Size)
		r.canvas.DrawFade(s)
	}
	inWindow := func(p image.Point) mgl64.Vec2 {
		return origin.Add(mgl64.Vec2{math.Round(float64(p.X) * r.canvas.Scale), math.Round(float64(p.Y) * r.canvas.Scale)})
	}
	for _, quad := range r.canvas.Quads {
		if quad.Picture != nil {
			first := len(r.List.Quads)
			r.drawScreenQuad(quad, inWindow(quad.Box.Min), inWindow(quad.Box.Max))
			r.noteSource(quad.Entity, first)
		}
	}
}

// drawScreenQuad draws a quad between two corners in the window.
func (r *Renderer) drawScreenQuad(quad stage.ScreenQuad, low, high mgl64.Vec2) {
	size, whole := high.Sub(low), quad.From == quad.Picture.Bounds()
	if size.X() <= 0 || size.Y() <= 0 {
		return
	}
	storedWidth := float64(quad.Picture.Size.X)
	if whole { // A part of a picture would not fall on whole texels of a smaller copy.
		storedWidth = size.X()
	}
	found := r.atlas.Find(quad.Picture, storedWidth)
	from, texels := found.Location, found.Size
	if !whole {
		from.At, texels = from.At.Add(quad.From.Min), quad.From.Size()
	}
	p := projection{origin: low, scale: mgl64.Vec2{size.X() / float64(texels.X), size.Y() / float64(texels.Y)}}
	p.smooth = whole && (p.scale.X() < 1 || texels != quad.Picture.Size)
	style := quadStyle{name: "Screens", tint: art.Premultiply(quad.Tint)}
	if quad.Entity != nil {
		style.name = quad.Entity.Name()
	}
	r.addQuad(&p, image.Rectangle{Max: texels}, r.screen(), from, style)
}
