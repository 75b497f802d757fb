package art

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"

	"tilewright/world/field"
)

// Resize is a change in an image's size that could mean two things: it gained tiles, or its tiles were scaled up. Until
// the user says which, the sheet keeps its number of tiles and scenes are saved with the old size.
type Resize struct {
	Path     field.Path
	Was, Now image.Point
}

// Question asks the user whether the image grew or was scaled.
func (r Resize) Question() string {
	return fmt.Sprintf("%s was %d×%d pixels and is now %d×%d. Did it grow, or was it scaled up?", filepath.Base(string(r.Path)), r.Was.X, r.Was.Y, r.Now.X, r.Now.Y)
}

func (r Resize) Error() string {
	return r.Question() + " Cells may show the wrong art until you answer in the editor, or call its tileset's MarkGrown() or MarkScaled()."
}

// SetResize records an image's unexplained change of size. A Resize with only a Path clears it.
func (l *Library) SetResize(r Resize) {
	l.unexplained[r.Path] = r
	l.version++
}

// ResizeOf is the unexplained change that gave an image its present size, if there is one.
func (l *Library) ResizeOf(path field.Path) (_ Resize, open bool) {
	r := l.unexplained[path]
	return r, r.Now != image.Point{} && r.Now == l.sizes[path]
}

// Resizes lists the unexplained changes by their images' paths.
func (l *Library) Resizes() (all []Resize) {
	for _, path := range slices.Sorted(maps.Keys(l.unexplained)) {
		_, _ = l.Image(path) // After a recovery it may not have been read yet. A fault is the sheet's to report.
		if r, open := l.ResizeOf(path); open {
			all = append(all, r)
		}
	}
	return all
}

// CouldBeScaled says whether an image of another size could be this sheet with each tile drawn larger. If the
// tileset gives the tiles' size, only a whole multiple counts, so that a row and a column more are just growth.
func (s *Sheet) CouldBeScaled(pixels image.Point) bool {
	was := s.whole.Size
	if s.Tileset.TileWidth == s.TileSize.X && pixels.X%was.X != 0 {
		return false
	}
	return pixels.X*was.Y == pixels.Y*was.X && s.TileSize.X*pixels.X%was.X == 0 && s.TileSize.Y*pixels.X%was.X == 0
}

// Scaled is the tileset that cuts the same tiles out of the sheet's image once that is scaled to a size.
func (s *Sheet) Scaled(pixels image.Point) *Tileset {
	t := *s.Tileset
	scale := func(length int) int { return length * pixels.X / s.library.SizeOf(s.Path()).X }
	t.Columns, t.Rows, t.TileWidth, t.TileHeight = s.Columns, s.Rows, scale(s.TileSize.X), scale(s.TileSize.Y)
	t.Margin, t.Spacing = scale(t.Margin), scale(t.Spacing)
	return &t
}

// ImageSnapshot is an undoable record of what the library knew about an image: its picture, its size and any unexplained
// Resize.
type ImageSnapshot struct {
	library *Library
	path    field.Path
	image   *loadedImage
	size    image.Point
	resize  Resize
}

// SnapshotImage records an image as the library has it now. The library must have looked for the image already.
func (l *Library) SnapshotImage(path field.Path) *ImageSnapshot {
	return &ImageSnapshot{l, path, l.images[path], l.sizes[path], l.unexplained[path]}
}

// Swap exchanges the recorded state with the library's.
func (e *ImageSnapshot) Swap() {
	l, now := e.library, e.library.SnapshotImage(e.path)
	l.images[e.path], l.unexplained[e.path] = e.image, e.resize
	l.SetKnownSize(e.path, e.size)
	*e = *now
}

// numberGrown numbers the tiles of a sheet that has grown. The tiles of each earlier size are numbered before those
// added round them, so that no tile's number has ever changed.
func (s *Sheet) numberGrown() {
	if len(s.Tileset.Grown) == 0 {
		return
	}
	whole := image.Rect(0, 0, s.Columns, s.Rows)
	s.numbers = map[image.Point]int{}
	var done image.Rectangle
	for _, size := range append(slices.Clip(s.Tileset.Grown), [2]int{s.Columns, s.Rows}) {
		box := image.Rect(0, 0, size[0], size[1]).Intersect(whole).Union(done)
		for i := 0; box != done && i < box.Dx()*box.Dy(); i++ {
			if at := image.Pt(i%box.Dx(), i/box.Dx()); !at.In(done) {
				s.numbers[at], s.places = len(s.places), append(s.places, at)
			}
		}
		done = box
	}
}

