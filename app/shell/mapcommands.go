package shell

import "tilewright/ui/keymap"

func (s *Shell) addMapCommands() {
	ed := s.Editor
	onMap := func() bool { return ed.Tilemap() != nil }
	crop := func(edit func() error) func() error { return keymap.Do(func() { s.slowly("Cropping the map", edit) }) }
	s.float(&s.replace, &s.resize)
	s.Actions.Add("Art",
		keymap.Action{Name: "Replace Tile…", Help: "Puts one tile in place of another on the layer, the map or the whole scene.", Keys: []string{"Ctrl+H", "Ctrl+Alt+R"}, Enabled: onMap, Run: keymap.Do(func() { s.replace.Open(s.Context) })},
		keymap.Action{Name: "Resize Map…", Help: "Gives the map and its layers another number of columns and rows.", Keys: []string{"Ctrl+Shift+R"}, Enabled: onMap, Run: keymap.Do(func() { s.resize.Open(s.Context) })},
		keymap.Action{Name: "Crop to Content", Help: "Cuts off the map's empty edges.", Keys: []string{"Ctrl+Shift+C"}, Enabled: onMap, Run: crop(ed.Art.CropToContent)},
		keymap.Action{
			Name: "Crop to Selection", Help: "Makes the box round the selected cells the whole map.", Keys: []string{"Ctrl+Alt+C"},
			Enabled: func() bool { return ed.SceneView.SelectedCells() != nil }, Run: crop(ed.Art.CropToSelection),
		},
	)
}
