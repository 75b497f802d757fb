package screen

import (
	"fmt"
	"slices"
	"strings"

	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// System gives each player's input to the screens. It runs while the game is paused too.
var System = play.System{Name: "Screens", WhilePaused: true, Start: start, Step: step}

// start notes which screens are open from the beginning, so that they make no sound and lie under those opened later.
func start(g *play.Game) error {
	for _, s := range scene.All[*Screen](g.Scene()) {
		if g.IsNew(s.Entity()) {
			scene.Modify(s, func() { s.WasOpen = s.Open })
		}
		if err := s.follow(g); err != nil {
			return err
		}
	}
	return nil
}

func step(g *play.Game) error {
	all := scene.All[stage.ScreenDrawer](g.Scene())
	if len(all) == 0 {
		return nil
	}
	for _, drawer := range all {
		switch drawer := drawer.(type) {
		case *Screen:
			if err := drawer.follow(g); err != nil {
				return err
			}
		case *DialogueBox:
			if err := drawer.advance(g); err != nil {
				return err
			}
		}
	}
	for _, player := range g.Input.Players() {
		if g.Leaving() { // The scene is fading out, and a second press would be lost or do harm.
			return nil
		}
		if err := obey(g, g.InputFrom(player)); err != nil {
			return err
		}
	}
	return nil
}

// obey does what one player asks of the screens. The top one that takes the keys covers those under it.
func obey(g *play.Game, in *play.Input) error {
	all := stage.Screens(g.Scene())
	var top stage.ScreenDrawer
	uncovered := all
	for i, drawer := range all {
		if taker, ok := drawer.(play.KeyTaker); ok && taker.TakesKeys(in.Player()) {
			top, uncovered = drawer, all[i:]
		}
	}
	if flipped, err := obeyActions(all, top, in); flipped || err != nil {
		return err
	}
	if box, ok := top.(*DialogueBox); ok {
		box.obey(g, in)
		return nil
	}
	for _, drawer := range uncovered {
		if s, ok := drawer.(*Screen); ok && s.showing() && s.isFor(in.Player()) {
			if err := s.obeyPointer(g, in); err != nil {
				return err
			}
		}
	}
	if menu, ok := top.(*Screen); ok && menu.Open {
		return menu.obeyKeys(g, in)
	}
	return nil
}

// obeyActions opens or closes one screen whose action has been pressed. While a menu has the keys, only it can close.
func obeyActions(all []stage.ScreenDrawer, top stage.ScreenDrawer, in *play.Input) (flipped bool, err error) {
	if _, isMenu := top.(*Screen); isMenu {
		all = []stage.ScreenDrawer{top}
	}
	for _, drawer := range slices.Backward(all) {
		s, ok := drawer.(*Screen)
		if !ok || !s.isFor(in.Player()) {
			continue
		}
		flips, err := s.pressed(in, "Action", s.Action)
		if err != nil {
			return false, err
		}
		closes, err := s.pressed(in, "CloseAction", s.CloseAction)
		switch {
		case err != nil:
			return false, err
		case s.Open && (flips || closes):
			return true, s.Hide()
		case flips:
			return true, s.Show()
		}
	}
	return false, nil
}

// pressed reports whether the action that a field names has been pressed.
func (s *Screen) pressed(in *play.Input, name, action string) (bool, error) {
	if action = strings.TrimSpace(action); action == "" {
		return false, nil
	}
	pressed, err := in.PressedAnywhere(action)
	if err != nil {
		return false, fmt.Errorf("%s: Screen: %s: %w", s.Entity().Name(), name, err)
	}
	return pressed, nil
}

// obeyPointer presses a button once the mouse has gone down and come up on it.
func (s *Screen) obeyPointer(g *play.Game, in *play.Input) error {
	over := scene.Get[*Button](s.Scene().Entity(in.Over().Entity))
	if over != nil && !slices.Contains(s.buttons(), over) {
		over = nil
	}
	clicked := in.ScreenWentDown("Select")
	if over != nil && (clicked || in.MovedOver()) {
		s.moveFocus(g, over)
	}
	if over != nil && clicked {
		scene.Modify(s, func() { s.Armed, s.ArmedBy = over.Entity().ID(), in.Player() })
	}
	armed := s.Armed
	if armed == 0 || s.ArmedBy != in.Player() || in.ScreenDown("Select") {
		return nil
	}
	scene.Modify(s, func() { s.Armed, s.ArmedBy = 0, 0 })
	if over == nil || over.Entity().ID() != armed || in.Interrupted() {
		return nil
	}
	return over.Press()
}

func (s *Screen) obeyKeys(g *play.Game, in *play.Input) error {
	across, down := wayPressed(in)
	if across == 0 && down == 0 && !confirmed(in) {
		return nil
	}
	buttons := s.buttons()
	focused := s.focused(buttons)
	switch {
	case focused == nil:
	case confirmed(in):
		return focused.Press()
	default:
		s.moveFocus(g, neighbor(buttons, focused, across, down))
	}
	return nil
}

func (s *Screen) moveFocus(g *play.Game, to *Button) {
	if !s.Menu || to != s.focused(s.buttons()) {
		sound.Play(g, s.MoveSound)
	}
	scene.Modify(s, func() { s.Focus = to.Entity().ID() })
}

// confirmed reports whether a player has pressed a key that says yes. Jump counts since it has Space and the pad's A.
func confirmed(in *play.Input) bool { return in.ScreenWentDown("Use") || in.ScreenWentDown("Jump") }

// wayPressed returns the direction that has just been pressed on a screen. One of the results is 0.
func wayPressed(in *play.Input) (across, down int) {
	switch {
	case in.ScreenWentDown("Up"):
		return 0, -1
	case in.ScreenWentDown("Down"):
		return 0, 1
	case in.ScreenWentDown("Left"):
		return -1, 0
	case in.ScreenWentDown("Right"):
		return 1, 0
	}
	return 0, 0
}

// neighbor returns the button that is next to one in some direction, going round at the ends. Buttons that lie directly
// in one Row make a line, and any other is a line by itself. A direction with nowhere to go follows the Hierarchy.
func neighbor(buttons []*Button, from *Button, across, down int) *Button {
	var lines [][]*Button
	var line, column int
	for i, b := range buttons {
		parent := b.Entity().Parent()
		if i == 0 || parent != buttons[i-1].Entity().Parent() || layoutOf(parent).Arrange != Row {
			lines = append(lines, nil)
		}
		last := len(lines) - 1
		if b == from {
			line, column = last, len(lines[last])
		}
		lines[last] = append(lines[last], b)
	}
	switch {
	case down != 0 && len(lines) > 1:
		next := lines[wrap(line+down, len(lines))]
		return next[min(column, len(next)-1)]
	case across != 0 && len(lines[line]) > 1:
		return lines[line][wrap(column+across, len(lines[line]))]
	}
	return buttons[wrap(slices.Index(buttons, from)+across+down, len(buttons))]
}

// wrap brings an index that is one past either end round to the other.
func wrap(index, count int) int { return (index + count) % count }
