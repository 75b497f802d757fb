package shell

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/gfx"
	"tilewright/gfx/opengl"
	"tilewright/gfx/raster"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/art"
	"tilewright/world/panics"
	"tilewright/world/progress"
)

// task is work that may take long. It runs on another goroutine, and nothing else uses the editor meanwhile.
type task struct {
	title string
	// work reports its progress on the context, which the Cancel button cancels.
	work func(context.Context) error
	// then runs afterwards on the editor's thread, unless the user cancels.
	then func(error)
	// detached work does not use the editor, so Cancel need not wait for it to stop.
	detached bool
}

type startedTask struct {
	task
	meter  *progress.Meter
	cancel context.CancelFunc
	done   chan error
}

func (t task) start() startedTask {
	ctx, meter := progress.WithMeter(context.Background())
	ctx, cancel := context.WithCancel(ctx)
	started := startedTask{t, meter, cancel, make(chan error, 1)}
	go func() {
		defer cancel()
		started.done <- panics.Catch(func() error { return t.work(ctx) })
	}()
	return started
}

// onScene makes a task's work from a function that takes no context. While the function runs, the front scene holds
// the context, for progress and cancelling.
func (s *Shell) onScene(work func() error) func(context.Context) error {
	return func(ctx context.Context) error { return s.Editor.Scene.During(ctx, work) }
}

// runTasks runs the queued tasks. It is called after a frame is drawn and before the frame is presented.
func (s *Shell) runTasks(redraw bool) {
	if redraw { // The dialog that was answered is still in the picture.
		s.draw()
	}
	for len(s.tasks) > 0 {
		next := s.tasks[0]
		s.tasks = s.tasks[1:]
		s.writeJournal()
		s.inTask = !next.detached
		err := s.waitForTask(next.start())
		s.inTask = false
		if caught, panicked := err.(*panics.Error); panicked { // The Console has room for the stack, and a dialog has not.
			s.Report(caught)
			err = fmt.Errorf("%s failed: %s", next.title, caught.Summary())
		}
		if errors.Is(err, progress.ErrCancelled) {
			s.Editor.Log.Print(next.title + " was cancelled")
		} else {
			next.then(err)
		}
	}
}

// waitForTask waits for a task while showing progress over a copy of the last frame, so that no panel reads the scene.
// At first the progress is only a sliding line, because a brief dialog would flicker and swallow key presses.
func (s *Shell) waitForTask(t startedTask) error {
	const unnoticed, frameTime, brief = 25 * time.Millisecond, 15 * time.Millisecond, 500 * time.Millisecond
	began := time.Now()
	if done, err := s.waitFor(t, max(unnoticed-time.Since(s.gap.since), unnoticed/6)); done {
		return err
	}
	busy := s.newBusyScreen()
	defer busy.close()
	for cancelled := false; ; {
		if time.Since(began) < brief {
			busy.drawLine(time.Since(began))
		} else {
			glfw.PollEvents()
			open := busy.drawDialog(t, !cancelled)
			cancelled = cancelled || !open || t.detached && s.window.ShouldClose()
		}
		if cancelled {
			t.cancel()
		}
		if cancelled && t.detached {
			return progress.ErrCancelled
		}
		s.present()
		if done, err := s.waitFor(t, frameTime); done {
			return err
		}
	}
}

// waitFor waits up to a time for a task to finish, and meanwhile runs the functions that the task needs run on the
// window's thread.
func (s *Shell) waitFor(t startedTask, within time.Duration) (bool, error) {
	for timeout := time.After(within); ; {
		select {
		case err := <-t.done:
			return true, err
		case call := <-s.windowCalls:
			call()
		case <-timeout:
			return false, nil
		}
	}
}

// onWindowThread lets a task's work use ImGui and GLFW, which belong to the window's thread.
func (s *Shell) onWindowThread(work func() error) error {
	if !s.inTask { // The caller is on the window's thread already.
		return work()
	}
	done := make(chan error)
	s.windowCalls <- func() {
		s.inTask = false
		err := panics.Catch(work)
		s.inTask = true
		done <- err
	}
	return <-done
}

// callAsTask is Call for work that may take long, such as an agent's.
func (s *Shell) callAsTask(work func()) {
	done := make(chan struct{})
	s.Call(func() {
		s.tasks = append(s.tasks, task{title: "An agent is at work", then: func(error) { close(done) }, work: func(context.Context) error {
			work()
			return nil
		}})
	})
	<-done
}

// runTask queues an edit to be made once the frame ends. If the edit takes long, it shows progress and can be
// cancelled.
func (s *Shell) runTask(title string, edit func() error) {
	s.queue(task{title: title, work: s.onScene(edit)})
}

