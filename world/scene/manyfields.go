package scene

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"tilewright/world/field"
)

// column finds one stored field in components of one type, far faster than reflection does.
type column struct {
	goType reflect.Type
	offset int
}

func columnOf(c Component, f *field.Field) column {
	storage := f.Storage(reflect.ValueOf(c))
	return column{storage.Type(), int(storage.UnsafeAddr()) - int(uintptr(unsafe.Pointer(c.base())))}
}

func (k column) in(c Component) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(c.base()), k.offset) }

func (k column) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(k.goType, p).Elem() }

// held is a copy of a value, for same.
func (k column) held(value reflect.Value) unsafe.Pointer {
	p := reflect.New(k.goType)
	p.Elem().Set(value)
	return p.UnsafePointer()
}

func (k column) same(a, b unsafe.Pointer) bool {
	switch size := k.goType.Size(); {
	case unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size):
		return true
	case k.goType.Kind() == reflect.String:
		return *(*string)(a) == *(*string)(b)
	case k.goType.Kind() <= reflect.Uintptr:
		return false
	}
	return reflect.DeepEqual(k.at(a).Interface(), k.at(b).Interface())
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
	k, before := columnOf(components[0], f), components[0].Type().snapshot(components[0])
	var was, parsed unsafe.Pointer
	for _, c := range components {
		if c = Owner(c, f); parsed == nil || depends && !k.same(was, k.in(c)) {
			read, err := f.Parse(valueFor(c), c.Entity().scene.Context())
			if err != nil {
				return err
			}
			was, parsed = k.held(k.at(k.in(c))), k.held(read)
		}
		if k.same(parsed, k.in(c)) {
			continue
		}
		reactor, reacts := c.(FieldObserver)
		if reacts {
			before.retake(c)
		}
		Modify(c, func() { k.at(k.in(c)).Set(k.at(parsed)) })
		if reacts {
			if err := reactor.FieldChanged(f, before.held()); err != nil {
				return err
			}
		}
	}
	return nil
}

// Mixed says whether components of one type differ in a field. For a pair it says so of x and of y.
func Mixed(components []Component, f *field.Field) (parts [2]bool) {
	first := Owner(components[0], f)
	usual, k := Value(first, f), column{}
	if !f.Computed {
		k = columnOf(first, f)
	}
	for _, c := range components[1:] {
		if c = Owner(c, f); !f.Computed && k.same(k.in(c), k.in(first)) {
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
