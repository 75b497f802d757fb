package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
)

// The layout of an Ogg page, from RFC 3533. The header ends with a count of segments, whose sizes follow it.
const (
	oggFlagsOffset    = 5
	oggChecksumOffset = 22
	oggHeaderBytes    = 27
	oggLastPage       = 4
	oggPolynomial     = 0x04C11DB7
)

// checkOgg checks that a file is Vorbis, and that every page is whole. So damage is named by programs that have no
// decoder, and never reaches the one in C.
func checkOgg(data []byte) error {
	for at := 0; ; {
		page, body, err := oggPage(data[at:])
		switch {
		case errors.Is(err, errCutShort):
			return err
		case err != nil:
			return fmt.Errorf("at byte %d: %w", at, err)
		case at == 0 && !bytes.HasPrefix(body, []byte("\x01vorbis")):
			return errors.New("this Ogg file is not Vorbis; save it as Ogg Vorbis, not Opus or FLAC")
		}
		at += len(page)
		if page[oggFlagsOffset]&oggLastPage != 0 {
			return nil
		}
	}
}

// oggPage returns the page at the start of some data, and the part of it after its header.
func oggPage(data []byte) (page, body []byte, err error) {
	if len(data) < oggHeaderBytes {
		return nil, nil, errCutShort
	}
	start := oggHeaderBytes + int(data[oggHeaderBytes-1])
	end := start
	for _, size := range data[oggHeaderBytes:min(start, len(data))] {
		end += int(size)
	}
	if end > len(data) {
		return nil, nil, errCutShort
	}
	if oggChecksum(data[:end]) != binary.LittleEndian.Uint32(data[oggChecksumOffset:]) {
		return nil, nil, errors.New("the file is damaged")
	}
	return data[:end], data[start:end], nil
}

// oggChecksum counts the page's own checksum as zeros. Package crc32 cannot make it, since that takes the bits in the other order.
func oggChecksum(page []byte) (sum uint32) {
	table := oggTable()
	for _, part := range [][]byte{page[:oggChecksumOffset], {0, 0, 0, 0}, page[oggChecksumOffset+4:]} {
		for _, b := range part {
			sum = sum<<8 ^ table[byte(sum>>24)^b]
		}
	}
	return sum
}

var oggTable = sync.OnceValue(func() *[256]uint32 {
	var table [256]uint32
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ (sum>>31)*oggPolynomial
		}
		table[i] = sum
	}
	return &table
})
