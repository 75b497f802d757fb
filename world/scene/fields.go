package scene

import (
	"fmt"
	"reflect"

	"tilewright/world/field"
)

// storage is the struct field that holds a stored field's value.
func storage(c Component, f *field.Field) reflect.Value { return f.Storage(reflect.ValueOf(c)) }

// Owner is the component that holds a field's value for c. That is c itself, unless c is a FieldDelegator.
func Owner(c Component, f *field.Field) Component {
	if delegator, ok := c.(FieldDelegator); ok {
		if owner := delegator.FieldOwner(f); owner != nil {
			return owner
		}
	}
	return c
}

// Value reads a field of a component, from its Owner.
func Value(c Component, f *field.Field) field.Value {
	return f.Get(reflect.ValueOf(Owner(c, f)), c.Entity().scene.Context())
}

func fieldNamed(t *Type, name string) (*field.Field, error) {
	if f := t.Field(name); f != nil {
		return f, nil
	}
	return nil, field.Unknown("field", name, t.Names())
}

// Set sets a field by name to what a user would type in the Inspector, as one undo step.
func Set(c Component, name string, value field.Value) error {
	return SetIn(c.Entity().scene.Context(), c, name, value)
}

// SetIn is Set with paths and entity names resolved in another context.
func SetIn(context field.Context, c Component, name string, value field.Value) error {
	f, err := fieldNamed(c.Type(), name)
	if err != nil {
		return err
	}
	if f.ReadOnly {
		return fmt.Errorf("%s can be read but not set", f.Name)
	}
	c = Owner(c, f)
	return c.Entity().scene.Do("Set "+f.Label, func() error {
		observer, observes := c.(FieldObserver)
		var before Component
		if observes {
			before = c.Type().snapshot(c).saved()
		}
		changed, err := store(context, c, f, value)
		if changed && observes {
			err = observer.FieldChanged(f, before)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		return nil
	})
}

// store sets a field without telling a FieldObserver. It reports whether a stored field changed.
func store(context field.Context, c Component, f *field.Field, value field.Value) (bool, error) {
	if f.Computed {
		return false, f.Set(reflect.ValueOf(c), value, context)
	}
	parsed, err := f.Parse(value, context)
	if err != nil || reflect.DeepEqual(parsed.Interface(), storage(c, f).Interface()) {
		return false, err
	}
	Modify(c, func() { storage(c, f).Set(parsed) })
	return true, nil
}

// Reset gives a component the settings of a new one, as one undo step. It leaves the fields that another
// component owns, and the computed fields, which hold content such as cells.
func Reset(c Component) error {
	t := c.Type()
	return c.Entity().scene.Do("Reset "+field.Label(t.Name), func() error {
		for _, f := range t.Fields {
			if !f.Computed && !f.ReadOnly && Owner(c, f) == c {
				if err := Set(c, f.Name, f.Default); err != nil {
					return err
				}
			}
		}
		if finisher, ok := c.(Finisher); ok {
			return finisher.Finish(func(name string) bool { return t.Field(name) != nil && t.Field(name).Computed })
		}
		return nil
	})
}
