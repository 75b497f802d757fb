package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
)

const hidePanelsAction = "Hide All Panels"

// panelHider hides all docked panels to give the Scene view the whole window, and brings them back.
type panelHider struct {
	// hidden are the panels that were closed. front names those that were in front in their dock.
	hidden []*dockedPanel
	front  []string
}

func (s *Shell) addPanelHider() {
	v := &s.hider
	s.float(v)
	s.Actions.Add("View", keymap.Action{
		Name: hidePanelsAction, Help: "Gives the map the whole window, or brings the panels back.", Keys: []string{"Tab"},
		Enabled: func() bool { return !s.view.ShowGame || !s.Editor.Game.Playing() }, // Tab may open the game's own map editor.
		Checked: v.on, Run: keymap.Do(func() { v.toggle(&s.layout) }),
	})
}

func (v *panelHider) on() bool {
	return slices.ContainsFunc(v.hidden, func(d *dockedPanel) bool { return !d.open })
}

func (v *panelHider) toggle(l *layout) {
	if v.on() {
		for _, d := range v.hidden {
			d.open = true
		}
		l.toRaise, *v = v.front, panelHider{}
		return
	}
	*v = panelHider{}
	for _, d := range l.docked {
		if d.shown {
			v.front = append(v.front, d.name)
		}
		if d.open {
			v.hidden, d.open = append(v.hidden, d), false
		}
	}
}

// Draw draws nothing. It claims the Tab key, which ImGui would otherwise also use to focus a panel's first text box.
// Tab still moves between text boxes and in dialogs.
func (*panelHider) Draw(*ui.Context) {
	if !imgui.CurrentIO().WantTextInput() && !ui.PopupOpen() {
		imgui.InternalSetKeyOwner(imgui.KeyTab, imgui.IDStr(hidePanelsAction))
	}
}
