//go:build !gameonly

package field

import "reflect"

//go:generate go run tilewright/app/cmd/methodlist methods_gameonly.go

// MethodNamed is a type's method as a function that takes the receiver first. It is not valid if there is no such method.
//
// All lookups of methods by name must go through here. With one lookup of a name that is not a constant, the linker keeps every
// method of every type, which adds a third to a game's runtime. So that build has another form of this function.
func MethodNamed(t reflect.Type, name string) reflect.Value {
	found, _ := t.MethodByName(name)
	return found.Func
}
