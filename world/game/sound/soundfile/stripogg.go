package soundfile

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// More of an Ogg page's layout. A packet ends with the first segment that is not full.
const (
	oggSerialOffset   = 14
	oggSequenceOffset = 18
	oggContinued      = 1
	oggFirstPage      = 2
	oggFullSegment    = 255
)

// noComments is the header that Vorbis requires second: no vendor, no comments, and the framing bit.
const noComments = "\x03vorbis\x00\x00\x00\x00\x00\x00\x00\x00\x01"

// stripOgg empties the comments of each Vorbis stream, and drops anything after the last page.
func stripOgg(file []byte) []byte {
	if checkOgg(file) != nil {
		return file
	}
	type stream struct {
		inComments   bool
		droppedPages uint32
	}
	var bare []byte
	streams := map[uint32]stream{}
	for {
		page, body, err := oggPage(file)
		if err != nil {
			return bare
		}
		file = file[len(page):]
		serial := binary.LittleEndian.Uint32(page[oggSerialOffset:])
		s := streams[serial]
		switch {
		case page[oggFlagsOffset]&oggFirstPage != 0: // Vorbis has its first header alone on this page.
			s = stream{inComments: bytes.HasPrefix(body, []byte("\x01vorbis"))}
		case s.inComments:
			if page = withoutComments(page, body); page == nil {
				s.droppedPages++
			}
			s.inComments = page == nil
		}
		streams[serial] = s
		if page == nil {
			continue
		}
		bare = append(bare, page...)
		page = bare[len(bare)-len(page):]
		binary.LittleEndian.PutUint32(page[oggSequenceOffset:], binary.LittleEndian.Uint32(page[oggSequenceOffset:])-s.droppedPages)
		binary.LittleEndian.PutUint32(page[oggChecksumOffset:], oggChecksum(page))
	}
}

// withoutComments replaces the packet that a page starts with by noComments. It returns nil if that packet goes on past
// the page.
func withoutComments(page, body []byte) []byte {
	sizes := page[oggHeaderBytes : len(page)-len(body)]
	last := slices.IndexFunc(sizes, func(size byte) bool { return size < oggFullSegment })
	if last < 0 {
		return nil
	}
	start := []byte{byte(len(sizes) - last), byte(len(noComments))} // The count of segments, and the size of the first.
	page = slices.Concat(page[:oggHeaderBytes-1], start, sizes[last+1:], []byte(noComments), body[last*oggFullSegment+int(sizes[last]):])
	page[oggFlagsOffset] &^= oggContinued
	return page
}
