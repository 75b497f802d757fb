package art

import (
	"errors"
	"image"
	"io/fs"
	"maps"
	"slices"

	"tilewright/world/field"
)

func newLoadedImage(picture *Picture, err error) *loadedImage {
	return &loadedImage{picture: picture, err: err}
}

func (l *Library) setImage(path field.Path, known *loadedImage) *loadedImage {
	l.images[path] = known
	if known.picture != nil {
		l.sizes[path] = known.picture.Size
	}
	return known
}

// Files lists the images, and the tileset files beside them, that the library has looked for.
func (l *Library) Files() []field.Path {
	files := slices.Collect(maps.Keys(l.images))
	for name, entry := range l.entries {
		if !entry.Embedded {
			files = append(files, field.Path(SidecarOf(name)))
		}
	}
	slices.Sort(files)
	return files
}

// FileCount grows whenever Files does.
func (l *Library) FileCount() int { return len(l.images) + len(l.entries) }

// SizeOf is the size of an image that tiles are numbered for, or 0. It is the size that the image last had, unless a Resize is unexplained.
func (l *Library) SizeOf(path field.Path) image.Point {
	if resize, open := l.ResizeOf(path); open {
		return resize.Was
	}
	return l.sizes[path]
}

// SetKnownSize says what size an image had when a scene's tiles were numbered. It is kept while the image is missing.
func (l *Library) SetKnownSize(path field.Path, size image.Point) {
	l.sizes[path] = size
	l.version++
}

// SetBlank puts a blank picture of some size in an image's place, until it is reloaded.
func (l *Library) SetBlank(path field.Path, size image.Point) {
	l.setImage(path, &loadedImage{picture: &Picture{Pix: make([]Pixel, size.X), Size: size}})
	l.version++
}

// Reloaded is a file that has been read anew, and is not yet in use.
type Reloaded struct {
	// Picture is nil unless the file is an image that can be read.
	Picture *Picture
	// Use puts it in the library.
	Use func()
}

// Reread reads a file anew. It gives nil if the library has no use for it, or if it cannot be read though it
// could before, as when it is half written. An image or a tileset with edits not yet saved keeps them.
func (l *Library) Reread(path field.Path) (*Reloaded, error) {
	broken := func(err error) bool { return err != nil && !errors.Is(err, fs.ErrNotExist) }
	if l.UpToDate(path) {
		return nil, nil
	}
	if old := l.images[path]; old != nil {
		now := newLoadedImage(Load(l.FS, string(path)))
		if old.err == nil && broken(now.err) {
			return nil, now.err
		}
		return &Reloaded{now.picture, func() { l.setImage(path, now); delete(l.onDisk, path); l.version++ }}, nil
	}
	var users []*TilesetEntry
	var now TilesetEntry
	for name, entry := range l.entries {
		if SidecarOf(name) == string(path) && !entry.Embedded && entry.Tileset == entry.onDisk {
			now.read(l.FS, name)
			if entry.Err == nil && now.Err != nil {
				return nil, now.Err
			}
			users = append(users, entry)
		}
	}
	if users == nil {
		return nil, nil
	}
	return &Reloaded{Use: func() {
		for _, entry := range users {
			*entry = now
		}
		l.version++
	}}, nil
}

// Reload reads a file anew and uses it, or leaves what was read before as Reread does.
func (l *Library) Reload(path field.Path) {
	if fresh, _ := l.Reread(path); fresh != nil {
		fresh.Use()
	}
}

// Relinked gives the new value of each tileset that changes when an image moves. If the scene names
// the image itself, its tileset goes with it, unless the new place has a tileset of its own.
func (l *Library) Relinked(from, to field.Path, named bool) map[*TilesetEntry]TilesetEntry {
	swap := func(path field.Path) field.Path {
		if path == from {
			return to
		}
		return path
	}
	changes, old, next := map[*TilesetEntry]TilesetEntry{}, l.Entry(from), l.Entry(to)
	for _, entry := range l.entries {
		t := entry.Tileset
		if t != nil && (entry != old || !named) && (t.Image == from || slices.ContainsFunc(t.Pictures, func(p CollectionImage) bool { return p.Image == from })) {
			changes[entry] = TilesetEntry{t.withPaths(swap), entry.Embedded, entry.Err, entry.onDisk}
		}
	}
	if !named {
		return changes
	}
	if old.Tileset != nil && (old.Embedded || next.Tileset == nil && next.Err == nil) {
		changes[next] = TilesetEntry{old.Tileset.withPaths(swap), old.Embedded, nil, next.onDisk}
	}
	changes[old] = TilesetEntry{Tileset: old.onDisk, onDisk: old.onDisk} // Nothing more is written at the old place.
	return changes
}

// FindError finds the image that could not be read for some cause, as a problem words it.
func (l *Library) FindError(cause string) (field.Path, error) {
	for path, known := range l.images {
		if known.err != nil && known.err.Error() == cause {
			return path, known.err
		}
	}
	return "", nil
}
