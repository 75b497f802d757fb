package field

import (
	"image"
	"reflect"

	"tilewright/physics/fixed"
)

// Global says how to get the single value of a class that scripts reach by the class's name, such as Physics.
type Global struct {
	// From is the type that the value is built from.
	From reflect.Type
	// Build makes the value from a value of type From.
	Build func(reflect.Value) reflect.Value
}

// Nothing is the From of a global that does not depend on any scene.
type Nothing struct{}

var globals = map[reflect.Type]*Global{}

// Offer makes a declared class a global of scripts and agents. From is a *scene.Scene, a *play.Game, Nothing, or an
// *editor.Editor, in which case only editor scripts see the global.
// build runs at every use, so it must be cheap and its result must hold no state.
//
//	var _ = field.Offer(func(s *scene.Scene) *Physics { return &Physics{s} })
func Offer[From, T any](build func(From) T) *Global {
	global := &Global{reflect.TypeFor[From](), func(from reflect.Value) reflect.Value {
		return reflect.ValueOf(build(from.Interface().(From)))
	}}
	globals[reflect.TypeFor[T]()] = global
	return global
}

// Global is how scripts reach the class by name, or nil if it was not offered.
func (c *Class) Global() *Global { return globals[c.GoType] }

// Options are the values of a class that is a Chooser. Scripts write one as Class.Option.
func (c *Class) Options() []string { return optionsOf(c.GoType) }

// CellOrPoint is a parameter that scripts give as two ints for a cell, or with a float for a point.
type CellOrPoint struct {
	IsCell bool
	Cell   image.Point
	Point  fixed.Vec
}

// CellIn is the cell given, or else the one that cellAt finds under the point.
func (p CellOrPoint) CellIn(cellAt func(fixed.Vec) image.Point) image.Point {
	if p.IsCell {
		return p.Cell
	}
	return cellAt(p.Point)
}
