package scene

import (
	"errors"
	"io/fs"

	"tilewright/world/field"
)

// UnsavedPrefabs gives, as an object by path, the prefabs that SavePrefabs would write.
func (s *Scene) UnsavedPrefabs() (all field.Value) {
	for _, path := range s.Prefabs() {
		if now := s.prefabs.edition(path); s.prefabs.unsaved(path) && now.err == nil {
			all.Add(string(path), now.Value)
		}
	}
	return all
}

// RestorePrefab gives a scene with no copies yet one of UnsavedPrefabs.
func (s *Scene) RestorePrefab(path field.Path, content field.Value) {
	restored := &edition{JSON: s.prefabs.edition(path).JSON, applied: true}
	restored.Path, restored.Value = string(path), content
	s.prefabs.now.changed[path] = restored
}

// PrefabChangedOnDisk says whether another program has written a prefab since it was read or saved.
func (s *Scene) PrefabChangedOnDisk(path field.Path) bool {
	now, known := readEdition(s.prefabs.files, path), s.prefabs.onDisk[path]
	return !errors.Is(now.err, fs.ErrNotExist) && (now.err != nil || known == nil || !now.Equal(known.Value))
}
