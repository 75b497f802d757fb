package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilewright/world/field"
)

// MaxActions is how many actions a project may have: a step's input holds a bit for each.
const MaxActions = 64

// Action is something that a player can do, and the buttons that do it.
type Action struct {
	Name string `json:"action"`
	// Bindings are from Buttons.
	Bindings []string `json:"bindings"`
}

// Controls lists a project's actions. It is not changed in place.
type Controls []Action

// DefaultControls are the built-in actions. They can be rebound but not removed.
func DefaultControls() Controls {
	return Controls{
		{"Left", []string{"Left", "A", "Pad Left", "Left Stick Left"}},
		{"Right", []string{"Right", "D", "Pad Right", "Left Stick Right"}},
		{"Up", []string{"Up", "W", "Pad Up", "Left Stick Up"}},
		{"Down", []string{"Down", "S", "Pad Down", "Left Stick Down"}},
		{"Jump", []string{"Space", "Pad A"}},
		{"Use", []string{"E", "Enter", "Pad X"}},
		{"Select", []string{"Mouse Left"}},
		{"Command", []string{"Mouse Right"}},
		{"Rotate", []string{"R", "Pad Y"}},
	}
}

// Buttons lists every key, mouse button, turn of the wheel, gamepad button and stick direction that can be bound.
// Keys are named for where they are on a US keyboard.
var Buttons = slices.Concat(
	strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", ""),
	strings.Split("F1,F2,F3,F4,F5,F6,F7,F8,F9,F10,F11,F12,Left,Right,Up,Down,Space,Enter,Tab,Backspace,Escape,Insert,Delete,Home,End,Page Up,Page Down,"+
		"Left Shift,Right Shift,Left Ctrl,Right Ctrl,Left Alt,Right Alt,Minus,Equal,Left Bracket,Right Bracket,Semicolon,Apostrophe,Comma,Period,Slash,Backslash,Grave,"+
		"Mouse Left,Mouse Right,Mouse Middle,Mouse Wheel Up,Mouse Wheel Down,Mouse Wheel Left,Mouse Wheel Right,"+
		"Pad A,Pad B,Pad X,Pad Y,Pad Left,Pad Right,Pad Up,Pad Down,Pad Start,Pad Back,Left Bumper,Right Bumper,Left Trigger,Right Trigger,Left Thumb,Right Thumb,"+
		"Left Stick Left,Left Stick Right,Left Stick Up,Left Stick Down,Right Stick Left,Right Stick Right,Right Stick Up,Right Stick Down", ","),
)

// Index finds an action, forgiving letter case.
func (c Controls) Index(name string) (int, error) {
	for i, action := range c {
		if strings.EqualFold(action.Name, name) {
			return i, nil
		}
	}
	return -1, field.Unknown("action", name, c.Names())
}

// Names lists the actions.
func (c Controls) Names() []string {
	names := make([]string, len(c))
	for i, action := range c {
		names[i] = action.Name
	}
	return names
}

// withBuiltIns puts the built-in actions first, adds any that are missing, and gives each binding its standard
// spelling.
func (c Controls) withBuiltIns() Controls {
	all := DefaultControls()
	builtIn := len(all)
	for _, action := range c {
		action.Name, action.Bindings = strings.TrimSpace(action.Name), slices.Clone(action.Bindings)
		for i, typed := range action.Bindings {
			if known, err := field.TextOf(typed).AsChoice(Buttons); err == nil {
				action.Bindings[i] = Buttons[known]
			}
		}
		if i, err := all[:builtIn].Index(action.Name); err == nil {
			all[i].Bindings = action.Bindings
		} else {
			all = append(all, action)
		}
	}
	return all
}

// Validate checks names and bindings.
func (c Controls) Validate() error {
	if len(c) > MaxActions {
		return fmt.Errorf("a project has at most %d actions", MaxActions)
	}
	for i, action := range c {
		if strings.TrimSpace(action.Name) == "" {
			return errors.New("an action needs a name")
		}
		if first, _ := c.Index(action.Name); first != i {
			return fmt.Errorf("two actions are named %s", action.Name)
		}
		for _, binding := range action.Bindings {
			if !slices.Contains(Buttons, binding) {
				return fmt.Errorf("%s: %w", action.Name, field.Unknown("button", binding, Buttons))
			}
		}
	}
	return nil
}

// Bound returns a copy in which an action has these bindings. The action is added if it is new.
func (c Controls) Bound(name string, bindings []string) (Controls, error) {
	next := slices.Clone(c)
	if i, err := next.Index(name); err == nil {
		next[i].Bindings = bindings
	} else {
		next = append(next, Action{strings.TrimSpace(name), bindings})
	}
	next = next.withBuiltIns()
	return next, next.Validate()
}

// Without returns a copy without an action. Built-in actions cannot be removed.
func (c Controls) Without(name string) (Controls, error) {
	i, err := c.Index(name)
	if err != nil {
		return nil, err
	}
	if i < len(DefaultControls()) {
		return nil, fmt.Errorf("%s is built in; it can be rebound but not removed", c[i].Name)
	}
	return slices.Delete(slices.Clone(c), i, i+1), nil
}
