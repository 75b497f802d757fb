package editor

import (
	"errors"

	"tilewright/world/field"
)

// Actions are a window's menu items and shortcuts, by name.
type Actions interface {
	Names() []string
	Run(name string) error
	Keys(name string) ([]string, error)
	Bind(name string, chords []string) error
}

// Window lets scripts and agents do what only the editor's window can.
type Window struct{ actions Actions }

var _ = field.Declare[*Window]("Window", "The editor's window, for the Console and attached agents.",
	field.Method("Actions", "The name of every menu item and shortcut; none without a window."),
	field.Method("Run(action)", "Does what a menu item or a shortcut does, such as Minimap or Show Overdraw."),
	field.Method("Keys(action)", "An action's shortcuts."),
	field.Method("Bind(action, keys)", "Sets an action's shortcuts, such as [\"Ctrl+Shift+B\"], and takes them from any other."),
)

var errNoWindow = errors.New("there is no window; run this in the Console, or through tilewright mcp --attach")

// Attach connects the window's actions. The window calls it when it opens.
func (w *Window) Attach(actions Actions) { w.actions = actions }

// Actions names all that Run can do.
func (w *Window) Actions() []string {
	if w.actions == nil {
		return nil
	}
	return w.actions.Names()
}

// Run does what a menu item does.
func (w *Window) Run(action string) error {
	if w.actions == nil {
		return errNoWindow
	}
	return w.actions.Run(action)
}

// Keys lists an action's shortcuts.
func (w *Window) Keys(action string) ([]string, error) {
	if w.actions == nil {
		return nil, errNoWindow
	}
	return w.actions.Keys(action)
}

// Bind sets an action's shortcuts.
func (w *Window) Bind(action string, keys []string) error {
	if w.actions == nil {
		return errNoWindow
	}
	return w.actions.Bind(action, keys)
}
