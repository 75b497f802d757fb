package shell

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/format"
	"tilewright/world/play"
)

// tabs holds the window's own state for the open scenes.
type tabs struct {
	tabStrip
	// shownGame and shownTab are the game and the serial number of the tab that was in front in the last frame.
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
		keymap.Action{Name: "Next Tab", Help: "Switches to the next tab on the right.", Keys: []string{"Ctrl+Tab", "Ctrl+PageDown"}, Enabled: several, Run: func() error { return ed.ShowTab(along(1)) }},
		keymap.Action{Name: "Previous Tab", Help: "Switches to the next tab on the left.", Keys: []string{"Ctrl+Shift+Tab", "Ctrl+PageUp"}, Enabled: several, Run: func() error { return ed.ShowTab(along(-1)) }},
		keymap.Action{Name: "Move Tab Right", Help: "Moves this tab along the row of tabs. You can also drag it.", Keys: []string{"Ctrl+Shift+PageDown"}, Enabled: several, Run: func() error { return ed.MoveTab(ed.TabIndex(), along(1)) }},
		keymap.Action{Name: "Move Tab Left", Help: "Moves this tab along the row of tabs. You can also drag it.", Keys: []string{"Ctrl+Shift+PageUp"}, Enabled: several, Run: func() error { return ed.MoveTab(ed.TabIndex(), along(-1)) }},
		keymap.Action{Name: "Close Tab", Help: "Closes the current scene. You can also middle-click its tab.", Keys: []string{"Ctrl+W"}, Run: keymap.Do(func() { s.closeTab(ed.Front()) })},
		keymap.Action{
			Name: "Save All", Help: "Saves every scene that has changes.", Keys: []string{"Ctrl+Alt+S"}, Run: keymap.Do(s.saveAll),
			Enabled: func() bool { return slices.ContainsFunc(ed.Tabs(), (*editor.Tab).Modified) },
		},
	)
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

// switchToTab brings a tab to the front. It returns false if the tab has been closed or cannot be shown.
func (s *Shell) switchToTab(tab *editor.Tab) bool {
	at := slices.Index(s.Editor.Tabs(), tab)
	defer s.followTab()
	return at >= 0 && !s.Report(s.Editor.ShowTab(at))
}

// closeTab asks first about changes that are not saved.
func (s *Shell) closeTab(tab *editor.Tab) {
	was, last := s.Editor.Front(), len(s.Editor.Tabs()) == 1
	if !s.switchToTab(tab) {
		return
	}
	s.confirmClose(func() {
		if last {
			s.Editor.Scene.Dir = s.workingDir()
		}
		if !s.Report(s.Editor.CloseTab(true)) {
			s.switchToTab(was)
			s.showStart = last
		}
	})
}

// eachUnsaved brings each tab with unsaved changes to the front and calls visit, which calls next to go on. If the
// user cancels, visit never calls next and then is not called.
func (s *Shell) eachUnsaved(tabs []*editor.Tab, visit func(next func()), then func()) {
	switch at := slices.IndexFunc(tabs, (*editor.Tab).Modified); {
	case at < 0:
		then()
	case s.switchToTab(tabs[at]):
		visit(func() { s.eachUnsaved(tabs[at+1:], visit, then) })
	}
}

func (s *Shell) saveAll() {
	was := s.Editor.Front()
	s.eachUnsaved(s.Editor.Tabs(), func(next func()) { s.stopPlay(func() { s.save(next) }) }, func() { s.switchToTab(was) })
}

// quit closes nothing until every question is answered, so that Cancel leaves all as it was.
func (s *Shell) quit() {
	s.showStart = false
	s.eachUnsaved(s.Editor.Tabs(), s.confirmClose, func() { s.quitting = true })
}

// tabStrip is the row of tabs above the Scene view. ImGui's own tab bar is not used, because it would keep a second
// copy of the tabs' order and would read ## in their names.
type tabStrip struct {
	scroll float32
	// scrolledTo holds the serial number and index of the tab that was last scrolled into view, and the strip's width
	// at the time.
	scrolledTo [3]int
	// pressedCross means that the last press on a tab was on its cross.
	pressedCross bool
}

