package line

import (
	"fmt"
	"image"
	"slices"

	"tilewright/world/field"
)

// Join is how a cell of a line meets the lines already laid.
type Join uint8

// The joins.
const (
	NoJoin Join = iota
	// Continues is a first cell that carries on from a line's end.
	Continues
	// Feeds is a last cell that points into a line beside it.
	Feeds
	// Merge is a cell that is on a line and stays as it is: a last cell, or a first one that no splitter can replace.
	Merge
	// Split is a first cell that is on a line's side, and becomes a splitter.
	Split
	// Under is a cell where the line passes beneath a belt, which keeps its way and becomes an underpass.
	Under
)

// Options implements field.Chooser.
func (Join) Options() []string {
	return []string{"None", "Continues", "Feeds", "Merge", "Split", "Under"}
}

// Laid describes the line that a cell already holds. Way is zero if there is none.
type Laid struct {
	Way image.Point
	// Splits means that the cell is a splitter. Tunnels means that lines which run into its side pass beneath it.
	Splits, Tunnels bool
}

func (l Laid) exists() bool { return l.Way != image.Point{} }

// Network describes the lines that are already laid, a cell at a time.
type Network func(cell image.Point) Laid

func emptyNetwork(image.Point) Laid { return Laid{} }

// accepts says whether a cell has a line that takes what travels into it in a direction. Only head-on travel is
// refused.
func (n Network) accepts(cell, way image.Point) bool {
	here := n(cell)
	return here.exists() && here.Way != back(way)
}

// beyondTunnels is the next cell in a direction, not counting those that travel in that direction passes beneath.
func (n Network) beyondTunnels(cell, way image.Point) image.Point {
	cell = ahead(cell, way)
	for here := n(cell); here.Tunnels && here.Way != way && here.Way != back(way); here = n(cell) {
		cell = ahead(cell, way)
	}
	return cell
}

// isFedFrom says whether a line travels into a cell in the direction in, given that the cell's own line leaves in the
// direction out.
func (n Network) isFedFrom(cell, out, in image.Point) bool {
	from := n(n.beyondTunnels(cell, back(in)))
	return in != back(out) && (from.Way == in || from.Splits && in == out && from.Way != back(in))
}

// isFed says whether any line leads into a cell whose own line leaves in the direction out.
func (n Network) isFed(cell, out image.Point) bool {
	return slices.ContainsFunc([]image.Point{out, clockwise(out), back(clockwise(out))}, func(in image.Point) bool { return n.isFedFrom(cell, out, in) })
}

// Join marks how a line's two ends meet the network. The cells between are laid over what they cross.
func (n Network) Join(line []Cell) []Cell {
	line = slices.Clone(line)
	if len(line) == 0 {
		return line
	}
	first, last := &line[0], &line[len(line)-1]
	if len(line) > 1 && n.accepts(last.Cell, wayTo(line[len(line)-2].Cell, last.Cell)) {
		last.Join, last.Way = Merge, n(last.Cell).Way
	} else if n.accepts(ahead(last.Cell, last.Way), last.Way) {
		last.Join = Feeds
	}
	here, out := n(first.Cell), first.Way
	if len(line) > 1 {
		out = wayTo(first.Cell, line[1].Cell)
	}
	runsOn := here.exists() && (n.accepts(ahead(first.Cell, here.Way), here.Way) || here.Splits && n.branch(first.Cell) != image.Point{})
	switch {
	case n(ahead(first.Cell, out)).Way == back(out): // Dragging backwards along a line reverses that line, so there is nothing to join.
	case runsOn && here.Way != out && here.Way != back(out) && len(line) > 1:
		first.Join, first.Way = Split, here.Way
	case runsOn && here.Way == back(out) && len(line) > 1 && n.isFed(first.Cell, here.Way):
		first.Join, first.Way = n.splitCorner(first.Cell)
	case runsOn && here.Way != out:
	case here.exists() || n.isFed(first.Cell, out):
		first.Join = Continues
	}
	return line
}

// PassUnder marks the cells at which a line runs straight across a belt, so that it goes beneath. A splitter or a corner
// is left to be laid over, since an underpass there would cut off what comes in at its side.
func (n Network) PassUnder(line []Cell) []Cell {
	line = slices.Clone(line)
	for i := 1; i < len(line)-1; i++ {
		c, way := &line[i], wayTo(line[i-1].Cell, line[i].Cell)
		here := n(c.Cell)
		if !here.exists() || here.Splits || c.Way != way || here.Way == way || here.Way == back(way) {
			continue
		}
		fedFrom := func(in image.Point) bool { return n.isFedFrom(c.Cell, here.Way, in) }
		if here.Tunnels || !fedFrom(back(way)) && (fedFrom(here.Way) || !fedFrom(way)) {
			c.Join, c.Way = Under, here.Way
		}
	}
	return line
}

