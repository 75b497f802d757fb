package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tilewright/ui/commands"
	"tilewright/ui/keymap"
)

// addNavigation adds the minimap and scrolling switches, which are saved in the user's settings.
func (s *Shell) addNavigation() {
	minimap := keymap.Switch("Minimap", "Shows a small map of the whole scene in a corner, when the scene does not fit in the view.", func() *bool { return &s.view.Minimap.Hidden }, "N")
	minimap.Checked = func() bool { return !s.view.Minimap.Hidden }
	const scaleStep = .25
	s.Actions.Add("View", minimap,
		keymap.Action{Name: "Larger Interface", Help: "Makes the editor's text and buttons larger.", Run: keymap.Do(func() { s.setExtraScale(s.extraScale + scaleStep) })},
		keymap.Action{Name: "Smaller Interface", Help: "Makes the editor's text and buttons smaller.", Run: keymap.Do(func() { s.setExtraScale(s.extraScale - scaleStep) })},
		keymap.Switch("Scroll to Pan", "For a trackpad: scrolling pans the Scene view, and zooms with "+keymap.Spell("Ctrl")+" held.", func() *bool { return &s.view.ScrollPans }))
}

// addCommands adds the command palette, applies the user's shortcuts and lets scripts run actions. It must be called
// after all other actions have been added.
func (s *Shell) addCommands() {
	search := new(commands.Palette)
	s.Actions.Add("Help", keymap.Action{Name: "Command Palette", Help: "Searches for any command, scene or entity. Type a few letters of its name.", Keys: []string{"Ctrl+P", "Ctrl+Shift+P", "Ctrl+K"}, Run: keymap.Do(search.Open)})
	s.float(search, &s.shortcuts)
	if err := s.Actions.Apply(s.settings.Shortcuts); err != nil {
		s.Report(fmt.Errorf("the shortcuts in settings.json: %w", err))
	}
	s.shortcuts.Changed = func() {
		s.settings.Shortcuts = s.Actions.Changes()
		s.Report(s.settings.Save())
	}
	s.Editor.Window.Attach(scriptActions{s})
}

// scriptActions lets scripts list, run and rebind the window's actions.
type scriptActions struct{ shell *Shell }

func (w scriptActions) Names() (names []string) {
	for _, action := range w.shell.Actions.Actions {
		if action.Run != nil {
			names = append(names, action.Name)
		}
	}
	return names
}

func (w scriptActions) Run(name string) error {
	s := w.shell
	action, err := s.Actions.Find(name)
	if err != nil {
		return err
	}
	var started []task
	err = s.onWindowThread(func() error {
		if !action.IsEnabled() {
			return fmt.Errorf("%s cannot run just now", action.Name)
		}
		waiting := len(s.tasks)
		defer func() { started, s.tasks = slices.Clone(s.tasks[waiting:]), s.tasks[:waiting] }()
		return action.Run()
	})
	for _, t := range started { // Tasks that the action queued run now, so that the script's next line sees their result.
		failure := t.work(context.Background())
		_ = s.onWindowThread(keymap.Do(func() { t.then(failure) }))
		err = cmp.Or(err, failure)
	}
	return err
}

func (w scriptActions) Keys(name string) ([]string, error) {
	action, err := w.shell.Actions.Find(name)
	if err != nil {
		return nil, err
	}
	return action.Keys, nil
}

func (w scriptActions) Bind(name string, chords []string) error {
	return w.shell.onWindowThread(func() error {
		defer w.shell.shortcuts.Changed()
		return w.shell.Actions.Apply(map[string][]string{name: chords})
	})
}
