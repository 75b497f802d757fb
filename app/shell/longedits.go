package shell

import (
	"context"
	"time"

	"tilewright/ui/keymap"
	"tilewright/world/disk"
)

// editJob is what long edits are followed under, in place of a file's name.
const editJob = "\x00edit"

// slowly makes an edit that may take long once the frame ends. If it does, it shows progress and can be cancelled.
func (s *Shell) slowly(title string, edit func() error) { s.slowlyThen(title, edit, func() {}) }

// patiently is an action that is quick, but for scenes with a great many entities.
func (s *Shell) patiently(title string, edit func() error) func() error {
	return keymap.Do(func() { s.Edit(s.crowded(), title, edit) })
}

// crowded says whether merely going through the scene's entities takes a good part of a frame.
func (s *Shell) crowded() bool { return s.Editor.Scene.Count() > 10_000 }

func (s *Shell) slowlyThen(title string, edit func() error, then func()) {
	open := s.Editor.Scene
	s.tasks = append(s.tasks, task{title: title, path: editJob,
		work: func() error {
			open.Job = disk.JobOn(editJob)
			defer func() { open.Job = nil }()
			return edit()
		},
		then: func(err error) {
			if !s.Report(err) {
				then()
			}
		}})
}

// runScript runs the Console's entry so that the window can show that it is busy, and interrupt it.
func (s *Shell) runScript(run func(context.Context) error) {
	s.tasks = append(s.tasks, task{title: "Running the script", path: editJob, then: func(err error) { s.Report(err) }, work: func() error {
		ctx, interrupt := context.WithCancel(context.Background())
		defer interrupt()
		go func(job *disk.Job) {
			for ; ctx.Err() == nil && job.Advance(0) == nil; time.Sleep(20 * time.Millisecond) {
			}
			interrupt()
		}(disk.JobOn(editJob))
		return run(ctx)
	}})
}
