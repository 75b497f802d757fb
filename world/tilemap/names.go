package tilemap

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// A map with no image holds plain values, as an IntGrid does in LDtk. A value is a tile number: Placeholder Colors gives
// it its color, and Tile Names its name.

var nameMembers = []*field.Member{
	field.Method("TileName(tile)", "What Tile Names calls a tile or a plain value, or an empty text."),
	field.Method("NameAt(cell)", "The name of the tile or value painted in a cell, or an empty text."),
	field.Method("TileNamed(name)", "The number of the tile or value that has a name."),
	field.Method("SetTileName(tile, name)", "Names a tile or a plain value. An empty text takes its name away."),
	field.Method("SetPlaceholderColor(tile, color)", "Changes the color of one plain value, on a map that has no image."),
	field.Method("AddValue(name, color)", "Adds a plain value to a map that has no image, and gives its number."),
}

// TileName returns a tile's name, or "".
func (m *Tilemap) TileName(number int) string { return m.Map().TileNames.Of(number) }

// NameAt returns the name of the tile painted in a cell, or "".
func (m *Tilemap) NameAt(cell image.Point) string { return m.TileName(m.GetTile(cell)) }

// TileNamed returns the number of the tile that has a name.
func (m *Tilemap) TileNamed(name string) (int, error) {
	number := m.Map().TileNames.Tile(name)
	if number == tile.None {
		return number, fmt.Errorf("%s has no tile named %.40q", m.Map().Entity().Name(), name)
	}
	return number, nil
}

// DescribeTiles names a list of tiles for people to read: by their names if they all have one, and else by number.
func (m *Tilemap) DescribeTiles(tiles tile.List) string {
	const mostNamed = 6
	var names []string
	for number := range tiles.All() {
		name := m.TileName(number)
		if name == "" || len(names) == mostNamed {
			return "tile " + tiles.String()
		}
		names = append(names, name)
	}
	return fmt.Sprintf("%s (%s)", strings.Join(names, " or "), tiles)
}

// SetTileName names a tile, or with "" takes its name away.
func (m *Tilemap) SetTileName(number int, name string) error {
	names, err := m.Map().TileNames.With(number, name)
	if err != nil {
		return err
	}
	return m.Scene().Do("Name Tile", func() error { return scene.Set(m.Map(), "TileNames", names.Encode(field.Context{})) })
}

var errHasImage = errors.New("only a map with no image has plain values")

// SetPlaceholderColor changes one value's color. The list of colors grows to hold it, and no other value in it changes.
func (m *Tilemap) SetPlaceholderColor(number int, color field.Color) error {
	root := m.Map()
	if root.Image != "" {
		return errHasImage
	}
	if number < 0 || number >= tile.Count {
		return fmt.Errorf("a value is from 0 to %d, not %d", tile.Count-1, number)
	}
	colors := slices.Clone(root.PlaceholderColors)
	for len(colors) <= number {
		colors = append(colors, root.PlaceholderColorOf(len(colors)))
	}
	colors[number] = color
	return m.Scene().Do("Set Value Color", func() error {
		return scene.Set(root, "PlaceholderColors", field.ListFrom(colors, func(c field.Color) field.Value { return field.TextOf(c.String()) }))
	})
}

// AddValue adds a plain value after the last, and returns its number.
func (m *Tilemap) AddValue(name string, color field.Color) (number int, err error) {
	number = len(m.Map().PlaceholderColors)
	return number, m.Scene().Do("Add Value", func() error {
		if err := m.SetPlaceholderColor(number, color); err != nil {
			return err
		}
		return m.SetTileName(number, name)
	})
}
