package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
)

// dockSide is the side of the window at which a panel is docked in the default layout.
type dockSide int

const (
	left dockSide = iota
	right
	bottom
)

// dockedPanel is a panel in the dock. It is open unless the user hid it, and shown if it is also in front.
type dockedPanel struct {
	name        string
	side        dockSide
	panel       ui.Panel
	open, shown bool
}

type layout struct {
	docked []*dockedPanel
	// floating are drawn in every frame, after the Scene view. Each opens its own window, or none.
	floating []ui.Panel
	// rearrange restores the default layout in the next frame. focus names a panel to bring to the front.
	rearrange bool
	focus     string
	// toRaise names the panels that get the focus next, one in each frame.
	toRaise []string
}

func (l *layout) dock(name string, where dockSide, panel ui.Panel) {
	l.docked = append(l.docked, &dockedPanel{name: name, side: where, panel: panel, open: true})
}

func (l *layout) float(windows ...ui.Panel) { l.floating = append(l.floating, windows...) }

func (l *layout) shown(name string) bool {
	return slices.ContainsFunc(l.docked, func(d *dockedPanel) bool { return d.name == name && d.shown })
}

func (l *layout) arrange(space imgui.ID, size imgui.Vec2) {
	imgui.InternalDockBuilderRemoveNode(space)
	imgui.InternalDockBuilderAddNodeV(space, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(space, size)
	var nodes [3]imgui.ID
	middle, inspector := space, min(max(size.X*.2, ui.Px(300)), ui.Px(360), size.X/3)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirRight, inspector/size.X, &nodes[right], &middle)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirDown, min(max(ui.Px(166)/size.Y, .22), .35), &nodes[bottom], &middle)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirLeft, min(max(size.X*.14, ui.Px(190)), ui.Px(260), size.X/5)/(size.X-inspector), &nodes[left], &middle)
	for _, d := range l.docked {
		imgui.InternalDockBuilderDockWindow(d.name, nodes[d.side])
		d.open = true
	}
	l.raiseFirsts()
	imgui.InternalDockBuilderFinish(space)
}

// raiseFirsts brings the first panel in each place to the front.
func (l *layout) raiseFirsts() {
	l.toRaise = nil
	var raised [3]bool
	for _, d := range l.docked {
		if !raised[d.side] {
			raised[d.side], l.toRaise = true, append(l.toRaise, d.name)
		}
	}
}

// drawPanels draws the docked panels. A panel that the saved layout does not know is docked behind the first panel on
// its side.
func (s *Shell) drawPanels() {
	var nodes [3]imgui.ID
	for _, d := range s.docked {
		d.shown = d.open
		if !d.open {
			continue
		}
		if s.frames == 1 && nodes[d.side] != 0 && !strings.Contains(s.settings.Layout, "[Window]["+d.name+"]") {
			imgui.SetNextWindowDockIDV(nodes[d.side], imgui.CondFirstUseEver)
			s.raiseFirsts()
		}
		d.shown = imgui.BeginV(d.name, nil, imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing)
		if d.shown {
			d.panel.Draw(s.Context)
		}
		nodes[d.side] = cmp.Or(nodes[d.side], imgui.WindowDockID())
		imgui.End()
	}
	if s.focus == "" && len(s.toRaise) > 0 { // ImGui raises only the one that has the focus when a frame starts.
		s.focus, s.toRaise = s.toRaise[0], s.toRaise[1:]
		s.Wake()
	}
	if s.focus != "" {
		imgui.SetWindowFocusStr(s.focus)
		s.focus = ""
	}
}

func (s *Shell) drawInterface() {
	s.menuBar()
	s.statusBar()
	const space imgui.ID = 0x71135
	viewport := imgui.MainViewport()
	if s.rearrange || imgui.InternalDockBuilderGetNode(space).CData == nil {
		s.rearrange = false
		s.arrange(space, viewport.WorkSize())
	}
	imgui.PushStyleColorVec4(imgui.ColWindowBg, imgui.Vec4{}) // The window is cleared to the backdrop already.
	imgui.PushStyleColorVec4(imgui.ColBorder, ui.Backdrop.Vec())
	imgui.DockSpaceOverViewportV(space, viewport, imgui.DockNodeFlagsPassthruCentralNode|imgui.DockNodeFlagsNoDockingOverCentralNode, new(imgui.WindowClass))
	imgui.PopStyleColorV(2)
	s.drawPanels()
	// Last, so that it shows what the panels changed in this frame.
	if middle := imgui.InternalDockBuilderGetCentralNode(space); middle.CData != nil && s.frames > 1 {
		under := ui.V(0, stripHeight())
		s.drawStrip(middle.Pos(), middle.Size().X)
		s.followTab()
		s.view.Draw(s.Context, middle.Pos().Add(under), middle.Size().Sub(under))
	}
	s.takeDropped()
	for _, window := range s.floating {
		window.Draw(s.Context)
	}
	s.dialogs()
	if imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && !imgui.CurrentIO().WantTextInput() {
		imgui.InternalClosePopupsExceptModals() // ImGui does so only with keyboard navigation on.
	}
	s.updateTitle()
}

const hidePanelsAction = "Hide All Panels"

// panelHider hides all docked panels to give the Scene view the whole window, and brings them back.
type panelHider struct {
	// hidden are the panels that were closed. front names those that were in front in their dock.
	hidden []*dockedPanel
	front  []string
}

func (s *Shell) addPanelHider() {
	v := new(panelHider)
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
