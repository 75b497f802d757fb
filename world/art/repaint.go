package art

import (
	"errors"
	"image"
	"io/fs"
	"maps"
	"os"
	"slices"
	"unsafe"

	"tilewright/physics/grid"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// savedImage is what an image's file holds, as far as the library knows.
type savedImage struct {
	// pixels are nil for a file that is not there yet.
	pixels   *Pixels
	checksum disk.Checksum
}

// ErrStale is the error from Library.Pixels for a file that has changed since the library read it.
var ErrStale = errors.New("the image has changed on disk since it was read")

func readPixels(path field.Path) (savedImage, error) {
	checksum := disk.ChecksumOf(string(path)) // The checksum comes first, so that a change made during the read is noticed.
	data, err := disk.OS.ReadFile(string(path))
	if err != nil {
		return savedImage{}, err
	}
	pixels, err := decodePixels(path, data)
	return savedImage{pixels, checksum}, disk.WithPath(string(path), err)
}

// LoadedPixels returns an image's pixels if Library.Pixels has already read them, or else nil.
func (l *Library) LoadedPixels(path field.Path) *Pixels {
	if known := l.images[path]; known != nil {
		return known.pixels
	}
	return nil
}

// Pixels returns an image for editing. The first call reads its file again, since a Picture has lost some of the file's
// precision.
func (l *Library) Pixels(path field.Path) (*Pixels, error) {
	if pixels := l.LoadedPixels(path); pixels != nil {
		return pixels, nil
	}
	picture, err := l.Image(path)
	if err != nil {
		return nil, err
	}
	file, err := readPixels(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		file.pixels = &Pixels{Size: picture.Size, original: &original{Image: picture, saveError: errors.New("it has no file of its own")}}
	case err != nil:
		return nil, err
	case file.pixels.Size != picture.Size || !slices.Equal(file.pixels.picture().Pix, picture.Pix):
		return nil, disk.WithPath(string(path), ErrStale)
	}
	l.images[path].pixels, l.onDisk[path] = file.pixels, file
	return file.pixels, nil
}

// Repaint is an undoable change to an image. It holds the version of the pixels that the library does not have now.
type Repaint struct {
	library *Library
	path    field.Path
	pixels  *Pixels
	// undone is true while the creation of a new image is undone. tileset is then the tileset that the image had.
	undone  bool
	tileset *Tileset
}

// Repaint returns the change that gives an image some pixels, which must be a new file's or Related to its own. The
// change is made by its first Swap.
func (l *Library) Repaint(path field.Path, pixels *Pixels) *Repaint {
	return &Repaint{library: l, path: path, pixels: pixels}
}

// Swap implements history.Change. While the size stays, sheets do too, and only the tiles that differ get new pictures.
func (r *Repaint) Swap() {
	l, now, was := r.library, r.pixels, r.library.LoadedPixels(r.path)
	if r.undone {
		l.restoreTileset(r.path, r.tileset)
	}
	r.pixels, r.undone = was, now == nil
	switch {
	case now == nil:
		r.tileset = l.revertTileset(r.path)
		delete(l.images, r.path)
		delete(l.sizes, r.path)
		l.version++
	case !now.Related(was) || now.Size != was.Size:
		l.setImage(r.path, &loadedImage{picture: now.picture(), pixels: now})
		l.version++
	default:
		l.updatePixels(r.path, was, now)
	}
}

// Bytes is roughly the memory that the change keeps alive, once it is made.
func (r *Repaint) Bytes() (bytes int) {
	now := r.library.LoadedPixels(r.path)
	switch {
	case r.pixels == nil:
		return 0
	case !r.pixels.Related(now):
		return r.pixels.Size.X * r.pixels.Size.Y * int(unsafe.Sizeof(Pixel(0)))
	}
	for range r.pixels.unshared(now, r.pixels.Bounds()) {
		bytes += int(unsafe.Sizeof(patch{}))
	}
	return bytes
}

// updatePixels updates an image's picture, and the sheets cut from it, for the pixels that differ between two versions.
func (l *Library) updatePixels(path field.Path, was, now *Pixels) {
	known := l.images[path]
	var changed image.Rectangle
	for at := range now.Changes(was, now.Bounds()) {
		known.picture.Row(at.Y)[at.X] = Premultiply(now.At(at).Color())
		changed = changed.Union(grid.One(at))
	}
	known.pixels, known.repainted = now, true
	l.pixelVersion++
	for _, sheet := range l.sheets {
		if sheet.version == l.version {
			sheet.updateTiles(path, changed, func(box image.Rectangle) bool {
				for range now.Changes(was, box.Intersect(changed)) {
					return true
				}
				return false
			})
		}
	}
}

func (l *Library) unsavedImage(path field.Path) bool {
	return l.LoadedPixels(path) != nil && l.LoadedPixels(path) != l.onDisk[path].pixels
}

// UnsavedImages lists, in order, the images that have been drawn on since they were read or saved.
func (l *Library) UnsavedImages() []field.Path {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.images)), func(path field.Path) bool { return !l.unsavedImage(path) })
}

// ImageChangedOnDisk says whether another program has written an image since Pixels read it, or it was saved.
func (l *Library) ImageChangedOnDisk(path field.Path) bool {
	now := disk.ChecksumOf(string(path))
	return now != 0 && now != l.onDisk[path].checksum
}

// UpToDate reports whether there is no need to reload an edited image: either its file is as it was saved here, or the
// library has newer edits.
func (l *Library) UpToDate(path field.Path) bool {
	if l.LoadedPixels(path) == nil {
		return false
	}
	_, err := os.Stat(string(path))
	return l.unsavedImage(path) || err == nil && !l.ImageChangedOnDisk(path)
}
