package keymap

import "slices"

// hears says whether a chord can reach an action. A window with keys of its own has all the plain ones
// while it has the focus, and any others that it uses.
func (m *Map) hears(action *Action, c chord, global bool) bool {
	if action.Window != "" || m.Focused == "" {
		return action.Window == m.Focused
	}
	return global && !slices.ContainsFunc(m.Actions, func(own *Action) bool { return own.Window == m.Focused && slices.Contains(own.chords, c) })
}