// firstPlace returns the column and row that a tile had before any tiles were moved.
func (s *Sheet) firstPlace(number int) image.Point {
	if number >= 0 && number < len(s.places) {
		return s.places[number]
	}
	return image.Pt(number%s.Columns, number/s.Columns)
}

// firstTileAt returns the tile that was at a column and row before any tiles were moved.
func (s *Sheet) firstTileAt(place image.Point) int {
	if number, ok := s.numbers[place]; ok {
		return number
	}
	return place.Y*s.Columns + place.X
}

// outgrown says whether columns and rows, as a scene gives them, are a size that the sheet once had.
func (t *Tileset) outgrown(columns, rows int) bool {
	return slices.ContainsFunc(t.Grown, func(size [2]int) bool { return columns == size[0] && cmp.Or(rows, size[1]) == size[1] })
}

// useEarlierSize checks whether the image still has one of the sheet's earlier sizes, and if so gives the sheet the
// columns and rows that it had then.
func (s *Sheet) useEarlierSize(pixels, size image.Point) {
	t := s.Tileset
	if len(t.Grown) == 0 || size.X < 1 || size.Y < 1 {
		return
	}
	columns, _ := t.divide(pixels.X, 0, 0, size.X)
	rows, _ := t.divide(pixels.Y, 0, 0, size.Y)
	if slices.Contains(t.Grown, [2]int{columns, rows}) {
		s.Columns, s.Rows = columns, rows
	}
}

// Widened returns the tileset that keeps the sheet's tile numbers when its image changes to another size. It returns nil
// if the new size cannot be the same tiles with more added right and below.
func (s *Sheet) Widened(pixels image.Point) *Tileset {
	t := *s.Tileset
	if s.Err != nil || s.whole == nil || t.Layout != Plain || s.entry.Embedded {
		return nil
	}
	was, pitch := s.whole.Size, s.TileSize.Add(image.Pt(t.Spacing, t.Spacing))
	gained, sized := pixels.Sub(was), t.TileWidth == s.TileSize.X
	if gained.X < 0 || gained.Y < 0 || !sized && (gained.X%pitch.X != 0 || gained.Y%pitch.Y != 0) {
		return nil
	}
	before, after := image.Pt(s.Columns, s.Rows), image.Pt(s.Columns+gained.X/pitch.X, s.Rows+gained.Y/pitch.Y)
	if sized {
		after.X, _ = t.divide(pixels.X, 0, 0, s.TileSize.X)
		after.Y, _ = t.divide(pixels.Y, 0, 0, s.TileSize.Y)
	}
	if len(t.Grown) > 0 { // Another scene may have seen it grow already.
		before = image.Pt(max(before.X, t.Columns), max(before.Y, t.Rows))
	}
	if gained.X < pitch.X && gained.Y < pitch.Y && (t.Columns > 0 || !sized) || after.X < before.X || after.Y < before.Y || after == before {
		return nil
	}
	t.Grown = append(slices.Clip(t.Grown), [2]int{before.X, before.Y})
	t.Columns, t.Rows, t.TileWidth, t.TileHeight = after.X, after.Y, s.TileSize.X, s.TileSize.Y
	return &t
}

// Enlarged is the tileset of a plain sheet that is given more columns and rows, and the size that its image then needs.
func (s *Sheet) Enlarged(count image.Point) (*Tileset, image.Point) {
	t := *s.Tileset
	if !s.entry.Embedded {
		t.Grown = append(slices.Clip(t.Grown), [2]int{s.Columns, s.Rows})
	}
	t.Columns, t.Rows, t.TileWidth, t.TileHeight = count.X, count.Y, s.TileSize.X, s.TileSize.Y
	side := func(pixels, before, after, size int) int {
		if after == before {
			return pixels
		}
		return max(pixels, 2*t.Margin+after*(size+t.Spacing)-t.Spacing)
	}
	return &t, image.Pt(side(s.whole.Size.X, s.Columns, count.X, s.TileSize.X), side(s.whole.Size.Y, s.Rows, count.Y, s.TileSize.Y))
}

func (t *Tileset) validateGrown() error {
	for _, size := range t.Grown {
		if min(size[0], size[1]) < 1 || max(size[0], size[1]) > MaxImageSide {
			return fmt.Errorf("grown: columns and rows must be from 1 to %d, not %d×%d", MaxImageSide, size[0], size[1])
		}
	}
	return nil
}
