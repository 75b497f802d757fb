// Package bake draws the images that a Tiled map needs for art that Tiled cannot show as it is, such as placeholder
// colors, stretched tiles and RPG Maker autotiles.
//
// An image's name and content depend only on the art that it is drawn from, never on the map. So the name stays the
// same from save to save, and the maps in a folder share the file.
package bake

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// Image is a sheet of tiles, with no margin or spacing.
type Image struct {
	Path     field.Path
	Picture  *art.Picture
	TileSize image.Point
}

// Grid is the image's tiles across and down.
func (im Image) Grid() image.Point {
	return image.Pt(im.Picture.Size.X/im.TileSize.X, im.Picture.Size.Y/im.TileSize.Y)
}

const marker = ".baked-"

// IsBaked says whether a path has the form of a baked image's.
func IsBaked(path field.Path) bool { return strings.Contains(filepath.Base(string(path)), marker) }

// Folder bakes images for the maps in one folder.
type Folder struct {
	Dir     string
	Library *art.Library
}

// Tileset draws the first tiles of one of a map's tilesets, at a size.
func (f Folder) Tileset(look *display.Appearance, set tilesets.Tileset, count int, size image.Point) Image {
	name := fmt.Sprintf("%s-%s-%s", set.Title(), digits(look.Colors), shortHash(look.Colors, look.PlaceholderGrid, look.Layout, set.First, count))
	if set.Sheet != nil {
		name = f.nameOf(set.Sheet)
	}
	return f.draw(name, set.Columns(), count, size, func(i int) *art.Picture {
		picture, _ := look.Picture(tile.Plain(set.First + i))
		return picture
	})
}

// Sheet draws a sprite's frames.
func (f Folder) Sheet(sheet *art.Sheet) Image {
	return f.draw(f.nameOf(sheet)+"-frames", sheet.Columns, len(sheet.Tiles), sheet.TileSize, sheet.Tile)
}

// Square draws a sprite that has no image.
func (f Folder) Square(color field.Color) Image {
	const side = 16
	square := art.NewPicture(image.Pt(side, side))
	square.Fill(art.Premultiply(color))
	return f.draw("square-"+digits([]field.Color{color}), 1, 1, square.Size, func(int) *art.Picture { return square })
}

// PiecesPerKind is how many pieces an RPG Maker autotile has in each frame.
const PiecesPerKind = 47

// Pieces draws every piece of an RPG Maker sheet's autotiles, in the order that PieceIndex gives.
func (f Folder) Pieces(sheet *art.Sheet, size image.Point) Image {
	const waterFrames = 3
	kinds, frames := len(sheet.Tiles), 1
	if sheet.Layout.Frames(0) != nil {
		frames = waterFrames
	}
	return f.draw(f.nameOf(sheet)+"-pieces", PiecesPerKind, frames*kinds*PiecesPerKind, size, func(i int) *art.Picture {
		row := i / PiecesPerKind
		if sheet.Tile(row%kinds) == nil {
			return nil
		}
		return sheet.Piece(row%kinds, art.Blob.Order()[i%PiecesPerKind], row/kinds)
	})
}

// PieceIndex is a piece's place in the image that Pieces draws. Each autotile has a row, and each frame a block of rows.
func PieceIndex(sheet *art.Sheet, kind int, joined art.Neighbors, frame int) int {
	return (frame*len(sheet.Tiles)+kind)*PiecesPerKind + art.Blob.PieceFor(joined)
}

// draw lays pictures out in a grid that is at least so many columns wide, and stretches each to a size.
func (f Folder) draw(name string, columns, count int, size image.Point, pictureOf func(int) *art.Picture) Image {
	columns = min(max(columns, int(math.Sqrt(float64(count)))), count)
	whole := art.NewPicture(image.Pt(columns*size.X, (count+columns-1)/columns*size.Y))
	for i := range count {
		source, corner := pictureOf(i), image.Pt(i%columns*size.X, i/columns*size.Y)
		if source != nil && source.Size == size {
			whole.Paste(source, corner)
		} else if source != nil {
			stretch(whole.Part(image.Rectangle{Max: size}.Add(corner)), source)
		}
	}
	return Image{field.Path(filepath.Join(f.Dir, fmt.Sprintf("%s%s%dx%d.png", name, marker, size.X, size.Y))), whole, size}
}

func stretch(into, source *art.Picture) {
	for y := range into.Size.Y {
		from, to := source.Row((2*y+1)*source.Size.Y/(2*into.Size.Y)), into.Row(y)
		for x := range to {
			to[x] = from[(2*x+1)*source.Size.X/(2*into.Size.X)]
		}
	}
}

// nameOf is a sheet's title, followed by whatever tells it from another sheet with that title: its folder, its kind of
// file and how it is cut.
func (f Folder) nameOf(sheet *art.Sheet) string {
	const mostFolders = 3
	words, written := []string{sheet.Title()}, field.Context{Dir: f.Dir}.Relative(sheet.Name)
	folders := strings.Split(written, "/")
	folders = folders[:len(folders)-1]
	if len(folders) > mostFolders || filepath.IsAbs(written) {
		folders = []string{shortHash(written)}
	}
	for _, folder := range folders {
		words = append(words, strings.ReplaceAll(folder, "..", "up"))
	}
	if !sheet.Name.Is(".png") {
		words = append(words, strings.TrimPrefix(filepath.Ext(written), "."))
	}
	if usual := f.Library.Sheet(sheet.Name, 0, 0); usual.Columns != sheet.Columns || usual.Rows != sheet.Rows || usual.TileSize != sheet.TileSize {
		words = append(words, fmt.Sprintf("%dby%d", sheet.Columns, sheet.Rows))
	}
	if f.Library.Entry(sheet.Name).Embedded || sheet.GivenSize != (image.Point{}) { // Another map may cut the image in another way.
		words = append(words, f.hashOfCut(sheet))
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`#:\?*"<>|%`, r) { // These break a URL, or a file's name on Windows.
			return '-'
		}
		return r
	}, strings.Join(words, "_"))
}

func (f Folder) hashOfCut(sheet *art.Sheet) string {
	cut := *sheet.Tileset
	cut.Pictures = slices.Clone(cut.Pictures)
	for i, item := range cut.Pictures {
		cut.Pictures[i].Image = field.Path(field.Context{Dir: f.Dir}.Relative(item.Image))
	}
	return shortHash(field.Context{Dir: f.Dir}.Relative(sheet.Path()), sheet.TileSize, sheet.Columns, sheet.Rows,
		cut.Margin, cut.Spacing, cut.ColorKey, cut.Layout, cut.Grown, cut.Moved, cut.Pictures)
}

// digits spells the first of some colors as in #rrggbb, without the #.
func digits(colors []field.Color) string {
	return strings.ToLower(strings.TrimPrefix(display.PlaceholderColor(colors, 0).String(), "#"))
}

func shortHash(parts ...any) string {
	return fmt.Sprintf("%06x", xxh3.HashString(fmt.Sprintln(parts...))>>40)
}
