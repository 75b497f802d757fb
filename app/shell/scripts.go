package shell

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/texteditor"
	"tilewright/inspector"
	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/form"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

const textEditorAction = "Text Editor…"

// scriptDialogs are New Script and Text Editor.
type scriptDialogs struct {
	shell *Shell
	// naming and choosing say which of the two is open, and typed is the text in its box.
	naming, choosing bool
	typed            string
	// on is the entity that gets the new script, or nil.
	on *scene.Entity
}

func (s *Shell) addScripts() {
	d := &s.scripts
	d.shell = s
	s.Actions.Add("File", keymap.Action{Name: files.NewScriptAction, Help: "Makes a script from a short template, and opens it in your text editor.", Run: keymap.Do(func() { d.askForName(nil) })})
	s.Actions.Add("Edit", keymap.Action{Name: textEditorAction, Help: "Chooses the program that scripts open in.", Run: keymap.Do(func() { d.choosing, d.typed = true, s.settings.TextEditor })})
}

func (d *scriptDialogs) askForName(on *scene.Entity) {
	d.naming, d.on, d.typed = true, on, d.shell.Editor.FreeScriptName(on)
}

func (d *scriptDialogs) draw() {
	ui.Modal("New Script", &d.naming, ui.Px(440), d.newScript)
	ui.Modal("Text Editor", &d.choosing, ui.Px(560), d.textEditor)
}

// box draws the dialog's text box, which keeps the keyboard.
func (d *scriptDialogs) box(name, hint string) {
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHere()
	}
	form.TextBox(name, hint, &d.typed, -1, 0)
}

func (d *scriptDialogs) newScript() {
	ed := d.shell.Editor
	if d.on != nil && (!d.on.Alive() || d.on.Scene() != ed.Scene) {
		d.on = nil
	}
	d.box("script name", "A name, such as enemies/bat")
	path, err := ed.NewScriptPath(d.typed)
	outcome := "Makes " + field.Context{Dir: ed.Project.Dir}.Relative(path)
	if d.on != nil {
		outcome += " for " + d.on.Name()
	}
	form.Outcome(outcome+", and opens it in your text editor.", err)
	if !ui.Confirm(&d.naming, "Create") || err != nil {
		return
	}
	d.naming = false
	if path, err = ed.NewScript(d.typed, d.on); !d.shell.Report(err) {
		d.shell.editScript(texteditor.Place{Path: string(path)})
	}
}

func (d *scriptDialogs) textEditor() {
	presets := slices.Concat([]texteditor.Preset{{Name: "System's Own"}}, texteditor.Presets)
	current := slices.IndexFunc(presets, func(p texteditor.Preset) bool { return p.Command == d.typed })
	if i := form.Chips(ui.Map(presets, func(p texteditor.Preset) string { return p.Name }), nil, current); i >= 0 {
		d.typed = presets[i].Command
	}
	imgui.Dummy(ui.PxV(0, 2))
	d.box("editor command", "A command, or nothing for the system's own editor")
	words, err := texteditor.Arguments(d.typed, texteditor.Place{})
	if err == nil && d.typed != "" {
		if _, missing := exec.LookPath(words[0]); missing != nil {
			err = fmt.Errorf("%s was not found; give its whole path, in quotes if that has spaces", words[0])
		}
	}
	form.Outcome("{file}, {line} and {column} stand for the place to open. The system's own editor cannot be told the line.", err)
	if ui.Confirm(&d.choosing, "Save") && err == nil {
		d.choosing, d.shell.settings.TextEditor = false, d.typed
		d.shell.Report(d.shell.settings.Save())
	}
}

// editScript opens a place in the user's text editor.
func (s *Shell) editScript(at texteditor.Place) {
	report := func(err error) {
		if err != nil {
			s.Report(fmt.Errorf("cannot open %s: %w; choose a program in Edit → %s", filepath.Base(at.Path), err, textEditorAction))
		}
	}
	report(texteditor.Open(s.settings.TextEditor, at, func(err error) {
		s.calls <- func() { report(err) }
		glfw.PostEmptyEvent()
	}))
}

// editPlaceIn opens the place in a script that a line of text names, and says whether there was one. A scene's scripts
// are named from the project's folder, and editor scripts from the working folder.
func (s *Shell) editPlaceIn(text string) bool {
	folders := []string{s.Editor.Project.Dir}
	if working, err := os.Getwd(); err == nil {
		folders = append(folders, working)
	}
	at, found := texteditor.PlaceIn(text, folders...)
	if found {
		s.editScript(at)
	}
	return found
}

// scriptExtra puts Edit and New Script under a Script's File.
func (s *Shell) scriptExtra() inspector.Extra {
	return inspector.Extra{Below: map[string]func(scene.Component){"File": func(c scene.Component) {
		if file := c.(*scripting.Script).File; file != "" {
			if form.Button("Edit Script", "Opens the file in your text editor, at its first mistake if it has one.") {
				s.editFirstProblem(c, file)
			}
			imgui.SameLine()
		}
		if form.Button(files.NewScriptAction, "Makes a file for this entity from a short template, and opens it in your text editor.") {
			s.scripts.askForName(c.Entity())
		}
	}}}
}

func (s *Shell) editFirstProblem(c scene.Component, file field.Path) {
	if slices.ContainsFunc(scene.Problems(c), func(p scene.Problem) bool { return s.editPlaceIn(p.Cause) }) {
		return
	}
	if !file.Is(scripting.Extension) { // A scene may name any file, and the system's opener would run a program.
		s.Report(fmt.Errorf("%s is not a %s file", filepath.Base(string(file)), scripting.Extension))
		return
	}
	s.editScript(texteditor.Place{Path: string(file)})
}
