package field

import (
	"image"
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/world/tile"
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

var _ = Declare[tile.Turn]("TileTurn", "How a cell's tile lies: mirrored or not, then turned clockwise. The turns by 60° are for hexagons.",
	Method("Turned()", "This turn, a quarter further clockwise."),
	Method("FlippedX()", "This turn, flipped left to right on screen."),
	Method("FlippedY()", "This turn, flipped upside down on screen."),
	Method("Then(next)", "This turn followed by another."),
	Method("Apply(way)", "A direction, turned as the tile is."),
	Method("Mirrored", "Whether the tile is flipped before it is turned."),
	Method("Degrees", "How far clockwise the tile is turned."),
)

type tileTurns struct{}

var _ = Declare[tileTurns]("TileTurns", "Finds the turn that a piece of a line needs.",
	Method("Pointing(way)", "The turn that points a tile, drawn pointing right, the given way."),
	Method("Corner(wayIn, wayOut)", "The turn for a corner drawn going right and then down, on a line that travels these two ways."),
)

var _ = Offer(func(Nothing) tileTurns { return tileTurns{} })

func (tileTurns) Pointing(way image.Point) tile.Turn   { return tile.Pointing(way) }
func (tileTurns) Corner(in, out image.Point) tile.Turn { return tile.Corner(in, out) }
