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
	"tilewright/world/project"
	"tilewright/world/scene"
)

// Origin is where a scene came from.
type Origin struct {
	// Path is absolute, or "" for a scene with no file.
	Path string `json:"path"`
	// Level is the one that was opened, in a file that has several.
	Level string `json:"level"`
	// Stamp is the file's when it was opened or saved.
	Stamp disk.Stamp `json:"stamp"`
	// Maps has the stamp of each of a world's maps.
	Maps map[string]disk.Stamp `json:"maps,omitempty"`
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
func Overwritten(path string, was disk.Stamp) bool {
	now := disk.StampOf(path)
	return now != 0 && now != was
}

// Journal follows one scene until it is saved or closed. While it is open, other editors can tell that the file is.
type Journal struct {
	origin  Origin
	lock    *flock.Flock
	watcher *watcher
	log     log

	mu sync.Mutex
	// pending is what is yet to be written. Notes join it, so a slow disk builds no queue.
	pending *state
	// unwanted means that the file is to be removed first.
	unwanted bool
	// idle is closed once all is written.
	idle chan struct{}
	err  error
}

func newJournal(stem string, origin Origin, lock *flock.Flock) *Journal {
	j := &Journal{origin: origin, lock: lock, log: log{path: stem + journalExtension}, idle: make(chan struct{})}
	close(j.idle)
	return j
}

// Keep takes note of the scene as it stands, and returns before that is written. During play
// or an edit it does nothing. It gives, once, the reason that an earlier write failed.
//
// After an edit of very many entities it may run out of patience, and is then Behind until later calls have caught up.
func (j *Journal) Keep(s *scene.Scene, p *project.Project, patience time.Duration) error {
	if s.Recording() || s.Editing() {
		return nil
	}
	if !s.Modified() {
		return j.clear(patience)
	}
	if j.watcher == nil || j.watcher.scene != s || j.watcher.dir != s.Dir {
		j.watcher = &watcher{scene: s, dir: s.Dir, kinds: map[*scene.Type]surveyed{}}
	}
	changed, err := j.watcher.look(p, j.origin, patience)
	j.mu.Lock()
	defer j.mu.Unlock()
	if changed != nil {
		j.pending = j.pending.with(changed)
		j.wake()
	}
	err, j.err = errors.Join(err, j.err), nil
	if err != nil {
		return fmt.Errorf("a crash would lose the changes since the last save: %w", err)
	}
	return nil
}

// Behind says whether a call of Keep would go on with what the last one left.
func (j *Journal) Behind() bool {
	return j.watcher != nil && j.watcher.next != nil && !j.watcher.scene.Recording()
}

// wake starts the writer if it is idle. The caller holds mu.
func (j *Journal) wake() {
	select {
	case <-j.idle:
		j.idle = make(chan struct{})
		go j.write()
	default:
	}
}

func (j *Journal) write() {
	j.mu.Lock()
	defer j.mu.Unlock()
	for j.pending != nil || j.unwanted {
		next, unwanted := j.pending, j.unwanted
		j.pending, j.unwanted = nil, false
		j.mu.Unlock()
		var err error
		if unwanted {
			err = j.log.remove()
		}
		if next != nil {
			err = j.log.add(next)
		}
		j.mu.Lock()
		j.err = err
	}
	close(j.idle)
}

// Forever is patience for Keep and Wait.
const Forever = time.Duration(1<<63 - 1)

// Wait returns once all that was kept is written, or after a time.
func (j *Journal) Wait(patience time.Duration) {
	j.mu.Lock()
	idle := j.idle
	j.mu.Unlock()
	select {
	case <-idle:
	case <-time.After(patience):
	}
}

// clear has the writer remove the file, since it may be in the middle of a large one.
func (j *Journal) clear(patience time.Duration) error {
	if j.watcher == nil {
		return nil
	}
	j.mu.Lock()
	j.watcher, j.pending, j.unwanted = nil, nil, true
	j.wake()
	j.mu.Unlock()
	j.Wait(patience)
	j.mu.Lock()
	defer j.mu.Unlock()
	err := j.err
	j.err = nil
	return err
}

// Close removes the journal: its work is saved, or not wanted.
func (j *Journal) Close() error {
	j.Wait(Forever)
	err := errors.Join(j.log.remove(), j.lock.Unlock())
	_ = os.Remove(j.lock.Path()) // A later look at the shelf tries again.
	return err
}

// Holds says whether the journal has changes to a scene.
func (j *Journal) Holds(s *scene.Scene) bool { return j.watcher != nil && j.watcher.scene == s }
