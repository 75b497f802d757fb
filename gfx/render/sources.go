package render

import (
	"slices"

	"tilewright/world/scene"
)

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

// EntitiesOf returns the entities that some batches of the last frame draw, if NoteSources was on for that frame.
func (r *Renderer) EntitiesOf(s *scene.Scene, batches ...int) (entities []*scene.Entity) {
	wanted, seen := make([]bool, len(r.List.Quads)), map[scene.ID]bool{}
	for _, i := range batches {
		for quad := range r.List.Batches[i].Count {
			wanted[r.List.Batches[i].First+quad] = true
		}
	}
	for _, from := range r.sources {
		if e := s.Entity(from.entity); e != nil && !seen[from.entity] && slices.Contains(wanted[from.first:from.end], true) {
			seen[from.entity], entities = true, append(entities, e)
		}
	}
	return entities
}
