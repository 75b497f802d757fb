package scene

import (
	"fmt"
	"reflect"
	"slices"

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
			before = c.Type().copyOf(c)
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

// sameValue reports whether two values of a field are deeply equal. It tries == first, which is much faster.
func sameValue(a, b reflect.Value) bool {
	return a.Type().Comparable() && a.Equal(b) || a.Kind() > reflect.Uintptr && reflect.DeepEqual(a.Interface(), b.Interface())
}

// SetAll is Set for many components of one type. If the value is a pair with None for x or y, each component keeps its own x or y.
func SetAll(components []Component, name string, value field.Value) error {
	if len(components) == 0 {
		return nil
	}
	f, err := fieldNamed(components[0].Type(), name)
	if err != nil {
		return err
	}
	kept := slices.IndexFunc(value.Items, func(part field.Value) bool { return part.Shape == field.NullShape })
	partial := f.Kind == field.PairKind && len(value.Items) == 2 && kept >= 0
	valueFor := func(c Component) field.Value {
		own := value
		if partial {
			own.Items = slices.Clone(value.Items)
			own.Items[kept] = Value(c, f).Items[kept]
		}
		return own
	}
	return components[0].Entity().scene.Do("Set "+f.Label, func() error {
		if !f.Computed && !f.ReadOnly {
			if err := storeAll(components, f, valueFor, partial); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
			return nil
		}
		for _, c := range components {
			if err := Set(c, f.Name, valueFor(c)); err != nil {
				return err
			}
		}
		return nil
	})
}

// storeAll sets a stored field in many components. It parses the value only once, unless the value depends on
// what the field holds: then it parses again whenever a component holds something different from the one before.
func storeAll(components []Component, f *field.Field, valueFor func(Component) field.Value, depends bool) error {
	kind := components[0].Type()
	before := kind.Blank()
	var parsedFor, parsed reflect.Value
	for _, c := range components {
		c = Owner(c, f)
		stored := storage(c, f)
		if !parsed.IsValid() || depends && !sameValue(parsedFor, stored) {
			var err error
			if parsed, err = f.Parse(valueFor(c), c.Entity().scene.Context()); err != nil {
				return err
			}
			parsedFor = reflect.ValueOf(stored.Interface())
		}
		if sameValue(parsed, stored) {
			continue
		}
		observer, observes := c.(FieldObserver)
		if observes {
			kind.assign(before, c, false)
		}
		Modify(c, func() { stored.Set(parsed) })
		if observes {
			if err := observer.FieldChanged(f, before); err != nil {
				return err
			}
		}
	}
	return nil
}

// Mixed reports whether components of one type differ in a field. For a pair it answers for x and y separately,
// and for any other field both answers are the same.
func Mixed(components []Component, f *field.Field) (parts [2]bool) {
	first := Owner(components[0], f)
	firstValue := Value(first, f)
	var firstStored reflect.Value
	if !f.Computed {
		firstStored = storage(first, f)
	}
	for _, c := range components[1:] {
		c = Owner(c, f)
		if !f.Computed && sameValue(storage(c, f), firstStored) {
			continue
		}
		own := Value(c, f)
		for i := range parts {
			if f.Kind == field.PairKind {
				parts[i] = parts[i] || !own.Items[i].Equal(firstValue.Items[i])
			} else {
				parts[i] = !own.Equal(firstValue)
			}
		}
		if parts[0] && parts[1] {
			break
		}
	}
	return parts
}
