package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Sheaf is the tiles that one cell shows in place of its own. It is never changed once made.
type Sheaf []Leaf

// Leaf is one tile of a stack.
type Leaf struct {
	Cell tile.Cell
	// Offset moves it, in the art's pixels right and down.
	Offset image.Point
	Alpha  uint8
	// Depth orders the leaves of all cells. They draw over the cells that have no stack.
	Depth int
}

// Plain says that the leaf looks as a cell of its tile would.
func (l Leaf) Plain() bool { return l == Leaf{Cell: l.Cell, Alpha: 255} }

// NearestCell is the cell that a tile off the grid belongs to: the one, within some bounds, whose top left
// corner is nearest to the tile's. The corner and a cell's size are in pixels.
func NearestCell(corner, size image.Point, bounds image.Rectangle) image.Point {
	x, y := fixed.FloorDiv(corner.X+size.X/2, size.X), fixed.FloorDiv(corner.Y+size.Y/2, size.Y)
	return image.Pt(min(max(x, bounds.Min.X), bounds.Max.X-1), min(max(y, bounds.Min.Y), bounds.Max.Y-1))
}

// Stacks is the Stacks field. A line is a cell and its tiles, as "3,7 12; 40 turn 4 at 2,-3 alpha 90 depth 2".
// A depth left out is the tile's place in its line.
type Stacks struct {
	Sparse[*Sheaf]
	// spill is at least as large as any offset.
	spill int
}

// StacksOf collects cells and their tiles.
func StacksOf(all iter.Seq2[image.Point, *Sheaf]) Stacks {
	s := Stacks{Sparse: SparseOf(all)}
	for _, sheaf := range s.All() {
		for _, l := range *sheaf {
			s.spill = max(s.spill, l.Offset.X, l.Offset.Y, -l.Offset.X, -l.Offset.Y)
		}
	}
	return s
}

var stackMembers = []*field.Member{
	field.Method("StackAt(cell)", "The tiles that a cell shows, from the bottom up."),
	field.Method("Unstack()", "Moves this layer's stacked tiles to new layers inside it, one tile to a cell, looking the same."),
}

// Encode implements field.Custom.
func (s *Stacks) Encode(field.Context) field.Value {
	return s.EncodeRows(func(sheaf *Sheaf) string {
		var text []byte
		for i, l := range *sheaf {
			text = fmt.Append(text, "; ", l.Cell.Tile())
			if l.Cell.Turn() != tile.AsDrawn {
				text = fmt.Appendf(text, " turn %d", l.Cell.Turn())
			}
			if l.Offset != (image.Point{}) {
				text = fmt.Appendf(text, " at %d,%d", l.Offset.X, l.Offset.Y)
			}
			if l.Alpha != 255 {
				text = fmt.Appendf(text, " alpha %d", l.Alpha)
			}
			if l.Depth != i {
				text = fmt.Appendf(text, " depth %d", l.Depth)
			}
		}
		return string(text[len("; "):])
	})
}

var leafText = regexp.MustCompile(`(?i)^\s*(\d+)(?:\s+turn\s+(\d+))?(?:\s+at\s+(-?\d+)\s*,\s*(-?\d+))?(?:\s+alpha\s+(\d+))?(?:\s+depth\s+(\d{1,9}))?\s*$`)

// MaxOffset is how many pixels a leaf may lie from its cell.
const MaxOffset = art.MaxImageSide

// Sound says that a leaf from a file has an offset and a depth that the Stacks field can hold.
func (l Leaf) Sound() bool {
	const deepest = 999_999_999
	return max(l.Offset.X, l.Offset.Y) <= MaxOffset && min(l.Offset.X, l.Offset.Y) >= -MaxOffset && l.Depth >= 0 && l.Depth <= deepest
}

