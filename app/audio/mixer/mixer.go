// Package mixer adds streams of sound together, each with its own gain, pan and fade. It is pure Go, and knows no file,
// game or device. One goroutine reads the result, while others start and change the voices and never wait for it.
package mixer

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/gopxl/beep/v2"
)

// The form of a Mixer's output: frames of two little-endian float32 samples, left and then right.
const (
	Rate       beep.SampleRate = 44100
	Channels                   = 2
	FrameBytes                 = Channels * 4
)

// blockFrames is the most that one Read gives. Voices change between blocks, which are about 6 ms long.
const blockFrames = 256

// Mixer is an endless io.Reader of the sum of its voices. Make one with New.
type Mixer struct {
	// mutex guards voices, and each voice's wanted and ended. It is never held while a stream is decoded.
	mutex  sync.Mutex
	voices []*Voice
	added  chan struct{}

	// The rest belongs to the goroutine that reads.
	reading      []*Voice
	sum, scratch [blockFrames][2]float64
	// limit is the gain, at most 1, that keeps the sum within full scale.
	limit float64
}

// New makes a mixer with no voices.
func New() *Mixer { return &Mixer{added: make(chan struct{}, 1), limit: 1} }

// Add makes a voice that fades in over some seconds, once it has been given a stream.
func (m *Mixer) Add(gain, pan, fade float64) *Voice {
	v := &Voice{mixer: m}
	v.Set(gain, pan)
	v.FadeIn(fade)
	v.gains = v.wanted.gains
	if fade == 0 {
		v.level = 1
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.voices = append(m.voices, v)
	select {
	case m.added <- struct{}{}:
	default:
	}
	return v
}

// Added is signaled when a voice is added, so that a device can sleep while there is none.
func (m *Mixer) Added() <-chan struct{} { return m.added }

// Idle reports whether there are no voices.
func (m *Mixer) Idle() bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return len(m.voices) == 0
}

// Read mixes the next frames.
func (m *Mixer) Read(into []byte) (int, error) {
	sum := m.sum[:min(len(into)/FrameBytes, blockFrames)]
	clear(sum)
	m.takeSettings()
	for _, v := range m.reading {
		v.mixInto(sum, m.scratch[:len(sum)])
	}
	m.dropEnded()
	m.limitTo(sum)
	for i, frame := range sum {
		for side, sample := range frame {
			binary.LittleEndian.PutUint32(into[i*FrameBytes+side*4:], math.Float32bits(float32(sample*m.limit)))
		}
	}
	return len(sum) * FrameBytes, nil
}

// takeSettings copies all that other goroutines may change, so that the block can be mixed without the lock.
func (m *Mixer) takeSettings() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.reading = append(m.reading[:0], m.voices...)
	for _, v := range m.reading {
		v.now = v.wanted
	}
}

func (m *Mixer) dropEnded() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	clear(m.reading)
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool {
		v.ended = v.finished || v.level == 0 && v.wanted.fadeStep < 0
		return v.ended
	})
}

// limitTo turns everything down at once if a block would be too loud, and otherwise slowly back up. Cutting off
// the peaks would crackle.
func (m *Mixer) limitTo(block [][2]float64) {
	const recoveryPerSecond = 2
	peak := 1.0
	for _, frame := range block {
		peak = max(peak, math.Abs(frame[0]), math.Abs(frame[1]))
	}
	m.limit = min(m.limit+recoveryPerSecond*float64(len(block))/float64(Rate), 1/peak)
}
