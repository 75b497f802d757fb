package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Crowd is a component that draws any number of figures, each sorted by itself.
type Crowd interface {
	// Figures draws at least those in an area, each with the height that it sorts at by Y.
	// It must not change the scene.
	Figures(area fixed.Box, draw func(figure Figure, feet fixed.Num))
}

// Block is a box of one color.
func Block(box fixed.Box, color field.Color, order int) Figure {
	return Figure{Picture: plain, Box: box, Tint: color, Order: int16(order)}
}

func (s *Sorter) gatherCrowd(e *scene.Entity, crowd Crowd) {
	crowd.Figures(s.area, func(figure Figure, feet fixed.Num) {
		if figure.Picture != nil && figure.Box.Touches(s.area) {
			s.add(Item{Entity: e, Figure: figure}, int(figure.Order), feet)
		}
	})
}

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
