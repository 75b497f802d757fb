package field

import (
	"image"

	"tilewright/world/tile"
)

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
