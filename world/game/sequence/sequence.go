package sequence

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Trigger is what starts a sequence.
type Trigger uint8

// The triggers.
const (
	OnUse Trigger = iota
	OnTouch
	OnMessage
	OnSceneStart
	OnEvent
)

// Options implements field.Chooser.
func (Trigger) Options() []string { return []string{"Use", "Touch", "Message", "SceneStart", "Event"} }

// Repeat is how often a sequence plays.
type Repeat uint8

// The ways to repeat.
const (
	EachTime Repeat = iota
	Once
	Loop
)

// Options implements field.Chooser.
func (Repeat) Options() []string { return []string{"EachTime", "Once", "Loop"} }

// Sequence plays a list of steps.
type Sequence struct {
	scene.Base

	StartsOn    Trigger        `help:"What starts it: the player pressing Use nearby, the player touching it, a message, the start of its scene, or an event. A Button or a script can start any sequence."`
	OnMessage   string         `help:"The message that starts it."`
	Event       string         `help:"The event that starts it, such as Died or Switch.Changed. It must come from a component on this entity or its parent."`
	Reach       fixed.Num      `default:"0.5" min:"0" max:"10000" step:"0.05" help:"How far away the player can be and still use it, in tiles."`
	Facing      bool           `default:"true" help:"The player must face it to use it."`
	Prompt      field.EntityID `help:"An entity, such as a speech bubble, that is shown only while pressing Use would start the sequence."`
	Plays       Repeat         `help:"Whether it plays every time it is started, only the first time, or in an endless loop once started."`
	HoldsPlayer bool           `default:"true" help:"Stops the player from moving until the sequence ends. Otherwise the player is stopped only while dialogue is showing."`
	Steps       Steps          `help:"What it does, from the top down. Each step is an object such as {\"Say\": \"Hello\"}."`

	Finished scene.Event `help:"Raised when it has played its last step."`

	Times     int             `is:"unsaved,readonly,hidden" help:"How often it has been started."`
	Runs      Runs            `is:"unsaved,readonly,hidden" help:"The steps that are left to play."`
	Touching  field.EntityIDs `is:"unsaved,readonly,hidden" help:"The players' entities that touched it in the last step."`
	Temporary bool            `is:"unsaved,readonly,hidden" help:"Whether its entity was made only to finish another's steps."`
}

// Type is the component's entry in the registry.
var Type = scene.Define[Sequence]("Logic", "Plays a list of steps: say, choose, give, move, go to a scene and more. It starts on Use, touch, a message, an event or the scene's start.",
	field.Method("Play()", "Starts it, unless it is already playing or has used up its one play. Returns whether it started."),
	field.Method("Stop()", "Ends it where it is."),
	field.Method("IsPlaying", "Whether it has steps left to play."),
)

// Playing implements Runner.
func (q *Sequence) Playing() *Runs { return &q.Runs }

// IsPlaying reports whether the sequence has steps left to play.
func (q *Sequence) IsPlaying() bool {
	return slices.ContainsFunc(q.Runs, func(r Run) bool { return !r.Aside })
}

// IsAt reports whether the sequence is waiting at a step of its own list.
func (q *Sequence) IsAt(step *Step) bool {
	return slices.ContainsFunc(q.Runs, func(r Run) bool { return r.next() == step })
}

func (q *Sequence) canStart() bool {
	return len(q.Steps) > 0 && !q.IsPlaying() && (q.Plays != Once || q.Times == 0)
}

// Play starts the sequence, and says whether it did.
func (q *Sequence) Play() (bool, error) {
	if !q.canStart() {
		return false, nil
	}
	return true, q.Scene().Signal(q.Entity().Name(), func() error { return q.start(nil) })
}

// Run implements screen.Runner.
func (q *Sequence) Run() error {
	_, err := q.Play()
	return err
}

// RunsWhilePaused implements play.Unpausable. What a pause menu starts must play while that menu is open.
func (q *Sequence) RunsWhilePaused() bool {
	return slices.ContainsFunc(q.Runs, func(r Run) bool { return r.Unpausable })
}

// Resume implements play.Resumer.
func (q *Sequence) Resume(*play.Game) { Continued(q) }

// Stop ends the sequence where it is.
func (q *Sequence) Stop() { End(q) }

// start plays the steps up to the first that takes time. Playing them at once means that no message is lost on a
// sequence which only counts or gives. actor is the player's entity that started it, or nil.
func (q *Sequence) start(actor *scene.Entity) error {
	g := play.Of(q.Scene())
	r := Run{This: q.Entity().ID(), Announces: true, First: q.Times == 0, Holds: q.HoldsPlayer && q.Plays != Loop, Loops: q.Plays == Loop}
	r.Unpausable = g != nil && g.PlayPaused() && q.StartsOn != OnSceneStart // A scene may start paused, behind a title or a line of dialogue.
	if actor != nil {
		r.Actor = actor.ID()
	}
	id, err := begin(q, r, q.Steps)
	if err != nil {
		return err
	}
	scene.Modify(q, func() { q.Times++ })
	return advance(g, q, id)
}

// ListensFor implements scene.MessageFilter.
func (q *Sequence) ListensFor() scene.MessageNames { return scene.MessageNames{q.OnMessage} }

// Receive implements scene.MessageReceiver.
func (q *Sequence) Receive(message string, value field.Value) error {
	if q.StartsOn != OnMessage || !q.Scene().Recording() || !logic.MatchesMessage(q.OnMessage, message) || !q.canStart() {
		return nil
	}
	sender := q.Scene().Entity(scene.ID(value.Number))
	if value.Shape != field.EntityShape || !slices.Contains(players(q.Scene()), sender) {
		sender = nil
	}
	return q.start(sender)
}

// Observe implements scene.EventObserver.
func (q *Sequence) Observe(sender scene.Component, event string) error {
	if q.StartsOn != OnEvent || !q.Scene().Recording() || !logic.MatchesEvent(q.Event, sender, event) || !q.canStart() {
		return nil
	}
	return q.start(nil)
}

// TakesKeys implements play.KeyTaker.
func (q *Sequence) TakesKeys(player int) bool {
	return slices.ContainsFunc(q.Runs, func(r Run) bool {
		owner := r.player(q.Scene())
		return r.Holds && (owner == 0 || owner == player)
	})
}

// player is the number of the player whom a run is for, or 0 for everyone.
func (r *Run) player(s *scene.Scene) int {
	if actor := s.Entity(r.Actor); actor != nil {
		return play.OwnerOf(actor)
	}
	return play.OwnerOf(s.Entity(r.This))
}

func (q *Sequence) isTouching(player *scene.Entity) bool {
	return slices.Contains(q.Touching, player.ID())
}

// HidesField implements scene.FieldHider.
func (q *Sequence) HidesField(f *field.Field) bool {
	switch f.Name {
	case "OnMessage":
		return q.StartsOn != OnMessage
	case "Event":
		return q.StartsOn != OnEvent
	case "Reach", "Facing", "Prompt":
		return q.StartsOn != OnUse
	case "HoldsPlayer":
		return q.Plays == Loop
	}
	return false
}
