//go:build cgo || js

// Package device gives a Speaker the desktop's or the browser's sound device, through oto, and the decoders for all the formats.
package device

import (
	"cmp"
	"errors"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/gopxl/beep/v2"

	"tilewright/app/audio"
	"tilewright/app/audio/mixer"
	"tilewright/app/audio/vorbis"
	"tilewright/world/disk"
	"tilewright/world/game/sound/soundfile"
)

// NewSpeaker makes a speaker for the system's default device. oto can be opened only once, so a program has one speaker.
func NewSpeaker() *audio.Speaker { return audio.NewSpeaker(audio.System{Open: open, Run: run}) }

func open(files disk.FS, path string) (beep.StreamSeeker, beep.SampleRate, error) {
	return soundfile.Open(files, path, vorbis.Decode)
}

// Together these are how late a sound is heard. The mixer must keep ahead by more than the device takes at a time.
var deviceBuffer, mixedAhead = func() (time.Duration, time.Duration) {
	if runtime.GOOS == "js" { // A page has one thread, so the mixer must wait while a frame is drawn.
		return 70 * time.Millisecond, 80 * time.Millisecond
	}
	return 30 * time.Millisecond, 35 * time.Millisecond
}()

// run feeds the device while the mixer has voices, and lets it rest otherwise, so that an idle editor does no work.
func run(m *mixer.Mixer) error {
	silenceDriverMessages()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: int(mixer.Rate), ChannelCount: mixer.Channels, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer,
	})
	if err == nil {
		<-ready
	}
	if err != nil || context.Err() != nil {
		return errors.New("no sound device could be opened") // oto's own error lists every device that it tried.
	}
	player := context.NewPlayer(m)
	player.SetBufferSize(mixer.Rate.N(mixedAhead) * mixer.FrameBytes)
	player.Play()
	for err == nil {
		const restAfter = 2 * time.Second
		select {
		case <-m.Added():
		case <-time.After(restAfter):
			err = cmp.Or(context.Err(), player.Err(), restWhileIdle(context, m))
		}
	}
	return err
}

// restWhileIdle suspends the device until the mixer has a voice. The end of the last sound is given time to be heard.
func restWhileIdle(context *oto.Context, m *mixer.Mixer) error {
	if !m.Idle() {
		return nil
	}
	time.Sleep(2 * (deviceBuffer + mixedAhead))
	if !m.Idle() {
		return nil
	}
	if err := context.Suspend(); err != nil {
		return err
	}
	<-m.Added()
	return context.Resume()
}
