package scene

import (
	"fmt"
	"reflect"
	"slices"

	"tilewright/world/field"
)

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
	before := components[0].Type().snapshot(components[0])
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
			before.retake(c)
		}
		Modify(c, func() { stored.Set(parsed) })
		if observes {
			if err := observer.FieldChanged(f, before.saved()); err != nil {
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
