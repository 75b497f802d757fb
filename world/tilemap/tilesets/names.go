package tilesets

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// Name is what one tile number is called.
type Name struct {
	Tile int
	Text string
}

// Names is the type of a map's Tile Names field, in order of tile. A row is a number and a name, as in "1 Wall".
type Names []Name

// Of returns a tile's name, or "".
func (names Names) Of(number int) string {
	if i, named := names.find(number); named {
		return names[i].Text
	}
	return ""
}

func (names Names) find(number int) (int, bool) {
	return slices.BinarySearchFunc(names, number, func(name Name, number int) int { return name.Tile - number })
}

// Tile returns the tile that has a name, or tile.None. Letter case counts only between names that differ in nothing else.
func (names Names) Tile(text string) int {
	found := tile.None
	for _, name := range slices.Backward(names) {
		if name.Text == text {
			return name.Tile
		}
		if strings.EqualFold(name.Text, text) {
			found = name.Tile
		}
	}
	return found
}

// With returns a copy in which a tile has a name, or with "" has none.
func (names Names) With(number int, text string) (Names, error) {
	text = strings.TrimSpace(text)
	if number < 0 || number >= tile.Count {
		return names, fmt.Errorf("a tile is from 0 to %d, not %d", tile.Count-1, number)
	}
	if strings.ContainsAny(text, "\r\n") {
		return names, errors.New("a name cannot have a line break")
	}
	if other := names.Tile(text); other != tile.None && other != number && names.Of(other) == text {
		return names, fmt.Errorf("tile %d is already named %.40s", other, text)
	}
	changed := slices.DeleteFunc(slices.Clone(names), func(name Name) bool { return name.Tile == number })
	if text == "" {
		return changed, nil
	}
	i, _ := changed.find(number)
	return slices.Insert(changed, i, Name{number, text}), nil
}

// Kind implements field.Custom.
func (*Names) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (names *Names) Encode(field.Context) field.Value {
	return field.ListFrom(*names, func(name Name) field.Value { return field.TextOf(name.row()) })
}

// row writes a name as Decode reads it. A name such as ":)" gets a separator before it, so that its own first
// character is not taken for one.
func (name Name) row() string {
	if len(name.Text) > 1 && strings.IndexAny(name.Text, ",;:=") == 0 {
		return fmt.Sprintf("%d: %s", name.Tile, name.Text)
	}
	return fmt.Sprintf("%d %s", name.Tile, name.Text)
}

var namePattern = regexp.MustCompile(`^(\d+)\s*[\s,;:=]\s*(.+)$`)

// Decode implements field.Custom.
func (names *Names) Decode(v field.Value, _ field.Context) error {
	rows, err := v.AsRows()
	if err != nil {
		return err
	}
	tileOf, named := map[string]int{}, map[int]bool{}
	for i, row := range rows {
		if row = strings.TrimSpace(row); row == "" {
			continue
		}
		parts := namePattern.FindStringSubmatch(row)
		if parts == nil {
			return v.Row(i).Errorf("line %d: %.40q is not a tile's number and a name, such as 1 Wall", i+1, row)
		}
		number, _ := strconv.Atoi(parts[1]) // Too many digits read as the largest int.
		other, taken := tileOf[parts[2]]
		switch {
		case number >= tile.Count:
			return v.Row(i).Errorf("line %d: a tile is from 0 to %d", i+1, tile.Count-1)
		case named[number]:
			return v.Row(i).Errorf("line %d: tile %d already has a name", i+1, number)
		case taken:
			return v.Row(i).Errorf("line %d: tile %d is already named %.40s", i+1, other, parts[2])
		}
		tileOf[parts[2]], named[number] = number, true
		*names = append(*names, Name{number, parts[2]})
	}
	names.sort()
	return nil
}

func (names Names) sort() { slices.SortFunc(names, func(a, b Name) int { return a.Tile - b.Tile }) }

// Renumber implements tilemap.Renumberer.
func (names *Names) Renumber(renumber func(int) int) {
	*names = slices.Clone(*names)
	for i := range *names {
		(*names)[i].Tile = renumber((*names)[i].Tile)
	}
	names.sort()
}
