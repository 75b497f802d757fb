// Package shell is the editor's window. Shell owns the main loop, the docked layout, the menus, the tabs and the
// dialogs, and adds every keymap.Action. Work that may take long runs as a task, on another goroutine, while the
// window shows progress.
package shell

import (
	"cmp"
	"context"
	"errors"
	"image"
	"path/filepath"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/agent"
	"tilewright/app/audio"
	"tilewright/app/audio/device"
	"tilewright/app/examples"
	"tilewright/app/export"
	"tilewright/app/profiling"
	"tilewright/app/runtime"
	"tilewright/app/saves"
	"tilewright/app/settings"
	"tilewright/app/window"
	"tilewright/gfx/opengl"
	"tilewright/gfx/profile"
	"tilewright/gfx/render"
	"tilewright/palette/ingame"
	"tilewright/ui"
	"tilewright/ui/devices"
	"tilewright/ui/files"
	"tilewright/ui/keymap"
	"tilewright/ui/platform"
	"tilewright/ui/profiler"
	"tilewright/ui/sceneview"
	"tilewright/ui/shortcuts"
	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/progress"
)

// Shell is the running editor.
type Shell struct {
	*ui.Context
	window   *window.Window
	platform *platform.Platform
	renderer *render.Renderer
	settings settings.Settings
	buttons  runtime.Input
	speaker  *audio.Speaker

	view     *sceneview.SceneView
	profiler *profiler.Profiler
	library  files.Library
	browser  files.Dialog
	picker   files.Picker
	panels
	layout
	document
	tabs
	network   networking
	mapEditor *ingame.Overlay
	unlisted  unlistedNotice
	preview   export.Preview
	tileClock
	showStart    bool
	shortcuts    shortcuts.Sheet
	status       status
	examplePaths map[examples.Example]string
	menuSections map[string][]func()
	watched      watchKey

	// calls come from other goroutines, to run between frames.
	calls chan func()
	// windowCalls carries functions that a task needs run on the window's thread; the task waits for each. inTask is
	// true while a task is using the editor.
	windowCalls chan func()
	inTask      bool
	// scale is the interface's, and extraScale is the part of it that the user added to the screen's.
	scale, extraScale    float32
	title                string
	lastFrame, lastInput time.Time
	frames               int
	gap                  frameGap
	maximized, quitting  bool
}

// Open opens the editor's window on a file, or on the start screen if path is empty. Level names a level of an LDtk
// project. Open must be called on the main goroutine.
func Open(path, level string, size image.Point) (*Shell, error) {
	ed, err := editor.New(".")
	if err != nil {
		return nil, err
	}
	ed.KeepSavesWith(saves.Open)
	// The file is read while the driver starts.
	var opened *editor.LoadedScene
	reading := task{title: "Opening " + filepath.Base(path), detached: true, work: func(ctx context.Context) (err error) {
		if path != "" {
			opened, err = editor.Read(ctx, field.Path(path), level)
		}
		return err
	}}.start()
	w, err := window.Open(window.Options{Title: "Tilewright", Size: size})
	if err != nil {
		return nil, cmp.Or(<-reading.done, err)
	}
	s := &Shell{window: w, platform: platform.New(w.Window), renderer: render.New(w.Device), calls: make(chan func(), 16), windowCalls: make(chan func()), lastFrame: time.Now()}
	s.setUp(ed)
	s.restoreView(size != image.Point{})
	s.gap.since = time.Now()
	err = s.waitForTask(reading)
	if err == nil && path != "" {
		err = ed.Show(opened)
	}
	switch cancelled := errors.Is(err, progress.ErrCancelled); {
	case path == "" || cancelled:
		s.showStart = true
		s.openFirstExample()
	case err != nil:
		ed.CloseJournal()
		w.Close()
		return nil, err
	default:
		s.afterOpen()
	}
	return s, nil
}

func (s *Shell) setUp(ed *editor.Editor) {
	wake := func() {
		select {
		case s.calls <- func() {}:
			glfw.PostEmptyEvent()
		default: // A frame is on its way already.
		}
	}
	s.library = files.Library{Index: files.NewIndex(wake), Thumbnails: files.NewThumbnails(wake)}
	s.picker = files.Picker{Library: s.library, Browser: &s.browser}
	s.speaker = device.NewSpeaker()
	s.Context = &ui.Context{
		Editor: ed, Pictures: ui.NewPictures(), Sounds: s.speaker, Actions: new(keymap.Map),
		Wake: wake, Open: s.open, RunTask: s.runTask, PickFile: s.picker.Ask, Files: s.library.Files, SaveAs: s.browser.AskToSave,
	}
	s.examplePaths, s.menuSections = map[examples.Example]string{}, map[string][]func(){}
	s.profiler = profiler.New(s.renderer, s.window.Device, &profiling.Current)
	s.profiler.EditScript = func(file string) { s.editPlaceIn(file + ":1:1") }
	s.view = &sceneview.SceneView{PointerPath: s.platform.PointerPath, Chunks: &s.profiler.Chunks}
	s.platform.OnButton, s.platform.OnScroll = s.buttons.Set, s.buttons.Scroll
	s.window.SetDropCallback(func(_ *glfw.Window, paths []string) {
		s.dropped = append(s.dropped, paths...)
		s.platform.Events++
	})
	var err error
	s.settings, err = settings.Load()
	s.Report(err)
	ed.JournalFolder, err = settings.Journals()
	if !s.Report(err) {
		ed.StartJournal()
	}
	s.Report(devices.LoadGamepadMappings())
	s.setExtraScale(s.settings.ExtraScale)
	loadLayout(s.settings.Layout, s.settings.LayoutScale, s.window.Scale()+s.extraScale)
	ed.FollowsScenes = true
	s.addPanels()
	s.addActions()
	s.addProfiling()
	s.addNavigation()
	s.addCommands()
}

