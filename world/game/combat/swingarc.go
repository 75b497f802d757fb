package combat

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/movers"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// arcFrames is how many pictures a swing is shown in.
const arcFrames = 4

// arc is everything that the picture of a swing depends on.
type arc struct {
	// eighth is the direction, in eighths of a turn.
	eighth, frame int
	reach, width  fixed.Num
}

var arcPictures = scene.NewCache[map[arc]*art.Picture]()

// Drawables implements stage.MultiDrawer. It draws an arc that sweeps across the swing.
func (a *Attack) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	const order, mostKept = 800, 256
	if !a.striking() || a.SwingColor.A == 0 {
		return
	}
	x, y := a.Facing.Floats()
	steps := movers.SecondsToSteps(a.SwingTime)
	shown := arc{int(math.Round(math.Atan2(y, x) * 4 / math.Pi)), (steps - a.SwingLeft) * arcFrames / steps, a.Reach, a.Width}
	pictures := arcPictures.Of(a.Scene())
	if *pictures == nil || len(*pictures) > mostKept {
		*pictures = map[arc]*art.Picture{}
	}
	if (*pictures)[shown] == nil {
		(*pictures)[shown] = shown.picture()
	}
	behind := a.Entity().DrawnPosition().Sub(a.Entity().Position())
	box := fixed.Centered(body.CenterOf(a.Entity()).Add(behind), fixed.Vec{X: 2 * a.Reach, Y: 2 * a.Reach})
	stage.WithParallax(a.Entity(), draw)(stage.Drawable{Picture: (*pictures)[shown], Box: box, Tint: a.SwingColor, Order: order, Unlit: true}, box.Min.Y)
}

// picture draws a white crescent about the picture's middle, in pixels of the usual size for pixel art.
func (a arc) picture() *art.Picture {
	const pixelsPerUnit, mostPixels = 16, 128
	side := min(max((2*a.reach*pixelsPerUnit).Floor(), 8), mostPixels)
	picture := art.NewPicture(image.Pt(side, side))
	spread := math.Atan2(a.width.Float(), a.reach.Float())
	// The crescent's two tips go from -1 to 1 across the swing, one after the other.
	tips := [arcFrames][2]float64{{-1, 0}, {-1, .8}, {-.6, 1}, {.2, 1}}[a.frame]
	for i := range picture.Pix {
		x, y := (float64(i%side)+.5)/float64(side)*2-1, 1-(float64(i/side)+.5)/float64(side)*2
		across := -math.Remainder(math.Atan2(y, x)-float64(a.eighth)*math.Pi/4, 2*math.Pi) / spread
		along := (across - tips[0]) / (tips[1] - tips[0])
		if depth := 1 - math.Hypot(x, y); along > 0 && along < 1 && depth > 0 && depth < .28*math.Sin(along*along*math.Pi)+.03 {
			picture.Pix[i] = art.Premultiply(field.White)
		}
	}
	return picture
}
