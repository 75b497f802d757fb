package sound

import (
	"math/rand/v2"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// SoundEffect plays a sound at its entity, once or in a loop.
type SoundEffect struct {
	scene.Base

	File      field.Path `files:"sounds" help:"A WAV, MP3 or Ogg Vorbis file."`
	Volume    fixed.Num  `default:"1" min:"0" max:"4" help:"How loud it is. 1 is as it was recorded."`
	Pitch     fixed.Num  `default:"1" min:"0.25" max:"4" help:"How high and fast it is. 2 is an octave up."`
	Variation fixed.Num  `min:"0" max:"0.5" help:"How much the pitch varies at random each time, so that footsteps and hits do not all sound the same. 0.1 means up to 10% either way."`
	Range     fixed.Num  `min:"0" max:"100000" step:"0.1" zero:"Everywhere" help:"The distance from the center of the view at which the sound fades to silence. If you set this, the sound is also panned left or right."`
	Loop      bool       `help:"Repeats the sound until it is stopped or its entity is turned off, like a waterfall or a machine."`
	Fade      fixed.Num  `default:"0.2" min:"0" max:"60" help:"How many seconds a looping sound takes to fade in and out."`

	Trigger

	Begun   bool `is:"unsaved,readonly,hidden" help:"Whether it has played for the start."`
	Looping bool `is:"unsaved,readonly,hidden" help:"Whether its loop is on."`
}

// SoundEffectType describes the component, for the list of components.
var SoundEffectType = scene.Define[SoundEffect]("Sound", "Plays a sound once or in a loop: at the start, on a message or an event, or on a step onto a tile.",
	field.Method("Play()", "Plays it, or starts its loop."),
	field.Method("Stop()", "Ends its loop."),
)

// Play plays the effect, or starts its loop.
func (e *SoundEffect) Play() error {
	g := playing(e)
	switch {
	case g == nil:
		return errNotPlaying
	case e.Loop:
		if !e.Looping && e.File != "" {
			noteStarted(g, e.File)
		}
		e.setLooping(true)
	default:
		cue := e.cue()
		// The pitch is only heard, so it may differ from machine to machine.
		cue.Pitch = cue.Pitch.Mul(fixed.One - e.Variation + rand.N(2*e.Variation+1))
		PlayCue(g, cue)
	}
	return nil
}

// Stop ends the loop.
func (e *SoundEffect) Stop() error {
	e.setLooping(false)
	return nil
}

func (e *SoundEffect) setLooping(on bool) {
	if e.Looping != on {
		scene.Modify(e, func() { e.Looping = on })
	}
}

func (e *SoundEffect) cue() Cue {
	return Cue{File: e.File, Volume: e.Volume, Pitch: e.Pitch, At: e.Entity().Position(), Range: e.Range}
}

// endStep plays the effect if it has only just come into the game, or has stepped onto a tile.
func (e *SoundEffect) endStep() error {
	switch {
	case e.PlayOn == OnStart && !e.Begun:
		scene.Touch(e)
		e.Begun = true
		return e.Play()
	case e.PlayOn == OnTile:
		switch e.followFeet(e) {
		case ontoListedTile:
			return e.Play()
		case ontoOtherTile:
			return e.Stop()
		}
	}
	return nil
}

// Receive implements scene.MessageReceiver.
func (e *SoundEffect) Receive(message string, _ field.Value) error { return e.receive(e, message) }

// Observe implements scene.EventObserver.
func (e *SoundEffect) Observe(sender scene.Component, event string) error {
	return e.observe(e, sender, event)
}

// HidesField implements scene.FieldHider.
func (e *SoundEffect) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Fade", "StoppedBy":
		return !e.Loop
	case "Variation":
		return e.Loop
	}
	return e.hidesField(f)
}

// Suggestions implements scene.ValueSuggester.
func (e *SoundEffect) Suggestions(f *field.Field) []string { return e.suggestions(e, f) }

// Problems implements scene.ProblemChecker.
func (e *SoundEffect) Problems() []scene.Problem { return e.problems(e, e.File) }

// TileMap implements tilemap.TileUser.
func (e *SoundEffect) TileMap() *tilemap.Tilemap { return tilemap.For(e, e.Map) }
