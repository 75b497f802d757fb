package conveyor

import (
	"image"
	"iter"
	"math"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// pictureCache holds the pictures that a conveyor is drawn with.
type pictureCache struct {
	geometry grid.Geometry
	belts    map[beltShape]*art.Picture
	// items is rebuilt for each frame. Its drawables are centered on the origin.
	items map[string]stage.Drawable
}

// stepFraction is how much of the next step has gone by on the wall clock, from 0 to 1. Items are drawn that much
// further on.
func (c *Conveyor) stepFraction() float64 {
	if c.game == nil || !c.Running || c.game.Stepping() {
		return 0
	}
	return c.game.Time.Due()
}

// travel is how far belts have moved, modulo one cell. own is the belts' own speed, or 0 for the conveyor's.
func (c *Conveyor) travel(own int) int {
	if own == 0 {
		return (c.Travel + int(c.stepFraction()*float64(lengthPerStep(c.Speed)))) % sim.Cell
	}
	return (own*c.StepsRun + int(c.stepFraction()*float64(own))) % sim.Cell
}

// LiesOnMap implements stage.OnMapDrawer.
func (*Conveyor) LiesOnMap() {}

// Drawables implements stage.MultiDrawer.
func (c *Conveyor) Drawables(area fixed.Box, add func(stage.Drawable, fixed.Num)) {
	m, err := c.usableMap()
	if err != nil {
		return
	}
	const largestItem = 4
	n, space, geometry := c.Network(), c.space(), m.Geometry()
	cells := grid.Covering(geometry, area.Moved(fixed.Vec{}.Sub(m.Entity().Position())))
	floor := m.Map().Entity().Position().Y // Whole layers are sorted by this y.
	if c.ShowBelts {
		c.drawBelts(cells, geometry, space, func(drawable stage.Drawable) { add(drawable, floor) })
	}
	c.pictures.items = map[string]stage.Drawable{}
	var last string
	var look stage.Drawable
	for seen := range n.VisibleItems(cells.Inset(-largestItem), c.stepFraction()) {
		if seen.Name != last {
			last, look = seen.Name, c.itemDrawable(seen.Name, m)
		}
		drawable := look
		drawable.Box = look.Box.Moved(space.at(curvedPlace(seen)))
		if c.SortByY {
			add(drawable, drawable.Box.Min.Y)
		} else {
			add(drawable, floor)
		}
	}
}

// curvedPlace is where to draw an item. On a corner it follows a curve from edge to edge.
func curvedPlace(seen sim.VisibleItem) image.Point {
	middle := seen.Cell.Mul(sim.Cell)
	if seen.In == seen.Out {
		return middle.Add(seen.Way.Step().Mul(seen.Along))
	}
	before, after := sim.Half-seen.Along, sim.Half+seen.Along
	return middle.Sub(seen.In.Step().Mul(before * before / (2 * sim.Cell))).Add(seen.Out.Step().Mul(after * after / (2 * sim.Cell)))
}

// itemDrawable returns the picture, color and size of the items with a name.
func (c *Conveyor) itemDrawable(item string, m *tilemap.Tilemap) stage.Drawable {
	if look, known := c.pictures.items[item]; known {
		return look
	}
	look := stage.Drawable{Picture: defaultItemPicture, Tint: c.ItemColor, Order: int16(c.Order)}
	const defaultWidth = fixed.One * 55 / 100
	width := min(defaultWidth, fixed.Num(spacingLength(c.spacing))*lengthUnit)
	if grid.Slant(m.Geometry()) != 0 { // The next diamond is only half a cell's width across the screen.
		width /= 2
	}
	if entry, found := c.ItemImages.find(item); found && entry.Image == "" {
		look.Tint = entry.Color
	} else if found {
		look.Picture, look.Tint = entry.sheet(c.Scene()).Tile(0), field.White
		if look.Picture == nil {
			look.Picture = stage.MissingPicture
		} else {
			width = min(fixed.FromInt(look.Picture.Size.X)/fixed.Num(m.Appearance().Cell.X), fixed.One)
		}
	}
	if c.ItemSize > 0 {
		width = c.ItemSize
	}
	width = width.Mul(m.Geometry().CellSize().X)
	look.Box = fixed.Centered(fixed.Vec{}, fixed.Vec{X: width, Y: width * fixed.Num(look.Picture.Size.Y) / fixed.Num(look.Picture.Size.X)})
	c.pictures.items[item] = look
	return look
}

func (c *Conveyor) drawBelts(cells image.Rectangle, geometry grid.Geometry, space beltSpace, add func(stage.Drawable)) {
	if c.pictures.geometry != geometry {
		c.pictures.geometry, c.pictures.belts = geometry, map[beltShape]*art.Picture{}
	}
	for cell, belt := range c.network.Belts(cells) {
		look := beltShape{in: c.network.Entry(cell), out: belt.Way, kind: belt.Kind, open: c.network.OpenSides(cell)}
		if c.MovingArrows {
			look.slide = c.travel(belt.Speed) % arrowPitch * arrowFrames / arrowPitch
		}
		picture := c.pictures.belts[look]
		if picture == nil {
			picture = look.draw(geometry)
			c.pictures.belts[look] = picture
		}
		add(stage.Drawable{Picture: picture, Box: fixed.Centered(space.at(cell.Mul(sim.Cell)), geometry.CellSize()), Tint: field.White, Order: int16(c.Order)})
	}
}

// LapsOf implements tilemap.AnimationDriver.
func (c *Conveyor) LapsOf(layer *tilemap.Tilemap) (fixed.Num, display.CellLaps, bool) {
	if layer.Entity().ID() != c.BeltTiles {
		return 0, nil, false
	}
	m, n := c.Tilemap(), c.Network()
	if m == nil || !n.HasOwnSpeeds() {
		return c.laps(0), nil, true
	}
	return c.laps(0), beltLaps{c, m.CellAt(layer.CellCenter(image.Point{})), n.Version()}, true
}

func (c *Conveyor) laps(own int) fixed.Num { return fixed.Num(c.travel(own)) * lengthUnit }

// beltLaps gives the animation progress of belts with their own speeds. corner is the map's cell under the layer's
// first cell. version makes the value differ after the belts are edited.
type beltLaps struct {
	conveyor *Conveyor
	corner   image.Point
	version  uint64
}

func (b beltLaps) LapsAt(cell image.Point) (fixed.Num, bool) {
	belt, _ := b.conveyor.network.BeltAt(cell.Add(b.corner))
	return b.conveyor.laps(belt.Speed), belt.Speed != 0
}

func (b beltLaps) AllLaps() iter.Seq2[int, fixed.Num] {
	return func(yield func(int, fixed.Num) bool) {
		for speed := range b.conveyor.network.OwnSpeeds() {
			if !yield(speed, b.conveyor.laps(speed)) {
				return
			}
		}
	}
}

// arrowPitch is the distance between the arrows on a belt, and arrowFrames is how many pictures animate that distance.
const (
	arrowPitch  = sim.Half
	arrowFrames = 32
)

// beltShape holds everything that decides the picture of a belt with no art of its own.
type beltShape struct {
	in, out sim.Way
	kind    Kind
	slide   int
	open    [4]bool
}

// DrawCell makes a picture the shape of one cell's bounding box. color is given each pixel's offset from the cell's middle.
func DrawCell(geometry grid.Geometry, color func(offset fixed.Vec) art.Pixel) *art.Picture {
	const width = 64
	size := geometry.CellSize()
	height := min(max(int(width*size.Y/size.X), 1), 4*width)
	picture := art.NewPicture(image.Pt(width, height))
	for y := range height {
		for x := range width {
			picture.Row(y)[x] = color(fixed.Vec{X: size.X * fixed.Num(2*x+1-width) / (2 * width), Y: size.Y * fixed.Num(height-2*y-1) / fixed.Num(2*height)})
		}
	}
	return picture
}

func (s beltShape) draw(geometry grid.Geometry) *art.Picture {
	middle := geometry.Center(image.Point{})
	return DrawCell(geometry, func(offset fixed.Vec) art.Pixel {
		column, row := geometry.GridAt(middle.Add(offset)).Floats()
		if max(math.Abs(column-.5), math.Abs(row-.5)) > .5 {
			return 0
		}
		return s.shade(column-.5, row-.5)
	})
}

// shade is the color at a place in the cell, measured from its middle.
func (s beltShape) shade(x, y float64) art.Pixel {
	const (
		rail, bed, arrow      = 0xFF1B1E25, 0xFF343945, 0xFF737C90
		splitter, splitArrow  = 0xFF2F5587, 0xFF9CC4F5
		stripe, tunnel, mouth = 0xFFB9A14A, 0xFF6B5A8E, 0xFF0B0C10
	)
	toward := func(w sim.Way) float64 { return x*float64(w.Step().X) + y*float64(w.Step().Y) }
	along, side := toward(s.out)+.5, math.Abs(toward(s.out+1))
	if s.in != s.out { // A corner turns about the point where its two open sides meet.
		ahead, outward := toward(s.in)+.5, .5-toward(s.out)
		along, side = math.Atan2(ahead, outward)/(math.Pi/2), math.Abs(math.Hypot(ahead, outward)-.5)
	}
	_, part := math.Modf((along+side*.9)*sim.Cell/arrowPitch + 1 - float64(s.slide)/arrowFrames)
	for w := range sim.Up + 1 { // Another belt joins at this side.
		if s.open[w] && s.in == s.out && (w^s.out)&1 == 1 && toward(w) > .37 {
			side = math.Abs(along - .5)
			part = 0
		}
	}
	onArrow := side < .2 && part > .5 && part < .72
	switch {
	case s.kind == Split && max(side, math.Abs(along-.5)) > .45:
		return rail
	case s.kind == Split && onArrow:
		return splitArrow
	case s.kind == Split:
		return splitter
	case s.kind == Under && side > .36 && side <= .5:
		if side > .42 && math.Abs(along-.5) < .36 {
			return mouth
		}
		return tunnel
	case s.kind == Crossing && side > .3 && side <= .5 && int(along*8+.5)%2 == 1:
		return stripe
	case side > .44:
		return 0
	case side > .37:
		return rail
	case onArrow:
		return arrow
	}
	return bed
}

// defaultItemPicture is tinted to draw an item that has no image.
var defaultItemPicture = func() *art.Picture {
	const side = 16
	picture := art.NewPicture(image.Pt(side, side))
	for y := range side {
		for x, row := 0, picture.Row(y); x < side; x++ {
			switch dx, dy := min(x, side-1-x), min(y, side-1-y); {
			case dx+dy < 2:
			case min(dx, dy) == 0 || dx+dy == 2:
				row[x] = 0xFF484848
			case y >= side-4:
				row[x] = 0xFFC4C4C4
			default:
				row[x] = 0xFFFFFFFF
			}
		}
	}
	return picture
}()
