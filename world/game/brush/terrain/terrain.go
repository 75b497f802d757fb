// Package terrain chooses the tiles that make painted terrains meet, as Tiled's Wang sets do. [All] lists a map's
// terrains, and [Terrain.Paint] works out the tiles that change when an area is painted with one.
package terrain

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// marks says which terrain is at each of a tile's eight places: its top edge, its top right corner, and so on
// clockwise. 0 is no terrain.
type marks [8]uint8

// maxTerrains is as many as a set in Tiled may have.
const maxTerrains = 254

// Terrain is one ground that a map can be painted with.
type Terrain struct {
	// Name is unique on its map.
	Name  string
	Color string
	// Tile is the tile that shows the most of this terrain.
	Tile int

	set  *wangSet
	mark uint8
	// corners makes Paint paint only the top left corner of each cell.
	corners bool
}

// wangSet is a set of terrains that can meet each other, with the tiles that show them.
type wangSet struct {
	kind   art.TerrainKind
	places []int // These are the edges, the corners or both, as indexes into marks.
	// of has each tile's marks, by tile number.
	of     map[int]marks
	groups []*tileGroup
	// open is true if some tiles have a place with no terrain, so that a terrain can end at an empty cell.
	open bool
	// distance is the least number of transitions between each two terrains.
	distance [][]int
	// reach is how many cells out from the painted area the transitions may go.
	reach int
	// best caches the results of match.
	best map[wantedMarks]*tileGroup
}

// tileGroup is the tiles that have the same marks, any of which will do for a cell.
type tileGroup struct {
	marks   marks
	cells   []tile.Cell
	weights []float64 // These are running totals, for a binary search.
}

// All lists the terrains of a map's tilesets that have any piece.
func All(look *display.Appearance) (all []*Terrain) {
	taken := map[string]bool{}
	for _, tiles := range look.Tilesets {
		if tiles.Sheet == nil {
			continue
		}
		for _, described := range tiles.Sheet.Tileset.Terrains {
			s := newSet(tiles, described)
			for i, one := range described.Terrains[:min(len(described.Terrains), maxTerrains)] {
				t := &Terrain{Color: one.Color, set: s, mark: uint8(i + 1)}
				t.Tile = s.fullest(t.mark)
				if t.Tile == tile.None {
					continue
				}
				name := cmp.Or(one.Name, fmt.Sprint("Terrain ", i+1))
				t.Name = name
				for n := 2; taken[t.Name]; n++ {
					t.Name = fmt.Sprint(name, " ", n)
				}
				taken[t.Name] = true
				all = append(all, t)
			}
		}
	}
	return all
}

func newSet(tiles tilesets.Tileset, described art.TerrainSet) *wangSet {
	s := &wangSet{kind: described.Kind, of: map[int]marks{}, best: map[wantedMarks]*tileGroup{}}
	for place := range grid.Neighbors {
		if corner := place%2 == 1; s.kind == art.Mixed || corner == (s.kind == art.Corners) {
			s.places = append(s.places, place)
		}
	}
	count, groups := min(len(described.Terrains), maxTerrains), map[marks]*tileGroup{}
	add := func(cell tile.Cell, m marks) {
		if groups[m] == nil {
			groups[m] = &tileGroup{marks: m}
			s.groups = append(s.groups, groups[m])
		}
		weight := 1.0
		if given := tiles.Sheet.Tileset.Tiles[cell.Tile()-tiles.First].Weight; given != nil {
			weight = max(*given, 0)
		}
		groups[m].add(cell, weight)
	}
	for _, piece := range slices.Sorted(maps.Keys(described.Marks)) {
		var m marks
		for _, place := range s.places {
			if mark := described.Marks[piece][place]; mark > 0 && mark <= count {
				m[place] = uint8(mark)
			}
		}
		number := tiles.First + piece
		if m == (marks{}) || !tiles.Has(number) || number >= tile.Count {
			continue
		}
		add(tile.Of(number, tile.AsDrawn), m)
		s.of[number] = m
		s.open = s.open || slices.ContainsFunc(s.places, func(place int) bool { return m[place] == 0 })
	}
	allowed := tiles.Sheet.Tileset.Transformations
	for _, number := range slices.Sorted(maps.Keys(s.of)) {
		for _, turn := range allowed.Turns() {
			cell := tile.Of(number, turn)
			m := s.marksOf(cell)
			if fits := groups[m]; fits == nil || !allowed.PreferAsDrawn || fits.cells[0].Turn() != tile.AsDrawn {
				add(cell, m)
			}
		}
	}
	if s.open {
		s.groups = append(s.groups, &tileGroup{cells: []tile.Cell{tile.Empty}, weights: []float64{1}})
	}
	s.measure(count + 1)
	return s
}

