package shell

import "tilewright/palette/objects"

func (s *Shell) addObjectTools() {
	finder := new(objects.Finder)
	objects.AddActions(s.Context, finder)
	s.float(finder, new(objects.TextBox))
}
