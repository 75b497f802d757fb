package art

import (
	"slices"

	"tilewright/world/tile"
)

// Layout is how a sheet's pictures are arranged.
type Layout uint8

// The layouts. All but Plain are RPG Maker's.
const (
	Plain Layout = iota
	A1
	A2
	A3
	A4
	A5
	BToE
)

// Options implements field.Chooser.
func (Layout) Options() []string { return []string{"Plain", "A1", "A2", "A3", "A4", "A5", "B-E"} }

// MarshalText writes the layout by name.
func (l Layout) MarshalText() ([]byte, error) { return []byte(l.Options()[l]), nil }

// UnmarshalText reads a name in any letter case.
func (l *Layout) UnmarshalText(text []byte) error { return choose(l, text) }

// RunKind is how the pieces of an autotile are ordered.
type RunKind uint8

// The kinds of run.
const (
	// Sides is 16 pieces, counting the sides that join: up 1, right 2, down 4, left 8.
	Sides RunKind = iota
	// Blob is 47 pieces, which also tell whether the corner between two joined sides joins. See Order.
	Blob
	// DualGrid is 16 pieces, drawn half a cell off, each where four cells meet.
	DualGrid
)

// Options implements field.Chooser.
func (RunKind) Options() []string { return []string{"Sides", "Blob", "DualGrid"} }

// MarshalText writes the kind by name.
func (k RunKind) MarshalText() ([]byte, error) { return []byte(k.Options()[k]), nil }

// UnmarshalText reads a name in any letter case.
func (k *RunKind) UnmarshalText(text []byte) error { return choose(k, text) }

// Run is an autotile marked on a sheet. Painting any of its pieces paints it.
type Run struct {
	Kind RunKind `json:"kind"`
	// Pieces are tiles of the set, in the kind's order. They need not lie side by side.
	Pieces []int `json:"pieces"`
	// Former are the tiles that were pieces before the run changed its kind. Cells painted with them still show it.
	Former []int `json:"former,omitempty"`
}

// Tiles lists the tiles that paint the autotile.
func (r Run) Tiles() []int { return slices.Concat(r.Pieces, r.Former) }

// Middle is the piece that joins on every side.
func (r Run) Middle() int { return r.Pieces[r.Kind.PieceFor(AllNeighbors)] }

// TerrainKind is where terrains meet.
type TerrainKind uint8

// The kinds of terrain set.
const (
	Corners TerrainKind = iota
	Edges
	Mixed
)

// Options implements field.Chooser.
func (TerrainKind) Options() []string { return []string{"Corners", "Edges", "Mixed"} }

// MarshalText writes the kind by name.
func (k TerrainKind) MarshalText() ([]byte, error) { return []byte(k.Options()[k]), nil }

// UnmarshalText reads a name in any letter case.
func (k *TerrainKind) UnmarshalText(text []byte) error { return choose(k, text) }

// TerrainSet is terrains that meet each other, as a Wang set in Tiled.
type TerrainSet struct {
	Name     string      `json:"name"`
	Kind     TerrainKind `json:"kind"`
	Terrains []Terrain   `json:"terrains"`
	// Marks gives, for a tile of the set, the terrain at its top, top right, right and so on
	// clockwise. Terrains count from 1, and 0 is none.
	Marks map[int][8]int `json:"marks"`
}

// Terrain is one ground of a set, such as sand.
type Terrain struct {
	Name string `json:"name"`
	// Color marks it on the tileset, as #RRGGBB.
	Color string `json:"color"`
}

// Transformations are the ways in which the terrain brush may turn a tileset's pieces.
type Transformations struct {
	FlipX  bool `json:"flipX,omitzero"`
	FlipY  bool `json:"flipY,omitzero"`
	Rotate bool `json:"rotate,omitzero"`
	// PreferAsDrawn turns a piece only where none fits as it is drawn.
	PreferAsDrawn bool `json:"preferAsDrawn,omitzero"`
}

// Turns lists the turns that are allowed, besides none.
func (t Transformations) Turns() []tile.Turn {
	turns := []tile.Turn{tile.AsDrawn}
	combine := func(allowed bool, next tile.Turn) {
		for i := 0; allowed && i < len(turns); i++ {
			if turn := turns[i].Then(next); !slices.Contains(turns, turn) {
				turns = append(turns, turn)
			}
		}
	}
	combine(t.Rotate, tile.Turn90)
	combine(t.FlipX, tile.Mirror)
	combine(t.FlipY, tile.MirrorTurn180)
	return turns[1:]
}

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

// relevant keeps only the neighbors that make a difference to this kind's pieces.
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

// Order lists, for each piece of a run, which neighbors it joins or, in a dual grid, which of its corners are filled.
// The list is in ascending order, and must not be changed.
func (k RunKind) Order() []Neighbors { return runOrders[k] }

// PieceFor is the place in a run of the piece that fits some neighbors.
func (k RunKind) PieceFor(n Neighbors) int { return slices.Index(k.Order(), k.relevant(n)) }
