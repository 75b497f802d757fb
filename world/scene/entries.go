package scene

import "tilewright/world/field"

// EntryLister is a component with values that users name themselves. The Inspector gives each a control, above the fields.
type EntryLister interface{ Entries() []Entry }

// Entry is one such value. Its Field is not registered, and only says how to show it.
type Entry struct {
	Field *field.Field
	Value field.Value
	Set   func(field.Value) error
}

// ValueSuggester is a component that knows likely values for its text fields. The Inspector offers them in a list.
type ValueSuggester interface {
	Suggestions(f *field.Field) []string
}
