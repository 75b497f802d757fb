package scene

import (
	"cmp"

	"tilewright/world/field"
)

// Import copies all the entities of another scene to the end of the Hierarchy, and returns the copies of its Roots. With
// keepIDs they have the same ids, which must be free. Otherwise links to the other scene's File now lead to the copies.
func (s *Scene) Import(from *Scene, keepIDs bool) (roots []*Entity, err error) {
	shared := func(c Component, f *field.Field) bool {
		sharer, shares := c.(MemorySharer)
		return shares && sharer.SharesField(f)
	}
	list := DescribeAll(from.Roots(), Form{Expanded: true, Omit: shared, Renumber: from.ifAlive})
	source := Source{Context: s.Context(), Stored: true}
	if !keepIDs {
		source.Section = &SectionSource{File: from.File}
	}
	err = s.Do("", func() error {
		if roots, err = s.Build(nil, list, source); err == nil {
			finishImport(roots, from.Roots())
		}
		return err
	})
	return roots, err
}

// finishImport gives new copies what their description left out.
func finishImport(copies, originals []*Entity) {
	for i, original := range originals {
		e := copies[i]
		e.prefab, e.key, e.unloaded, e.fileID = original.prefab, original.key, original.unloaded, original.FileID()
		for _, c := range original.components {
			if sharer, shares := e.Component(c.Type()).(MemorySharer); shares {
				sharer.ShareFrom(c)
			}
		}
		finishImport(e.children, original.children)
	}
}

// FileID is the id that the entity has in the file that it was read from.
func (e *Entity) FileID() ID { return cmp.Or(e.fileID, e.id) }
