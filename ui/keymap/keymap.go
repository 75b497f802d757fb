// Package keymap holds the table (Map) of everything that the editor can be told to do (Action). Menus, buttons,
// tooltips, shortcuts and the list of shortcuts are all drawn from this table.
package keymap

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Action is one command.
type Action struct {
	Name, Help string
	// Group is its heading on the sheet of shortcuts.
	Group string
	// Keys are chords such as "Ctrl+Shift+Z". On macOS Ctrl is Cmd.
	Keys []string
	// Window is empty, or names the window that must have the focus for the keys to work.
	Window string
	// Repeats makes the action run again while its keys are held.
	Repeats bool
	// Run is nil for something done with the mouse, which is only listed.
	Run func() error
	// Enabled, Checked and Caption may be nil.
	Enabled, Checked func() bool
	Caption          func() string

	// defaultKeys are the Keys that the action was added with, and chords are its current Keys, parsed.
	defaultKeys []string
	chords      []chord
}

// Do makes a Run from a function that cannot fail.
func Do(work func()) func() error {
	return func() error {
		work()
		return nil
	}
}

// IgnoreResult makes a Run from a function whose result is not needed.
func IgnoreResult[T any](work func() (T, error)) func() error {
	return func() error {
		_, err := work()
		return err
	}
}

// Switch returns an action that toggles a flag. The flag is looked up each time, because each tab may have its own.
func Switch(name, help string, on func() *bool, keys ...string) Action {
	return Action{Name: name, Help: help, Keys: keys, Checked: func() bool { return *on() }, Run: Do(func() { *on() = !*on() })}
}

// Title is the action's text in a menu.
func (a *Action) Title() string {
	if a.Caption != nil {
		return strings.ReplaceAll(a.Caption(), "##", "# #") // The caption may hold an entity's name.
	}
	return a.Name
}

// IsEnabled reports whether the action can run now.
func (a *Action) IsEnabled() bool { return a.Enabled == nil || a.Enabled() }

// IsChecked reports whether the flag that the action toggles is on.
func (a *Action) IsChecked() bool { return a.Checked != nil && a.Checked() }

// Shortcut returns the action's first chord as this system names it, or "".
func (a *Action) Shortcut() string {
	if len(a.Keys) == 0 {
		return ""
	}
	if a.Run == nil {
		return Spell(a.Keys[0])
	}
	return a.chords[0].labelled()
}

// Map holds the actions in the order added.
type Map struct {
	Actions []*Action
	// Focused names the focused window if that window has keys of its own. The window must set it in every frame.
	Focused string
	byName  map[string]*Action
}

// Add adds actions under a heading. It panics on a key that does not exist.
func (m *Map) Add(group string, actions ...Action) {
	if m.byName == nil {
		m.byName = map[string]*Action{}
	}
	for _, action := range actions {
		action.Group = group
		m.Actions, m.byName[action.Name] = append(m.Actions, &action), &action
		if action.Run == nil {
			continue
		}
		chords, err := parseAll(action.Keys)
		if err != nil {
			panic(err)
		}
		action.setChords(slices.DeleteFunc(chords, chord.takenBySystem))
		action.defaultKeys = action.Keys
	}
}

// Has reports whether an action has been added.
func (m *Map) Has(name string) bool { return m.byName[name] != nil }

// Named returns the action with a name. It panics if there is none.
func (m *Map) Named(name string) *Action {
	if m.byName[name] == nil {
		panic("no action is named " + name)
	}
	return m.byName[name]
}

// Dispatch runs the actions whose keys went down, unless a text box or a popup has the keyboard.
// With gameHasKeys, only chords with Ctrl and function keys count.
func (m *Map) Dispatch(gameHasKeys bool, report func(error) bool) {
	io := imgui.CurrentIO()
	defer func() { m.Focused = "" }()
	if imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		return
	}
	// A Mac's key named delete is Backspace.
	backspace := chord{key: imgui.KeyBackspace}
	backspaceDeletes := OnMac && imgui.IsKeyDown(backspace.key) && !slices.ContainsFunc(m.Actions, func(a *Action) bool {
		return slices.Contains(a.chords, backspace) && m.reaches(a, backspace, false) && a.IsEnabled()
	})
	for _, action := range m.Actions {
		for _, c := range action.chords {
			if backspaceDeletes && c.key == imgui.KeyDelete {
				c.key = backspace.key
			}
			global := c.modifiers&imgui.ModCtrl != 0 || imgui.KeyF1 <= c.key && c.key <= imgui.KeyF12 && c.key != imgui.KeyF2
			// While typing, Ctrl+Z and the like are the text box's own. So is Ctrl+Alt, which Windows takes for AltGr.
			if !global && gameHasKeys || (!global || action.Group == "Edit" || c.modifiers&imgui.ModAlt != 0) && io.WantTextInput() || !m.reaches(action, c, global) {
				continue
			}
			action.runIfPressed(c, report)
		}
	}
}

