package art

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// IsPNG says whether a file starts as a PNG does.
func IsPNG(file []byte) bool { return bytes.HasPrefix(file, []byte(pngSignature)) }

// pngChunks yields the type and all the bytes of each of a PNG's whole chunks.
func pngChunks(file []byte) iter.Seq2[string, []byte] {
	const around = 12 // A length, a type and a checksum.
	return func(yield func(string, []byte) bool) {
		for rest := file[len(pngSignature):]; len(rest) >= around; {
			length := around + int64(binary.BigEndian.Uint32(rest))
			if length > int64(len(rest)) || !yield(string(rest[4:8]), rest[:length]) {
				return
			}
			rest = rest[length:]
		}
	}
}

// StripPNG keeps the chunks that decide a PNG's pixels. It leaves any other file as it is.
func StripPNG(file []byte) []byte {
	if !IsPNG(file) {
		return file
	}
	bare := []byte(pngSignature)
	for kind, chunk := range pngChunks(file) {
		if slices.Contains([]string{"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}, kind) {
			bare = append(bare, chunk...)
		}
		if kind == "IEND" {
			break
		}
	}
	return bare
}
