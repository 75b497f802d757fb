package sim

import (
	"image"
	"slices"
)

// The first number of a saved row says what it is. The next two are its cell.
const (
	// turnsRow goes on with a junction's last entry, and each of its last exits.
	turnsRow = iota
	// reportedRow goes on with the Along of an item that Arrivals has listed.
	reportedRow
)

// SavedState lists what a saved game needs besides the belts and the places of the items.
func (n *Network) SavedState() (rows [][]int) {
	for at, c := range n.in(Everywhere) {
		if c.junction == nil || c.junction.turns.Now == (turns{}) {
			continue
		}
		row := []int{turnsRow, at.X, at.Y, int(c.junction.turns.Now.lastEntry)}
		for _, way := range c.junction.turns.Now.lastExit {
			row = append(row, int(way))
		}
		rows = append(rows, row)
	}
	for item := range n.Items(Everywhere) {
		if item.reported {
			rows = append(rows, []int{reportedRow, item.Cell.X, item.Cell.Y, item.Along})
		}
	}
	return rows
}

// RestoreState takes what SavedState listed, once the belts and the items are in place.
func (n *Network) RestoreState(rows [][]int) {
	const head = 4
	reported := map[[3]int]bool{}
	for _, row := range rows {
		switch {
		case len(row) == head && row[0] == reportedRow:
			reported[[3]int(row[1:])] = true
		case len(row) == head+len(turns{}.lastExit) && row[0] == turnsRow && slices.Min(row[head-1:]) >= 0 && slices.Max(row[head-1:]) < int(ways):
			if c := n.at(image.Pt(row[1], row[2])); c != nil && c.junction != nil {
				restored := c.junction.edit()
				restored.lastEntry = Way(row[head-1])
				for i, way := range row[head:] {
					restored.lastExit[i] = Way(way)
				}
			}
		}
	}
	items := slices.Collect(n.Items(Everywhere))
	for i, item := range items {
		items[i].reported = reported[[3]int{item.Cell.X, item.Cell.Y, item.Along}]
	}
	n.SetItems(items)
}
