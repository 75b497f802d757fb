// Package griff is Griff, the pixel painter, without its window. A [Canvas] is the block of a tileset's tiles that is
// being drawn on, with the drawing commands. [Settings] holds the chosen [Tool], color and size.
package griff

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Settings are the user's tool, color and size, and the copied pixels. They last from one tileset to the next.
type Settings struct {
	Tool  Tool
	Color field.Color
	// Size is the width of the pencil, the eraser and lines, in pixels.
	Size int
	// Wrap makes what is drawn past one edge come in at the opposite edge.
	Wrap bool
	// Filled makes rectangles solid.
	Filled bool

	copied *Clip
}

// MaxSize is the widest pencil.
const MaxSize = 16

// NewSettings starts with a pencil one pixel wide.
func NewSettings() *Settings { return &Settings{Color: DefaultColors[firstColor], Size: 1} }

// SetColor sets Color.
func (s *Settings) SetColor(color field.Color) { s.Color = color }

// SetWrap sets Wrap.
func (s *Settings) SetWrap(wrap bool) { s.Wrap = wrap }

// SetSize sets Size, which must be from 1 to MaxSize.
func (s *Settings) SetSize(size int) error {
	if size < 1 || size > MaxSize {
		return fmt.Errorf("a pencil is from 1 to %d pixels wide, not %d", MaxSize, size)
	}
	s.Size = size
	return nil
}

// Canvas is one tileset, and the block of its tiles that is being drawn on. Points are pixels from that block's top left.
type Canvas struct {
	*Settings
	scene *scene.Scene
	sheet func() *art.Sheet
	// Warn, if set, is called with warnings for the user.
	Warn func(string)

	picked    image.Rectangle
	stroke    *stroke
	histogram histogram
}

var _ = field.Declare[*Canvas]("Griff",
	"The pixel painter, as Art.Griff and Art.NewTileset give it. Points are pixels from the top left of the picked tiles. Each call is one undo step, and the image is written on Save.",
	slices.Concat(canvasMembers, toolMembers, wholePictureMembers)...)

var canvasMembers = []*field.Member{
	field.Method("Pick(tile, across=1, down=1)", "Picks the tile to draw on, or a block of tiles that starts at it. Tiles count from 0 within the image."),
	field.Method("Area", "The width and height in pixels of what is picked."),
	field.Method("Color", "The color that the tools draw in."),
	field.Method("Size", "The width in pixels of the pencil, the eraser and lines."),
	field.Method("Wrap", "Whether what is drawn past one edge comes in at the opposite one."),
	field.Method("ColorAt(point)", "A pixel's color."),
	field.Method("Colors", "The colors that the image uses most, in order of hue."),
}

// New makes a canvas for a sheet's first tile. The sheet is looked up at each use, as edits replace it.
func New(s *scene.Scene, settings *Settings, sheet func() *art.Sheet) *Canvas {
	return &Canvas{Settings: settings, scene: s, sheet: sheet, picked: sheet().PaintCellsOf(0)}
}

// Scene is the scene whose undo history gets the strokes.
func (c *Canvas) Scene() *scene.Scene { return c.scene }

// Sheet is the tileset as it now stands.
func (c *Canvas) Sheet() *art.Sheet { return c.sheet() }

// Picked is the block of the sheet's PaintGrid that is drawn on.
func (c *Canvas) Picked() image.Rectangle {
	if inside := c.picked.Intersect(c.sheet().PaintGrid()); !inside.Empty() {
		return inside
	}
	return grid.One(image.Point{}) // An undo has taken those tiles away.
}

// maxPixels limits a block of tiles, so that any tool is done within a frame. A single tile may be larger.
const maxPixels = 512 * 512

