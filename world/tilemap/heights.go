package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/relief"
)

var heightMembers = []*field.Member{
	field.Method("HeightAt(cell)", "How many steps a cell of an isometric map is raised. For a ramp, that is its low end."),
	field.Method("SetHeightAt(cell, height)", "Raises a cell to so many steps, from 0 to 64."),
	field.Method("RaiseRect(x, y, w, h, steps=1)", "Raises a box of cells by some steps, or with a negative number lowers it."),
	field.Method("RampAt(cell)", "Which side of a cell rises to meet its neighbor: UpRight, DownRight, DownLeft, UpLeft, or else Flat."),
	field.Method("SetRampAt(cell, ramp)", "Makes a cell a ramp that rises to one side, or with Flat makes it level again."),
	field.Method("IsCliff(cell, neighbor)", "Whether the ground rises or falls by more than Max Step between two cells that touch."),
	field.Method("LiftAt(point)", "How far up the screen something that stands on a point in the world is drawn."),
	field.Method("GroundSeenAt(point)", "The point in the world whose ground is drawn at a point, such as the pointer. On flat ground it is the same point."),
	field.Method("CellSeenAt(point)", "The cell whose ground is drawn at a point. On flat ground it is CellAt."),
}

// CanHaveHeight reports whether the map's cells are diamonds.
func (m *Tilemap) CanHaveHeight() bool { return m.guide().Shape.Diamonds() }

// Surface returns the map's raised ground, or nil if the map is flat.
func (m *Tilemap) Surface() *relief.Surface {
	root := m.Map()
	if root.Heights.Empty() || !root.CanHaveHeight() {
		return nil
	}
	return &relief.Surface{Heights: root.Heights, Geometry: root.Geometry(), StepHeight: root.StepHeight, MaxStep: root.MaxStep}
}

// ShowsSides reports whether the sides of raised ground are drawn with this layer. They go with the lowest layer that
// shows any tiles, and with fog, which must cover them.
func (m *Tilemap) ShowsSides() bool {
	shown := slices.DeleteFunc(m.Layers(), func(layer *Tilemap) bool {
		return layer != m && (!layer.Visible || !layer.Entity().Shown() || layer.LayerType != Ground || layer.cells.Blank(layer.cells.Bounds()))
	})
	return m.LayerType == FogOfWar || m.LayerType == Ground && m == slices.MinFunc(shown, func(a, b *Tilemap) int { return cmp.Compare(a.Order, b.Order) })
}

// HeightAt is how many steps a cell is raised.
func (m *Tilemap) HeightAt(cell image.Point) int { return int(m.Map().Heights.Of(cell).Height) }

// RampAt is the side of a cell that rises.
func (m *Tilemap) RampAt(cell image.Point) relief.Ramp { return m.Map().Heights.Of(cell).Ramp }

// SetHeightAt raises a cell to a height.
func (m *Tilemap) SetHeightAt(cell image.Point, height int) error {
	if err := cmp.Or(m.checkOnMap(cell), relief.CheckHeight(height)); err != nil {
		return err
	}
	return m.Raise(tile.Box(grid.One(cell)), height-m.HeightAt(cell))
}

// RaiseRect is Raise for a box of cells.
func (m *Tilemap) RaiseRect(x, y, w, h, steps int) error {
	if w < 0 || h < 0 {
		return fmt.Errorf("a box cannot be %d×%d", w, h)
	}
	return m.Raise(tile.Box(image.Rect(x, y, x+w, y+h)), steps)
}

// Raise raises the map's cells in an area by some steps, or lowers them, as far as they can go.
func (m *Tilemap) Raise(area tile.Area, steps int) error {
	return m.RaiseFrom(m.Map().Heights, area, steps)
}

// RaiseFrom is like Raise, but counts from the heights that the map had earlier, so that doing it twice adds nothing.
func (m *Tilemap) RaiseFrom(before relief.Heights, area tile.Area, steps int) error {
	steps = min(max(steps, -relief.MaxHeight), relief.MaxHeight)
	return m.changeGround("Change Height", area, func(cell image.Point, ground relief.Cell) relief.Cell {
		ground.Height = uint8(min(max(int(before.Of(cell).Height)+steps, 0), relief.MaxHeight))
		return ground
	})
}

