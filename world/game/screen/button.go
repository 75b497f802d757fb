package screen

import (
	"errors"
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// ButtonAction is what a button does.
type ButtonAction uint8

// The actions.
const (
	Nothing ButtonAction = iota
	Resume
	ShowScreen
	HideScreen
	StartSequence
	GoToScene
	Restart
	Save
	Continue
	Quit
)

// Options implements field.Chooser.
func (ButtonAction) Options() []string {
	return []string{"Nothing", "Resume", "ShowScreen", "HideScreen", "StartSequence", "GoToScene", "Restart", "Save", "Continue", "Quit"}
}

// gameActions has the actions that the game carries out.
var gameActions = map[ButtonAction]play.Action{GoToScene: play.Load, Restart: play.Restart, Save: play.Save, Continue: play.Continue, Quit: play.Quit}

// Runner is a component that a button can start, as it does a Sequence.
type Runner interface {
	scene.Component
	Run() error
}

// Button does something when it is clicked, or is chosen in a menu and pressed.
type Button struct {
	scene.Base

	Does      ButtonAction   `help:"What a press does. Resume closes the button's own screen."`
	Target    field.EntityID `help:"The screen to show or hide, or the entity whose Sequence starts."`
	SceneFile field.Path     `files:".scene.json .world .tmx .tmj .ldtk" help:"The scene, level or world to go to."`
	At        string         `help:"The name of the entity in that scene where the player, and other Carried entities, arrive."`
	Slot      string         `default:"1" help:"The name of the saved game. Continue is disabled while there is none."`
	Fade      fixed.Num      `default:"0.25" min:"0" max:"600" step:"0.01" help:"How many seconds the screen takes to fade out. Fading back in takes the same time."`
	Message   string         `help:"A message to send when the button is pressed, in addition to what it does. It carries this entity."`
	Disabled  bool           `help:"Fades it, and keeps it from being chosen or pressed."`

	ChosenColor     field.Color `group:"While Chosen" default:"#F2C14E" help:"The color of its panel while the button is highlighted. If the panel has an image, this tints it."`
	ChosenTextColor field.Color `group:"While Chosen" default:"#14161B" help:"The color of its label while the button is highlighted."`
	ChosenFrame     int         `group:"While Chosen" default:"-1" min:"-1" step:"0.1" help:"A frame of its panel's image to show while the button is highlighted, instead of tinting it. Use -1 for none."`

	Pressed scene.Event `help:"Raised when it is pressed."`
}

// ButtonType describes the component, for the list of components.
var ButtonType = scene.Define[Button](category, "A button on a screen. The player can click it, or in a menu choose it with the keyboard or gamepad.",
	field.Method("Press()", "Does what a click does."),
	field.Method("Usable", "Whether it can be pressed: it is not disabled, and has a saved game if it continues one."),
).Needing("Layout", "Panel", "Label")

// Usable reports whether the button can be pressed.
func (b *Button) Usable() bool {
	g := play.Of(b.Scene())
	return !b.Disabled && (b.Does != Continue || g == nil || !g.Playing() || g.HasSave(b.Slot))
}

// Press does what the button is set to do, if it is usable.
func (b *Button) Press() error {
	g := play.Of(b.Scene())
	if g == nil || !g.Playing() {
		return errors.New("a button can be pressed only during play")
	}
	if !b.Usable() {
		return nil
	}
	own := scene.Above[*Screen](b.Entity())
	if own != nil {
		sound.Play(g, own.PressSound)
	}
	if err := b.do(g, own); err != nil {
		return fmt.Errorf("%s: Button: %w", b.Entity().Name(), err)
	}
	return scene.Announce(b, "Pressed", field.Value{}, &b.Message)
}

// do carries out the action. own is the button's screen, or nil.
func (b *Button) do(g *play.Game, own *Screen) error {
	if action, isGames := gameActions[b.Does]; isGames {
		// A menu that the player opened must not be open again in the saved game, or when they come back to this scene.
		if own != nil && own.Menu && own.Stack > 0 {
			if err := closeOpenedMenus(b.Scene()); err != nil {
				return err
			}
		}
		return g.Request(play.Request{Action: action, File: b.SceneFile, At: b.At, Slot: b.Slot, Fade: b.Fade})
	}
	if err := b.checkTarget(); err != nil {
		return fmt.Errorf("its Target: %w", err)
	}
	target := b.Scene().Entity(b.Target)
	switch {
	case b.Does == ShowScreen:
		return scene.Get[*Screen](target).Show()
	case b.Does == HideScreen:
		return scene.Get[*Screen](target).Hide()
	case b.Does == StartSequence:
		return scene.Get[Runner](target).Run()
	case b.Does == Resume && own != nil:
		return errors.Join(own.Hide(), g.ResumePlay(nil))
	}
	return nil
}

// closeOpenedMenus closes the menus that have been opened during play.
func closeOpenedMenus(s *scene.Scene) error {
	for _, screen := range scene.All[*Screen](s) {
		if screen.Menu && screen.Stack > 0 {
			if err := screen.Hide(); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkTarget returns an error if the action needs a Target that the button does not have.
func (b *Button) checkTarget() error {
	target := b.Scene().Entity(b.Target)
	switch {
	case (b.Does == ShowScreen || b.Does == HideScreen) && scene.Get[*Screen](target) == nil:
		return errors.New("choose an entity that has a Screen")
	case b.Does == StartSequence && scene.Get[Runner](target) == nil:
		return errors.New("choose an entity that has a Sequence")
	}
	return nil
}

// HidesField implements scene.FieldHider.
func (b *Button) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Target":
		return b.Does != ShowScreen && b.Does != HideScreen && b.Does != StartSequence
	case "SceneFile", "At":
		return b.Does != GoToScene
	case "Slot":
		return b.Does != Save && b.Does != Continue
	case "Fade":
		return !play.Request{Action: gameActions[b.Does]}.ChangesScene()
	case "ChosenFrame":
		panel := scene.Get[*Panel](b.Entity())
		return panel == nil || panel.Image == ""
	}
	return false
}

// Problems implements scene.ProblemChecker.
func (b *Button) Problems() []scene.Problem {
	if b.Does == GoToScene {
		return play.ArrivalProblems(b.Scene(), "SceneFile", b.SceneFile, "At", b.At)
	}
	return scene.FieldProblems("Target", b.checkTarget())
}

// buttonLook is how a button changes the colors of its entity's panel and label. The zero value changes nothing.
type buttonLook struct {
	// chosen is the button while it has the focus or is under the pointer, and otherwise nil.
	chosen         *Button
	held, disabled bool
}

// look returns the look of a button, which may be nil.
func (b *Button) look(highlighted *Button) buttonLook {
	switch {
	case b == nil:
		return buttonLook{}
	case !b.Usable():
		return buttonLook{disabled: true}
	case b != highlighted:
		return buttonLook{}
	}
	own := scene.Above[*Screen](b.Entity())
	return buttonLook{chosen: b, held: own != nil && own.Armed == b.Entity().ID()}
}

// fill returns the color that takes the place of a panel's own.
func (l buttonLook) fill(own field.Color) field.Color {
	if l.chosen != nil {
		return l.chosen.ChosenColor
	}
	return own
}

// fade darkens a color for a button that is held down, and thins it for one that is disabled.
func (l buttonLook) fade(color field.Color) field.Color {
	switch {
	case l.disabled:
		color.A = color.A / 5 * 2
	case l.held:
		color.R, color.G, color.B = color.R-color.R/4, color.G-color.G/4, color.B-color.B/4
	}
	return color
}
