package conveyor

import (
	"fmt"
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// Belts is a row for each cell of belt.
func (c *Conveyor) Belts() field.Rows { return c.belts.Text() }

// Filters is a row for each belt that takes only some items from a splitter.
func (c *Conveyor) Filters() field.Rows { return c.filters.Text() }

// Items is a row for each item: as typed, or during play as they are now.
func (c *Conveyor) Items() (rows field.Rows) {
	if !c.playing() {
		return c.items.Text()
	}
	for item := range c.Network().Items(sim.Everywhere) {
		rows = append(rows, rowOf(item).String())
	}
	return rows
}

// RowCount is how many rows the field Belts or Items has, or 0 for another field. It is quicker than listing them.
func (c *Conveyor) RowCount(f *field.Field) int {
	switch {
	case f.Name == "Belts":
		return c.belts.Count
	case f.Name != "Items":
		return 0
	case c.playing():
		return c.ItemCount()
	}
	return c.items.Count
}

// SetBelts replaces the belts. During play, items stay on the cells that still have one.
func (c *Conveyor) SetBelts(rows field.Rows) error {
	replace(c, "Set Belts", rows, parseBelt, func(c *Conveyor) *sparse.Rows[sim.Belt] { return &c.belts })
	return nil
}

// SetFilters replaces the filters.
func (c *Conveyor) SetFilters(rows field.Rows) error {
	replace(c, "Set Filters", rows, parseFilter, func(c *Conveyor) *sparse.Rows[field.Names] { return &c.filters })
	return nil
}

// replace sets all the rows of Belts or Filters. The function of picks that field from a conveyor, which may be another
// one when the change is replayed.
func replace[T any](c *Conveyor, label string, rows field.Rows, parse sparse.Parser[T], of func(*Conveyor) *sparse.Rows[T]) {
	if slices.Equal(rows, of(c).Text()) {
		return
	}
	c.change(label, func(c *Conveyor) {
		cells := of(c).Cells()
		assign(c, of(c), parse.Rows(rows))
		c.rowsChanged(func() { c.network.Edit(c.editsFor(append(cells, of(c).Cells()...))...) })
	})
}

// SetItems replaces the items.
func (c *Conveyor) SetItems(rows field.Rows) error {
	if !c.playing() && slices.Equal(rows, c.items.Text()) {
		return nil
	}
	c.change("Set Items", func(c *Conveyor) {
		assign(c, &c.items, parseItem.Rows(rows))
		c.rowsChanged(c.placeItems)
	})
	return nil
}

// editsFor returns the edits that make some cells of the network match the rows.
func (c *Conveyor) editsFor(cells []image.Point) (edits []sim.Edit) {
	for _, cell := range cells {
		wanted, isWanted := c.belts.At(cell)
		wanted.Filter, _ = c.filters.At(cell)
		switch now, isLaid := c.network.BeltAt(cell); {
		case isLaid && !isWanted:
			edits = append(edits, sim.Edit{Cell: cell})
		case isWanted && (!isLaid || now.Way != wanted.Way || now.Kind != wanted.Kind || now.Speed != wanted.Speed || !slices.Equal(now.Filter, wanted.Filter)):
			edits = append(edits, sim.Edit{Cell: cell, Belt: &wanted})
		}
	}
	return edits
}

// syncNetwork updates the network after the rows of some cells have changed.
func (c *Conveyor) syncNetwork(cells ...image.Point) {
	if !c.playing() && !c.stale && len(c.items.ByCell) > 0 {
		c.stale = slices.ContainsFunc(cells, c.nearItemRow) // A row of Items near the edit may now mean another spot.
	}
	if !c.stale {
		c.Network().Edit(c.editsFor(cells)...)
	}
}

// nearItemRow says whether a row of Items names a place within two cells of a cell.
func (c *Conveyor) nearItemRow(cell image.Point) bool {
	for y := -2; y <= 2; y++ {
		for x := -2; x <= 2; x++ {
			if len(c.items.ByCell[cell.Add(image.Pt(x, y))]) > 0 {
				return true
			}
		}
	}
	return false
}

// spotsOf lists the spots on belts that a row of Items can mean, with those on the surface first.
func (c *Conveyor) spotsOf(row itemRow) []sim.Spot {
	cell := row.cell()
	off := row.place.Sub(cell.Mul(sim.Cell))
	distance := max(off.X, -off.X, off.Y, -off.Y)
	for way := range sim.Up + 1 {
		if way.Step().Mul(distance) != off {
			continue
		}
		spots := c.network.SpotsAt(cell, way, distance)
		if distance == sim.Half { // An edge belongs to the cell ahead, which may be either.
			spots = append(spots, c.network.SpotsAt(cell.Add(way.Step()), way.Back(), distance)...)
		}
		slices.SortStableFunc(spots, func(a, b sim.Spot) int { return depth(a) - depth(b) })
		return spots
	}
	return nil
}

// depth is 0 on the surface and 1 in a tunnel, for sorting.
func depth(spot sim.Spot) int {
	if spot.Tunnel {
		return 1
	}
	return 0
}

// placeItems puts the rows of Items on the network, and notes the rows that are off the belts or on another item.
func (c *Conveyor) placeItems() {
	var items []sim.Item
	c.offBelt, c.duplicates = nil, nil
	for i, l := range c.items.List {
		if !l.Valid {
			continue
		}
		spots, earlier := c.spotsOf(l.Value), 0
		if len(spots) == 0 {
			c.offBelt = append(c.offBelt, i)
			continue
		}
		for _, j := range c.items.ByCell[l.Cell] { // A second row for one place means the tunnel under it.
			if int(j) >= i || earlier == len(spots) {
				break
			}
			if c.items.List[j].Value.place == l.Value.place {
				earlier++
			}
		}
		if earlier == len(spots) {
			c.duplicates, earlier = append(c.duplicates, i), earlier-1
		}
		items = append(items, sim.Item{Name: l.Value.name, Spot: spots[earlier]})
	}
	c.network.SetItems(items)
}

// dropRow deletes, outside play, the row that an item came from.
func (c *Conveyor) dropRow(item sim.Item) {
	row := rowOf(item)
	if lines := c.items.ByCell[row.cell()]; !c.playing() {
		if i := slices.IndexFunc(lines, func(i int32) bool { return c.items.List[i].Value == row }); i >= 0 {
			c.record(c.items.Replace(int(lines[i]), sparse.Row[itemRow]{}))
		}
	}
}

// problemCache keeps the rows' problems for one rowsVersion, so that the Inspector does not read every row in each
// frame.
type problemCache struct {
	version  uint64
	problems []scene.Problem
}

// Problems implements scene.ProblemChecker.
func (c *Conveyor) Problems() []scene.Problem {
	c.Network() // Building the network finds the rows of Items that are off the belts.
	if c.problemCache.version != c.rowsVersion {
		c.problemCache = problemCache{c.rowsVersion, c.rowProblems()}
	}
	_, mapErr := c.usableMap()
	return slices.Concat(scene.FieldProblems("Map", mapErr), tilemap.MapFieldProblems(c.Scene(), "Map", c.Map),
		tilemap.MapFieldProblems(c.Scene(), "BeltTiles", c.BeltTiles), c.ItemImages.problems(c.Scene()), c.problemCache.problems)
}

func (c *Conveyor) rowProblems() []scene.Problem {
	return slices.Concat(
		c.belts.Problems("Belts", c.belts.Repeated),
		c.items.Problems("Items", func(i int) string {
			if _, stray := slices.BinarySearch(c.offBelt, i); stray {
				return "no belt runs through that place"
			}
			if _, doubled := slices.BinarySearch(c.duplicates, i); doubled {
				return "an earlier line has an item in that place already"
			}
			return ""
		}),
		c.filters.Problems("Filters", func(i int) string {
			if cell := c.filters.List[i].Cell; !c.network.LeadsOutOfSplitter(cell) {
				return fmt.Sprintf("no belt on (%d, %d) leads out of a splitter", cell.X, cell.Y)
			}
			return c.filters.Repeated(i)
		}))
}
