package journal

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"

	"github.com/zeebo/xxh3"

	"tilewright/world/scene"
)

// fileFormat is the version of the journal's file.
const fileFormat = 1

// header is a journal's first record. Another header is written after each save.
type header struct {
	Format int `json:"format"`
	Origin
	// Dir is the folder that paths are relative to.
	Dir string `json:"dir"`
}

// kind says what a record holds. Records count only once a commit follows them.
type kind uint8

const (
	headerRecord kind = iota
	filesRecord
	treeRecord
	entityRecord
	cellsRecord
	commitRecord
)

// These are the offsets of a record's parts. A record starts with a checksum of all the rest, which is: the length of
// the data, an entity's id, the kind, and the data, compressed with S2.
const lengthAt, idAt, kindAt, dataAt = 8, 12, 16, 17

// record is one entry of a journal. id is 0 unless the record holds an entity or its cells.
type record struct {
	kind kind
	id   scene.ID
	data []byte
}

// records yields a file's records, with their data still compressed, up to the first that is incomplete or damaged.
// Records of kinds that are not wanted are skipped without being read.
func records(file io.ReaderAt, size int64, wanted func(kind) bool) iter.Seq[record] {
	return func(yield func(record) bool) {
		in := bufio.NewReader(io.NewSectionReader(file, 0, size))
		for at := int64(0); ; {
			head, err := in.Peek(dataAt)
			if err != nil {
				return
			}
			length := dataAt + int64(binary.LittleEndian.Uint32(head[lengthAt:]))
			if at += length; at > size {
				return
			}
			if !wanted(kind(head[kindAt])) {
				if length <= int64(in.Buffered()) {
					_, _ = in.Discard(int(length)) // It is in memory.
				} else {
					in.Reset(io.NewSectionReader(file, at, size-at))
				}
				continue
			}
			whole := make([]byte, length)
			if _, err := io.ReadFull(in, whole); err != nil || binary.LittleEndian.Uint64(whole) != xxh3.Hash(whole[lengthAt:]) ||
				!yield(record{kind(whole[kindAt]), scene.ID(binary.LittleEndian.Uint32(whole[idAt:])), whole[dataAt:]}) {
				return
			}
		}
	}
}