func stripHeight() float32 { return imgui.FrameHeight() + ui.Px(4) }

// captions returns each tab's caption. Files with the same name are told apart by their folders, and untitled scenes
// by a number.
func captions(tabs []*editor.Tab) []string {
	all, uses := make([]string, len(tabs)), map[string]int{}
	for i, tab := range tabs {
		all[i] = strings.TrimSuffix(tab.Title(), format.SceneExtension)
		uses[all[i]]++
	}
	for i, tab := range tabs {
		if uses[all[i]] > 1 && tab.Path() != "" {
			all[i] += " · " + filepath.Base(filepath.Dir(tab.Path()))
		} else if uses[all[i]] > 1 {
			all[i] += fmt.Sprint(" ", 1+untitledBefore(tabs, tab))
		}
	}
	return all
}

func untitledBefore(tabs []*editor.Tab, tab *editor.Tab) (count int) {
	for _, other := range tabs {
		if other.Path() == "" && other.Serial() < tab.Serial() {
			count++
		}
	}
	return count
}

// tabEdges returns the x at which each tab starts, followed by the x at which the last tab ends. When room is short,
// the widest tabs shrink first.
func tabEdges(names []string, room float32) []float32 {
	at := make([]float32, len(names)+1)
	for widest := ui.Px(220); ; widest -= ui.Px(10) {
		for i, name := range names {
			at[i+1] = at[i] + min(max(float32(int(ui.TextSize(name).X))+ui.Px(54), ui.Px(90)), widest)
		}
		if at[len(names)] <= room || widest <= ui.Px(110) {
			return at
		}
	}
}

func (s *Shell) drawStrip(low imgui.Vec2, width float32) {
	ui.BeginTransparent("Open Scenes", low, ui.V(width, stripHeight()), imgui.WindowFlagsNoSavedSettings)
	defer imgui.End()
	all, front, button := s.Editor.Tabs(), s.Editor.TabIndex(), imgui.FrameHeight()+ui.Px(6)
	names, room := captions(all), max(width-2*button, 1)
	at := tabEdges(names, room)
	if now := [3]int{all[front].Serial(), front, int(room)}; now != s.scrolledTo {
		s.scrolledTo, s.scroll = now, min(max(s.scroll, at[front+1]-room), at[front])
	}
	if io := imgui.CurrentIO(); imgui.IsWindowHovered() {
		s.scroll -= (io.MouseWheel() + io.MouseWheelH()) * ui.Px(60)
	}
	s.scroll = max(min(s.scroll, at[len(all)]-room), 0)
	imgui.PushClipRect(low, low.Add(ui.V(room, stripHeight())), true)
	for i, tab := range all {
		imgui.SetCursorScreenPos(low.Add(ui.V(at[i]-s.scroll, 0)))
		if s.drawTab(tab, names[i], at[i+1]-at[i]) {
			s.dragTab(i, at, imgui.MousePos().X-low.X+s.scroll)
		}
	}
	imgui.PopClipRect()
	imgui.WindowDrawList().AddRectFilled(low.Add(ui.V(0, stripHeight()-ui.Px(1))), low.Add(ui.V(width, stripHeight())), ui.Outline.U32())
	imgui.SetCursorScreenPos(low.Add(ui.V(min(at[len(all)], room)+ui.Px(2), ui.Px(2))))
	s.ActionButton("New Map", ui.PlusIcon)
	if at[len(all)] > room {
		s.tabList(names)
	}
}

// dragTab swaps a dragged tab with its neighbor only once the pointer would be over the tab in its new place.
// Otherwise tabs of unequal width would flicker.
func (s *Shell) dragTab(i int, at []float32, x float32) {
	switch width := at[i+1] - at[i]; {
	case i > 0 && x < min(at[i], at[i-1]+width):
		s.Report(s.Editor.MoveTab(i, i-1))
	case i+2 < len(at) && x > max(at[i+1], at[i+2]-width):
		s.Report(s.Editor.MoveTab(i, i+1))
	}
}

