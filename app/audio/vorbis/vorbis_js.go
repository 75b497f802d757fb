package vorbis

import (
	"errors"
	"syscall/js"
	"unsafe"

	"github.com/gopxl/beep/v2"

	"tilewright/app/audio/mixer"
)

// decoded implements beep.StreamSeeker, for a sound whose samples the browser holds.
type decoded struct {
	// channels are Float32Arrays: the left and the right.
	channels         [2]js.Value
	length, position int
	samples          []float32
}

// Decode is a soundfile.Decoder that has the browser decode the whole file. It waits for that, so it must not be called
// from an event's handler.
func Decode(data []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	file := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(file, data)
	results := make(chan js.Value, 1)
	settled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		results <- args[0]
		return nil
	})
	defer settled.Release()
	js.Global().Get("OfflineAudioContext").New(mixer.Channels, 1, int(mixer.Rate)).Call("decodeAudioData", file.Get("buffer")).Call("then", settled, settled)
	buffer := <-results
	if !buffer.InstanceOf(js.Global().Get("AudioBuffer")) {
		return nil, 0, errors.New("this browser cannot decode it as Ogg Vorbis; every browser plays WAV and MP3")
	}
	right := min(buffer.Get("numberOfChannels").Int()-1, 1)
	return &decoded{channels: [2]js.Value{buffer.Call("getChannelData", 0), buffer.Call("getChannelData", right)}, length: buffer.Length()}, mixer.Rate, nil
}

func (d *decoded) Stream(frames [][2]float64) (n int, ok bool) {
	if n = min(len(frames), d.length-d.position); n <= 0 {
		return 0, false
	}
	if len(d.samples) < n {
		d.samples = make([]float32, n)
	}
	for side, channel := range d.channels {
		part := js.Global().Get("Uint8Array").New(channel.Get("buffer"), channel.Get("byteOffset").Int()+4*d.position, 4*n)
		js.CopyBytesToGo(unsafe.Slice((*byte)(unsafe.Pointer(&d.samples[0])), 4*n), part)
		for i, sample := range d.samples[:n] {
			frames[i][side] = float64(sample)
		}
	}
	d.position += n
	return n, true
}

func (d *decoded) Err() error    { return nil }
func (d *decoded) Len() int      { return d.length }
func (d *decoded) Position() int { return d.position }

func (d *decoded) Seek(frame int) error {
	d.position = frame
	return nil
}
