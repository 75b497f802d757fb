package art

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/tile"
)

// TilesetFormat is the version of NAME.tileset.json that is written.
const TilesetFormat = 1

// Tileset is everything that is stored about an image, apart from any map: how it is cut, and what its tiles do. It is
// not changed once it is in a Library: an edit puts a changed copy in its place.
type Tileset struct {
	// Image is the sheet, where that is not the file that the tileset is named after.
	Image field.Path `json:"image,omitzero"`
	// Columns and Rows, or TileWidth and TileHeight, may be left for the image's size to decide.
	Columns    int `json:"columns,omitzero"`
	Rows       int `json:"rows,omitzero"`
	TileWidth  int `json:"tileWidth,omitzero"`
	TileHeight int `json:"tileHeight,omitzero"`
	Margin     int `json:"margin,omitzero"`
	Spacing    int `json:"spacing,omitzero"`
	// Ragged fills out, with see-through pixels, the tiles that the image's edge cuts short.
	Ragged bool `json:"ragged,omitzero"`
	// Grown is the columns and rows that the sheet had before each time that it gained columns.
	Grown [][2]int `json:"grown,omitempty"`
	// Moved maps each tile whose pixels have been moved to the tile that first lay where those pixels now are.
	Moved map[int]int `json:"moved,omitempty"`
	// Arranged is like Moved, but only for the palette. It is empty if the palette follows Moved.
	Arranged map[int]int `json:"arranged,omitempty"`
	// Offset moves each tile's picture, in pixels right and down.
	Offset [2]int `json:"offset,omitzero"`
	// ColorKey is a colour that is drawn see-through, as #RRGGBB.
	ColorKey string `json:"colorKey,omitzero"`
	// FitToCell stretches each tile over its cell, even on a map with Cell Pixels.
	FitToCell bool `json:"fitToCell,omitzero"`
	// KeepAspect shrinks a stretched tile back to its own proportions.
	KeepAspect bool `json:"keepAspect,omitzero"`
	// Anchor is the part of a tile that is at a Map Object's position, such as topleft, center or bottom.
	Anchor string `json:"anchor,omitzero"`
	// Inside holds, by name, the images that have no files of their own.
	Inside map[string][]byte `json:"inside,omitempty"`
	// Pictures make the tileset a collection of images, in place of one sheet.
	Pictures []CollectionImage `json:"pictures,omitempty"`

	Layout   Layout       `json:"layout,omitzero"`
	Runs     []Run        `json:"runs,omitempty"`
	Terrains []TerrainSet `json:"terrains,omitempty"`
	// Transformations apply to all the terrain sets.
	Transformations Transformations `json:"transformations,omitzero"`
	// Tiles are by their number within the set.
	Tiles map[int]TileInfo `json:"tiles,omitempty"`

	// Unknown keeps what a later version wrote.
	Unknown jsontext.Value `json:",embed"`
}

// CollectionImage is one tile of a collection.
type CollectionImage struct {
	Tile  int        `json:"tile"`
	Image field.Path `json:"image"`
	// Box is the x, y, width and height of the part used, if not all.
	Box [4]int `json:"box,omitzero"`
}

// SidecarOf is the tileset file that goes with an image.
func SidecarOf(image field.Path) string {
	return strings.TrimSuffix(string(image), filepath.Ext(string(image))) + ".tileset.json"
}

// Validate checks that the numbers are in range.
func (t *Tileset) Validate() error {
	for _, size := range []struct {
		name  string
		value int
	}{{"columns", t.Columns}, {"rows", t.Rows}, {"tileWidth", t.TileWidth}, {"tileHeight", t.TileHeight}, {"margin", t.Margin}, {"spacing", t.Spacing},
		{"offset", max(t.Offset[0], -t.Offset[0], t.Offset[1], -t.Offset[1])}} {
		if size.value < 0 || size.value > MaxImageSide {
			return fmt.Errorf("%s must be from 0 to %d, not %d", size.name, MaxImageSide, size.value)
		}
	}
	for _, p := range t.Pictures {
		if p.Tile < 0 || p.Tile >= tile.Count {
			return fmt.Errorf("a picture's tile must be from 0 to %d, not %d", tile.Count-1, p.Tile)
		}
	}
	if _, err := field.ParseColor(t.ColorKey); t.ColorKey != "" && err != nil {
		return fmt.Errorf("colorKey: %w", err)
	}
	return t.validateTiles()
}

// withPaths is a copy with every path passed through a function.
func (t *Tileset) withPaths(convert func(field.Path) field.Path) *Tileset {
	converted := *t
	converted.Image, converted.Pictures = convert(t.Image), slices.Clone(t.Pictures)
	for i := range converted.Pictures {
		converted.Pictures[i].Image = convert(converted.Pictures[i].Image)
	}
	return &converted
}

// DecodeTileset reads a tileset from a value in a file whose paths are relative to dir.
func DecodeTileset(file disk.JSON, v field.Value, dir string) (*Tileset, error) {
	var stored struct {
		Format int `json:"format"`
		Tileset
	}
	if err := disk.Decode(file, v, &stored); err != nil {
		return nil, err
	}
	if err := stored.Validate(); err != nil {
		return nil, file.Locate(v.WrapError(err))
	}
	return stored.withPaths(func(written field.Path) field.Path {
		path, _ := field.Context{Dir: dir}.Resolve(string(written)) // Only a confined context fails.
		return path
	}), nil
}

// Encode writes the tileset with its paths relative to dir.
func (t *Tileset) Encode(dir string) (field.Value, error) {
	return disk.Encode(t.withPaths(func(path field.Path) field.Path {
		return field.Path(field.Context{Dir: dir}.Relative(path))
	}))
}

func readSidecar(files disk.FS, path string) (*Tileset, error) {
	file, err := files.ReadJSON(path)
	if err == nil {
		err = file.CheckFormat(TilesetFormat)
	}
	if err != nil {
		return nil, err
	}
	return DecodeTileset(file, file.Value, filepath.Dir(path))
}

// firstText is the key of Library.firstTexts: a tileset file, and the tileset that was read from it.
type firstText struct {
	path    string
	tileset *Tileset
}

func (l *Library) writeSidecar(tx *disk.Transaction, path string, t *Tileset) error {
	if text := l.firstTexts[firstText{path, t}]; len(text) > 0 {
		return tx.WriteBytes(path, text)
	}
	body, err := t.Encode(filepath.Dir(path))
	if err != nil {
		return disk.WithPath(path, err)
	}
	file := field.Object().With("format", field.NumberOf(TilesetFormat))
	for key, value := range body.Members {
		file.Add(key, value)
	}
	return tx.WriteJSON(path, file)
}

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
