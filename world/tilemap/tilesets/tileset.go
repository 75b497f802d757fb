package tilesets

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

// Tileset is one of a map's tilesets. Its tiles have the Count numbers that start at First.
type Tileset struct {
	First, Count int
	// Sheet is nil for placeholder colours.
	Sheet *art.Sheet
}

// Title is a short name for tabs.
func (t Tileset) Title() string {
	if t.Sheet == nil {
		return "colors"
	}
	return t.Sheet.Title()
}

// Columns is how many tiles across the palette shows.
func (t Tileset) Columns() int {
	if t.Sheet == nil {
		const placeholdersAcross = 8
		return min(t.Count, placeholdersAcross)
	}
	return t.Sheet.Columns
}

// Has says whether a tile number is one of this tileset's.
func (t Tileset) Has(number int) bool { return t.First <= number && number < t.First+t.Count }

// TileAt is the number at a column and row of the palette.
func (t Tileset) TileAt(place image.Point) int {
	if t.Sheet == nil {
		return t.First + place.Y*t.Columns() + place.X
	}
	return t.First + t.Sheet.TileAt(place)
}

// PlaceOf returns a tile's column and row in the palette.
func (t Tileset) PlaceOf(number int) image.Point {
	if t.Sheet == nil {
		return image.Pt((number-t.First)%t.Columns(), (number-t.First)/t.Columns())
	}
	return t.Sheet.PlaceOf(number - t.First)
}

// Stamp returns a box of tiles as the palette lays them out.
func (t Tileset) Stamp(box image.Rectangle) tile.Stamp {
	stamp := tile.Stamp{Size: box.Size()}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			cell := tile.Empty
			if number := t.TileAt(image.Pt(x, y)); t.Has(number) && number < tile.Count {
				cell = tile.Plain(number)
			}
			stamp.Cells = append(stamp.Cells, cell)
		}
	}
	return stamp
}

// Next returns the first number of the tileset that follows this one.
func (t Tileset) Next() int { return NextFirst(t.First + t.Count) }

// NextFirst returns the first number for a new tileset, given the number just past the last tile so far.
func NextFirst(end int) int { return (end + 99) / 100 * 100 }

// IndexOf returns the index of the tileset that has a tile number, or -1.
func IndexOf(sets []Tileset, number int) int {
	return slices.IndexFunc(sets, func(set Tileset) bool { return set.Has(number) })
}

// Ref names a tileset's image and says how it is cut. Columns and Rows are 0 to use the numbers in its tileset file.
type Ref struct {
	Name          field.Path
	Columns, Rows int
	// TileSize, in pixels, is set only where those tiles do not fill the image.
	TileSize image.Point
}

// RefTo returns the Ref that names a sheet, cut as it is now.
func RefTo(sheet *art.Sheet) Ref {
	return Ref{sheet.Name, sheet.Columns, sheet.Rows, sheet.GivenSize}
}

// Sheet returns the image cut into tiles.
func (ref Ref) Sheet(library *art.Library) *art.Sheet {
	return library.SizedSheet(ref.Name, ref.Columns, ref.Rows, ref.TileSize)
}

// Check returns an error if the number of tiles or their size is out of range.
func (ref Ref) Check() error {
	if min(ref.Columns, ref.Rows) < 1 || max(ref.Columns, ref.Rows) > tile.Count || ref.Columns*ref.Rows > tile.Count {
		return fmt.Errorf("a tileset is from 1 to %d tiles, not %dx%d", tile.Count, ref.Columns, ref.Rows)
	}
	if size := ref.TileSize; size != (image.Point{}) && (min(size.X, size.Y) < 1 || max(size.X, size.Y) > art.MaxImageSide) {
		return fmt.Errorf("a tile is from 1 to %d pixels each way, not %dx%d", art.MaxImageSide, size.X, size.Y)
	}
	return nil
}

// Refs is the type of a map's More Tilesets field. A row is an image and perhaps its cut, as in "props.png 4x4 of
// 16x16".
type Refs []Ref

// Kind implements field.Custom.
func (*Refs) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (refs *Refs) Encode(c field.Context) field.Value {
	rows := make([]string, len(*refs))
	for i, ref := range *refs {
		rows[i] = c.Relative(ref.Name)
		if ref.Columns > 0 {
			rows[i] += fmt.Sprintf(" %dx%d", ref.Columns, ref.Rows)
		}
		if ref.Columns > 0 && ref.TileSize.X > 0 {
			rows[i] += fmt.Sprintf(" of %dx%d", ref.TileSize.X, ref.TileSize.Y)
		}
	}
	return field.TextsOf(rows)
}

