package line

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Size is how much of the cell its ghost (the preview of the line) covers. It is smaller over a belt that the line
// joins and leaves in place.
func (c Cell) Size() fixed.Num {
	if c.Join == Merge || c.Join == Split {
		return fixed.One * 5 / 8
	}
	return fixed.One
}

// Drawables implements stage.MultiDrawer.
func (t *LineTool) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	t.eachPlayer(func(state *playerState, local bool) { t.drawGhost(state.ghost, local, draw) })
}

// drawGhost draws the preview of one player's line. Other players' previews are fainter than the local player's.
func (t *LineTool) drawGhost(ghost []Cell, local bool, draw func(stage.Drawable, fixed.Num)) {
	if len(ghost) == 0 {
		return
	}
	m := t.Site().Map
	if m == nil {
		return
	}
	g, drawn := m.Geometry(), ghostPictures.Of(t.Scene())
	if drawn.geometry != g {
		*drawn = ghostPictureCache{g, map[image.Point]*art.Picture{}}
	}
	for _, c := range ghost {
		if drawn.byWay[c.Way] == nil {
			drawn.byWay[c.Way] = drawGhostCell(g, c.Way)
		}
		color := t.GhostColor
		if !c.Fits {
			color = t.BlockedColor
		}
		if !local {
			color.A /= 2
		}
		box := fixed.Centered(m.CellCenter(c.Cell), g.CellSize().Part(c.Size(), fixed.One))
		draw(stage.Drawable{Picture: drawn.byWay[c.Way], Box: box, Tint: color, Order: int16(t.Order), Unlit: true}, box.Min.Y)
	}
}

// ghostPictureCache holds the picture of a ghost's cell for each way, for one geometry.
type ghostPictureCache struct {
	geometry grid.Geometry
	byWay    map[image.Point]*art.Picture
}

var ghostPictures = scene.NewCache[ghostPictureCache]()

// drawGhostCell draws a cell with a rim and an arrow. It is gray, so that a tint can color it.
func drawGhostCell(g grid.Geometry, way image.Point) *art.Picture {
	var cell image.Point
	middle := g.Center(cell)
	return conveyor.DrawCell(g, func(offset fixed.Vec) art.Pixel {
		within := func(percent fixed.Num) bool { return g.CellAt(middle.Add(offset.Part(100, percent))) == cell }
		across, down := g.GridAt(middle.Add(offset)).Sub(g.GridAt(middle)).Floats()
		along, side := across*float64(way.X)-down*float64(way.Y), math.Abs(across*float64(way.Y)+down*float64(way.X))
		onArrow := along > -.28 && along < .05 && side < .075 || along >= 0 && along+side < .28
		switch {
		case !within(94):
			return 0
		case onArrow || !within(86):
			return art.Premultiply(field.White)
		}
		return art.Premultiply(field.Color{R: 130, G: 130, B: 130, A: 190})
	})
}
