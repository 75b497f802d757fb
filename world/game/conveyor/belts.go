package conveyor

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/field"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

var beltMembers = []*field.Member{
	field.Method("Lay(cell, way, kind=Belt)", "Lays a belt on a cell, or turns the one there, which keeps its speed, filter and items."),
	field.Method("LayPath(points, lastWay=None, speed=0)", "Lays a belt through a list of cells, turning at each. The last cell points the same way as the one before it, or else as lastWay says."),
	field.Method("Remove(cell)", "Removes a belt, and returns the items that were on it."),
	field.Method("WayAt(cell)", "The direction that a cell's belt moves in, or None if it has no belt."),
	field.Method("KindAt(cell)", "A cell's ConveyorCellKind, or None if it has no belt."),
	field.Method("SpeedAt(cell)", "The speed of a cell's belt in cells per second, or 0 if it has no belt."),
	field.Method("SetSpeed(cell, speed)", "Sets the speed of one cell's belt. 0 resets it to the conveyor's Speed."),
	field.Method("SetRunSpeed(cell, speed)", "Sets the speed of the whole unbranched stretch of belt that a cell is in."),
	field.Method("RunThrough(cell)", "The cells of the unbranched stretch of belt that a cell is in. It ends at a merge, a splitter or a change of speed."),
	field.Method("Filter(cell, items)", "Sets which items a splitter sends onto a belt, such as \"Deck, Box\". None takes the filter off."),
	field.Method("BlocksCell(cell)", "Whether a cell is a wall to grid movers."),
}

// wayOf converts a direction as scripts give it, with y up.
func wayOf(way image.Point) (sim.Way, error) {
	for w := range sim.Up + 1 {
		if pairOf(w) == way {
			return w, nil
		}
	}
	return 0, fmt.Errorf("a way is (1, 0), (-1, 0), (0, 1) for up or (0, -1) for down, not (%d, %d)", way.X, way.Y)
}

func pairOf(w sim.Way) image.Point { return image.Pt(w.Step().X, -w.Step().Y) }

// WayAt is the way, with y up, that a cell carries.
func (c *Conveyor) WayAt(cell image.Point) (image.Point, bool) {
	belt, laid := c.belts.At(cell)
	return pairOf(belt.Way), laid
}

// KindAt is what a cell does.
func (c *Conveyor) KindAt(cell image.Point) (Kind, bool) {
	belt, laid := c.belts.At(cell)
	return belt.Kind, laid
}

// SpeedAt is how many cells a second a cell carries at, or 0 if it has no belt.
func (c *Conveyor) SpeedAt(cell image.Point) fixed.Num {
	switch belt, laid := c.belts.At(cell); {
	case !laid:
		return 0
	case belt.Speed == 0:
		return c.Speed
	default:
		return fixed.Num(belt.Speed) * speedUnit
	}
}

// editBelts changes the belts on some cells through a function, and lays belts on those cells that have none.
func (c *Conveyor) editBelts(label string, cells []image.Point, write func(i int, belt *sim.Belt)) {
	c.change(label, func(c *Conveyor) {
		for i, cell := range cells {
			old, laid := c.belts.At(cell)
			belt := old
			write(i, &belt)
			if !laid || belt.Way != old.Way || belt.Kind != old.Kind || belt.Speed != old.Speed {
				writeRow(c, &c.belts, cell, beltRow(cell, belt))
			}
		}
		c.syncNetwork(cells...)
	})
}

// Laid is a belt to lay: its cell, its direction with y up, and its kind.
type Laid struct {
	Cell, Way image.Point
	Kind      Kind
}

// LayCells is Lay for many cells, as one change. On an error it lays none.
func (c *Conveyor) LayCells(laid ...Laid) error {
	cells, belts := make([]image.Point, len(laid)), make([]sim.Belt, len(laid))
	for i, one := range laid {
		way, err := wayOf(one.Way)
		if err := cmp.Or(err, checkCell(one.Cell)); err != nil {
			return err
		}
		cells[i], belts[i] = one.Cell, sim.Belt{Way: way, Kind: one.Kind}
	}
	c.editBelts("Lay Belt", cells, func(i int, belt *sim.Belt) { belt.Way, belt.Kind = belts[i].Way, belts[i].Kind })
	return nil
}

// Lay lays a belt on a cell, or turns the one there, which keeps its speed, filter and items.
func (c *Conveyor) Lay(cell, way image.Point, kind Kind) error {
	return c.LayCells(Laid{cell, way, kind})
}

