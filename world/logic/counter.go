package logic

import (
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Counter is a whole number that counts a message or follows an output.
type Counter struct {
	scene.Base

	Value int `step:"0.1" help:"The current count. The game starts with this value."`

	Counts  string         `group:"Counting" help:"The message that it counts."`
	Amount  int            `group:"Counting" default:"1" step:"0.1" help:"How much each message adds. Use a negative number to count down."`
	ResetBy string         `group:"Counting" help:"A message that resets the count to its starting value."`
	Source  field.EntityID `group:"Counting" help:"The entity to read the Output from. If this is empty, the nearest entity that has that output is used."`
	Output  string         `group:"Counting" help:"A value from another component to copy instead of counting messages, such as Count:Coin."`

	Goal    int    `group:"Goal" step:"0.1" help:"The value to count up or down to."`
	Message string `group:"Goal" help:"A message to send when the count reaches or passes the Goal. It carries this entity."`
	Repeats bool   `group:"Goal" help:"Starts counting again after reaching the Goal. Any amount past the Goal carries over."`

	First   int         `is:"unsaved,readonly,hidden" help:"The value that it started from."`
	Changed scene.Event `help:"Raised with the new value."`
	Reached scene.Event `help:"Raised with the value when it reaches or passes its goal."`
}

// CounterType describes the component, for the list of components.
var CounterType = scene.Define[Counter]("Logic", "Keeps a number, such as a score. It counts messages or copies another value, and sends a message at a goal.",
	field.Method("Add(n=1)", "Adds to the count."),
	field.Method("Reset()", "Puts it back to where it started."),
)

// Finish implements scene.Finisher, for a counter made during play.
func (c *Counter) Finish(func(string) bool) error {
	if c.Scene().Recording() {
		return c.Start(nil)
	}
	return nil
}

// Start implements play.Starter.
func (c *Counter) Start(*play.Game) error {
	scene.Modify(c, func() { c.First = c.Value })
	return nil
}

// Add adds to the count.
func (c *Counter) Add(n int) error { return c.set(c.Value + n) }

// Reset puts the count back to where it started.
func (c *Counter) Reset() error {
	if !c.Scene().Recording() {
		return nil
	}
	return c.set(c.First)
}

func (c *Counter) set(value int) error {
	if value == c.Value {
		return nil
	}
	return scene.Set(c, "Value", field.NumberOf(min(max(value, -fixed.Limit), fixed.Limit)))
}

// atGoal reports whether a value has reached or passed the goal, coming from the value that the counter started at.
func (c *Counter) atGoal(value int) bool {
	if c.Goal > c.First || c.Goal == c.First && c.Amount > 0 && !c.follows() {
		return value >= c.Goal
	}
	return value <= c.Goal
}

// FieldChanged implements scene.FieldObserver.
func (c *Counter) FieldChanged(f *field.Field, before scene.Component) error {
	if f.Name != "Value" || !c.Scene().Recording() {
		return nil
	}
	value, timesReached := c.Value, 0
	if c.atGoal(value) && !c.atGoal(before.(*Counter).Value) {
		timesReached = 1
	}
	if span := c.Goal - c.First; timesReached > 0 && c.Repeats && span != 0 && !c.follows() {
		const mostTimes = 1000
		timesReached = min((value-c.First)/span, mostTimes)
		scene.Modify(c, func() { c.Value = c.First + (value-c.First)%span })
	}
	err := scene.Raise(c, "Changed", field.NumberOf(c.Value))
	for ; timesReached > 0 && err == nil; timesReached-- {
		err = scene.Announce(c, "Reached", field.NumberOf(value), &c.Message)
	}
	return err
}

// ListensFor implements scene.MessageFilter.
func (c *Counter) ListensFor() scene.MessageNames { return scene.MessageNames{c.Counts, c.ResetBy} }

// Receive implements scene.MessageReceiver.
func (c *Counter) Receive(message string, _ field.Value) error {
	switch {
	case c.follows():
	case MatchesMessage(c.Counts, message):
		return c.Add(c.Amount)
	case MatchesMessage(c.ResetBy, message):
		return c.Reset()
	}
	return nil
}

// follows reports whether the counter follows an output instead of counting messages.
func (c *Counter) follows() bool { return c.Output != "" || c.Source != 0 }

// readFollowed returns the followed output as a whole number. If the source has been deleted, it returns the current
// count.
func (c *Counter) readFollowed() (int, error) {
	if !c.follows() || c.Source != 0 && c.Scene().Entity(c.Source) == nil {
		return c.Value, nil
	}
	value, err := Read(c, c.Source, c.Output)
	switch {
	case err != nil:
		return 0, err
	case value.Bool:
		return 1, nil
	case value.Shape == field.BoolShape, value.Shape == field.NullShape:
		return 0, nil
	}
	n, err := value.AsNum()
	return n.Floor(), err
}

// Asleep implements play.Sleeper.
func (c *Counter) Asleep() bool { return !c.follows() }

// Update implements play.Updater.
func (c *Counter) Update(*play.Game) error {
	value, err := c.readFollowed()
	if err != nil {
		return fmt.Errorf("%s: Counter: Output: %w", c.Entity().Name(), err)
	}
	return c.set(value)
}

// HidesField implements scene.FieldHider.
func (c *Counter) HidesField(f *field.Field) bool {
	return c.follows() && (f.Name == "Counts" || f.Name == "Amount" || f.Name == "ResetBy" || f.Name == "Repeats")
}

// Problems implements scene.ProblemChecker.
func (c *Counter) Problems() []scene.Problem {
	_, err := c.readFollowed()
	return scene.FieldProblems("Output", err)
}

// OutputNames implements Outputter.
func (*Counter) OutputNames() []string { return []string{"Value", "Goal", "Left"} }

// ReadOutput implements Outputter.
func (c *Counter) ReadOutput(name, _ string) (field.Value, error) {
	switch {
	case name == "Value":
		return field.NumberOf(c.Value), nil
	case name == "Goal":
		return field.NumberOf(c.Goal), nil
	case c.Scene().Recording() && c.atGoal(c.Value):
		return field.NumberOf(0), nil
	}
	return field.NumberOf(max(c.Goal-c.Value, c.Value-c.Goal)), nil
}
