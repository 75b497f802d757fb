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

// SetAll is Set for components of one type. Where a pair has None for x or y, each keeps its own.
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

// storeAll reads the value once or, if it depends on what the field holds, whenever that differs from the last one's.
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
		reactor, reacts := c.(FieldObserver)
		if reacts {
			before.retake(c)
		}
		Modify(c, func() { stored.Set(parsed) })
		if reacts {
			if err := reactor.FieldChanged(f, before.saved()); err != nil {
				return err
			}
		}
	}
	return nil
}

// Mixed says whether components of one type differ in a field. For a pair it says so of x and of y.
func Mixed(components []Component, f *field.Field) (parts [2]bool) {
	first := Owner(components[0], f)
	usual := Value(first, f)
	for _, c := range components[1:] {
		c = Owner(c, f)
		if !f.Computed && sameValue(storage(c, f), storage(first, f)) {
			continue
		}
		own := Value(c, f)
		for i := range parts {
			if f.Kind == field.PairKind {
				parts[i] = parts[i] || !own.Items[i].Equal(usual.Items[i])
			} else {
				parts[i] = !own.Equal(usual)
			}
		}
		if parts[0] && parts[1] {
			break
		}
	}
	return parts
}
