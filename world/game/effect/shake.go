package effect

import (
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// CameraShake shakes the game's view. The camera itself stays where it is, so play does not change.
type CameraShake struct {
	scene.Base

	Strength fixed.Vec `default:"0.25, 0.25" min:"0" max:"100" step:"0.01" help:"How far the view moves at the start of the shake, horizontally and vertically, in world units."`
	Seconds  fixed.Num `default:"0.3" min:"0.02" max:"3600" step:"0.01" help:"How long it lasts."`
	Speed    fixed.Num `default:"12" min:"0.1" max:"30" step:"0.1" help:"How many times per second the view shakes back and forth."`
	DiesDown bool      `default:"true" help:"Grows weaker until it ends, as after a blow. Turn it off for a steady rumble."`

	Trigger
}

// CameraShakeType describes the component, for the list of components.
var CameraShakeType = scene.Define[CameraShake](category, "Shakes the view: at the start, on a message or on an event. It may be on any entity.",
	field.Method("Play()", "Shakes the view. On an entity with an Owner, it shakes only that player's."),
	field.Method("Stop()", "Ends its shaking."),
)

// shake is one playing of a CameraShake. It counts in the game's steps, so that a pause does not leave the view askew.
type shake struct {
	by           scene.ID
	player       int
	began, steps int
	strength     fixed.Vec
	speed        fixed.Num
	diesDown     bool
}

// Play shakes the view, in place of any shaking of its own that is under way.
func (c *CameraShake) Play() error {
	if !inPlay(c) {
		return errNotPlaying
	}
	c.Stop()
	k := shake{c.Entity().ID(), play.OwnerOf(c.Entity()), c.Scene().Steps, movers.SecondsToSteps(c.Seconds), c.Strength, c.Speed, c.DiesDown}
	changeVisuals(c.Scene(), func(v *underWay) { v.shakes = append(v.shakes, k) })
	return nil
}

// Stop ends the component's shaking.
func (c *CameraShake) Stop() {
	id := c.Entity().ID()
	own := func(k shake) bool { return k.by == id }
	if slices.ContainsFunc(visualsOf(c.Scene()).Now.shakes, own) {
		changeVisuals(c.Scene(), func(v *underWay) { v.shakes = slices.DeleteFunc(slices.Clone(v.shakes), own) })
	}
}

// shareAt is the part of its full strength that the shake has at some step.
func (k shake) shareAt(now float64) float64 {
	age := now - float64(k.began)
	switch {
	case age <= 0 || age >= float64(k.steps):
		return 0
	case k.diesDown:
		return 1 - age/float64(k.steps)
	}
	return 1
}

func (k shake) strengthAt(now float64) float64 { return k.shareAt(now) * k.strength.Longest().Float() }

// offsetAt swings each axis to and fro, by a different amount each time. The two differ in speed, so that the view
// does not just slide along a diagonal.
func (k shake) offsetAt(now float64) fixed.Vec {
	swings := 2 * k.speed.Float() * (now - float64(k.began)) / play.StepsPerSecond
	along := func(axis int, swings float64) float64 {
		reach := .6 + .4*noise(uint64(k.began), 2*int(swings)+axis)
		return k.shareAt(now) * reach * math.Sin(swings*math.Pi)
	}
	x, y := k.strength.Floats()
	return fixed.V(x*along(0, swings), y*along(1, swings*.77))
}

// Receive implements scene.MessageReceiver.
func (c *CameraShake) Receive(message string, _ field.Value) error { return c.receive(c, message) }

// Observe implements scene.EventObserver.
func (c *CameraShake) Observe(sender scene.Component, event string) error {
	return c.observe(c, sender, event)
}

// HidesField implements scene.FieldHider.
func (c *CameraShake) HidesField(f *field.Field) bool { return c.hidesField(f) }

// Suggestions implements scene.ValueSuggester.
func (c *CameraShake) Suggestions(f *field.Field) []string { return c.suggestions(c, f) }

// Problems implements scene.ProblemChecker.
func (c *CameraShake) Problems() []scene.Problem { return c.problems(c) }
