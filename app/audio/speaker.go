// Package audio plays what a game sounds like. A [Speaker] follows the game once in each frame, and keeps the voices of
// a mixer to match. It is pure Go: the decoders and the device are given to it, by package device on a desktop.
package audio

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gopxl/beep/v2"

	"tilewright/app/audio/mixer"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// System is what a Speaker needs of the machine. Each function is called on a goroutine of its own, and may take its time.
type System struct {
	// Open starts to decode a file. Its errors do not name the file.
	Open func(files disk.FS, path string) (beep.StreamSeeker, beep.SampleRate, error)
	// Run sends a mixer's output to the device. It is called when the first sound is wanted, and returns only if there
	// is no device, or no longer one.
	Run func(*mixer.Mixer) error
}

// The most effects that sound at once, in all and of one file. One more cuts off the oldest.
const (
	mostEffects = 32
	mostOfOne   = 4
)

// Speaker plays the sound of one game at a time. Its methods never wait for a file or for the device.
type Speaker struct {
	system System
	mixer  *mixer.Mixer
	run    sync.Once
	silent atomic.Bool
	// warnings come from other goroutines, and warned holds those that have been shown since the game started.
	warnings chan string
	warned   map[string]bool

	// opening holds a token for each file that is being opened.
	opening chan struct{}

	game *play.Game
	// steps is how many the game had run when it was last followed.
	steps   int
	effects []playing
	ongoing map[sound.Key]*playing
	preview playing
}

// playing is a voice of the mixer, and where it came from.
type playing struct {
	*mixer.Voice
	file field.Path
	// fade is the seconds that an ongoing sound takes to end, and ending means that it has been told to.
	fade   float64
	ending bool
}

// NewSpeaker makes a speaker. It leaves the device alone until there is something to play.
func NewSpeaker(system System) *Speaker {
	const mostOpening = 4
	return &Speaker{
		system: system, mixer: mixer.New(), opening: make(chan struct{}, mostOpening),
		warnings: make(chan string, 16), warned: map[string]bool{}, ongoing: map[sound.Key]*playing{},
	}
}

// Follow plays the effects that a game has made since the last call, and brings its music and loops up to date.
func (s *Speaker) Follow(g *play.Game) {
	s.showWarnings(g)
	if g != s.game || !g.Playing() {
		s.Silence()
		clear(s.warned)
	} else if s.jumped() {
		s.Silence()
	}
	s.game, s.steps = g, g.Scene().Steps
	if !g.Playing() || s.silent.Load() {
		return
	}
	for _, voice := range sound.TakeEffects(g) {
		s.makeRoomFor(voice.File)
		s.effects = append(s.effects, s.start(g.Scene(), sound.Held{Voice: voice}))
	}
	s.followOngoing(g)
}

// jumped reports whether the game has been rewound, or moved along its timeline. The music must then start again, from
// the right place. A network game's rollbacks are too short to matter.
func (s *Speaker) jumped() bool {
	moved := s.game.Scene().Steps - s.steps
	return s.game.Link() == nil && (moved < 0 || moved > play.StepsPerSecond/4 && s.game.Paused())
}

func (s *Speaker) showWarnings(g *play.Game) {
	for range len(s.warnings) {
		if text := <-s.warnings; !s.warned[text] {
			s.warned[text] = true
			g.Print(play.Warning, text)
		}
	}
}

func (s *Speaker) warn(text string) {
	select {
	case s.warnings <- text:
	default: // The sound will be warned of when it is next played.
	}
}

// Silence stops every sound at once.
func (s *Speaker) Silence() {
	for _, effect := range s.effects {
		effect.FadeOut(0)
	}
	for _, held := range s.ongoing {
		held.FadeOut(0)
	}
	s.effects = nil
	clear(s.ongoing)
}

// makeRoomFor cuts off an effect if one more of a file would be too many.
func (s *Speaker) makeRoomFor(file field.Path) {
	s.effects = slices.DeleteFunc(s.effects, playing.Ended)
	oldest, alike := 0, 0
	for i, effect := range slices.Backward(s.effects) {
		if effect.file == file {
			oldest, alike = i, alike+1
		}
	}
	if alike < mostOfOne {
		if len(s.effects) < mostEffects {
			return
		}
		oldest = 0
	}
	s.effects[oldest].FadeOut(0)
	s.effects = slices.Delete(s.effects, oldest, oldest+1)
}

// followOngoing starts the music and loops that are new, and fades out those that are gone. One that comes back while
// it is still fading, as after a rollback, carries on from where it is.
func (s *Speaker) followOngoing(g *play.Game) {
	wanted := sound.Ongoing(g)
	for key, held := range s.ongoing {
		held.Pause(g.Paused())
		if _, stays := wanted[key]; stays {
			continue
		}
		if key.IsMusic {
			held.fade = sound.MusicFade(g)
		}
		if !held.ending {
			held.FadeOut(held.fade)
		}
		held.ending = true
		if held.Ended() {
			delete(s.ongoing, key)
		}
	}
	for key, want := range wanted {
		held := s.ongoing[key]
		if held == nil || held.ending && !held.FadeIn(want.Fade) {
			if g.Paused() {
				continue // No file is opened while the timeline is being dragged.
			}
			held = new(s.start(g.Scene(), want))
			s.ongoing[key] = held
		}
		held.fade, held.ending = want.Fade, false
		held.Set(want.Gain, want.Pan)
	}
}

// OpenDevice opens the device now, and not for the first sound. A browser lets it start only at a later key or click.
func (s *Speaker) OpenDevice() { s.run.Do(func() { go s.runDevice() }) }

func (s *Speaker) runDevice() {
	err := s.system.Run(s.mixer)
	s.warn(fmt.Sprintf("Playing without sound: %v", err))
	s.silent.Store(true)
}

// Preview plays a file by itself, in place of the last one previewed. With no file it only stops that one.
func (s *Speaker) Preview(from *scene.Scene, file field.Path) {
	if s.preview.Voice != nil {
		s.preview.FadeOut(0)
	}
	s.preview = playing{}
	if file != "" && !s.silent.Load() {
		s.preview = s.start(from, sound.Held{Voice: sound.Voice{File: file, Gain: 1, Pitch: 1}})
	}
}

// Previewing is the file that Preview is still playing, or "".
func (s *Speaker) Previewing() field.Path {
	if s.preview.Voice == nil || s.preview.Ended() || s.silent.Load() {
		return ""
	}
	return s.preview.file
}
