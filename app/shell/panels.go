package shell

import (
	"context"

	"tilewright/app/script"
	"tilewright/app/texteditor"
	"tilewright/hierarchy"
	"tilewright/hierarchy/layers"
	"tilewright/inspector"
	"tilewright/inspector/typespanel"
	"tilewright/palette"
	"tilewright/palette/griff"
	"tilewright/palette/mapforms"
	"tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/console"
	"tilewright/ui/controls"
	"tilewright/ui/files"
	"tilewright/ui/history"
	"tilewright/ui/keymap"
	"tilewright/world/field"
)

// panels holds the panels and windows that menus and shortcuts need to reach.
type panels struct {
	controls      *controls.Window
	tree          *hierarchy.Panel
	inspector     *inspector.Panel
	tilesetWindow tileset.Window
	cellForm      tileset.CellForm
	griff         griff.Window
	types         typespanel.Window
	replace       mapforms.Replace
	resize        mapforms.Resize
	newMapDialog  mapforms.NewMap
	tiles         *palette.Palette
	scripts       scriptDialogs
}

// addPanels makes the docked panels. The first in each place is the one in front.
func (s *Shell) addPanels() {
	session := script.NewSession(s.Editor, "Console")
	session.KeepUnsaved = true
	s.controls = controls.New(func() []string { return s.buttons.Pressed })
	s.tree = new(hierarchy.Panel)
	s.tiles = palette.New()
	s.inspector = s.newInspector()
	s.dock(palette.Title, topLeft, palette.Panel{Palette: s.tiles, InGame: func() bool { return s.view.ShowGame }})
	s.dock("Hierarchy", left, s.tree)
	s.dock("History", left, new(history.Panel))
	s.dock(layers.Title, topRight, new(layers.Panel))
	s.dock("Inspector", right, s.inspector)
	s.dock("Project", bottom, &files.Project{
		Library: s.library,
		Place:   func(file field.Path) { s.view.Place(s.Context, file) },
		Edit:    func(file field.Path) { s.editScript(texteditor.Place{Path: string(file)}) },
	})
	s.dock("Console", bottom, console.New(consoleSession{session, s}))
	s.dock("Profiler", bottom, s.profiler)
	s.Actions.Add("Edit", keymap.Action{
		Name: "Rename", Help: "Renames the selected entity.", Keys: []string{"F2"},
		Enabled: func() bool { return s.Editor.Selected() != nil },
		Run: func() error {
			s.tree.Rename()
			return s.showPanel("Hierarchy")
		},
	})
	s.Actions.Add("Entity", hierarchy.PrefabActions(s.Context)...)
	s.Actions.Add("Art", layers.Actions(s.Context)...)
	s.float(&s.newMapDialog, s.controls, &s.types, &s.tilesetWindow, &s.cellForm)
	s.tilesetActions()
	s.Actions.Add("Entity", keymap.Action{Name: "Types…", Help: "Edits the project's kinds of object (classes) and lists of choices (enums).", Keys: []string{"Ctrl+Shift+Y"}, Run: keymap.Do(s.types.Raise)})
	s.Actions.Add("Game", keymap.Action{Name: "Controls…", Help: "Chooses the keys and buttons for the game's actions, such as Jump.", Run: keymap.Do(s.controls.Raise)})
}

// consoleSession adapts a script session to the console.Session interface.
type consoleSession struct {
	session *script.Session
	shell   *Shell
}

// Run leaves the entry for the end of the frame, and reports its error then.
func (c consoleSession) Run(source string) error {
	c.shell.queue(task{title: "Running the script", work: func(ctx context.Context) error { return c.session.Run(ctx, source) }})
	return nil
}

func (c consoleSession) Unfinished(source string) bool { return script.Unfinished(source) }
func (c consoleSession) OpenPlace(text string) bool    { return c.shell.editPlaceIn(text) }
func (c consoleSession) History() []string             { return c.session.History }

func (c consoleSession) Complete(before string) (start int, all []console.Completion) {
	start, found := c.session.Complete(before)
	return start, ui.Map(found, func(one script.Completion) console.Completion { return console.Completion(one) })
}

// showPanel opens a docked panel and brings it to the front, unless the panel is already in sight.
func (s *Shell) showPanel(name string) error {
	if s.shown(name) {
		return nil
	}
	return s.Actions.Named(name).Run()
}
