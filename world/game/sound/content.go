//go:build !js

package sound

import (
	"time"

	"tilewright/world/field"
	"tilewright/world/game/sound/soundfile"
	"tilewright/world/scene"
)

// checkedFile is the result of reading a file, when it had some size and time.
type checkedFile struct {
	size     int64
	modified time.Time
	err      error
}

// checkedFiles spares the Inspector from reading a file in every frame.
var checkedFiles = scene.NewCache[map[field.Path]checkedFile]()

// checkContent says why a file that is there cannot be decoded, if it cannot.
func checkContent(s *scene.Scene, file field.Path) error {
	info, err := s.Loader.FS.Stat(string(file))
	if err != nil {
		return err
	}
	all := checkedFiles.Of(s)
	if last, known := (*all)[file]; known && last.size == info.Size() && last.modified.Equal(info.ModTime()) {
		return last.err
	}
	if *all == nil {
		*all = map[field.Path]checkedFile{}
	}
	_, _, err = soundfile.Open(s.Loader.FS, string(file), nil)
	(*all)[file] = checkedFile{info.Size(), info.ModTime(), err}
	return err
}
