package scene

import (
	"errors"
	"fmt"
	"path/filepath"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene/prefab"
)

// PrefabExtension ends the name of a prefab's file.
const PrefabExtension = ".prefab.json"

var (
	errNoPrefabPath = fmt.Errorf("needs the path of a %s file", PrefabExtension)
	errPlaying      = errors.New("stop the game before changing a prefab")
)

// PrefabModel returns the model of the prefab at an absolute path: its entities, built in a scene of their own. They must not be changed.
func (s *Scene) PrefabModel(path field.Path) (*Entity, error) {
	if !path.Is(PrefabExtension) {
		return nil, errNoPrefabPath
	}
	return s.model(path)
}

func (s *Scene) model(path field.Path) (*Entity, error) { return s.Prefabs.Model(path, s.buildModel) }

func (s *Scene) buildModel(path field.Path, file disk.JSON, outermost bool) (*Entity, error) {
	if s.Loader.CheckPrefab != nil && outermost { // The check covers the prefabs inside this one too.
		if err := s.Loader.CheckPrefab(s.Loader.FS, file); err != nil {
			return nil, err
		}
	}
	own := s.Loader.NewScene(filepath.Dir(string(path)))
	own.Art, own.Prefabs, own.buildingPrefab = s.Art, s.Prefabs, true
	built, err := own.Build(nil, field.ListOf(file.Value), Source{Context: own.Context(), Stored: true})
	if err != nil {
		return nil, err
	}
	for e := range built[0].Tree() {
		e.keyChildren(func(child *Entity) bool { return child.key != "" })
	}
	own.buildingPrefab = false
	own.History.Clear()
	return built[0], nil
}

// PrefabFollower is a component that works something out from fields that a prefab may change, though its copy overrides
// the result.
type PrefabFollower interface {
	// BeforePrefabChange is called before any prefab changes. The function that it returns is called afterwards,
	// inside the same edit.
	BeforePrefabChange() (after func())
}

// setRevision gives a prefab new content and rebuilds its copies in place, keeping their overrides.
// source is the copy that the content was taken from, which is left alone, or nil.
func (s *Scene) setRevision(path field.Path, next *prefab.Revision, source *Entity) error {
	var copies []*Entity
	var differences []field.Value
	for e := range s.Entities() {
		if e.prefab != "" && !e.inherited() && !e.Within(source) {
			copies, differences = append(copies, e), append(differences, e.Describe(Form{}))
		}
	}
	var followers []func()
	for _, c := range AllIncludingOff[Component](s) {
		if follower, ok := c.(PrefabFollower); ok {
			followers = append(followers, follower.BeforePrefabChange())
		}
	}
	s.Prefabs.Set(s.Changes, path, next)
	if _, err := s.model(path); err != nil {
		return err
	}
	b := builder{scene: s, keepIDs: true, inPlace: true, dropOrphans: source != nil}
	for i, e := range copies {
		if !e.Alive() {
			continue
		}
		if _, err := b.entity(e.parent, differences[i], nil); err != nil {
			return err
		}
	}
	if err := b.finish(); err != nil {
		return err
	}
	for _, after := range followers {
		after()
	}
	return nil
}

// ReloadPrefab reads a prefab again and updates its copies, as one undo step. Nothing changes if the file cannot be read,
// if the prefab has unsaved changes, or if the scene does not use it. During play the reload waits for ReloadWaitingPrefabs.
func (s *Scene) ReloadPrefab(path field.Path) error {
	return s.Prefabs.Reload(s.Changes, s.History, path, func(next *prefab.Revision) error { return s.setRevision(path, next, nil) })
}

// ReloadWaitingPrefabs reloads the prefabs whose files changed during play.
func (s *Scene) ReloadWaitingPrefabs() (err error) {
	for _, path := range s.Prefabs.TakePostponed() {
		err = errors.Join(err, s.ReloadPrefab(path))
	}
	return err
}

// Instantiate places a copy of a prefab, as the last child of a parent or with nil of the scene.
func (s *Scene) Instantiate(context field.Context, path field.Path, parent *Entity) (*Entity, error) {
	path, err := context.Resolve(string(path))
	if err != nil {
		return nil, err
	}
	if path == "" {
		return nil, errNoPrefabPath
	}
	if _, err := s.model(path); err != nil && !s.Recording() {
		_ = s.ReloadPrefab(path) // The file may have been mended. If not, the next line gives the error.
	}
	base, err := s.model(path)
	if err != nil {
		return nil, err
	}
	if s.Count()+base.scene.Count()-len(base.scene.Roots())+1 > MaxEntities {
		return nil, errTooMany
	}
	data := field.Object().With("prefab", field.TextOf(string(path))).With("position", field.VecOf(base.local))
	b := builder{scene: s, context: context}
	built, err := b.build(parent, field.ListOf(data))
	if err != nil {
		return nil, err
	}
	return built[0], nil
}