// SetRampAt makes a cell a ramp, or flat.
func (m *Tilemap) SetRampAt(cell image.Point, ramp relief.Ramp) error {
	if err := m.checkOnMap(cell); err != nil {
		return err
	}
	return m.changeGround("Set Ramp", tile.Box(grid.One(cell)), func(_ image.Point, ground relief.Cell) relief.Cell {
		ground.Ramp = ramp
		return ground
	})
}

// RampsUp lists the ramps that would lead from a cell to higher ground. Those that can be walked onto from their low
// end come first, and then the gentlest.
func (m *Tilemap) RampsUp(cell image.Point) (ramps []relief.Ramp) {
	rise := func(side int) int {
		return m.HeightAt(grid.Stepped(m.Geometry(), cell, grid.SideNeighbors[side%4])) - m.HeightAt(cell)
	}
	for ramp := relief.UpRight; ramp <= relief.UpLeft; ramp++ {
		if rise(ramp.Side()) > 0 {
			ramps = append(ramps, ramp)
		}
	}
	slices.SortStableFunc(ramps, func(a, b relief.Ramp) int {
		return cmp.Or(max(rise(a.Side()+2), 0)-max(rise(b.Side()+2), 0), rise(a.Side())-rise(b.Side()))
	})
	return ramps
}

func (m *Tilemap) checkOnMap(cell image.Point) error {
	if size := m.Size(); !cell.In(image.Rectangle{Max: size}) {
		return fmt.Errorf("cell (%d, %d) is off the map, which is %d×%d", cell.X, cell.Y, size.X, size.Y)
	}
	return nil
}

// ErrNoHeight is the error for raising a map whose cells are not diamonds.
var ErrNoHeight = errors.New("only a map whose Shape is Isometric or Staggered has height")

// maxRaisedCells is the most cells that one edit of height may cover. It is a map of 2,048 cells each way.
const maxRaisedCells = 1 << 22

func (m *Tilemap) changeGround(label string, area tile.Area, change func(image.Point, relief.Cell) relief.Cell) error {
	root, box := m.Map(), area.Bounds().Intersect(image.Rectangle{Max: m.Size()})
	if !m.CanHaveHeight() {
		return ErrNoHeight
	}
	if box.Dx()*box.Dy() > maxRaisedCells {
		return fmt.Errorf("the height of at most %d cells can change at once, not %d×%d", maxRaisedCells, box.Dx(), box.Dy())
	}
	heights, changed := root.Heights.Changed(tile.Each(tile.Intersect(area, tile.Box(box))), change)
	if !changed {
		return nil
	}
	return m.Scene().Do(label, func() error {
		scene.Modify(root, func() { root.Heights = heights })
		return nil
	})
}

// IsCliff reports whether a cliff lies between two cells that share a side or a corner.
func (m *Tilemap) IsCliff(cell, neighbor image.Point) (bool, error) {
	step := grid.Step(m.Geometry(), cell, neighbor)
	if !slices.Contains(grid.Neighbors[:], step) {
		return false, fmt.Errorf("cells (%d, %d) and (%d, %d) do not touch", cell.X, cell.Y, neighbor.X, neighbor.Y)
	}
	surface := m.Surface()
	return surface != nil && grid.Crosses(surface.Geometry, cell, step, surface.Cliffs), nil
}

// LiftAt is how far up the screen something that stands on a point in the world is drawn.
func (m *Tilemap) LiftAt(point fixed.Vec) fixed.Num {
	if surface := m.Surface(); surface != nil {
		return surface.Lift(surface.Standing(point.Sub(m.Entity().Position())))
	}
	return 0
}

// ShownCenter is where the middle of a cell is drawn in the world, which on raised ground is above its CellCenter.
func (m *Tilemap) ShownCenter(cell image.Point) fixed.Vec {
	center := m.CellCenter(cell)
	if surface := m.Surface(); surface != nil {
		center.Y += surface.CellLift(cell)
	}
	return center
}

// GroundSeenAt returns the point in the world whose ground is drawn at a point.
func (m *Tilemap) GroundSeenAt(point fixed.Vec) fixed.Vec {
	if surface := m.Surface(); surface != nil {
		return surface.SeenAt(point.Sub(m.Entity().Position())).Add(m.Entity().Position())
	}
	return point
}

// CellSeenAt is the cell whose ground is drawn at a point in the world. It is the one for a pointer to pick.
func (m *Tilemap) CellSeenAt(point fixed.Vec) image.Point { return m.CellAt(m.GroundSeenAt(point)) }
