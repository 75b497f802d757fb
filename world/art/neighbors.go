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

// relevant keeps the neighbors that tell a kind's pieces apart.
func (k RunKind) relevant(n Neighbors) Neighbors {
	return [...]Neighbors{Sides: n & AllSides, Blob: n.Tidy(), DualGrid: n &^ AllSides}[k]
}

var runOrders = func() (orders [DualGrid + 1][]Neighbors) {
	for kind := range orders {
		for i := range 256 {
			if n := Neighbors(i); n == RunKind(kind).relevant(n) {
				orders[kind] = append(orders[kind], n)
			}
		}
	}
	return orders
}()

// Order says what each piece of a run joins or, in a dual grid, which of its corners are filled.
// It rises. The slice must not be changed.
func (k RunKind) Order() []Neighbors { return runOrders[k] }

// PieceFor is the place in a run of the piece that fits some neighbors.
func (k RunKind) PieceFor(n Neighbors) int { return slices.Index(k.Order(), k.relevant(n)) }
