package art

import (
	"errors"
	"maps"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/field"
)

// TileInfo is what a tileset says about one of its tiles. The zero value says nothing.
type TileInfo struct {
	Collision Collision `json:"collision,omitzero"`
	// Shapes, if there are any, are what collides in place of the whole tile.
	Shapes []Polygon `json:"shapes,omitempty"`
	// Frames make the tile play through other tiles of the set.
	Frames []Frame `json:"frames,omitempty"`
	// Variants are other tiles of the set that a cell painted with this one may show instead.
	Variants []int `json:"variants,omitempty"`
	// Weight is how often the tile is picked among variants, or terrain pieces that fit alike. With none it is 1.
	Weight *float64 `json:"weight,omitzero"`
	// Joins are further tiles of the set that this autotile joins.
	Joins []int `json:"joins,omitempty"`
	// Values are numbers, texts and true or false, by name.
	Values map[string]jsontext.Value `json:"values,omitempty"`

	// Unknown keeps what a later version wrote.
	Unknown jsontext.Value `json:",embed"`
}

// Polygon is a list of corners within a tile's picture, from (0, 0) at its top left to (1, 1) at its bottom right. A
// polygon of two corners is a line.
type Polygon [][2]float64

// Frame is one picture of an animated tile.
type Frame struct {
	Tile int `json:"tile"`
	// Milliseconds is how long the frame shows. Stored with 0 and no Hold, it is skipped.
	Milliseconds int `json:"ms"`
	// Hold stops the animation on this frame for good.
	Hold bool `json:"hold,omitzero"`
}

// NewFrame is a frame with a duration as Tiled and our editor take it: 0 holds the frame.
func NewFrame(tile, milliseconds int) Frame { return Frame{tile, milliseconds, milliseconds == 0} }

// Collision is how a tile blocks on a map whose Collision is Tileset.
type Collision uint8

// The collision types, in the order that clicks go through them.
const (
	Passable Collision = iota
	Block
	Wall
	Fence
	Overlay
)

// Options implements field.Chooser.
func (Collision) Options() []string { return []string{"Passable", "Block", "Wall", "Fence", "Overlay"} }

// MarshalText writes the type by name.
func (c Collision) MarshalText() ([]byte, error) { return []byte(c.Options()[c]), nil }

// UnmarshalText reads a name in any letter case.
func (c *Collision) UnmarshalText(text []byte) error { return choose(c, text) }

// choose reads the name of one of a type's options.
func choose[T interface {
	~uint8
	field.Chooser
}](into *T, text []byte) error {
	i, err := field.TextOf(string(text)).AsChoice((*into).Options())
	*into = T(i)
	return errors.Unwrap(err) // The JSON decoder adds the position itself.
}

// WithTiles is a copy in which some tiles' information is changed. change gets a shallow
// copy, so it must replace slices and maps, not write to them.
func (t Tileset) WithTiles(tiles []int, change func(*TileInfo)) *Tileset {
	all := map[int]TileInfo{}
	maps.Copy(all, t.Tiles)
	for _, number := range tiles {
		info := all[number]
		change(&info)
		all[number] = info
		if reflect.ValueOf(info).IsZero() {
			delete(all, number)
		}
	}
	t.Tiles = all
	return &t
}

// CutAs returns the tileset with a sheet's columns and rows filled in, unless it already says how it is cut. Without
// them, its tile numbers would mean nothing to another scene.
func (t Tileset) CutAs(sheet *Sheet) Tileset {
	if !t.HasCut() {
		t.Columns, t.Rows = sheet.Columns, sheet.Rows
		t.TileWidth, t.TileHeight = sheet.GivenSize.X, sheet.GivenSize.Y
	}
	return t
}

// HasCut reports whether the tileset says how its image divides into tiles. It is false for a nil tileset.
func (t *Tileset) HasCut() bool {
	return t != nil && (t.Columns+t.Rows+t.TileWidth+t.TileHeight+len(t.Pictures) > 0 || t.Layout != Plain)
}
