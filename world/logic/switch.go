package logic

import (
	"fmt"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Switch is on or off, and turns a target entity or field on and off to match.
type Switch struct {
	scene.Base

	On bool `help:"Whether the switch is on. Its Target is set to match when the game starts, and whenever this changes."`

	ToggledBy   string         `group:"Set By" help:"A message that flips it."`
	TurnedOnBy  string         `group:"Set By" help:"A message that turns it on."`
	TurnedOffBy string         `group:"Set By" help:"A message that turns it off."`
	Action      string         `group:"Set By" help:"An action, such as Use, that flips it."`
	User        field.EntityID `group:"Set By" help:"If set, the action works only while this entity is within reach."`
	Reach       fixed.Num      `group:"Set By" default:"1.5" min:"0" max:"10000" step:"0.1" help:"How close the User must be."`

	Target  field.EntityID `group:"Sets" help:"The entity that the switch turns on and off. If this is empty and Field is set, the switch's own entity is used."`
	Field   string         `group:"Sets" help:"A checkbox field to set instead of turning the whole entity on and off, such as Running or Tilemap.Solid."`
	Invert  bool           `group:"Sets" help:"Turns the target off while the switch is on."`
	Message string         `group:"Sets" help:"A message to send whenever the switch flips. It carries this entity."`

	Changed scene.Event `help:"Raised with whether it is now on."`
}

// SwitchType describes the component, for the list of components.
var SwitchType = scene.Define[Switch]("Logic", "Turns an entity or one of its fields on and off, on a message or an action.",
	field.Method("Toggle()", "Flips it."),
	field.Method("Turn(on)", "Turns it on or off."),
)

// Toggle flips the switch.
func (s *Switch) Toggle() error { return s.Turn(!s.On) }

// Turn turns the switch on or off.
func (s *Switch) Turn(on bool) error { return scene.Set(s, "On", field.BoolOf(on)) }

// FieldChanged implements scene.FieldObserver. Outside play, the switch only holds how it will start.
func (s *Switch) FieldChanged(f *field.Field, _ scene.Component) error {
	switch {
	case !s.Scene().Recording():
		return nil
	case f.Name == "Invert":
		return s.setTarget()
	case f.Name != "On":
		return nil
	}
	if err := s.setTarget(); err != nil {
		return err
	}
	return scene.Announce(s, "Changed", field.BoolOf(s.On), &s.Message)
}

// Start implements play.Starter.
func (s *Switch) Start(*play.Game) error {
	if err := s.setTarget(); err != nil {
		return fmt.Errorf("%s: Switch: Field: %w", s.Entity().Name(), err)
	}
	return nil
}

// Asleep implements play.Sleeper.
func (s *Switch) Asleep() bool { return s.Action == "" }

// Update implements play.Updater.
func (s *Switch) Update(g *play.Game) error {
	actor := s.Entity()
	if user := s.Scene().Entity(s.User); play.OwnerOf(user) != 0 {
		actor = user
	}
	pressed, err := g.PressedFor(actor, strings.TrimSpace(s.Action))
	if err != nil {
		return fmt.Errorf("%s: Switch: Action: %w", s.Entity().Name(), err)
	}
	if !pressed || !s.inReach() {
		return nil
	}
	return s.Toggle()
}

func (s *Switch) inReach() bool {
	user := s.Scene().Entity(s.User)
	if user == nil || !user.Active() {
		return s.User == 0
	}
	gap := user.Position().Sub(s.Entity().Position())
	return max(gap.X.Abs(), gap.Y.Abs()) <= s.Reach && gap.X.Mul(gap.X)+gap.Y.Mul(gap.Y) <= s.Reach.Mul(s.Reach)
}

// ListensFor implements scene.MessageFilter.
func (s *Switch) ListensFor() scene.MessageNames {
	return scene.MessageNames{s.ToggledBy, s.TurnedOnBy, s.TurnedOffBy}
}

// Receive implements scene.MessageReceiver.
func (s *Switch) Receive(message string, _ field.Value) error {
	switch {
	case MatchesMessage(s.ToggledBy, message):
		return s.Toggle()
	case MatchesMessage(s.TurnedOnBy, message):
		return s.Turn(true)
	case MatchesMessage(s.TurnedOffBy, message):
		return s.Turn(false)
	}
	return nil
}

func (s *Switch) target() *scene.Entity {
	if s.Target == 0 && s.Field != "" {
		return s.Entity()
	}
	return s.Scene().Entity(s.Target)
}

func (s *Switch) setTarget() error {
	target, on := s.target(), s.On != s.Invert
	if target == nil {
		return nil
	}
	if s.Field == "" {
		target.SetEnabled(on)
		return nil
	}
	c, f, err := s.targetField(target)
	if err != nil {
		return err
	}
	return s.Scene().Signal(s.Field, func() error { return scene.Set(c, f.Name, field.BoolOf(on)) })
}

// targetField finds the true or false field that Field names on an entity.
func (s *Switch) targetField(target *scene.Entity) (scene.Component, *field.Field, error) {
	var known []string
	for _, c := range target.Components() {
		for _, f := range c.Type().Fields {
			if f.Kind != field.BoolKind || f.ReadOnly || c == scene.Component(s) {
				continue
			}
			full := c.Type().Name + "." + f.Name
			if field.SameName(f.Name, s.Field) || field.SameName(full, s.Field) {
				return c, f, nil
			}
			known = append(known, f.Name, full)
		}
	}
	return nil, nil, fmt.Errorf("%s has %w", target.Name(), field.Unknown("true or false field", s.Field, known))
}

// HidesField implements scene.FieldHider.
func (s *Switch) HidesField(f *field.Field) bool {
	return f.Name == "User" && s.Action == "" || f.Name == "Reach" && (s.Action == "" || s.User == 0)
}

// Problems implements scene.ProblemChecker.
func (s *Switch) Problems() []scene.Problem {
	problems := play.ActionProblems(s.Scene(), "Action", s.Action)
	if target := s.target(); target != nil && s.Field != "" {
		_, _, err := s.targetField(target)
		problems = append(problems, scene.FieldProblems("Field", err)...)
	}
	return problems
}

// OutputNames implements Outputter.
func (*Switch) OutputNames() []string { return []string{"On"} }

// ReadOutput implements Outputter.
func (s *Switch) ReadOutput(string, string) (field.Value, error) { return field.BoolOf(s.On), nil }
