package field

import (
	"image"

	"tilewright/physics/fixed"
)

// Cell is a column and a row, or any other two whole numbers, held as play state.
type Cell struct{ image.Point }

// Kind implements Custom.
func (*Cell) Kind() Kind { return DataKind }

// Encode implements Custom.
func (c *Cell) Encode(Context) Value { return ListOf(NumberOf(c.X), NumberOf(c.Y)) }

// Decode implements Custom.
func (c *Cell) Decode(v Value, _ Context) error {
	pair, err := v.AsVec()
	c.Point = image.Pt(int(pair.X/fixed.One), int(pair.Y/fixed.One))
	return err
}
