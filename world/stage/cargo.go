package stage

import "tilewright/world/scene"

// Cargo is a Crowd that lies on a map, as items on belts do. At one Order it draws over the
// layers inside its entity, and in one draw call whatever the sizes of its pictures.
type Cargo interface {
	Crowd
	LiesOnMap()
}

func (s *Sorter) gatherCargo(e *scene.Entity, cargo Cargo) {
	first := len(s.items)
	s.gatherCrowd(e, cargo)
	for i := first; i < len(s.items); i++ {
		s.items[i].Sharp = true
	}
}
