package shell

import (
	"errors"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/scene"
)

var panelKeys = map[string][]string{"History": {"Ctrl+Shift+H"}}

func (s *Shell) addActions() {
	s.fileActions()
	s.editActions()
	s.addPainting()
	s.addObjectTools()
	s.addWorld()
	s.addRules()
	s.addGriff()
	s.addMapCommands()
	s.exchangeActions()
	s.viewActions()
	s.gameActions()
	s.addNetwork()
	s.addExport()
	s.addMapExport()
	s.addMapEditor()
	s.addScripts()
	s.addTabs()
	s.addClipboard()
	s.addManual()
	s.Actions.Add("Help",
		keymap.Action{Name: "Keyboard and Mouse", Help: "Lists every shortcut, and lets you change them.", Keys: []string{"F1"}, Run: keymap.Do(func() { s.showStart, s.shortcuts.Open = false, true })},
		keymap.Action{Name: "Start Screen", Help: "Shows the examples and recent files.", Run: keymap.Do(func() { s.showStart = true })},
	)
}

func (s *Shell) fileActions() {
	// Saving stops play first, which asks the user whether to keep the changes made during play.
	stopped := func(work func(then func())) func() error {
		return keymap.Do(func() { s.stopPlay(func() { work(func() {}) }) })
	}
	s.Actions.Add("File",
		keymap.Action{Name: "New Map", Help: "Starts a top-down, platformer, isometric or hex map in a new tab.", Keys: []string{"Ctrl+N"}, Run: keymap.Do(s.newMap)},
		keymap.Action{Name: "Open…", Help: "Opens a scene, a Tiled map, an LDtk project or a CSV file.", Keys: []string{"Ctrl+O"}, Run: keymap.Do(s.askToOpen)},
		keymap.Action{Name: "Save", Help: "Saves the scene in its own format.", Keys: []string{"Ctrl+S"}, Run: stopped(s.save)},
		keymap.Action{Name: "Save As…", Help: "Saves under a new name. The file extension decides if it is a scene or a Tiled map.", Keys: []string{"Ctrl+Shift+S"}, Run: stopped(s.saveAs)},
		keymap.Action{Name: "Quit", Help: "Closes the editor.", Keys: []string{"Ctrl+Q"}, Run: keymap.Do(s.quit)},
	)
}

func (s *Shell) editActions() {
	ed := s.Editor
	selected := func() bool { return ed.Selected() != nil }
	step := func(name, help string, chords []string, label func() (string, bool), run func() bool) keymap.Action {
		return keymap.Action{
			Name: name, Help: help, Keys: chords, Repeats: true, Run: s.taskIfLarge(name, keymap.Do(func() { run() })),
			Enabled: func() bool { _, can := label(); return can },
			Caption: func() string { what, _ := label(); return strings.TrimSpace(name + " " + what) },
		}
	}
	s.Actions.Add("Edit",
		step("Undo", "Takes back the last change. During play, drag the timeline instead.", []string{"Ctrl+Z"}, func() (string, bool) { return ed.Scene.History.UndoLabel() }, ed.Undo),
		step("Redo", "Makes the last undone change again.", []string{"Ctrl+Shift+Z", "Ctrl+Y"}, func() (string, bool) { return ed.Scene.History.RedoLabel() }, ed.Redo),
		keymap.Action{Name: "Duplicate", Help: "Makes a copy of each selected entity, next to it in the Hierarchy.", Keys: []string{"Ctrl+D"}, Enabled: selected, Run: keymap.Do(func() { s.runTask("Duplicating", keymap.IgnoreResult(ed.Duplicate)) })},
		keymap.Action{Name: "Delete", Help: "Deletes the selected entities.", Keys: []string{"Delete"}, Enabled: selected, Run: s.taskIfLarge("Deleting", ed.Delete)},
		keymap.Action{Name: "Hide or Show", Help: "Hides the selected entities, or shows them again.", Keys: []string{"H"}, Enabled: selected, Run: func() error { return ed.HideSelection(!ed.Selected().Hidden()) }},
		keymap.Action{Name: "Select More", Help: "Adds an entity to the selection, or removes it. In the Hierarchy, Shift+click selects a range.", Keys: []string{"Ctrl+click"}},
		keymap.Action{Name: "Select with a Band", Help: "Drag a box with the Select tool. Hold Shift to add to the selection, or to start on something that would otherwise move.", Keys: []string{"Shift+drag"}},
		keymap.Action{Name: "Deselect", Help: "Cancels a drag, or else clears the selected cells, or else deselects the entities.", Keys: []string{"Esc"}, Enabled: func() bool { return selected() || ed.SceneView.Painter.Unfinished() || ed.SceneView.Painter.Dragging() }, Run: keymap.Do(ed.SceneView.Escape)},
	)
}

