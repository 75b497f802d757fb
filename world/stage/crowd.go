package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// MultiDrawer is a component that draws any number of figures, each sorted by itself.
type MultiDrawer interface {
	// Drawables draws at least those in an area, each with the height that it sorts at by Y.
	// It must not change the scene.
	Drawables(area fixed.Box, draw func(figure Drawable, feet fixed.Num))
}

// SolidBox is a box of one color.
func SolidBox(box fixed.Box, color field.Color, order int) Drawable {
	return Drawable{Picture: plain, Box: box, Tint: color, Order: int16(order)}
}

func (s *Sorter) gatherCrowd(e *scene.Entity, crowd MultiDrawer) {
	crowd.Drawables(s.area, func(figure Drawable, feet fixed.Num) {
		if figure.Picture != nil && figure.Box.Touches(s.area) {
			s.add(Item{Entity: e, Drawable: figure}, int(figure.Order), feet)
		}
	})
}

// OnMapDrawer is a Crowd that lies on a map, as items on belts do. At one Order it draws over the
// layers inside its entity, and in one draw call whatever the sizes of its pictures.
type OnMapDrawer interface {
	MultiDrawer
	LiesOnMap()
}

func (s *Sorter) gatherCargo(e *scene.Entity, cargo OnMapDrawer) {
	first := len(s.items)
	s.gatherCrowd(e, cargo)
	for i := first; i < len(s.items); i++ {
		s.items[i].Sharp = true
	}
}
