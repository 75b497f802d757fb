package art

import (
	"image"

	"tilewright/world/field"
)

// Earlier is an image as the library once had it, for an undo step to bring back.
type Earlier struct {
	library *Library
	path    field.Path
	image   *loaded
	size    image.Point
	resize  Resize
}

// Note keeps an image that has been looked for as it is now.
func (l *Library) Note(path field.Path) *Earlier {
	return &Earlier{l, path, l.images[path], l.sizes[path], l.unexplained[path]}
}

// Swap trades it for the one that the library has.
func (e *Earlier) Swap() {
	l, now := e.library, e.library.Note(e.path)
	l.images[e.path], l.unexplained[e.path] = e.image, e.resize
	l.Recall(e.path, e.size)
	*e = *now
}
