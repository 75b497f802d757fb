package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/play"
)

// tabs is what the window keeps of the open scenes.
type tabs struct {
	strip
	// shownGame is that of the tab that was in front in the last frame.
	shownGame *play.Game
	shownTab  int
	// inGameView holds, by serial, the tabs that were left looking through the game's camera.
	inGameView map[int]bool
}

func (s *Shell) addTabs() {
	ed := s.Editor
	s.inGameView = map[int]bool{}
	imgui.CurrentContext().SetConfigNavWindowingKeyNext(0) // Else Ctrl+Tab goes round ImGui's windows.
	imgui.CurrentContext().SetConfigNavWindowingKeyPrev(0)
	several := func() bool { return len(ed.Tabs()) > 1 }
	along := func(by int) int { return (ed.TabIndex() + by + len(ed.Tabs())) % len(ed.Tabs()) }
	s.Actions.Add("Tabs",
		keymap.Action{Name: "Next Tab", Help: "Brings the scene on the right to the front.", Keys: []string{"Ctrl+Tab", "Ctrl+PageDown"}, Enabled: several, Run: func() error { return ed.ShowTab(along(1)) }},
		keymap.Action{Name: "Previous Tab", Help: "Brings the scene on the left to the front.", Keys: []string{"Ctrl+Shift+Tab", "Ctrl+PageUp"}, Enabled: several, Run: func() error { return ed.ShowTab(along(-1)) }},
		keymap.Action{Name: "Move Tab Right", Help: "Or drag the tab.", Keys: []string{"Ctrl+Shift+PageDown"}, Enabled: several, Run: func() error { return ed.MoveTab(ed.TabIndex(), along(1)) }},
		keymap.Action{Name: "Move Tab Left", Help: "Or drag the tab.", Keys: []string{"Ctrl+Shift+PageUp"}, Enabled: several, Run: func() error { return ed.MoveTab(ed.TabIndex(), along(-1)) }},
		keymap.Action{Name: "Close Tab", Help: "Closes the scene in front. So does a middle click on its tab.", Keys: []string{"Ctrl+W"}, Run: keymap.Do(func() { s.closeTab(ed.Front()) })},
		keymap.Action{
			Name: "Save All", Help: "Saves every scene that has changes.", Keys: []string{"Ctrl+Alt+S"}, Run: keymap.Do(s.saveAll),
			Enabled: func() bool { return slices.ContainsFunc(ed.Tabs(), (*editor.Tab).Modified) },
		},
	)
}

func (s *Shell) tabMenu() {
	menu("Tabs", func() { s.items("Next Tab", "Previous Tab", "Move Tab Right", "Move Tab Left") })
	s.items("Close Tab")
}

// followTab catches up with a change of tab, whether the user, a script or an agent made it.
func (s *Shell) followTab() {
	now := s.Editor.Front().Serial()
	if now == s.shownTab {
		return
	}
	s.Report(s.buttons.Release(s.shownGame)) // The game that leaves the front will not hear its keys go up.
	s.inGameView[s.shownTab] = s.view.ShowGame
	s.shownTab, s.shownGame, s.view.ShowGame = now, s.Editor.Game, s.inGameView[now]
}

// turnTo brings a tab to the front, and says whether it is still open and could come.
func (s *Shell) turnTo(tab *editor.Tab) bool {
	at := slices.Index(s.Editor.Tabs(), tab)
	defer s.followTab()
	return at >= 0 && !s.Report(s.Editor.ShowTab(at))
}

// closeTab asks first about changes that are not saved.
func (s *Shell) closeTab(tab *editor.Tab) {
	was, last := s.Editor.Front(), len(s.Editor.Tabs()) == 1
	if !s.turnTo(tab) {
		return
	}
	s.leave(func() {
		if last {
			s.Editor.Scene.Dir = s.workingDir()
		}
		if !s.Report(s.Editor.CloseTab(true)) {
			s.turnTo(was)
			s.showStart = last
		}
	})
}

// eachUnsaved brings each tab with changes to the front for something that may ask, and may never go on.
func (s *Shell) eachUnsaved(tabs []*editor.Tab, visit func(next func()), then func()) {
	switch at := slices.IndexFunc(tabs, (*editor.Tab).Modified); {
	case at < 0:
		then()
	case s.turnTo(tabs[at]):
		visit(func() { s.eachUnsaved(tabs[at+1:], visit, then) })
	}
}

func (s *Shell) saveAll() {
	was := s.Editor.Front()
	s.eachUnsaved(s.Editor.Tabs(), func(next func()) { s.stop(func() { s.save(next) }) }, func() { s.turnTo(was) })
}

// quit closes nothing until every question is answered, so that Cancel leaves all as it was.
func (s *Shell) quit() {
	s.showStart = false
	s.eachUnsaved(s.Editor.Tabs(), s.leave, func() { s.quitting = true })
}
