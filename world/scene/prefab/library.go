// Package prefab keeps track of prefab files, and merges a copy's overrides with its prefab. It works on
// file data, and knows nothing of entities: package scene builds those.
//
// A Library holds a Revision of each prefab that a scene uses, and knows which of them need saving. MatchChildren,
// Unapplied and Rebase work on the data that a scene file holds for a copy, which lists only its overrides.
package prefab

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene/history"
)

// Revision is the content of a prefab at one time.
type Revision struct {
	disk.JSON
	// Err is why the file could not be read.
	Err error
	// Applied means that the content came from Apply to Prefab, and not from the file.
	Applied bool
}

// Library holds the prefabs of a scene. It reads each file once, so that play never depends on when a file was read.
// A Model is a prefab in built form, which copies are compared with.
type Library[Model any] struct {
	// FS is where the files are read from.
	FS disk.FS

	format, maxDepth int
	files            map[field.Path]*file
	// state is replaced whole by Set, so that applying and reloading can be undone.
	state *state[Model]
	// postponed lists the files that changed during play.
	postponed []field.Path
	// depth is how many models are being built, one inside another.
	depth int
}

// file holds a prefab as it was first read, and as it was last read or saved.
type file struct{ first, onDisk *Revision }

type state[Model any] struct {
	// changed holds the revisions that have replaced the first ones.
	changed map[field.Path]*Revision
	models  map[field.Path]built[Model]
}

type built[Model any] struct {
	model Model
	err   error
}

// NewLibrary returns an empty library that reads files up to a format version, and lets prefabs nest maxDepth deep.
func NewLibrary[Model any](format, maxDepth int) *Library[Model] {
	return &Library[Model]{
		format: format, maxDepth: maxDepth, files: map[field.Path]*file{},
		state: &state[Model]{map[field.Path]*Revision{}, map[field.Path]built[Model]{}},
	}
}

func (l *Library[Model]) read(path field.Path) *Revision {
	content, err := l.FS.ReadJSON(string(path))
	if err == nil {
		err = content.CheckFormat(l.format)
	}
	return &Revision{JSON: content, Err: err}
}

// current is the revision that copies follow. The first call for a path reads the file.
func (l *Library[Model]) current(path field.Path) *Revision {
	if changed := l.state.changed[path]; changed != nil {
		return changed
	}
	if l.files[path] == nil {
		first := l.read(path)
		l.files[path] = &file{first, first}
	}
	return l.files[path].first
}

// Paths lists the prefab files that have been read, in order.
func (l *Library[Model]) Paths() []field.Path { return slices.Sorted(maps.Keys(l.files)) }

// Model returns a prefab in built form. It calls build only the first time after any prefab has changed.
// build may ask for the models of prefabs inside this one, and for those outermost is false.
func (l *Library[Model]) Model(path field.Path, build func(path field.Path, file disk.JSON, outermost bool) (Model, error)) (model Model, err error) {
	models := l.state.models
	if known, ok := models[path]; ok {
		return known.model, known.err
	}
	if l.depth >= l.maxDepth {
		return model, disk.WithPath(string(path), fmt.Errorf("entities nest at most %d deep", l.maxDepth))
	}
	revision := l.current(path)
	err = revision.Err
	if err == nil {
		models[path] = built[Model]{err: disk.WithPath(string(path), errors.New("a prefab cannot hold a copy of itself"))}
		l.depth++
		model, err = build(path, revision.JSON, l.depth == 1)
		l.depth--
		err = revision.Locate(err)
	}
	models[path] = built[Model]{model, err}
	return model, err
}

// Set gives a prefab a new revision, as a change that can be undone. It drops every model, since any may contain this prefab.
func (l *Library[Model]) Set(r *history.Recorder, path field.Path, next *Revision) {
	l.current(path) // Undo goes back to the first revision, so that must have been read.
	changed := maps.Clone(l.state.changed)
	changed[path] = next
	history.Assign(r, "", &l.state, &state[Model]{changed, map[field.Path]built[Model]{}})
}

