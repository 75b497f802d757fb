package runtime

import (
	"slices"
	"time"

	"tilewright/world/play"
)

// Input turns a window's buttons into a game's actions, and runs the game's steps with them. Buttons go by the names in
// a project's controls, so Input knows no window system. Each method takes the game, because a window may outlast one
// game or, like the editor, show several. The zero value is ready to use.
type Input struct {
	// Pressed lists the buttons that went down between the last two calls of BeginFrame.
	Pressed []string

	held map[string]bool
	// newlyPressed lists the buttons that went down since the last BeginFrame.
	newlyPressed []string
	// tapped lists the buttons that went down since a step last ran, so that a tap between two steps still counts.
	tapped []string
	wheel  wheel
	// controlling is true while the game's held actions came from these buttons, and not from a script's Game.Hold.
	controlling bool
}

// Set records that a button is down or up.
func (in *Input) Set(button string, down bool) {
	if in.held == nil {
		in.held = map[string]bool{}
	}
	if down && !in.held[button] {
		in.tapped = append(in.tapped, button)
		in.newlyPressed = append(in.newlyPressed, button)
	}
	in.held[button] = down
}

// Held reports whether a button is down.
func (in *Input) Held(button string) bool { return in.held[button] }

// ReleaseAll records that every button is up, as when the window loses the keyboard.
func (in *Input) ReleaseAll() { clear(in.held) }

// Scroll records that the wheel turned by some notches, or parts of one. Each notch is a tap of one of the wheel's buttons.
func (in *Input) Scroll(left, up float64) {
	in.newlyPressed = append(in.newlyPressed, in.wheel.turn(left, up)...)
}

// BeginFrame updates Pressed. Call it once a frame, after the frame's calls of Set.
func (in *Input) BeginFrame() { in.Pressed, in.newlyPressed = in.newlyPressed, nil }

// Controlling reports whether the game's held actions were last set by Advance.
func (in *Input) Controlling() bool { return in.controlling }

// DropTaps forgets the buttons that were tapped since the last step. Call it for a frame in which the game does not run.
func (in *Input) DropTaps() { in.tapped, in.wheel.waiting = in.tapped[:0], nil }

// HoldActions makes the game hold each action that has a button which is down or was tapped.
// A button for which forGame returns false belongs to something else, such as a panel, and is ignored.
func (in *Input) HoldActions(g *play.Game, forGame func(button string) bool) error {
	active := func(button string) bool {
		return (in.held[button] || slices.Contains(in.tapped, button) || in.wheel.down(button)) && forGame(button)
	}
	var actions []string
	for _, action := range g.Project().Settings.Controls {
		if slices.ContainsFunc(action.Bindings, active) {
			actions = append(actions, action.Name)
		}
	}
	return g.Hold(actions...)
}

// Advance gives the game its actions, as HoldActions does, and runs the steps that are due after some elapsed time.
func (in *Input) Advance(g *play.Game, elapsed time.Duration, forGame func(button string) bool) error {
	in.controlling = true
	if err := in.HoldActions(g, forGame); err != nil {
		return err
	}
	steps, err := g.Advance(elapsed)
	if steps > 0 {
		in.tapped = in.tapped[:0]
		in.wheel.stepped()
	}
	return err
}

// AdvanceUnfocused runs the steps that are due while the buttons are meant for something other than the game.
func (in *Input) AdvanceUnfocused(g *play.Game, elapsed time.Duration) error {
	in.DropTaps()
	if err := in.Release(g); err != nil {
		return err
	}
	_, err := g.Advance(elapsed)
	return err
}

// Release lets go of the actions that Advance held, but not of any that a script holds.
func (in *Input) Release(g *play.Game) error {
	if !in.controlling {
		return nil
	}
	in.controlling = false
	return g.Hold()
}
