package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
)

// quality is how a sound is stored. The examples are inside the program, so their files should be small.
type quality struct {
	// rate is the samples in a second, and sampleBytes is 1 or 2.
	rate, sampleBytes int
	mp3               bool
}

var (
	// full is a WAV of 44 KB a second, for effects.
	full = quality{rate: 22050, sampleBytes: 2}
	// small is a WAV of 11 KB a second, for soft music.
	small = quality{rate: 11025, sampleBytes: 1}
	// compressed is an MP3 of about 5 KB a second, for music. It needs the program lame.
	compressed = quality{rate: 22050, sampleBytes: 2, mp3: true}
)

func (q quality) write(path string, samples []float64) error {
	if !q.mp3 {
		return os.WriteFile(path, q.wav(samples), 0o666)
	}
	lame := exec.Command("lame", "--quiet", "-V", "7", "--resample", fmt.Sprint(float64(q.rate)/1000), "-", path)
	lame.Stdin, lame.Stderr = bytes.NewReader(q.wav(samples)), os.Stderr
	return lame.Run()
}

// wav encodes samples as a file of one channel. Samples of one byte are unsigned, and those of two are signed.
func (q quality) wav(samples []float64) []byte {
	const formatBytes, integers, channels = 16, 1, 1
	order, size := binary.LittleEndian, uint32(q.sampleBytes*len(samples))
	file := order.AppendUint32([]byte("RIFF"), 36+size+size%2)
	file = order.AppendUint32(append(file, "WAVEfmt "...), formatBytes)
	file = order.AppendUint16(order.AppendUint16(file, integers), channels)
	file = order.AppendUint32(order.AppendUint32(file, uint32(q.rate)), uint32(q.rate*q.sampleBytes))
	file = order.AppendUint16(order.AppendUint16(file, uint16(q.sampleBytes)), uint16(8*q.sampleBytes))
	file = order.AppendUint32(append(file, "data"...), size)
	for _, sample := range samples {
		if q.sampleBytes == 1 {
			file = append(file, byte(128+math.Round(sample*math.MaxInt8)))
		} else {
			file = order.AppendUint16(file, uint16(int16(math.Round(sample*math.MaxInt16))))
		}
	}
	return append(file, make([]byte, size%2)...) // A chunk is padded to an even length.
}
