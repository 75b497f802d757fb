package line

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/game/body"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/gridmove"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// markFits sets Fits on each cell of a line. Only the cells that would be laid count toward MaxCells and use up money.
func (t *LineTool) markFits(site Site, line []Cell) (err error) {
	blocked, left := t.obstacles(site), t.MaxCells
	there, money := site.Network(), t.money()
	for i := range line {
		c := &line[i]
		if c.Join == Merge { // A merged cell is not laid, so only the cell that leads into it matters.
			c.Fits = i == 0 || line[i-1].Fits
			continue
		}
		cost := t.costOf(there, c.Cell)
		if c.Fits = left > 0 && cost <= money && !blocked(c.Cell); c.Fits && t.CanLay.IsSet() {
			if c.Fits, err = t.CanLay.Allows(t.Scene(), "CanLay", c.toValue()); err != nil {
				return err
			}
		}
		if c.Fits {
			left, money = left-1, money-cost
		} else if i == 1 && line[0].Join == Split && line[0].Fits { // A splitter with no branch is no use.
			line[0].Fits = false
			if left > 0 {
				left++
			}
		}
	}
	return nil
}

// obstacles returns a function that says whether anything is in the way on a cell.
func (t *LineTool) obstacles(site Site) func(image.Point) bool {
	m, walled := site.Map, t.walls(site)
	edges, occupied := image.Rectangle{Max: m.Size()}, map[image.Point]bool{}
	if t.BlockedByMovers {
		for _, mover := range scene.All[*gridmove.GridMovement](t.Scene()) {
			if on := mover.Tilemap(); on != nil { // A mover between two cells is in the way on both.
				occupied[m.CellAt(on.CellCenter(mover.Cell()))], occupied[m.CellAt(mover.Entity().Position())] = true, true
			}
		}
	}
	return func(cell image.Point) bool {
		return t.StayOnMap && !cell.In(edges) || occupied[cell] || t.BlockedByWalls && walled(cell)
	}
}

// walls returns a function that says whether a cell has a solid tile, a solid collider or another conveyor's solid
// belt.
func (t *LineTool) walls(site Site) func(image.Point) bool {
	s, filter, laid := t.Scene(), tilemap.Filter{Only: t.BlockingLayers}, site.Network()
	corners := slices.Clone(site.Map.Geometry().Corners())
	for i, corner := range corners { // A collider that barely reaches into a cell leaves it free.
		corners[i] = corner.Part(9, 10)
	}
	inside := shape.Polygon(corners...)
	return func(cell image.Point) bool {
		middle := site.Map.CellCenter(cell)
		solidTile := func(m *tilemap.Tilemap) bool {
			at := m.CellAt(middle)
			return !m.IsLayer() && at.In(image.Rectangle{Max: m.Size()}) && m.Blocking(filter).Blocked(at)
		}
		solidBelt := func(c *conveyor.Conveyor) bool {
			return c != site.Belts && c.Solid && filter.Meets(c.Layer, nil) && hasBelt(c, middle)
		}
		// The line's own pieces may be solid tiles, and are laid over like its belts.
		return !laid(cell).exists() && slices.ContainsFunc(scene.All[*tilemap.Tilemap](s), solidTile) ||
			slices.ContainsFunc(scene.All[*conveyor.Conveyor](s), solidBelt) ||
			slices.ContainsFunc(body.SpaceOf(s).Overlap(inside, middle, body.Query{Filter: filter}), isWall)
	}
}

// isMostlySolid samples cells across a map, and says whether all of the samples are solid.
func (t *LineTool) isMostlySolid(m *tilemap.Tilemap) bool {
	const across = 16
	walls, size := m.Map().Blocking(tilemap.Filter{Only: t.BlockingLayers}), m.Size()
	for i := range across * across {
		if !walls.Blocked(image.Pt(i%across*size.X/across, i/across*size.Y/across)) {
			return false
		}
	}
	return size.X > 0 && size.Y > 0
}

func hasBelt(c *conveyor.Conveyor, point fixed.Vec) (there bool) {
	if m := c.Tilemap(); m != nil {
		_, there = c.WayAt(m.CellAt(point))
	}
	return there
}

func isWall(e *scene.Entity) bool {
	return scene.Get[*body.Collider](e) != nil && scene.Above[*gridmove.GridMovement](e) == nil
}

// moneyCounter is the Counter that pays for cells, or nil.
func (t *LineTool) moneyCounter() *logic.Counter {
	if t.Money != 0 {
		return scene.Get[*logic.Counter](t.Scene().Entity(t.Money))
	}
	return scene.Above[*logic.Counter](t.Entity())
}

// money is what the player can spend.
func (t *LineTool) money() int {
	if counter := t.moneyCounter(); counter != nil {
		return max(counter.Value, 0)
	}
	return 0
}

// costOf is what laying a cell costs. A cell that already has a line is free.
func (t *LineTool) costOf(there Network, cell image.Point) int {
	if t.Cost == 0 || there(cell).exists() {
		return 0
	}
	return t.Cost
}

func (t *LineTool) price(site Site, line []Cell) (price int) {
	there := site.Network()
	for _, c := range line {
		if c.Fits {
			price += t.costOf(there, c.Cell)
		}
	}
	return price
}

func (t *LineTool) pay(price int) error {
	if counter := t.moneyCounter(); counter != nil {
		return counter.Add(-price)
	}
	return nil
}

// takeUpAndRefund removes the belt on a cell, if there is one, and gives its cost back.
func (t *LineTool) takeUpAndRefund(cell image.Point) error {
	taken, err := t.TakeUp([]image.Point{cell})
	if err != nil {
		return err
	}
	return t.pay(-t.Cost * len(taken))
}