// drawTab draws one tab, and reports whether it is being dragged.
func (s *Shell) drawTab(tab *editor.Tab, name string, width float32) (dragged bool) {
	imgui.PushIDInt(int32(tab.Serial()))
	defer imgui.PopID()
	released := imgui.InvisibleButtonV("tab", ui.V(width, stripHeight()), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonMiddle)
	low, high, middle, list := imgui.ItemRectMin(), imgui.ItemRectMax(), ui.ItemCenter().Y, imgui.WindowDrawList()
	cross, hovered := ui.V(high.X-ui.Px(14), middle), imgui.IsItemHovered()
	onCross := func(at imgui.Vec2) bool { return at.X >= cross.X-ui.Px(10) && at.X <= high.X }
	ui.Observe("tab " + name)
	ui.ObserveBox("close "+name, cross.Sub(ui.PxV(8, 8)), cross.Add(ui.PxV(8, 8)))
	if hovered && onCross(imgui.MousePos()) {
		ui.Tooltip("Closes the scene.", s.Actions.Named("Close Tab").Shortcut())
	} else {
		ui.Tooltip(cmp.Or(tab.Path(), "This scene has no file yet."), s.Actions.Named("Next Tab").Shortcut())
	}
	if imgui.IsItemActivated() {
		s.pressedCross = onCross(imgui.MousePos())
		if !s.pressedCross && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			s.switchToTab(tab)
		}
	}
	ink, tint := ui.DimInk, ui.DimInk
	if tab == s.Editor.Front() {
		ink, tint = ui.Ink, ui.Accent
		list.AddRectFilledV(low, high, ui.Raised.U32(), ui.Px(4), imgui.DrawFlagsRoundCornersTop)
	} else if hovered {
		list.AddRectFilledV(low, high, ui.Surface.U32(), ui.Px(4), imgui.DrawFlagsRoundCornersTop)
	}
	icon := ui.MapIcon
	if tab.Playing() {
		icon, tint = ui.PlayIcon, ui.Success
	}
	if tab.Playing() && tab != s.Editor.Front() {
		icon, tint = ui.PauseIcon, ui.Caution
	}
	icon.Draw(ui.V(low.X+ui.Px(15), middle), ui.Px(13), tint)
	ui.DrawText(ui.V(low.X+ui.Px(27), middle), ink, ui.Shortened(name, width-ui.Px(51)))
	switch {
	case hovered && onCross(imgui.MousePos()):
		list.AddRectFilledV(cross.Sub(ui.PxV(8, 8)), cross.Add(ui.PxV(8, 8)), ui.Hovered.U32(), ui.Px(4), 0)
		ui.CloseIcon.Draw(cross, ui.Px(13), ui.White)
	case tab.Modified():
		list.AddCircleFilled(cross, ui.Px(4), ink.U32())
		ui.Observe("unsaved " + name)
	case hovered || tab == s.Editor.Front():
		ui.CloseIcon.Draw(cross, ui.Px(13), ui.DimInk)
	}
	if released && (imgui.IsMouseReleased(imgui.MouseButtonMiddle) || s.pressedCross && onCross(imgui.MousePos())) {
		s.closeTab(tab)
	}
	return imgui.IsItemActive() && !s.pressedCross && imgui.IsMousePosValid() && imgui.IsMouseDragging(imgui.MouseButtonLeft)
}

// tabList offers the tabs that do not fit.
func (s *Shell) tabList(names []string) {
	imgui.SameLineV(0, 0)
	ui.DropdownButton("all tabs", ui.DownIcon, "Lists the open scenes.", func() {
		for i, tab := range s.Editor.Tabs() {
			if name := names[min(i, len(names)-1)]; ui.Row(fmt.Sprint(tab.Serial()), ui.MapIcon, name, tab == s.Editor.Front(), 0) {
				s.switchToTab(tab)
			}
		}
	})
}
