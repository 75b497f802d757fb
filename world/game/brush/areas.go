package brush

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/tile"
)

// cellSet is a tile.Area that is built up cell by cell. Each word holds 32 cells of a row as bits.
type cellSet struct {
	bounds image.Rectangle
	words  map[image.Point]uint32
}

func setOf(cells ...image.Point) *cellSet {
	s := &cellSet{words: map[image.Point]uint32{}}
	for _, cell := range cells {
		s.add(cell)
	}
	return s
}

func (s *cellSet) add(cell image.Point) {
	s.bounds = s.bounds.Union(grid.One(cell))
	s.words[image.Pt(cell.X>>5, cell.Y)] |= 1 << (cell.X & 31)
}

// addSet adds the cells of another set, moved by some columns and rows.
func (s *cellSet) addSet(other *cellSet, by image.Point) {
	s.bounds = s.bounds.Union(other.bounds.Add(by))
	for key, word := range other.words {
		key, wide := key.Add(image.Pt(by.X>>5, by.Y)), uint64(word)<<(by.X&31)
		s.words[key] |= uint32(wide)
		if wide>>32 != 0 {
			s.words[key.Add(image.Pt(1, 0))] |= uint32(wide >> 32)
		}
	}
}

// mapped returns the set of cells that a function gives for this set's cells.
func (s *cellSet) mapped(to func(image.Point) image.Point) *cellSet {
	moved := setOf()
	for key, word := range s.words {
		for ; word != 0; word &= word - 1 {
			moved.add(to(image.Pt(key.X<<5+bits.TrailingZeros32(word), key.Y)))
		}
	}
	return moved
}

func (s *cellSet) Bounds() image.Rectangle { return s.bounds }

func (s *cellSet) Bits(start image.Point) uint32 {
	word := func(x int) uint64 { return uint64(s.words[image.Pt(x, start.Y)]) }
	return uint32((word(start.X>>5+1)<<32 | word(start.X>>5)) >> (start.X & 31))
}

// Phase reduces a cell to the smallest cell that lies the same way on the grid. On staggered and hexagonal grids it
// tells the shifted rows or columns from the others. On other grids it is always (0, 0).
func Phase(g grid.Geometry, cell image.Point) image.Point {
	return cell.Mod(image.Rectangle{Max: g.Period()})
}

// footprintCache remembers which cells a brush of some size and shape covers, for each Phase of its center.
type footprintCache struct {
	geometry grid.Geometry
	size     int
	round    bool
	cells    map[image.Point]*cellSet
}

// CellsUnder returns the cells that the brush covers as its center goes along a path.
func (b *Brush) CellsUnder(path []image.Point) tile.Area {
	if b.size() == 1 && len(path) == 1 {
		return tile.Box(grid.One(path[0]))
	}
	if t := &b.footprint; t.geometry != b.geometry || t.size != b.size() || t.round != b.Round {
		*t = footprintCache{b.geometry, b.size(), b.Round, map[image.Point]*cellSet{}}
	}
	area := setOf()
	for _, cell := range path {
		first := Phase(b.geometry, cell)
		if b.footprint.cells[first] == nil {
			b.footprint.cells[first] = b.footprint.around(first)
		}
		area.addSet(b.footprint.cells[first], cell.Sub(first))
	}
	return area
}

func (b *Brush) size() int { return min(max(b.Size, 1), MaxSize) }

// around returns the square or disc of cells round a middle cell. On hexagons the square is counted in columns and
// rows.
func (t *footprintCache) around(middle image.Point) *cellSet {
	// On hexagons, one of the two diagonal steps leads to a neighbor. skew is 1 or -1 to say which, and 0 on other
	// grids.
	cells, skew := setOf(), 0
	for _, way := range grid.Ways(t.geometry, false) {
		skew += way.Step.X * way.Step.Y
	}
	skew /= -2
	// The center is measured in sixths of a step. A brush of even size is centered on a corner.
	var centre image.Point
	if t.size%2 == 0 {
		centre = map[int]image.Point{0: {3, 3}, 1: {2, 2}, -1: {2, -2}}[skew]
	}
	limit := max(9*t.size*t.size-10, 0) // Just under the radius squared, so that a size of 3 has no corners.
	square := image.Rect(0, 0, t.size, t.size).Sub(image.Pt((t.size-1)/2, (t.size-1)/2))
	for step := range tile.Each(tile.Box(image.Rect(-t.size, -t.size, t.size+1, t.size+1))) {
		out := step.Mul(6).Sub(centre)
		switch {
		case t.round && out.X*out.X+out.Y*out.Y+skew*out.X*out.Y <= limit, !t.round && skew == 0 && step.In(square):
			cells.add(grid.Stepped(t.geometry, middle, step))
		case !t.round && step.In(square):
			cells.add(middle.Add(step))
		}
	}
	return cells
}

