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

// PrefabModel is a prefab, at an absolute path, built in a scene of its own. It must not be changed.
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
	own.Art, own.Prefabs, own.modelling = s.Art, s.Prefabs, true
	b := builder{scene: own, context: own.Context(), keepIDs: true}
	built, err := b.build(nil, field.ListOf(file.Value))
	if err != nil {
		return nil, err
	}
	for e := range built[0].Tree() {
		e.keyChildren(func(child *Entity) bool { return child.key != "" })
	}
	own.modelling = false
	own.History.Clear()
	return built[0], nil
}

// setEdition gives a prefab new text and updates every copy but those in one entity, keeping their overrides.
func (s *Scene) setEdition(path field.Path, next *prefab.Revision, source *Entity) error {
	var copies []*Entity
	var differences []field.Value
	for e := range s.Entities() {
		if e.prefab != "" && !e.inherited() && !e.Within(source) {
			copies, differences = append(copies, e), append(differences, e.Describe(Form{}))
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
	return b.finish()
}

// ReloadPrefab reads a prefab again and updates its copies, as one undo step. If the file is
// broken, or has applied changes that are not saved, they stay as they are. During play it
// waits for ReloadWaitingPrefabs. A file that the scene does not use is ignored.
func (s *Scene) ReloadPrefab(path field.Path) error {
	return s.Prefabs.Reload(s.Changes, s.History, path, func(next *prefab.Revision) error { return s.setEdition(path, next, nil) })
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
		_ = s.ReloadPrefab(path) // It may have been mended. If not, the model says why.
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

// onCopy edits the copy that the entity is a part of, if its prefab can be read.
func (e *Entity) onCopy(label string, edit func(root, original *Entity) error) error {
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

// RevertPrefab drops every override of the copy but its name and place.
func (e *Entity) RevertPrefab() error {
	return e.onCopy("Revert to Prefab", func(root, _ *Entity) error {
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
	return e.onCopy("Unlink Prefab", func(root, _ *Entity) error {
		root.setTraits("", func(t *traits) { t.prefab, t.kept = "", nil })
		return nil
	})
}

// ApplyPrefab makes the prefab as this copy is, but for its name and place, and updates the other copies.
// SavePrefabs writes the file.
func (e *Entity) ApplyPrefab() error {
	if e.scene.Recording() {
		return errPlaying
	}
	return e.onCopy("Apply to Prefab", func(root, original *Entity) error {
		return e.scene.setEdition(root.prefab, root.asPrefab(root.prefab, original.prefab, original), root)
	})
}

// MakePrefab writes the entity to a new file, and makes it a copy of that. A copy gives a variant of its prefab.
func (e *Entity) MakePrefab(path field.Path) error {
	s := e.scene
	path, _ = s.Context().Resolve(string(path)) // Only a confined context fails.
	exists := prefab.CheckFree(path)
	switch {
	case !e.Alive():
		return e.gone()
	case s.Recording():
		return errPlaying
	case !path.Is(PrefabExtension):
		return disk.WithPath(string(path), errors.New("a prefab's name must end in "+PrefabExtension))
	case exists != nil:
		return exists
	case e.inherited():
		return fmt.Errorf("%s is a part of the prefab copy %s; unlink that first", e.name, e.PrefabRoot().name)
	}
	return s.Do("Make Prefab", func() error {
		made := e.asPrefab(path, e.prefab, nil)
		made.Applied = false
		if err := s.setEdition(path, made, e); err != nil {
			return err
		}
		e.setTraits("", func(t *traits) { t.prefab, t.kept = path, nil })
		return s.Prefabs.Create(path, made)
	})
}

// asPrefab writes the entity as a prefab that is a variant of another, if one is given, and replaces an old one.
func (e *Entity) asPrefab(path, variantOf field.Path, old *Entity) *prefab.Revision {
	inside := &prefabForm{root: e, old: old, ids: map[ID]int{}, names: map[string]int{}}
	for part := range e.Tree() {
		part.keyChildren((*Entity).inherited)
		inside.ids[part.id] = len(inside.ids) + 1
		inside.names[part.name]++
	}
	root := *e
	root.prefab, root.local, root.key = variantOf, fixed.Vec{}, ""
	if old != nil {
		root.name, root.local = old.name, old.local
	}
	data := root.describe(Form{Dir: filepath.Dir(string(path)), prefab: inside}, root.ownModel(), false)
	file, err := disk.ParseJSON(string(path), disk.FormatJSON(data))
	return &prefab.Revision{JSON: file, Err: err, Applied: true}
}
