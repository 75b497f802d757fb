// Package tileset holds the commands that edit a tileset: how its image is cut, its autotiles, terrains, animations
// and collisions, and the order of its tiles.
//
// [Tileset] has the commands, which the Tileset Window, scripts and agents share. It reaches the editor through a
// [Host]. A [Dependent] is a map or a file that would break if the image's tiles were moved.
package tileset

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"tilewright/world/art"
	"tilewright/world/art/detect"
	"tilewright/world/editor/griff"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
	"tilewright/world/tilemap/tilesets"
)

// Tileset holds the Tileset Window's commands for one image. Tiles count from 0 within it.
type Tileset struct {
	host Host
	Name field.Path
}

// Host is what a Tileset needs from the editor that it is open in.
type Host interface {
	// Scene is the scene in front, whose history takes the edits.
	Scene() *scene.Scene
	// LoadLevels loads the rest of a world, since a change to a tileset may renumber the cells of any level.
	LoadLevels() error
	// SelectedMap is the selected layer, or nil.
	SelectedMap() *tilemap.Tilemap
	// Dependents lists what relies on where a sheet's tiles lie, in every open scene and in the project's files.
	Dependents(sheet *art.Sheet) []Dependent
	// Pixels reads an image to draw on.
	Pixels(path field.Path) (*art.Pixels, error)
	// CheckNewImage checks the name of a new image, and UnusedImageName makes up a name that is not taken.
	CheckNewImage(path field.Path) (field.Path, error)
	UnusedImageName(stem string) field.Path
	// GriffSettings is the pixel painter's settings.
	GriffSettings() *griff.Settings
	// Warn writes a warning to the Console.
	Warn(text string)
}

// New returns the commands for the tileset with a name, which is usually the path of its image.
func New(host Host, name field.Path) *Tileset { return &Tileset{host, name} }

var _ = field.Declare[*Tileset]("Tileset",
	"What Art.Tileset gives. Its tiles count from 0. Each change is one undo step, reaches every map that uses the image, and is written on Save.",
	slices.Concat(tilesetMembers, autotileMembers, arrangeMembers, terrainMembers, tileMembers, collisionMembers, pixelTilesetMembers)...)

var tilesetMembers = []*field.Member{
	field.Method("Count", "The number of tiles."),
	field.Method("TileSize", "A tile's width and height in pixels."),
	field.Method("Slice(width, height, margin=0, spacing=0)", "Cuts the image into plain tiles of a size in pixels, on every map of the scene."),
	field.Method("Layout", "Plain, or one of RPG Maker's A1 to A5 and B-E, which also cuts the image."),
	field.Method("Guesses", "The likely ways to cut the image, from its name and pixels, the likeliest first."),
	field.Method("Guess(choice=0)", "Sets the tile size, margin, spacing and layout as one of Guesses says."),
	field.Method("Offset", "How far each tile's picture is moved from its cell, in pixels right and down."),
	field.Method("MarkGrown()", "Says that an image which may have grown or been scaled up has gained tiles. The old ones keep their size and numbers."),
	field.Method("MarkScaled()", "Says that such an image has the same tiles, drawn larger."),
}

// maps lists the maps that use the tileset, with the selected map first.
func (t *Tileset) maps() (all []*tilemap.Tilemap) {
	for _, m := range append([]*tilemap.Tilemap{t.host.SelectedMap()}, scene.All[*tilemap.Tilemap](t.host.Scene())...) {
		if m != nil && slices.ContainsFunc(m.Appearance().Tilesets, t.is) && !slices.Contains(all, m.Map()) {
			all = append(all, m.Map())
		}
	}
	return all
}

// is says whether one of a map's tilesets is this tileset.
func (t *Tileset) is(set tilesets.Tileset) bool { return set.Sheet != nil && set.Sheet.Name == t.Name }

// Sheet is the image cut into tiles. The cut is the selected map's, or else another map's, or else the tileset file's.
func (t *Tileset) Sheet() *art.Sheet {
	if maps := t.maps(); len(maps) > 0 {
		sets := maps[0].Appearance().Tilesets
		return sets[slices.IndexFunc(sets, t.is)].Sheet
	}
	return t.host.Scene().Art.Sheet(t.Name, 0, 0)
}

// Image is the whole picture, uncut.
func (t *Tileset) Image() (*art.Picture, error) {
	data := t.Sheet().Tileset
	if len(data.Pictures) > 0 {
		return nil, errors.New("a collection of images is not cut")
	}
	return t.host.Scene().Art.Image(cmp.Or(data.Image, t.Name))
}

// Count is the number of tiles.
func (t *Tileset) Count() int { return len(t.Sheet().Tiles) }

// TileSize is in pixels.
func (t *Tileset) TileSize() image.Point { return t.Sheet().TileSize }

// Layout is how the sheet is arranged.
func (t *Tileset) Layout() art.Layout { return t.Sheet().Tileset.Layout }

// edit changes a copy of the tileset and puts it in place as an undo step. It first checks that some tile numbers
// exist.
func (t *Tileset) edit(label string, tiles []int, change func(*art.Tileset) error) error {
	sheet := t.Sheet()
	if err := sheet.Check(tiles...); err != nil {
		return err
	}
	if err := t.host.LoadLevels(); err != nil {
		return err
	}
	return t.host.Scene().Do(label, func() error {
		return tilemap.EditTileset(t.host.Scene(), t.Name, func(data art.Tileset) (*art.Tileset, error) {
			data = data.CutAs(sheet)
			err := change(&data)
			return &data, err
		})
	})
}

// replace is tilemap.ReplaceTileset for this tileset, in every level.
func (t *Tileset) replace(next *art.Tileset, repaint func()) error {
	if err := t.host.LoadLevels(); err != nil {
		return err
	}
	return tilemap.ReplaceTileset(t.host.Scene(), t.Name, next, repaint)
}

