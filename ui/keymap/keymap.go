// Package keymap is the one table of what the editor can be told to do. Menus, buttons,
// tooltips, shortcuts and the sheet of shortcuts all come from it.
package keymap

import (
	"runtime"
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
	// Repeats runs it again while its keys are held.
	Repeats bool
	// Run is nil for something done with the mouse, which is only listed.
	Run func() error
	// Enabled, Checked and Caption may be nil.
	Enabled, Checked func() bool
	Caption          func() string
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
	return Spell(a.Keys[0])
}

// Spell names a chord as this system does.
func Spell(chord string) string {
	if runtime.GOOS == "darwin" {
		return strings.ReplaceAll(chord, "Ctrl", "Cmd")
	}
	return chord
}

// Map holds the actions in the order added.
type Map struct {
	Actions []*Action
	byName  map[string]*Action
	bound   []binding
}

type binding struct {
	action    *Action
	modifiers imgui.Key
	key       imgui.Key
}

var (
	modifiers = map[string]imgui.Key{"Ctrl": imgui.ModCtrl, "Shift": imgui.ModShift, "Alt": imgui.ModAlt}
	spellings = map[string]string{"[": "LeftBracket", "]": "RightBracket", "=": "Equal", "-": "Minus", "Esc": "Escape", ".": "Period", ",": "Comma"}
)

// Add adds actions under a heading. It panics on a key that does not exist.
func (m *Map) Add(group string, actions ...Action) {
	if m.byName == nil {
		m.byName = map[string]*Action{}
	}
	for _, action := range actions {
		action.Group = group
		m.Actions, m.byName[action.Name] = append(m.Actions, &action), &action
		for i := 0; i < len(action.Keys) && action.Run != nil; i++ {
			m.bound = append(m.bound, bind(&action, action.Keys[i]))
		}
	}
}

func bind(action *Action, chord string) binding {
	b, parts := binding{action: action}, strings.Split(chord, "+")
	for _, part := range parts[:len(parts)-1] {
		b.modifiers |= modifiers[part]
	}
	name := parts[len(parts)-1]
	for b.key = imgui.KeyNamedKeyBEGIN; b.key < imgui.KeyNamedKeyEND; b.key++ {
		if known := imgui.KeyName(b.key); known == name || known == spellings[name] {
			return b
		}
	}
	panic("no key is named " + name)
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
	if imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		return
	}
	for _, b := range m.bound {
		global := b.modifiers&imgui.ModCtrl != 0 || imgui.KeyF1 <= b.key && b.key <= imgui.KeyF12 && b.key != imgui.KeyF2
		// While typing, Ctrl+Z and the like are the text box's own.
		if io.WantTextInput() && (!global || b.action.Group == "Edit") || gameHasKeys && !global {
			continue
		}
		b.try(report)
	}
}

// DispatchOnly runs some actions if their keys went down, from inside a popup.
func (m *Map) DispatchOnly(report func(error) bool, names ...string) {
	for _, b := range m.bound {
		if slices.Contains(names, b.action.Name) {
			b.try(report)
		}
	}
}

func (b binding) try(report func(error) bool) {
	if imgui.Key(imgui.CurrentIO().KeyMods()) == b.modifiers && imgui.IsKeyPressedBoolV(b.key, b.action.Repeats) && b.action.IsEnabled() {
		report(b.action.Run())
	}
}
