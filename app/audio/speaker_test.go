package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/gopxl/beep/v2"

	"tilewright/app/audio/mixer"
	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/game/sound/soundfile"
)

const second = int(mixer.Rate)

// listener has a game and a speaker, and takes the place of the device.
type listener struct {
	*editor.Editor
	*Speaker
	t *testing.T
	// unplug ends the device with an error.
	unplug chan error
}

// listen runs a test with the sounds quarter.wav and eighth.wav, which stay at that level for a second, and ramp.wav,
// which rises by a tenth in each of its four seconds.
func listen(t *testing.T, entities string, test func(listener)) {
	dir := t.TempDir()
	wt.Sound(t, dir, "quarter.wav", slices.Repeat([]int16{1 << 13}, second)...)
	wt.Sound(t, dir, "eighth.wav", slices.Repeat([]int16{1 << 12}, second)...)
	ramp := make([]int16, 4*second)
	for i := range ramp {
		ramp[i] = int16(i << 15 / (10 * second))
	}
	wt.Sound(t, dir, "ramp.wav", ramp...)
	wt.Write(t, dir, "broken.wav", "RIFF")
	ed := wt.OpenIn(t, dir, entities)
	wt.OK(t, ed.Game.Start())
	ed.Log.Clear()
	synctest.Test(t, func(t *testing.T) {
		unplug := make(chan error)
		defer close(unplug)
		test(listener{ed, NewSpeaker(System{
			Open: func(files disk.FS, path string) (beep.StreamSeeker, beep.SampleRate, error) {
				return soundfile.Open(files, path, nil)
			},
			Run: func(*mixer.Mixer) error { return <-unplug },
		}), t, unplug})
	})
}

func (l listener) file(name string) field.Path { return wt.Must(l.Scene.Context().Resolve(name)) }

// hears follows the game, takes some seconds of sound, and checks the level on the left at their end.
func (l listener) hears(seconds, want float64) {
	l.t.Helper()
	l.Follow(l.Game)
	synctest.Wait()
	data := make([]byte, int(seconds*float64(second))*mixer.FrameBytes)
	for at := 0; at < len(data); {
		at += wt.Must(l.mixer.Read(data[at:]))
	}
	if got := math.Float32frombits(binary.LittleEndian.Uint32(data[len(data)-mixer.FrameBytes:])); math.Abs(float64(got)-want) > .002 {
		l.t.Fatalf("the level is %v, want %v", got, want)
	}
}

func (l listener) music(name string, fade fixed.Num, loop bool) {
	l.t.Helper()
	wt.OK(l.t, sound.PlayMusic(l.Game, sound.Track{File: l.file(name), Volume: fixed.One, Fade: fade, Loop: loop}))
}

func TestEffectsAddUpAndEnd(t *testing.T) {
	listen(t, "", func(l listener) {
		sound.Play(l.Game, l.file("quarter.wav"))
		l.hears(.5, .25)
		sound.PlayCue(l.Game, sound.Cue{File: l.file("ramp.wav"), Volume: fixed.Half, Pitch: 2 * fixed.One})
		l.hears(.4, .25+.04)
		l.hears(.6, .1)
		l.hears(1.1, 0)
		wt.Equal(t, l.mixer.Idle(), true)
	})
}

func TestOnlyAFewOfOneEffectSoundAtOnce(t *testing.T) {
	listen(t, "", func(l listener) {
		for i := range 10 {
			sound.Play(l.Game, l.file("eighth.wav"))
			l.hears(.02, float64(min(i+1, mostOfOne))/8)
		}
	})
}

func TestMusicFadesInLoopsCrossfadesAndStopsWithTheGame(t *testing.T) {
	listen(t, `{"name": "Theme", "components": {"BackgroundMusic": {"File": "quarter.wav"}}}`, func(l listener) {
		l.hears(.5, .125)
		l.hears(3, .25)
		l.music("eighth.wav", 2*fixed.One, true)
		l.hears(1, .125+.0625)
		l.hears(1.1, .125)
		l.music("", fixed.One, false)
		l.hears(.5, .0625)
		l.music("eighth.wav", fixed.One, true) // It comes back from where its fade had got to.
		l.hears(.25, .09375)
		wt.OK(t, l.Game.Stop(false))
		l.hears(.02, 0)
		wt.Equal(t, l.mixer.Idle(), true)
	})
}

func TestMusicWaitsWhileTheEditorPausesAndFollowsARewind(t *testing.T) {
	listen(t, "", func(l listener) {
		l.music("ramp.wav", 0, true)
		l.hears(1, .1)
		l.Game.SetPaused(true)
		l.hears(1, 0)
		l.Game.SetPaused(false)
		l.hears(1, .2)

		wt.OK(t, l.Game.Step(600))
		l.hears(.5, .25)
		wt.OK(t, l.Game.Rewind(300)) // Five seconds in is a second into the loop.
		l.Game.SetPaused(true)
		l.hears(1, 0)
		l.Game.SetPaused(false)
		l.hears(.5, .15)
	})
}

func TestMusicThatHasEndedIsNotHeardAgain(t *testing.T) {
	listen(t, "", func(l listener) {
		l.music("quarter.wav", 0, false)
		l.hears(.9, .25)
		l.hears(.2, 0)
		wt.OK(t, l.Game.Step(200))
		l.hears(.2, 0)
		wt.OK(t, l.Game.Rewind(50))
		l.Game.SetPaused(false)
		l.hears(.2, 0)
		l.music("quarter.wav", 0, false)
		l.hears(.2, .25)
	})
}

func TestALoopFollowsItsDistance(t *testing.T) {
	listen(t, `{"name": "Camera", "components": {"Camera": {}}}, {"name": "Mill", "components": {"SoundEffect": {"File": "quarter.wav", "Loop": true, "Range": 10}}}`, func(l listener) {
		for _, c := range []struct {
			x    float64
			left float64
		}{{0, .25}, {-5, .125}, {5, .0625}, {20, 0}, {0, .25}} {
			l.Scene.Find("Mill").SetPosition(fixed.V(c.x, 0))
			l.hears(1.5, c.left)
		}
	})
}

func TestABrokenFileAndALostDeviceAreToldOfOnce(t *testing.T) {
	listen(t, "", func(l listener) {
		for range 3 {
			sound.Play(l.Game, l.file("broken.wav"))
			l.hears(.02, 0)
		}
		l.unplug <- errors.New("unplugged")
		synctest.Wait()
		for range 3 {
			sound.Play(l.Game, l.file("quarter.wav"))
			l.hears(.02, 0)
		}
		var lines []string
		for _, line := range l.Log.Lines {
			lines = append(lines, fmt.Sprint(line.Count, " ", line.Text))
		}
		wt.Equal(t, strings.Join(lines, "; "), "1 broken.wav: not a WAV file; 1 Playing without sound: unplugged")
	})
}

func TestAPreviewReplacesTheLast(t *testing.T) {
	listen(t, "", func(l listener) {
		wt.OK(t, l.Game.Stop(false))
		l.Preview(l.Scene, l.file("quarter.wav"))
		l.hears(.1, .25)
		l.Preview(l.Scene, l.file("eighth.wav"))
		l.hears(.1, .125)
		wt.Equal(t, l.Previewing(), l.file("eighth.wav"))
		l.hears(1, 0)
		wt.Equal(t, l.Previewing(), "")
	})
}
