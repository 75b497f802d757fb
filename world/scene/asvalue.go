package scene

import "tilewright/world/field"

// AsValue is the entity as a message or an event carries it. A nil one is None.
func (e *Entity) AsValue() field.Value {
	if e == nil {
		return field.Value{}
	}
	return field.Value{Shape: field.EntityShape, Number: float64(e.id), Text: e.name}
}
