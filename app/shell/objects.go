package shell

import (
	"image"

	"tilewright/palette/objects"
)

func (s *Shell) addObjectTools() {
	finder := &objects.Finder{SceneArea: func() image.Rectangle { return s.view.Frame().Area }}
	objects.AddActions(s.Context, finder)
	s.float(finder, new(objects.TextBox))
}
