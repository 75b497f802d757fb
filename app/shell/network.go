package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/bindings"
	"tilewright/app/network"
	"tilewright/app/runtime"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/ui/keymap"
	"tilewright/world/play"
)

// networking holds the Host and Join dialogs, and the window that shows the state of a network game.
type networking struct {
	shell *Shell
	// hosting and joining say which dialog is open.
	hosting, joining bool
	ui.Floating
	// everywhere makes the host listen on every network interface, instead of on this machine only.
	everywhere          bool
	port, address, code string
	delay               int32
	err                 error
	// games are the network games of every tab.
	games []*play.Game
}

func (s *Shell) inNetworkGame() bool { return s.Editor.Game.Link() != nil }

func (s *Shell) addNetwork() {
	w := &s.network
	w.shell, w.port, w.address = s, network.DefaultPort, "127.0.0.1:"+network.DefaultPort
	alone := func() bool { return !s.inNetworkGame() }
	s.Actions.Add("Game",
		keymap.Action{Name: "Host…", Help: "Plays this scene, and lets up to seven others join.", Enabled: alone, Run: keymap.Do(func() {
			w.hosting, w.err, w.delay = true, nil, int32(bindings.Network(s.Editor).Delay())
		})},
		keymap.Action{Name: "Join…", Help: "Joins a game of this scene that someone else is hosting.", Enabled: alone, Run: keymap.Do(func() { w.joining, w.err = true, nil })},
		keymap.Action{Name: "Leave", Help: "Leaves the network game and keeps playing alone. If the host leaves, it ends for everyone.", Enabled: s.inNetworkGame, Run: keymap.Do(func() {
			bindings.Network(s.Editor).Leave()
			w.Visible = false
		})},
		keymap.Action{
			Name: "Network Window", Help: "Shows the address, the code and the players.", Run: keymap.Do(func() { w.Visible = !w.Visible }),
			Enabled: func() bool { return bindings.Network(s.Editor).Status() != "" }, Checked: func() bool { return w.Visible },
		},
	)
	s.addToMenu("Game", func() { s.ActionItems("Host…", "Join…", "Leave", "Network Window") })
	s.float(w)
}

// advanceBackgroundGames keeps the network games of other tabs running, because their other players would otherwise
// have to wait.
func (w *networking) advanceBackgroundGames(elapsed time.Duration) {
	s := w.shell
	if s.inNetworkGame() && !slices.Contains(w.games, s.Editor.Game) {
		w.Visible, s.view.ShowGame, s.focus = true, true, "Scene"
	}
	if len(w.games) > 0 && !s.Editor.Game.Playing() {
		w.Visible = false // Stop ended it.
	}
	w.games = w.games[:0]
	for _, tab := range s.Editor.Tabs() {
		if g := tab.Game(); g.Link() != nil {
			w.games = append(w.games, g)
		}
	}
	for _, g := range w.games {
		if g != s.Editor.Game {
			_, err := g.Advance(elapsed)
			s.Report(err)
			s.Wake()
		}
	}
}

// waitForDesktop calls something that the desktop may hold up. Meanwhile network games go on, unless a task has the editor.
func (s *Shell) waitForDesktop(wait func()) {
	if len(s.network.games) == 0 || s.inTask {
		wait()
		return
	}
	runtime.KeepUp(wait, func() {
		elapsed := time.Since(s.lastFrame)
		s.lastFrame = s.lastFrame.Add(elapsed)
		for _, g := range s.network.games {
			_, err := g.Advance(elapsed)
			s.Report(err)
		}
		s.speaker.Follow(s.Editor.Game)
	})
}

// queueSnapshotTasks queues the writing and reading of network snapshots as tasks, so that a slow one shows progress.
func (w *networking) queueSnapshotTasks() {
	for _, g := range w.games {
		if pending := network.PendingTask(g); pending != nil {
			w.shell.queue(task{title: pending.Title, then: func(error) {}, work: func(ctx context.Context) error {
				pending.Do(ctx)
				return nil
			}})
		}
	}
}

// Draw draws the dialogs and the status window, if they are open.
func (w *networking) Draw(c *ui.Context) {
	w.queueSnapshotTasks()
	n := bindings.Network(c.Editor)
	ui.Modal("Host a network game", &w.hosting, ui.Px(440), func() { w.hostDialog(n) })
	ui.Modal("Join a network game", &w.joining, ui.Px(440), func() { w.joinDialog(n) })
	if !w.Visible || n.Status() == "" {
		return
	}
	drawInCorner(&w.Floating, "Network", imgui.CondAppearing, func() {
		w.status(c, n)
		// It grows downward as players come, so keep its bottom edge on the screen.
		if over := imgui.WindowPos().Y + imgui.WindowHeight() - (imgui.MainViewport().Size().Y - ui.Px(cornerWindowLift)); over > 0 && !imgui.IsAnyMouseDown() {
			imgui.SetWindowPosVec2(imgui.WindowPos().Sub(ui.V(0, over)))
		}
	})
}

