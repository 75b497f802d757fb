package sound

import (
	"errors"
	"fmt"
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
)

// soundGlobal and musicGlobal are the globals Sound and Music of scripts.
type (
	soundGlobal struct{ game *play.Game }
	musicGlobal struct{ game *play.Game }
)

var _ = field.Declare[soundGlobal]("Sound", "Sound effects, and the volumes. Files are WAV, MP3 or Ogg Vorbis.",
	field.Method("Play(file, volume=1, pitch=1, at=None, range=20)", "Plays an effect once. With at, a point, it fades to nothing that far from the middle of the view."),
	field.Method("Volume", "The volume of the effects, from 0 to 1."),
	field.Method("MasterVolume", "The volume of everything, from 0 to 1."),
	field.Method("Heard", "The effects and music sounded since Start, with or without a sound device. It is for editor scripts."),
)

var _ = field.Declare[musicGlobal]("Music", "The game's music, of which one piece plays at a time.",
	field.Method("Play(file, volume=1, fade=1, loop=True)", "Changes the music, over some seconds. A file that is already looping carries on."),
	field.Method("Stop(fade=1)", "Fades the music out over some seconds."),
	field.Method("File", "The music that was last started, or an empty text after Stop."),
	field.Method("Volume", "The volume of the music, from 0 to 1."),
)

var _ = []*field.Global{
	field.Offer(func(g *play.Game) soundGlobal { return soundGlobal{g} }),
	field.Offer(func(g *play.Game) musicGlobal { return musicGlobal{g} }),
}

// IsGlobal reports whether a type is that of the scripts' Sound or Music.
func IsGlobal(t reflect.Type) bool {
	return t == reflect.TypeFor[soundGlobal]() || t == reflect.TypeFor[musicGlobal]()
}

// The limits of what scripts may ask for. The components' fields have the same.
const (
	loudest      = 4 * fixed.One
	lowestPitch  = fixed.One / 4
	highestPitch = 4 * fixed.One
	longestFade  = 60 * fixed.One
	longestRange = 100_000 * fixed.One
)

func checkRange(name string, value, least, most fixed.Num) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %v to %v, not %v", name, least, most, value)
	}
	return nil
}

var errNotPlaying = errors.New("the game is not playing; call Game.Start() first")

// Play plays an effect.
func (s soundGlobal) Play(file field.Path, volume, pitch fixed.Num, at *fixed.Vec, reach fixed.Num) error {
	if !s.game.Playing() {
		return errNotPlaying
	}
	err := errors.Join(
		checkExtension(s.game.Scene(), file),
		checkRange("volume", volume, 0, loudest),
		checkRange("pitch", pitch, lowestPitch, highestPitch),
		checkRange("range", reach, 0, longestRange),
	)
	if err != nil {
		return err
	}
	cue := Cue{File: file, Volume: volume, Pitch: pitch}
	if at != nil {
		cue.At, cue.Range = *at, reach
	}
	PlayCue(s.game, cue)
	return nil
}

// Volume is that of the effects.
func (s soundGlobal) Volume() fixed.Num { return volume(s.game, Effects) }

// SetVolume sets the volume of the effects.
func (s soundGlobal) SetVolume(volume fixed.Num) error { return setVolume(s.game, Effects, volume) }

// MasterVolume is the volume of everything.
func (s soundGlobal) MasterVolume() fixed.Num { return volume(s.game, Master) }

// SetMasterVolume sets the volume of everything.
func (s soundGlobal) SetMasterVolume(volume fixed.Num) error {
	return setVolume(s.game, Master, volume)
}

// Heard lists what has been sounded.
func (s soundGlobal) Heard() ([]field.Path, error) {
	if s.game.Stepping() {
		return nil, errors.New("only editor scripts can read it, since it does not rewind")
	}
	return Heard(s.game), nil
}

// Play changes the music.
func (m musicGlobal) Play(file field.Path, volume, fade fixed.Num, loop bool) error {
	if err := errors.Join(checkExtension(m.game.Scene(), file), checkRange("volume", volume, 0, loudest)); err != nil {
		return err
	}
	return m.change(Track{File: file, Volume: volume, Fade: fade, Loop: loop})
}

// Stop fades the music out.
func (m musicGlobal) Stop(fade fixed.Num) error { return m.change(Track{Fade: fade}) }

func (m musicGlobal) change(track Track) error {
	if err := checkRange("fade", track.Fade, 0, longestFade); err != nil {
		return err
	}
	return PlayMusic(m.game, track)
}

// File is the music that was last started.
func (m musicGlobal) File() field.Path { return m.game.State().Sound.Music.File }

// Volume is that of the music.
func (m musicGlobal) Volume() fixed.Num { return volume(m.game, Music) }

// SetVolume sets the volume of the music.
func (m musicGlobal) SetVolume(volume fixed.Num) error { return setVolume(m.game, Music, volume) }
