package body

import (
	"fmt"

	"tilewright/physics/shape"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Buried gives a warning about the first body whose middle is inside a wall, and which will therefore jump when play starts. It is "" if there is none.
// A new map is Solid, so this happens to any hero who is placed on painted grass.
func Buried(s *scene.Scene) string {
	for _, b := range scene.All[*Body](s) {
		c := scene.Get[*Collider](b.Entity())
		if c == nil || c.Trigger || b.Kinematic {
			continue
		}
		for _, inside := range SpaceOf(s).Overlap(shape.Point, c.Center(), Query{Filter: c.Filter(), Except: c.Entity()}) {
			if m := scene.Get[*tilemap.Tilemap](inside); m != nil {
				advice := "untick that layer's Solid, or list the tile in Background Tiles"
				if m.Map().Collision == tilemap.ByTileset {
					advice = "make the tile Passable in the Inspector's Paint tab"
				}
				return fmt.Sprintf("%s starts inside a wall of %s, and is put out of it. If that is ground to walk on, %s.", b.Entity().Name(), inside.Name(), advice)
			}
		}
	}
	return ""
}
