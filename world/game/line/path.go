package line

import (
	"fmt"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Cell is one cell of a line.
type Cell struct {
	Cell image.Point
	// Way is the direction out of the cell. A belt that the line merges into, splits off or passes under keeps its own direction.
	Way  image.Point
	Fits bool
	Join Join
}

var right = image.Pt(1, 0)

// flipY converts a way, whose y is up, to an offset in columns and rows, or the reverse.
func flipY(way image.Point) image.Point { return image.Pt(way.X, -way.Y) }

func ahead(cell, way image.Point) image.Point { return cell.Add(flipY(way)) }
func wayTo(from, to image.Point) image.Point  { return flipY(to.Sub(from)) }
func back(way image.Point) image.Point        { return way.Mul(-1) }
func clockwise(way image.Point) image.Point   { return tile.Turn90.Apply(way) }

// Leg is the direction that a line takes before its corner.
type Leg uint8

// The legs.
const (
	AlongRow Leg = iota
	DownColumn
)

// Options implements field.Chooser.
func (Leg) Options() []string { return []string{"AlongRow", "DownColumn"} }

func longerLeg(by image.Point) Leg {
	if max(by.Y, -by.Y) > max(by.X, -by.X) {
		return DownColumn
	}
	return AlongRow
}

// Path is the line from one cell to another, with at most one corner. A line of a single cell points the given way.
func Path(from, to image.Point, first Leg, way image.Point) []Cell {
	size := grid.Between(from, to).Size()
	cells := make([]Cell, 0, size.X+size.Y-1)
	for at := from; at != to; at = ahead(at, way) {
		way = grid.Signs(wayTo(at, to))
		if way.X != 0 && (first == AlongRow || way.Y == 0) {
			way.Y = 0
		} else {
			way.X = 0
		}
		cells = append(cells, Cell{Cell: at, Way: way, Fits: true})
	}
	return append(cells, Cell{Cell: to, Way: way, Fits: true})
}

// CheckLength refuses a line that no map could hold.
func CheckLength(from, to image.Point) error {
	if size := grid.Between(from, to).Size(); max(size.X, size.Y) > tile.MaxSide {
		return fmt.Errorf("a line is at most %d cells across and down", tile.MaxSide)
	}
	return nil
}

// Follows says whether a map's cells lie in the straight columns and rows that belts and pieces follow.
func Follows(m *tilemap.Tilemap) bool { return m.Geometry().Period() == image.Pt(1, 1) }

// Drag is a line that is being dragged out.
type Drag struct {
	From, To image.Point
	// First is the direction in which the drag first left its start. Swapped means that the player has asked for the
	// other corner.
	First   Leg
	Swapped bool
}

// Begin starts a drag on a cell.
func Begin(cell image.Point) Drag { return Drag{From: cell, To: cell} }

// Move extends the drag to the cell under a point. Returning to the first cell starts the drag afresh.
func (d *Drag) Move(m *tilemap.Tilemap, point fixed.Vec) {
	cell := m.CellAt(point)
	switch by := cell.Sub(d.From); {
	case CheckLength(d.From, cell) != nil:
		return
	case cell == d.From:
		*d = Begin(cell)
	case d.To == d.From:
		moved := m.GridAt(point).Sub(m.GridAt(m.CellCenter(d.From)))
		if by.Y != 0 && (by.X == 0 || moved.Y.Abs() > moved.X.Abs()) {
			d.First = DownColumn
		}
	}
	d.To = cell
}

// Swap moves the line's corner to the opposite side, and says whether the drag has left its first cell.
func (d *Drag) Swap() bool {
	d.Swapped = d.To != d.From && !d.Swapped
	return d.To != d.From
}

// Path is the line as dragged so far. A line of a single cell points the given way.
func (d Drag) Path(way image.Point) []Cell {
	if d.Swapped {
		d.First = DownColumn - d.First
	}
	return Path(d.From, d.To, d.First, way)
}

// bounds is the box round a line's cells.
func bounds(cells []Cell) (box image.Rectangle) {
	for _, c := range cells {
		box = box.Union(grid.One(c.Cell))
	}
	return box
}
