package shell

import (
	"tilewright/palette/griff"
	"tilewright/ui/keymap"
)

const moveTilesAction = "Move Tiles in Sheet"

func (s *Shell) addGriff() {
	s.griff.Trail = s.platform.Trail
	s.griff.AddActions(s.Context)
	s.float(&s.griff)
	s.Actions.Add("Art", keymap.Action{
		Name: moveTilesAction, Help: "Drags tiles to other places on their sheet, with every map following.", Keys: []string{"Ctrl+Shift+M"},
		Run: keymap.Do(func() { s.tilesetWindow.OpenToArrange(s.Context) }),
	})
	s.view.SideWindows = append(s.view.SideWindows, griff.Title)
}
