package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tilewright/app/examples"
	"tilewright/app/settings"
	"tilewright/ui/files"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/format"
)

// document is the state of opening, saving and leaving a scene.
type document struct {
	// question is the dialog that is waiting for an answer, if any.
	question *question
	dropped  []string
}

// leave asks about changes that are not saved, and then goes ahead unless the user cancels.
func (s *Shell) leave(then func()) {
	if !s.Editor.Modified() {
		then()
		return
	}
	s.ask("Save changes?", s.Editor.Title()+" has changes that are not saved.",
		answer{"Don't Save", then}, answer{label: "Cancel"}, answer{"Save", func() {
			if !s.Report(s.Editor.Game.Stop(true)) {
				s.save(then)
			}
		}})
}

func (s *Shell) open(path string) { s.openLevel(path, "") }

func (s *Shell) openLevel(path, level string) {
	s.leave(func() {
		if err := s.Editor.OpenLevel(field.Path(path), level); s.Report(err) {
			s.ask("Cannot open the file", err.Error(), answer{label: "OK"})
			return
		}
		s.showStart, s.view.ShowGame = false, false
		s.afterOpen()
	})
}

func (s *Shell) afterOpen() {
	s.remember()
	if levels := len(s.Editor.Levels()); levels > 2 { // One level and its world are no choice.
		s.Editor.Log.Print("File > Open Level has the project's other levels, and its whole world.")
	}
	for _, err := range s.Editor.Check() {
		s.Editor.Log.Add(editor.Warning, err.Error())
	}
}

func (s *Shell) remember() {
	s.settings.Remember(s.Editor.Path())
	s.Report(s.settings.Save())
}

// workingDir is where new files go: beside the scene, unless that is one of the examples.
func (s *Shell) workingDir() string {
	if own, err := settings.Dir(); err == nil && field.Inside(own, s.Editor.Scene.Dir) {
		if dir, err := os.Getwd(); err == nil {
			return dir
		}
	}
	return s.Editor.Scene.Dir
}

func (s *Shell) newMap() {
	s.leave(func() {
		s.Editor.Scene.Dir = s.workingDir()
		if s.Report(s.Editor.NewScene()) {
			return
		}
		_, err := s.Editor.Create.Tilemap(nil)
		s.Report(err)
		s.Editor.Scene.ForgetHistory()
		s.showStart, s.view.ShowGame = false, false
	})
}

// exampleScene writes an example into the user's own folder the first time, where it keeps their changes.
func exampleScene(example examples.Example) (string, error) {
	own, err := settings.Dir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(own, "examples", example.Name)
	if _, err := os.Stat(example.SceneIn(dir)); err == nil {
		return example.SceneIn(dir), nil
	}
	return example.SceneIn(dir), example.Write(dir)
}

func (s *Shell) openFirstExample() {
	if path, err := exampleScene(examples.All[0]); !s.Report(err) {
		s.Report(s.Editor.Open(field.Path(path)))
	}
}

func (s *Shell) askToOpen() {
	s.showStart = false
	s.browser.AskToOpen("Open", s.workingDir(), format.Extensions, func(path field.Path) { s.open(string(path)) })
}

// save saves, asking first for a name if there is none, and then goes on.
func (s *Shell) save(then func()) {
	switch {
	case s.Editor.Path() == "" || s.Editor.Imported():
		s.saveAs(then)
	case s.Editor.ChangedOnDisk():
		s.ask("The file has changed", "Another program has written "+s.Editor.Title()+" since it was opened or saved here.",
			answer{"Overwrite", func() { s.saveTo("", then) }}, answer{label: "Cancel"}, answer{"Save As…", func() { s.saveAs(then) }})
	default:
		s.saveTo("", then)
	}
}

func (s *Shell) saveAs(then func()) {
	name := s.Editor.Title()
	if s.Editor.Path() == "" {
		name = "level" + format.SceneExtension
	} else if s.Editor.Imported() {
		name = s.importName()
	}
	s.browser.AskToSave("Save As", filepath.Join(s.workingDir(), name), files.SceneExtensions, func(path field.Path) { s.saveTo(path, then) })
}

func (s *Shell) saveTo(path field.Path, then func()) {
	if err := s.Editor.Save(path); s.Report(err) {
		s.ask("Cannot save", err.Error()+"\n\nThe scene is still open, with all its changes.", answer{label: "Cancel"}, answer{"Save As…", func() { s.saveAs(then) }})
		return
	}
	s.Editor.Log.Print("Saved " + s.Editor.Title())
	s.remember()
	then()
}

func (s *Shell) updateTitle() {
	if s.window.ShouldClose() {
		s.window.SetShouldClose(false)
		s.quit()
	}
	title := s.Editor.Title() + " - Tilewright"
	if s.Editor.Modified() {
		title = "*" + title
	}
	if title != s.title {
		s.title = title
		s.window.SetTitle(title)
	}
}

func (s *Shell) quit() {
	s.showStart = false
	s.leave(func() { s.quitting = true })
}

// rescue saves a copy of the work if the editor is crashing.
func (s *Shell) rescue() {
	failure := recover()
	if failure == nil {
		return
	}
	defer panic(failure)
	if dir, err := settings.Dir(); err == nil && s.Editor.Modified() {
		path := filepath.Join(dir, "recovered-"+time.Now().Format("2006-01-02-150405")+format.SceneExtension)
		_ = s.Editor.Game.Stop(true) // Whatever state it is left in is better than none.
		if (&format.File{Scene: s.Editor.Scene}).Save(path) == nil {
			s.settings.Remember(path)
			_ = s.settings.Save()
			fmt.Fprintln(os.Stderr, "tilewright: crashed; your work is in", path)
		}
	}
}
