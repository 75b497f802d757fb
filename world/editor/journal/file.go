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

// growthAllowance is how far past twice its first size a journal may grow before it is written afresh.
const growthAllowance = 4 << 20

// journalFile writes a journal's file, and remembers the scene that the records add up to.
type journalFile struct {
	basePath string
	// recoverable means that the file has the extension that recovery looks for.
	recoverable bool
	// file is nil until the first write, and after one fails.
	file        *os.File
	size, limit int64
	// flushDue is when the flush that has been scheduled will happen.
	flushDue time.Time

	header, files, tree []byte
	entities            map[scene.ID][]byte
	grids               map[scene.ID]*tile.Snapshot
}

func (f *journalFile) path() string {
	if f.recoverable {
		return f.basePath + journalExtension
	}
	return f.basePath + baseExtension
}

// update writes a snapshot, which may be nil, and renames the file according to whether it is recoverable work. It
// stops being recoverable before the write and starts after it, so that a saved scene is never offered for recovery.
// After a failure, the next update writes the whole scene again.
func (f *journalFile) update(next *snapshot, recoverable bool) (err error) {
	defer func() {
		if err != nil {
			f.close()
		}
		err = disk.WithPath(f.path(), err)
	}()
	defer panics.Recover(&err)
	err = f.rename(f.basePath, f.recoverable && recoverable)
	if next == nil && recoverable {
		next = &snapshot{grids: f.grids}
	}
	if next != nil {
		err = errors.Join(err, f.append(next))
	}
	if err != nil || !recoverable {
		return err
	}
	if err := f.rename(f.basePath, true); err != nil {
		return err
	}
	// A write survives the end of the process. Surviving a power cut needs a flush too, which is too slow for every
	// stroke, so there is at most one flush a second.
	if file := f.file; time.Now().After(f.flushDue) {
		f.flushDue = time.Now().Add(time.Second)
		time.AfterFunc(time.Second, func() { _ = file.Sync() })
	}
	return nil
}

// rename moves the file. It closes the file meanwhile, since Windows cannot move an open file.
func (f *journalFile) rename(basePath string, recoverable bool) error {
	if basePath == f.basePath && recoverable == f.recoverable {
		return nil
	}
	from, wasOpen := f.path(), f.file != nil
	to := journalFile{basePath: basePath, recoverable: recoverable}
	f.close()
	err := os.Rename(from, to.path())
	if errors.Is(err, fs.ErrNotExist) && !recoverable { // There is no file that could be recovered by mistake.
		wasOpen, err = false, nil
	}
	if err != nil {
		return err
	}
	f.basePath, f.recoverable = basePath, recoverable
	f.flushDue = time.Time{}
	if wasOpen {
		f.file, err = os.OpenFile(f.path(), os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

// append writes the records of a snapshot that differ from those in the file, or the whole scene if that is due.
func (f *journalFile) append(next *snapshot) error {
	was := f.grids
	changed := f.merge(next)
	switch {
	case f.file == nil || next.complete || f.size > f.limit:
		return f.rewrite()
	case len(changed) > 0 || !maps.Equal(was, f.grids):
		return f.write(f.file, changed, was)
	}
	return nil
}

// merge encodes a snapshot into the remembered scene, and returns the records that changed, other than cells.
func (f *journalFile) merge(next *snapshot) (changed []record) {
	if next.complete {
		f.entities = map[scene.ID][]byte{}
	}
	update := func(old []byte, r record) []byte {
		if !bytes.Equal(old, r.data) {
			changed = append(changed, r)
		}
		return r.data
	}
	if next.header != nil {
		f.header = update(f.header, record{headerRecord, 0, next.header})
	}
	out := bufio.NewWriterSize(nil, 1<<13)
	text := func(v field.Value) []byte {
		var buffer bytes.Buffer
		out.Reset(&buffer)
		_ = disk.PrintJSON(out, v) // Writing to a buffer cannot fail.
		_ = out.Flush()
		return buffer.Bytes()
	}
	if next.files != nil {
		f.files = update(f.files, record{filesRecord, 0, text(*next.files)})
	}
	for id, entity := range next.entities {
		f.entities[id] = update(f.entities[id], record{entityRecord, id, text(entity)})
	}
	if next.tree != nil {
		f.tree = update(f.tree, record{treeRecord, 0, next.tree})
		alive := make(map[scene.ID][]byte, len(f.entities))
		for numbers := bytes.NewReader(f.tree); numbers.Len() > 0; {
			_, _ = binary.ReadUvarint(numbers) // Counts and ids take turns, and a count comes last.
			if id, err := binary.ReadUvarint(numbers); err == nil {
				alive[scene.ID(id)] = f.entities[scene.ID(id)]
			}
		}
		f.entities = alive
	}
	f.grids = next.grids
	return changed
}

// rewrite replaces the file with the whole scene. The old contents stay until the new ones are complete.
func (f *journalFile) rewrite() (err error) {
	f.close()
	all := []record{{headerRecord, 0, f.header}, {filesRecord, 0, f.files}, {treeRecord, 0, f.tree}}
	for id, entity := range f.entities {
		all = append(all, record{entityRecord, id, entity})
	}
	f.size = 0
	if f.file, err = os.OpenFile(f.path(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		err = f.write(f.file, all, nil)
	} else if err = disk.Write(f.path(), func(w io.Writer) error { return f.write(w, all, nil) }); err == nil {
		f.file, err = os.OpenFile(f.path(), os.O_WRONLY|os.O_APPEND, 0)
	}
	f.limit = 2*f.size + growthAllowance
	return err
}

// write writes some records, then the cells that differ from the earlier grids, and then a commit.
func (f *journalFile) write(to io.Writer, records []record, earlier map[scene.ID]*tile.Snapshot) error {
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
		f.size += int64(len(whole))
	}
	for _, r := range records {
		put(r)
	}
	for id, cells := range f.grids {
		if cells != earlier[id] {
			for delta := range cells.Deltas(earlier[id]) {
				put(record{cellsRecord, id, delta})
			}
		}
	}
	put(record{kind: commitRecord})
	return out.Flush()
}

func (f *journalFile) close() {
	if f.file != nil {
		_ = f.file.Close() // Writes have reported their own errors.
		f.file = nil
	}
}

func (f *journalFile) remove() error {
	f.close()
	if err := os.Remove(f.path()); !errors.Is(err, fs.ErrNotExist) {
		return disk.WithPath(f.path(), err)
	}
	return nil
}
