package scene

import (
	"iter"

	"tilewright/physics/fixed"
	"tilewright/world/scene/history"
)

// Edit is one thing that a transaction did to an entity. Only the fields for that kind of edit are set.
type Edit struct {
	Entity *Entity
	// Before is a copy of a component from before it was written to.
	Before Component
	// OldName is the name that the entity had, if it was renamed.
	OldName string
	// Shift is how far the entity has moved since.
	Shift fixed.Vec
	// Rearranged means that the entity was added, deleted or moved in the Hierarchy, or gained or lost a component.
	Rearranged bool
	// Added and OldParent tell more about a change in the Hierarchy. Added is also true for an entity that is put back.
	Added     bool
	OldParent *Entity
}

// FollowEdits has a function called at the end of each undo step outside play. What it changes joins that step, and its
// error takes the step back.
func (s *Scene) FollowEdits(follow func(iter.Seq[Edit]) error) {
	s.Changes.Follow(func(changes []history.Change) error {
		return follow(func(yield func(Edit) bool) {
			for _, change := range changes {
				for _, edit := range editsIn(change) {
					if !yield(edit) {
						return
					}
				}
			}
		})
	})
}

func editsIn(change history.Change) (edits []Edit) {
	switch c := change.(type) {
	case *snapshot:
		return []Edit{{Entity: c.live.Entity(), Before: c.saved}}
	case *moveChange:
		return []Edit{{Entity: c.entity, Shift: c.entity.local.Sub(c.local)}}
	case *settingsChange:
		if c.settings.name != c.entity.name {
			return []Edit{{Entity: c.entity, OldName: c.settings.name}}
		}
	case *componentsChange:
		return []Edit{{Entity: c.entity, Rearranged: true}}
	case *parentChange:
		return []Edit{{Entity: c.entity, Rearranged: true, Added: c.parent == nil, OldParent: c.parent}}
	case *parentsChange:
		for i, e := range c.entities {
			edits = append(edits, Edit{Entity: e, Rearranged: true, Added: c.parents[i] == nil, OldParent: c.parents[i]})
		}
	}
	return edits
}
