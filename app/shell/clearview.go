package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
)

const clearViewAction = "Hide All Panels"

// clearView gives the Scene view the whole window.
type clearView struct {
	// hidden are the panels that it closed, and front those of them that were in front.
	hidden []*docked
	front  []string
}

func (s *Shell) addClearView() {
	v := new(clearView)
	s.float(v)
	s.Actions.Add("View", keymap.Action{
		Name: clearViewAction, Help: "Gives the map the whole window, or brings the panels back.", Keys: []string{"Tab"},
		Enabled: func() bool { return !s.view.ShowGame || !s.Editor.Game.Playing() }, // Tab may open the game's own map editor.
		Checked: v.on, Run: keymap.Do(func() { v.toggle(&s.layout) }),
	})
}

func (v *clearView) on() bool {
	return slices.ContainsFunc(v.hidden, func(d *docked) bool { return !d.open })
}

func (v *clearView) toggle(l *layout) {
	if v.on() {
		for _, d := range v.hidden {
			d.open = true
		}
		l.raising, *v = v.front, clearView{}
		return
	}
	*v = clearView{}
	for _, d := range l.docked {
		if d.shown {
			v.front = append(v.front, d.name)
		}
		if d.open {
			v.hidden, d.open = append(v.hidden, d), false
		}
	}
}

// Draw keeps Tab from also going to a panel's first text box. Between text boxes and in dialogs it still does.
func (*clearView) Draw(*ui.Context) {
	if !imgui.CurrentIO().WantTextInput() && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		imgui.InternalSetKeyOwner(imgui.KeyTab, imgui.IDStr(clearViewAction))
	}
}
