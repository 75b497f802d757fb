package effect

import (
	"cmp"
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// spray is what an emitter's settings were when it threw some particles. The entity may since have been destroyed.
type spray struct {
	entity *scene.Entity
	Flight
	Look
}

// puff is the particles that one emitter threw in one step. Where each of them is follows from its age, so they add no
// work to a step and can be drawn at any time between two.
type puff struct {
	*spray
	at           fixed.Vec
	clock, count int
	seed         uint64
	// streamed spreads the particles over the step, and along the way that the emitter moved in it.
	streamed bool
	moved    fixed.Vec
}

func (f *puff) seedOfStep() uint64 { return scramble(uint64(f.entity.ID()), f.clock) }

// The indexes of the random numbers that each particle has.
const (
	lifeNoise = iota
	speedNoise
	sizeNoise
	directionNoise
	acrossNoise
	upNoise
	spinNoise
	frameNoise
)

// draw draws the particles that are near an area, as they are at some time on the clock.
func (f *puff) draw(now float64, area fixed.Box, draw stage.DrawEffect) {
	oldest := now - float64(f.clock-1)
	if oldest < 0 || oldest > f.Life.Float()*play.StepsPerSecond+1 || !f.reach(oldest/play.StepsPerSecond).Touches(area) {
		return
	}
	var sheet *art.Sheet
	if f.Image != "" {
		sheet = f.entity.Scene().Art.Frames(f.Image, f.Columns, f.Rows)
	}
	for i := range f.count {
		age, from := oldest, f.at
		if f.streamed {
			late := (float64(i) + .5) / float64(f.count)
			age, from = age-late, from.Sub(f.moved.Scale(fixed.FromFloat(1-late)))
		}
		if drawable, alive := f.particle(scramble(f.seed, i), age/play.StepsPerSecond, from, sheet); alive {
			draw(f.entity, drawable, f.at.Y)
		}
	}
}

// reach is a box that holds all of the puff until some age in seconds.
func (f *puff) reach(age float64) fixed.Box {
	const tallestPicture = 8 // in widths
	flown := age * (f.Speed.Float() + age*f.Gravity.Abs().Float()/2)
	return fixed.Centered(f.at, f.Area).Grown(fixed.FromFloat(flown) + f.moved.Longest() + tallestPicture*f.Size.Mul(max(f.EndScale, fixed.One)))
}

// particle returns one particle at an age in seconds, or false if it is not in the air. The sheet may be nil.
func (s *spray) particle(seed uint64, age float64, from fixed.Vec, sheet *art.Sheet) (stage.Drawable, bool) {
	varied := func(most fixed.Num, index int) float64 {
		return most.Float() * (1 - s.Variation.Float()*noise(seed, index))
	}
	centered := func(width fixed.Num, index int) float64 { return width.Float() * (noise(seed, index) - .5) }
	life := varied(s.Life, lifeNoise)
	if age < 0 || age >= life {
		return stage.Drawable{}, false
	}
	lived := age / life

	// coasted is how far a speed of 1 has carried it, and fallen how far a gravity of 1 has.
	coasted, fallen := age, age*age/2
	if drag := s.Drag.Float(); drag > 0 {
		coasted = -math.Expm1(-drag*age) / drag
		fallen = (age - coasted) / drag
	}
	sin, cos := math.Sincos((s.Direction.Float() + centered(s.Spread, directionNoise)) * math.Pi / 180)
	distance := varied(s.Speed, speedNoise) * coasted
	at := from.Add(fixed.V(centered(s.Area.X, acrossNoise)+cos*distance, centered(s.Area.Y, upNoise)+sin*distance-s.Gravity.Float()*fallen))

	drawable := stage.SolidBox(fixed.Box{}, mixColors(s.Color, s.EndColor, lived), s.Order)
	if sheet != nil {
		along := lived
		if !s.Animate {
			along = noise(seed, frameNoise)
		}
		drawable.Picture = cmp.Or(sheet.Tile(s.Frame+int(along*float64(s.FrameCount))), stage.MissingPicture)
	}
	width := varied(s.Size, sizeNoise) * (1 + (s.EndScale.Float()-1)*lived)
	height := width * float64(drawable.Picture.Size.Y) / float64(max(drawable.Picture.Size.X, 1))
	drawable.Box, drawable.Unlit = fixed.Centered(at, fixed.V(width, height)), s.Unlit
	if s.Spin > 0 {
		sin, cos = math.Sincos(centered(2*s.Spin, spinNoise) * age * math.Pi / 180)
		drawable.PlaceAlong(at, fixed.V(cos*width, -sin*width), fixed.V(-sin*height, -cos*height))
	}
	return drawable, true
}

func mixColors(from, to field.Color, part float64) field.Color {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*part + .5) }
	return field.Color{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}
