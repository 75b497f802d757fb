package shell

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette"
	"tilewright/ui"
)

// dockSide is the place at which a panel is docked in the default layout.
type dockSide int

// The columns at the left and the right each have a panel over another. The bottom is under the Scene view.
const (
	left dockSide = iota
	right
	topLeft
	topRight
	bottom
	sideCount
)

// dockedPanel is a panel in the dock. It is open unless the user hid it, and shown if it is also in front.
type dockedPanel struct {
	name        string
	side        dockSide
	panel       ui.Panel
	open, shown bool
	// node is the dock node that the panel was last drawn in, or 0.
	node imgui.ID
}

type layout struct {
	docked []*dockedPanel
	// floating are drawn in every frame, after the Scene view. Each opens its own window, or none.
	floating []ui.Panel
	// rearrange restores the default layout in the next frame. focus names a panel to open and bring to the front.
	rearrange bool
	focus     string
	// toRaise names the panels that get the focus next, one in each frame.
	toRaise []string
	hider   panelHider
}

// dock adds a panel with a default place. The first in each place starts in front. The panel gets a line in the View
// menu and an action of its name, so it must be added before the actions are.
func (l *layout) dock(name string, where dockSide, panel ui.Panel) {
	l.docked = append(l.docked, &dockedPanel{name: name, side: where, panel: panel, open: true})
}

func (l *layout) float(windows ...ui.Panel) { l.floating = append(l.floating, windows...) }

// cornerWindowLift is how far a corner window stays above the bottom of the editor's, to clear the status bar.
const cornerWindowLift = 36

// drawInCorner draws a narrow window at the bottom right. when says how often it is put back there.
func drawInCorner(window *ui.Floating, title string, when imgui.Cond, contents func()) {
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.Pos().Add(screen.Size()).Sub(ui.PxV(12, cornerWindowLift)), when, ui.V(1, 1))
	imgui.SetNextWindowSize(ui.V(ui.Px(300), 0))
	window.DrawWindow(title, imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoFocusOnAppearing, contents)
}

func (l *layout) shown(name string) bool {
	return slices.ContainsFunc(l.docked, func(d *dockedPanel) bool { return d.name == name && d.shown })
}

// toggle brings a panel to the front, or closes it if it is there. The panels under the Scene view close together, to
// give their room back to the map.
func (l *layout) toggle(d *dockedPanel) {
	if !d.shown {
		l.focus = d.name
		return
	}
	for _, other := range l.docked {
		if other == d || d.side == bottom && other.side == bottom && d.node != 0 && other.node == d.node {
			other.open = false
		}
	}
}

// arrange makes the default layout. At 1280×720 its columns leave the map half of the window, as long as the panels
// under the Scene view are closed, so those start open only in a taller window.
func (l *layout) arrange(space imgui.ID, size imgui.Vec2) {
	imgui.InternalDockBuilderRemoveNode(space)
	imgui.InternalDockBuilderAddNodeV(space, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(space, size)
	leftWidth := min(max(size.X*.16, ui.Px(243)), ui.Px(340), size.X*.28)
	rightWidth := min(max(size.X*.19, ui.Px(280)), ui.Px(380), size.X*.3)
	var nodes [sideCount]imgui.ID
	middle := space
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirRight, rightWidth/size.X, &nodes[right], &middle)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirLeft, leftWidth/(size.X-rightWidth), &nodes[left], &middle)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirDown, min(ui.Px(176)/size.Y, .35), &nodes[bottom], &middle)
	imgui.InternalDockBuilderSplitNode(nodes[left], imgui.DirUp, .66, &nodes[topLeft], &nodes[left])
	imgui.InternalDockBuilderSplitNode(nodes[right], imgui.DirUp, min(max(ui.Px(175)/size.Y, .22), .4), &nodes[topRight], &nodes[right])
	for _, d := range l.docked {
		imgui.InternalDockBuilderDockWindow(d.name, nodes[d.side])
		d.open = d.side != bottom || size.Y >= ui.Px(860)
	}
	l.raiseFirsts()
	imgui.InternalDockBuilderFinish(space)
}

// raiseFirsts brings the first panel in each place to the front.
func (l *layout) raiseFirsts() {
	l.toRaise = nil
	var raised [sideCount]bool
	for _, d := range l.docked {
		if d.open && !raised[d.side] {
			raised[d.side], l.toRaise = true, append(l.toRaise, d.name)
		}
	}
}

// dockNewPanels docks each panel that the saved layout does not know behind one that shares its place or, failing that,
// its column.
func (l *layout) dockNewPanels() {
	var nodes [sideCount]imgui.ID
	var unknown []*dockedPanel
	for _, d := range l.docked {
		if saved := imgui.InternalFindWindowSettingsByID(imgui.InternalImHashStr(d.name)); saved.CData != nil {
			nodes[d.side] = cmp.Or(nodes[d.side], saved.DockId())
		} else {
			unknown = append(unknown, d)
		}
	}
	nodes[topLeft], nodes[topRight] = cmp.Or(nodes[topLeft], nodes[left]), cmp.Or(nodes[topRight], nodes[right])
	for _, d := range unknown {
		imgui.InternalDockBuilderDockWindow(d.name, nodes[d.side])
	}
	if len(unknown) > 0 {
		l.raiseFirsts()
		l.toRaise = slices.DeleteFunc(l.toRaise, func(name string) bool {
			return slices.ContainsFunc(unknown, func(d *dockedPanel) bool { return d.name == name })
		})
	}
}

func (s *Shell) drawPanels() {
	if s.focus == "" && len(s.toRaise) > 0 { // ImGui raises only the one that has the focus when a frame starts.
		s.focus, s.toRaise = s.toRaise[0], s.toRaise[1:]
	}
	focus := s.focus
	s.focus = ""
	for _, d := range s.docked {
		d.open = d.open || d.name == focus
		d.shown = d.open
		if !d.open {
			continue
		}
		imgui.SetNextWindowSizeV(ui.PxV(280, 440), imgui.CondFirstUseEver)
		d.shown = imgui.BeginV(d.name, nil, imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing)
		ui.Observe(d.name + " panel")
		if d.shown {
			d.panel.Draw(s.Context)
		}
		d.node = imgui.WindowDockID()
		ui.KeepOnScreen()
		imgui.End()
	}
	if focus != "" {
		imgui.SetWindowFocusStr(focus)
		s.Wake()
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
	} else if s.frames == 1 {
		s.dockNewPanels()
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
		s.view.PaletteElsewhere = s.shown(palette.Title)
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
