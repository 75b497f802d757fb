package sequence

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// MaxRuns is how many runs one component can have under way.
const MaxRuns = 64

// maxLists limits how many lists a run can be inside at once. Only functions that return steps can come near it.
const maxLists = 4 * MaxDepth

// Run is steps that are being played. It holds the steps that are left, and no place in a component's list, so it is
// not upset by edits to that list, and a saved game outlasts them.
type Run struct {
	// Lists holds what is left of each list that the run is inside, the innermost last. None is empty.
	Lists []Steps

	ID         int            `help:"Tells it from the other runs of its component."`
	This       field.EntityID `help:"The entity that it began on."`
	Actor      field.EntityID `help:"The player's entity that started it."`
	Holds      bool           `help:"Whether it keeps the player's keys from the game."`
	First      bool           `help:"Whether its sequence had never played before."`
	Announces  bool           `help:"Whether its end raises Finished on the Sequence that it began on."`
	Loops      bool           `help:"Whether it starts again when it ends."`
	Hid        bool           `help:"Whether it is a loop that has turned its own entity off, and so plays on."`
	Unpausable bool           `help:"Whether it began while the game was paused, and so plays on."`
	Leaves     bool           `help:"Whether it has asked for a change of scene, and waits for that."`
	Aside      bool           `help:"Whether it only finishes a Move that its sequence did not wait for."`
	Rolls      int            `help:"How often it has rolled the dice."`

	Begun bool      `help:"Whether its next step has begun, and is being waited for."`
	Until int       `help:"The time at which that step is over."`
	Goal  fixed.Vec `help:"Where a Move ends."`
}

var runFields = field.FieldsOf(reflect.TypeFor[Run]())

const listsKey = "Left"

// next is the step that plays next or is being waited for, or nil if the run is over.
func (r *Run) next() *Step {
	if len(r.Lists) == 0 || len(r.Lists[len(r.Lists)-1]) == 0 {
		return nil
	}
	return &r.Lists[len(r.Lists)-1][0]
}

// dropNext removes the next step from the run.
func (r *Run) dropNext() {
	last := len(r.Lists) - 1
	rest := r.Lists[last][1:]
	r.Lists, r.Begun, r.Until, r.Goal = r.Lists[:last], false, 0, fixed.Vec{}
	r.enter(rest)
}

// enter puts some steps before those that are left.
func (r *Run) enter(steps Steps) {
	if len(steps) > 0 {
		r.Lists = append(slices.Clip(r.Lists), steps)
	}
}

// Runs is the runs of one component, oldest first. It is play state, and is replaced and never written to.
type Runs []Run

// Kind implements field.Custom.
func (*Runs) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (runs *Runs) Encode(c field.Context) field.Value {
	return field.ListFrom(*runs, func(r Run) field.Value {
		data := field.Object()
		for _, f := range runFields {
			if value := f.Get(reflect.ValueOf(&r), c); !value.Equal(f.Default) {
				data.Add(f.Name, value)
			}
		}
		data.Add(listsKey, field.ListFrom(r.Lists, func(steps Steps) field.Value { return steps.Encode(c) }))
		return data
	})
}

// Decode implements field.Custom, for saved games and players who join.
func (runs *Runs) Decode(v field.Value, c field.Context) error {
	if len(v.Items) > MaxRuns {
		return v.Errorf("has more than %d runs", MaxRuns)
	}
	for _, data := range v.Items {
		var r Run
		for _, f := range runFields {
			if !data.Has(f.Name) {
				continue
			}
			value := data.Get(f.Name)
			if mapper, maps := c.Entities.(scene.IDMapper); maps && f.Kind == field.EntityKind {
				value = field.NumberOf(mapper.MapID(scene.ID(value.Number)))
			}
			// An entity that an update has taken out of the game is no fault: the steps that name it are skipped.
			if err := f.Set(reflect.ValueOf(&r), value, c); err != nil && f.Kind != field.EntityKind {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		}
		lists := data.Get(listsKey)
		if len(lists.Items) > maxLists {
			return lists.WrapError(errTooManyLists)
		}
		for _, list := range lists.Items {
			var steps Steps
			if err := steps.Decode(list, c); err != nil {
				return err
			}
			r.enter(steps)
		}
		*runs = append(*runs, r)
	}
	return nil
}

var errTooManyLists = fmt.Errorf("steps are more than %d lists deep; a function that plays itself again must do so last", maxLists)

func (runs Runs) index(id int) int {
	return slices.IndexFunc(runs, func(r Run) bool { return r.ID == id })
}

// Runner is a component that plays steps: a Sequence, or a Script that waits.
type Runner interface {
	scene.Component
	// Playing points at the field that holds the component's runs.
	Playing() *Runs
}

// Begin gives a component some steps to play, beside any that it is playing. They start later in this step of the game,
// or else in the next.
func Begin(c Runner, steps Steps) error {
	r := Run{This: c.Entity().ID()}
	if len(steps) > 0 && steps[0].Kind == Wait { // It counts from now, so that a function which waits again and again keeps time.
		r.Begun, r.Until = true, c.Entity().Scene().Clock+movers.SecondsToSteps(steps[0].Amount)
	}
	_, err := begin(c, r, steps)
	return err
}

// begin is Begin for a run with some settings. It returns the run's id.
func begin(c Runner, r Run, steps Steps) (int, error) {
	g, runs := play.Of(c.Entity().Scene()), *c.Playing()
	switch {
	case g == nil || !g.Playing():
		return 0, errors.New("steps play only during play; call Game.Start() first")
	case len(runs) >= MaxRuns:
		return 0, fmt.Errorf("%s is already playing %d lists of steps", c.Entity().Name(), MaxRuns)
	}
	r.ID, r.Lists = 1, nil
	if len(runs) > 0 {
		r.ID = runs[len(runs)-1].ID + 1
	}
	r.enter(steps)
	scene.Modify(c, func() { *c.Playing() = append(slices.Clip(runs), r) })
	return r.ID, nil
}

// End stops all that a component is playing. The dialogue box then closes by itself.
func End(c Runner) {
	if len(*c.Playing()) > 0 {
		scene.Modify(c, func() { *c.Playing() = nil })
	}
}

// Continued is for a component that has come from a saved game. It ends the run that saved the game, unless that is to go on.
func Continued(c Runner) {
	dropRuns(c, func(r Run) bool {
		step := r.next()
		return r.Begun && step != nil && step.Kind == Save && !step.Flag
	})
}

func dropRuns(c Runner, drop func(Run) bool) {
	if runs := *c.Playing(); slices.ContainsFunc(runs, drop) {
		scene.Modify(c, func() { *c.Playing() = slices.DeleteFunc(slices.Clone(runs), drop) })
	}
	if q, ok := c.(*Sequence); ok && q.Temporary && len(q.Runs) == 0 {
		q.Entity().Destroy()
	}
}
