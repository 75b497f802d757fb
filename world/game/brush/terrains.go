package brush

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/brush/terrain"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// terrainCache remembers the terrains of the last map that was asked about.
type terrainCache struct {
	look *display.Appearance
	all  []*terrain.Terrain
}

// Terrains lists what a map can be painted with.
func (b *Brush) Terrains(m *tilemap.Tilemap) []*terrain.Terrain {
	if look := m.Appearance(); look != b.terrains.look {
		b.terrains = terrainCache{look, terrain.All(look)}
	}
	return b.terrains.all
}

// Terrain is the name of the terrain that the brush paints, or "" if it paints tiles.
func (b *Brush) Terrain() string { return b.terrain }

// SetTerrain paints with one of a map's terrains until a tile is picked. With "" it goes back to tiles.
func (b *Brush) SetTerrain(m *tilemap.Tilemap, name string) error {
	if name == "" {
		b.setPicked(b.picked)
		return nil
	}
	b.FitTo(m)
	var names []string
	for _, t := range b.Terrains(m) {
		names = append(names, t.Name)
	}
	t := b.terrainNamed(m, name)
	if t == nil {
		return field.Unknown("terrain", name, names)
	}
	b.turn = tile.AsDrawn
	b.SetTile(t.Tile)
	b.terrain = t.Name
	return nil
}

func (b *Brush) terrainNamed(m *tilemap.Tilemap, name string) *terrain.Terrain {
	return field.Named(b.Terrains(m), name, func(t *terrain.Terrain) string { return t.Name })
}

// terrainFor returns the terrain that the pointer paints or erases with, or nil for plain tiles and plain erasing.
func (b *Brush) terrainFor(at Pointer) *terrain.Terrain {
	if b.terrain == "" {
		return nil
	}
	t := b.terrainNamed(at.Map, b.terrain)
	if t != nil && at.Erase {
		return t.Eraser()
	}
	return t
}

// onCorners says whether a stroke paints a terrain on the corners of cells.
func (b *Brush) onCorners(at Pointer) bool {
	t := b.terrainFor(at)
	return b.Corners && t != nil && !t.ByEdges()
}

// toCorner is the distance from a cell's middle to its top left corner.
func toCorner(g grid.Geometry) fixed.Vec {
	return g.Center(grid.Stepped(g, image.Point{}, image.Pt(-1, -1))).Sub(g.Center(image.Point{})).Scale(fixed.Half)
}

// Aligned adjusts a stroke's pointer for the Corners setting: it moves into the cell whose top left corner is nearest.
func (b *Brush) Aligned(at Pointer) Pointer {
	if !at.onCorner && b.onCorners(at) {
		at.At, at.onCorner = at.At.Sub(toCorner(at.Map.Geometry())), true
	}
	return at
}

// terrainRole gives all of a terrain's pieces one role. A terrain whose edges fade to nothing goes over the ground.
func terrainRole(m *tilemap.Tilemap, t *terrain.Terrain) role {
	if t.Eraser() != nil {
		return detail
	}
	return roleOf(m.Appearance(), t.Tile)
}

// terrainLayer is the layer that a terrain goes on, or nil if the Smart Brush has yet to add it.
func (b *Brush) terrainLayer(m *tilemap.Tilemap, t *terrain.Terrain) *tilemap.Tilemap {
	if b.smartOn(m) {
		return layerFor(m, terrainRole(m, t))
	}
	return m
}

// terrainPieces lists the tiles that change on a layer when an area is painted with a terrain. The layer is nil if the
// Smart Brush has yet to add it.
func (b *Brush) terrainPieces(layer *tilemap.Tilemap, at Pointer, t *terrain.Terrain, area tile.Area) (tiles []placedTile) {
	cells, bounds, selected := new(tile.Grid), Whole(at.Map).Bounds(), b.Selected(at.Map)
	if layer != nil {
		cells = layer.Cells()
	}
	if at.onCorner {
		t = t.AtCorners()
	} else {
		bounds = bounds.Union(area.Bounds())
	}
	t.Paint(cells, at.Map.Geometry(), bounds, area, func(at image.Point, cell tile.Cell) {
		if selected == nil || tile.Has(selected, at) {
			tiles = append(tiles, placedTile{at, cell})
		}
	})
	return tiles
}

// paintTerrain paints a terrain over an area, with transitions to the terrains round it.
func (b *Brush) paintTerrain(at Pointer, t *terrain.Terrain, area tile.Area) (err error) {
	layer := b.terrainLayer(at.Map, t)
	if b.smartOn(at.Map) && !at.Erase {
		layer, err = prepareLayer(at.Map, terrainRole(at.Map, t), area)
	}
	if layer == nil || err != nil {
		return err
	} else if layer.Locked {
		return CheckUnlocked(layer)
	}
	areas, order := map[tile.Cell]*cellSet{}, []tile.Cell(nil)
	for _, piece := range b.terrainPieces(layer, at, t, area) {
		if areas[piece.cell] == nil {
			areas[piece.cell] = setOf()
			order = append(order, piece.cell)
		}
		if piece.at.In(image.Rectangle{Max: image.Pt(tile.MaxSide, tile.MaxSide)}) {
			areas[piece.cell].add(piece.at)
		}
	}
	for _, cell := range order {
		if err := layer.Writer().Paint(areas[cell], tile.Single(cell), image.Point{}); err != nil {
			return err
		}
	}
	return nil
}
