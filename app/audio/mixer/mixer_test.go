package mixer

import (
	"encoding/binary"
	"io"
	"math"
	"testing"

	"github.com/gopxl/beep/v2"
)

// wave is an endless stream whose frames are given by their numbers.
func wave(sample func(frame float64) float64) beep.Streamer {
	at := 0.0
	return beep.StreamerFunc(func(frames [][2]float64) (int, bool) {
		for i := range frames {
			frames[i] = [2]float64{sample(at), sample(at)}
			at++
		}
		return len(frames), true
	})
}

func read(t testing.TB, m *Mixer, count int) [][2]float32 {
	frames := make([][2]float32, count)
	if err := binary.Read(m, binary.LittleEndian, frames); err != nil {
		t.Fatal(err)
	}
	return frames
}

func TestEveryRateKeepsItsPitch(t *testing.T) {
	for _, rate := range []float64{8000, 11025, 44100, 48000, 96000} {
		m := New()
		m.Add(.5, 0, 0).Start(wave(func(i float64) float64 { return math.Sin(2 * math.Pi * 440 * i / rate) }), rate)
		for i, frame := range read(t, m, 20_000) {
			if want := .5 * math.Sin(2*math.Pi*440*float64(i)/float64(Rate)); math.Abs(float64(frame[0])-want) > .01 {
				t.Fatalf("at %v, frame %d is %v, want %v", rate, i, frame[0], want)
			}
		}
	}
}

func TestNoChangeClicks(t *testing.T) {
	m, last := New(), float32(0)
	v := m.Add(1, 0, .001)
	v.Start(wave(func(float64) float64 { return 1 }), float64(Rate))
	for i, c := range []struct {
		change func()
		left   float32
	}{
		{func() {}, 1}, {func() { v.Set(.5, -1) }, .5}, {func() { v.Set(1, .75) }, .25}, {func() { v.Pause(true) }, 0},
		{func() { v.Pause(false) }, .25}, {func() { v.FadeOut(0) }, 0},
	} {
		c.change()
		for _, frame := range read(t, m, 2*blockFrames) {
			if math.Abs(float64(frame[0]-last)) > 1.01/blockFrames {
				t.Fatalf("change %d jumps from %v to %v", i, last, frame[0])
			}
			last = frame[0]
		}
		if last != c.left {
			t.Fatalf("change %d ends at %v, want %v", i, last, c.left)
		}
	}
	if v.FadeIn(1) || !m.Idle() {
		t.Error("a voice that has faded out is still there")
	}
}

func TestTooMuchSoundIsTurnedDownAndComesBack(t *testing.T) {
	m := New()
	m.Add(1, 0, 0).Start(wave(func(float64) float64 { return .5 }), float64(Rate))
	m.Add(4, 0, 0).Start(beep.Take(1000, wave(math.Sin)), float64(Rate))
	frames := read(t, m, int(Rate))
	for i, frame := range frames {
		if math.Abs(float64(frame[0])) > 1 {
			t.Fatalf("frame %d is %v", i, frame)
		}
	}
	if last := frames[len(frames)-1][0]; last != .5 {
		t.Errorf("it ends at %v", last)
	}
}

// BenchmarkASecondOfAFullMixer has as many voices as a game can have, and all need resampling.
func BenchmarkASecondOfAFullMixer(b *testing.B) {
	m := New()
	for range 65 {
		m.Add(.01, 0, 0).Start(wave(func(float64) float64 { return 1 }), 22050)
	}
	for b.Loop() {
		if _, err := io.CopyN(io.Discard, m, int64(Rate)*FrameBytes); err != nil {
			b.Fatal(err)
		}
	}
}
