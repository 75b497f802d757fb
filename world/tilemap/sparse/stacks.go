package sparse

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
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

// Stack is the tiles that one cell shows in place of its own, from the bottom up. It is never changed once made.
type Stack []StackedTile

// StackedTile is one tile of a stack.
type StackedTile struct {
	Cell tile.Cell
	// Offset moves the tile right and down, in the art's pixels.
	Offset image.Point
	Alpha  uint8
	// Depth orders the stacked tiles of all cells for drawing. They all draw over the cells that have no stack.
	Depth int
}

// Plain reports whether the tile has no offset, transparency or depth, and so looks like an ordinary cell.
func (t StackedTile) Plain() bool { return t == StackedTile{Cell: t.Cell, Alpha: 255} }

// MaxOffset is how many pixels a stacked tile may lie from its cell.
const MaxOffset = art.MaxImageSide

// Valid reports whether a tile's offset and depth, as read from a file, are within what the Stacks field can hold.
func (t StackedTile) Valid() bool {
	const deepest = 999_999_999
	return max(t.Offset.X, t.Offset.Y) <= MaxOffset && min(t.Offset.X, t.Offset.Y) >= -MaxOffset && t.Depth >= 0 && t.Depth <= deepest
}

// NearestCell returns the cell that a tile placed off the grid belongs to: the cell within bounds whose top left corner
// is nearest to the tile's corner. The corner and the cell size are in pixels.
func NearestCell(corner, size image.Point, bounds image.Rectangle) image.Point {
	x, y := fixed.FloorDiv(corner.X+size.X/2, size.X), fixed.FloorDiv(corner.Y+size.Y/2, size.Y)
	return image.Pt(min(max(x, bounds.Min.X), bounds.Max.X-1), min(max(y, bounds.Min.Y), bounds.Max.Y-1))
}

// Has reports whether a tile is in the stack.
func (s Stack) Has(number int) bool {
	return slices.ContainsFunc(s, func(t StackedTile) bool { return t.Cell.Tile() == number })
}

// Substituted returns a copy in which one tile is replaced by another, or left out if the other is tile.None.
func (s Stack) Substituted(from, to int) (changed Stack) {
	for _, t := range s {
		if t.Cell.Tile() == from {
			t.Cell = tile.Of(to, t.Cell.Turn())
		}
		if t.Cell != tile.Empty {
			changed = append(changed, t)
		}
	}
	return changed
}

// Painted returns the tile to store in the grid for a stack: the top tile that is opaque and has no offset, or else the
// lowest tile.
func (s Stack) Painted() tile.Cell {
	for _, t := range slices.Backward(s) {
		if t.Alpha == 255 && t.Offset == (image.Point{}) {
			return t.Cell
		}
	}
	return s[0].Cell
}

// CompareLayers orders stacked tiles as the layers that Tilemap.Unstack makes for them are ordered, from the bottom up.
// Tiles that compare equal go on the same layer.
func CompareLayers(a, b StackedTile) int {
	return cmp.Or(a.Depth-b.Depth, a.Offset.Y-b.Offset.Y, a.Offset.X-b.Offset.X, cmp.Compare(a.Alpha, b.Alpha))
}

// Restacked predicts what unstacking and then restacking a layer does to a cell that has this stack and a painted tile.
// It returns the tile then painted, and whether both that tile and the stack come back unchanged.
func (s Stack) Restacked(painted tile.Cell) (cell tile.Cell, alike bool) {
	if painted == tile.Empty || len(s) == 0 {
		return tile.Empty, false
	}
	sorted := slices.Clone(s)
	slices.Reverse(sorted) // Of two tiles that go on one layer, the later is kept.
	slices.SortStableFunc(sorted, CompareLayers)
	sorted = slices.CompactFunc(sorted, func(a, b StackedTile) bool { return CompareLayers(a, b) == 0 })
	if own := slices.IndexFunc(sorted, StackedTile.Plain); own > 0 { // A plain tile stays on the original layer, under the new ones.
		sorted = slices.Concat(sorted[own:own+1], sorted[:own], sorted[own+1:])
	}
	return sorted.Painted(), sorted.Painted() == painted && slices.Equal(sorted, s) && (len(s) > 1 || !s[0].Plain())
}

