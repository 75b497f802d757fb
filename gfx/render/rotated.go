package render

import (
	"image"
	"math"

	"tilewright/gfx"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/stage"
)

// drawRotated draws a picture that is not upright. Its quad is the box around it, so it is cut off by the screen's edge
// and by raised ground as any other is.
func (r *Renderer) drawRotated(item *stage.Item) {
	scale := r.view.Scale
	width, height := item.Axes.Lengths()
	found := r.atlas.Find(item.Picture, width*scale)
	// The middle is put where the upright picture's would be, so that a picture does not shift as it begins to turn.
	corner := r.onScreen(item.Box.Center().Add(fixed.V(-width/2, height/2)))
	centerX, centerY := corner[0]+width*scale/2, corner[1]+height*scale/2
	reachX, reachY := item.Box.Size().Scale(fixed.Half).Floats()
	box := image.Rect(
		int(math.Floor(centerX-reachX*scale)), int(math.Floor(centerY-reachY*scale)),
		int(math.Ceil(centerX+reachX*scale)), int(math.Ceil(centerY+reachY*scale)),
	).Intersect(r.screen())

	texelsAcross, texelsDown := float64(found.Size.X), float64(found.Size.Y)
	const slack = 1e-4 // The axes are rounded, so a picture at its own size may seem a little smaller.
	smooth := !item.Sharp && (width*scale < texelsAcross*(1-slack) || found.Size != item.Picture.Size)
	middleU, middleV := float64(found.At.X)+texelsAcross/2, float64(found.At.Y)+texelsDown/2
	if item.FlipX {
		texelsAcross = -texelsAcross
	}
	if item.FlipY {
		texelsDown = -texelsDown
	}
	inTexels := func(x, y float64) (u, v float64) {
		across, down := item.Axes.Along(x/scale, y/scale)
		return across * texelsAcross, down * texelsDown
	}
	var mapping gfx.Mapping
	mapping.RightU, mapping.RightV = inTexels(1, 0)
	mapping.DownU, mapping.DownV = inTexels(0, 1)
	// The two shifts differ, so that they also break the ties along a diagonal.
	u, v := inTexels(tieBreak-centerX, tieBreak/2-centerY)
	mapping.U, mapping.V = middleU+u, middleV+v

	add := func(part image.Rectangle) {
		if part.Empty() {
			return
		}
		r.List.AddRotated(found.Texture, smooth, item.Entity.Name(), mapping, gfx.Quad{
			X0: int32(part.Min.X), Y0: int32(part.Min.Y), X1: int32(part.Max.X), Y1: int32(part.Max.Y),
			U0: float32(found.At.X), V0: float32(found.At.Y), U1: float32(found.At.X + found.Size.X), V1: float32(found.At.Y + found.Size.Y),
			Tint: art.Premultiply(item.Tint),
		})
	}
	if item.Horizon == nil {
		add(box)
		return
	}
	for part := range r.partsAboveHorizon(box, *item.Horizon) {
		add(part)
	}
}
