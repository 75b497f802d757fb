package render

import "tilewright/world/scene"

// source says that an entity was drawn by the quads of the list from first up to end.
type source struct {
	entity     scene.ID
	first, end int
}

// noteSource records that the quads from first to the end of the list draw an entity.
func (r *Renderer) noteSource(e *scene.Entity, first int) {
	if r.NoteSources && e != nil && first < len(r.List.Quads) {
		r.sources = append(r.sources, source{e.ID(), first, len(r.List.Quads)})
	}
}

// EntitiesOf returns the entities that a batch of the last frame draws, if NoteSources was on for that frame.
func (r *Renderer) EntitiesOf(s *scene.Scene, batch int) (entities []*scene.Entity) {
	b, seen := r.List.Batches[batch], map[scene.ID]bool{}
	for _, from := range r.sources {
		if e := s.Entity(from.entity); e != nil && !seen[from.entity] && from.first < b.First+b.Count && b.First < from.end {
			seen[from.entity], entities = true, append(entities, e)
		}
	}
	return entities
}