// editCopy runs an edit, as one undo step, on the copy that the entity belongs to. The edit is given the copy and the prefab's model.
func (e *Entity) editCopy(label string, edit func(root, original *Entity) error) error {
	root := e.PrefabRoot()
	if root == nil || !e.Alive() {
		return fmt.Errorf("%s is not a copy of a prefab", e.name)
	}
	original, err := e.scene.model(root.prefab)
	if err != nil {
		return err
	}
	return e.scene.Do(label, func() error { return edit(root, original) })
}

// RevertPrefab drops every override of the copy except its name and position.
func (e *Entity) RevertPrefab() error {
	return e.editCopy("Revert to Prefab", func(root, _ *Entity) error {
		plain := field.Object().With("id", field.NumberOf(root.id)).With("name", field.TextOf(root.name)).
			With("position", field.VecOf(root.local)).With("prefab", field.TextOf(string(root.prefab)))
		b := builder{scene: e.scene, keepIDs: true, inPlace: true, reverting: true}
		if _, err := b.entity(root.parent, plain, nil); err != nil {
			return err
		}
		return b.finish()
	})
}

// UnlinkPrefab makes the copy an ordinary entity. Copies of other prefabs inside it stay linked to those.
func (e *Entity) UnlinkPrefab() error {
	return e.editCopy("Unlink Prefab", func(root, _ *Entity) error {
		root.changeSettings("", func(t *settings) { t.prefab, t.unapplied = "", nil })
		return nil
	})
}

// ApplyPrefab changes the prefab to match this copy, except for its name and position, and updates the other copies.
// The file is written when the scene is saved.
func (e *Entity) ApplyPrefab() error {
	if e.scene.Recording() {
		return errPlaying
	}
	return e.editCopy("Apply to Prefab", func(root, original *Entity) error {
		return e.scene.setRevision(root.prefab, root.asPrefab(root.prefab, original.prefab, original), root)
	})
}

// MakePrefab writes the entity to a new prefab file, and makes the entity a copy of it. If the entity is already a copy,
// the new prefab is a variant of the old one.
func (e *Entity) MakePrefab(path field.Path) error {
	s := e.scene
	path, _ = s.Context().Resolve(string(path)) // It fails only in a context that has Within set.
	takenErr := prefab.CheckFree(path)
	switch {
	case !e.Alive():
		return e.checkAlive()
	case s.Recording():
		return errPlaying
	case !path.Is(PrefabExtension):
		return disk.WithPath(string(path), errors.New("a prefab's name must end in "+PrefabExtension))
	case takenErr != nil:
		return takenErr
	case e.inherited():
		return fmt.Errorf("%s is a part of the prefab copy %s; unlink that first", e.name, e.PrefabRoot().name)
	}
	return s.Do("Make Prefab", func() error {
		made := e.asPrefab(path, e.prefab, nil)
		made.Applied = false
		if err := s.setRevision(path, made, e); err != nil {
			return err
		}
		e.changeSettings("", func(t *settings) { t.prefab, t.unapplied = path, nil })
		return s.Prefabs.Create(path, made)
	})
}

// asPrefab writes the entity as the content of a prefab file. variantOf is the prefab that it is based on, if any,
// and old is the model of the prefab that it replaces, or nil.
func (e *Entity) asPrefab(path, variantOf field.Path, old *Entity) *prefab.Revision {
	for part := range e.Tree() {
		part.keyChildren((*Entity).inherited)
	}
	root := *e
	root.prefab, root.local, root.key, root.alive = variantOf, fixed.Vec{}, "", false
	if old != nil {
		root.name, root.local = old.name, old.local
	}
	form := newPrefabForm(e, old)
	form.fromScene = true
	data := root.describe(Form{Dir: filepath.Dir(string(path)), prefab: form}, root.ownModel(), false)
	file, err := disk.ParseJSON(string(path), disk.FormatJSON(data))
	return &prefab.Revision{JSON: file, Err: err, Applied: true}
}

func newPrefabForm(root, old *Entity) *prefabForm {
	inside := &prefabForm{root: root, old: old, ids: map[ID]int{}, names: map[string]int{}}
	for part := range root.Tree() {
		inside.ids[part.id] = len(inside.ids) + 1
		inside.names[part.name]++
	}
	return inside
}

// BuildPrefab builds the entity in a prefab's file, to be changed and then written with DescribePrefab. It is the first
// root of a new scene. The other roots stand for the entities outside the prefab that it names.
func (s *Scene) BuildPrefab(path field.Path, file disk.JSON) (*Entity, error) {
	built, err := s.buildModel(path, file, true)
	return built, file.Locate(err)
}

// DescribePrefab writes an entity like that of BuildPrefab as the content of a prefab's file.
func (e *Entity) DescribePrefab() field.Value {
	return e.Describe(Form{Dir: e.scene.Dir, prefab: newPrefabForm(e, nil)})
}
