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

// prefabFaults explains a prefab that cannot be read, and overrides that have nothing to override.
func (e *Entity) prefabFaults() (found []error) {
	if e.prefab != "" && !e.inherited() {
		original, err := e.scene.model(e.prefab)
		if err != nil {
			return []error{fmt.Errorf("prefab: %s", err)} // Not wrapped: the fault is placed in the scene's file.
		}
		for _, outside := range original.scene.Roots()[1:] {
			if e.scene.Find(outside.name) == nil {
				found = append(found, fmt.Errorf("prefab %s: no entity is named %q", e.scene.Context().Relative(e.prefab), outside.name))
			}
		}
		for part := range original.Tree() {
			for _, err := range part.LoadWarnings() {
				found = append(found, fmt.Errorf("prefab %s: %s: %s", e.scene.Context().Relative(e.prefab), part.name, err))
			}
		}
	}
	if e.kept != nil {
		for _, orphan := range e.kept.Get("children").Items {
			found = append(found, orphan.Errorf("overrides the part %q, which its prefab does not have", orphan.Get("part").Text))
		}
	}
	return found
}
