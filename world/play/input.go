package play

import (
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// Input is what a player is doing in this step.
type Input struct {
	game *Game
	// player is the player's number, or 0 for the shared input.
	player int
}

func (in *Input) now() *Controls    { return in.within(&in.game.now) }
func (in *Input) before() *Controls { return in.within(&in.game.before) }

func (in *Input) within(step *stepInput) *Controls {
	if in.player == 0 {
		return &step.shared
	}
	return &step.players[in.player-1]
}

var _ = field.Declare[*Input]("Input", "What the player is doing in this step, by the actions in Game → Controls. In a scene's script it is the input of its entity's Owner.",
	field.Method("Held(action)", "Whether an action is down."),
	field.Method("Pressed(action)", "Whether an action went down in this step."),
	field.Method("Released(action)", "Whether an action came up in this step."),
	field.Method("Way", "Left, Right, Down and Up as a pair, each part -1, 0 or 1."),
	field.Method("Pointer", "Where the mouse is in the world."),
	field.Method("Interrupted", "Whether this is the first step after a rewind, or after the mouse left a paused game. Drop any drag that was under way."),
	field.Method("Player", "Whose input this is, from 1 to 8. With no Owner, the player who has the shared controls."),
	field.Method("Of(player)", "One player's input."),
	field.Method("Players", "The numbers of the players in the game."),
	field.Method("Joined", "The players who came in this step."),
	field.Method("Left", "The players who went in this step."),
)

// Down reports whether an action is down. The name must be spelled exactly as in the controls.
func (in *Input) Down(action string) bool { return slices.Contains(in.now().Held, action) }

// WentDown reports whether an action went down in this step. The name must be spelled exactly as in the controls.
func (in *Input) WentDown(action string) bool {
	return in.Down(action) && !slices.Contains(in.before().Held, action)
}

// Held is Down for a name that a user typed: it forgives letter case, and fails if there is no such action.
func (in *Input) Held(action string) (bool, error) {
	action, err := in.game.actionNamed(action)
	return in.Down(action), err
}

// Pressed is WentDown for a name that a user typed.
func (in *Input) Pressed(action string) (bool, error) {
	action, err := in.game.actionNamed(action)
	return in.WentDown(action), err
}

// Released says whether an action came up in this step.
func (in *Input) Released(action string) (bool, error) {
	action, err := in.game.actionNamed(action)
	return !in.Down(action) && slices.Contains(in.before().Held, action), err
}

// Way is the direction pressed, with y up.
func (in *Input) Way() fixed.Vec {
	axis := func(less, more string) (n fixed.Num) {
		if in.Down(less) {
			n -= fixed.One
		}
		if in.Down(more) {
			n += fixed.One
		}
		return n
	}
	return fixed.Vec{X: axis("Left", "Right"), Y: axis("Down", "Up")}
}

// Pointer is where the mouse is in the world.
func (in *Input) Pointer() fixed.Vec { return in.now().Pointer }

// Interrupted says that this is the first step after a rewind, or after the mouse left a paused game. A button that
// comes up in it was not let go over the game, so a drag that was under way must be dropped and not finished.
func (in *Input) Interrupted() bool { return in.game.now.interrupted }

// actionNamed returns the exact name of the action that a user typed.
func (g *Game) actionNamed(typed string) (string, error) {
	actions := g.project.Settings.Controls
	i, err := actions.Index(typed)
	if err != nil {
		return "", err
	}
	return actions[i].Name, nil
}

// ActionProblems returns a problem for the named field if it holds an action that does not exist. An empty action is allowed.
func ActionProblems(s *scene.Scene, name, action string) []scene.Problem {
	if g := Of(s); g != nil && action != "" {
		_, err := g.actionNamed(strings.TrimSpace(action))
		return scene.FieldProblems(name, err)
	}
	return nil
}

// MouseTool is a component that can take the mouse for itself, so that Selection Controls and tactics ignore clicks meanwhile.
type MouseTool interface {
	scene.Component
	HasMouse() bool
}

// MouseTaken reports whether a MouseTool that this player may control has the mouse.
func (in *Input) MouseTaken() bool {
	return slices.ContainsFunc(scene.All[MouseTool](in.game.scene), func(t MouseTool) bool { return t.HasMouse() && in.MayControl(t.Entity()) })
}

// Hold keeps these actions down, and no others, until the next Hold.
func (g *Game) Hold(actions ...string) error {
	held := make([]string, len(actions))
	for i, typed := range actions {
		var err error
		if held[i], err = g.actionNamed(typed); err != nil {
			return err
		}
	}
	slices.Sort(held)
	g.live.Held = slices.Compact(held)
	return nil
}

// PointAt puts the pointer at a point in the world.
func (g *Game) PointAt(point fixed.Vec) { g.live.Pointer = point.Limited() }

// Bindings lists an action's keys and buttons.
func (g *Game) Bindings(action string) ([]string, error) {
	i, err := g.project.Settings.Controls.Index(action)
	if err != nil {
		return nil, err
	}
	return g.project.Settings.Controls[i].Bindings, nil
}

// Bind sets an action's keys and buttons, adding the action if it is new.
func (g *Game) Bind(action string, bindings []string) error {
	return g.setControls(g.project.Settings.Controls.Bound(action, bindings))
}

// ResetBindings gives the built-in actions their default buttons. The project's own actions stay as they are.
func (g *Game) ResetBindings() error {
	now, first := g.project.Settings.Controls, project.DefaultControls()
	if slices.EqualFunc(now[:len(first)], first, func(a, b project.Action) bool { return slices.Equal(a.Bindings, b.Bindings) }) {
		return nil
	}
	return g.setControls(append(first, now[len(first):]...), nil)
}

// RemoveAction removes an action that is not built in.
func (g *Game) RemoveAction(action string) error {
	return g.setControls(g.project.Settings.Controls.Without(action))
}

// setControls replaces the project's controls, unless err is set. It takes both results of the call that made them.
func (g *Game) setControls(controls project.Controls, err error) error {
	if err == nil {
		settings := *g.project.Settings
		settings.Controls = controls
		scene.Assign(g.scene, "Change Controls", &g.project.Settings, &settings)
	}
	return err
}
