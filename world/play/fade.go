package play

import (
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// LongestFade is the most seconds that a fade can take.
const LongestFade = 600

// Black is the color of a fade between scenes.
var Black = field.Color{A: 255}

// Fade covers the screen with a color, more or less from one step to another. It goes on while the game is paused.
type Fade struct {
	// From and To are how much is covered, from 0 to 1, at the steps Began and Ends.
	From, To    fixed.Num
	Began, Ends int
	Color       field.Color
}

// Cover is how much of the screen is covered at a step, from 0 to 1.
func (f Fade) Cover(step int) fixed.Num {
	if step >= f.Ends || f.Ends <= f.Began {
		return f.To
	}
	return f.From + (f.To-f.From)*fixed.Num(max(step-f.Began, 0))/fixed.Num(f.Ends-f.Began)
}

// FadeSteps converts the seconds of a fade to steps.
func FadeSteps(seconds fixed.Num) (int, error) {
	if seconds < 0 || seconds > LongestFade*fixed.One {
		return 0, fmt.Errorf("a fade takes from 0 to %d seconds, not %v", LongestFade, seconds.Decimal())
	}
	return (seconds*StepsPerSecond + fixed.One/2).Floor(), nil
}

// Fade fades the screen from how it is now. With cover 1 it ends in the color, and with 0 it ends clear.
func (g *Game) Fade(cover, seconds fixed.Num, color field.Color) error {
	steps, err := FadeSteps(seconds)
	if err != nil {
		return err
	}
	if cover < 0 || cover > fixed.One {
		return fmt.Errorf("a fade covers from 0 to 1 of the screen, not %v", cover.Decimal())
	}
	now := g.scene.Steps
	return g.ChangeState(func(s *State) { s.Fade = Fade{s.Fade.Cover(now), cover, now, now + steps, color} })
}

// Fading reports whether a fade is under way.
func (g *Game) Fading() bool { return g.scene.Steps < g.state.Now.Fade.Ends }
