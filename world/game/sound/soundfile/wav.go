package soundfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"
)

// The chunks of a WAV file are read here, and beep converts the samples. beep's own reader takes neither 32-bit nor
// floating-point samples, which sound editors often write, and never ends on a file that is cut short.

// wavFormat is the start of the "fmt " chunk.
type wavFormat struct {
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	FrameBytes, Bits     uint16
}

// The values of Encoding. An extensible format gives the real one further on, at subformatOffset.
const (
	wavIntegers     = 1
	wavFloats       = 3
	wavExtensible   = 0xFFFE
	subformatOffset = 24
)

// unknownSize is the least of the sizes that programs give the samples when they write to a pipe, and cannot know it.
const unknownSize = 0x7FFF0000

func decodeWAV(data []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	if len(data) < 12 || string(data[8:12]) != "WAVE" {
		return nil, 0, errors.New("not a WAV file")
	}
	var format wavFormat
	for rest := data[12:]; len(rest) >= 8; {
		name, size, body := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:])), rest[8:]
		if name == "data" && size >= unknownSize {
			size = int64(len(body))
		}
		if size > int64(len(body)) {
			break
		}
		switch name {
		case "fmt ":
			if _, err := binary.Decode(body[:size], binary.LittleEndian, &format); err != nil {
				return nil, 0, errCutShort
			}
			if format.Encoding == wavExtensible && size >= subformatOffset+2 {
				format.Encoding = binary.LittleEndian.Uint16(body[subformatOffset:])
			}
		case "data":
			frame, err := format.frameReader()
			return &wavStream{data: body[:size], frameBytes: int(format.FrameBytes), frame: frame}, beep.SampleRate(format.Rate), err
		}
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return nil, 0, errCutShort
}

// frameReader returns the function that reads the left and right samples of one frame, and how many bytes that has.
func (f wavFormat) frameReader() (func([]byte) ([2]float64, int), error) {
	layout := beep.Format{NumChannels: int(f.Channels), Precision: int(f.Bits) / 8}
	switch {
	case f == wavFormat{}:
		return nil, errors.New("its format chunk is missing")
	case f.Encoding != wavIntegers && f.Encoding != wavFloats:
		return nil, fmt.Errorf("its samples are compressed, in WAV format %d; save it as PCM", f.Encoding)
	case f.FrameBytes == 0 || layout.Width() != int(f.FrameBytes):
		return nil, errors.New("its format chunk is damaged")
	case f.Encoding == wavIntegers && f.Bits == 8:
		return layout.DecodeUnsigned, nil
	case f.Encoding == wavIntegers && f.Bits <= 32:
		return layout.DecodeSigned, nil
	case f.Encoding == wavFloats && f.Bits == 32:
		right := 4 * min(layout.NumChannels-1, 1)
		return func(frame []byte) ([2]float64, int) {
			return [2]float64{floatSample(frame), floatSample(frame[right:])}, layout.Width()
		}, nil
	}
	return nil, fmt.Errorf("its samples have %d bits, and may have at most 32", f.Bits)
}

// floatSample keeps a sample within full scale, since one that is not a number would spoil all that it is mixed with.
func floatSample(data []byte) float64 {
	sample := float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	if math.IsNaN(sample) {
		return 0
	}
	return min(max(sample, -1), 1)
}

// wavStream implements beep.StreamSeeker.
type wavStream struct {
	data                 []byte
	frameBytes, position int
	frame                func([]byte) ([2]float64, int)
}

func (w *wavStream) Stream(frames [][2]float64) (n int, ok bool) {
	n = min(len(frames), w.Len()-w.position)
	for i := range n {
		frames[i], _ = w.frame(w.data[(w.position+i)*w.frameBytes:])
	}
	w.position += n
	return n, n > 0
}

func (w *wavStream) Err() error    { return nil }
func (w *wavStream) Len() int      { return len(w.data) / w.frameBytes }
func (w *wavStream) Position() int { return w.position }

func (w *wavStream) Seek(frame int) error {
	w.position = min(max(frame, 0), w.Len())
	return nil
}
