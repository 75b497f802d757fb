package line

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/movers"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Footprint claims a box of cells, centered on its entity.
type Footprint struct {
	scene.Base

	Columns   int       `default:"1" min:"1" max:"64" step:"0.05" help:"How many cells wide it is."`
	Rows      int       `default:"1" min:"1" max:"64" step:"0.05" help:"How many cells tall it is."`
	Removable bool      `help:"Lets the player remove it with a Placer. This is turned on for everything that a Placer places."`
	Refund    int       `min:"0" max:"1000000" step:"0.1" help:"The money that the player gets back for removing it. A Placer sets this to the price paid."`
	Turn      tile.Turn `is:"hidden" help:"How a Placer turned it, for scripts to read."`
}

// FootprintType describes the component, for the list of components.
var FootprintType = scene.Define[Footprint]("Level", "The cells that a building covers, centered on its position. Placers and Line Tools cannot build on them.")

func (f *Footprint) size() image.Point { return image.Pt(f.Columns, f.Rows) }

// cellsOn is the cells of a map that the footprint covers.
func (f *Footprint) cellsOn(m *tilemap.Tilemap) image.Rectangle {
	return boxAround(m, f.Entity().Position(), f.size())
}

// HidesField implements scene.FieldHider.
func (f *Footprint) HidesField(of *field.Field) bool { return of.Name == "Refund" && !f.Removable }

// Guides implements stage.Guider.
func (f *Footprint) Guides() []stage.Outline {
	m := tilemap.For(f, 0)
	if m == nil {
		return nil
	}
	corners := m.Geometry().Outline(f.cellsOn(m))
	return []stage.Outline{stage.Outline{Corners: corners}.Moved(m.Entity().Position())}
}

// boxAround is the box of cells of a size whose middle is nearest a point.
func boxAround(m *tilemap.Tilemap, point fixed.Vec, size image.Point) image.Rectangle {
	box := image.Rectangle{Max: size}
	return box.Add(m.CellAt(point.Sub(middleOf(m, box).Sub(m.CellCenter(box.Min)))))
}

func middleOf(m *tilemap.Tilemap, cells image.Rectangle) fixed.Vec {
	return fixed.Spanning(m.CellCenter(cells.Min), m.CellCenter(cells.Max.Sub(image.Pt(1, 1)))).Center()
}

// footprintsIn lists the footprints that cover any of some cells of a map.
func footprintsIn(m *tilemap.Tilemap, cells image.Rectangle) (found []*Footprint) {
	middle, cell := middleOf(m, cells), m.Geometry().CellSize().Longest()
	for _, f := range scene.All[*Footprint](m.Scene()) {
		// Tools ask in every step, and most footprints are too far off to be worth finding the cells of.
		near := f.Entity().Position().Sub(middle).Longest() <= cell*fixed.Num(cells.Dx()+cells.Dy()+f.Columns+f.Rows)
		if near && f.cellsOn(m).Overlaps(cells) {
			found = append(found, f)
		}
	}
	return found
}

// sizeOf is how many cells a prefab covers before it is turned: its Footprint or, on a square map, its Collider.
func sizeOf(model *scene.Entity, m *tilemap.Tilemap) image.Point {
	if f := scene.Get[*Footprint](model); f != nil {
		return f.size()
	}
	collider := scene.Get[*body.Collider](model)
	if collider == nil || m.Map().Shape != tilemap.Square {
		return image.Pt(1, 1)
	}
	const most = 64
	size, cell := collider.Bounds().Size(), m.Geometry().CellSize()
	cells := func(length, each fixed.Num) int { return min(max(int((length+each/2)/each), 1), most) }
	return image.Pt(cells(size.X, cell.X), cells(size.Y, cell.Y))
}

// turnOffset turns an offset on the ground of a grid, which on an isometric map differs from turning it on the screen.
func turnOffset(g grid.Geometry, turn tile.Turn, offset fixed.Vec) fixed.Vec {
	along := g.GridAt(offset).Sub(g.GridAt(fixed.Vec{}))
	for range turn.Degrees() / 90 {
		along = fixed.Vec{X: -along.Y, Y: along.X} // Rows count downward, so this is clockwise.
	}
	return g.PointAt(along).Sub(g.PointAt(fixed.Vec{}))
}

// turnBuilding turns the parts of a new copy of a prefab round its position. Unless sprites turn too, a part that is only
// a picture stays upright where it is, and faces the new way as a mover's sprite does.
func turnBuilding(e *scene.Entity, g grid.Geometry, turn tile.Turn, turnsSprites bool) {
	origin, places := e.Position(), map[*scene.Entity]fixed.Vec{}
	for part := range e.Tree() {
		places[part] = part.Position()
		if turnsSprites || scene.Get[stage.Drawer](part) == nil || scene.Get[*conveyor.ConveyorPort](part) != nil || scene.Get[*body.Collider](part) != nil {
			places[part] = origin.Add(turnOffset(g, turn, part.Position().Sub(origin)))
		}
	}
	for part := range e.Tree() {
		part.SetPosition(places[part])
		if sprite := scene.Get[*stage.Sprite](part); sprite != nil && turnsSprites {
			scene.Modify(sprite, func() { sprite.Rotation += fixed.FromInt(turn.Degrees()) })
		}
		if c := scene.Get[*body.Collider](part); c != nil {
			scene.Touch(c)
			c.Offset = turnOffset(g, turn, c.Offset)
			if turn.Sideways() && grid.Slant(g) == 0 {
				c.Size = fixed.Vec{X: c.Size.Y, Y: c.Size.X}
			}
		}
	}
	if !turnsSprites {
		movers.Face(e, fixed.FromPoint(grid.OnScreen(g, flipY(turn.Apply(right)))), movers.Idle)
	}
}
