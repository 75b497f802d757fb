package journal

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"
	"github.com/klauspost/compress/s2"

	"tilewright/world/disk"
	"tilewright/world/progress"
)

// Work is the unsaved work in a journal whose editor ended without closing it.
type Work struct {
	Origin
	// When is the time of the last change.
	When time.Time

	basePath, dir string
}

var errUnfinished = errors.New("it holds no finished change")

// read calls visit with each record that a commit has followed, and sets the work's origin from the last header. With
// a nil visit it only finds the origin: it checks the records up to the first commit, and after that skips all but
// headers.
func (w *Work) read(ctx context.Context, visit func(record) error) error {
	file, err := os.Open(w.JournalPath())
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	unfinished := errUnfinished
	progress.Begin(ctx, "Reading", info.Size())
	w.When = info.ModTime()
	var uncommitted []record
	wanted := func(k kind) bool { return visit != nil || k == headerRecord || k == commitRecord }
	for next := range records(file, info.Size(), func(k kind) bool { return wanted(k) || unfinished != nil }) {
		if err := progress.Advance(ctx, dataAt+len(next.data)); err != nil {
			return err
		}
		if !wanted(next.kind) {
			continue
		}
		if next.kind != commitRecord {
			uncommitted = append(uncommitted, next)
			continue
		}
		for _, r := range uncommitted {
			use := visit
			if r.kind == headerRecord {
				use = w.readHeader
			}
			if err := use(r); err != nil {
				return err
			}
		}
		uncommitted, unfinished = nil, nil
	}
	return unfinished
}

func (w *Work) readHeader(r record) error {
	var head header
	text, err := s2.Decode(nil, r.data)
	if err == nil {
		err = json.Unmarshal(text, &head)
	}
	if err == nil && head.Format != fileFormat {
		err = errors.New("another version of Tilewright wrote it")
	}
	w.Origin, w.dir = head.Origin, head.Dir
	return err
}

// JournalPath is the path of the file that holds the work.
func (w Work) JournalPath() string { return w.basePath + journalExtension }

// Of says whether the work was done on a scene file.
func (w Work) Of(path string) bool {
	return path != "" && disk.ResolveLinks(w.Path) == disk.ResolveLinks(path)
}

// Resume locks the work's journal for the caller. The file stays as it is until Record has replaced its contents.
func (w Work) Resume() (*Journal, error) {
	lock := flock.New(w.basePath + lockExtension)
	if taken, err := lock.TryLock(); err != nil || !taken {
		return nil, errors.Join(errors.New("another editor has recovered this work"), err)
	}
	return newJournal(journalFile{basePath: w.basePath, recoverable: true}, w.Origin, lock), nil
}

// Discard removes the work for good.
func (w Work) Discard() error {
	j, err := w.Resume()
	if err != nil {
		return err
	}
	return j.Close()
}