// editTiles changes what the tileset says about each of some tiles. mentioned are other tiles that the change refers
// to, which must exist too.
func (t *Tileset) editTiles(label string, numbers []int, change func(*art.TileInfo), mentioned ...int) error {
	return t.edit(label, slices.Concat(numbers, mentioned), func(data *art.Tileset) error {
		*data = *data.WithTiles(numbers, change)
		return nil
	})
}

// Slice cuts the image into plain tiles.
func (t *Tileset) Slice(width, height, margin, spacing int) error {
	return t.cut(detect.Cut{Size: image.Pt(width, height), Margin: margin, Spacing: spacing})
}

// SetLayout arranges the sheet. One of RPG Maker's layouts also sets the tile size.
func (t *Tileset) SetLayout(layout art.Layout) error {
	whole, err := t.Image()
	if err != nil {
		return err
	}
	if layout == art.Plain {
		return t.cut(detect.Cut{Size: t.TileSize(), Margin: t.Sheet().Tileset.Margin, Spacing: t.Sheet().Tileset.Spacing})
	}
	side := max(whole.Size.X/layout.Size().X, 1)
	return t.cut(detect.Cut{Size: image.Pt(side, side), Layout: layout})
}

// Offset is how far each tile's picture is moved, in pixels right and down.
func (t *Tileset) Offset() image.Point {
	offset := t.Sheet().Tileset.Offset
	return image.Pt(offset[0], offset[1])
}

// SetOffset sets Offset.
func (t *Tileset) SetOffset(offset image.Point) error {
	return t.edit("Set Tile Offset", nil, func(data *art.Tileset) error {
		data.Offset = [2]int{offset.X, offset.Y}
		return nil
	})
}

// Guess cuts the image as one of Suggestions says.
func (t *Tileset) Guess(choice int) error {
	cuts, err := t.Suggestions()
	if err := cmp.Or(err, checkIndex("guess", choice, len(cuts))); err != nil {
		return err
	}
	return t.cut(cuts[choice])
}

// Guesses names each of Suggestions, for scripts.
func (t *Tileset) Guesses() (names []string) {
	cuts, _ := t.Suggestions() // An image that cannot be cut has no guesses.
	for _, cut := range cuts {
		names = append(names, cut.String())
	}
	return names
}

// Suggestions guesses how to cut the image from its name and pixels, and from the tile size of its map's first tileset.
// The likeliest cut comes first.
func (t *Tileset) Suggestions() ([]detect.Cut, error) {
	whole, err := t.Image()
	if err != nil {
		return nil, err
	}
	var like image.Point
	if maps := t.maps(); len(maps) > 0 {
		if first := maps[0].Appearance().Tilesets[0]; first.Sheet != nil && !t.is(first) {
			like = first.Sheet.TileSize
		}
	}
	return detect.Guesses(whole, t.Sheet().Title(), like), nil
}

func (t *Tileset) cut(cut detect.Cut) error {
	whole, err := t.Image()
	if err != nil {
		return err
	}
	if room := whole.Size.Sub(image.Pt(cut.Margin, cut.Margin)); min(cut.Size.X, cut.Size.Y) < 1 || cut.Size.X > room.X || cut.Size.Y > room.Y {
		return fmt.Errorf("a tile of %d×%d with a margin of %d does not fit an image of %d×%d", cut.Size.X, cut.Size.Y, cut.Margin, whole.Size.X, whole.Size.Y)
	}
	was := t.Sheet()
	return t.host.Scene().Do("Slice Tileset", func() error {
		err := t.edit("", nil, func(data *art.Tileset) error {
			data.Columns, data.Rows, data.TileWidth, data.TileHeight = 0, 0, cut.Size.X, cut.Size.Y
			if cut != (detect.Cut{Size: was.TileSize, Margin: data.Margin, Spacing: data.Spacing, Layout: data.Layout}) {
				data.Grown, data.Moved, data.Arranged = nil, nil, nil // They were counted in other tiles.
			}
			data.Margin, data.Spacing, data.Layout = cut.Margin, cut.Spacing, cut.Layout
			return nil
		})
		if err == nil {
			err = artfiles.DropResize(t.host.Scene(), was.Path()) // The user has now said how it is cut.
		}
		for _, m := range t.maps() {
			if err == nil {
				err = t.useFileGrid(m)
			}
		}
		return cmp.Or(err, t.Sheet().Err)
	})
}

// MarkGrown says that an image which may have grown or been scaled has gained tiles.
func (t *Tileset) MarkGrown() error {
	return artfiles.ExplainResize(t.host.Scene(), t.Sheet().Path(), true)
}

// MarkScaled says that an image which may have grown or been scaled has the same tiles, drawn larger.
func (t *Tileset) MarkScaled() error {
	return artfiles.ExplainResize(t.host.Scene(), t.Sheet().Path(), false)
}

// useFileGrid clears a map's own columns and rows for the image, so that the tileset file's apply.
func (t *Tileset) useFileGrid(m *tilemap.Tilemap) error {
	before, refs := m.Appearance().Tilesets, slices.Clone(m.MoreTilesets)
	for i, ref := range refs {
		if ref.Name == t.Name {
			refs[i] = tilesets.Ref{Name: t.Name}
		}
	}
	scene.Modify(m, func() {
		m.MoreTilesets = refs
		if m.Image == t.Name {
			m.Columns, m.Rows = 0, 0
		}
	})
	return m.Tilesets().Renumber(before)
}

// Single is a list of one tile.
func Single(number int) tile.List { return tile.List{{First: number, Last: number}} }
