package shell

import (
	"tilewright/inspector"
	ruleswindow "tilewright/palette/rules"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

func (s *Shell) addRules() {
	window := new(ruleswindow.Window)
	s.float(window)
	s.Actions.Add("Art", keymap.Action{
		Name: ruleswindow.Title, Help: "Edits the rules that dress a map as it is painted.", Keys: []string{"Ctrl+R"},
		Checked: window.IsOpen, Run: keymap.Do(window.Toggle),
	})
	s.view.SideWindows = append(s.view.SideWindows, ruleswindow.Title)
}

// withRules gives the Inspector its ways to the Rules window.
func withRules(panel *inspector.Panel) *inspector.Panel {
	for _, t := range []*scene.Type{tilemap.Type, rules.Type} {
		extra := panel.Extras[t]
		before := extra.Settings
		extra.Settings = func(c *ui.Context, component scene.Component, toggle inspector.Toggle) {
			ruleswindow.Inspect(c, component)
			if before != nil {
				before(c, component, toggle)
			}
		}
		panel.Extras[t] = extra
	}
	return panel
}
