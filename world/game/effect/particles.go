package effect

import (
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// MostParticles is how many can be in a scene's air at once. No more are thrown until some have gone.
const MostParticles = 100_000

// Particles throws out small pictures, in a burst or in a stream.
type Particles struct {
	scene.Base

	Count   int       `default:"16" min:"0" max:"10000" step:"0.1" help:"How many particles come out at once when it starts playing."`
	Rate    fixed.Num `min:"0" max:"10000" step:"0.1" zero:"No stream" help:"How many more particles come out each second after that."`
	Seconds fixed.Num `min:"0" max:"3600" step:"0.01" zero:"Until stopped" help:"How many seconds the stream of particles lasts."`
	Prewarm bool      `help:"Starts as if the stream had already been running for a while, which suits rain or a torch."`

	Flight
	Look
	Trigger

	Flowing bool `is:"unsaved,readonly" help:"Whether its stream is on."`
	EndsAt  int  `is:"unsaved,readonly,hidden" help:"The step at which the stream ends, or 0."`
}

// Flight holds the fields that say how particles move.
type Flight struct {
	Life      fixed.Num `group:"Flight" default:"0.6" min:"0.02" max:"30" step:"0.01" help:"The longest that a particle lasts, in seconds."`
	Area      fixed.Vec `group:"Flight" min:"0" max:"10000" step:"0.05" help:"The width and height of the area around the entity where particles appear."`
	Speed     fixed.Num `group:"Flight" default:"4" min:"0" max:"1000" step:"0.05" help:"The highest speed that a particle starts with, in tiles per second."`
	Direction fixed.Num `group:"Flight" default:"90" min:"-360" max:"360" step:"0.5" help:"The direction that particles fly in, in degrees. 0 is right and 90 is up."`
	Spread    fixed.Num `group:"Flight" default:"360" min:"0" max:"360" step:"0.5" help:"How widely particles fan out around the Direction, in degrees."`
	Gravity   fixed.Num `group:"Flight" min:"-1000" max:"1000" step:"0.1" help:"How strongly particles are pulled down, in tiles per second squared. A negative number makes them rise."`
	Drag      fixed.Num `group:"Flight" min:"0" max:"100" step:"0.02" help:"How quickly the air slows them."`
	Spin      fixed.Num `group:"Flight" min:"0" max:"3600" step:"1" help:"The fastest that a particle spins, in degrees per second. It may spin either way."`
	Variation fixed.Num `group:"Flight" default:"0.5" min:"0" max:"1" help:"How much particles differ from each other. At 0.5, each one's life, speed and size can be up to half less than the set value."`
}

// Look holds the fields that say how particles are drawn.
type Look struct {
	Image      field.Path  `group:"Look" files:"images" help:"The particles' picture, or a sheet of frames. Without an image, they are squares."`
	Columns    int         `group:"Look" min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"The number of frames across the image. If this is 0, the number comes from the image's tileset file, or is 1 if there is none."`
	Rows       int         `group:"Look" min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"The number of frames down the image. If this is 0, the number comes from the image's tileset file, or is 1 if there is none."`
	Frame      int         `group:"Look" min:"0" step:"0.1" help:"The first frame that particles use. Frames are numbered from 0, row by row."`
	FrameCount int         `group:"Look" default:"1" min:"1" max:"4096" step:"0.1" help:"How many frames particles use, starting from Frame."`
	Animate    bool        `group:"Look" help:"Plays through the frames during each particle's life. Otherwise each particle shows just one of the frames."`
	Size       fixed.Num   `group:"Look" default:"0.25" min:"0" max:"100" step:"0.01" help:"A particle's width when it appears, in world units."`
	EndScale   fixed.Num   `group:"Look" default:"0.5" min:"0" max:"100" step:"0.01" help:"A particle's size at the end of its life, as a multiple of its starting size."`
	Color      field.Color `group:"Look" default:"#FFFFFF" help:"A particle's tint when it appears."`
	EndColor   field.Color `group:"Look" default:"#FFFFFF00" help:"A particle's tint at the end of its life. Make it transparent to fade particles out."`
	Order      int         `group:"Look" default:"10" min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`
	Unlit      bool        `group:"Look" help:"In a scene with lights, draws them at full brightness."`
}

// ParticlesType describes the component, for the list of components.
var ParticlesType = scene.Define[Particles](category, "Makes sparks, dust, smoke or rain, in a burst or a stream. Particles keep flying after the entity is gone.",
	field.Method("Play()", "Emits Count particles at once, and starts the stream."),
	field.Method("Stop()", "Stops the stream. Particles that are already in the air keep flying."),
	field.Method("Emit(count, at=None)", "Emits some particles, at the entity or at a point in the world."),
)

// Play throws out a burst, and starts the stream.
func (p *Particles) Play() error {
	if err := p.Emit(p.Count, nil); err != nil || p.Rate == 0 {
		return err
	}
	if !p.Flowing {
		p.prewarm()
	}
	scene.Modify(p, func() {
		p.Flowing, p.EndsAt = true, 0
		if p.Seconds > 0 {
			p.EndsAt = p.Scene().Clock + max(movers.SecondsToSteps(p.Seconds), 1)
		}
	})
	return nil
}

// Stop ends the stream.
func (p *Particles) Stop() {
	if p.Flowing {
		scene.Modify(p, func() { p.Flowing, p.EndsAt = false, 0 })
	}
}

// Emit throws out some particles at a point or, if that is nil, at the entity.
func (p *Particles) Emit(count int, at *fixed.Vec) error {
	switch {
	case !inPlay(p):
		return errNotPlaying
	case count < 0 || count > MostParticles:
		return fmt.Errorf("count must be from 0 to %d, not %d", MostParticles, count)
	case at == nil:
		at = new(p.origin())
	}
	p.throw(puff{at: *at, clock: p.Scene().Clock, count: count})
	return nil
}

func (p *Particles) origin() fixed.Vec { return p.Entity().Position().Add(stage.LiftOf(p.Entity())) }

// streamPuff returns the stream's puff for one step. The count follows from the clock, so a stream needs no state.
func (p *Particles) streamPuff(clock int) puff {
	thrownBy := func(clock int) int { // The id staggers slow streams, so that a row of torches does not spark in unison.
		return fixed.FloorDiv(fixed.MulDiv(p.Rate, fixed.Num(clock+int(p.Entity().ID())*37), play.StepsPerSecond), fixed.One)
	}
	return puff{at: p.origin(), clock: clock, count: thrownBy(clock) - thrownBy(clock-1), streamed: true}
}

// flow throws out one step's share of the stream.
func (p *Particles) flow() {
	if !p.Flowing {
		return
	}
	clock := p.Scene().Clock
	share := p.streamPuff(clock)
	share.moved = p.Entity().LatestMove()
	p.throw(share)
	if p.EndsAt > 0 && clock >= p.EndsAt {
		p.Stop()
	}
}

// prewarm emits, if Prewarm is on, the particles that would be in the air if the stream had always been running.
func (p *Particles) prewarm() {
	if !p.Prewarm {
		return
	}
	now := p.Scene().Clock
	for clock := now - movers.SecondsToSteps(p.Life); clock <= now; clock++ {
		p.throw(p.streamPuff(clock))
	}
}

func (p *Particles) throw(f puff) {
	if f.count == 0 {
		return
	}
	shared := visualsOf(p.Scene()).sprays
	if now := p.spray(); shared[p] == nil || *shared[p] != now {
		shared[p] = new(now)
	}
	f.spray = shared[p]
	changeVisuals(p.Scene(), func(v *underWay) {
		f := f
		f.seed, f.count = scramble(f.seedOfStep(), v.particles), min(f.count, MostParticles-v.particles)
		if f.count > 0 {
			v.puffs, v.particles = append(v.puffs, f), v.particles+f.count
		}
	})
}

func (p *Particles) spray() spray { return spray{p.Entity(), p.Flight, p.Look} }

// PreviewEffect implements stage.EffectPreviewer. It shows the stream flowing, and the burst again and again.
func (p *Particles) PreviewEffect(now int, area fixed.Box, draw stage.DrawEffect) {
	const rest = play.StepsPerSecond / 2
	own, life, left := p.spray(), movers.SecondsToSteps(p.Life), MostParticles
	show := func(f puff) {
		f.spray, f.count = &own, min(f.count, left)
		f.seed, left = f.seedOfStep(), left-f.count
		f.draw(float64(now), area, draw)
	}
	show(puff{at: p.origin(), clock: now - now%(life+rest), count: p.Count})
	for clock := now - life; p.Rate > 0 && clock <= now; clock++ {
		show(p.streamPuff(clock))
	}
}

// Receive implements scene.MessageReceiver.
func (p *Particles) Receive(message string, _ field.Value) error { return p.receive(p, message) }

// Observe implements scene.EventObserver.
func (p *Particles) Observe(sender scene.Component, event string) error {
	return p.observe(p, sender, event)
}

// HidesField implements scene.FieldHider.
func (p *Particles) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Flowing":
		return p.Rate == 0 || !inPlay(p)
	case "Seconds", "Prewarm", "StoppedBy":
		return p.Rate == 0
	case "Columns", "Rows", "Frame", "FrameCount":
		return p.Image == ""
	case "Animate":
		return p.Image == "" || p.FrameCount == 1
	case "Direction":
		return p.Spread == 360*fixed.One
	}
	return p.hidesField(f)
}

// Suggestions implements scene.ValueSuggester.
func (p *Particles) Suggestions(f *field.Field) []string { return p.suggestions(p, f) }

// Problems implements scene.ProblemChecker.
func (p *Particles) Problems() []scene.Problem {
	problems := p.problems(p)
	if stage.OnScreen(p.Entity()) {
		problems = append(problems, scene.Problem{Field: "Count", Cause: "particles cannot be shown inside a Screen; put them inside the camera instead"})
	}
	if p.Image == "" {
		return problems
	}
	sheet := p.Scene().Art.Frames(p.Image, p.Columns, p.Rows)
	if last := p.Frame + p.FrameCount - 1; sheet.Err == nil && last >= len(sheet.Tiles) {
		problems = append(problems, scene.Problem{Field: "Frame", Cause: fmt.Sprintf("they need frame %d, but the last is %d", last, len(sheet.Tiles)-1)})
	}
	return append(problems, scene.FieldProblems("Image", sheet.Err)...)
}
