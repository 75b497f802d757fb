package scene

import (
	"errors"
	"io/fs"
	"slices"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// Bookmark is a place in the undo history. It tells what has been edited, undone or redone
// since, at a cost that depends on those edits and not on the scene's size.
type Bookmark struct{ steps [][]Change }

// Edited is what changed after a Bookmark, apart from cells, which have versions of their own.
type Edited struct {
	Entities []*Entity
	// Outside means something that is not in a component's struct: a computed field, a tileset, a prefab or the controls.
	Outside bool
	// Unknown means that the history has forgotten some steps, so anything may have changed.
	Unknown bool
}

// Advance moves the bookmark to the present. Call it outside play and between edits.
func (b *Bookmark) Advance(s *Scene) (edited Edited) {
	done := s.history.done
	same := min(len(b.steps), len(done))
	for same > 0 && &b.steps[same-1][0] != &done[same-1].changes[0] {
		same--
	}
	if same > 0 {
		edited.add(done[same-1].changes[len(b.steps[same-1]):]) // A gesture may have added to its step.
		b.steps[same-1] = done[same-1].changes
	} else {
		remembered := 0
		for _, step := range done {
			remembered += max(step.each, 1)
		}
		edited.Unknown = remembered != s.history.depth
	}
	for _, undone := range b.steps[same:] {
		edited.add(undone)
	}
	b.steps = slices.Delete(b.steps, same, len(b.steps))
	for _, step := range done[same:] {
		edited.add(step.changes)
		b.steps = append(b.steps, step.changes)
	}
	return edited
}

func (e *Edited) add(changes []Change) {
	for _, change := range changes {
		switch change := change.(type) {
		case *tile.Patch, *tile.BoundsChange, *placesChange:
		case *moveChange:
			e.Entities = append(e.Entities, change.entity)
		case *traitsChange:
			e.Entities = append(e.Entities, change.entity)
		case *componentsChange:
			e.Entities = append(e.Entities, change.entity)
		case *placeChange:
			e.Entities = append(e.Entities, change.entity)
		case interface{ component() Component }:
			e.Entities = append(e.Entities, change.component().Entity())
		default:
			e.Outside = true
		}
	}
}

// MarkModified notes that no step in the history is the scene that is on disk.
func (s *Scene) MarkModified() { s.history.saved = -1 }

// DescribeOwn is Describe without the children, unless the entity is a prefab's copy.
func (e *Entity) DescribeOwn(form Form) field.Value {
	form.alone = e.prefab == ""
	return e.Describe(form)
}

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
