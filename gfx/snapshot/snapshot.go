// Package snapshot makes pictures of scenes with no display. Whole chooses a view of a scene, View draws a view into
// memory, and WritePNG draws a view into a file.
package snapshot

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"tilewright/gfx/cpu"
	"tilewright/gfx/raster"
	"tilewright/gfx/render"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/pngfile"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// MaxSide is the largest width or height of a rendered picture, in pixels.
const MaxSide = pngfile.MaxSide

var errNothingToDraw = errors.New("the scene has nothing to draw")

// View draws a view of a scene as a player would see it.
func View(s *scene.Scene, v view.View, background field.Color) *art.Picture {
	return draw(s, v, render.Options{Background: background, SingleFrame: true})
}

// World is View without the game's screens, for a view that is not the camera's.
func World(s *scene.Scene, v view.View, background field.Color) *art.Picture {
	return draw(s, v, render.Options{Background: background, SingleFrame: true, Screens: render.NoScreens})
}

func draw(s *scene.Scene, v view.View, options render.Options) *art.Picture {
	device := cpu.New()
	device.Draw(render.New(device).Build(s, v, options))
	return device.Frame
}

// Whole returns the view of frame or, if that is nil, of everything that the scene draws. At a scale of 1, each pixel
// of the art is one pixel of the view.
func Whole(s *scene.Scene, frame *fixed.Box, scale float64) (view.View, error) {
	if frame == nil {
		all, found := extent(s)
		if !found {
			return view.View{}, errNothingToDraw
		}
		frame = &all
	}
	scale *= stage.PixelsPerUnit(s, nil)
	left, bottom := frame.Min.Floats()
	right, top := frame.Max.Floats()
	width, height := math.Round((right-left)*scale), math.Round((top-bottom)*scale)
	if width > MaxSide || height > MaxSide {
		return view.View{}, fmt.Errorf("the picture would be %.0f×%.0f pixels, past the limit of %d a side; use a smaller scale", width, height, MaxSide)
	}
	return view.View{Left: left, Top: top, Scale: scale, Size: image.Pt(max(int(width), 1), max(int(height), 1))}, nil
}

// extent returns the box around everything that is shown, including tiles that stick out past their map's edge.
func extent(s *scene.Scene) (fixed.Box, bool) {
	shown := slices.DeleteFunc(slices.Clone(s.Roots()), func(e *scene.Entity) bool { return !e.Shown() })
	all, found := stage.Extent(shown...)
	for _, m := range scene.All[*tilemap.Tilemap](s) {
		appearance := m.Appearance()
		if !m.Visible || !m.Entity().Shown() || appearance.MaxBox == (image.Rectangle{Max: appearance.Cell}) {
			continue
		}
		geometry, origin, cells, surface := m.Geometry(), m.Entity().Position(), m.Cells(), m.Surface()
		for row := range geometry.Rows(cells.Used()) {
			for i := range row.Count {
				if at := row.Cell(i); cells.At(at) != tile.Empty {
					center := geometry.Center(at).Add(origin)
					if surface != nil {
						center.Y += surface.CellLift(at)
					}
					all = all.Union(appearance.ToWorld(appearance.Box(cells.At(at)), geometry).Moved(center))
				}
			}
		}
	}
	return all, found
}

// WritePNG draws a view on a transparent background. It works a band of rows at a time, so its memory does not depend
// on the view's height.
func WritePNG(w io.Writer, s *scene.Scene, v view.View) error {
	device := cpu.New()
	device.Straight = true
	renderer := render.New(device)
	const bandRows = 128
	top := v.Origin().Y()
	return pngfile.Write(w, v.Size, raster.Unpack, func(y int) *art.Picture {
		band := v
		band.Top, band.Size.Y = (top-float64(y))/v.Scale, min(bandRows, v.Size.Y-y)
		device.Draw(renderer.Build(s, band, render.Options{SingleFrame: true, NoCache: true, ShowShapes: true, NoParallax: true, Screens: render.NoScreens}))
		return device.Frame
	})
}

// EncodePNG writes a picture as a PNG.
func EncodePNG(w io.Writer, p *art.Picture) error {
	return pngfile.Write(w, p.Size, art.Unpremultiply, func(int) *art.Picture { return p })
}
