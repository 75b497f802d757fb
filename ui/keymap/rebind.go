package keymap

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

func (a *Action) setChords(chords []chord) {
	a.chords, a.Keys = chords, make([]string, len(chords))
	for i, c := range chords {
		a.Keys[i] = c.String()
	}
}

// Changed says whether its keys are not those that it came with.
func (a *Action) Changed() bool { return a.Run != nil && !slices.Equal(a.Keys, a.usual) }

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
			shared := slices.Contains(action.usual, c.String()) && slices.Contains(other.usual, c.String())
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
	losers, _ = m.Rebind(action, action.usual...) // They were read when it was added.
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
