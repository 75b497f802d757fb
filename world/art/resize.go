package art

import (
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
