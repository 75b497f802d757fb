package play

import (
	"slices"
	"strings"

	"tilewright/world/project"
	"tilewright/world/scene"
)

// ScreenControls is the part of a player's input that is meant for menus and buttons, and that the rest of the game does
// not see. The player's own machine works it out, and it is logged like any other input. So play never depends on where
// things lie on the screen, which changes with the window's size and the fonts.
type ScreenControls struct {
	// Held is the actions that were pressed on a screen and are still down, sorted.
	Held []string
	Over Target
}

// Target is what the pointer is over on a screen. The zero value is nothing.
type Target struct {
	Entity scene.ID
	// Part tells apart the things that one entity shows, such as a dialogue's choices.
	Part int
}

// KeyTaker is a component that can keep all of a player's actions from the rest of the game, as an open menu does.
type KeyTaker interface {
	scene.Component
	TakesKeys(player int) bool
}

// ScreenWentDown reports whether an action went down on a screen in this step.
func (in *Input) ScreenWentDown(action string) bool {
	return in.ScreenDown(action) && !slices.Contains(in.before().Screen.Held, action)
}

// ScreenDown reports whether an action was pressed on a screen and is still down.
func (in *Input) ScreenDown(action string) bool { return slices.Contains(in.now().Screen.Held, action) }

// PressedAnywhere is Pressed, but it also counts a press that a screen took.
func (in *Input) PressedAnywhere(action string) (bool, error) {
	action, err := in.game.actionNamed(action)
	wasDown := slices.Contains(in.before().Held, action) || slices.Contains(in.before().Screen.Held, action)
	return !wasDown && (in.Down(action) || in.ScreenDown(action)), err
}

// Over is what the pointer is over on a screen.
func (in *Input) Over() Target { return in.now().Screen.Over }

// MovedOver reports whether the pointer moved onto something new in this step. A menu that opens under a pointer that
// is at rest does not count.
func (in *Input) MovedOver() bool {
	now, before := in.now(), in.before()
	return before.Present && now.Screen.Over != before.Screen.Over && now.Pointer != before.Pointer
}

// PointOver puts the pointer over a part of an entity on a screen, or with nil over none.
func (g *Game) PointOver(e *scene.Entity, part int) {
	g.live.Screen.Over = Target{}
	if e != nil {
		g.live.Screen.Over = Target{e.ID(), part}
	}
}

// routeActions divides the actions that the local player holds between the game and its screens. An action that is
// pressed on a screen stays there until it is let go, so the key that closes a menu does nothing in the game below.
func (g *Game) routeActions() (toGame, toScreens []string) {
	held, wasHeld := g.live.Held, g.heldBefore
	taken := len(held) > 0 && slices.ContainsFunc(scene.All[KeyTaker](g.scene), func(t KeyTaker) bool { return t.TakesKeys(g.LocalPlayer()) })
	isNew := func(action string) bool { return !slices.Contains(wasHeld, action) }
	clicked := g.live.Screen.Over != Target{} && slices.ContainsFunc(held, func(action string) bool {
		_, onlyMouse := g.mouseBindings(action)
		return isNew(action) && (onlyMouse || action == "Select")
	})
	for _, action := range held {
		hasMouse, _ := g.mouseBindings(action)
		switch {
		case slices.Contains(g.live.Screen.Held, action), isNew(action) && (taken || clicked && hasMouse):
			toScreens = append(toScreens, action)
		case !taken:
			toGame = append(toGame, action)
		}
	}
	g.heldBefore, g.live.Screen.Held = held, toScreens
	return toGame, toScreens
}

// mouseBindings reports whether some, and whether all, of an action's buttons are the mouse's.
func (g *Game) mouseBindings(action string) (some, all bool) {
	controls := g.project.Settings.Controls
	i := slices.IndexFunc(controls, func(a project.Action) bool { return a.Name == action })
	if i < 0 {
		return false, false
	}
	all = true
	for _, button := range controls[i].Bindings {
		onMouse := strings.HasPrefix(button, "Mouse ")
		some, all = some || onMouse, all && onMouse
	}
	return some, some && all
}
