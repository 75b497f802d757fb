package art

import (
	"image"

	"tilewright/world/field"
)

// ImageSnapshot is an image as the library once had it, for an undo step to bring back.
type ImageSnapshot struct {
	library *Library
	path    field.Path
	image   *loadedImage
	size    image.Point
	resize  Resize
}

// SnapshotImage keeps an image that has been looked for as it is now.
func (l *Library) SnapshotImage(path field.Path) *ImageSnapshot {
	return &ImageSnapshot{l, path, l.images[path], l.sizes[path], l.unexplained[path]}
}

// Swap trades it for the one that the library has.
func (e *ImageSnapshot) Swap() {
	l, now := e.library, e.library.SnapshotImage(e.path)
	l.images[e.path], l.unexplained[e.path] = e.image, e.resize
	l.SetKnownSize(e.path, e.size)
	*e = *now
}
