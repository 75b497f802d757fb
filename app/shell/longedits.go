package shell

import (
	"context"

	"tilewright/ui/keymap"
)

// slowly makes an edit that may take long once the frame ends. If it does, it shows progress and can be cancelled.
func (s *Shell) slowly(title string, edit func() error) { s.slowlyThen(title, edit, func() {}) }

// patiently is an action that is quick, but for scenes with a great many entities.
func (s *Shell) patiently(title string, edit func() error) func() error {
	return keymap.Do(func() { s.Edit(s.crowded(), title, edit) })
}

// crowded says whether merely going through the scene's entities takes a good part of a frame.
func (s *Shell) crowded() bool { return s.Editor.Scene.Count() > 10_000 }

func (s *Shell) slowlyThen(title string, edit func() error, then func()) {
	s.tasks = append(s.tasks, task{title: title, work: s.onScene(edit),
		then: func(err error) {
			if !s.Report(err) {
				then()
			}
		}})
}

// runScript runs the Console's entry so that the window can show that it is busy, and interrupt it.
func (s *Shell) runScript(run func(context.Context) error) {
	s.tasks = append(s.tasks, task{title: "Running the script", work: run, then: func(err error) { s.Report(err) }})
}
