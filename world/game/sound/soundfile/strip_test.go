package soundfile

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

// private stands for a tag's content. It has a frame's header in it, as a picture may.
const private = "Ann's laptop \xFF\xFB\x90\x64"

func ape(withHeader bool) string {
	item := "\x11\x00\x00\x00\x00\x00\x00\x00Artist\x00" + private
	edge := func(flags uint32) string {
		data, _ := binary.Append([]byte("APETAGEX"), binary.LittleEndian, [6]uint32{2000, uint32(len(item) + apeFooterBytes), 1, flags})
		return string(data)
	}
	if withHeader {
		return edge(1<<31|1<<29) + item + edge(1<<31)
	}
	return item + edge(0)
}

// withCover gives an Ogg file comments that start with a whole page of their own.
func withCover(file []byte) (covered []byte) {
	add := func(page []byte, sequence uint32) {
		binary.LittleEndian.PutUint32(page[oggSequenceOffset:], sequence)
		binary.LittleEndian.PutUint32(page[oggChecksumOffset:], oggChecksum(page))
		covered = append(covered, page...)
	}
	for sequence := uint32(0); len(file) > 0; sequence++ {
		page, _, _ := oggPage(file)
		file, page = file[len(page):], slices.Clone(page)
		if sequence == 1 {
			add(slices.Concat(page[:oggHeaderBytes-1], []byte{17}, bytes.Repeat([]byte{255}, 17), bytes.Repeat([]byte(private), 255)), sequence)
			page[oggFlagsOffset] |= oggContinued
			sequence++
		}
		add(page, sequence)
	}
	return covered
}

func TestStripLeavesOnlyTheSound(t *testing.T) {
	mp3, ogg := string(sample(t, "tone.mp3")), sample(t, "tone.ogg")
	id3v2, id3v1 := "ID3\x04\x00\x00\x00\x00\x00\x11"+private, "TAG"+private+strings.Repeat(" ", id3v1Bytes-3-len(private))
	format, samples, info := formatChunk(wavIntegers, 1, 8, 8000, ""), chunk("data", "abc"), chunk("LIST", private)
	bareWAV, bareOgg := string(wav(format, samples)), string(Strip(ogg))
	if checkOgg([]byte(bareOgg)) != nil || strings.Contains(bareOgg, "Xiph") {
		t.Fatal("the Ogg file is damaged, or still names its encoder")
	}
	for name, c := range map[string]struct{ tagged, bare string }{
		"WAV chunks":           {string(wav(chunk("bext", private), format, info, samples, chunk("id3 ", id3v2))), bareWAV},
		"WAV of unknown size":  {string(wav(format, info)) + "data\xFF\xFF\xFF\xFFabc", bareWAV},
		"ID3 at both ends":     {id3v2 + mp3 + id3v2 + id3v1, mp3},
		"APE":                  {mp3 + ape(true) + id3v1, mp3},
		"APE with no header":   {mp3 + ape(false), mp3},
		"Lyrics3":              {mp3 + "LYRICSBEGININD0000210000021LYRICS200" + id3v1, mp3},
		"joined MP3 files":     {mp3 + ape(true) + id3v1 + id3v2 + mp3, mp3 + mp3},
		"a cover of two pages": {string(withCover(ogg)), bareOgg},
		"chained Ogg":          {string(withCover(ogg)) + string(ogg) + id3v1, bareOgg + bareOgg},
		"a WAV cut short":      {bareWAV[:30], bareWAV[:30]},
		"no sound":             {private, private},
	} {
		for _, file := range []string{c.tagged, c.bare} {
			if got := string(Strip([]byte(file))); got != c.bare {
				t.Errorf("%s: %d bytes are left, and %d should be", name, len(got), len(c.bare))
			}
		}
	}
}

func TestStripTakesAFileThatIsCutAnywhere(t *testing.T) {
	for _, file := range [][]byte{append(sample(t, "tone.mp3"), ape(true)...), sample(t, "tone.ogg"), wav(formatChunk(wavIntegers, 1, 8, 8000, ""), chunk("data", "abc"))} {
		for end := range file {
			if len(Strip(file[:end])) > end+1 { // A WAV chunk may gain its padding.
				t.Fatalf("the first %d bytes grew", end)
			}
		}
	}
}
