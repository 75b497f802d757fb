package files

import (
	"image"
	"testing"

	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/panics"
)

func TestAPanicCostsOnlyItsOwnThumbnail(t *testing.T) {
	made := make(chan bool)
	thumbnails := newThumbnails(func() { made <- true }, func(path field.Path) *art.Picture {
		if path == "bad.png" {
			panics.Parallel(64, 8, func(int, int) { panic("broken") })
		}
		return art.NewPicture(image.Pt(1, 1))
	})
	for _, path := range []field.Path{"bad.png", "good.png"} {
		thumbnails.Of(path)
		<-made
		wt.Equal(t, thumbnails.Of(path) != nil, path == "good.png")
	}
	fault := thumbnails.takeError()
	wt.Fails(t, fault, "bad.png: internal error: broken")
	wt.Fails(t, fault, "thumbnails_test.go")
	wt.OK(t, thumbnails.takeError())
}
