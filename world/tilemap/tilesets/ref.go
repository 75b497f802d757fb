package tilesets

import (
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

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
