package journal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"
	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"

	"tilewright/world/disk"
	"tilewright/world/progress"
)

// Each open scene has a lock, which ends with its process, and a file that is called a journal while
// the scene has changes and a base while it has none.
const journalExtension, baseExtension, lockExtension = ".journal", ".base", ".lock"

// Shelf is the folder that holds a user's journals.
type Shelf string

// prefixOf starts the names of the journals for a file, by whichever link it was opened.
func prefixOf(path string) string {
	return fmt.Sprintf("%016x-", xxh3.HashString(disk.ResolveLinks(path)))
}

// Begin starts a journal.
func (s Shelf) Begin(origin Origin) (*Journal, error) {
	if err := os.MkdirAll(string(s), 0o700); err != nil {
		return nil, disk.WithPath(string(s), err)
	}
	stem := filepath.Join(string(s), prefixOf(origin.Path)+rand.Text()[:10])
	lock := flock.New(stem + lockExtension)
	if err := lock.Lock(); err != nil {
		return nil, disk.WithPath(string(s), err)
	}
	return newJournal(log{stem: stem}, origin, lock), nil
}

// stems lists the files with a prefix and an extension, less that.
func (s Shelf) stems(prefix, extension string) (found []string) {
	entries, _ := os.ReadDir(string(s)) // A shelf that is not there is empty.
	for _, entry := range entries {
		if stem, ok := strings.CutSuffix(entry.Name(), extension); ok && strings.HasPrefix(stem, prefix) {
			found = append(found, filepath.Join(string(s), stem))
		}
	}
	return found
}

// held says whether a journal's editor is still running.
func held(stem string) bool {
	lock := flock.New(stem+lockExtension, flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Unlock() }()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// OpenElsewhere says whether a file has a running editor's journal besides one's own.
func (s Shelf) OpenElsewhere(path string, own []*Journal) bool {
	return slices.ContainsFunc(s.stems(prefixOf(path), lockExtension), func(stem string) bool {
		return !slices.ContainsFunc(own, func(j *Journal) bool { return j.lock.Path() == stem+lockExtension }) && held(stem)
	})
}

// Work is a journal whose editor ended without closing it.
type Work struct {
	Origin
	// When is the time of its last change.
	When time.Time

	stem, dir string
}

// Left lists the work that can be recovered, newest first, and clears away what holds none.
func (s Shelf) Left() (all []Work) {
	disk.CleanUp(string(s))
	for _, stem := range s.stems("", journalExtension) {
		if held(stem) {
			continue
		}
		if work, err := peek(stem); err == nil {
			all = append(all, work)
		} else if errors.Is(err, errUnfinished) {
			_ = work.Discard() // It is not offered either way.
		}
	}
	for _, stem := range s.stems("", baseExtension) {
		if !held(stem) {
			_ = os.Remove(stem + baseExtension) // The next look tries again.
		}
	}
	for _, stem := range s.stems("", lockExtension) {
		lock, err := os.Stat(stem + lockExtension)
		// One that is new may be about to be taken.
		if _, noJournal := os.Stat(stem + journalExtension); err == nil && noJournal != nil && time.Since(lock.ModTime()) > time.Minute && !held(stem) {
			_ = os.Remove(stem + lockExtension)
		}
	}
	slices.SortFunc(all, func(a, b Work) int { return b.When.Compare(a.When) })
	return all
}

var errUnfinished = errors.New("it holds no finished change")

// peek reads only what says whose work a journal holds.
func peek(stem string) (Work, error) {
	work := Work{stem: stem}
	err := work.read(context.Background(), nil)
	return work, err
}

// read visits records once a commit has followed them, and sets the work's origin from the last heading.
// With a nil visit it checks the first commit, and then passes over all but headings.
func (w *Work) read(ctx context.Context, visit func(record) error) error {
	file, err := os.Open(w.Journal())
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
	wanted := func(k kind) bool { return visit != nil || k == headingRecord || k == commitRecord }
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
			if r.kind == headingRecord {
				use = w.readHeading
			}
			if err := use(r); err != nil {
				return err
			}
		}
		uncommitted, unfinished = nil, nil
	}
	return unfinished
}

func (w *Work) readHeading(r record) error {
	var head heading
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

// Journal is the file that holds the work.
func (w Work) Journal() string { return w.stem + journalExtension }

// Of says whether the work was on a file.
func (w Work) Of(path string) bool {
	return path != "" && disk.ResolveLinks(w.Path) == disk.ResolveLinks(path)
}

// Resume makes the work's journal the caller's. It stays as it is until a Keep has replaced it.
func (w Work) Resume() (*Journal, error) {
	lock := flock.New(w.stem + lockExtension)
	if taken, err := lock.TryLock(); err != nil || !taken {
		return nil, errors.Join(errors.New("another editor has recovered this work"), err)
	}
	return newJournal(log{stem: w.stem, offered: true}, w.Origin, lock), nil
}

// Discard removes the work for good.
func (w Work) Discard() error {
	j, err := w.Resume()
	if err != nil {
		return err
	}
	return j.Close()
}
