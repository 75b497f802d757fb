package mixer

import (
	"github.com/gopxl/beep/v2"
)

// Voice is one sound in a Mixer. Its methods may be called from any goroutine.
type Voice struct {
	mixer  *Mixer
	wanted settings
	ended  bool

	// The rest belongs to the goroutine that reads. gains and level are those of the last frame mixed.
	now   settings
	gains [2]float64
	level float64
	// finished means that the stream has run out.
	finished bool
}

type settings struct {
	stream beep.Streamer
	// gains are those of the left and the right.
	gains [2]float64
	// fadeStep is added to the voice's level, from 0 to 1, in each frame. The voice ends when it has faded out.
	fadeStep float64
	paused   bool
}

func (v *Voice) change(edit func(*settings)) {
	v.mixer.mutex.Lock()
	defer v.mixer.mutex.Unlock()
	edit(&v.wanted)
}

// Start gives the voice its sound, which has rate frames for each second of output. The voice ends with it.
func (v *Voice) Start(stream beep.Streamer, rate float64) {
	const cubic = 2
	if rate != float64(Rate) {
		stream = beep.ResampleRatio(cubic, rate/float64(Rate), stream)
	}
	v.change(func(s *settings) { s.stream = stream })
}

// Set changes the gain, and the pan from -1, on the left, to 1. Panning turns the far side down.
func (v *Voice) Set(gain, pan float64) {
	v.change(func(s *settings) { s.gains = [2]float64{gain * min(1-pan, 1), gain * min(1+pan, 1)} })
}

// Pause holds the voice where it is, or lets it go on.
func (v *Voice) Pause(paused bool) { v.change(func(s *settings) { s.paused = paused }) }

// FadeIn brings the voice up to its gain, or back from a FadeOut. It returns false if the voice has already ended.
func (v *Voice) FadeIn(seconds float64) (alive bool) {
	v.change(func(s *settings) { s.fadeStep, alive = fadeStep(seconds), !v.ended })
	return alive
}

// FadeOut ends the voice over some seconds.
func (v *Voice) FadeOut(seconds float64) {
	v.change(func(s *settings) { s.fadeStep = -fadeStep(seconds) })
}

// fadeStep makes every fade last at least a block, since a sudden change clicks.
func fadeStep(seconds float64) float64 { return 1 / max(seconds*float64(Rate), blockFrames) }

// Ended reports whether the voice has finished or faded out.
func (v *Voice) Ended() bool {
	v.mixer.mutex.Lock()
	defer v.mixer.mutex.Unlock()
	return v.ended
}

// mixInto adds the voice's next frames to a block. The gains glide across the block to their new values.
func (v *Voice) mixInto(sum, scratch [][2]float64) {
	from, to := v.gains, v.now.gains
	if v.now.paused {
		to = [2]float64{}
	}
	v.gains = to
	if v.now.stream == nil || v.now.paused && from == to {
		if v.now.fadeStep < 0 {
			v.level = 0 // It is silent already.
		}
		return
	}
	count, _ := v.now.stream.Stream(scratch)
	for i, frame := range scratch[:count] {
		v.level = min(max(v.level+v.now.fadeStep, 0), 1)
		along := float64(i+1) / float64(len(sum))
		for side, sample := range frame {
			sum[i][side] += sample * v.level * (from[side] + (to[side]-from[side])*along)
		}
	}
	v.finished = count < len(sum)
}
