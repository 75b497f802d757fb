package sequence

import (
	"cmp"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Label is the name as the Inspector shows it.
func (n EntityName) Label() string {
	switch n {
	case This:
		return "This entity"
	case Player:
		return "The player"
	}
	return cmp.Or(string(n), "None")
}

// phrase is the name as it reads inside a step's summary.
func (n EntityName) phrase() string {
	switch n {
	case This:
		return "this"
	case Player:
		return "the player"
	}
	return n.Label()
}

// find looks for an entity from the one that a sequence is on. actor is the player's entity that started it, or nil.
func (n EntityName) find(s *scene.Scene, this, actor *scene.Entity) *scene.Entity {
	switch {
	case n == "":
		return nil
	case n == This:
		return this
	case n == Player && actor != nil:
		return actor
	case n == Player:
		return firstPlayer(s)
	}
	return namesOf(s).nearest(string(n), this)
}

func (p *playback) find(name EntityName) *scene.Entity {
	return name.find(p.scene, p.scene.Entity(p.This), p.scene.Entity(p.Actor))
}

// nameIndex lists a scene's entities by name, for one version of its structure.
type nameIndex struct {
	structure uint64
	named     map[string][]*scene.Entity
}

var nameIndexes = scene.NewCache[nameIndex]()

func namesOf(s *scene.Scene) *nameIndex {
	index := nameIndexes.Of(s)
	if index.named == nil || index.structure != s.Structure() {
		*index = nameIndex{s.Structure(), map[string][]*scene.Entity{}}
		for e := range s.Entities() {
			index.named[e.Name()] = append(index.named[e.Name()], e)
		}
	}
	return index
}

// nearest finds the entity with a name that is closest to another in the Hierarchy. So the steps in each copy of a
// prefab mean that copy's own parts, and those in a level that level's own entities.
func (index *nameIndex) nearest(name string, from *scene.Entity) *scene.Entity {
	named := index.named[name]
	if len(named) == 0 {
		return nil
	}
	for ; from != nil && len(named) > 1; from = from.Parent() {
		if from.Name() == name {
			return from
		}
		if found := from.Find(name); found != nil {
			return found
		}
	}
	return named[0]
}

// Rename gives an entity a name, and has the steps that name it follow, as one undo step.
func Rename(e *scene.Entity, name string) error {
	s, old := e.Scene(), EntityName(e.Name())
	return s.Do("Rename", func() error {
		for _, q := range scene.AllIncludingOff[*Sequence](s) {
			if !q.Steps.mentions(old) || old == This || old == Player || old.find(s, q.Entity(), nil) != e {
				continue
			}
			steps := q.Steps.rewritten(func(step *Step) {
				for _, named := range [...]*EntityName{&step.Entity, &step.Other} {
					if *named == old {
						*named = EntityName(name)
					}
				}
			})
			scene.Modify(q, func() { q.Steps = steps })
		}
		e.SetName(name)
		return nil
	})
}

// mentions reports whether any step names an entity.
func (steps Steps) mentions(name EntityName) bool {
	for _, step := range steps.All() {
		if name != "" && (step.Entity == name || step.Other == name) {
			return true
		}
	}
	return false
}

// unknownEntity is the error for a name that no entity has.
func unknownEntity(s *scene.Scene, name EntityName) error {
	var known []string
	for e := range s.Entities() {
		known = append(known, e.Name())
	}
	return field.Unknown("entity named", string(name), known)
}