// Call runs a function on the editor's thread, between frames, and waits for it.
func (s *Shell) Call(work func()) {
	done := make(chan struct{})
	s.calls <- func() {
		defer close(done)
		work()
	}
	glfw.PostEmptyEvent()
	<-done
}

// Run draws frames while anything is happening and sleeps otherwise, until the user quits.
func (s *Shell) Run() {
	defer s.saveOnPanic()
	if agents, err := agent.Listen(s.Editor, s.callAsTask); !s.Report(err) {
		defer func() { _ = agents.Close() }()
	}
	// ImGui takes a frame or two to show the result of input, and tooltips come after a rest.
	const settleFrames, tooltipDelay = 3, .6
	framesDue, idle := settleFrames, false
	for !s.quitting {
		events := s.platform.Events
		switch {
		case framesDue > 0 || s.animating():
			s.window.Pace(s.lastFrame)
			s.waitForDesktop(glfw.PollEvents)
		case idle && !s.tilesChange.IsZero():
			glfw.WaitEventsTimeout(s.untilTilesChange(time.Hour.Seconds()))
		case idle:
			glfw.WaitEvents()
		default:
			glfw.WaitEventsTimeout(s.untilTilesChange(tooltipDelay / 3))
			idle = time.Since(s.lastInput).Seconds() > tooltipDelay
			if !idle {
				framesDue = 1
			}
		}
		s.gap.since = time.Now()
		if s.runCalls() || s.platform.Events != events || s.window.ShouldClose() {
			framesDue, idle, s.lastInput = settleFrames, false, time.Now()
		}
		if framesDue > 0 || s.animating() {
			hadDialog := ui.PopupOpen()
			s.draw()
			if len(s.tasks) > 0 {
				s.runTasks(hadDialog)
				framesDue, idle = settleFrames+1, false
			} else {
				s.writeJournal()
			}
			s.present()
			s.rememberView()
			if !s.platform.InputPending() {
				framesDue = max(framesDue-1, 0)
			}
		}
	}
	s.close()
}

// frameGap measures how long the window works without showing a new frame: since when in the current gap, and the
// longest gap so far.
type frameGap struct {
	since   time.Time
	longest time.Duration
}

func (s *Shell) present() {
	s.waitForDesktop(s.window.SwapBuffers)
	s.gap = frameGap{time.Now(), max(s.gap.longest, time.Since(s.gap.since))}
}

func (s *Shell) runCalls() (ran bool) {
	for range len(s.calls) {
		(<-s.calls)()
		ran = true
	}
	return ran
}

func (s *Shell) animating() bool {
	game := s.Editor.Game
	return game.Playing() && !game.Paused() || s.profiler.WantsFrames() || s.renderer.Unfinished() || s.tilesDue() || imgui.IsAnyMouseDown() ||
		s.speaker.Previewing() != ""
}

func (s *Shell) close() {
	s.rememberView()
	s.preview.Close()
	s.Editor.CloseJournal()
	s.window.Hide() // Not closed: background work may still post events to GLFW.
}

func (s *Shell) draw() {
	began := time.Now()
	elapsed := began.Sub(s.lastFrame)
	s.lastFrame = began
	s.frames++
	s.followScale()
	s.followTab()
	s.reloadChanged()
	s.profiler.BeginFrame(s.Editor.Game, s.shown("Profiler"))
	s.advanceGame(elapsed)
	s.speaker.Follow(s.Editor.Game)
	sample := profile.Frame{Began: began, Game: time.Since(began)}
	s.Pictures.NextFrame()
	s.platform.NewFrame()
	s.dispatchShortcuts()
	s.drawInterface()
	sample.Interface = time.Since(began) - sample.Game
	opengl.Clear(art.Premultiply(ui.Backdrop.Field()))
	s.drawScene()
	s.platform.Render()
	sample.CPU = time.Since(began)
	s.profiler.EndFrame(sample)
}

// setExtraScale makes the interface larger or smaller than the screen's scale, as far as it stays usable.
func (s *Shell) setExtraScale(extra float32) {
	const least, most = .5, 4
	screen := s.window.Scale()
	s.extraScale = min(max(screen+extra, least), most) - screen
}

func (s *Shell) followScale() {
	if scale := s.window.Scale() + s.extraScale; scale != s.scale {
		if s.scale != 0 {
			loadLayout(imgui.SaveIniSettingsToMemory(), s.scale, scale)
		}
		s.scale = scale
		ui.ApplyTheme(scale)
	}
}

func (s *Shell) drawScene() {
	frame := s.view.Frame()
	s.tilesChange = time.Time{}
	if frame.Area.Empty() {
		return
	}
	frame.Options.NoCache = s.profiler.Bypass
	list := s.buildAnimated(frame)
	s.window.Device.Place(frame.Area, s.window.Pixels())
	s.profiler.DrawScene(list, frame.Area)
}
