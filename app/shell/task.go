package shell

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/world/panics"
	"tilewright/world/progress"
)

// task is work on a file that may take long. It runs on another goroutine, which has the editor to itself.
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

// onScene makes a task's work from a call that takes no context. The scene in front carries the context meanwhile.
func (s *Shell) onScene(work func() error) func(context.Context) error {
	return func(ctx context.Context) error { return s.Editor.Scene.During(ctx, work) }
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
		s.inTask = !next.detached
		err := s.await(next.start())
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

// await waits for a task, and shows that it is at work over a still picture of the window, which keeps the panels off the scene.
// At first that is only a sliding line: a dialog would flicker, and swallow the keys that are pressed meanwhile.
func (s *Shell) await(t startedTask) error {
	const unnoticed, frameTime, brief = 25 * time.Millisecond, 15 * time.Millisecond, 500 * time.Millisecond
	began := time.Now()
	if done, err := s.finishes(t, max(unnoticed-time.Since(s.held.since), unnoticed/6)); done {
		return err
	}
	busy := s.newBusyScreen()
	defer busy.close()
	for cancelled := false; ; {
		if time.Since(began) < brief {
			busy.drawLine(time.Since(began))
		} else if glfw.PollEvents(); !busy.drawDialog(t, !cancelled) || t.detached && s.window.ShouldClose() {
			t.cancel()
			if t.detached {
				return progress.ErrCancelled
			}
			cancelled = true
		}
		s.present()
		if done, err := s.finishes(t, frameTime); done {
			return err
		}
	}
}

// finishes waits a while for a task, and meanwhile does what it asks of the window's thread.
func (s *Shell) finishes(t startedTask, within time.Duration) (bool, error) {
	for timeout := time.After(within); ; {
		select {
		case err := <-t.done:
			return true, err
		case errand := <-s.errands:
			errand()
		case <-timeout:
			return false, nil
		}
	}
}

// onWindowThread lets a task's work use ImGui and GLFW, which belong to the window's thread.
func (s *Shell) onWindowThread(work func() error) error {
	if !s.inTask { // A script's handler, called by the game or by an errand.
		return work()
	}
	done := make(chan error)
	s.errands <- func() {
		s.inTask = false
		err := panics.Catch(work)
		s.inTask = true
		done <- err
	}
	return <-done
}

// callSlowly is Call for work that may take long, such as an agent's.
func (s *Shell) callSlowly(work func()) {
	done := make(chan struct{})
	s.Call(func() {
		s.tasks = append(s.tasks, task{title: "An agent is at work", then: func(error) { close(done) }, work: func(context.Context) error {
			work()
			return nil
		}})
	})
	<-done
}
