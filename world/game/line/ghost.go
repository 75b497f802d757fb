package line

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Size is how much of its cell the ghost of a cell covers: less for a belt that stays.
func (c Cell) Size() fixed.Num {
	if c.Join == Merge || c.Join == Split {
		return fixed.One * 5 / 8
	}
	return fixed.One
}

// Drawables implements stage.MultiDrawer.
func (t *LineTool) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	t.eachHand(func(h *hand, local bool) { t.drawGhost(h.ghost, local, draw) })
}

// drawGhost draws other players' fainter.
func (t *LineTool) drawGhost(ghost []Cell, local bool, draw func(stage.Drawable, fixed.Num)) {
	if len(ghost) == 0 {
		return
	}
	m := t.Site().Map
	if m == nil {
		return
	}
	g, drawn := m.Geometry(), plates.Of(t.Scene())
	if drawn.geometry != g {
		*drawn = plateSet{g, map[image.Point]*art.Picture{}}
	}
	for _, c := range ghost {
		if drawn.byWay[c.Way] == nil {
			drawn.byWay[c.Way] = plate(g, c.Way)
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

type plateSet struct {
	geometry grid.Geometry
	byWay    map[image.Point]*art.Picture
}

var plates = scene.NewCache[plateSet]()

// plate draws a cell with a rim and an arrow, in grays that a tint colors.
func plate(g grid.Geometry, way image.Point) *art.Picture {
	const width = 64
	var cell image.Point
	size, middle := g.CellSize(), g.Center(cell)
	picture := art.NewPicture(image.Pt(width, min(max(int(width*size.Y/size.X), 1), 4*width)))
	for y := range picture.Size.Y {
		for x, row := 0, picture.Row(y); x < width; x++ {
			offset := fixed.Vec{X: size.X * fixed.Num(2*x+1-width) / (2 * width), Y: size.Y * fixed.Num(picture.Size.Y-2*y-1) / fixed.Num(2*picture.Size.Y)}
			within := func(percent fixed.Num) bool { return g.CellAt(middle.Add(offset.Part(100, percent))) == cell }
			across, down := g.GridAt(middle.Add(offset)).Sub(g.GridAt(middle)).Floats()
			along, side := across*float64(way.X)-down*float64(way.Y), math.Abs(across*float64(way.Y)+down*float64(way.X))
			onArrow := along > -.28 && along < .05 && side < .075 || along >= 0 && along+side < .28
			switch {
			case !within(94):
			case onArrow || !within(86):
				row[x] = art.Premultiply(field.White)
			default:
				row[x] = art.Premultiply(field.Color{R: 130, G: 130, B: 130, A: 190})
			}
		}
	}
	return picture
}