// PickBlock picks a block of the sheet's PaintGrid.
func (c *Canvas) PickBlock(box image.Rectangle) error {
	sheet := c.sheet()
	switch several := box.Size() != image.Pt(1, 1); {
	case box.Empty() || !box.In(sheet.PaintGrid()):
		return fmt.Errorf("%s is %d×%d tiles, and the block must lie within it", sheet.Title(), sheet.PaintGrid().Dx(), sheet.PaintGrid().Dy())
	case several && len(sheet.Tileset.Pictures) > 0:
		return errors.New("a collection's images are drawn on one at a time")
	case several && box.Dx()*sheet.TileSize.X*box.Dy()*sheet.TileSize.Y > maxPixels:
		return errors.New("a block of tiles has at most 512×512 pixels")
	}
	c.Release()
	c.picked = box
	return nil
}

// Pick picks a block of tiles by its first tile. On an RPG Maker sheet, picking an autotile picks all the tiles that
// it is built from.
func (c *Canvas) Pick(number, across, down int) error {
	sheet := c.sheet()
	if err := sheet.Check(number); err != nil {
		return err
	}
	box := sheet.PaintCellsOf(number)
	if across != 1 || down != 1 {
		box.Max = box.Min.Add(image.Pt(across, down))
	}
	return c.PickBlock(box)
}

// Area is the size in pixels of what is picked.
func (c *Canvas) Area() image.Point { return c.surface().size }

// Path is the image that the picked tiles are in, or "" if they have no picture.
func (c *Canvas) Path() field.Path { return c.sheet().CutoutAt(c.Picked().Min).Path }

// Pixels reads the picked tiles' image, which can take a while the first time.
func (c *Canvas) Pixels() (*art.Pixels, error) {
	if path := c.Path(); path != "" {
		return c.scene.Art.Pixels(path)
	}
	if err := c.sheet().Err; err != nil {
		return nil, err
	}
	return nil, errors.New("that tile has no picture to draw on")
}

// NotEditableError says why an image cannot be changed, although a copy of it could be.
type NotEditableError struct {
	Path  field.Path
	Cause error
}

func (u *NotEditableError) Error() string {
	return fmt.Sprintf("%s cannot be edited, because %v; draw on a PNG copy of it", filepath.Base(string(u.Path)), u.Cause)
}

// ErrPlaying is the error for drawing during play, when Stop would take the drawing back.
var ErrPlaying = errors.New("stop the game before changing an image")

// EditablePixels gives the pixels to draw on, or says why nothing can be drawn.
func (c *Canvas) EditablePixels() (*art.Pixels, error) {
	pixels, err := c.Pixels()
	switch {
	case err != nil:
		return nil, err
	case pixels.CannotSave() != nil:
		return nil, &NotEditableError{c.Path(), pixels.CannotSave()}
	case c.scene.Recording():
		return nil, ErrPlaying
	}
	return pixels, nil
}

// ColorAt is a pixel's colour.
func (c *Canvas) ColorAt(at image.Point) (field.Color, error) {
	pixels, err := c.Pixels()
	if err != nil {
		return field.Color{}, err
	}
	s := c.surface()
	s.draft = pixels.Draft()
	if !s.wrapped(at).In(s.bounds()) {
		return field.Color{}, fmt.Errorf("(%d, %d) is outside the %d×%d pixels that are picked", at.X, at.Y, s.size.X, s.size.Y)
	}
	return s.at(s.wrapped(at)).Color(), nil
}

// edit makes one undo step of what a function draws.
func (c *Canvas) edit(label string, draw func(*surface)) error {
	c.Release()
	before, err := c.EditablePixels()
	if err != nil {
		return err
	}
	s := c.surface()
	s.draft = before.Draft()
	draw(s)
	if s.draft.Done() != before {
		c.scene.Apply(label, c.scene.Art.Repaint(c.Path(), s.draft.Done()))
		c.checkPalette(before, s.draft.Done())
	}
	return nil
}

// checkPalette warns when a change makes an indexed image need more colors than its palette holds.
func (c *Canvas) checkPalette(before, after *art.Pixels) {
	if c.Warn != nil && after.OutgrewPalette() && !before.OutgrewPalette() {
		c.Warn(filepath.Base(string(c.Path())) + " has no room in its palette for that color, so it will be saved in full color. Undo to keep the palette.")
	}
}
