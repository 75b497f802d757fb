package tilemap

import (
	"reflect"
	"slices"
	"testing"
)

// A new field of Tilemap must either be compared by sameCollisionSettings or be listed here.
func TestEverySettingThatAffectsCollisionIsCompared(t *testing.T) {
	noEffect := []string{"PlaceholderGrid", "Visible", "Locked", "Tint", "Blend", "SortByY", "DrawOrder", "Baked", "Pins", "Stacks", "VariantOrigin", "Laps", "FixedSize", "TileNames", "StepHeight", "SideColor"}
	checkedElsewhere := []string{"LinesUpWith", "CollisionEnabled", "Heights"}
	for f := range reflect.TypeFor[Tilemap]().Fields() {
		if !f.IsExported() || f.Anonymous || slices.Contains(slices.Concat(noEffect, checkedElsewhere), f.Name) {
			continue
		}
		var changed Tilemap
		value := reflect.ValueOf(&changed).Elem().FieldByIndex(f.Index)
		if value.Kind() == reflect.Struct {
			value = value.Field(0)
		}
		switch value.Kind() {
		case reflect.Bool:
			value.SetBool(true)
		case reflect.String:
			value.SetString("other")
		case reflect.Slice:
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		default:
			value.Set(reflect.ValueOf(1).Convert(value.Type()))
		}
		if sameCollisionSettings(&changed, new(Tilemap)) {
			t.Errorf("a change of %s goes unnoticed", f.Name)
		}
	}
}
