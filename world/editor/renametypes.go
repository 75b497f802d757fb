package editor

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Rename renames an enum or a class.
func (t *Types) Rename(old, name string) error { return t.rename(types.Rename{From: old, To: name}) }

// RenameField renames one of a class's fields.
func (t *Types) RenameField(class, old, name string) error {
	if _, err := t.class(class); err != nil {
		return err
	}
	return t.rename(types.Rename{In: class, From: old, To: name})
}

// RenameValue renames one of an enum's values.
func (t *Types) RenameValue(enum, old, name string) error {
	if _, err := t.enum(enum); err != nil {
		return err
	}
	return t.rename(types.Rename{In: enum, From: old, To: name})
}

// rename makes the scene and the project's prefabs follow a rename at once. The other levels follow when it is saved.
func (t *Types) rename(r types.Rename) error {
	s := t.editor.Scene
	if t.editor.Playing() {
		return errPlayingTypes
	}
	if err := t.set().CheckRename(r); err != nil || r.From == r.To {
		return err
	}
	if err := t.editor.World.LoadAll(); err != nil { // A level that was loaded later would have the old name.
		return err
	}
	files, err := format.FilesNaming(t.editor.Project, r.From)
	if err != nil {
		return err
	}
	for _, path := range files {
		_, _ = s.PrefabModel(path) // This puts each prefab in the scene's library. It fails for the other files.
	}
	return s.Do("Rename "+r.From, func() error {
		_, err := followRename(s, r, prefabsInnermostFirst(s))
		return err
	})
}

// followRename renames in a scene's types, in its entities and in some prefabs of its library. It reports whether any
// entity had something to rename.
func followRename(s *scene.Scene, r types.Rename, prefabs []field.Path) (changed bool, err error) {
	edits, err := mapobject.PlanRename(r, s.Roots()...)
	if err != nil {
		return false, err
	}
	// A prefab is changed through a copy. All are planned first, since each change rebuilds the copies that hold it.
	var prefabEdits []func() error
	for _, path := range prefabs {
		model, _ := s.PrefabModel(path) // Only those that can be built are listed.
		if planned, err := mapobject.PlanRename(r, model); len(planned) == 0 && err == nil {
			continue
		}
		edit, err := planPrefabRename(s, path, r)
		if err != nil {
			return false, err
		}
		prefabEdits = append(prefabEdits, edit)
	}
	settings := s.Project().Settings.WithTypes(s.Types().Renamed(r))
	settings.Renames = append(slices.Clip(settings.Renames), r)
	scene.Assign(s, "", &s.Project().Settings, settings)
	for _, edit := range prefabEdits {
		if err := edit(); err != nil {
			return false, err
		}
	}
	runAll(edits)
	return len(edits) > 0, nil
}

func planPrefabRename(s *scene.Scene, path field.Path, r types.Rename) (edit func() error, err error) {
	copied, err := s.Instantiate(s.Context(), path, nil)
	if err != nil {
		return nil, err
	}
	edits, err := mapobject.PlanRename(r, copied)
	return func() error {
		defer copied.Destroy()
		runAll(edits)
		return copied.ApplyPrefab()
	}, err
}

func runAll(edits []func()) {
	for _, edit := range edits {
		edit()
	}
}

// prefabsInnermostFirst lists the prefabs in a scene's library that can be built, each after those that it holds.
func prefabsInnermostFirst(s *scene.Scene) (paths []field.Path) {
	var visit func(field.Path)
	visit = func(path field.Path) {
		model, err := s.PrefabModel(path)
		if err != nil || slices.Contains(paths, path) {
			return
		}
		for e := range model.Tree() {
			visit(e.Prefab())
		}
		paths = append(paths, path)
	}
	for _, path := range s.Prefabs.Paths() {
		visit(path)
	}
	return paths
}
