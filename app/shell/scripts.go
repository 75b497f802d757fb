package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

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
	// editors are the Text Editor dialog's choices.
	editors []texteditor.Preset
	// waiting is the place to open once an editor is chosen, if it has a path.
	waiting texteditor.Place
}

func (s *Shell) addScripts() {
	d := &s.scripts
	d.shell = s
	s.Actions.Add("File", keymap.Action{Name: files.NewScriptAction, Help: "Makes a script from a short template, and opens it in your text editor.", Run: keymap.Do(func() { d.askForName(nil) })})
	s.Actions.Add("Edit", keymap.Action{Name: textEditorAction, Help: "Chooses the program that scripts open in.", Run: keymap.Do(d.askForEditor)})
}

func (d *scriptDialogs) askForName(on *scene.Entity) {
	d.naming, d.on, d.typed = true, on, d.shell.Editor.FreeScriptName(on)
}

func (d *scriptDialogs) askForEditor() {
	d.choosing, d.typed, d.waiting = true, d.shell.settings.TextEditor, texteditor.Place{}
	d.editors = append([]texteditor.Preset{{Name: "Automatic"}}, texteditor.Installed()...)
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
		if script := scene.Get[*scripting.Script](d.on); script != nil && script.File != "" {
			outcome += ", in place of " + filepath.Base(string(script.File))
		}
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
	current := slices.IndexFunc(d.editors, func(p texteditor.Preset) bool { return string(p.Command) == d.typed })
	if i := form.Chips(ui.Map(d.editors, func(p texteditor.Preset) string { return p.Name }), nil, current); i >= 0 {
		d.typed = string(d.editors[i].Command)
	}
	imgui.Dummy(ui.PxV(0, 2))
	d.box("editor command", "A command, such as xterm -e vim +{line} {file}")
	words, err := texteditor.Command(d.typed).Arguments(texteditor.Place{Path: "hero.star", Line: 12, Column: 5})
	form.Outcome("{file}, {line} and {column} stand for the place to open. For example:\n"+strings.Join(words, " "), err)
	if !ui.Confirm(&d.choosing, "Save") || err != nil {
		return
	}
	d.choosing, d.shell.settings.TextEditor = false, d.typed
	d.shell.Report(d.shell.settings.Save())
	if d.waiting.Path != "" {
		d.shell.editScript(d.waiting)
	}
}

// editScript opens a place in the user's text editor. With no editor to run, it asks for one and then tries again.
func (s *Shell) editScript(at texteditor.Place) {
	command := texteditor.Command(s.settings.TextEditor)
	if command.Check() != nil {
		s.scripts.askForEditor()
		s.scripts.waiting = at
		return
	}
	s.Report(texteditor.Open(command, at, func(err error) {
		s.Call(func() { s.Report(fmt.Errorf("%w; to choose another program, use Edit → %s", err, textEditorAction)) })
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
	if !slices.ContainsFunc(scene.Problems(c), func(p scene.Problem) bool { return s.editPlaceIn(p.Cause) }) {
		s.editScript(texteditor.Place{Path: string(file)})
	}
}
