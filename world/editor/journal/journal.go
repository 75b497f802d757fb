// Package journal keeps unsaved work in the user's own folder, so that it can be recovered after a crash.
//
// A Journal follows one open scene. Its file holds the whole scene and then each change to it, so recovery does not
// depend on the scene's own file. The editor's thread only notes what changed; another goroutine encodes and writes it.
// A Folder holds all of a user's journals, and lists as Work those that a crashed editor left behind.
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

// Origin is the file that a scene was opened from or last saved to.
type Origin struct {
	// Path is absolute, or "" for a scene with no file.
	Path string `json:"path"`
	// Level is the level that was opened, in a file that has several.
	Level string `json:"level"`
	// Checksum is the file's checksum when it was opened or saved.
	Checksum disk.Checksum `json:"stamp"`
	// Maps holds the checksum of each map, if the file is a world.
	Maps map[string]disk.Checksum `json:"maps,omitempty"`
}

// Changed says whether another program has written the file, or one of its maps, since it was opened or saved here.
func (o Origin) Changed() bool {
	for path, stamp := range o.Maps {
		if Overwritten(path, stamp) {
			return true
		}
	}
	return Overwritten(o.Path, o.Checksum)
}

// Overwritten says whether a file exists and its checksum differs from an earlier one.
func Overwritten(path string, was disk.Checksum) bool {
	now := disk.ChecksumOf(path)
	return now != 0 && now != was
}

// Journal records the changes to one scene until it is closed. Its lock also tells other editors that the scene's file
// is open. A journal begins before the scene has any changes, so that the first change is as quick to write as any
// other. Until then its file has another extension, and is not offered for recovery.
type Journal struct {
	origin  Origin
	lock    *flock.Flock
	tracker *tracker
	file    journalFile
	// editVersion is the game's EditVersion when the scene was last recorded.
	editVersion uint64
	// nextPreview is the earliest time at which a playing scene may be recorded again. postponed means that changes
	// are waiting for that time.
	nextPreview time.Time
	postponed   bool

	mu sync.Mutex
	// pending holds the changes that are not written yet. New changes are merged into it, so a slow disk builds no
	// queue.
	pending *snapshot
	// modified says whether the scene had unsaved changes when pending was last updated.
	modified bool
	// writeNeeded means that the writing goroutine has more to do. urgent means that what could be recovered after a
	// crash depends on that write.
	writeNeeded, urgent bool
	// idle is closed once everything is written.
	idle chan struct{}
	err  error
}

func newJournal(file journalFile, origin Origin, lock *flock.Flock) *Journal {
	j := &Journal{origin: origin, lock: lock, file: file, idle: make(chan struct{})}
	close(j.idle)
	return j
}

// Record notes the current state of a game's scene, and returns before that state is written. During play it records
// the scene as Stop(keep) would leave it. During an edit or a step it does nothing. If an earlier write failed, Record
// returns that error, once. With very many entities, or after a long play, it may reach the time limit; the journal is
// then Behind until later calls have caught up.
func (j *Journal) Record(g *play.Game, timeLimit time.Duration) error {
	if g.Scene().Editing() || g.Stepping() {
		return nil
	}
	var err error
	if g.Playing() {
		err = j.recordInPlay(g, timeLimit)
	} else {
		j.editVersion, j.postponed = g.EditVersion(), false
		err = j.record(g, timeLimit)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	err = errors.Join(err, j.err)
	j.err = nil
	if err != nil {
		return fmt.Errorf("a crash would lose the changes since the last save: %w", err)
	}
	return nil
}

// recordInPlay records a playing scene. That is slow, so it rests between recordings for several times as long as the
// last one took, which leaves most of the time to the game.
func (j *Journal) recordInPlay(g *play.Game, timeLimit time.Duration) (err error) {
	const restFactor = 4
	if j.editVersion == g.EditVersion() && j.tracker != nil && !j.Behind() {
		return nil
	}
	began := time.Now()
	j.postponed = timeLimit != Forever && began.Before(j.nextPreview)
	if j.postponed {
		return nil
	}
	j.editVersion = g.EditVersion()
	defer panics.Recover(&err)
	refused := g.Preview(func() { err = j.record(g, Forever) })
	j.nextPreview = time.Now().Add(restFactor * time.Since(began))
	return errors.Join(refused, err)
}

// record collects the scene's changes, and starts the writing goroutine if it is idle.
func (j *Journal) record(g *play.Game, timeLimit time.Duration) error {
	s := g.Scene()
	if !j.Follows(s) || j.tracker.dir != s.Dir {
		j.tracker = &tracker{scene: s, dir: s.Dir, fieldSummaries: map[*scene.Type]fieldSummary{}}
	}
	modified := s.History.Modified()
	if modified && !j.modified {
		timeLimit = Forever // The first change must not wait, or a crash would leave nothing to recover.
	}
	changed, err := j.tracker.collect(g.Project(), j.origin, timeLimit)
	if err != nil && modified || changed == nil && modified == j.modified {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if changed != nil {
		j.pending = j.pending.merge(changed)
	}
	j.writeNeeded = true
	j.urgent = j.urgent || j.modified || modified
	j.modified = modified
	select {
	case <-j.idle:
		j.idle = make(chan struct{})
		go j.write()
	default:
	}
	return nil
}

// Behind says whether the last call of Record left work for the next call.
func (j *Journal) Behind() bool { return j.postponed || j.tracker != nil && j.tracker.next != nil }

// write writes pending changes until there are none. It runs in its own goroutine.
func (j *Journal) write() {
	j.mu.Lock()
	defer j.mu.Unlock()
	for j.writeNeeded {
		next, modified := j.pending, j.modified
		j.pending, j.writeNeeded = nil, false
		j.mu.Unlock()
		err := j.file.update(next, modified)
		j.mu.Lock()
		j.err = err
	}
	j.urgent = false
	close(j.idle)
}

// Forever is the time limit for Record and Wait that never runs out.
const Forever = time.Duration(1<<63 - 1)

// Wait returns true once a crash would lose nothing that was recorded, or false at the time limit.
func (j *Journal) Wait(timeLimit time.Duration) bool {
	j.mu.Lock()
	idle, urgent := j.idle, j.urgent
	j.mu.Unlock()
	if !urgent {
		return true
	}
	select {
	case <-idle:
		return true
	case <-time.After(timeLimit):
		return false
	}
}

// TakeOver continues the file of the journal that a scene had until it was saved, so that the whole scene need not be
// written again. Call it before Record. Afterwards the old journal can only be closed.
func (j *Journal) TakeOver(old *Journal) error {
	<-old.idle
	basePath, oldBase := j.file.basePath, old.file.basePath
	if err := old.file.rename(basePath, old.file.recoverable); err != nil {
		return err
	}
	j.file, j.tracker, j.modified = old.file, old.tracker, old.modified
	j.tracker.saved = true
	old.file = journalFile{basePath: oldBase}
	return nil
}

// Close removes the journal. Call it when the scene's changes are saved or no longer wanted.
func (j *Journal) Close() error {
	<-j.idle
	err := errors.Join(j.file.remove(), j.lock.Unlock())
	_ = os.Remove(j.lock.Path()) // If this fails, Folder.Recoverable removes the lock later.
	return err
}

// Follows says whether a scene is the one that the journal records.
func (j *Journal) Follows(s *scene.Scene) bool { return j.tracker != nil && j.tracker.scene == s }
