package soundfile

import (
	"bytes"
	"encoding/binary"
)

// An APE tag's header is as long as its footer.
const (
	id3v1Bytes     = 128
	apeFooterBytes = 32
)

// stripMP3 keeps only the frames. The encoder's note of the silence that it added is in the first of them. Tags may also
// lie between frames, where files were joined.
func stripMP3(file []byte) []byte {
	rest := withoutEndTags(withoutID3(file))
	if mp3FrameBytes(rest) == 0 {
		return file
	}
	var bare []byte
	for ; len(rest) > 0; rest = withoutID3(rest) {
		size := mp3FrameBytes(rest)
		switch {
		case size > 0:
			bare = append(bare, rest[:min(size, len(rest))]...)
		case bytes.HasPrefix(rest, []byte("TAG")):
			size = id3v1Bytes
		case len(rest) >= apeFooterBytes && bytes.HasPrefix(rest, []byte("APETAGEX")):
			const isHeader = 1 << 29
			items, flags := apeTag(rest)
			size = apeFooterBytes + items*min(int(flags&isHeader), 1)
		}
		rest = rest[min(max(size, 1), len(rest)):]
	}
	return bare
}

// apeTag reads an APE tag's header or footer. The size is that of the items and the footer.
func apeTag(edge []byte) (size int, flags uint32) {
	return int(min(binary.LittleEndian.Uint32(edge[12:]), MaxBytes)), binary.LittleEndian.Uint32(edge[20:])
}

// withoutEndTags drops the tags that are found from the end of a file. An APE tag need not have a header, so a picture
// in it could otherwise be taken for frames.
func withoutEndTags(data []byte) []byte {
	endsWith := func(size int, mark string) bool {
		return len(data) >= size && bytes.HasPrefix(data[len(data)-size:], []byte(mark))
	}
	for {
		size := 0
		switch {
		case endsWith(apeFooterBytes, "APETAGEX"):
			items, flags := apeTag(data[len(data)-apeFooterBytes:])
			size = items + apeFooterBytes*int(flags>>31) // The top bit says that there is a header too.
		case endsWith(id3v1Bytes, "TAG"):
			size = id3v1Bytes
		}
		if size == 0 || size > len(data) {
			return data
		}
		data = data[:len(data)-size]
	}
}

// mp3FrameBytes returns the length of the MPEG-1 or MPEG-2 Layer III frame that some data starts with, or else 0.
func mp3FrameBytes(data []byte) int {
	if len(data) < 4 || data[0] != 0xFF || data[1]&0xF6 != 0xF2 {
		return 0
	}
	kilobits := [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[data[2]>>4]
	if isMPEG1 := data[1]&0x08 != 0; !isMPEG1 {
		kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[data[2]>>4]
	}
	// MPEG-2 halves both the rate and the samples in a frame, so the same sum serves.
	rate := [4]int{44100, 48000, 32000}[data[2]>>2&3]
	if kilobits == 0 || rate == 0 {
		return 0
	}
	return 144_000*kilobits/rate + int(data[2]>>1&1)
}
