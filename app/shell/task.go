package shell

import (
	"errors"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/gfx/opengl"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/disk"
)

// task is work on a file that may take long. It runs on another goroutine, which has the editor to itself.
type task struct {
	title, path string
	work        func() error
	// then runs afterwards on the editor's thread, unless the user cancels.
	then func(error)
	// detached work does not use the editor, so Cancel need not wait for it to stop.
	detached bool
}

type startedTask struct {
	task
	job   *disk.Job
	done  chan error
	began time.Time
}

func (t task) start() startedTask {
	started := startedTask{t, disk.Watch(t.path), make(chan error, 1), time.Now()}
	go func() {
		err := t.work()
		started.job.End()
		started.done <- err
	}()
	return started
}

// runTasks comes after a frame is drawn and before it is shown.
func (s *Shell) runTasks(redraw bool) {
	if redraw { // The dialog that was answered is still in the picture.
		s.draw()
	}
	for len(s.tasks) > 0 {
		next := s.tasks[0]
		s.tasks = s.tasks[1:]
		s.keepWork()
		if err := s.await(next.start()); errors.Is(err, disk.ErrCancelled) {
			s.Editor.Log.Print(next.title + " was cancelled")
		} else {
			next.then(err)
		}
	}
}

// await shows a slow task's progress over a still picture of the window, which keeps the panels off the scene.
func (s *Shell) await(t startedTask) error {
	const unnoticed, frameTime = 40 * time.Millisecond, 40 * time.Millisecond
	select {
	case err := <-t.done:
		return err
	case <-time.After(unnoticed):
	}
	var still *art.Picture
	if s.frames > 0 {
		still = opengl.Read(s.window.Pixels())
		for i := range still.Pix {
			still.Pix[i] |= 0xFF000000
		}
	}
	defer func() {
		s.drawProgress(t, still, false)
		s.lastFrame = time.Now()
	}()
	for cancelled := false; ; {
		glfw.PollEvents()
		if !s.drawProgress(t, still, !cancelled) || t.detached && s.window.ShouldClose() {
			if t.job.Cancel(); t.detached {
				return disk.ErrCancelled
			}
			cancelled = true
		}
		s.present()
		select {
		case err := <-t.done:
			return err
		case <-time.After(frameTime):
		}
	}
}

// drawProgress draws a frame, and says whether the dialog is still open.
func (s *Shell) drawProgress(t startedTask, still *art.Picture, open bool) bool {
	s.followScale()
	s.Pictures.NextFrame()
	s.platform.NewFrame()
	if still != nil {
		imgui.SetNextWindowPos(ui.V(0, 0))
		imgui.SetNextWindowSize(imgui.MainViewport().Size())
		imgui.BeginV("Still", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoInputs|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoBackground|imgui.WindowFlagsNoDocking)
		imgui.WindowDrawList().PushClipRectFullScreen()
		s.Pictures.Draw(still, ui.V(0, 0), ui.V(float32(still.Size.X), float32(still.Size.Y)), ui.White)
		imgui.WindowDrawList().PopClipRect()
		imgui.End()
	}
	const brief = 400 * time.Millisecond // A dialog that came and went sooner would only flicker.
	if time.Since(t.began) < brief {
		busyLine(t.title)
	} else {
		open = progressDialog(t, open)
	}
	opengl.Clear(art.Premultiply(ui.Backdrop.Field()))
	s.platform.Render()
	return open
}

// busyLine says what is going on in place of the status bar.
func busyLine(title string) {
	list, screen := imgui.ForegroundDrawListViewportPtr(), imgui.MainViewport().Size()
	top, along := screen.Y-ui.Px(24), float32(math.Mod(imgui.Time(), 1))*screen.X
	list.AddRectFilled(ui.V(0, top), screen, ui.Backdrop.U32())
	list.AddRectFilled(ui.V(along-ui.Px(120), top), ui.V(along+ui.Px(120), top+ui.Px(2)), ui.Accent.U32())
	list.AddTextVec2(ui.V(ui.Px(10), top+ui.Px(4)), ui.Ink.U32(), title+"…")
}

func progressDialog(t startedTask, open bool) bool {
	ui.Modal("Please wait", &open, ui.Px(440), func() {
		progress := t.job.Progress()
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
		imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - ui.Px(104))
		open = !imgui.ButtonV("Cancel", ui.PxV(104, 0))
		ui.Observe("Cancel")
	})
	return open
}
