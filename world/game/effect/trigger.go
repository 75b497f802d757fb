package effect

import (
	"errors"

	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

const category = "Effects"

// Occasion is what makes an effect play.
type Occasion uint8

// The occasions.
const (
	OnStart Occasion = iota
	OnMessage
	OnEvent
	OnScript
)

// Options implements field.Chooser.
func (Occasion) Options() []string { return []string{"Start", "Message", "Event", "Script"} }

// Trigger holds the fields that say when an effect plays.
type Trigger struct {
	PlayOn    Occasion `group:"When" help:"When it plays: when its entity enters the game, on a message, on an event, or only when a script plays it."`
	PlayedBy  string   `group:"When" help:"The message that plays it."`
	Event     string   `group:"When" help:"The event that plays it, such as Hurt or Health.Died. It must come from a component on this entity or its parent."`
	StoppedBy string   `group:"When" help:"A message that stops it."`

	Begun bool `is:"unsaved,readonly,hidden" help:"Whether it has played for the start."`
}

// triggered is a component with a Trigger.
type triggered interface {
	scene.Component
	Play() error
	Stop()
}

var errNotPlaying = errors.New("the game is not playing; call Game.Start() first")

func inPlay(c scene.Component) bool {
	g := play.Of(c.Entity().Scene())
	return g != nil && g.Playing()
}

// begin plays the effect if it plays at the start and has only just come into the game.
func (t *Trigger) begin(c triggered) error {
	if t.PlayOn != OnStart || t.Begun {
		return nil
	}
	scene.Touch(c)
	t.Begun = true
	return c.Play()
}

// ListensFor implements scene.MessageFilter.
func (t *Trigger) ListensFor() scene.MessageNames { return scene.MessageNames{t.PlayedBy, t.StoppedBy} }

func (t *Trigger) receive(c triggered, message string) error {
	switch {
	case !inPlay(c):
	case t.PlayOn == OnMessage && logic.MatchesMessage(t.PlayedBy, message):
		return c.Play()
	case logic.MatchesMessage(t.StoppedBy, message):
		c.Stop()
	}
	return nil
}

func (t *Trigger) observe(c triggered, sender scene.Component, event string) error {
	if t.PlayOn == OnEvent && inPlay(c) && logic.MatchesEvent(t.Event, sender, event) {
		return c.Play()
	}
	return nil
}

func (t *Trigger) hidesField(f *field.Field) bool {
	return f.Name == "PlayedBy" && t.PlayOn != OnMessage || f.Name == "Event" && t.PlayOn != OnEvent
}

func (*Trigger) suggestions(c scene.Component, f *field.Field) []string {
	switch f.Name {
	case "Event":
		return logic.EventsNear(c)
	case "PlayedBy", "StoppedBy":
		return logic.MessagesSent(c.Entity().Scene())
	}
	return nil
}

func (t *Trigger) problems(c scene.Component) []scene.Problem {
	switch {
	case t.PlayOn == OnMessage && t.PlayedBy == "":
		return []scene.Problem{{Field: "PlayedBy", Cause: "name the message that plays it"}}
	case t.PlayOn == OnEvent:
		return scene.FieldProblems("Event", logic.CheckEvent(c, t.Event))
	}
	return nil
}
