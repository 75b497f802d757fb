package line

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// LineTiles says which tiles draw a line on a tilemap. Those tiles are called pieces.
type LineTiles struct {
	scene.Base

	StraightTile int  `is:"tile" help:"The tile for a straight piece. Its art should run from left to right."`
	CornerTile   int  `is:"tile" default:"-1" help:"The tile for a corner. Its art should come in from the left and leave at the bottom. If this is not set, the straight tile is used."`
	StartTile    int  `is:"tile" default:"-1" help:"The tile for a line's first cell. Its art should leave at the right. If this is not set, the straight tile is used."`
	EndTile      int  `is:"tile" default:"-1" help:"The tile for a line's last cell. Its art should come in from the left. If this is not set, the straight tile is used."`
	JoinTile     int  `is:"tile" default:"-1" help:"The tile for a straight piece that another line joins from the bottom. If this is not set, the cell keeps its tile."`
	SplitTile    int  `is:"tile" default:"-1" help:"The tile for a straight piece with a branch leaving at the bottom. If this is not set, the cell keeps its tile."`
	Joins        bool `help:"The Scene view's Line tool joins lines onto those already laid."`
	Underpasses  bool `help:"Makes the Scene view's Line tool pass a new belt under any belt that you drag it straight across."`
}

// LineTilesType describes the component, for the list of components.
var LineTilesType = scene.Define[LineTiles]("Level", "The pieces that the Line tool lays on this tilemap and its layers.",
	field.Method("Join(cells)", "A line with its ends joined onto the pieces on this tilemap."),
)

// TilesOf is a tilemap's Line Tiles, or else those of the map that it is a layer of, or nil.
func TilesOf(m *tilemap.Tilemap) *LineTiles {
	if m == nil || !Follows(m) {
		return nil
	}
	if own := scene.Get[*LineTiles](m.Entity()); own != nil {
		return own
	}
	return scene.Get[*LineTiles](m.Map().Entity())
}

const needsColumns = "lines follow columns and rows, so they need a square or isometric map"

// Problems implements scene.ProblemChecker.
func (t *LineTiles) Problems() []scene.Problem {
	cause := ""
	switch m := scene.Get[*tilemap.Tilemap](t.Entity()); {
	case m == nil:
		cause = "there is no Tilemap on this entity to lay it on"
	case !Follows(m):
		cause = needsColumns
	case t.StraightTile == tile.None:
		cause = "a line needs a straight tile"
	default:
		return nil
	}
	return []scene.Problem{{Field: "StraightTile", Cause: cause}}
}

// Join joins a line onto the pieces on the entity's own tilemap.
func (t *LineTiles) Join(cells []Cell) ([]Cell, error) {
	m := scene.Get[*tilemap.Tilemap](t.Entity())
	if err := checkWays(cells); err != nil || m == nil {
		return cells, err
	}
	return t.network(m).Join(cells), nil
}

// turnWay is the direction that a way has after a tile is turned. On an isometric map, a mirror swaps the columns and
// the rows.
func turnWay(g grid.Geometry, turn tile.Turn, way image.Point) image.Point {
	return flipY(grid.TurnStep(g, flipY(way), turn.Mirrored(), turn.Degrees()))
}

// Heading is the direction in which a tile that was drawn pointing right points after a turn.
func Heading(g grid.Geometry, turn tile.Turn) image.Point { return turnWay(g, turn, right) }

// piece turns a tile so that its right side faces along and its bottom side faces bottom. If bottom is zero, the tile
// is not mirrored.
func piece(g grid.Geometry, number int, along, bottom image.Point) tile.Cell {
	turn := tile.AsDrawn
	for turn < tile.MirrorTurn270 && (Heading(g, turn) != along || bottom != image.Point{} && turnWay(g, turn, clockwise(right)) != bottom) {
		turn++
	}
	return tile.Of(number, turn)
}

// network reads the lines on a tilemap back from its pieces.
func (t *LineTiles) network(m *tilemap.Tilemap) Network {
	g, straights := m.Geometry(), []int{t.StraightTile, t.StartTile, t.EndTile, t.JoinTile, t.SplitTile}
	return func(at image.Point) Laid {
		switch cell := m.Cells().At(at); {
		case cell == tile.Empty:
		case slices.Contains(straights, cell.Tile()):
			return Laid{Way: Heading(g, cell.Turn()), Splits: cell.Tile() == t.SplitTile && t.SplitTile != t.StraightTile}
		case cell.Tile() == t.CornerTile:
			return Laid{Way: turnWay(g, cell.Turn(), clockwise(right))}
		}
		return Laid{}
	}
}