// reaches reports whether a chord can run an action. While a window with its own keys has the focus, other actions get
// only the global chords that the window does not use.
func (m *Map) reaches(action *Action, c chord, global bool) bool {
	if action.Window != "" || m.Focused == "" {
		return action.Window == m.Focused
	}
	return global && !slices.ContainsFunc(m.Actions, func(own *Action) bool { return own.Window == m.Focused && slices.Contains(own.chords, c) })
}

// DispatchOnly runs some actions if their keys went down, from inside a popup.
func (m *Map) DispatchOnly(report func(error) bool, names ...string) {
	for _, name := range names {
		for _, c := range m.Named(name).chords {
			m.Named(name).runIfPressed(c, report)
		}
	}
}

func (a *Action) runIfPressed(c chord, report func(error) bool) {
	if imgui.IsKeyPressedBoolV(c.key, a.Repeats) && imgui.Key(imgui.CurrentIO().KeyMods()) == c.modifiers && a.IsEnabled() {
		report(a.Run())
	}
}

func (a *Action) setChords(chords []chord) {
	a.chords, a.Keys = chords, make([]string, len(chords))
	for i, c := range chords {
		a.Keys[i] = c.String()
	}
}

// Changed reports whether the action's keys differ from its defaults.
func (a *Action) Changed() bool { return a.Run != nil && !slices.Equal(a.Keys, a.defaultKeys) }

// Find returns the runnable action with a name that a user typed. Letter case and a trailing ellipsis are ignored.
func (m *Map) Find(name string) (*Action, error) {
	bare := func(name string) string { return strings.TrimRight(strings.TrimSpace(name), ".…") }
	for _, action := range m.Actions {
		if action.Run != nil && strings.EqualFold(bare(action.Name), bare(name)) {
			return action, nil
		}
	}
	return nil, fmt.Errorf("no action is named %q", name)
}

// Rebind replaces an action's chords, and returns the other actions that lost a chord to it.
func (m *Map) Rebind(action *Action, keys ...string) (losers []*Action, err error) {
	chords, err := parseAll(keys)
	if err != nil {
		return nil, err
	}
	action.setChords(chords)
	for _, other := range m.Actions {
		kept := slices.DeleteFunc(slices.Clone(other.chords), func(c chord) bool {
			// Actions that share a chord by default are never enabled together, so both keep it.
			shared := slices.Contains(action.defaultKeys, c.String()) && slices.Contains(other.defaultKeys, c.String())
			return other != action && other.Window == action.Window && slices.Contains(chords, c) && !shared
		})
		if len(kept) < len(other.chords) {
			other.setChords(kept)
			losers = append(losers, other)
		}
	}
	return losers, nil
}

// Reset gives an action its default chords, and returns the other actions that lost a chord to it.
func (m *Map) Reset(action *Action) (losers []*Action) {
	losers, _ = m.Rebind(action, action.defaultKeys...) // The defaults were parsed when the action was added.
	return losers
}

// Changes are the chords of the actions whose keys were changed, by name.
func (m *Map) Changes() map[string][]string {
	changes := map[string][]string{}
	for _, action := range m.Actions {
		if action.Changed() {
			changes[action.Name] = action.Keys
		}
	}
	return changes
}

// Apply rebinds actions from the result of Changes. A bad entry is reported and does not stop the others.
func (m *Map) Apply(changes map[string][]string) (problems error) {
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		action, err := m.Find(name)
		if err == nil {
			_, err = m.Rebind(action, changes[name]...)
		}
		problems = errors.Join(problems, err)
	}
	return problems
}
