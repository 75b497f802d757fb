package art

import (
	"errors"
	"image"
	"io/fs"
	"maps"
	"slices"

	"tilewright/world/field"
)

func loadedOf(picture *Picture, err error) *loaded { return &loaded{picture: picture, err: err} }

func (l *Library) keep(path field.Path, known *loaded) *loaded {
	l.images[path] = known
	if known.picture != nil {
		l.sizes[path] = known.picture.Size
	}
	return known
}

// Files lists the images, and the tileset files beside them, that the library has looked for.
func (l *Library) Files() []field.Path {
	files := slices.Collect(maps.Keys(l.images))
	for name, source := range l.sources {
		if !source.Embedded {
			files = append(files, field.Path(SidecarOf(name)))
		}
	}
	slices.Sort(files)
	return files
}

// Looked grows whenever Files does.
func (l *Library) Looked() int { return len(l.images) + len(l.sources) }

// SizeOf is the size of an image that tiles are numbered for, or 0. It is the size that the image last had, unless a Resize is unexplained.
func (l *Library) SizeOf(path field.Path) image.Point {
	if resize, open := l.ResizeOf(path); open {
		return resize.Was
	}
	return l.sizes[path]
}

// Recall says what size an image had when a scene's tiles were numbered. It is kept while the image is missing.
func (l *Library) Recall(path field.Path, size image.Point) {
	l.sizes[path] = size
	l.version++
}

// Rewind puts a blank picture of some size in an image's place, until it is reloaded.
func (l *Library) Rewind(path field.Path, size image.Point) {
	l.keep(path, &loaded{picture: &Picture{Pix: make([]Pixel, size.X), Size: size}})
	l.version++
}

// Fresh is a file that has been read anew, and is not yet in use.
type Fresh struct {
	// Picture is nil unless the file is an image that can be read.
	Picture *Picture
	// Use puts it in the library.
	Use func()
}

// Reread reads a file anew. It gives nil if the library has no use for it, or if it cannot be read though it
// could before, as when it is half written. An image or a tileset with edits not yet saved keeps them.
func (l *Library) Reread(path field.Path) (*Fresh, error) {
	broken := func(err error) bool { return err != nil && !errors.Is(err, fs.ErrNotExist) }
	if l.Keeps(path) {
		return nil, nil
	}
	if old := l.images[path]; old != nil {
		now := loadedOf(Load(l.FS, string(path)))
		if old.err == nil && broken(now.err) {
			return nil, now.err
		}
		return &Fresh{now.picture, func() { l.keep(path, now); delete(l.stored, path); l.version++ }}, nil
	}
	var users []*Source
	var now Source
	for name, source := range l.sources {
		if SidecarOf(name) == string(path) && !source.Embedded && source.Tileset == source.onDisk {
			now.read(l.FS, name)
			if source.Err == nil && now.Err != nil {
				return nil, now.Err
			}
			users = append(users, source)
		}
	}
	if users == nil {
		return nil, nil
	}
	return &Fresh{Use: func() {
		for _, source := range users {
			*source = now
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
func (l *Library) Relinked(from, to field.Path, named bool) map[*Source]Source {
	swap := func(path field.Path) field.Path {
		if path == from {
			return to
		}
		return path
	}
	changes, old, next := map[*Source]Source{}, l.Source(from), l.Source(to)
	for _, source := range l.sources {
		t := source.Tileset
		if t != nil && (source != old || !named) && (t.Image == from || slices.ContainsFunc(t.Pictures, func(p LoosePicture) bool { return p.Image == from })) {
			changes[source] = Source{t.withPaths(swap), source.Embedded, source.Err, source.onDisk}
		}
	}
	if !named {
		return changes
	}
	if old.Tileset != nil && (old.Embedded || next.Tileset == nil && next.Err == nil) {
		changes[next] = Source{old.Tileset.withPaths(swap), old.Embedded, nil, next.onDisk}
	}
	changes[old] = Source{Tileset: old.onDisk, onDisk: old.onDisk} // Nothing more is written at the old place.
	return changes
}

// Failed finds the image that could not be read for some cause, as a problem words it.
func (l *Library) Failed(cause string) (field.Path, error) {
	for path, known := range l.images {
		if known.err != nil && known.err.Error() == cause {
			return path, known.err
		}
	}
	return "", nil
}
