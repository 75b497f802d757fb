package scene

import "tilewright/world/field"

// Lister is a component with values that users name themselves. The Inspector gives each a control, above the fields.
type Lister interface{ Entries() []Entry }

// Entry is one such value. Its Field is not registered, and only says how to show it.
type Entry struct {
	Field *field.Field
	Value field.Value
	Set   func(field.Value) error
}

// Suggester is a component that knows likely values for its text fields. The Inspector offers them in a list.
type Suggester interface {
	Suggestions(f *field.Field) []string
}
