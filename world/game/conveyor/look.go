package conveyor

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// easel holds the pictures that a conveyor is drawn with.
type easel struct {
	geometry grid.Geometry
	belts    map[beltLook]*art.Picture
	// items lasts for one frame. Each figure is about the origin.
	items map[string]stage.Drawable
}

// due is the part of the next step to draw things as having gone through.
func (c *Conveyor) due() float64 {
	if c.game == nil || !c.Running || c.game.Stepping() {
		return 0
	}
	return c.game.Time.Due()
}

// travel is how far into a cell of travel the belts with some Speed of their own, or 0, are.
func (c *Conveyor) travel(own int) int {
	if own == 0 {
		return (c.Travel + int(c.due()*float64(paceOf(c.Speed)))) % sim.Cell
	}
	return (own*c.StepsRun + int(c.due()*float64(own))) % sim.Cell
}

// LiesOnMap implements stage.OnMapDrawer.
func (*Conveyor) LiesOnMap() {}

// Drawables implements stage.MultiDrawer.
func (c *Conveyor) Drawables(area fixed.Box, add func(stage.Drawable, fixed.Num)) {
	m, err := c.ground()
	if err != nil {
		return
	}
	const largestItem = 4
	n, frame, geometry := c.Network(), c.frame(), m.Geometry()
	cells := grid.Covering(geometry, area.Moved(fixed.Vec{}.Sub(m.Entity().Position())))
	floor := m.Map().Entity().Position().Y // Where whole layers sort.
	if c.ShowBelts {
		c.drawBelts(cells, geometry, frame, func(figure stage.Drawable) { add(figure, floor) })
	}
	c.easel.items = map[string]stage.Drawable{}
	var last string
	var look stage.Drawable
	for seen := range n.Sightings(cells.Inset(-largestItem), c.due()) {
		if seen.Name != last {
			last, look = seen.Name, c.lookOf(seen.Name, m)
		}
		figure := look
		figure.Box = look.Box.Moved(frame.at(rounded(seen)))
		if c.SortByY {
			add(figure, figure.Box.Min.Y)
		} else {
			add(figure, floor)
		}
	}
}

// rounded is an item's place, on a curve from edge to edge if its cell is a corner.
func rounded(seen sim.Sighting) image.Point {
	middle := seen.Cell.Mul(sim.Cell)
	if seen.In == seen.Out {
		return middle.Add(seen.Way.Step().Mul(seen.Along))
	}
	before, after := sim.Half-seen.Along, sim.Half+seen.Along
	return middle.Sub(seen.In.Step().Mul(before * before / (2 * sim.Cell))).Add(seen.Out.Step().Mul(after * after / (2 * sim.Cell)))
}

func (c *Conveyor) lookOf(item string, m *tilemap.Tilemap) stage.Drawable {
	if look, known := c.easel.items[item]; known {
		return look
	}
	look := stage.Drawable{Picture: parcel, Tint: c.ItemColor, Order: int16(c.Order)}
	const usualWidth = fixed.One * 55 / 100
	width := min(usualWidth, fixed.Num(gapOf(c.spacing))*lengthUnit)
	if grid.Slant(m.Geometry()) != 0 { // The next diamond is only half a cell's width across the screen.
		width /= 2
	}
	if entry, found := c.ItemImages.find(item); found && entry.Image == "" {
		look.Tint = entry.Color
	} else if found {
		look.Picture, look.Tint = entry.sheet(c.Scene()).Tile(0), field.White
		if look.Picture == nil {
			look.Picture = missing
		} else {
			width = min(fixed.FromInt(look.Picture.Size.X)/fixed.Num(m.Appearance().Cell.X), fixed.One)
		}
	}
	if c.ItemSize > 0 {
		width = c.ItemSize
	}
	width = width.Mul(m.Geometry().CellSize().X)
	look.Box = fixed.Centered(fixed.Vec{}, fixed.Vec{X: width, Y: width * fixed.Num(look.Picture.Size.Y) / fixed.Num(look.Picture.Size.X)})
	c.easel.items[item] = look
	return look
}

func (c *Conveyor) drawBelts(cells image.Rectangle, geometry grid.Geometry, frame frame, add func(stage.Drawable)) {
	if c.easel.geometry != geometry {
		c.easel.geometry, c.easel.belts = geometry, map[beltLook]*art.Picture{}
	}
	for cell, belt := range c.network.Belts(cells) {
		look := beltLook{in: c.network.Entry(cell), out: belt.Way, kind: belt.Kind, open: c.network.OpenSides(cell)}
		if c.MovingArrows {
			look.slide = c.travel(belt.Speed) % arrowPitch * arrowFrames / arrowPitch
		}
		picture := c.easel.belts[look]
		if picture == nil {
			picture = look.draw(geometry)
			c.easel.belts[look] = picture
		}
		add(stage.Drawable{Picture: picture, Box: fixed.Centered(frame.at(cell.Mul(sim.Cell)), geometry.CellSize()), Tint: field.White, Order: int16(c.Order)})
	}
}
