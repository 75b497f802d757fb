package paint

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/editor/paint/terrain"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// grounds are the terrains of the last map asked about.
type grounds struct {
	look *tilemap.Look
	all  []*terrain.Terrain
}

// Terrains lists what a map can be painted with.
func (p *Painter) Terrains(m *tilemap.Tilemap) []*terrain.Terrain {
	if look := m.Look(); look != p.grounds.look {
		p.grounds = grounds{look, terrain.All(look)}
	}
	return p.grounds.all
}

// Terrain is the name of the terrain in hand, or "" when the tools paint tiles.
func (p *Painter) Terrain() string { return p.terrain }

// SetTerrain paints with one of a map's terrains until a tile is picked. With "" it goes back to tiles.
func (p *Painter) SetTerrain(m *tilemap.Tilemap, name string) error {
	if name == "" {
		p.hold(p.picked)
		return nil
	}
	p.Suit(m)
	var names []string
	for _, t := range p.Terrains(m) {
		names = append(names, t.Name)
	}
	t := p.terrainNamed(m, name)
	if t == nil {
		return field.Unknown("terrain", name, names)
	}
	p.turn = tile.AsDrawn
	p.SetTile(t.Tile)
	p.terrain = t.Name
	return nil
}

func (p *Painter) terrainNamed(m *tilemap.Tilemap, name string) *terrain.Terrain {
	return field.Named(p.Terrains(m), name, func(t *terrain.Terrain) string { return t.Name })
}

// terrainFor is what the pointer paints, or nil if that is plain tiles or plain erasing.
func (p *Painter) terrainFor(at Pointer) *terrain.Terrain {
	if p.terrain == "" {
		return nil
	}
	t := p.terrainNamed(at.Map, p.terrain)
	if t != nil && at.Erase {
		return t.Eraser()
	}
	return t
}

// onCorners says whether the Brush paints the corners of cells.
func (p *Painter) onCorners(at Pointer) bool {
	t := p.terrainFor(at)
	return p.Corners && p.tool == Brush && t != nil && !t.ByEdges()
}

// toCorner goes from a cell's middle to its top left corner.
func toCorner(g grid.Geometry) fixed.Vec {
	return g.Center(grid.Stepped(g, image.Point{}, image.Pt(-1, -1))).Sub(g.Center(image.Point{})).Scale(fixed.Half)
}

// aligned moves a pointer that paints corners into the cell whose top left corner is nearest.
func (p *Painter) aligned(at Pointer) Pointer {
	if !at.cornered && p.onCorners(at) {
		at.At, at.cornered = at.At.Sub(toCorner(at.Map.Geometry())), true
	}
	return at
}

// terrainRole keeps all the pieces of a set on one layer: over the ground if they fade into nothing.
func terrainRole(m *tilemap.Tilemap, t *terrain.Terrain) role {
	if t.Eraser() != nil {
		return detail
	}
	return roleOf(m.Look(), t.Tile)
}

// terrainLayer is the layer that a terrain goes on, or nil if the Smart Brush has yet to add it.
func (p *Painter) terrainLayer(m *tilemap.Tilemap, t *terrain.Terrain) *tilemap.Tilemap {
	if p.smartOn(m) {
		return layerFor(m, terrainRole(m, t))
	}
	return m
}

// pieces lists the cells of a map's layer, which may be nil, that change when an area gets a terrain.
func (p *Painter) pieces(layer *tilemap.Tilemap, at Pointer, t *terrain.Terrain, area tile.Area) (tiles []placed) {
	cells, bounds, selected := new(tile.Grid), whole(at.Map).Bounds(), p.Selection(at.Map)
	if layer != nil {
		cells = layer.Cells()
	}
	if at.cornered {
		t = t.AtCorners()
	} else {
		bounds = bounds.Union(area.Bounds())
	}
	t.Paint(cells, at.Map.Geometry(), bounds, area, func(at image.Point, cell tile.Cell) {
		if selected == nil || tile.Has(selected, at) {
			tiles = append(tiles, placed{at, cell})
		}
	})
	return tiles
}

// spread paints a terrain over an area, with transitions round it.
func (p *Painter) spread(at Pointer, t *terrain.Terrain, area tile.Area) (err error) {
	layer := p.terrainLayer(at.Map, t)
	if p.smartOn(at.Map) && !at.Erase {
		layer, err = ready(at.Map, terrainRole(at.Map, t), area)
	}
	if layer == nil || err != nil {
		return err
	} else if layer.Locked {
		return CheckUnlocked(layer)
	}
	areas, order := map[tile.Cell]*cellSet{}, []tile.Cell(nil)
	for _, piece := range p.pieces(layer, at, t, area) {
		if areas[piece.cell] == nil {
			areas[piece.cell], order = setOf(), append(order, piece.cell)
		}
		if piece.at.In(image.Rectangle{Max: image.Pt(tile.MaxSide, tile.MaxSide)}) {
			areas[piece.cell].add(piece.at)
		}
	}
	for _, cell := range order {
		if err := layer.Paint(areas[cell], tile.Single(cell), image.Point{}); err != nil {
			return err
		}
	}
	return nil
}

// links are the pairs of cells that a stroke joins, going round the corner where it ran across one.
func links(g grid.Geometry, cells []image.Point) (pairs [][]image.Point) {
	for i := 1; i < len(cells); i++ {
		from, to := cells[i-1], cells[i]
		if step := grid.Step(g, from, to); step.X != 0 && step.Y != 0 {
			corner := grid.Stepped(g, from, image.Pt(step.X, 0))
			pairs, from = append(pairs, []image.Point{from, corner}), corner
		}
		pairs = append(pairs, []image.Point{from, to})
	}
	return pairs
}
