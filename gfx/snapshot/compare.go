package snapshot

import (
	"image"
	"io"
	"slices"

	"golang.org/x/image/vector"

	"tilewright/gfx/render"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// WriteComparison writes a PNG of two scenes side by side. It frames some outlines in both, and dims all that is outside them.
func WriteComparison(w io.Writer, left, right *scene.Scene, outlines [][]fixed.Vec) error {
	const longestSide, gap, frameWidth = 2048, 8, 2
	backdrop, frameColor := field.Color{R: 30, G: 32, B: 38, A: 255}, field.Color{R: 255, G: 196, B: 0, A: 255}
	var corners []fixed.Vec
	for _, s := range []*scene.Scene{left, right} {
		if box, found := extent(s); found {
			corners = append(corners, box.Min, box.Max)
		}
	}
	for _, outline := range outlines {
		corners = append(corners, outline...)
	}
	if len(corners) == 0 {
		return errNothingToDraw
	}
	all := fixed.Around(corners...)
	width, height := all.Size().Floats()
	v, err := Whole(right, &all, min(1, longestSide/(max(width, height)*stage.PixelsPerUnit(right, nil))))
	if err != nil {
		return err
	}
	shapes, inside := vector.NewRasterizer(v.Size.X, v.Size.Y), image.NewAlpha(image.Rectangle{Max: v.Size})
	for _, outline := range outlines {
		if clockwise(outline) { // Outlines that wind in opposite ways would cancel out where they overlap.
			outline = slices.Clone(outline)
			slices.Reverse(outline)
		}
		start := v.ToScreen(outline[len(outline)-1])
		shapes.MoveTo(float32(start.X()), float32(start.Y()))
		for _, corner := range outline {
			shapes.LineTo(float32(v.ToScreen(corner).X()), float32(v.ToScreen(corner).Y()))
		}
	}
	shapes.Draw(inside, inside.Bounds(), image.Opaque, image.Point{})
	changed := func(x, y int) bool { return inside.AlphaAt(x, y).A > 0 }
	both := art.NewPicture(image.Pt(2*v.Size.X+gap, v.Size.Y))
	for i, s := range []*scene.Scene{left, right} {
		picture := draw(s, v, render.Options{Background: backdrop, SingleFrame: true, ShowShapes: true, NoParallax: true, Screens: render.NoScreens})
		for y := range v.Size.Y {
			for x, pixel := range picture.Row(y) {
				switch c := art.Unpremultiply(pixel); {
				case changed(x, y):
				case changed(x-frameWidth, y) || changed(x+frameWidth, y) || changed(x, y-frameWidth) || changed(x, y+frameWidth):
					pixel = art.Premultiply(frameColor)
				default:
					pixel = art.Premultiply(field.Color{R: c.R / 2, G: c.G / 2, B: c.B / 2, A: c.A})
				}
				both.Row(y)[i*(v.Size.X+gap)+x] = pixel
			}
		}
	}
	return EncodePNG(w, both)
}

// clockwise uses the sign of the polygon's area.
func clockwise(corners []fixed.Vec) bool {
	area := 0.0
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		area += (b.X - a.X).Float() * (b.Y + a.Y).Float()
	}
	return area > 0
}
