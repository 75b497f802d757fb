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

// Repeat is what a tween does when it gets there.
type Repeat uint8

// The ways to repeat.
const (
	Once Repeat = iota
	ThereAndBack
	Loop
	PingPong
	Toggle
)

// Options implements field.Chooser.
func (Repeat) Options() []string {
	return []string{"Once", "ThereAndBack", "Loop", "PingPong", "Toggle"}
}

// Ending is what becomes of a tween's target at the end.
type Ending uint8

// The endings.
const (
	Stay Ending = iota
	TurnOff
	Destroy
)

// Options implements field.Chooser.
func (Ending) Options() []string { return []string{"Stay", "TurnOff", "Destroy"} }

// Tween moves, turns, scales or tints an entity, or changes one of its fields, little by little.
type Tween struct {
	scene.Base

	Target  field.EntityID `help:"The entity to change. If this is empty, it changes its own entity."`
	MoveBy  fixed.Vec      `min:"-100000" max:"100000" step:"0.05" help:"How far it moves, to the right and up. Walls do not stop it."`
	TurnBy  fixed.Num      `min:"-36000" max:"36000" step:"0.5" help:"How many degrees its sprite turns clockwise."`
	ScaleBy fixed.Vec      `default:"1, 1" min:"-100" max:"100" step:"0.01" help:"What its sprite's Scale is multiplied by."`
	TintBy  field.Color    `default:"#FFFFFF" help:"A color to multiply the target's Tint or Color by. Make it transparent to fade the target out."`
	Field   string         `help:"Any other number, pair or color to change, such as Light.Radius."`
	To      string         `help:"The value that the Field changes to, written as you would type it in the Inspector."`

	Seconds  fixed.Num `group:"Timing" default:"0.5" min:"0.02" max:"3600" step:"0.01" help:"How many seconds the change takes, in one direction."`
	Delay    fixed.Num `group:"Timing" min:"0" max:"3600" step:"0.01" help:"How many seconds it waits before starting."`
	Ease     Ease      `group:"Timing" help:"How it speeds up and slows down. In starts slowly, Out ends slowly, and Smooth does both."`
	Repeat   Repeat    `group:"Timing" help:"How it repeats. Loop restarts from the beginning and Ping Pong goes back and forth, both until stopped. Toggle changes direction each time it is played."`
	Reversed bool      `group:"Timing" help:"Plays the change backward, ending with the entity as you placed it. Use this to slide, grow or fade something in."`

	Trigger

	Then     Ending      `group:"At The End" help:"What happens to the target when the tween ends."`
	Message  string      `group:"At The End" help:"A message to send when it ends. It carries this entity."`
	Finished scene.Event `help:"Raised when it ends."`

	Playing   bool        `is:"unsaved,readonly" help:"Whether it is under way."`
	Elapsed   int         `is:"unsaved,readonly,hidden" help:"The steps since it set off, below 0 during the delay."`
	Returning bool        `is:"unsaved,readonly,hidden" help:"Whether a toggle is going back."`
	Moved     fixed.Vec   `is:"unsaved,readonly,hidden" help:"How far it has moved its target so far."`
	Starts    field.Value `is:"unsaved,readonly,hidden" help:"What the fields held before it changed them, or None when it has ended."`
}

// TweenType describes the component, for the list of components.
var TweenType = scene.Define[Tween](category, "Smoothly moves, rotates, scales or fades an entity, or changes any numeric field.",
	field.Method("Play()", "Starts it. If it has not finished, it restarts from where it first began."),
	field.Method("Stop()", "Stops it, leaving the target as it is now."),
)

// target is the entity to change, or nil if that is gone.
func (t *Tween) target() *scene.Entity {
	if t.Target == 0 {
		return t.Entity()
	}
	return t.Scene().Entity(t.Target)
}

func (t *Tween) steps() int { return max(movers.SecondsToSteps(t.Seconds), 1) }

// Play sets the tween off.
func (t *Tween) Play() error {
	if !inPlay(t) {
		return errNotPlaying
	}
	unended := t.Starts.Shape == field.ObjectShape
	scene.Modify(t, func() {
		switch {
		case t.Repeat == Toggle && unended:
			t.Returning, t.Elapsed = !t.Returning, min(max(t.Elapsed, 0), t.steps())
			if t.Elapsed == 0 && !t.Returning {
				t.Elapsed = -movers.SecondsToSteps(t.Delay)
			}
		case unended:
			t.Returning, t.Elapsed = false, -movers.SecondsToSteps(t.Delay)
		default:
			t.Returning, t.Elapsed, t.Moved, t.Starts = false, -movers.SecondsToSteps(t.Delay), fixed.Vec{}, field.Object()
		}
		t.Playing = true
	})
	return t.Scene().Commands.Transiently(func() error { return t.apply(true) })
}

