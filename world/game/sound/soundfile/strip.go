package soundfile

import "bytes"

// Strip returns a sound file without its tags, comments and pictures. The samples are not encoded again. A file that
// cannot be played is returned as it is.
func Strip(file []byte) []byte {
	switch {
	case bytes.HasPrefix(file, []byte("RIFF")):
		return stripWAV(file)
	case bytes.HasPrefix(file, []byte("OggS")):
		return stripOgg(file)
	case startsWithMP3Frame(withoutID3(file)):
		return stripMP3(file)
	}
	return file
}