// Decode implements field.Custom.
func (s *Stacks) Decode(v field.Value, _ field.Context) error {
	err := s.DecodeRows(v, func(line string) (*Sheaf, error) {
		var sheaf Sheaf
		for text := range strings.SplitSeq(line, ";") {
			parts, n := leafText.FindStringSubmatch(text), [6]int{4: 255, 5: len(sheaf)}
			for i := 1; i < len(parts); i++ {
				if parts[i] != "" {
					n[i-1], _ = strconv.Atoi(parts[i]) // Too many digits read as the largest int.
				}
			}
			leaf := Leaf{tile.Of(n[0], tile.Turn(n[1])), image.Pt(n[2], n[3]), uint8(n[4]), n[5]}
			if parts == nil || n[0] >= tile.Count || n[1] >= tile.TurnCount || n[4] > 255 || !leaf.Sound() {
				return nil, fmt.Errorf("%.40q is not a tile such as 12, or 40 turn 4 at 2,-3 alpha 90 depth 2", strings.TrimSpace(text))
			}
			sheaf = append(sheaf, leaf)
		}
		return &sheaf, nil
	})
	*s = StacksOf(s.All())
	return err
}

// Renumber implements Numbered.
func (s *Stacks) Renumber(renumber func(int) int) {
	s.Sparse = s.Mapped(func(cell image.Point, old *Sheaf) (image.Point, *Sheaf) {
		sheaf := slices.Clone(*old)
		for i, l := range sheaf {
			sheaf[i].Cell = l.Cell.WithTile(renumber(l.Cell.Tile()))
		}
		return cell, &sheaf
	})
}

// StackAt is the tiles that a cell shows, from the bottom up.
func (m *Tilemap) StackAt(cell image.Point) []int {
	sheaf, stacked := m.Stacks.At(cell)
	if m.GetTile(cell) == tile.None {
		return nil
	} else if !stacked {
		return []int{m.ShownTile(cell)}
	}
	var numbers []int
	for _, l := range *sheaf {
		numbers = append(numbers, l.Cell.Tile())
	}
	return numbers
}

// dropStacks removes the stacks, within a box, of the cells that are given a tile or cleared.
func (m *Tilemap) dropStacks(cells image.Rectangle, touched func(image.Point) bool) {
	var gone []image.Point
	for cell := range m.Stacks.Within(cells) {
		if touched(cell) {
			gone = append(gone, cell)
		}
	}
	if gone != nil {
		scene.Modify(m, func() { m.Stacks.Sparse = m.Stacks.Without(gone...) })
	}
}

// retype is rewrite for cells that are laid anew, which lose their stacks.
func (m *Tilemap) retype(change func(image.Point, tile.Cell) tile.Cell) {
	m.dropStacks(everywhere, func(at image.Point) bool { return change(at, m.cells.At(at)) != m.cells.At(at) })
	m.rewrite(change)
}

// Spill is how many of the art's pixels a stacked tile may lie from where its cell would draw it.
func (d *Display) Spill() int { return d.stacks.spill }

// HideStacked empties, in a row that was read, the cells that show a stack instead.
func (d *Display) HideStacked(row grid.Row, shown []tile.Cell) []tile.Cell {
	for i := range d.stacks.along(row) {
		shown[i] = tile.Empty
	}
	return shown
}

// PlacedLeaf is a leaf and its cell.
type PlacedLeaf struct {
	At image.Point
	Leaf
}

// Leaves lists the stacked tiles in some rows, in draw order.
func (r *Reader) Leaves(d *Display, rows iter.Seq[grid.Row]) (leaves []PlacedLeaf) {
	if d.stacks.Empty() {
		return nil
	}
	r.keepTime(d)
	for row := range rows {
		for i, sheaf := range d.stacks.along(row) {
			if at := row.Cell(i); d.Cells.At(at) != tile.Empty {
				for _, l := range *sheaf {
					l.Cell = r.animated(&d.Look.rules, l.Cell)
					leaves = append(leaves, PlacedLeaf{at, l})
				}
			}
		}
	}
	slices.SortFunc(leaves, func(a, b PlacedLeaf) int { return cmp.Or(a.Depth-b.Depth, a.At.Y-b.At.Y, a.At.X-b.At.X) })
	return leaves
}

// HasStacks says whether any cell shows several tiles, or one off the grid.
func (d *Display) HasStacks() bool { return !d.stacks.Empty() }
