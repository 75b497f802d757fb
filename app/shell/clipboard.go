package shell

import (
	"errors"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/scene"
)

// addClipboard adds the actions that go to cells or to entities, by what the user is working on.
func (s *Shell) addClipboard() {
	ed := s.Editor
	copying := func(name, help, chord, title string, entities func() (string, error)) keymap.Action {
		cells := s.Actions.Named(name + " Cells")
		return keymap.Action{Name: name, Help: help, Keys: []string{chord}, Enabled: func() bool { return ed.Selected() != nil }, Run: func() error {
			if ed.SceneView.SelectedCells() != nil {
				return runIfEnabled(cells)
			}
			var text string
			s.slowlyThen(title, func() (err error) { text, err = entities(); return err }, func() { imgui.SetClipboardText(text) })
			return nil
		}}
	}
	s.Actions.Add("Edit",
		copying("Cut", "Copies the selected cells, or with none the selected entities, and deletes them.", "Ctrl+X", "Cutting", ed.CutEntities),
		copying("Copy", "Copies the selected cells, or with none the selected entities, for any tab.", "Ctrl+C", "Copying", ed.CopyEntities),
		keymap.Action{Name: "Paste", Help: "Adds copied entities, or puts copied cells under the pointer for a click to drop.", Keys: []string{"Ctrl+V"}, Run: s.paste},
		keymap.Action{Name: "Select All", Help: "Selects every cell of the map that is being painted, or else every entity.", Keys: []string{"Ctrl+A"}, Run: s.selectAll},
	)
}

func runIfEnabled(action *keymap.Action) error {
	if !action.IsEnabled() {
		return nil
	}
	return action.Run()
}

func (s *Shell) paste() error {
	switch text := imgui.ClipboardText(); {
	case editor.HoldsEntities(text):
		s.slowly("Pasting", forEffect(func() ([]*scene.Entity, error) { return s.Editor.PasteEntities(text) }))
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