// LayPath lays plain belt from point to point. Between points that share neither a row nor a column, it goes along the
// row first. With a zero lastWay, the last cell carries on in the direction of the cell before. A zero speed leaves
// the speeds as they are.
func (c *Conveyor) LayPath(points []image.Point, lastWay image.Point, speed fixed.Num) error {
	if len(points) == 0 {
		return errors.New("a path needs at least one cell")
	}
	for _, point := range points {
		if err := checkCell(point); err != nil {
			return err
		}
	}
	const maxCells = 1 << 20
	cells, ways, way := []image.Point{points[0]}, []sim.Way{}, sim.Right
	for _, to := range points[1:] {
		for at := cells[len(cells)-1]; at != to; at = cells[len(cells)-1] {
			way = toward(to.Sub(at))
			cells, ways = append(cells, at.Add(way.Step())), append(ways, way)
		}
		if len(cells) > maxCells {
			return fmt.Errorf("a path is at most %d cells long", maxCells)
		}
	}
	err := checkSpeed(speed)
	if err == nil && lastWay != (image.Point{}) {
		way, err = wayOf(lastWay)
	} else if len(ways) > 0 && cells[len(ways)] == cells[0] { // A path that ends where it began is a loop.
		way = ways[0]
	}
	if err != nil {
		return err
	}
	ways = append(ways, way)
	c.editBelts("Lay Belt", cells, func(i int, belt *sim.Belt) {
		belt.Way, belt.Kind = ways[i], Plain
		if speed != 0 {
			belt.Speed = lengthPerStep(speed)
		}
	})
	return nil
}

func toward(offset image.Point) sim.Way {
	switch {
	case offset.X > 0:
		return sim.Right
	case offset.X < 0:
		return sim.Left
	case offset.Y > 0:
		return sim.Down
	}
	return sim.Up
}

// Remove takes a belt up with its filter, and gives the items that were on it and under it.
func (c *Conveyor) Remove(cell image.Point) []string {
	names := []string{}
	if _, laid := c.belts.At(cell); !laid {
		return names
	}
	names = append(names, itemNames(c.Network().Items(grid.One(cell)))...)
	c.change("Remove Belt", func(c *Conveyor) {
		c.Network()
		writeRow(c, &c.belts, cell, sparse.Row[sim.Belt]{})
		writeRow(c, &c.filters, cell, sparse.Row[field.Names]{})
		for _, item := range c.network.Edit(c.editsFor([]image.Point{cell})...) {
			c.dropRow(item)
		}
		c.stale = !c.playing() && c.nearItemRow(cell)
	})
	return names
}

func (c *Conveyor) setSpeeds(through image.Point, cells []image.Point, speed fixed.Num) error {
	if err := checkSpeed(speed); err != nil {
		return err
	}
	if _, laid := c.belts.At(through); !laid {
		return fmt.Errorf("cell (%d, %d) has no belt", through.X, through.Y)
	}
	c.editBelts("Set Belt Speed", cells, func(_ int, belt *sim.Belt) { belt.Speed = lengthPerStep(speed) })
	return nil
}

// SetSpeed sets one cell's speed. 0 gives it the conveyor's again.
func (c *Conveyor) SetSpeed(cell image.Point, speed fixed.Num) error {
	return c.setSpeeds(cell, []image.Point{cell}, speed)
}

// SetRunSpeed sets the speed of every cell that RunThrough lists.
func (c *Conveyor) SetRunSpeed(cell image.Point, speed fixed.Num) error {
	return c.setSpeeds(cell, c.RunThrough(cell), speed)
}

// RunThrough lists the cells that lead one to one into a cell and on from it, up to a merge, a splitter or another speed.
func (c *Conveyor) RunThrough(cell image.Point) []image.Point { return c.Network().RunThrough(cell) }

// Filter sets which items a splitter sends onto a belt. With none, it takes the filter off.
func (c *Conveyor) Filter(cell image.Point, items field.Names) error {
	if old, _ := c.filters.At(cell); slices.Equal(old, items) {
		return nil
	}
	var row sparse.Row[field.Names]
	if len(items) > 0 {
		if row = parseFilter.Row(cellText(cell) + strings.Join(items, ", ")); row.Err != nil {
			return row.Err
		}
	}
	c.change("Set Filter", func(c *Conveyor) {
		writeRow(c, &c.filters, cell, row)
		c.syncNetwork(cell)
	})
	return nil
}

// walls caches the cells that block movement while the conveyor is Solid, for one version of the belts.
type walls struct {
	cells   tiles.Obstacles
	version uint64
}

func blocks(kind Kind) bool { return kind == Plain || kind == Split }

// BlocksCell says whether a cell is a wall to grid movers.
func (c *Conveyor) BlocksCell(cell image.Point) bool {
	kind, laid := c.KindAt(cell)
	return laid && c.Solid && blocks(kind)
}

// BlockedCells implements tilemap.CellBlocker.
func (c *Conveyor) BlockedCells() (*tilemap.Tilemap, string, tiles.Obstacles) {
	m, err := c.usableMap()
	if err != nil || !c.Solid {
		return c.Tilemap(), c.Layer, nil
	}
	n, w := c.Network(), &c.walls
	redo := func(box image.Rectangle) {
		for cell, belt := range n.Belts(box) {
			if blocks(belt.Kind) {
				w.cells.Add(cell)
			}
		}
	}
	changed, listed := n.ChangedSince(w.version)
	w.version = n.Version()
	if !listed || w.cells == nil {
		w.cells, changed = tiles.Obstacles{}, nil
		redo(sim.Everywhere)
	}
	for _, cell := range changed {
		if key := cell.Div(tile.ChunkSide); w.cells.Has(cell) != c.BlocksCell(cell) {
			delete(w.cells, key)
			redo(tiles.ChunkBox(key))
		}
	}
	return m, c.Layer, w.cells
}
