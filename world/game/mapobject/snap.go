package mapobject

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Snap is how finely things are placed on a map.
type Snap uint8

// The ways to snap.
const (
	SnapToCell Snap = iota
	// SnapToHalfCell snaps to a cell's center, its corners and the middles of its sides, whatever its shape.
	SnapToHalfCell
	SnapToPixel
)

// Options implements field.Chooser.
func (Snap) Options() []string { return []string{"Cell", "HalfCell", "Pixel"} }

// Grid snaps points in the world to a map. It stays where it was made, even if the map is then moved.
type Grid struct {
	snap     Snap
	space    *pixelSpace
	geometry grid.Geometry
	origin   fixed.Vec
}

// GridAt returns the grid that an entity, and what is put inside it, snaps to. The entity may be nil. In a scene with no
// map, a cell is one world unit.
func GridAt(s *scene.Scene, e *scene.Entity, snap Snap) Grid {
	space := pixelSpaceIn(s, e)
	if m := NearestMap(s, e); m != nil {
		return Grid{snap, space, m.Geometry(), m.Entity().Position()}
	}
	return Grid{snap: snap, space: space, geometry: grid.Square(space.cell)}
}

// NearestMap returns the map that an entity is in, or else the closest that is beside it, as in a level whose layers are
// siblings, or else the scene's first. It returns nil if the scene has none.
func NearestMap(s *scene.Scene, e *scene.Entity) *tilemap.Tilemap {
	if m := scene.Above[*tilemap.Tilemap](e); m != nil {
		return m
	}
	for ; e != nil; e = e.Parent() {
		for _, child := range e.Children() {
			if m := scene.Get[*tilemap.Tilemap](child); m != nil {
				return m
			}
		}
	}
	return pixelSpaceIn(s, nil).tilemap
}

func (g Grid) cellCenter(point fixed.Vec) fixed.Vec {
	return g.geometry.Center(g.geometry.CellAt(point.Sub(g.origin))).Add(g.origin)
}

// cellCorners returns the corners of the cell that holds a point, in order round it.
func (g Grid) cellCorners(point fixed.Vec) (corners []fixed.Vec) {
	center := g.cellCenter(point)
	for _, corner := range g.geometry.Corners() {
		corners = append(corners, center.Add(corner))
	}
	return corners
}

func (g Grid) nearestHalfCell(point fixed.Vec) fixed.Vec {
	corners := g.cellCorners(point)
	candidates := append([]fixed.Vec{g.cellCenter(point)}, corners...)
	for i, corner := range corners {
		candidates = append(candidates, fixed.Around(corner, corners[(i+1)%len(corners)]).Center())
	}
	return nearestOf(candidates, point)
}

func nearestOf(candidates []fixed.Vec, point fixed.Vec) fixed.Vec {
	best := candidates[0]
	for _, candidate := range candidates[1:] {
		if candidate.Sub(point).Length() < best.Sub(point).Length() {
			best = candidate
		}
	}
	return best
}

// Center snaps a point that stands for a place, such as a spawn point. Snapping to the cell gives the cell's center.
func (g Grid) Center(point fixed.Vec) fixed.Vec {
	switch g.snap {
	case SnapToCell:
		return g.cellCenter(point)
	case SnapToHalfCell:
		return g.nearestHalfCell(point)
	}
	return g.space.toWorld([]fixed.Vec{wholePixels(g.space.toPixels(point.Sub(g.origin)))}, g.origin)[0]
}

// Corner snaps a point of an outline. Snapping to the cell gives the cell's nearest corner.
func (g Grid) Corner(point fixed.Vec) fixed.Vec {
	if g.snap == SnapToCell {
		return nearestOf(g.cellCorners(point), point)
	}
	return g.Center(point)
}

// Snapper returns a function that snaps the positions that an entity is dragged to. An object lands in a cell as a new
// object would. Anything else keeps its place in the cell, so a sprite on a corner goes from corner to corner.
func (g Grid) Snapper(e *scene.Entity) func(fixed.Vec) fixed.Vec {
	start := e.Position()
	var offset fixed.Vec
	switch o := scene.Get[*MapObject](e); {
	case o != nil && (!o.hasPoints() || g.snap != SnapToCell):
		offset = g.offsetInCell(o)
	case o != nil:
		offset = g.Corner(start).Sub(g.cellCenter(start))
	case g.snap == SnapToCell:
		offset = g.nearestHalfCell(start).Sub(g.cellCenter(start))
	case g.snap == SnapToPixel:
		offset = start.Sub(g.Center(start))
	}
	return func(position fixed.Vec) fixed.Vec { return g.Center(position.Sub(offset)).Add(offset) }
}

// offsetInCell returns how far an object's entity is from the center of the cell that the object stands in. A shape's
// Pivot lies on the same part of the cell, and a tile stands on the cell's bottom.
func (g Grid) offsetInCell(o *MapObject) fixed.Vec {
	var pixels fixed.Vec
	switch cell := g.space.pixels; {
	case o.sizeless():
	case o.Shape == Tile:
		box := o.tileBox(g.space, o.Index)
		pixels = fixed.Vec{X: -box.Min.X - cell.X/2, Y: cell.Y/2 - box.Max.Y}
		if g.space.ground.Diamonds {
			pixels.X = -box.Center().X
		}
	default:
		ground := g.groundOf(o.Shape)
		size := g.boxAround(g.geometry.Corners(), ground).Size()
		pixels = ground.OnScreen(fixed.Vec{X: size.X.Mul(o.Pivot.X - fixed.Half), Y: size.Y.Mul(o.Pivot.Y - fixed.Half)})
	}
	if g.snap == SnapToPixel {
		pixels = wholePixels(pixels)
	}
	return g.space.toWorld([]fixed.Vec{pixels}, fixed.Vec{})[0]
}

// groundOf returns how a shape is slanted. Texts and tiles stand upright.
func (g Grid) groundOf(shape Shape) grid.Projection {
	if shape >= Text {
		return grid.Flat
	}
	return g.space.ground
}

// boxAround returns the box round some distances in the world, in pixels along the ground.
func (g Grid) boxAround(distances []fixed.Vec, ground grid.Projection) fixed.Box {
	pixels := make([]fixed.Vec, len(distances))
	for i, distance := range distances {
		pixels[i] = g.space.along(ground, distance)
	}
	return fixed.Around(pixels...)
}

// along converts a distance in the world to pixels along the ground. It rounds to a hundredth of a pixel, so that the
// error of the division does not end up in files.
func (s *pixelSpace) along(ground grid.Projection, distance fixed.Vec) fixed.Vec {
	const step = fixed.One / 100
	pixels := ground.Along(s.toPixels(distance))
	steps := image.Pt(fixed.FloorDiv(pixels.X+step/2, step), fixed.FloorDiv(pixels.Y+step/2, step))
	return fixed.Vec{X: step * fixed.Num(steps.X), Y: step * fixed.Num(steps.Y)}
}
