package files

import (
	"errors"
	"image"
	"os"
	"sync"

	"tilewright/gfx/raster"
	"tilewright/gfx/snapshot"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
)

// thumbnailSide is in pixels, enough for a screen at 200%.
const thumbnailSide = 128

// Thumbnails makes small pictures of files, one at a time in the background.
type Thumbnails struct {
	wake  func()
	queue chan field.Path

	lock sync.Mutex
	made map[field.Path]*art.Picture // nil while waiting, and for a file with none
	err  error
}

// NewThumbnails calls wake, from another goroutine, as each is made.
func NewThumbnails(wake func()) *Thumbnails { return newThumbnails(wake, thumbnail) }

func newThumbnails(wake func(), draw func(field.Path) *art.Picture) *Thumbnails {
	t := &Thumbnails{wake: wake, queue: make(chan field.Path, 16), made: map[field.Path]*art.Picture{}}
	go func() {
		for path := range t.queue {
			var picture *art.Picture
			err := panics.Catch(func() error { picture = draw(path); return nil })
			t.lock.Lock()
			t.made[path], t.err = picture, errors.Join(t.err, disk.WithPath(string(path), err))
			t.lock.Unlock()
			wake()
		}
	}()
	return t
}

// Of returns a file's thumbnail, or nil if there is none yet. The first call queues the thumbnail to be made.
func (t *Thumbnails) Of(path field.Path) *art.Picture {
	t.lock.Lock()
	defer t.lock.Unlock()
	picture, asked := t.made[path]
	if !asked {
		select {
		case t.queue <- path:
			t.made[path] = nil
		default: // It is asked for again in a later frame, if it is still in view.
		}
	}
	return picture
}

// takeError returns and clears the internal errors that have left files without a thumbnail.
func (t *Thumbnails) takeError() error {
	t.lock.Lock()
	defer t.lock.Unlock()
	fault := t.err
	t.err = nil
	return fault
}

// Forget makes a file's thumbnail again when it is next needed.
func (t *Thumbnails) Forget(path field.Path) {
	t.lock.Lock()
	defer t.lock.Unlock()
	delete(t.made, path)
}

func thumbnail(path field.Path) *art.Picture {
	if path.Is(field.ImageExtensions...) {
		picture, err := art.Load(disk.OS, string(path))
		if err != nil {
			return nil
		}
		longest := max(picture.Size.X, picture.Size.Y, thumbnailSide)
		size := picture.Size.Mul(thumbnailSide).Div(longest)
		return raster.Resized(picture, image.Pt(max(size.X, 1), max(size.Y, 1)), false)
	}
	s := sceneIn(path)
	if s == nil {
		return nil
	}
	box, found := stage.Extent(s.Roots()...)
	if !found {
		return nil
	}
	size := image.Pt(thumbnailSide, thumbnailSide)
	return snapshot.World(s, view.Centered(box.Center(), view.Fit(box, size), size), field.Color{})
}

func sceneIn(path field.Path) *scene.Scene {
	const largest = 4 << 20 // Past this, reading it would slow the editor down.
	if info, err := os.Stat(string(path)); err != nil || info.Size() > largest {
		return nil
	}
	if path.Is(scene.PrefabExtension) {
		s := format.NewScene("")
		_, _ = s.Instantiate(s.Context(), path, nil) // A broken one leaves the scene empty.
		return s
	}
	if path.Is(OpenedExtensions...) {
		if file, err := format.Open(string(path)); err == nil {
			return file.Scene
		}
	}
	return nil
}
