package audio

import (
	"math"

	"github.com/gopxl/beep/v2"

	"tilewright/app/audio/mixer"
	"tilewright/world/disk"
	"tilewright/world/game/sound"
	"tilewright/world/scene"
)

// latestStart is by how many seconds music may be late, as after a slow frame or a rollback, and still be played whole.
const latestStart = .5

// start adds a voice, and opens its file in the background.
func (s *Speaker) start(from *scene.Scene, want sound.Held) playing {
	s.OpenDevice()
	if want.Played <= latestStart {
		want.Played = 0
	} else {
		const shortestFade = .05 // A sound that starts in its middle would click with none.
		want.Fade = max(want.Fade-want.Played, shortestFade)
	}
	voice := s.mixer.Add(want.Gain, want.Pan, want.Fade)
	files, name := from.Loader.FS, from.Context().Relative(want.File)
	report := func(err error) {
		if err != nil {
			s.warn(disk.WithPath(name, err).Error())
		}
	}
	go func() {
		s.opening <- struct{}{}
		defer func() { <-s.opening }()
		if voice.Ended() {
			return // It was cut off while it waited.
		}
		stream, rate, err := s.system.Open(files, string(want.File))
		var rest beep.Streamer
		if err == nil {
			rest, err = playFrom(stream, want.Played*float64(rate), want.Loop)
		}
		if err != nil {
			report(err)
			voice.Start(beep.Seq(), float64(mixer.Rate)) // An empty stream ends the voice.
			return
		}
		voice.Start(beep.Seq(rest, beep.Callback(func() { report(stream.Err()) })), float64(rate)*want.Pitch)
	}()
	return playing{Voice: voice, file: want.File}
}

// playFrom returns what is left of a sound once some frames have been played.
func playFrom(stream beep.StreamSeeker, played float64, loop bool) (rest beep.Streamer, err error) {
	rest, length := stream, float64(stream.Len())
	if loop {
		rest, played = repeat(stream), math.Mod(played, length)
	}
	switch {
	case played >= length:
		return beep.Seq(), nil
	case played > 0:
		err = stream.Seek(int(played))
	}
	return rest, err
}

// repeat plays a stream over and over. Unlike beep's loop, it ends if a damaged file gives nothing at all.
func repeat(stream beep.StreamSeeker) beep.Streamer {
	started := false
	return beep.Iterate(func() beep.Streamer {
		if started && (stream.Position() == 0 || stream.Err() != nil || stream.Seek(0) != nil) {
			return nil
		}
		started = true
		return stream
	})
}
