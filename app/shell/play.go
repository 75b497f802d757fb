package shell

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/render"
	"tilewright/palette/ingame"
	"tilewright/ui"
	"tilewright/ui/devices"
	"tilewright/ui/keymap"
	"tilewright/world/game/body"
	"tilewright/world/game/scripting"
	"tilewright/world/game/travel"
	"tilewright/world/play"
	"tilewright/world/stage"
)

var speeds = []float64{.125, .25, .5, 1, 2, 4, 8, play.MaxSpeed}

func (s *Shell) gameHasKeys() bool {
	return s.view.ShowGame && s.Editor.Game.Playing() && !imgui.CurrentIO().WantTextInput()
}

func (s *Shell) advanceGame(elapsed time.Duration) {
	game := s.Editor.Game
	s.network.advanceBackgroundGames(elapsed)
	devices.PollGamepads(s.buttons.Set)
	s.buttons.BeginFrame()
	if !game.Playing() || game.Paused() {
		s.buttons.DropTaps()
		if s.buttons.Controlling() && !s.view.Hovered {
			game.Interrupt()
		}
		return
	}
	var err error
	if s.gameHasKeys() {
		stage.PointAt(game, s.view.Frame().View, s.view.Pointer)
		err = s.buttons.Advance(game, elapsed, s.countsInGame)
	} else {
		err = s.buttons.AdvanceUnfocused(game, elapsed)
	}
	if s.Report(err) {
		s.focus = "Console"
	}
	if game.Ended() {
		s.view.ShowGame = s.view.ShowGame && game.Playing() // The game has stopped itself, unless there are changes to ask about.
		s.stopPlay(func() {})
	}
}

// countsInGame reports whether a button is passed to the game. Clicks on panels and the letters of the editor's Ctrl
// shortcuts are not.
func (s *Shell) countsInGame(button string) bool {
	if !s.mapEditor.PassesToGame(button) {
		return false
	}
	if strings.HasPrefix(button, "Mouse ") {
		return s.view.Hovered
	}
	return !imgui.CurrentIO().KeyCtrl() || len(button) > 1
}

func (s *Shell) startPlay() error {
	s.Editor.SceneView.EndDrag()
	s.Report(s.Editor.World.LoadAll())
	s.Editor.UpdateJournals() // Catching up costs more during play.
	if why := body.Buried(s.Editor.Scene); why != "" {
		s.Editor.Log.Add(play.Warning, why)
	}
	err := s.Editor.Game.Start()
	if err != nil {
		s.focus = "Console"
		return err
	}
	s.view.ShowGame, s.focus = true, "Scene"
	return nil
}

// stopPlay ends play, asks whether to keep the changes made during play, and calls then unless the user cancels.
func (s *Shell) stopPlay(then func()) {
	game := s.Editor.Game
	finish := func(keep bool) func() {
		return func() {
			s.view.ShowGame = s.view.ShowGame && !game.Playing()
			s.Editor.SceneView.EndDrag()
			s.Report(game.Stop(keep))
			then()
		}
	}
	if game.OutsideChanges() == 0 {
		finish(false)()
		return
	}
	game.SetPaused(true)
	text := "You made changes while playing. Stopping puts the scene back as it was before you pressed Play. If you keep your changes, they are then applied to it as one undo step."
	if travel.VisitedOtherFiles(game) {
		text += " Changes to the other scenes that the game went to cannot be kept."
	}
	s.ask("Keep your changes?", text,
		ui.Answer{Label: "Discard", Then: finish(false)}, ui.Answer{Label: "Cancel"}, ui.Answer{Label: "Keep", Then: finish(true)})
}

func (s *Shell) stepSpeed(by int) func() error {
	return keymap.Do(func() {
		s.Editor.Game.Time.SetPreviewSpeed(ui.StepAlong(speeds, s.Editor.Game.Time.PreviewSpeed(), by))
	})
}

func (s *Shell) gameActions() {
	ed := s.Editor
	started := func() bool { return ed.Game.Playing() }
	alone := func() bool { return !s.inNetworkGame() } // One player may not pause or speed up a network game.
	s.Actions.Add("Game",
		keymap.Action{
			Name: "Play", Help: "Starts the game, or resumes it if it is paused.", Keys: []string{"F5"}, Enabled: alone,
			Checked: func() bool { return started() && !ed.Game.Paused() },
			Run: func() error {
				ed.Game.SetPaused(false)
				if started() {
					_, err := scripting.ReloadAll(ed.Game) // A rewind restores the scripts as they were then.
					return err
				}
				return s.startPlay()
			},
		},
		keymap.Action{
			Name: "Pause", Help: "Pauses the game, or resumes it.", Keys: []string{"F6"}, Enabled: func() bool { return started() && alone() },
			Checked: func() bool { return ed.Game.Paused() }, Run: keymap.Do(func() { ed.Game.SetPaused(!ed.Game.Paused()) }),
		},
		keymap.Action{Name: "Step", Help: "Runs one sixtieth of a second, and pauses.", Keys: []string{"F7"}, Repeats: true, Enabled: alone, Run: func() (err error) {
			if !started() {
				err = s.startPlay()
			}
			if err == nil && s.gameHasKeys() {
				err = s.buttons.HoldActions(ed.Game, s.countsInGame)
			}
			if err != nil {
				return err
			}
			ed.Game.SetPaused(true)
			return ed.Game.Step(1)
		}},
		keymap.Action{Name: "Stop", Help: "Stops the game, and puts the scene back as it was before you pressed Play.", Keys: []string{"F8", "Shift+F5"}, Enabled: started, Run: keymap.Do(func() { s.stopPlay(func() {}) })},
		keymap.Action{Name: "Faster", Help: "Doubles the game's speed, up to 16×.", Keys: []string{"Ctrl+."}, Enabled: alone, Run: s.stepSpeed(1)},
		keymap.Action{Name: "Slower", Help: "Halves the game's speed.", Keys: []string{"Ctrl+,"}, Enabled: alone, Run: s.stepSpeed(-1)},
	)
}