// queue runs a task once the frame ends. If the task has no then, its error is reported.
func (s *Shell) queue(t task) {
	if t.then == nil {
		t.then = func(err error) { s.Report(err) }
	}
	s.tasks = append(s.tasks, t)
}

// taskIfLarge returns an action's Run that makes an edit at once, or as a task if the scene is large.
func (s *Shell) taskIfLarge(title string, edit func() error) func() error {
	return keymap.Do(func() { s.Edit(s.largeScene(), title, edit) })
}

// largeScene reports whether just visiting the scene's entities takes a good part of a frame.
func (s *Shell) largeScene() bool { return s.Editor.Scene.Count() > 10_000 }

// runTaskThen queues some work, and calls then if the work succeeds.
func (s *Shell) runTaskThen(title string, work func(context.Context) error, then func()) {
	s.queue(task{title: title, work: work, then: func(err error) {
		if !s.Report(err) {
			then()
		}
	}})
}

// busyScreen is what the window shows while a task is using the editor: a copy of the last frame, with progress drawn
// over it.
type busyScreen struct {
	shell           *Shell
	lastFrame, line *gfx.Texture
	// dialog is the task whose dialog is up, if any.
	dialog *startedTask
}

func (s *Shell) newBusyScreen() *busyScreen {
	size := s.window.Pixels()
	b := &busyScreen{shell: s, lastFrame: &gfx.Texture{Size: size, Pages: true}, line: &gfx.Texture{Size: image.Pt(1, 1), Pages: true}}
	if s.frames == 0 {
		opengl.Clear(art.Premultiply(ui.Backdrop.Field()))
	}
	s.window.Device.Capture(b.lastFrame)
	accent := art.NewPicture(b.line.Size)
	accent.Fill(art.Premultiply(ui.Accent.Field()))
	s.window.Device.Upload(gfx.Location{Texture: b.line}, accent)
	return b
}

// draw draws the copy of the last frame, and fills a box over it with the accent color.
func (b *busyScreen) draw(line image.Rectangle) {
	w, size := b.shell.window, b.lastFrame.Size
	list := gfx.List{Size: size, Background: art.Premultiply(ui.Backdrop.Field())}
	list.Add(b.lastFrame, false, "", gfx.Quad{X1: int32(size.X), Y1: int32(size.Y), U1: float32(size.X), V0: float32(size.Y), Tint: raster.White})
	list.Add(b.line, false, "", gfx.Quad{X0: int32(line.Min.X), Y0: int32(line.Min.Y), X1: int32(line.Max.X), Y1: int32(line.Max.Y), U1: 1, V1: 1, Tint: raster.White})
	opengl.Clear(list.Background)
	w.Device.Place(image.Rectangle{Max: size}, w.Pixels())
	w.Device.Draw(&list)
}

// drawLine draws a sliding line along the bottom edge. It does not run ImGui, so input stays queued for the next real
// frame.
func (b *busyScreen) drawLine(elapsed time.Duration) {
	size := b.lastFrame.Size
	left := int(elapsed.Seconds() * 1.5 * float64(size.X))
	b.draw(image.Rect(left, size.Y-int(ui.Px(3)), left+size.X/4, size.Y))
}

// drawDialog draws a frame, and reports whether the dialog is still open.
func (b *busyScreen) drawDialog(t startedTask, open bool) bool {
	s := b.shell
	b.dialog = &t
	s.followScale()
	s.platform.NewFrame()
	ui.Modal("Please wait", &open, ui.Px(440), func() {
		progress := t.meter.Status()
		ui.Wrapped(ui.Ink, t.title)
		fraction := float32(progress.Fraction())
		if fraction <= 0 || fraction == 1 { // A negative fraction makes a bar that slides.
			fraction = -float32(imgui.Time())
		}
		imgui.PushStyleColorVec4(imgui.ColPlotHistogram, ui.Accent.Vec())
		imgui.ProgressBarV(fraction, ui.V(-1, ui.Px(6)), " ")
		imgui.PopStyleColor()
		ui.Dim(progress.String())
		// Not ui.Buttons: Enter, which may have started the work, must not cancel it.
		ui.AlignRight(ui.Px(104))
		open = !ui.Button("Cancel", ui.PxV(104, 0), "")
	})
	b.draw(image.Rectangle{})
	s.platform.Render()
	return open
}

// close closes the progress dialog, redraws the last frame and frees the textures.
func (b *busyScreen) close() {
	if b.dialog != nil {
		b.drawDialog(*b.dialog, false)
	}
	b.draw(image.Rectangle{})
	b.shell.window.Device.Free(b.lastFrame)
	b.shell.window.Device.Free(b.line)
	b.shell.lastFrame = time.Now()
}
