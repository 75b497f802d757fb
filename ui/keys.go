package ui

import "strings"

// KeysOf names the present keys of some actions, for a tooltip, as in "[ and ]".
func (c *Context) KeysOf(actions ...string) string {
	var keys []string
	for _, name := range actions {
		if c.Actions.Has(name) && c.Actions.Named(name).Shortcut() != "" {
			keys = append(keys, c.Actions.Named(name).Shortcut())
		}
	}
	return strings.Join(keys, " and ")
}

// Hint is an action's present key and what that does, as in "Esc cancels", or else another text if it has none.
func (c *Context) Hint(action, does, otherwise string) string {
	if key := c.KeysOf(action); key != "" {
		return key + " " + does
	}
	return otherwise
}
