// Package keymap is the one table of what the editor can be told to do. Menus, buttons,
// tooltips, shortcuts and the sheet of shortcuts all come from it.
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
	// Window, if set, names the one that must have the focus for the keys to count.
	Window string
	// Repeats runs it again while its keys are held.
	Repeats bool
	// Run is nil for something done with the mouse, which is only listed.
	Run func() error
	// Enabled, Checked and Caption may be nil.
	Enabled, Checked func() bool
	Caption          func() string

	// defaultKeys are the Keys that it was added with, and chords the present ones.
	defaultKeys []string
	chords      []chord
}

// Do is a Run that cannot fail.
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

// Switch is an action that turns something on and off. It looks that up each time, as another tab has its own.
func Switch(name, help string, on func() *bool, keys ...string) Action {
	return Action{Name: name, Help: help, Keys: keys, Checked: func() bool { return *on() }, Run: Do(func() { *on() = !*on() })}
}

// Title is the action's text in a menu.
func (a *Action) Title() string {
	if a.Caption != nil {
		return strings.ReplaceAll(a.Caption(), "##", "# #") // It may name an entity.
	}
	return a.Name
}

// IsEnabled says whether it can run now.
func (a *Action) IsEnabled() bool { return a.Enabled == nil || a.Enabled() }

// IsChecked says whether what it switches is on.
func (a *Action) IsChecked() bool { return a.Checked != nil && a.Checked() }

// Shortcut is its first chord as this system names it, or "".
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
	// Focused names the window with keys of its own that has the focus, if any. It must say so in every frame.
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

// Has says whether an action has been added.
func (m *Map) Has(name string) bool { return m.byName[name] != nil }

// Named is an action that has been added.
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
	for _, action := range m.Actions {
		for _, c := range action.chords {
			global := c.modifiers&imgui.ModCtrl != 0 || imgui.KeyF1 <= c.key && c.key <= imgui.KeyF12 && c.key != imgui.KeyF2
			// While typing, Ctrl+Z and the like are the text box's own.
			if !global && gameHasKeys || (!global || action.Group == "Edit") && io.WantTextInput() || !m.reaches(action, c, global) {
				continue
			}
			action.runIfPressed(c, report)
		}
	}
}

// reaches says whether a chord can reach an action. A window with keys of its own has all the plain ones
// while it has the focus, and any others that it uses.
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

// Changed says whether its keys are not those that it came with.
func (a *Action) Changed() bool { return a.Run != nil && !slices.Equal(a.Keys, a.defaultKeys) }

// Find is the action that runs with a name as typed: in any letter case, and with or without its dots.
func (m *Map) Find(name string) (*Action, error) {
	bare := func(name string) string { return strings.TrimRight(strings.TrimSpace(name), ".…") }
	for _, action := range m.Actions {
		if action.Run != nil && strings.EqualFold(bare(action.Name), bare(name)) {
			return action, nil
		}
	}
	return nil, fmt.Errorf("no action is named %q", name)
}

// Rebind gives an action other chords, or none, and says which actions lost one to it.
func (m *Map) Rebind(action *Action, keys ...string) (losers []*Action, err error) {
	chords, err := parseAll(keys)
	if err != nil {
		return nil, err
	}
	action.setChords(chords)
	for _, other := range m.Actions {
		kept := slices.DeleteFunc(slices.Clone(other.chords), func(c chord) bool {
			// Some come sharing a chord, and are never enabled together.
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

// Reset gives an action the chords that it came with.
func (m *Map) Reset(action *Action) (losers []*Action) {
	losers, _ = m.Rebind(action, action.defaultKeys...) // They were read when it was added.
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

// Apply makes changes again. One that is wrong does not stop the rest.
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