// Stacks is the type of a layer's Stacks field. A row gives a cell and its tiles, as in "3,7 12; 40 turn 4 at 2,-3 alpha
// 90 depth 2". A depth that is left out is the tile's index in its row.
type Stacks struct {
	Table[*Stack]
	// Overhang is at least as large as any tile's offset, in any direction.
	Overhang int
}

// CollectStacks makes a Stacks from cells and their stacks.
func CollectStacks(all iter.Seq2[image.Point, *Stack]) Stacks {
	s := Stacks{Table: Collect(all)}
	for _, stack := range s.All() {
		for _, t := range *stack {
			s.Overhang = max(s.Overhang, t.Offset.X, t.Offset.Y, -t.Offset.X, -t.Offset.Y)
		}
	}
	return s
}

// Encode implements field.Custom.
func (s *Stacks) Encode(field.Context) field.Value {
	return s.EncodeRows(func(stack *Stack) string {
		var text []byte
		for i, t := range *stack {
			text = fmt.Append(text, "; ", t.Cell.Tile())
			if t.Cell.Turn() != tile.AsDrawn {
				text = fmt.Appendf(text, " turn %d", t.Cell.Turn())
			}
			if t.Offset != (image.Point{}) {
				text = fmt.Appendf(text, " at %d,%d", t.Offset.X, t.Offset.Y)
			}
			if t.Alpha != 255 {
				text = fmt.Appendf(text, " alpha %d", t.Alpha)
			}
			if t.Depth != i {
				text = fmt.Appendf(text, " depth %d", t.Depth)
			}
		}
		return string(text[len("; "):])
	})
}

var stackedTilePattern = regexp.MustCompile(`(?i)^\s*(\d+)(?:\s+turn\s+(\d+))?(?:\s+at\s+(-?\d+)\s*,\s*(-?\d+))?(?:\s+alpha\s+(\d+))?(?:\s+depth\s+(\d{1,9}))?\s*$`)

// Decode implements field.Custom.
func (s *Stacks) Decode(v field.Value, _ field.Context) error {
	err := s.DecodeRows(v, func(line string) (*Stack, error) {
		var stack Stack
		for text := range strings.SplitSeq(line, ";") {
			parts, n := stackedTilePattern.FindStringSubmatch(text), [6]int{4: 255, 5: len(stack)}
			for i := 1; i < len(parts); i++ {
				if parts[i] != "" {
					n[i-1], _ = strconv.Atoi(parts[i]) // Too many digits read as the largest int.
				}
			}
			stacked := StackedTile{tile.Of(n[0], tile.Turn(n[1])), image.Pt(n[2], n[3]), uint8(n[4]), n[5]}
			if parts == nil || n[0] >= tile.Count || n[1] >= tile.TurnCount || n[4] > 255 || !stacked.Valid() {
				return nil, fmt.Errorf("%.40q is not a tile such as 12, or 40 turn 4 at 2,-3 alpha 90 depth 2", strings.TrimSpace(text))
			}
			stack = append(stack, stacked)
		}
		return &stack, nil
	})
	*s = CollectStacks(s.All())
	return err
}

// Renumber implements tilemap.Renumberer.
func (s *Stacks) Renumber(renumber func(int) int) {
	s.Table = s.Mapped(func(cell image.Point, old *Stack) (image.Point, *Stack) {
		stack := slices.Clone(*old)
		for i, t := range stack {
			stack[i].Cell = t.Cell.WithTile(renumber(t.Cell.Tile()))
		}
		return cell, &stack
	})
}