// labelled draws a row's label, and makes the next item fill the rest of the row.
func labelled(label string) {
	ui.RowText(ui.DimInk, label)
	imgui.SameLineV(ui.Px(96), 0)
	imgui.SetNextItemWidth(-1)
}

func textRow(label, hint string, text *string) {
	labelled(label)
	form.TextBox(label, hint, text, -1, 0)
}

func (w *networking) hostDialog(n network.Network) {
	ui.Wrapped(ui.DimInk, "Each player needs the same scene and files, this machine's address and the code that you will be given.")
	imgui.Spacing()
	reach := 0
	if w.everywhere {
		reach = 1
	}
	labelled("Open to")
	if chosen := ui.Combo("Open to", []string{"This machine only", "Any machine that can reach this one"}, reach, imgui.ContentRegionAvail().X); chosen >= 0 {
		w.everywhere = chosen == 1
	}
	textRow("Port", network.DefaultPort, &w.port)
	labelled("Input delay")
	imgui.SliderIntV("##delay", &w.delay, 0, 15, "%d steps", imgui.SliderFlagsAlwaysClamp)
	ui.Tooltip("How long a key press waits before it takes effect, in sixtieths of a second. A longer delay makes the game jump less on a slow network.", "")
	w.dialogButtons(&w.hosting, "Host", "Starting to host", func() error {
		if err := n.SetDelay(int(w.delay)); err != nil {
			return err
		}
		if w.everywhere {
			return n.Host("0.0.0.0:" + w.port)
		}
		return n.Host(":" + w.port)
	})
}

func (w *networking) joinDialog(n network.Network) {
	ui.Wrapped(ui.DimInk, "The host must be playing the scene that is open here, with the same files.")
	imgui.Spacing()
	textRow("Address", "192.168.1.20:"+network.DefaultPort, &w.address)
	ui.FocusOnAppear()
	textRow("Code", "As the host's game shows it", &w.code)
	w.dialogButtons(&w.joining, "Join", "Reading the game's files", func() error { return n.BeginJoin(w.address, w.code, 0) })
}

// dialogButtons draws a dialog's buttons. The primary button closes the dialog and queues the work. If the work fails, the
// dialog opens again with the error.
func (w *networking) dialogButtons(open *bool, label, title string, work func() error) {
	if w.err != nil {
		ui.Wrapped(ui.Danger, w.err.Error())
	}
	if ui.Confirm(open, label) {
		*open = false
		w.shell.queue(task{title: title, work: w.shell.onScene(work), then: func(err error) { w.err, *open = err, err != nil }})
	}
}

func copyRow(label, text string) {
	labelled(label)
	ui.PushFont(ui.Mono, .9)
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Shortened(text, imgui.ContentRegionAvail().X-imgui.FrameHeight()))
	imgui.PopFont()
	imgui.SameLineV(imgui.WindowWidth()-ui.Px(12)-imgui.FrameHeight(), 0)
	if ui.IconButton("Copy "+label, ui.CopyIcon, false, "Copies it, to send to another player.") {
		imgui.SetClipboardText(text)
	}
}

func (w *networking) status(c *ui.Context, n network.Network) {
	if n.Active() {
		copyRow("Address", n.Address())
		copyRow("Code", n.Code())
		imgui.Separator()
		for _, peer := range n.Peers() {
			peerRow(peer, peer.Player == n.Player())
		}
		labelled("Rollbacks")
		ui.Text(fmt.Sprint(n.Rollbacks()))
		ui.Tooltip("How often this game guessed another player's input wrong, and ran those steps again.", "")
		labelled("Game") // Always there, so that Leave stays put when the game has to wait.
		if doing := n.Activity(); doing != "" {
			ui.ColoredText(ui.Accent, ui.Shortened(doing, imgui.ContentRegionAvail().X))
		} else {
			ui.Text("running")
		}
	} else {
		ui.Wrapped(ui.Ink, n.Status())
	}
	if n.Mismatch() != "" {
		imgui.Separator()
		ui.Wrapped(ui.Danger, n.Mismatch())
	}
	if n.Active() {
		imgui.Spacing()
		if imgui.ButtonV("Leave", ui.V(-1, 0)) {
			c.Report(c.Actions.Named("Leave").Run())
		}
		ui.Observe("Leave game")
	}
}

func peerRow(peer network.Peer, local bool) {
	var state string
	switch {
	case peer.Player == 1:
		state = "host"
	case peer.Joining:
		state = "joining"
	}
	labelled(fmt.Sprint("Player ", peer.Player))
	ui.Text(cmp.Or(state, fmt.Sprint(peer.Ping.Milliseconds(), " ms")))
	ui.Observe(fmt.Sprint("Player ", peer.Player))
	if local {
		imgui.SameLine()
		ui.ColoredText(ui.Accent, "you")
	}
}
