package tiles_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/tiles"
)

// layer is a tiles.Layer in memory. Cells that were never set are Transparent.
type layer struct {
	cells map[image.Point]tiles.ShapeID
	edits []image.Point
}

func (l *layer) set(cell image.Point, id tiles.ShapeID) {
	if l.cells == nil {
		l.cells = map[image.Point]tiles.ShapeID{}
	}
	l.cells[cell] = id
	l.edits = append(l.edits, cell)
}

func (l *layer) at(cell image.Point) tiles.ShapeID {
	if id, isSet := l.cells[cell]; isSet {
		return id
	}
	return tiles.Transparent
}

func (l *layer) Version() uint64                       { return uint64(len(l.edits)) }
func (l *layer) Joins(cell, neighbor image.Point) bool { return l.at(cell) == l.at(neighbor) }

func (l *layer) ChangedSince(version uint64, cells image.Rectangle) (changed image.Rectangle) {
	for _, cell := range l.edits[version:] {
		changed = changed.Union(grid.One(cell).Intersect(cells))
	}
	return changed
}

func (l *layer) ReadShapes(start image.Point, into []tiles.ShapeID) {
	for i := range into {
		into[i] = l.at(start.Add(image.Pt(i, 0)))
	}
}

var unit = fixed.V(1, 1)

