package sound

import (
	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// Channel is a group of sounds with one volume.
type Channel uint8

// The channels. Master is over both of the others.
const (
	Master Channel = iota
	Music
	Effects
	channelCount
)

// Options implements field.Chooser.
func (Channel) Options() []string { return []string{"Master", "Music", "Effects"} }

// state is the part of a game's sound that belongs to no scene.
type state struct {
	Track Track
	// Started is the step at which the music began.
	Started int
	// Lowered is how far each channel's volume is below 1.
	Lowered [channelCount]fixed.Num
}

var states = scene.NewCache[state]()

func stateOf(s *scene.Scene) state { return *states.Of(s) }

// setState changes the state so that it rewinds, and so that a replay repeats a change from outside the game.
func setState(s *scene.Scene, next state) {
	if next == stateOf(s) {
		return
	}
	s.Commands.AddTransient(func() error { setState(s, next); return nil })
	scene.Assign(s, "", states.Of(s), next)
}

func (s state) volume(c Channel) fixed.Num { return fixed.One - s.Lowered[c] }

// gain is what the sounds of a channel are multiplied by.
func (s state) gain(c Channel) float64 { return s.volume(Master).Float() * s.volume(c).Float() }