func (g *tileGroup) add(cell tile.Cell, weight float64) {
	if len(g.weights) > 0 {
		weight += g.weights[len(g.weights)-1]
	}
	g.cells, g.weights = append(g.cells, cell), append(g.weights, weight)
}

// pick chooses one of the tiles by weight. The choice depends only on the cell, so the preview and the result agree.
func (g *tileGroup) pick(cell image.Point) tile.Cell {
	const bits = 20
	mixed := uint64(cell.X)*0x9E3779B97F4A7C15 ^ uint64(cell.Y)*0xC2B2AE3D27D4EB4F
	mixed = (mixed ^ mixed>>31) * 0xBF58476D1CE4E5B9
	i, _ := slices.BinarySearch(g.weights, float64(mixed>>(64-bits)+1)/(1<<bits)*g.weights[len(g.weights)-1])
	return g.cells[i]
}

// measure finds the shortest chain of transitions between every two terrains.
func (s *wangSet) measure(count int) {
	for from := range count {
		s.distance = append(s.distance, slices.Repeat([]int{count}, count))
		s.distance[from][from] = 0
	}
	for _, g := range s.groups {
		for _, a := range s.places {
			for _, b := range s.places {
				if from, to := g.marks[a], g.marks[b]; from != to {
					s.distance[from][to] = 1
				}
			}
		}
	}
	for via := range count {
		for _, row := range s.distance {
			for to := range row {
				row[to] = min(row[to], row[via]+s.distance[via][to])
			}
		}
	}
	for _, steps := range slices.Concat(s.distance...) {
		if steps < count { // Other terrains never meet.
			// Each transition takes a cell, and another where the set has no piece for three terrains or two opposite corners.
			s.reach = max(s.reach, 2*steps+1)
		}
	}
}

// fullest returns the tile with the most marks of a terrain, or tile.None.
func (s *wangSet) fullest(mark uint8) int {
	number, most := tile.None, 0
	for _, g := range s.groups {
		count := 0
		for _, other := range g.marks {
			if other == mark {
				count++
			}
		}
		if count > most {
			number, most = g.pick(image.Point{}).Tile(), count
		}
	}
	return number
}

// marksOf returns the marks of a cell's tile after its turn.
func (s *wangSet) marksOf(cell tile.Cell) (turned marks) {
	drawn, turn := s.of[cell.Tile()], cell.Turn()
	if turn == tile.AsDrawn {
		return drawn
	}
	for place, way := range grid.Neighbors {
		to := turn.Apply(image.Pt(way.X, -way.Y))
		turned[slices.Index(grid.Neighbors[:], image.Pt(to.X, -to.Y))] = drawn[place]
	}
	return turned
}

// Eraser returns a terrain that removes this one and mends the edges that are left, or nil if the set has no tiles for
// such edges.
func (t *Terrain) Eraser() *Terrain {
	if !t.set.open {
		return nil
	}
	return &Terrain{set: t.set}
}

// AtCorners is the terrain that paints only the top left corner of each cell, which three more cells share.
func (t *Terrain) AtCorners() *Terrain {
	corners := *t
	corners.corners = true
	return &corners
}

// ByEdges says whether the terrain runs from cell to cell, as a road does.
func (t *Terrain) ByEdges() bool { return t.set.kind == art.Edges }

// MergeEquivalent returns a copy of a grid in which all tiles with the same marks are the same tile, so that a flood
// fill spreads over them all.
func (t *Terrain) MergeEquivalent(cells *tile.Grid) *tile.Grid {
	representative := new([1 << 16]tile.Cell)
	for _, g := range t.set.groups {
		for _, cell := range g.cells {
			if cell.Turn() == tile.AsDrawn {
				representative[cell.Tile()+1] = g.cells[0]
			}
		}
	}
	alike, row := tile.NewGrid(cells.Size()), make([]tile.Cell, cells.Size().X)
	for y := range cells.Size().Y {
		cells.ReadRow(y, row)
		for x, cell := range row {
			row[x] = cmp.Or(representative[cell.Tile()+1], cell)
		}
		alike.Write(image.Pt(0, y), row)
	}
	return alike
}
