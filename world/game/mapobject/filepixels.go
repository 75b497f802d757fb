package mapobject

import (
	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// OffsetKeeper is a component on a map whose file may measure objects from another point than their layer's position.
type OffsetKeeper interface {
	// KeptOffset returns that point for one of the map's object layers, in pixels right and down from the map. It returns
	// false if the file does measure from the layer's position.
	KeptOffset(layer *scene.Entity) (fixed.Vec, bool)
}

// FilePixels converts between positions in the world and the coordinates that Tiled and LDtk store: the map's pixels,
// right and down along the ground.
type FilePixels struct {
	space  *pixelSpace
	origin fixed.Vec
}

// FilePixelsIn returns the coordinates of what is inside an entity, which may be nil. They start at its object layer if
// it has one, and otherwise at its map.
func FilePixelsIn(s *scene.Scene, parent *scene.Entity) FilePixels {
	g := GridAt(s, parent, SnapToPixel)
	layer := scene.Above[*ObjectLayer](parent)
	if layer == nil {
		return FilePixels{g.space, g.origin}
	}
	for e := layer.Entity(); e != nil; e = e.Parent() {
		if keeper := scene.Get[OffsetKeeper](e); keeper != nil {
			if offset, kept := keeper.KeptOffset(layer.Entity()); kept {
				return FilePixels{g.space, g.space.toWorld([]fixed.Vec{offset}, e.Position())[0]}
			}
		}
	}
	return FilePixels{g.space, layer.Entity().Position()}
}

// FilePixelsOf returns the coordinates that an entity's own position is stored in. Those of a map, or of a group that
// holds its map, start at its parent.
func FilePixelsOf(e *scene.Entity) FilePixels {
	pixels := FilePixelsIn(e.Scene(), e.Parent())
	if m := NearestMap(e.Scene(), e.Parent()); m != nil && m.Entity().Within(e) || scene.Get[*tilemap.Tilemap](e) != nil {
		pixels.origin = e.Parent().Position()
	}
	return pixels
}

// Of converts a position in the world to pixels.
func (f FilePixels) Of(position fixed.Vec) fixed.Vec {
	return f.space.along(f.space.ground, position.Sub(f.origin))
}

// Position converts pixels to a position in the world.
func (f FilePixels) Position(pixels fixed.Vec) fixed.Vec {
	return f.space.toWorld([]fixed.Vec{f.space.ground.OnScreen(pixels)}, f.origin)[0]
}
