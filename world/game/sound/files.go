package sound

import (
	"fmt"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// checkExtension refuses a name that is not a sound's. It reads no file, so every machine gets the same answer.
func checkExtension(s *scene.Scene, file field.Path) error {
	if file.Is(field.SoundExtensions...) {
		return nil
	}
	return fmt.Errorf("%q is not a sound: its name must end in one of %s", s.Context().Relative(file), strings.Join(field.SoundExtensions, " "))
}

// findFile says why a file cannot be found, if it cannot.
func findFile(s *scene.Scene, file field.Path) error {
	_, err := s.Loader.FS.Stat(string(file))
	return disk.WithPath(s.Context().Relative(file), err)
}

// CheckFile says why a file cannot be played, if it cannot. It is for the Problems of components that name a sound.
func CheckFile(s *scene.Scene, file field.Path) error {
	if file == "" {
		return nil
	}
	if err := checkExtension(s, file); err != nil {
		return err
	}
	if err := findFile(s, file); err != nil {
		return err
	}
	return disk.WithPath(s.Context().Relative(file), checkContent(s, file))
}
