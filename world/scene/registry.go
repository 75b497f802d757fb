package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene/keyframe"
)

// Type describes a kind of component.
type Type struct {
	*field.Class
	// Category is the type's heading in the Add Component list. A type with no category is not offered there.
	Category string
	// Needs names the components that are added along with this one.
	Needs []string
	// formerName is what older files and scripts call the type, or "".
	formerName string

	defaults Component
	// assign copies the struct of one component, b, over that of another, or swaps the two.
	assign func(a, b Component, swap bool)
	// plainWords is the struct's keyframe.PlainWords.
	plainWords int
	dataOnly   bool
	// number counts the types in the order that they were added, from 0.
	number int
	// touchLabel names the undo step of a Touch outside any transaction.
	touchLabel string
}

// IsDataOnly reports whether the components of this type are DataOnly.
func (t *Type) IsDataOnly() bool { return t.dataOnly }

var registered []*Type

// pointerTo constrains a type parameter to be a pointer to a component's struct.
type pointerTo[T any] interface {
	*T
	Component
}

// Register is Define and then AddTypes, for a component that a user's own program adds. Call it when the package loads.
func Register[T any, P pointerTo[T]](category, help string, members ...*field.Member) *Type {
	return AddTypes(Define[T, P](category, help, members...))[0]
}

// Define describes a struct as a component. Scenes can hold it once it has been given to AddTypes.
func Define[T any, P pointerTo[T]](category, help string, members ...*field.Member) *Type {
	// All that depends on T is compiled again for each component, so there is little of it.
	return define(reflect.TypeFor[P](), category, help, members, func(a, b Component, swap bool) {
		if swap {
			*a.(P), *b.(P) = *b.(P), *a.(P)
		} else {
			*a.(P) = *b.(P)
		}
	})
}

func define(pointer reflect.Type, category, help string, members []*field.Member, assign func(a, b Component, swap bool)) *Type {
	t := &Type{Class: field.DeclareType(pointer, pointer.Elem().Name(), help, members...), Category: category, assign: assign}
	defaults := reflect.New(pointer.Elem())
	for _, f := range t.Fields {
		if f.Computed {
			continue
		}
		if err := f.Set(defaults, f.Default, field.Context{}); err != nil {
			panic(fmt.Sprintf("%s.%s: %v", t.Name, f.Name, err))
		}
	}
	t.defaults = defaults.Interface().(Component)
	t.plainWords = keyframe.PlainWords(pointer.Elem())
	_, t.dataOnly = t.defaults.(DataOnly)
	t.touchLabel = "Change " + t.Name
	return t
}

// Blank returns a component with default values that is on no entity.
func (t *Type) Blank() Component { return t.copyOf(t.defaults) }

// copyOf makes a shallow copy of a component of this type.
func (t *Type) copyOf(c Component) Component {
	copied := reflect.New(t.GoType.Elem()).Interface().(Component)
	t.assign(copied, c, false)
	return copied
}

// Needing sets Needs, and returns the type so that it can follow Define.
func (t *Type) Needing(names ...string) *Type {
	t.Needs = names
	return t
}

// Formerly gives the name that the type used to have, which still finds it. It returns the type.
func (t *Type) Formerly(name string) *Type {
	t.formerName = name
	return t
}

// AddTypes lets scenes hold some kinds of component, and returns them. Call it when the package loads.
func AddTypes(added ...*Type) []*Type {
	for _, t := range added {
		t.number = len(registered)
		registered = append(registered, t)
	}
	slices.SortFunc(registered, func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
	return added
}

// Types lists every kind of component, sorted by name. The slice must not be changed.
func Types() []*Type { return registered }

// TypeNamed finds a kind of component, forgiving letter case and spaces.
func TypeNamed(name string) (*Type, error) {
	if t := field.Named(registered, name, func(t *Type) string { return t.Name }); t != nil {
		return t, nil
	}
	names := make([]string, len(registered))
	for i, t := range registered {
		if t.formerName != "" && field.SameName(t.formerName, name) {
			return t, nil
		}
		names[i] = t.Name
	}
	return nil, field.Unknown("component", name, names)
}
