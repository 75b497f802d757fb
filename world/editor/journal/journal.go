// Package journal keeps work that is not saved in the user's own folder, so that it outlasts a crash.
//
// A journal holds the whole scene and then what changed in it, so it does not depend on the
// scene's file. The editor's thread only takes note of what changed; another encodes and writes it.
package journal

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"tilewright/world/disk"
	"tilewright/world/panics"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Origin is where a scene came from.
type Origin struct {
	// Path is absolute, or "" for a scene with no file.
	Path string `json:"path"`
	// Level is the one that was opened, in a file that has several.
	Level string `json:"level"`
	// Stamp is the file's when it was opened or saved.
	Stamp disk.Checksum `json:"stamp"`
	// Maps has the stamp of each of a world's maps.
	Maps map[string]disk.Checksum `json:"maps,omitempty"`
}

// Changed says whether another program has written the file, or one of its maps, since.
func (o Origin) Changed() bool {
	for path, stamp := range o.Maps {
		if Overwritten(path, stamp) {
			return true
		}
	}
	return Overwritten(o.Path, o.Stamp)
}

// Overwritten says whether a file is there and is not as it was.
func Overwritten(path string, was disk.Checksum) bool {
	now := disk.ChecksumOf(path)
	return now != 0 && now != was
}

// Journal follows one scene until it is closed. While it is open, other editors can tell that the file is.
//
// It starts before the scene has changes, so that the first one is as quick to write as any other.
// Until then its file has another name, and is not offered for recovery.
type Journal struct {
	origin  Origin
	lock    *flock.Flock
	watcher *watcher
	log     log
	// seen is the game's EditVersion at the last look.
	seen uint64
	// nextPreview is when Keep may next look at a scene that is playing, and postponed means that it has cause to.
	nextPreview time.Time
	postponed   bool

	mu sync.Mutex
	// pending is what is yet to be written. Notes join it, so a slow disk builds no queue.
	pending *state
	// modified says whether the scene had changes that are not saved, as of pending.
	modified bool
	// due means that the writer has more to do, and urgent that what a crash would offer depends on it.
	due, urgent bool
	// idle is closed once all is written.
	idle chan struct{}
	err  error
}

func newJournal(file log, origin Origin, lock *flock.Flock) *Journal {
	j := &Journal{origin: origin, lock: lock, log: file, idle: make(chan struct{})}
	close(j.idle)
	return j
}

// Keep takes note of a game's scene as it stands, and returns before that is written. During play that is the scene
// as Stop would keep it. During an edit or a step it does nothing. It gives, once, the reason that an earlier write failed.
//
// With very many entities, or after a long play, it may run out of patience, and is then Behind until later calls have caught up.
func (j *Journal) Keep(g *play.Game, patience time.Duration) error {
	if g.Scene().Editing() || g.Stepping() {
		return nil
	}
	var err error
	if g.Playing() {
		err = j.keepInPlay(g, patience)
	} else {
		j.seen, j.postponed = g.EditVersion(), false
		err = j.keep(g, patience)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	err, j.err = errors.Join(err, j.err), nil
	if err != nil {
		return fmt.Errorf("a crash would lose the changes since the last save: %w", err)
	}
	return nil
}

// keepInPlay leaves most of the time to the game, however often the scene is edited.
func (j *Journal) keepInPlay(g *play.Game, patience time.Duration) (err error) {
	const restFactor = 4
	if j.seen == g.EditVersion() && j.watcher != nil && !j.Behind() {
		return nil
	}
	began := time.Now()
	j.postponed = patience != Forever && began.Before(j.nextPreview)
	if j.postponed {
		return nil
	}
	j.seen = g.EditVersion()
	defer panics.Recover(&err)
	refused := g.Preview(func() { err = j.keep(g, Forever) })
	j.nextPreview = time.Now().Add(restFactor * time.Since(began))
	return errors.Join(refused, err)
}

func (j *Journal) keep(g *play.Game, patience time.Duration) error {
	s := g.Scene()
	if !j.Follows(s) || j.watcher.dir != s.Dir {
		j.watcher = &watcher{scene: s, dir: s.Dir, kinds: map[*scene.Type]surveyed{}}
	}
	modified := s.History.Modified()
	if modified && !j.modified {
		patience = Forever // A crash would have nothing to offer.
	}
	changed, err := j.watcher.look(g.Project(), j.origin, patience)
	if err != nil && modified || changed == nil && modified == j.modified {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if changed != nil {
		j.pending = j.pending.with(changed)
	}
	j.due, j.urgent, j.modified = true, j.urgent || j.modified || modified, modified
	select {
	case <-j.idle:
		j.idle = make(chan struct{})
		go j.write()
	default:
	}
	return nil
}

// Behind says whether a call of Keep would go on with what the last one left.
func (j *Journal) Behind() bool { return j.postponed || j.watcher != nil && j.watcher.next != nil }

func (j *Journal) write() {
	j.mu.Lock()
	defer j.mu.Unlock()
	for j.due {
		next, modified := j.pending, j.modified
		j.pending, j.due = nil, false
		j.mu.Unlock()
		err := j.log.update(next, modified)
		j.mu.Lock()
		j.err = err
	}
	j.urgent = false
	close(j.idle)
}

// Forever is patience for Keep and Wait.
const Forever = time.Duration(1<<63 - 1)

// Wait returns true once a crash would lose nothing that was kept, or false after a time.
func (j *Journal) Wait(patience time.Duration) bool {
	j.mu.Lock()
	idle, urgent := j.idle, j.urgent
	j.mu.Unlock()
	if !urgent {
		return true
	}
	select {
	case <-idle:
		return true
	case <-time.After(patience):
		return false
	}
}

// TakeOver goes on with the file of a journal whose scene has just been saved, so that the scene need not be written
// whole again. Call it before Keep. The old journal is then fit only to be closed.
func (j *Journal) TakeOver(old *Journal) error {
	<-old.idle
	stem, oldStem := j.log.stem, old.log.stem
	if err := old.log.rename(stem, old.log.offered); err != nil {
		return err
	}
	j.log, j.watcher, j.modified = old.log, old.watcher, old.modified
	j.watcher.saved = true
	old.log = log{stem: oldStem}
	return nil
}

// Close removes the journal: its work is saved, or not wanted.
func (j *Journal) Close() error {
	<-j.idle
	err := errors.Join(j.log.remove(), j.lock.Unlock())
	_ = os.Remove(j.lock.Path()) // A later look at the shelf tries again.
	return err
}

// Follows says whether the journal is of a scene.
func (j *Journal) Follows(s *scene.Scene) bool { return j.watcher != nil && j.watcher.scene == s }
