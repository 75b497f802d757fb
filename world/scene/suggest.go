package scene

import "tilewright/world/field"

// Suggester is a component that knows likely values for its text fields. The Inspector offers them in a list.
type Suggester interface {
	Suggestions(f *field.Field) []string
}
