// Package soundfile reads sound files, in pure Go. It decodes WAV and MP3. It checks Ogg Vorbis, whose decoder is
// in C and is given by the caller.
package soundfile

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/gopxl/beep/v2"

	"tilewright/world/disk"
	"tilewright/world/panics"
)

// The limits of a sound file.
const (
	MaxBytes    = 256 << 20
	lowestRate  = 1000
	highestRate = 384_000
)

// Decoder starts to decode a file's bytes. The stream decodes as it is read, so that a long file starts at once.
type Decoder func(data []byte) (beep.StreamSeeker, beep.SampleRate, error)

var (
	errEmpty    = errors.New("it holds no sound")
	errCutShort = errors.New("the file is cut short")
)

// Open reads a file and starts to decode it. Its content, and not its name, decides the format. With a nil
// vorbis an Ogg file is only checked, and the stream is nil. Errors do not name the file.
func Open(files disk.FS, path string, vorbis Decoder) (_ beep.StreamSeeker, _ beep.SampleRate, err error) {
	defer panics.Recover(&err) // The MP3 decoder trusts some of the numbers in a file.
	if info, err := files.Stat(path); err == nil && info.Size() > MaxBytes {
		return nil, 0, fmt.Errorf("larger than the limit of %d MB for a sound", MaxBytes>>20)
	}
	data, err := files.ReadFile(path)
	if named, ok := errors.AsType[*disk.FileError](err); ok {
		return nil, 0, named.Err
	}
	var decode Decoder
	switch {
	case err != nil:
		return nil, 0, err
	case len(data) == 0:
		return nil, 0, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, 0, errors.New("this is a Git LFS pointer, and not the sound; run git lfs pull")
	case bytes.HasPrefix(data, []byte("RIFF")):
		decode = decodeWAV
	case bytes.HasPrefix(data, []byte("OggS")):
		if err := checkOgg(data); err != nil || vorbis == nil {
			return nil, 0, err
		}
		decode = vorbis
	case startsWithMP3Frame(withoutID3(data)):
		decode = decodeMP3
	default:
		return nil, 0, errors.New("not a WAV, MP3 or Ogg Vorbis file")
	}
	stream, rate, err := decode(data)
	switch {
	case err != nil:
		return nil, 0, err
	case rate < lowestRate || rate > highestRate:
		return nil, 0, fmt.Errorf("it has %d samples a second, and must have from %d to %d", rate, lowestRate, highestRate)
	case stream.Len() <= 0:
		return nil, 0, errEmpty
	}
	return stream, rate, nil
}
