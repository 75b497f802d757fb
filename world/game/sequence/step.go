// Package sequence holds the Sequence component: a list of steps, such as Say, If and Give, that play one after another.
//
// A Step is plain data, and its Kind says which of its fields are in use. A Run is the steps that are left to play. The
// System starts sequences and advances every Run, those of waiting scripts too.
package sequence

import (
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// Step is one thing that a sequence does. Each Kind uses a few of the fields, under names of its own: see Parts.
type Step struct {
	Kind Kind

	Text     string     `help:"Words for the player to read."`
	Name     string     `help:"The name of a speaker, value, item, field, message, slot or function."`
	Entity   EntityName `help:"The entity that the step acts on."`
	Other    EntityName `help:"A second entity."`
	File     field.Path `help:"A sound, a scene or a picture."`
	Value    Constant   `help:"A value to set or to compare with."`
	Count    int        `help:"How many."`
	Amount   fixed.Num  `help:"A time, a speed or a volume."`
	Offset   fixed.Vec  `help:"A distance across and up."`
	Flag     bool       `help:"A choice of two."`
	Subject  Subject    `help:"What an If looks at."`
	Relation Relation   `help:"How an If compares."`
	Change   Change     `help:"How a value is changed."`
	Fade     FadeWay    `help:"Which way the screen fades."`

	// Branches are an If's Then and Else, or a Choose's options.
	Branches []Branch
}

// Branch is a list of steps inside another step.
type Branch struct {
	// Label is an option's text.
	Label string
	Steps Steps
}

// Steps is a list of steps. Copies share their memory, so a list is replaced and never written to.
type Steps []Step

// EntityName names an entity. Steps hold names and not ids, since they also speak of entities that come from other
// scenes, and go on playing in other scenes.
type EntityName string

// The names that stand for an entity by its role.
const (
	// This is the entity that the sequence is on.
	This EntityName = "@this"
	// Player is the player's entity that started the sequence, or else the first.
	Player EntityName = "@player"
)

// Kind implements field.Custom.
func (*EntityName) Kind() field.Kind { return field.TextKind }

// Encode implements field.Custom.
func (n *EntityName) Encode(field.Context) field.Value { return field.TextOf(string(*n)) }

// Decode implements field.Custom. Scripts may give the entity itself.
func (n *EntityName) Decode(v field.Value, c field.Context) error {
	if v.Shape == field.EntityShape && c.Entities != nil {
		name, _ := c.Entities.NameOf(field.EntityID(v.Number)) // One that is gone has no name, and is skipped.
		v = field.TextOf(name)
	}
	name, err := v.AsText()
	*n = EntityName(name)
	return err
}

// Constant is a number, a text, true or false, or a pair, as the user gave it.
type Constant struct{ field.Value }

// Kind implements field.Custom.
func (*Constant) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (c *Constant) Encode(field.Context) field.Value { return c.Value }

// Decode implements field.Custom. It drops how the value was spelled and where, which must not reach the game's hash.
func (c *Constant) Decode(v field.Value, _ field.Context) (err error) {
	switch v.Shape {
	case field.NullShape:
		c.Value = field.Value{}
	case field.BoolShape:
		c.Value = field.BoolOf(v.Bool)
	case field.TextShape:
		c.Value = field.TextOf(v.Text)
	case field.NumberShape:
		var n fixed.Num
		n, err = v.AsNum()
		c.Value = field.NumberOf(n.Decimal())
	case field.ListShape:
		var pair fixed.Vec
		pair, err = v.AsVec()
		c.Value = field.VecOf(pair)
	default:
		err = v.Wants("a number, a text, true, false or a pair")
	}
	return err
}

// Subject is what an If looks at.
type Subject uint8

// The subjects.
const (
	IfValue Subject = iota
	IfItem
	IfSwitch
	IfShown
	IfField
	IfFirstTime
	IfChance
	IfSaved
	IfFunction
)

// Options implements field.Chooser.
func (Subject) Options() []string {
	return []string{"Value", "Item", "Switch", "Shown", "Field", "FirstTime", "Chance", "Saved", "Function"}
}

// Relation is how an If compares.
type Relation uint8

// The relations.
const (
	Exactly Relation = iota
	Not
	AtLeast
	AtMost
	MoreThan
	LessThan
)

// Options implements field.Chooser.
func (Relation) Options() []string {
	return []string{"Exactly", "Not", "AtLeast", "AtMost", "MoreThan", "LessThan"}
}

// Change is how a step changes a value.
type Change uint8

// The changes.
const (
	Replace Change = iota
	Add
	Subtract
	Toggle
)

// Options implements field.Chooser.
func (Change) Options() []string { return []string{"Replace", "Add", "Subtract", "Toggle"} }

// FadeWay is which way the screen fades.
type FadeWay uint8

// The ways to fade.
const (
	Out FadeWay = iota
	In
)

// Options implements field.Chooser.
func (FadeWay) Options() []string { return []string{"Out", "In"} }

// New makes a step of a kind, with every part at its default.
func New(kind Kind) Step {
	step := Step{Kind: kind}
	for _, part := range kind.Parts() {
		_ = part.Set(reflect.ValueOf(&step), part.Default, field.Context{}) // A default is always valid.
	}
	switch kind {
	case If:
		step.Branches = make([]Branch, 2)
	case Choose:
		step.Branches = []Branch{{Label: "Yes"}, {Label: "No"}}
	}
	return step
}

// Get reads one of the step's parts.
func (s *Step) Get(part *Part, c field.Context) field.Value {
	return part.Get(reflect.ValueOf(s), c)
}

// Set writes one of the step's parts. It is for a step that is not in a list yet.
func (s *Step) Set(part *Part, v field.Value, c field.Context) error {
	return part.Set(reflect.ValueOf(s), v, c)
}

// Parts lists the parts that matter with the step's present settings. The first is named after the kind.
func (s *Step) Parts() (parts []*Part) {
	for _, part := range s.Kind.Parts() {
		if part.mattersTo(s) {
			parts = append(parts, part)
		}
	}
	return parts
}
