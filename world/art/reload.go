package art

import (
	"errors"
	"image"
	"io/fs"
	"maps"
	"slices"

	"tilewright/world/field"
)

// loadImage reads an image's file, without putting it in the library.
func (l *Library) loadImage(path field.Path) *loadedImage {
	picture, err := Load(l.FS, string(path))
	return &loadedImage{picture: picture, err: err}
}

func (l *Library) setImage(path field.Path, known *loadedImage) *loadedImage {
	l.images[path] = known
	if known.picture != nil {
		l.sizes[path] = known.picture.Size
	}
	return known
}

// Files lists the images, the tileset files beside them and the other data that the library has looked for.
func (l *Library) Files() []field.Path {
	files := slices.AppendSeq(slices.Collect(maps.Keys(l.images)), maps.Keys(l.data))
	files = append(files, l.dataFiles()...)
	for name, entry := range l.entries {
		if !entry.Embedded {
			files = append(files, field.Path(SidecarOf(name)))
		}
	}
	slices.Sort(files)
	return files
}

// FileCount goes up whenever Files gets longer.
func (l *Library) FileCount() int {
	return len(l.images) + len(l.entries) + len(l.data) + len(l.animations)
}

// SizeOf returns the image size that the tile numbers are based on, or 0 if it is not known. That is the size the image
// last had or, while a Resize is unexplained, its size before.
func (l *Library) SizeOf(path field.Path) image.Point {
	if resize, open := l.ResizeOf(path); open {
		return resize.Was
	}
	return l.sizes[path]
}

// SetKnownSize records the size that an image had when a scene's tiles were numbered. That size is used while the image
// is missing.
func (l *Library) SetKnownSize(path field.Path, size image.Point) {
	l.sizes[path] = size
	l.version++
}

// SetBlank puts a blank picture of some size in an image's place until it is reloaded. Sheets cut from it are numbered
// as they were when the image had that size.
func (l *Library) SetBlank(path field.Path, size image.Point) {
	l.setImage(path, &loadedImage{picture: &Picture{Pix: make([]Pixel, size.X), Size: size}})
	l.version++
}

// Reloaded is a file that has been read again, and is not yet in use.
type Reloaded struct {
	// Picture is nil unless the file is an image that can be read.
	Picture *Picture
	// Use puts what was read into the library.
	Use func()
}

// Reread reads an image or tileset file again, but does not use it yet. It returns nil if the library does not use the
// file, if there are unsaved edits to it, or if it could be read before and cannot now, as when it is half written.
func (l *Library) Reread(path field.Path) (*Reloaded, error) {
	broken := func(err error) bool { return err != nil && !errors.Is(err, fs.ErrNotExist) }
	if l.UpToDate(path) {
		return nil, nil
	}
	if old := l.images[path]; old != nil {
		now := l.loadImage(path)
		if old.err == nil && broken(now.err) {
			return nil, now.err
		}
		return &Reloaded{now.picture, func() {
			l.setImage(path, now)
			delete(l.onDisk, path)
			l.forgetAnimation(path)
			l.version++
		}}, nil
	}
	if slices.Contains(l.dataFiles(), path) {
		return l.rereadData(path)
	}
	if _, used := l.data[path]; used {
		data, err := l.FS.ReadFile(string(path))
		return &Reloaded{Use: func() { l.data[path] = loadedData{data, err}; l.version++ }}, nil
	}
	var users []*TilesetEntry
	var now TilesetEntry
	for _, name := range l.NamesIn(path) {
		if entry := l.entries[name]; entry.Tileset == entry.onDisk {
			now = l.readEntry(name)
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

// Reload calls Reread, and uses the result if there is one.
func (l *Library) Reload(path field.Path) {
	if fresh, _ := l.Reread(path); fresh != nil {
		fresh.Use()
	}
}

// Relinked returns the new value of each entry that changes when an image moves. If named is true, the scene refers to
// the image itself. Its tileset then moves with it, unless the new path has a tileset of its own.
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

// FindError returns the image whose error has some text, and that error. It leads from a reported problem back to the
// file.
func (l *Library) FindError(cause string) (field.Path, error) {
	for path, known := range l.images {
		if known.err != nil && known.err.Error() == cause {
			return path, known.err
		}
	}
	return "", nil
}
