package logic

import (
	"fmt"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// GameControl does something to the whole game, on a message or an action.
type GameControl struct {
	scene.Base

	Does      play.Action `default:"TogglePause" help:"What it does to the game."`
	SceneFile field.Path  `files:".scene.json .world .tmx .tmj .ldtk" help:"The scene, level or world to go to."`
	At        string      `help:"The name of the entity in that scene where the player, and other Carried entities, arrive."`
	Slot      string      `default:"1" help:"The name of the saved game."`
	Fade      fixed.Num   `default:"0.25" min:"0" max:"600" step:"0.01" help:"How many seconds the screen takes to fade out. Fading back in takes the same time."`

	OnMessage string `group:"When" help:"A message that triggers it."`
	Action    string `group:"When" help:"An input action, such as Use, that triggers it. This works even while the game is paused."`
	OnStart   bool   `group:"When" help:"Triggers it when its scene first starts."`
}

// GameControlType describes the component, for the list of components.
var GameControlType = scene.Define[GameControl]("Logic", "Pauses, saves, continues, restarts or quits the game, or goes to a scene, on a message or an action.",
	field.Method("Run()", "Triggers it."),
)

// Run does what the component is set to do. Continue does nothing while its slot is empty.
func (c *GameControl) Run() error {
	g := play.Of(c.Scene())
	if g == nil || !g.Playing() || c.Does == play.Continue && !g.HasSave(c.Slot) {
		return nil
	}
	if err := g.Request(play.Request{Action: c.Does, File: c.SceneFile, At: strings.TrimSpace(c.At), Slot: c.Slot, Fade: c.Fade}); err != nil {
		return fmt.Errorf("%s: GameControl: %w", c.Entity().Name(), err)
	}
	return nil
}

// Start implements play.Starter.
func (c *GameControl) Start(*play.Game) error {
	if !c.OnStart {
		return nil
	}
	return c.Run()
}

// Asleep implements play.Sleeper.
func (c *GameControl) Asleep() bool { return c.Action == "" }

// RunsWhilePaused implements play.Unpausable.
func (*GameControl) RunsWhilePaused() bool { return true }

// Update implements play.Updater.
func (c *GameControl) Update(g *play.Game) error {
	pressed, err := g.PressedFor(c.Entity(), strings.TrimSpace(c.Action))
	if err != nil {
		return fmt.Errorf("%s: GameControl: Action: %w", c.Entity().Name(), err)
	}
	if !pressed {
		return nil
	}
	return c.Run()
}

// ListensFor implements scene.MessageFilter.
func (c *GameControl) ListensFor() scene.MessageNames { return scene.MessageNames{c.OnMessage} }

// Receive implements scene.MessageReceiver.
func (c *GameControl) Receive(message string, _ field.Value) error {
	if !MatchesMessage(c.OnMessage, message) {
		return nil
	}
	return c.Run()
}

// HidesField implements scene.FieldHider.
func (c *GameControl) HidesField(f *field.Field) bool {
	switch f.Name {
	case "SceneFile", "At":
		return c.Does != play.Load
	case "Slot":
		return c.Does != play.Save && c.Does != play.Continue
	case "Fade":
		return !play.Request{Action: c.Does}.ChangesScene()
	}
	return false
}

// Suggestions implements scene.ValueSuggester.
func (c *GameControl) Suggestions(f *field.Field) []string {
	switch f.Name {
	case "OnMessage":
		return MessagesSent(c.Scene())
	case "At":
		return play.ArrivalNames(c.Scene(), c.SceneFile)
	}
	return nil
}

// Problems implements scene.ProblemChecker.
func (c *GameControl) Problems() []scene.Problem {
	problems := play.ActionProblems(c.Scene(), "Action", c.Action)
	if c.Does == play.Load {
		problems = append(problems, play.ArrivalProblems(c.Scene(), "SceneFile", c.SceneFile, "At", c.At)...)
	}
	return problems
}