// dropUnfinishedUnderpasses leaves a belt as it is where the line does not fit on both sides of it.
func dropUnfinishedUnderpasses(line []Cell) {
	for i := 1; i < len(line)-1; i++ {
		line[i].Fits = line[i].Fits && (line[i].Join != Under || line[i-1].Fits)
	}
	for i := len(line) - 2; i > 0; i-- {
		line[i].Fits = line[i].Fits && (line[i].Join != Under || line[i+1].Fits)
	}
}

// splitCorner joins a line that leaves a corner away from the corner's exit. A splitter cannot hand items out
// backwards, so it faces the way that they come in, and the old exit becomes one of its sides. Where that would
// cut off a line that feeds the corner or the one that leaves it, the corner stays as it is.
func (n Network) splitCorner(cell image.Point) (Join, image.Point) {
	exit := n(cell).Way
	in := clockwise(exit)
	if !n.isFedFrom(cell, exit, in) {
		in = back(in)
	}
	if n.isFedFrom(cell, exit, back(in)) || n(ahead(cell, exit)).Way != exit {
		return Merge, exit
	}
	return Split, in
}

// branch is the direction of a line that leads out of a cell's side, or zero if there is none.
func (n Network) branch(cell image.Point) image.Point {
	side := clockwise(n(cell).Way)
	for _, way := range []image.Point{side, back(side)} {
		if n(n.beyondTunnels(cell, way)).Way == way {
			return way
		}
	}
	return image.Point{}
}

// after is the network as it would be once those cells of a line that fit were laid.
func (n Network) after(line []Cell) Network {
	laid := make(map[image.Point]Laid, len(line))
	for _, c := range line {
		switch kept := n(c.Cell); {
		case !c.Fits || c.Join == Merge:
		case c.Join == Under:
			laid[c.Cell] = Laid{Way: c.Way, Tunnels: true}
		case c.Join == Continues && kept.exists():
			kept.Way = c.Way
			laid[c.Cell] = kept
		default:
			laid[c.Cell] = Laid{Way: c.Way, Splits: c.Join == Split}
		}
	}
	return func(cell image.Point) Laid {
		if here, ok := laid[cell]; ok {
			return here
		}
		return n(cell)
	}
}

func checkWay(way image.Point) error {
	if way.X*way.X+way.Y*way.Y != 1 {
		return fmt.Errorf("a way is (1, 0), (0, -1), (-1, 0) or (0, 1), not (%d, %d)", way.X, way.Y)
	}
	return nil
}

func checkWays(line []Cell) error {
	for _, c := range line {
		if err := checkWay(c.Way); err != nil {
			return err
		}
	}
	return nil
}

// Rule is the global LineDrag, which offers paths and joining to scripts.
type Rule struct{}

var (
	_ = field.Declare[Join]("LineJoin", "How a cell of a line meets the lines already laid.")
	_ = field.Declare[Rule]("LineDrag", "The rule for dragging out a line. Each of a line's cells has Cell, Way, Fits and Join.",
		field.Method("Path(start, end, first=AlongRow)", "The cells from one to another, round a corner. The first leg is AlongRow or DownColumn."),
		field.Method("Join(line, wayAt)", "The line with its ends joined onto those laid. wayAt(cell) gives the way that one runs there, or None."),
	)
	_ = field.Offer(func(field.Nothing) Rule { return Rule{} })
)

// Path is the line from one cell to another.
func (Rule) Path(from, to image.Point, first Leg) ([]Cell, error) {
	if err := CheckLength(from, to); err != nil {
		return nil, err
	}
	return Path(from, to, first, right), nil
}

// Join joins a line onto the existing lines that a function describes.
func (Rule) Join(line []Cell, wayAt func(image.Point) *image.Point) ([]Cell, error) {
	if err := checkWays(line); err != nil || wayAt == nil {
		return line, err
	}
	return Network(func(cell image.Point) (here Laid) {
		if way := wayAt(cell); way != nil {
			here.Way = *way
		}
		return here
	}).Join(line), nil
}
