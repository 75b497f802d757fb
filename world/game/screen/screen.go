package screen

import (
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// category is the components' heading in Add Component.
const category = "Screen"

// Screen shows what is inside its entity over the game's world.
type Screen struct {
	scene.Base

	Open   bool `default:"true" help:"Whether the screen is showing. The game starts with this setting."`
	Menu   bool `help:"Makes it a menu. While it is open, the keyboard and gamepad move between its buttons instead of controlling the game."`
	Pauses bool `help:"Pauses the game while it is open."`

	Action      string `group:"Opened And Closed By" help:"An action, such as Pause, that opens it and closes it."`
	CloseAction string `group:"Opened And Closed By" help:"An action that only closes it, to go back."`
	OpenedBy    string `group:"Opened And Closed By" help:"A message that opens it."`
	ClosedBy    string `group:"Opened And Closed By" help:"A message that closes it."`

	OpenSound  field.Path `group:"Sounds" files:"sounds" help:"Played when it opens or closes."`
	MoveSound  field.Path `group:"Sounds" files:"sounds" help:"The sound to play when the player moves to another of its buttons."`
	PressSound field.Path `group:"Sounds" files:"sounds" help:"Played when one of its buttons is pressed."`

	Focus   field.EntityID `is:"unsaved,hidden" help:"The button that a menu has chosen. With None, its first."`
	Armed   field.EntityID `is:"unsaved,readonly,hidden" help:"The button that the mouse is held down on."`
	ArmedBy int            `is:"unsaved,readonly,hidden" help:"The player whose mouse that is."`
	WasOpen bool           `is:"unsaved,readonly,hidden" help:"Whether it was open when the game last looked."`
	Stack   int            `is:"unsaved,readonly,hidden" help:"Its place among the screens that were opened during play, or 0."`

	Changed scene.Event `help:"Raised with whether it is now open."`
}

// ScreenType describes the component, for the list of components.
var ScreenType = scene.Define[Screen](category, "Shows the panels, bars, labels and buttons inside it over the game: a HUD, a menu or a title.",
	field.Method("Show()", "Opens it, over the screens that are open."),
	field.Method("Hide()", "Closes it."),
)

// Show opens the screen.
func (s *Screen) Show() error { return scene.Set(s, "Open", field.BoolOf(true)) }

// Hide closes the screen.
func (s *Screen) Hide() error { return scene.Set(s, "Open", field.BoolOf(false)) }

// showing reports whether the screen is open, and not hidden in the Hierarchy.
func (s *Screen) showing() bool { return s.Open && !hidden(s.Entity()) }

func hidden(e *scene.Entity) bool { return e != nil && (e.Hidden() || hidden(e.Parent())) }

// isFor reports whether a player sees and works the screen.
func (s *Screen) isFor(player int) bool {
	owner := play.OwnerOf(s.Entity())
	return owner == 0 || owner == player
}

// TakesKeys implements play.KeyTaker.
func (s *Screen) TakesKeys(player int) bool { return s.Menu && s.showing() && s.isFor(player) }

// Stacking implements stage.ScreenDrawer.
func (s *Screen) Stacking() int { return s.Stack }

// FieldChanged implements scene.FieldObserver. A change from outside the game is followed at the next step.
func (s *Screen) FieldChanged(f *field.Field, _ scene.Component) error {
	if g := play.Of(s.Scene()); f.Name == "Open" && g != nil && g.Stepping() {
		return s.follow(g)
	}
	return nil
}

// Resume implements play.Resumer. A game that was saved from its pause menu goes on with that closed.
func (s *Screen) Resume(*play.Game) {
	if s.Pauses && s.Menu && s.Stack > 0 {
		scene.Modify(s, func() { s.Open, s.WasOpen, s.Focus, s.Armed, s.Stack = false, false, 0, 0, 0 })
	}
}

// follow brings the game's pause into line with the screen, and announces that it has opened or closed.
func (s *Screen) follow(g *play.Game) error {
	setPause := g.ResumePlay
	if s.Pauses && s.showing() {
		setPause = g.PausePlay
	}
	if err := setPause(s); err != nil || s.Open == s.WasOpen {
		return err
	}
	scene.Touch(s)
	s.WasOpen, s.Focus, s.Armed, s.Stack = s.Open, 0, 0, 0
	if s.Open {
		s.Stack = nextStack(s.Scene())
	}
	sound.Play(g, s.OpenSound)
	return scene.Raise(s, "Changed", field.BoolOf(s.Open))
}

// nextStack returns a Stacking that is over every screen's.
func nextStack(s *scene.Scene) (top int) {
	for _, other := range scene.All[stage.ScreenDrawer](s) {
		top = max(top, other.Stacking())
	}
	return top + 1
}

// ListensFor implements scene.MessageFilter.
func (s *Screen) ListensFor() scene.MessageNames { return scene.MessageNames{s.OpenedBy, s.ClosedBy} }

// Receive implements scene.MessageReceiver. A message that both opens and closes the screen flips it.
func (s *Screen) Receive(message string, _ field.Value) error {
	switch {
	case s.Open && logic.MatchesMessage(s.ClosedBy, message):
		return s.Hide()
	case logic.MatchesMessage(s.OpenedBy, message):
		return s.Show()
	}
	return nil
}

// DrawScreen implements stage.ScreenDrawer.
func (s *Screen) DrawScreen(c *stage.Canvas) {
	if !s.drawnOn(c) {
		return
	}
	whole := image.Rectangle{Max: c.Size}
	root := measure(c, s.Entity(), whole.Dx())
	root.draw(c, whole, s.highlighted(c))
}

func (s *Screen) drawnOn(c *stage.Canvas) bool {
	if c.Editing {
		return s.ShownWhileEditing(c.Selected)
	}
	return s.Open && s.isFor(stage.LocalPlayer(s.Scene()))
}

// ShownWhileEditing reports whether the Scene view shows the screen, given the selected entity or nil. It shows any that
// holds the selection, and those that are open. A menu gets out of the way while something else is selected.
func (s *Screen) ShownWhileEditing(selected *scene.Entity) bool {
	return selected.Within(s.Entity()) || s.Open && (!s.Menu || selected == nil)
}

// highlighted returns the button to draw as chosen, or nil: a menu's focus, or else the one under this machine's pointer.
func (s *Screen) highlighted(c *stage.Canvas) *Button {
	g := play.Of(s.Scene())
	switch {
	case s.Menu:
		return s.focused(s.buttons())
	case c.Editing || g == nil || !g.Playing():
		return nil
	}
	return scene.Get[*Button](s.Scene().Entity(g.InputFrom(g.LocalPlayer()).Over().Entity))
}

// buttons lists the screen's buttons that can be pressed, in the Hierarchy's order.
func (s *Screen) buttons() []*Button {
	return slices.DeleteFunc(slices.Clone(scene.All[*Button](s.Scene())), func(b *Button) bool {
		return scene.Above[*Screen](b.Entity()) != s || hidden(b.Entity()) || !b.Usable()
	})
}

// focused returns the one of some buttons that has the focus, or else the first, or nil.
func (s *Screen) focused(buttons []*Button) *Button {
	if len(buttons) == 0 {
		return nil
	}
	return buttons[max(slices.IndexFunc(buttons, func(b *Button) bool { return b.Entity().ID() == s.Focus }), 0)]
}

// Suggestions implements scene.ValueSuggester.
func (s *Screen) Suggestions(f *field.Field) []string {
	switch f.Name {
	case "OpenedBy", "ClosedBy":
		return logic.MessagesSent(s.Scene())
	case "Action", "CloseAction":
		return s.Scene().Project().Settings.Controls.Names()
	}
	return nil
}

// Problems implements scene.ProblemChecker.
func (s *Screen) Problems() []scene.Problem {
	return slices.Concat(
		play.ActionProblems(s.Scene(), "Action", s.Action),
		play.ActionProblems(s.Scene(), "CloseAction", s.CloseAction),
		scene.FieldProblems("OpenSound", sound.CheckFile(s.Scene(), s.OpenSound)),
		scene.FieldProblems("MoveSound", sound.CheckFile(s.Scene(), s.MoveSound)),
		scene.FieldProblems("PressSound", sound.CheckFile(s.Scene(), s.PressSound)),
	)
}
