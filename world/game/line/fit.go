package line

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// markFits sets Fits on each cell of a line. Only the cells that would be laid count toward MaxCells and use up money.
func (t *LineTool) markFits(site Site, line []Cell) (err error) {
	blocked, left := t.fitRules().obstacles(site, bounds(line)), t.MaxCells
	there, money := site.Network(), purseOf(t, t.Money).money()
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
	dropUnfinishedUnderpasses(line)
	return nil
}

// fitRules says what is in a tool's way.
type fitRules struct {
	stayOnMap, walls, movers, footprints bool
	// layers, if it is not empty, lists the only physics layers whose walls count.
	layers field.Names
}

func (t *LineTool) fitRules() fitRules {
	return fitRules{stayOnMap: t.StayOnMap, walls: t.BlockedByWalls, movers: t.BlockedByMovers, footprints: t.BlockedByWalls, layers: t.BlockingLayers}
}

// obstacles returns a function that says whether anything is in the way on a cell of an area.
func (r fitRules) obstacles(site Site, area image.Rectangle) func(image.Point) bool {
	m, walled := site.Map, wallsAt(site, r.layers)
	edges, occupied := image.Rectangle{Max: m.Size()}, map[image.Point]bool{}
	if r.footprints {
		for _, f := range footprintsIn(m, area) {
			for cell := range tile.Each(tile.Box(f.cellsOn(m).Intersect(area))) {
				occupied[cell] = true
			}
		}
	}
	if r.movers {
		for _, mover := range scene.All[*gridmove.GridMovement](m.Scene()) {
			if on := mover.Tilemap(); on != nil { // A mover between two cells is in the way on both.
				occupied[m.CellAt(on.CellCenter(mover.Cell()))], occupied[m.CellAt(mover.Entity().Position())] = true, true
			}
		}
	}
	return func(cell image.Point) bool {
		return r.stayOnMap && !cell.In(edges) || occupied[cell] || r.walls && walled(cell)
	}
}

// wallsAt returns a function that says whether a cell has a solid tile, a solid collider or another conveyor's solid
// belt.
func wallsAt(site Site, layers field.Names) func(image.Point) bool {
	s, filter, laid := site.Map.Scene(), tilemap.Filter{Only: layers}, site.Network()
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

// solidFloorHints warns of a map that seems to be all walls.
func solidFloorHints(m *tilemap.Tilemap, layers field.Names) []scene.Problem {
	if !seemsAllSolid(m, layers) {
		return nil
	}
	return []scene.Problem{{Field: "BlockedByWalls", Cause: m.Entity().Name() + "'s tiles are walls, so nothing can be placed on them; if they are a floor, turn off its Solid"}}
}

// seemsAllSolid samples cells across a map, and says whether all of the samples are solid.
func seemsAllSolid(m *tilemap.Tilemap, layers field.Names) bool {
	const across = 16
	walls, size := m.Map().Blocking(tilemap.Filter{Only: layers}), m.Size()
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

// takeUpAndRefund removes the belt on a cell, if there is one, and gives its cost back.
func (t *LineTool) takeUpAndRefund(cell image.Point) error {
	taken, err := t.TakeUp([]image.Point{cell})
	if err != nil {
		return err
	}
	return purseOf(t, t.Money).pay(-t.Cost * len(taken))
}
