package shell

import "tilewright/ui/keymap"

// addWorld adds File → New World, and the World menu's actions.
func (s *Shell) addWorld() {
	s.view.World.AddActions(s.Context)
	s.float(&s.view.World)
	s.Actions.Add("File", keymap.Action{
		Name: "New World", Help: "Starts a world of levels that lie side by side, in a new tab.", Keys: []string{"Ctrl+Alt+N"},
		Run: func() error {
			s.showStart, s.view.ShowGame = false, false
			return s.Editor.StartWorld(s.workingDir())
		},
	})
}