// Stop leaves the target as it is.
func (t *Tween) Stop() {
	if t.Playing {
		scene.Modify(t, func() { t.Playing = false })
	}
}

// Asleep implements play.Sleeper.
func (t *Tween) Asleep() bool { return !t.Playing }

// RunsWhilePaused implements play.Unpausable. Screens run on in a pause, and so do their tweens.
func (t *Tween) RunsWhilePaused() bool { return stage.OnScreen(t.target()) }

// Update implements play.Updater.
func (t *Tween) Update(*play.Game) error {
	scene.Touch(t)
	if t.Returning {
		t.Elapsed--
	} else {
		t.Elapsed++
	}
	steps := t.steps()
	if err := t.apply(t.Repeat == Loop && t.Elapsed > steps && t.Elapsed%steps == 1); err != nil {
		return err
	}
	switch {
	case !t.Playing || t.Repeat == Loop || t.Repeat == PingPong:
	case t.Returning && t.Elapsed <= 0, t.Repeat == ThereAndBack && t.Elapsed >= 2*steps:
		return t.finish()
	case !t.Returning && t.Repeat != ThereAndBack && t.Elapsed >= steps:
		return t.finish()
	}
	return nil
}

// progress is how much of the change has been made: 0 for none, and 1 for all of it.
func (t *Tween) progress() fixed.Num {
	at, steps := max(t.Elapsed, 0), t.steps()
	switch {
	case t.Repeat == Loop && at > 0:
		at = (at-1)%steps + 1
	case t.Repeat == PingPong:
		at %= 2 * steps
		fallthrough
	case t.Repeat == ThereAndBack:
		at = max(min(at, 2*steps-at), 0)
	}
	eased := t.Ease.At(fixed.FromInt(min(at, steps)) / fixed.Num(steps))
	if t.Reversed {
		return fixed.One - eased
	}
	return eased
}

// apply changes the target to match the progress. With jump, a move is not drawn part of the way.
func (t *Tween) apply(jump bool) error {
	target, progress := t.target(), t.progress()
	if target == nil {
		t.Stop()
		return nil
	}
	// Only the difference is added, so that the target can also walk, fall or be moved by another tween.
	if moved := t.MoveBy.Scale(progress); moved != t.Moved {
		move := target.SetPosition
		if jump {
			move = target.Teleport
		}
		move(target.Position().Add(moved).Sub(t.Moved))
		scene.Modify(t, func() { t.Moved = moved })
	}
	tracks, problems := t.tracks(target)
	if len(problems) > 0 {
		return fmt.Errorf("%s: Tween: %s: %s", t.Entity().Name(), problems[0].Field, problems[0].Cause)
	}
	for _, k := range tracks {
		if !t.Starts.Has(k.name) {
			scene.Modify(t, func() { t.Starts = t.Starts.With(k.name, scene.Value(k.component, k.field)) })
		}
		if err := k.set(t.Starts.Get(k.name), progress); err != nil {
			return fmt.Errorf("%s: Tween: %w", t.Entity().Name(), err)
		}
	}
	return nil
}

func (t *Tween) finish() error {
	t.Playing = false
	if t.Repeat != Toggle || t.Returning {
		t.Returning, t.Elapsed, t.Moved, t.Starts = false, 0, fixed.Vec{}, field.Value{}
	}
	target := t.target()
	if err := scene.Announce(t, "Finished", field.Value{}, &t.Message); err != nil || !target.Alive() {
		return err
	}
	switch t.Then {
	case TurnOff:
		target.SetEnabled(false)
	case Destroy:
		target.Destroy()
	}
	return nil
}

// Receive implements scene.MessageReceiver.
func (t *Tween) Receive(message string, _ field.Value) error { return t.receive(t, message) }

// Observe implements scene.EventObserver.
func (t *Tween) Observe(sender scene.Component, event string) error {
	return t.observe(t, sender, event)
}

// HidesField implements scene.FieldHider.
func (t *Tween) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Playing":
		return !inPlay(t)
	case "To":
		return t.Field == ""
	case "Then", "Message":
		return t.Repeat == Loop || t.Repeat == PingPong
	}
	return t.hidesField(f)
}

// Suggestions implements scene.ValueSuggester.
func (t *Tween) Suggestions(f *field.Field) []string {
	if f.Name == "Field" {
		return fieldsToTween(t.target())
	}
	return t.suggestions(t, f)
}

// Problems implements scene.ProblemChecker.
func (t *Tween) Problems() []scene.Problem {
	if t.target() == nil {
		return t.problems(t)
	}
	_, problems := t.tracks(t.target())
	return append(problems, t.problems(t)...)
}
