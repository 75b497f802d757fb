package conveyor

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/conveyor/sim"
)

var itemMembers = []*field.Member{
	field.Method("Put(cell, item)", "Puts an item in a cell's middle if there is room, and says whether there was."),
	field.Method("Take(cell)", "Removes the front item in a cell and returns it, or returns None."),
	field.Method("ItemAt(cell)", "The front item in a cell, or None."),
	field.Method("ItemsAt(cell)", "The items in a cell, from front to back."),
	field.Method("ItemPosition(cell)", "The world position of the front item in a cell, or None."),
	field.Method("IsWaiting(cell)", "Whether the front item in a cell is stuck waiting there."),
	field.Method("Contents", "Every item on the belts."),
	field.Method("Positions", "Every item's Item, Cell, Position in the world, and whether it is Hidden in a tunnel."),
	field.Method("AtEnds", "The Positions of the items that have come to rest at an end."),
	field.Method("ItemCount", "How many items are on the belts."),
}

// Put puts an item in a cell's middle if there is room, and says whether there was.
func (c *Conveyor) Put(cell image.Point, item string) (bool, error) {
	item, err := itemName(item)
	if err != nil || !c.Network().HasRoom(cell, c.clearance()) {
		return false, err
	}
	c.change("Put Item", func(c *Conveyor) {
		if c.Network().Put(cell, item, c.clearance()) && !c.playing() {
			c.record(c.items.Add(parseItem.Row(cellText(cell) + item)))
		}
	})
	return true, nil
}

// clearance is how far ahead the next item must be for Put. With one item to a cell, that item need only have left the
// cell.
func (c *Conveyor) clearance() int {
	if c.spacing == 0 {
		return sim.Half
	}
	return spacingLength(c.spacing)
}

// Take takes off the item furthest on in a cell.
func (c *Conveyor) Take(cell image.Point) (string, bool) {
	name, found := c.ItemAt(cell)
	if found {
		c.change("Take Item", func(c *Conveyor) {
			if item, taken := c.Network().Take(cell); taken {
				c.dropRow(item)
			}
		})
	}
	return name, found
}

// ItemsAt lists the items on a cell, furthest on first. Those in a tunnel under it are not on it.
func (c *Conveyor) ItemsAt(cell image.Point) []string {
	return itemNames(slices.Values(c.Network().ItemsAt(cell)))
}

func itemNames(items iter.Seq[sim.Item]) (names []string) {
	for item := range items {
		names = append(names, item.Name)
	}
	return names
}

// ItemAt is the item furthest on in a cell.
func (c *Conveyor) ItemAt(cell image.Point) (string, bool) {
	if items := c.Network().ItemsAt(cell); len(items) > 0 {
		return items[0].Name, true
	}
	return "", false
}

// ItemPosition is where in the world the item furthest on in a cell is.
func (c *Conveyor) ItemPosition(cell image.Point) (fixed.Vec, bool) {
	if items := c.Network().ItemsAt(cell); len(items) > 0 {
		return c.positionsOf(items[:1])[0].Position, true
	}
	return fixed.Vec{}, false
}

// IsWaiting says whether the item furthest on in a cell is backed up there.
func (c *Conveyor) IsWaiting(cell image.Point) bool { return c.Network().IsWaiting(cell) }

// ItemCount is how many items are on the belts.
func (c *Conveyor) ItemCount() int { return c.Network().Count() }

// Contents lists every item, row by row.
func (c *Conveyor) Contents() []string { return itemNames(c.Network().Items(sim.Everywhere)) }

// Position is where one item is.
type Position struct {
	Item     string
	Cell     image.Point
	Position fixed.Vec
	Hidden   bool
}

// Positions lists every item and where it is, row by row.
func (c *Conveyor) Positions() []Position {
	return c.positionsOf(slices.Collect(c.Network().Items(sim.Everywhere)))
}

// AtEnds lists the items that have come to rest at an end.
func (c *Conveyor) AtEnds() []Position { return c.positionsOf(c.Network().AtEnds()) }

func (c *Conveyor) positionsOf(items []sim.Item) []Position {
	positions, space := make([]Position, len(items)), c.space()
	for i, item := range items {
		positions[i] = Position{item.Name, item.Cell, space.at(rowOf(item).place), item.Tunnel}
	}
	return positions
}

// beltSpace converts places on the belts to points in the world. It holds the middle of cell (0, 0), and the offsets
// of one column and one row.
type beltSpace struct{ first, column, row fixed.Vec }

func (c *Conveyor) space() beltSpace {
	m := c.Tilemap()
	if m == nil {
		return beltSpace{}
	}
	first := m.CellCenter(image.Point{})
	return beltSpace{first, m.CellCenter(image.Pt(1, 0)).Sub(first), m.CellCenter(image.Pt(0, 1)).Sub(first)}
}

// at converts a place, given in the simulation's lengths from the middle of cell (0, 0).
func (s beltSpace) at(place image.Point) fixed.Vec {
	return s.first.Add(s.column.Scale(fixed.Num(place.X) * lengthUnit)).Add(s.row.Scale(fixed.Num(place.Y) * lengthUnit))
}
