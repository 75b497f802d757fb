//go:build cgo

// Package vorbis decodes Ogg Vorbis with stb_vorbis. It is compiled from the system's copy of that header, which Debian
// has in libstb-dev. Where the compiler finds none, the program still builds, and Decode says why it cannot work.
package vorbis

/*
#cgo linux LDFLAGS: -lm
#include <stdlib.h>

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION
#if __has_include(<stb/stb_vorbis.h>) // Debian's name for it.
#define HAS_VORBIS 1
#include <stb/stb_vorbis.h>
#elif __has_include(<stb/stb_vorbis.c>) // Its author's.
#define HAS_VORBIS 1
#include <stb/stb_vorbis.c>
#else
#define HAS_VORBIS 0
typedef struct { int unused; } stb_vorbis;
#endif

typedef struct {
	stb_vorbis *decoder;
	int rate, channels, length, error;
} opened;

static opened vorbis_open(const unsigned char *data, int size) {
	opened result = {0};
#if HAS_VORBIS
	result.decoder = stb_vorbis_open_memory(data, size, &result.error, NULL);
	if (result.decoder) {
		stb_vorbis_info info = stb_vorbis_get_info(result.decoder);
		result.rate = info.sample_rate;
		result.channels = info.channels;
		result.length = stb_vorbis_stream_length_in_samples(result.decoder);
	}
#endif
	return result;
}

#if HAS_VORBIS
static int vorbis_read(stb_vorbis *v, int channels, float *into, int count) { return stb_vorbis_get_samples_float_interleaved(v, channels, into, count); }
static int vorbis_seek(stb_vorbis *v, int frame) { return frame ? stb_vorbis_seek(v, frame) : stb_vorbis_seek_start(v); }
static void vorbis_close(stb_vorbis *v) { stb_vorbis_close(v); }
#else
static int vorbis_read(stb_vorbis *v, int channels, float *into, int count) { return 0; }
static int vorbis_seek(stb_vorbis *v, int frame) { return 0; }
static void vorbis_close(stb_vorbis *v) {}
#endif
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/gopxl/beep/v2"
)

// stream implements beep.StreamSeeker.
type stream struct {
	file     C.opened
	position int
	samples  []C.float
}

// Decode is a soundfile.Decoder. The decoder's memory is freed once the stream is no longer used.
func Decode(data []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	if C.HAS_VORBIS == 0 {
		return nil, 0, errors.New("this program was built without stb_vorbis, and cannot play Ogg; use WAV or MP3")
	}
	copied := C.CBytes(data)
	opened := C.vorbis_open((*C.uchar)(copied), C.int(len(data)))
	if opened.decoder == nil {
		C.free(copied)
		return nil, 0, fmt.Errorf("the Vorbis stream cannot be decoded (stb_vorbis error %d)", opened.error)
	}
	s := &stream{file: opened}
	runtime.AddCleanup(s, func(decoder *C.stb_vorbis) {
		C.vorbis_close(decoder)
		C.free(copied)
	}, opened.decoder)
	return s, beep.SampleRate(opened.rate), nil
}

// Stream takes the left and right of the front, and one channel for both.
func (s *stream) Stream(frames [][2]float64) (n int, ok bool) {
	defer runtime.KeepAlive(s)
	channels := int(s.file.channels)
	count := min(len(frames), s.Len()-s.position) * channels
	if count <= 0 {
		return 0, false
	}
	s.samples = slices.Grow(s.samples[:0], count)[:count]
	n = int(C.vorbis_read(s.file.decoder, s.file.channels, &s.samples[0], C.int(count)))
	right := min(channels-1, 1)
	if channels == 3 || channels > 4 { // Vorbis puts the center between them.
		right = 2
	}
	for i := range n {
		frames[i] = [2]float64{float64(s.samples[i*channels]), float64(s.samples[i*channels+right])}
	}
	s.position += n
	return n, n > 0
}

func (s *stream) Err() error    { return nil }
func (s *stream) Len() int      { return int(s.file.length) }
func (s *stream) Position() int { return s.position }

func (s *stream) Seek(frame int) error {
	defer runtime.KeepAlive(s)
	if C.vorbis_seek(s.file.decoder, C.int(frame)) == 0 {
		return errors.New("cannot seek in the Vorbis stream")
	}
	s.position = frame
	return nil
}