func (s *Shell) viewActions() {
	v := s.Editor.SceneView
	s.Actions.Add("View",
		keymap.Action{Name: "Pan", Help: "Moves the view. You can also drag with the middle mouse button.", Keys: []string{"Space+drag"}},
		keymap.Action{Name: "Zoom at the Pointer", Help: "Zooms the view around the pointer. Over the palette, the wheel scrolls instead.", Keys: []string{"Wheel"}},
		keymap.Action{Name: "Zoom In", Help: "Zooms in to show more detail.", Keys: []string{"=", "Ctrl+=", "KeypadAdd"}, Repeats: true, Run: s.Zoom(1)},
		keymap.Action{Name: "Zoom Out", Help: "Zooms out to show more.", Keys: []string{"-", "Ctrl+-", "KeypadSubtract"}, Repeats: true, Run: s.Zoom(-1)},
		keymap.Action{Name: "Actual Size", Help: "Shows the art at 100%.", Keys: []string{"Ctrl+0"}, Run: func() error { return v.SetZoom(1) }},
		keymap.Action{Name: "Frame Selection", Help: "Moves and zooms the view to fit what is selected.", Keys: []string{"F"}, Run: keymap.Do(v.FrameSelection)},
		keymap.Action{Name: "Frame All", Help: "Moves and zooms the view to fit the whole scene.", Keys: []string{"Shift+F"}, Run: keymap.Do(v.FrameAll)},
		keymap.Switch("Show Grid", "Draws the lines between cells.", func() *bool { return &v.ShowGrid }, "Ctrl+G"),
		keymap.Switch("Animate Tiles", "Plays animated tiles while the game is stopped.", func() *bool { return &v.PreviewAnimation }),
		keymap.Action{Name: "Show Lights", Help: "Draws lights and shadows in the Scene view. Turn it off to paint in full light.", Keys: []string{"Shift+L"}, Checked: func() bool { return !v.FullLight }, Run: keymap.Do(func() { v.FullLight = !v.FullLight })},
		keymap.Switch("Game View", "Looks through the game's camera.", func() *bool { return &s.view.ShowGame }, "F4"),
		keymap.Action{Name: "Reset Layout", Help: "Puts the panels back in their default places.", Run: keymap.Do(func() { s.rearrange = true })},
	)
	for _, d := range s.docked {
		s.Actions.Add("Panels", keymap.Action{Name: d.name, Help: "Shows or hides the panel.", Keys: panelKeys[d.name], Checked: func() bool { return d.shown }, Run: keymap.Do(func() { s.toggle(d) })})
	}
}

// addClipboard adds Cut, Copy, Paste and Select All, which act on cells or on entities depending on what the user is
// working on.
func (s *Shell) addClipboard() {
	ed := s.Editor
	copying := func(name, help, chord, title string, entities func() (string, error)) keymap.Action {
		cells := s.Actions.Named(name + " Cells")
		return keymap.Action{Name: name, Help: help, Keys: []string{chord}, Enabled: func() bool { return ed.Selected() != nil }, Run: func() error {
			if ed.SceneView.SelectedCells() != nil {
				if !cells.IsEnabled() {
					return nil
				}
				return cells.Run()
			}
			var text string
			s.runTaskThen(title, s.onScene(func() (err error) { text, err = entities(); return err }), func() { imgui.SetClipboardText(text) })
			return nil
		}}
	}
	s.Actions.Add("Edit",
		copying("Cut", "Cuts the selected cells. If no cells are selected, it cuts the selected entities.", "Ctrl+X", "Cutting", ed.CutEntities),
		copying("Copy", "Copies the selected cells, or else the selected entities. You can paste them in any tab.", "Ctrl+C", "Copying", ed.CopyEntities),
		keymap.Action{Name: "Paste", Help: "Pastes what you copied. Copied cells follow the pointer until you click to place them.", Keys: []string{"Ctrl+V"}, Run: s.paste},
		keymap.Action{Name: "Select All", Help: "Selects every cell of the map while you are painting, and otherwise every entity.", Keys: []string{"Ctrl+A"}, Run: s.selectAll},
	)
}

func (s *Shell) paste() error {
	switch text := imgui.ClipboardText(); {
	case editor.HoldsEntities(text):
		s.runTask("Pasting", keymap.IgnoreResult(func() ([]*scene.Entity, error) { return s.Editor.PasteEntities(text) }))
		return nil
	case s.Editor.Tilemap() == nil:
		return errors.New("no entities have been copied; to paste cells, select a tilemap first")
	}
	return s.Actions.Named("Paste Cells").Run()
}

func (s *Shell) selectAll() error {
	inHierarchy := s.shown("Hierarchy") && s.tree.Focused() && !s.view.Hovered
	if v := s.Editor.SceneView; s.Editor.Tilemap() != nil && v.Painting() != nil && !inHierarchy {
		return v.SelectAll()
	}
	s.tree.SelectAll(s.Context)
	return nil
}
