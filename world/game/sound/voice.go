package sound

import (
	"math"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Voice is a sound as the player at this machine hears it. It differs between machines, so it must never decide play.
type Voice struct {
	File field.Path
	// Gain multiplies the samples. It includes the distance and the game's volumes.
	Gain float64
	// Pan is from -1, on the left, to 1.
	Pan float64
	// Pitch multiplies the speed.
	Pitch float64
}

// widestPan keeps some of a sound in both ears, however far to one side it is.
const widestPan = 0.7

// voice works out how a cue is heard from the middle of the view. A scene with no camera hears everything as near.
func (c Cue) voice(s *scene.Scene) Voice {
	voice := Voice{File: c.File, Gain: c.Volume.Float() * stateOf(s).gain(Effects), Pitch: c.Pitch.Float()}
	if c.Range <= 0 {
		return voice
	}
	if camera := stage.MainCamera(s); camera != nil {
		x, y := c.At.Sub(camera.Box().Center()).Floats()
		voice.Gain *= max(1-math.Hypot(x, y)/c.Range.Float(), 0)
		voice.Pan = min(max(x/c.Range.Float(), -widestPan), widestPan)
	}
	return voice
}
