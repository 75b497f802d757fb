package art

import "slices"

// Neighbors says which of the eight cells round one join it, a bit to each, clockwise from above.
type Neighbors uint8

// The neighbors.
const (
	Up Neighbors = 1 << iota
	UpRight
	Right
	DownRight
	Down
	DownLeft
	Left
	UpLeft

	AllSides     = Up | Right | Down | Left
	AllNeighbors = ^Neighbors(0)
)

// Tidy drops each corner that does not lie between two joined sides, which leaves 47 cases.
func (n Neighbors) Tidy() Neighbors {
	sides := n & AllSides
	return sides | n&(sides<<1)&(sides>>1|sides<<7)
}

var runOrders = func() (orders [DualGrid + 1][]Neighbors) {
	for i := range Neighbors(16) {
		orders[Sides] = append(orders[Sides], i&1*Up|i>>1&1*Right|i>>2&1*Down|i>>3*Left)
	}
	for i := range 256 {
		if n := Neighbors(i); n == n.Tidy() {
			orders[Blob] = append(orders[Blob], n)
		}
	}
	const a, b, c, d = UpLeft, UpRight, DownLeft, DownRight
	orders[DualGrid] = []Neighbors{
		c, b | d, a | c | d, c | d,
		a | d, b | c | d, a | b | c | d, a | b | c,
		b, a | b, a | b | d, a | c,
		0, d, b | c, a,
	}
	return orders
}()

// Order says what each piece of a run joins. Blobs go by rising Neighbors. Dual grids name the corners
// that are filled, in the reading order of the usual 4×4 sheet. The slice must not be changed.
func (k RunKind) Order() []Neighbors { return runOrders[k] }

// PieceFor is the place in a run of the piece that fits some neighbors.
func (k RunKind) PieceFor(n Neighbors) int {
	switch k {
	case Sides:
		n &= AllSides
	case Blob:
		n = n.Tidy()
	case DualGrid:
		n &^= AllSides
	}
	return slices.Index(k.Order(), n)
}
