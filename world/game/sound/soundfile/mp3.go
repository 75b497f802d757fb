package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/mp3"

	"tilewright/world/panics"
)

// withoutID3 skips the tags, such as a cover picture, and any zeros that come before an MP3 file's frames.
func withoutID3(data []byte) []byte {
	const headerBytes = 10
	for len(data) >= headerBytes && bytes.HasPrefix(data, []byte("ID3")) {
		size := 0
		for _, part := range data[6:headerBytes] {
			size = size<<7 | int(part&0x7F)
		}
		data = data[min(headerBytes+size, len(data)):]
	}
	return bytes.TrimLeft(data, "\x00")
}

func startsWithMP3Frame(data []byte) bool {
	return len(data) >= 4 && data[0] == 0xFF && data[1]&0xE0 == 0xE0
}

// memoryFile is the bytes of a file, in the form that beep's decoder can seek in.
type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

func decodeMP3(data []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	data = withoutID3(data)
	if isMPEG25 := data[1]&0x18 == 0; isMPEG25 {
		return nil, 0, errors.New("this MP3 has too few samples a second; save it with 16,000 or more, or as WAV")
	}
	decoder, format, err := mp3.Decode(memoryFile{bytes.NewReader(data)})
	if err != nil {
		return nil, 0, fmt.Errorf("the MP3 cannot be decoded: %w", err)
	}
	tag := readEncoderTag(data)
	if decoder.Len() < tag.length {
		return nil, 0, errors.New("the file is damaged or cut short")
	}
	stream := &mp3Stream{decoder: decoder, skipped: tag.before, length: decoder.Len() - tag.before - tag.after}
	return stream, format.SampleRate, stream.Seek(0)
}

// encoderTag is what a Xing or LAME tag in the first frame says, in samples. Each number is 0 if it is not known.
type encoderTag struct {
	// length is that of the frames after the tag's own.
	length int
	// before and after are the silence that the encoder added. It would delay an effect, and leave a gap in a loop.
	before, after int
}

func readEncoderTag(data []byte) (tag encoderTag) {
	const (
		// The tag follows the frame's header and side information, which take at most this much.
		latestStart = 4 + 2 + 32
		// The two numbers, of 12 bits each, lie this far into the part that the encoder adds.
		paddingOffset = 21
		// Every decoder's filters delay the sound by this many samples.
		decoderDelay = 529
	)
	head := data[:min(len(data), latestStart+4)]
	start := max(bytes.Index(head, []byte("Xing")), bytes.Index(head, []byte("Info")))
	if start < 0 || len(data) < start+12 {
		return tag
	}
	tagFrame := 576
	if isMPEG1 := data[1]&0x18 == 0x18; isMPEG1 {
		tagFrame = 1152
	}
	flags, at := binary.BigEndian.Uint32(data[start+4:]), start+8
	if flags&1 != 0 {
		tag.length = tagFrame * int(binary.BigEndian.Uint32(data[at:]))
	}
	tag.before = tagFrame
	for bit, size := range []int{4, 4, 100, 4} { // Each flag adds a part: frames, bytes, a table for seeking, quality.
		at += size * int(flags>>bit&1)
	}
	if len(data) < at+paddingOffset+4 || data[at] == 0 {
		return tag
	}
	padding := int(binary.BigEndian.Uint32(data[at+paddingOffset:]) >> 8)
	tag.before += padding>>12 + decoderDelay
	tag.after = max(padding&0xFFF-decoderDelay, 0)
	return tag
}

// mp3Stream is the part of a decoder's output that is the sound itself. It implements beep.StreamSeeker.
type mp3Stream struct {
	decoder                   beep.StreamSeeker
	skipped, length, position int
	err                       error
}

func (m *mp3Stream) Stream(frames [][2]float64) (n int, ok bool) {
	if m.err != nil {
		return 0, false
	}
	defer panics.Recover(&m.err)
	n, _ = m.decoder.Stream(frames[:min(len(frames), max(m.length-m.position, 0))])
	m.position += n
	m.err = m.decoder.Err()
	return n, n > 0
}

func (m *mp3Stream) Err() error    { return m.err }
func (m *mp3Stream) Len() int      { return m.length }
func (m *mp3Stream) Position() int { return m.position }

// Seek starts to decode some way ahead of its target, since an MP3 frame keeps part of its data in those before it.
func (m *mp3Stream) Seek(frame int) (err error) {
	defer panics.Recover(&err)
	const runUp = 16 * 1152
	target := m.skipped + frame
	from := max(target-runUp, 0)
	if err := m.decoder.Seek(from); err != nil {
		return err
	}
	var dropped [512][2]float64
	for ahead, more := beep.Take(target-from, m.decoder), true; more; {
		_, more = ahead.Stream(dropped[:])
	}
	m.position = frame
	return m.decoder.Err()
}
