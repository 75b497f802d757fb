package scene

import (
	"reflect"

	"tilewright/world/field"
)

// PartlyOverridable is a field's type, on a pointer, that is made of named parts. A prefab's copy overrides them one at a time.
type PartlyOverridable interface {
	// EncodeOver writes, as an object, how the value differs from another of its type. Where it cannot, it writes the whole value.
	EncodeOver(inherited PartlyOverridable, c field.Context) field.Value
	// Overridden is a new value: this one with the differences that EncodeOver wrote.
	Overridden(differences field.Value, c field.Context) (PartlyOverridable, error)
}

func divisibleIn(c Component, f *field.Field) (PartlyOverridable, bool) {
	if f.Computed || f.Kind != field.RowsKind {
		return nil, false
	}
	return reflect.TypeAssert[PartlyOverridable](storage(c, f).Addr())
}

// storeOverrides sets a Divisible field from its differences. The original is nil if the prefab has lost the component.
func storeOverrides(context field.Context, c, original Component, f *field.Field, differences field.Value) error {
	if original == nil {
		original = c.Type().Blank()
	}
	inherited, _ := divisibleIn(original, f)
	whole, err := inherited.Overridden(differences, context)
	if err != nil {
		return err
	}
	Modify(c, func() { storage(c, f).Set(reflect.ValueOf(whole).Elem()) })
	return nil
}
