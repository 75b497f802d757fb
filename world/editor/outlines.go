package editor

import (
	"image"
	"iter"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Edge is a line of a wall's outline, in the world.
type Edge struct {
	From, To fixed.Vec
	// Open is true for the edges of a one-way tile that bodies can pass through.
	Open bool
}

// Inspected lists the walls and colliders that the Scene view outlines. With a map selected those are its walls, and
// with a collider selected every map's walls. In both cases they include the colliders in an area.
func (v *SceneView) Inspected(area fixed.Box) (walls []*tilemap.Walls, colliders []*body.Collider) {
	ed := v.editor
	if m := ed.Tilemap(); m != nil {
		walls = m.Walls()
	} else if scene.Get[*body.Collider](ed.Selected()) != nil {
		walls = tilemap.AllWalls(ed.Scene)
	} else {
		return nil, nil
	}
	size := fixed.Vec{X: min(area.Size().X, shape.MaxDistance), Y: min(area.Size().Y, shape.MaxDistance)}
	for _, e := range body.SpaceOf(ed.Scene).Overlap(shape.Rectangle(size), area.Center(), body.Query{CollidersOnly: true, Triggers: true}) {
		colliders = append(colliders, scene.Get[*body.Collider](e))
	}
	return walls, colliders
}

// Edges yields the outlines of the walls in an area. Full cells that are side by side get one outline round them all,
// and so do hexagons along a row.
func Edges(walls *tilemap.Walls, area fixed.Box) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		surface, area := walls.Owner.Surface(), area
		if surface != nil {
			area.Min.Y -= surface.MaxLift()
		}
		for _, cell := range walls.Near(area, nil) {
			shown := func(corner fixed.Vec) fixed.Vec {
				if surface == nil {
					return cell.Center.Add(corner)
				}
				return surface.OnScreen(cell.Cell, cell.Center.Add(corner).Sub(walls.Origin)).Add(walls.Origin)
			}
			if cell.Cliffs != 0 { // The sides of the ground already show where those are.
				continue
			}
			outlines := cell.Outlines
			if outlines == nil {
				for _, piece := range cell.Pieces {
					outlines = append(outlines, piece.Corners)
				}
			}
			for _, corners := range outlines {
				top := fixed.Around(corners...).Max.Y
				for i, from := range corners {
					to := corners[(i+1)%len(corners)]
					if cell.Whole && isInnerSide(walls, cell, i, to.Sub(from)) {
						continue
					}
					if !yield(Edge{shown(from), shown(to), cell.OneWay && (from.X == to.X || max(from.Y, to.Y) < top)}) {
						return
					}
				}
			}
		}
	}
}

// isInnerSide says whether one side of a full cell is shared with a like neighbor, and so is left out of the outline. The side
// runs in the given direction.
func isInnerSide(walls *tilemap.Walls, cell tiles.Placed, side int, direction fixed.Vec) bool {
	sides := walls.Geometry.Sides(cell.Cell)
	if walls.At(cell.Cell.Add(sides[side])) != cell.Shape {
		return false
	}
	if cell.OneWay {
		return direction.X == 0
	}
	return len(sides) == 4 || direction.X == 0 || direction.Y == 0
}

// Unwalkable yields quadrilaterals that cover the places in an area where nothing can walk. It samples every quarter
// tile, and doubles that step until it is at least finest.
func Unwalkable(m *tilemap.Tilemap, area fixed.Box, finest fixed.Num) iter.Seq[[4]fixed.Vec] {
	return func(yield func([4]fixed.Vec) bool) {
		geometry, origin := m.Geometry(), m.Entity().Position()
		if geometry.Period() != image.Pt(1, 1) { // Shifted rows have no quarters, so take those of the box round a cell.
			geometry = grid.Square(geometry.CellSize())
		}
		step := fixed.One / 4
		for step.Mul(geometry.CellSize().Y) < finest {
			step *= 2
		}
		at := func(x, y fixed.Num) fixed.Vec { return geometry.PointAt(fixed.Vec{X: x, Y: y}).Add(origin) }
		over := func(box fixed.Box) image.Rectangle { return grid.Covering(geometry, box.Moved(origin.Neg())) }
		var walled image.Rectangle
		for _, walls := range m.Walls() {
			walled = walled.Union(over(walls.Bounds()))
		}
		cells := over(area).Intersect(walled)
		first := func(n int) fixed.Num { return fixed.Num(fixed.FloorDiv(fixed.FromInt(n), step)) * step }
		for y := first(cells.Min.Y); y < fixed.FromInt(cells.Max.Y); y += step {
			for x := first(cells.Min.X); x < fixed.FromInt(cells.Max.X); x += step {
				start := x
				for x < fixed.FromInt(cells.Max.X) && !m.IsWalkable(at(x+step/2, y+step/2)) {
					x += step
				}
				if x > start && !yield([4]fixed.Vec{at(start, y), at(x, y), at(x, y+step), at(start, y+step)}) {
					return
				}
			}
		}
	}
}

// outlines caches the boxes round the selected entities.
type outlines struct {
	// first points into the slice that Selection returned, which stays the same slice until the selection changes.
	first   **scene.Entity
	version uint64
	boxes   []fixed.Box
	all     fixed.Box
	// anchor is where the first entity was when the boxes were measured.
	anchor fixed.Vec
}

// Outlines returns the box round each selected entity, and the box round them all. They must be drawn moved by shift,
// because a large selection is not measured again during a drag.
func (v *SceneView) Outlines() (boxes []fixed.Box, all fixed.Box, shift fixed.Vec) {
	const many = 2000 // This many entities take too long to measure in each frame.
	selected, o := v.editor.Selection(), &v.editor.outlines
	if len(selected) == 0 {
		return nil, all, shift
	}
	if o.first != &selected[0] || o.version != v.editor.Scene.Version() && (len(selected) < many || !v.Painter.Dragging()) {
		*o = outlines{&selected[0], v.editor.Scene.Version(), o.boxes[:0], Extent(selected[0]), selected[0].Position()}
		for _, e := range selected {
			box := Extent(e)
			o.boxes = append(o.boxes, box)
			o.all = o.all.Union(box)
		}
	}
	return o.boxes, o.all, selected[0].Position().Sub(o.anchor)
}
