package scene

import (
	"fmt"

	"tilewright/world/field"
)

// LoadWarnings explains each component and field of an entity that this version does not know,
// and what is wrong with its prefab. They are kept, and written back on save.
func (e *Entity) LoadWarnings() []error {
	found := e.prefabFaults()
	for key, value := range e.extra.Members {
		found = append(found, value.WrapError(field.Unknown("entity setting", key, entityKeys)))
	}
	for name, fields := range e.extraComponents.Members {
		_, err := TypeNamed(name)
		found = append(found, fields.WrapError(err))
	}
	for _, c := range e.components {
		if extra := c.base().extra; extra != nil {
			for name, value := range extra.Members {
				f, err := fieldNamed(c.Type(), name)
				if err == nil && ownValue(c, f).Shape != field.NullShape {
					continue // It has been given another entity since.
				} else if err == nil {
					err = fmt.Errorf("%s: no entity is %s", name, value.Describe())
				}
				found = append(found, value.Errorf("%s: %w", c.Type().Name, err))
			}
		}
	}
	return found
}