// quarters draws which sixteenths of a square cell are covered, with a word for each row.
func quarters(g *tiles.Grid, cell image.Point) string {
	var rows []string
	for y := range 4 {
		row := []byte("....")
		for x := range row {
			if g.Covers(g.Geometry.PointAt(fixed.V(float64(cell.X)+(float64(x)+.5)/4, float64(cell.Y)+(float64(y)+.4)/4))) {
				row[x] = '#'
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func TestTheShapeOfTheMiddleCell(t *testing.T) {
	shapes := tiles.NewShapeSet(grid.Square(unit))
	overhanging := []fixed.Vec{fixed.V(0, -.5), fixed.V(1, -.5), fixed.V(1, 0), fixed.V(.1, 0)}
	shapes.AllowOverhang(overhanging, true)
	ids := map[rune]tiles.ShapeID{
		'.': tiles.Open, '#': tiles.Solid, '-': tiles.OneWay, 'H': tiles.Ladder, 'W': tiles.JoinedWall, 'F': tiles.JoinedFence,
		'/': shapes.AddSlope(fixed.V(1, -1)), '7': shapes.AddSlope(fixed.V(1, 1)),
		'>': shapes.AddOutlines(tiles.Shape{Outlines: [][]fixed.Vec{overhanging}}),
	}
	for _, c := range []struct {
		name, rows, want string
		wall             bool
	}{
		{"solid", "... .#. ...", "#### #### #### ####", true},
		{"one-way", "... .-. ...", ".... .... .... ....", false},
		{"a ladder", "... .H. ...", ".... .... .... ....", false},
		{"a slope", "... ./. ...", ".... ...# ..## .###", true},
		{"a slope that hangs", "... .7. ...", "#### #### #### ####", true},
		{"a lone wall", "... .W. ...", "#### #..# #..# ####", false},
		{"an inner corner of a wall", "WW. WWW WWW", "...# .... .... ....", false},
		{"a run of fence", "... FFF ...", "#### #### #### ####", true},
		{"the end of a fence", "... FF. ...", ".##. .##. .##. .##.", true},
		{"the corner of a fence", "... FF. .F.", "###. ###. ###. ###.", true},
		{"a neighbour's overhang", "... >.. ...", ".... .... ##.. ##..", false},
	} {
		l, middle := new(layer), image.Pt(1, 1)
		for y, row := range strings.Fields(c.rows) {
			for x, letter := range row {
				l.set(image.Pt(x, y), ids[letter])
			}
		}
		g := tiles.NewGrid(tiles.GridDef{Shapes: shapes, Size: image.Pt(3, 3), Layers: []tiles.Layer{l}, Joins: true})
		if got := quarters(g, middle); got != c.want || g.At(middle).Wall != c.wall {
			t.Errorf("%s: got %s and Wall %v, want %s and %v", c.name, got, g.At(middle).Wall, c.want, c.wall)
		}
	}
}

func TestFilters(t *testing.T) {
	walls := []string{"walls"}
	for _, c := range []struct {
		filter  tiles.Filter
		ignores []string
		want    bool
	}{
		{tiles.Filter{}, nil, true},
		{tiles.Filter{Only: walls}, nil, true},
		{tiles.Filter{Only: []string{"Doors"}}, nil, false},
		{tiles.Filter{Only: walls, Ignore: walls}, nil, false},
		{tiles.Filter{Layer: "Ghost"}, []string{"ghost"}, false},
		{tiles.Filter{Layer: "Hero"}, []string{"ghost"}, true},
	} {
		if got := c.filter.Meets("Walls", c.ignores); got != c.want {
			t.Errorf("%+v against Walls that ignore %v: got %v", c.filter, c.ignores, got)
		}
	}
}

// stack is a grid with its layers, and the cell of the map on which it lies.
type stack struct {
	tiles.Overlay
	layers [2]layer
}

// topShape is the oracle: it looks a cell up layer by layer, with no chunks and no caches.
func (s *stack) topShape(cell image.Point) tiles.ShapeID {
	for i := range s.layers {
		if id := s.layers[i].at(cell); id != tiles.Transparent && cell.In(image.Rectangle{Max: s.Grid.Size}) {
			return id
		}
	}
	return tiles.Open
}

func TestEditedGridsAgreeWithANaiveLookup(t *testing.T) {
	size, r := image.Pt(45, 40), rand.New(rand.NewPCG(1, 2))
	choices := []tiles.ShapeID{tiles.Open, tiles.Solid, tiles.Solid, tiles.OneWay, tiles.Ladder, tiles.Transparent, tiles.JoinedWall}
	anyCell := func() image.Point { return image.Pt(22+r.IntN(22), 24+r.IntN(16)) } // Round a corner where chunks meet.
	for _, geometry := range []grid.Geometry{grid.Square(unit), grid.Isometric(fixed.V(1, .5)), grid.Staggered(grid.Stagger{Size: unit, Side: fixed.Half})} {
		shapes := tiles.NewShapeSet(geometry)
		var stacks [2]stack
		for i := range stacks {
			s := &stacks[i]
			s.Grid = tiles.NewGrid(tiles.GridDef{Shapes: shapes, Size: size, Layers: []tiles.Layer{&s.layers[0], &s.layers[1]}, Joins: true})
		}
		var blocking tiles.Blocking
		var paths tiles.Paths
		for round := range 60 {
			for range 12 {
				stacks[r.IntN(2)].layers[r.IntN(2)].set(anyCell(), choices[r.IntN(len(choices))])
			}
			if round%7 == 0 {
				stacks[1].Offset = image.Pt(r.IntN(21)-10, r.IntN(21)-10)
			}
			first, origin := &stacks[0], fixed.V(r.Float64()*9, r.Float64()*9)
			first.Grid.Update(origin)
			stacks[1].Grid.Update(origin)
			blocking.Update(size, []tiles.Overlay{first.Overlay, stacks[1].Overlay})
			obstacle, obstacles := anyCell(), tiles.Obstacles{}
			obstacles.Add(obstacle)
			pathGrid, fresh := paths.Grid(geometry, &blocking, obstacles), tiles.NewGrid(first.Grid.GridDef)
			for y := -1; y <= size.Y; y++ {
				for x := -1; x <= size.X; x++ {
					cell := image.Pt(x, y)
					id, center := first.topShape(cell), geometry.Center(cell).Add(origin)
					blocked := !cell.In(image.Rectangle{Max: size}) || id == tiles.Solid || stacks[1].topShape(cell.Sub(stacks[1].Offset)) == tiles.Solid
					found := false
					for _, placed := range first.Grid.Near(fixed.Box{Min: center, Max: center}, nil) {
						found = found || placed.Cell == cell && placed.Center == center
					}
					for name, agrees := range map[string]bool{
						"At":       first.Grid.At(cell) == fresh.At(cell) && first.Grid.At(cell).Ladder == (id == tiles.Ladder),
						"Covers":   first.Grid.Covers(center) == (id == tiles.Solid),
						"Near":     id == tiles.JoinedWall || found == (id != tiles.Open),
						"Blocking": blocking.Blocked(cell) == blocked,
						"Paths":    pathGrid.Open(cell) == (!blocked && cell != obstacle),
					} {
						if !agrees {
							t.Fatalf("%T, round %d: %s is wrong at %v", geometry, round, name, cell)
						}
					}
				}
			}
		}
	}
}