func clock(steps int) string {
	return fmt.Sprintf("%d:%05.2f", steps/play.StepsPerSecond/60, float64(steps%(60*play.StepsPerSecond))/play.StepsPerSecond)
}

// playBar is the buttons, the speed and the timeline, in the menu bar.
func (s *Shell) playBar() {
	game := s.Editor.Game
	next := func(gap float32) {
		imgui.SameLineV(0, ui.Px(gap))
		imgui.SetCursorPosY((imgui.WindowHeight() - imgui.FrameHeight()) / 2)
	}
	imgui.SetCursorPosX(max(imgui.CursorPosX()+ui.Px(20), imgui.WindowWidth()/2-ui.Px(110)))
	imgui.Dummy(imgui.Vec2{})
	for i, name := range []string{"Play", "Pause", "Step", "Stop"} {
		next(2)
		s.ActionButton(name, []ui.Icon{ui.PlayIcon, ui.PauseIcon, ui.StepIcon, ui.StopIcon}[i])
	}
	next(10)
	imgui.BeginDisabledV(s.inNetworkGame())
	defer imgui.EndDisabled()
	imgui.SetNextItemWidth(ui.Px(58))
	if imgui.BeginComboV("##speed", fmt.Sprintf("%g×", game.Time.PreviewSpeed()), imgui.ComboFlagsNoArrowButton|imgui.ComboFlagsHeightLargest) {
		for _, speed := range speeds {
			if text := fmt.Sprintf("%g×", speed); ui.Row(text, "", text, speed == game.Time.PreviewSpeed(), 0) {
				game.Time.SetPreviewSpeed(speed)
			}
		}
		imgui.EndCombo()
	}
	ui.Tooltip("How fast the game runs. The speed does not change what happens in it.", strings.TrimSpace(s.Actions.Named("Slower").Shortcut()+"   "+s.Actions.Named("Faster").Shortcut()))
	next(14)
	s.timeline(imgui.WindowWidth() - imgui.CursorPosX() - ui.Px(84))
}

func (s *Shell) timeline(width float32) {
	game := s.Editor.Game
	oldest, now, latest := game.Timeline()
	imgui.BeginDisabledV(!game.Playing())
	defer imgui.EndDisabled()
	imgui.InvisibleButton("timeline", ui.V(max(width, ui.Px(40)), imgui.FrameHeight()))
	ui.Observe("timeline")
	ui.Tooltip("The timeline. Drag back through the last ten minutes of play, then press Play to carry on from there.", "")
	left, right, y := imgui.ItemRectMin().X+ui.Px(6), imgui.ItemRectMax().X-ui.Px(6), ui.ItemCenter().Y
	if imgui.IsItemActive() && imgui.IsMousePosValid() {
		game.SetPaused(true)
		s.Report(game.Seek(oldest + int((imgui.MousePos().X-left)/(right-left)*float32(latest-oldest)+.5)))
		_, now, _ = game.Timeline()
	}
	knob, list, half := left, imgui.WindowDrawList(), ui.Px(2)
	if latest > oldest {
		knob += (right - left) * float32(now-oldest) / float32(latest-oldest)
	}
	list.AddRectFilledV(ui.V(left, y-half), ui.V(right, y+half), ui.Hovered.U32(), half, 0)
	list.AddRectFilledV(ui.V(left, y-half), ui.V(knob, y+half), ui.Accent.U32(), half, 0)
	list.AddCircleFilled(ui.V(knob, y), ui.Px(5), ui.Ink.U32())
	ui.DrawLabel(ui.Mono, .9, ui.V(right+ui.Px(16), y), imgui.WindowWidth(), ui.DimInk, clock(now))
}

func (s *Shell) addMapEditor() {
	s.mapEditor = &ingame.Overlay{Pictures: s.Pictures, PointerPath: s.platform.PointerPath, ChangedKeys: s.Actions.Changes}
	s.view.GameOverlay = func(area image.Rectangle, game render.Frame) (render.Frame, bool) {
		return s.mapEditor.Draw(s.Editor.Game, s.buttons.Pressed, area, game)
	}
}

// dispatchShortcuts runs the actions whose keys were pressed. While a game's own map editor is open, only the actions
// that control play are run.
func (s *Shell) dispatchShortcuts() {
	if !s.view.ShowGame || !s.mapEditor.Open() {
		s.Actions.Dispatch(s.gameHasKeys(), s.Report)
	} else if !ui.PopupOpen() {
		s.Actions.DispatchOnly(s.Report, "Play", "Pause", "Step", "Stop", "Faster", "Slower", "Game View", "Quit")
	}
}
