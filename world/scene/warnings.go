package scene

import (
	"fmt"

	"tilewright/world/field"
)

// LoadWarnings lists what could not be used when the entity was loaded: members, components and fields that this
// version does not know, and faults in its prefab. The data is kept, and written back when the scene is saved.
func (e *Entity) LoadWarnings() []error {
	found := e.prefabWarnings()
	for key, value := range e.unknownMembers.Members {
		found = append(found, value.WrapError(field.Unknown("entity setting", key, entityKeys)))
	}
	for name, fields := range e.unknownComponents.Members {
		_, err := TypeNamed(name)
		found = append(found, fields.WrapError(err))
	}
	for _, c := range e.components {
		if extra := c.base().unknownFields; extra != nil {
			for name, value := range extra.Members {
				f, err := fieldNamed(c.Type(), name)
				if err == nil && ownValue(c, f).Shape != field.NullShape {
					continue // The field named a missing entity, but has been set since.
				} else if err == nil {
					err = fmt.Errorf("%s: no entity is %s", name, value.Describe())
				}
				found = append(found, value.Errorf("%s: %w", c.Type().Name, err))
			}
		}
	}
	return found
}

// prefabWarnings reports a prefab that cannot be read or has warnings of its own, and overrides that have nothing to apply to.
func (e *Entity) prefabWarnings() (found []error) {
	if e.prefab != "" && !e.inherited() {
		original, err := e.scene.model(e.prefab)
		if err != nil {
			return []error{fmt.Errorf("prefab: %s", err)} // It is not wrapped, so that the warning is located in the scene's file.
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
	if e.unapplied != nil {
		for _, orphan := range e.unapplied.Get("children").Items {
			found = append(found, orphan.Errorf("overrides the part %q, which its prefab does not have", orphan.Get("part").Text))
		}
	}
	return found
}
