package play

import (
	"fmt"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// MaxSpeed is the fastest that the game runs, however its speeds multiply.
const MaxSpeed = 16

// Time turns wall-clock time into steps. It never changes what a step does.
type Time struct {
	game *Game
	// preview is what PreviewSpeed returns.
	preview float64
	// due is the fraction of a step that wall-clock time has reached but that has not run.
	due float64
}

var _ = field.Declare[*Time]("Time", "The game's clock. Speeds change how many steps a frame runs, never a step's size.",
	field.Method("Scale", "How fast the game runs: 1 is real time, 0 stands still, 16 is the most. It rewinds."),
	field.Method("FastForward", "A further multiple of speed, from 1 to 16, that Stop puts back to 1."),
	field.Method("Steps", "The steps run since play began."),
	field.Method("Clock", "The steps that the world has run. It stands still while the game is paused, and saved games keep it."),
	field.Method("Seconds", "The game time since play began."),
	field.Method("Delta", "The length of a step in seconds, 1/60."),
)

// Scale is how fast the game runs.
func (t *Time) Scale() float64 { return t.game.state.Now.Scale }

// SetScale sets how fast the game runs.
func (t *Time) SetScale(scale float64) error {
	return t.setSpeed(func(s *State) *float64 { return &s.Scale }, scale, 0)
}

// FastForward is a further factor of speed, which Stop resets to 1.
func (t *Time) FastForward() float64 { return t.game.state.Now.FastForward }

// SetFastForward sets the FastForward factor.
func (t *Time) SetFastForward(times float64) error {
	return t.setSpeed(func(s *State) *float64 { return &s.FastForward }, times, 1)
}

// PreviewSpeed is a further factor of speed, for the editor's own controls. No script can read it, so it need not rewind.
func (t *Time) PreviewSpeed() float64 { return t.preview }

// SetPreviewSpeed sets the PreviewSpeed.
func (t *Time) SetPreviewSpeed(speed float64) { t.preview = speed }

func (t *Time) setSpeed(within func(*State) *float64, speed, least float64) error {
	if !(speed >= least && speed <= MaxSpeed) {
		return fmt.Errorf("must be from %v to %d, not %v", least, MaxSpeed, speed)
	}
	switch g := t.game; {
	case speed == *within(&g.state.Now):
	case !g.playing:
		*within(&g.state.Now) = speed
	case g.lockstep == nil:
		return g.ChangeState(func(s *State) { *within(s) = speed })
	case !g.stepping: // Inside a step the call is ignored instead, since an error would end the game.
		return errLinkedTime
	}
	return nil
}

// Steps is the number run since play began.
func (t *Time) Steps() int { return t.game.scene.Steps }

// Clock is the scene's Clock.
func (t *Time) Clock() int { return t.game.scene.Clock }

// Seconds is the game time since play began.
func (t *Time) Seconds() float64 { return float64(t.Steps()) / StepsPerSecond }

// Delta is the length of a step in seconds.
func (*Time) Delta() float64 { return 1.0 / StepsPerSecond }

// Speed is the product of Scale, FastForward, PreviewSpeed and the scene's first Game Speed.
func (t *Time) Speed() float64 {
	speed := t.Scale() * t.FastForward() * t.preview
	if set := scene.All[*GameSpeed](t.game.scene); len(set) > 0 {
		speed *= set[0].Speed.Float()
	}
	if speed == 0 && t.game.PlayPaused() { // What paused the game needs steps in which to resume it.
		return t.preview
	}
	return min(speed, MaxSpeed)
}

// Due is the part of the next step, from 0 to 1, that the wall clock has already gone through.
// It is for drawing between steps, and must never decide play.
func (t *Time) Due() float64 {
	if lag := t.game.scene.Lag(); lag > 0 && !t.game.PlayPaused() {
		return 1 - lag.Float()
	}
	return 0
}

// updateLag tells the scene how far behind its latest step to be drawn. It is given the scene's StepRuns and Lag from
// before the frame's steps.
func (g *Game) updateLag(stepRuns int, before fixed.Num) {
	lag := min(max(fixed.FromFloat(1-g.Time.due), 1), fixed.One)
	if !g.playing || g.paused || JustEntered(g.scene) {
		lag = 0
	} else if g.scene.StepRuns() == stepRuns { // The picture never goes back, even while a network game waits.
		lag = min(lag, before)
	}
	g.scene.SetLag(lag)
}

// Advance runs the steps that fall due in some wall-clock time, and returns how many ran. A game that
// cannot keep up slows down rather than freezing the window.
func (g *Game) Advance(elapsed time.Duration) (int, error) {
	const longestFrame, mostWork = 100 * time.Millisecond, 40 * time.Millisecond
	if !g.playing || g.paused {
		return 0, nil
	}
	defer g.updateLag(g.scene.StepRuns(), g.scene.Lag())
	if g.lockstep != nil {
		return g.Link().Advance(elapsed)
	}
	g.Time.due += min(elapsed, longestFrame).Seconds() * g.Time.Speed() * StepsPerSecond
	due, began := int(g.Time.due+1e-4), time.Now()
	g.Time.due -= float64(due)
	for ran := range due {
		if !g.playing || g.paused || ran > 0 && time.Since(began) > mostWork {
			return ran, nil
		}
		if err := g.Step(1); err != nil {
			return ran, err
		}
	}
	return due, nil
}

// GameSpeed sets how fast its scene plays.
type GameSpeed struct {
	scene.Base

	Speed fixed.Num `default:"1" min:"0" max:"16" help:"How many seconds of game time pass in one real second. The speed does not change what happens in the game."`
}

// GameSpeedType describes the component, for the list of components.
var GameSpeedType = scene.Define[GameSpeed]("Game", "Runs the game faster or slower.")