// simplePiece is the straight, corner, start or end piece for a cell with one way in and one way out. in is zero for a
// line's first cell.
func (t *LineTiles) simplePiece(g grid.Geometry, in, out image.Point, ends bool) tile.Cell {
	number, starts := tile.None, in == image.Point{}
	switch {
	case !starts && in != out && t.CornerTile != tile.None:
		return piece(g, t.CornerTile, in, out)
	case starts && !ends:
		number = t.StartTile
	case ends && !starts:
		number = t.EndTile
	}
	if number == tile.None {
		number = t.StraightTile
	}
	return piece(g, number, out, image.Point{})
}

// pieceFor is the piece that shows how a cell meets its neighbors. If no piece shows that, the cell keeps its current
// tile. was is the direction that the cell had before the edit.
func (t *LineTiles) pieceFor(g grid.Geometry, n Network, at image.Point, current tile.Cell, was image.Point) tile.Cell {
	here, none := n(at), image.Point{}
	out, side, branch := here.Way, none, none
	ends, behind := !n.accepts(ahead(at, out), out), n.isFedFrom(at, out, out)
	var sides int
	for _, in := range []image.Point{clockwise(out), back(clockwise(out))} {
		if !here.Tunnels && n.isFedFrom(at, out, in) {
			side, sides = in, sides+1
		}
	}
	if here.Splits {
		branch = n.branch(at)
	}
	in := side
	if behind {
		in = out
	}
	switch {
	case branch != none && t.SplitTile != tile.None && branch == in: // A corner that now runs straight on as well.
		return piece(g, t.SplitTile, in, out)
	case branch != none && t.SplitTile != tile.None && ends && n(ahead(at, back(branch))).Way == back(branch): // A splitter with a branch on each side and none ahead.
		return piece(g, t.SplitTile, branch, back(out))
	case branch != none && t.SplitTile != tile.None:
		return piece(g, t.SplitTile, out, branch)
	case behind && sides > 0 && t.JoinTile != tile.None:
		return piece(g, t.JoinTile, out, back(side))
	case current != tile.Empty && (branch != none && was != back(out) || was == out && (behind && sides > 0 || sides > 1)):
		return current
	case in == none && t.SplitTile == tile.None && was != none && current.Tile() != t.StartTile && n(ahead(at, back(was))).exists():
		in = was // A branch of a splitter that has no piece to show it.
	}
	return t.simplePiece(g, in, out, ends)
}

// Piece is a tile to put on a cell.
type Piece struct {
	At   image.Point
	Tile tile.Cell
}

// pieces lists the tiles for those cells of a line that fit, and for the existing cells whose appearance they change.
// Where cells that do not fit break the line, each stretch gets its own start and end.
func (t *LineTiles) pieces(g grid.Geometry, current func(image.Point) tile.Cell, before Network, line []Cell) (pieces []Piece) {
	after := before.after(line)
	refit := func(at image.Point) {
		if after(at).exists() {
			pieces = append(pieces, Piece{at, t.pieceFor(g, after, at, current(at), before(at).Way)})
		}
	}
	// When a line runs into the first cell of another, that cell keeps its piece, unless there is a JoinTile to show
	// the line coming in from the side.
	mergeInto := func(at, in image.Point) {
		switch out := after(at).Way; {
		case current(at) == tile.Empty || !before(at).exists() || before.isFed(at, out) || before(at).Splits || before(at).Tunnels:
			refit(at)
		case in != out && t.JoinTile != tile.None:
			pieces = append(pieces, Piece{at, piece(g, t.JoinTile, out, back(in))})
		}
	}
	beside := func(at image.Point) bool {
		return !slices.ContainsFunc(line, func(c Cell) bool { return c.Fits && c.Cell == at })
	}
	runsInto := func(i int) bool {
		return i > 0 && i < len(line) && line[i-1].Fits && line[i-1].Join != Merge && line[i].Fits && checkWay(wayTo(line[i-1].Cell, line[i].Cell)) == nil
	}
	for i, c := range line {
		switch {
		case !c.Fits:
		case c.Join == Merge && i > 0:
			mergeInto(c.Cell, wayTo(line[i-1].Cell, c.Cell))
		case c.Join == Merge: // The first cell is on an existing line, and keeps its piece.
		case c.Join == Split || c.Join == Under:
			refit(c.Cell)
		case c.Join == Continues:
			refit(c.Cell)
			for in, turns := c.Way, 0; turns < 4; in, turns = clockwise(in), turns+1 {
				if end := ahead(c.Cell, back(in)); !before(c.Cell).exists() && before(end).Way == in && beside(end) {
					refit(end)
				}
			}
		default:
			var in image.Point
			if runsInto(i) {
				in = wayTo(line[i-1].Cell, c.Cell)
			}
			pieces = append(pieces, Piece{c.Cell, t.simplePiece(g, in, c.Way, !runsInto(i+1) && c.Join != Feeds)})
		}
		switch next := ahead(c.Cell, c.Way); {
		case !c.Fits || i < len(line)-1 || !beside(next):
		case c.Join == Feeds:
			mergeInto(next, c.Way)
		case c.Join == Continues:
			refit(next)
		}
	}
	return pieces
}
