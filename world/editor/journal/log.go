package journal

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"time"

	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// fileFormat is the version of the journal's file.
const fileFormat = 1

// heading is a journal's first record. Another follows each save.
type heading struct {
	Format int `json:"format"`
	Origin
	// Dir is the folder that paths are relative to.
	Dir string `json:"dir"`
}

// kind says what a record holds. Records count only once a commit follows them.
type kind uint8

const (
	headingRecord kind = iota
	filesRecord
	outlineRecord
	unitRecord
	cellsRecord
	commitRecord
)

// A record is a checksum of the rest, the length of its data, an entity's id, its kind, and its data, compressed.
const lengthAt, idAt, kindAt, dataAt = 8, 12, 16, 17

type record struct {
	kind kind
	id   scene.ID
	data []byte
}

// slack is how far past twice its first size a journal grows before it is written afresh.
const slack = 4 << 20

// log is a journal's file, and the scene that it adds up to.
type log struct {
	stem string
	// offered means that the file has the name that recovery looks for.
	offered bool
	// file is nil until the first write, and after one fails.
	file        *os.File
	size, limit int64
	flushed     time.Time

	heading, files, outline []byte
	units                   map[scene.ID][]byte
	grids                   map[scene.ID]*tile.Snapshot
}

func (l *log) path() string {
	if l.offered {
		return l.stem + journalExtension
	}
	return l.stem + baseExtension
}

// update writes a state, which may be nil, and says whether it is work to offer after a crash. The order
// is such that the file is never offered with a scene that is saved. After a failure the next update writes the whole scene again.
func (l *log) update(next *state, offered bool) (err error) {
	defer func() {
		if err != nil {
			l.close()
		}
		err = disk.WithPath(l.path(), err)
	}()
	defer panics.Recover(&err)
	err = l.rename(l.stem, l.offered && offered)
	if next == nil && offered {
		next = &state{grids: l.grids}
	}
	if next != nil {
		err = errors.Join(err, l.add(next))
	}
	if err != nil || !offered {
		return err
	}
	if err := l.rename(l.stem, true); err != nil {
		return err
	}
	// What is written outlasts the process. A power cut needs a flush too, which is too slow for every stroke.
	if file := l.file; time.Now().After(l.flushed) {
		l.flushed = time.Now().Add(time.Second)
		time.AfterFunc(time.Second, func() { _ = file.Sync() })
	}
	return nil
}

// rename closes the file meanwhile, since Windows moves none that is open.
func (l *log) rename(stem string, offered bool) error {
	if stem == l.stem && offered == l.offered {
		return nil
	}
	from, wasOpen := l.path(), l.file != nil
	to := log{stem: stem, offered: offered}
	l.close()
	err := os.Rename(from, to.path())
	if errors.Is(err, fs.ErrNotExist) && !offered { // There is nothing to take off offer.
		wasOpen, err = false, nil
	}
	if err != nil {
		return err
	}
	l.stem, l.offered, l.flushed = stem, offered, time.Time{}
	if wasOpen {
		l.file, err = os.OpenFile(l.path(), os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

func (l *log) add(next *state) error {
	was := l.grids
	changed := l.take(next)
	switch {
	case l.file == nil || next.whole || l.size > l.limit:
		return l.rewrite()
	case len(changed) > 0 || !maps.Equal(was, l.grids):
		return l.write(l.file, changed, was)
	}
	return nil
}

// take makes a state the log's own, and gives the records, but for cells, that differ.
func (l *log) take(next *state) (changed []record) {
	if next.whole {
		l.units = map[scene.ID][]byte{}
	}
	update := func(old []byte, r record) []byte {
		if !bytes.Equal(old, r.data) {
			changed = append(changed, r)
		}
		return r.data
	}
	if next.heading != nil {
		l.heading = update(l.heading, record{headingRecord, 0, next.heading})
	}
	out := bufio.NewWriterSize(nil, 1<<13)
	text := func(v field.Value) []byte {
		var buffer bytes.Buffer
		out.Reset(&buffer)
		_, _ = disk.PrintJSON(out, v), out.Flush() // A buffer takes every write.
		return buffer.Bytes()
	}
	if next.files != nil {
		l.files = update(l.files, record{filesRecord, 0, text(*next.files)})
	}
	for id, unit := range next.units {
		l.units[id] = update(l.units[id], record{unitRecord, id, text(unit)})
	}
	if next.outline != nil {
		l.outline = update(l.outline, record{outlineRecord, 0, next.outline})
		alive := make(map[scene.ID][]byte, len(l.units))
		for id := range outlined(l.outline) {
			alive[id] = l.units[id]
		}
		l.units = alive
	}
	l.grids = next.grids
	return changed
}

// outlined yields the ids in an outline.
func outlined(outline []byte) iter.Seq[scene.ID] {
	return func(yield func(scene.ID) bool) {
		numbers := bytes.NewReader(outline)
		for i := 0; numbers.Len() > 0; i++ {
			if n, _ := binary.ReadUvarint(numbers); i%2 == 1 && !yield(scene.ID(n)) {
				return
			}
		}
	}
}

// rewrite writes the whole scene. What the file held stays until that is done.
func (l *log) rewrite() (err error) {
	l.close()
	all := []record{{headingRecord, 0, l.heading}, {filesRecord, 0, l.files}, {outlineRecord, 0, l.outline}}
	for id, unit := range l.units {
		all = append(all, record{unitRecord, id, unit})
	}
	l.size = 0
	if l.file, err = os.OpenFile(l.path(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		err = l.write(l.file, all, nil)
	} else if err = disk.Write(l.path(), func(w io.Writer) error { return l.write(w, all, nil) }); err == nil {
		l.file, err = os.OpenFile(l.path(), os.O_WRONLY|os.O_APPEND, 0)
	}
	l.limit = 2*l.size + slack
	return err
}

// write writes some records, the cells that differ from earlier ones, and a commit.
func (l *log) write(to io.Writer, records []record, earlier map[scene.ID]*tile.Snapshot) error {
	out := bufio.NewWriterSize(to, 1<<14)
	var packed []byte
	put := func(r record) {
		if room := dataAt + s2.MaxEncodedLen(len(r.data)); room > len(packed) {
			packed = make([]byte, room)
		}
		whole := packed[:dataAt+len(s2.Encode(packed[dataAt:], r.data))]
		binary.LittleEndian.PutUint32(whole[lengthAt:], uint32(len(whole)-dataAt))
		binary.LittleEndian.PutUint32(whole[idAt:], uint32(r.id))
		whole[kindAt] = byte(r.kind)
		binary.LittleEndian.PutUint64(whole, xxh3.Hash(whole[lengthAt:]))
		_, _ = out.Write(whole) // Flush reports the first error.
		l.size += int64(len(whole))
	}
	for _, r := range records {
		put(r)
	}
	for id, cells := range l.grids {
		if cells != earlier[id] {
			for delta := range cells.Deltas(earlier[id]) {
				put(record{cellsRecord, id, delta})
			}
		}
	}
	put(record{kind: commitRecord})
	return out.Flush()
}

func (l *log) close() {
	if l.file != nil {
		_ = l.file.Close() // Writes have reported their own errors.
		l.file = nil
	}
}

func (l *log) remove() error {
	l.close()
	if err := os.Remove(l.path()); !errors.Is(err, fs.ErrNotExist) {
		return disk.WithPath(l.path(), err)
	}
	return nil
}

// records yields a file's records, still compressed, up to the first that is torn or damaged.
// Those of kinds that are not wanted are passed over unread.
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