// shapeArea returns the cells of a box or of the ellipse in it. With Outline it returns only a band along the edge.
func (b *Brush) shapeArea(box image.Rectangle, ellipse bool) tile.Area {
	within := func(inset int) tile.Area {
		if 2*inset >= min(box.Dx(), box.Dy()) {
			return tile.Box{}
		} else if ellipse {
			return ellipseIn(b.geometry, box.Inset(inset))
		}
		return tile.Box(box.Inset(inset))
	}
	area := within(0)
	if !b.Outline {
		return area
	}
	hole := Interior(b.geometry, area)
	if b.size() > 1 {
		hole = tile.Intersect(within(b.size()), hole)
	}
	return tile.Subtract(area, hole)
}

// ellipseIn returns the ellipse that touches a box's four sides. It allows for shifted rows or columns.
func ellipseIn(g grid.Geometry, box image.Rectangle) tile.Area {
	// skew is how far a cell lies, in columns and rows, from where it would with no shift.
	middle := box.Min.Add(box.Max).Sub(image.Pt(1, 1))
	skew := func(cell image.Point) (x, y float64) {
		right, up := g.Center(Phase(g, cell)).Sub(g.Center(Phase(g, middle.Div(2)))).Floats()
		width, height := g.CellSize().Floats()
		return right / width * float64(g.Period().Y-1), -up / height * float64(g.Period().X-1)
	}
	// The radii are a little short of the box, so that small ellipses come out round.
	across, down := float64(box.Dx())/2-.25, float64(box.Dy())/2-.25
	runs := make([][2]image.Rectangle, box.Dy()) // By row, for even and odd columns.
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for odd := range 2 {
			skewX, skewY := skew(image.Pt(odd, y))
			off, half := math.Abs(float64(y)+skewY-float64(middle.Y)/2), max(across, .5)
			if off > down+.25 || off > down && box.Dy() > 1 {
				continue
			} else if off > .5 {
				half = max(across*math.Sqrt(1-off*off/(down*down)), .5)
			}
			centre := float64(middle.X)/2 - skewX
			const slack = 1e-3 // A cell's middle is rounded.
			runs[y-box.Min.Y][odd] = image.Rectangle{Min: image.Pt(int(math.Ceil(centre-half-slack)), y), Max: image.Pt(int(math.Floor(centre+half+slack))+1, y+1)}
		}
	}
	return tile.AreaOf(box, func(start image.Point) uint32 {
		row, even := &runs[start.Y-box.Min.Y], uint32(0x55555555)<<(start.X&1)
		return tile.Inside(row[0], start)&even | tile.Inside(row[1], start)&^even
	})
}

// Interior returns the cells of an area whose neighbors are all in the area too.
func Interior(g grid.Geometry, area tile.Area) tile.Area {
	area = tile.Clipped(area)
	columns := g.Period().X
	var sides [2][2][]image.Point
	for cell := range tile.Each(tile.Box(image.Rect(0, 0, 2, 2))) {
		sides[cell.Y][cell.X] = slices.Clone(g.Sides(cell))
	}
	return tile.AreaOf(area.Bounds(), func(start image.Point) (all uint32) {
		own := area.Bits(start)
		for x := range columns {
			row := own
			if columns == 2 {
				row &= 0x55555555 << x
			}
			for _, side := range sides[start.Y&1][(start.X+x)&1] {
				if row != 0 {
					row &= area.Bits(start.Add(side))
				}
			}
			all |= row
		}
		return all
	})
}
