package logic

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Recipe turns some of the items in an inventory into others, over and over.
type Recipe struct {
	scene.Base

	Running bool      `default:"true" help:"Turn this off to pause it. It keeps its progress."`
	Takes   Stacks    `help:"The items that each batch uses up, one per line with a count, such as Ore 2. If this is empty, it makes items from nothing, as a mine does."`
	Makes   Stacks    `help:"The items that each batch adds to the Inventory, such as Plate 1."`
	Seconds fixed.Num `default:"1" min:"0" max:"100000" step:"0.02" help:"How many seconds each batch takes."`
	Holds   int       `default:"10" min:"0" step:"0.1" zero:"No limit" help:"It waits while the Inventory has this many of an item that it makes. 0 means no limit."`
	Message string    `help:"A message to send each time a batch is finished. It carries this entity."`

	Worked   int         `is:"unsaved,readonly,hidden" help:"The steps that it has spent on this time."`
	Finished scene.Event `help:"Raised each time that it finishes."`
}

// RecipeType describes the component, for the list of components.
var RecipeType = scene.Define[Recipe]("Logic", "Turns items in an Inventory into others, as a mine, a furnace or an assembler does.",
	field.Method("Working", "Whether it is running, has all the items that it needs, and has room for what it makes."),
	field.Method("Progress", "How much of the current batch is done, from 0 to 100."),
)

func (r *Recipe) inventory() *Inventory { return scene.Above[*Inventory](r.Entity()) }

func (r *Recipe) steps() int { return max((r.Seconds*play.StepsPerSecond + fixed.Half).Floor(), 1) }

// Progress returns how far the current batch has got, from 0 to 100.
func (r *Recipe) Progress() int { return min(100*r.Worked/r.steps(), 100) }

// Working says whether the recipe is running, has all that it takes, and has room for what it makes.
func (r *Recipe) Working() bool {
	inventory := r.inventory()
	if inventory == nil || !r.Running {
		return false
	}
	lacking := func(s Stack) bool { return inventory.Count(s.Item) < s.Count }
	piledUp := func(s Stack) bool { // An item that the recipe both takes and gives back, such as a mould, does not pile up.
		return r.Holds > 0 && inventory.Count(s.Item) >= r.Holds && s.Count > r.Takes.count(s.Item)
	}
	return !slices.ContainsFunc(r.Takes, lacking) && !slices.ContainsFunc(r.Makes, piledUp) && r.Makes.total()-r.Takes.total() <= inventory.Room()
}

// Asleep implements play.Sleeper. A recipe that lacks items stays awake, because a change to an inventory on another
// entity would not wake it.
func (r *Recipe) Asleep() bool { return !r.Running }

// Update implements play.Updater. Items are exchanged only when a batch finishes, so a recipe that stops loses none.
func (r *Recipe) Update(*play.Game) error {
	if !r.Working() {
		return nil
	}
	scene.Touch(r)
	r.Worked++
	if r.Worked < r.steps() {
		return nil
	}
	r.Worked = 0
	if err := r.inventory().exchange(r.Takes, r.Makes); err != nil {
		return err
	}
	return scene.Announce(r, "Finished", field.Value{}, &r.Message)
}

// Problems implements scene.ProblemChecker.
func (r *Recipe) Problems() []scene.Problem {
	inventory := r.inventory()
	switch {
	case inventory == nil:
		return []scene.Problem{{Field: "Makes", Cause: "it needs an Inventory on this entity or on one of its parents"}}
	case inventory.Capacity > 0 && r.Takes.total() > inventory.Capacity:
		return []scene.Problem{{Field: "Takes", Cause: "that is more than the Inventory's Capacity"}}
	case inventory.Capacity > 0 && r.Makes.total() > inventory.Capacity:
		return []scene.Problem{{Field: "Makes", Cause: "that is more than the Inventory's Capacity"}}
	}
	return nil
}

// OutputNames implements Outputter.
func (*Recipe) OutputNames() []string { return []string{"Progress", "Working"} }

// ReadOutput implements Outputter.
func (r *Recipe) ReadOutput(name, _ string) (field.Value, error) {
	if name == "Working" {
		return field.BoolOf(r.Working()), nil
	}
	return field.NumberOf(r.Progress()), nil
}