var refPattern = regexp.MustCompile(`^(.*?)[\s,;]+(\d+)\s*[xX×*]\s*(\d+)(?:\s+of\s+(\d+)\s*[xX×*]\s*(\d+))?$`)

// Decode implements field.Custom.
func (refs *Refs) Decode(v field.Value, c field.Context) error {
	rows, err := v.AsRows()
	for i, row := range rows {
		var ref Ref
		if row = strings.TrimSpace(row); row == "" {
			continue
		}
		if parts := refPattern.FindStringSubmatch(row); parts != nil {
			row = parts[1]
			ref.Columns, _ = strconv.Atoi(parts[2]) // Too many digits read as the largest int.
			ref.Rows, _ = strconv.Atoi(parts[3])
			ref.TileSize.X, _ = strconv.Atoi(parts[4]) // A size that is left out reads as 0.
			ref.TileSize.Y, _ = strconv.Atoi(parts[5])
			if err := ref.Check(); err != nil {
				return v.Row(i).Errorf("line %d: %w", i+1, err)
			}
		}
		if ref.Name, err = c.Resolve(strings.Trim(row, `"`)); err != nil {
			return v.Row(i).Errorf("line %d: %w", i+1, err)
		}
		*refs = append(*refs, ref)
	}
	return err
}

// successors returns, for each old tileset, the index of the new one that it became, or -1. Tilesets are matched by
// name, and the first always stays first.
func successors(before, after []Tileset) []int {
	became, claimed := make([]int, len(before)), make([]bool, len(after))
	claimed[0] = true
	for i := 1; i < len(before); i++ {
		became[i] = -1
		for j, set := range after {
			if !claimed[j] && set.Sheet.Name == before[i].Sheet.Name {
				became[i], claimed[j] = j, true
				break
			}
		}
	}
	for i := range became { // A row that now names another image is taken to be the same tileset, relinked.
		if became[i] < 0 && i < len(after) && !claimed[i] {
			became[i], claimed[i] = i, true
		}
	}
	return became
}

// Change says what becomes of each tile number when a map's tilesets change, so that its cells still show the same tiles.
type Change struct {
	before, after []Tileset
	// became is the index in after of each tileset in before, or -1.
	became []int
}

// Compare matches a map's old tilesets with its new ones.
func Compare(before, after []Tileset) Change { return Change{before, after, successors(before, after)} }

// RemovesAny reports whether any tileset was removed.
func (c Change) RemovesAny() bool { return slices.Contains(c.became, -1) }

// Removed reports whether an old tile number belonged to a tileset that was removed.
func (c Change) Removed(number int) bool {
	i := IndexOf(c.before, number)
	return i >= 0 && c.became[i] < 0
}

// Follow returns a tile's new number. A tile whose tileset was removed keeps its old number.
func (c Change) Follow(number int) int {
	i := IndexOf(c.before, number)
	if i < 0 || c.became[i] < 0 {
		return number
	}
	return min(number-c.before[i].First+c.after[c.became[i]].First, tile.Count-1)
}

// Renumberer returns the function that gives every old number a new one of its own, or nil if no number changes.
// A number that is left with no tile moves past the last tileset, where it shows as missing.
func (c Change) Renumberer() func(int) int {
	before, after := c.before, c.after
	numbers, spare, unchanged := make([]int, before[len(before)-1].Next()), after[len(after)-1].Next(), true
	for i, old := range before {
		room, first := 0, 0
		if j := c.became[i]; j >= 0 {
			room, first = after[j].Next()-after[j].First, after[j].First
		}
		for offset := range old.Next() - old.First {
			number := first + offset
			if offset >= room {
				number = spare
				spare++
			}
			numbers[old.First+offset] = number
			unchanged = unchanged && number == old.First+offset
		}
	}
	// Numbers that were already past the last tileset stay past it. But if tiles were only added at
	// the end, then those numbers stay as they are, and so show the new tiles.
	shift := max(spare-len(numbers), 0)
	if len(before) <= len(after) && slices.EqualFunc(before, after[:len(before)], func(a, b Tileset) bool { return a.First == b.First }) {
		shift = 0
	}
	if unchanged && shift == 0 {
		return nil
	}
	return func(number int) int {
		switch {
		case number < 0:
			return number
		case number >= len(numbers):
			return number + shift
		}
		return numbers[number]
	}
}

// Successor returns the index among the new tilesets of an old one, or -1 if it was removed.
func (c Change) Successor(i int) int { return c.became[i] }
