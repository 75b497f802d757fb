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

// Blank is a component with its defaults, on no entity.
func (t *Type) Blank() Component { return t.blank() }