// Reload reads a prefab's file again and, if it has changed, passes it to update as one undo step. It ignores
// a prefab that is not in use or has unsaved changes. During play it only notes the path for TakePostponed.
func (l *Library[Model]) Reload(r *history.Recorder, steps *history.Stack, path field.Path, update func(*Revision) error) error {
	if l.files[path] == nil || l.differsFromDisk(path) {
		return nil
	}
	if r.Recording() {
		l.postponed = append(l.postponed, path)
		return nil
	}
	now, next := l.current(path), l.read(path)
	if next.Err != nil || now.Err == nil && next.Equal(now.Value) {
		return next.Err
	}
	return steps.Reload("Reload "+filepath.Base(string(path)), func() error {
		// The record of what is on disk is undone along with the reload. If the user then saves
		// the older revision, the save notices that it would overwrite another program's work.
		history.Assign(r, "", &l.files[path].onDisk, next)
		return update(next)
	})
}

// TakePostponed returns the paths that Reload was given during play, and forgets them.
func (l *Library[Model]) TakePostponed() []field.Path {
	paths := l.postponed
	l.postponed = nil
	return paths
}

// differsFromDisk reports whether a change has been applied, or a saved one undone. Undoing a reload does not count.
func (l *Library[Model]) differsFromDisk(path field.Path) bool {
	now := l.current(path)
	onDisk := l.files[path].onDisk
	return now != onDisk && (now.Applied || onDisk.Applied) && (onDisk.Err != nil || !now.Equal(onDisk.Value))
}

// ChangedOnDisk reports whether another program has written a prefab since it was last read or saved.
func (l *Library[Model]) ChangedOnDisk(path field.Path) bool {
	now, known := l.read(path), l.files[path]
	return !errors.Is(now.Err, fs.ErrNotExist) && (now.Err != nil || known == nil || !now.Equal(known.onDisk.Value))
}

// Unsaved returns the contents that Save would write, as an object with a member for each path.
func (l *Library[Model]) Unsaved() (all field.Value) {
	for _, path := range l.Paths() {
		if now := l.current(path); l.differsFromDisk(path) && now.Err == nil {
			all.Add(string(path), now.Value)
		}
	}
	return all
}

// Restore puts back one member of Unsaved, after a crash. Call it before any copy of the prefab is built.
func (l *Library[Model]) Restore(path field.Path, content field.Value) {
	restored := &Revision{JSON: l.current(path).JSON, Applied: true}
	restored.Path, restored.Value = string(path), content
	l.state.changed[path] = restored
}

// Save adds the prefabs that differ from their files to a transaction.
func (l *Library[Model]) Save(tx *disk.Transaction) (err error) {
	for _, path := range l.Unsaved().Keys {
		now := l.current(field.Path(path))
		if now.Applied {
			err = tx.WriteJSON(path, now.Value)
		} else { // Its changes were undone, so it gets back the exact text that it was read with.
			err = tx.WriteBytes(path, now.Source())
		}
		if err != nil {
			return err
		}
		tx.OnCommit(func() { l.files[field.Path(path)].onDisk = &Revision{JSON: now.JSON, Applied: true} })
	}
	return nil
}

// Create writes the file of a new prefab, which has been given to Set, at once. It fails if the file exists.
func (l *Library[Model]) Create(path field.Path, content *Revision) error {
	if err := os.MkdirAll(filepath.Dir(string(path)), 0o777); err != nil {
		return disk.WithPath(string(path), err)
	}
	return disk.Transact(func(tx *disk.Transaction) error {
		tx.Check(func() error { return CheckFree(path) })
		tx.OnCommit(func() { l.files[path].onDisk = content })
		return tx.WriteJSON(string(path), content.Value)
	})
}

// CheckFree returns an error if a file exists at a path.
func CheckFree(path field.Path) error {
	if _, err := os.Lstat(string(path)); err == nil {
		return disk.WithPath(string(path), errors.New("the file already exists"))
	}
	return nil
}
