package sound

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Channel is a group of sounds with one volume.
type Channel uint8

// The channels. Master is over both of the others.
const (
	Master Channel = iota
	Music
	Effects
)

// Options implements field.Chooser.
func (Channel) Options() []string { return []string{"Master", "Music", "Effects"} }

// volume is where the player has set a channel, from 0 to 1.
func volume(g *play.Game, channel Channel) fixed.Num {
	return min(max(fixed.One-g.State().Sound.Lowered[channel], 0), fixed.One) // The state may be another machine's.
}

func setVolume(g *play.Game, channel Channel, to fixed.Num) error {
	if err := checkRange("a volume", to, 0, fixed.One); err != nil {
		return err
	}
	return g.ChangeState(func(s *play.State) { s.Sound.Lowered[channel] = fixed.One - to })
}

// gain is what the sounds of a channel are multiplied by: the player's volumes, and those of the scene's mixes.
func gain(g *play.Game, channel Channel) float64 {
	product := volume(g, Master).Float() * volume(g, channel).Float()
	for _, mix := range scene.All[*SoundMix](g.Scene()) {
		if mix.OnlyPaused && !g.PlayPaused() {
			continue
		}
		own := mix.Effects
		if channel == Music {
			own = mix.Music
		}
		product *= mix.Master.Float() * own.Float()
	}
	return product
}

// SoundMix turns the game's sound down while its entity is on.
type SoundMix struct {
	scene.Base

	Master  fixed.Num `default:"1" min:"0" max:"1" help:"The volume of everything."`
	Music   fixed.Num `default:"1" min:"0" max:"1" help:"The volume of the music."`
	Effects fixed.Num `default:"1" min:"0" max:"1" help:"The volume of the effects."`

	OnlyPaused bool `help:"Applies only while the game is paused, for example to make the music quieter in a menu."`
}

// SoundMixType describes the component, for the list of components.
var SoundMixType = scene.Define[SoundMix]("Sound", "Turns the volumes down while its entity is on, or only while the game is paused.")

// VolumeControl lets the player set one of the volumes.
type VolumeControl struct {
	scene.Base

	Channel   Channel   `help:"The volume that it sets. The setting lasts from scene to scene."`
	RaisedBy  string    `help:"A message that turns it up a step."`
	LoweredBy string    `help:"A message that turns it down a step."`
	ToggledBy string    `help:"A message that turns it off, or back to full."`
	Step      fixed.Num `default:"0.1" min:"0.01" max:"1" help:"How much each step changes the volume, which runs from 0 to 1."`
}

// VolumeControlType describes the component, for the list of components.
var VolumeControlType = scene.Define[VolumeControl]("Sound", "Lets the player turn a volume up, down or off, as in a menu of options.")

// ListensFor implements scene.MessageFilter.
func (v *VolumeControl) ListensFor() scene.MessageNames {
	return scene.MessageNames{v.RaisedBy, v.LoweredBy, v.ToggledBy}
}

// Receive implements scene.MessageReceiver.
func (v *VolumeControl) Receive(message string, _ field.Value) error {
	g := playing(v)
	if g == nil {
		return nil
	}
	now := volume(g, v.Channel)
	switch {
	case logic.MatchesMessage(v.RaisedBy, message):
		return setVolume(g, v.Channel, min(now+v.Step, fixed.One))
	case logic.MatchesMessage(v.LoweredBy, message):
		return setVolume(g, v.Channel, max(now-v.Step, 0))
	case logic.MatchesMessage(v.ToggledBy, message):
		if now > 0 {
			return setVolume(g, v.Channel, 0)
		}
		return setVolume(g, v.Channel, fixed.One)
	}
	return nil
}

// Suggestions implements scene.ValueSuggester.
func (v *VolumeControl) Suggestions(*field.Field) []string { return logic.MessagesSent(v.Scene()) }

// OutputNames implements logic.Outputter.
func (*VolumeControl) OutputNames() []string { return []string{"Volume"} }

// ReadOutput implements logic.Outputter. The volume is in percent.
func (v *VolumeControl) ReadOutput(string, string) (field.Value, error) {
	now := fixed.One
	if g := playing(v); g != nil {
		now = volume(g, v.Channel)
	}
	return field.NumberOf((100*now + fixed.Half).Floor()), nil
}

// playing is the game of a component's scene, or nil outside play.
func playing(c scene.Component) *play.Game {
	if g := play.Of(c.Entity().Scene()); g != nil && g.Playing() {
		return g
	}
	return nil
}
