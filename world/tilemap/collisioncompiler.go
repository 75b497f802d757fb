package tilemap

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"tilewright/physics/tiles"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

var collisionCaches = scene.NewCache[collisionCache]()

// collisionCache holds the compiled collision of all the maps in a scene.
type collisionCache struct {
	compilers map[*Tilemap]*collisionCompiler
	// lastMap and lastCompiler repeat the last lookup in compilers, since point checks come in long runs.
	lastMap      *Tilemap
	lastCompiler *collisionCompiler
	// walls is the result of AllWalls at wallsVersion.
	walls        []*Walls
	wallsVersion sceneVersion
}

// sceneVersion differs after any change to a scene or its art.
type sceneVersion struct{ version, structure, art uint64 }

func sceneVersionOf(s *scene.Scene) sceneVersion {
	return sceneVersion{s.Version(), s.Structure(), s.Art.Version()}
}

// collisionCompiler turns one map and its layers into collision grids, and keeps the grids up to date.
type collisionCompiler struct {
	// root is the map, and guide is the map whose settings decide its cells' size and shape.
	root, guide *Tilemap
	version     sceneVersion
	layers      []*Tilemap
	// settings holds copies of the layers, and then of the guide, from when the grids were last chosen.
	settings      []Tilemap
	size          image.Point
	shapes        *tileShapes
	walls, shores []*Walls
	// cliffs is the one of walls that holds the cliffs of raised ground, or nil.
	cliffs    *Walls
	blockings []*filteredBlocking
	// paths serves FindPath.
	paths tiles.Paths
}

// filteredBlocking is the blocked cells for one filter.
type filteredBlocking struct {
	tiles.Blocking
	filter  Filter
	version sceneVersion
	// overlays is kept for its memory.
	overlays []tiles.Overlay
}

// compilerOf gives the compiler of a map, or of the map that a layer belongs to, brought up to date.
func compilerOf(m *Tilemap) *collisionCompiler {
	cache, now := collisionCaches.Of(m.Scene()), sceneVersionOf(m.Scene())
	if cache.lastMap == m && cache.lastCompiler.version == now {
		return cache.lastCompiler
	}
	root := m.Map()
	c := cache.compilers[root]
	if c == nil {
		c = cache.add(root)
	}
	cache.lastMap, cache.lastCompiler = m, c
	if c.version != now {
		if c.version.structure != now.structure || c.version.art != now.art || c.settingsChanged() {
			c.chooseGrids()
		}
		c.version = now
		c.updateGrids()
	}
	return c
}

// add makes a compiler for a map. Each time that the number of compilers has doubled, it drops those of destroyed maps.
func (cache *collisionCache) add(root *Tilemap) *collisionCompiler {
	if count := len(cache.compilers); count == 0 {
		cache.compilers = map[*Tilemap]*collisionCompiler{}
	} else if count&(count-1) == 0 {
		maps.DeleteFunc(cache.compilers, func(m *Tilemap, _ *collisionCompiler) bool { return !m.Entity().Alive() })
	}
	cache.compilers[root] = &collisionCompiler{root: root}
	return cache.compilers[root]
}

// settingsChanged says whether anything that collision depends on has changed, other than cells
// and positions. It runs in every step, so it allocates nothing.
func (c *collisionCompiler) settingsChanged() bool {
	var size image.Point
	for i, layer := range c.layers {
		if !sameCollisionSettings(layer, &c.settings[i]) {
			return true
		}
		size = image.Pt(max(size.X, layer.cells.Size().X), max(size.Y, layer.cells.Size().Y))
	}
	for _, set := range c.shapes.appearance.Tilesets {
		if set.Sheet != nil && !set.Sheet.Current() {
			return true
		}
	}
	return size != c.size || c.root.guide() != c.guide ||
		c.guide != c.root && !sameCollisionSettings(c.guide, &c.settings[len(c.layers)])
}

// sameCollisionSettings compares the fields of a Tilemap that collision depends on.
// TestEverySettingThatAffectsCollisionIsCompared fails if one is left out.
func sameCollisionSettings(a, b *Tilemap) bool {
	sameTilesets := a.Image == b.Image && a.Columns == b.Columns && a.Rows == b.Rows &&
		slices.Equal(a.MoreTilesets, b.MoreTilesets) && len(a.PlaceholderColors) == len(b.PlaceholderColors) &&
		slices.Equal(a.AutoTiles, b.AutoTiles) && slices.Equal(a.AnimatedTiles, b.AnimatedTiles)
	sameGrid := a.Shape == b.Shape && a.TileSize == b.TileSize && a.TileHeight == b.TileHeight && a.CellPixels == b.CellPixels &&
		a.StaggerAxis == b.StaggerAxis && a.StaggerIndex == b.StaggerIndex && a.HexSide == b.HexSide && a.Skew == b.Skew
	sameLayer := a.cells == b.cells && a.LayerType == b.LayerType && a.Order == b.Order && a.Solid == b.Solid &&
		a.Layer == b.Layer && slices.Equal(a.IgnoreLayers, b.IgnoreLayers)
	sameCliffs := a.Heights.Same(b.Heights.Table) && a.MaxStep == b.MaxStep
	return sameTilesets && sameGrid && sameCliffs && sameLayer && sameTileRules(a, b)
}

// chooseGrids decides which grids the map has. It keeps each grid whose source is the same as before.
func (c *collisionCompiler) chooseGrids() {
	m := c.root
	c.layers, c.guide, c.size = m.Layers(), m.guide(), m.Size()
	c.settings = c.settings[:0]
	for _, layer := range c.layers {
		c.settings = append(c.settings, *layer)
	}
	c.settings = append(c.settings, *c.guide)
	before := c.walls
	if c.shapes == nil || !c.shapes.matches(m) {
		c.shapes = newTileShapes(m)
	}
	c.walls = nil
	add := func(owner *Tilemap, source wallSource) {
		var walls *Walls
		if i := slices.IndexFunc(before, func(w *Walls) bool { return w.Owner == owner && c.reusable(w, source) }); i >= 0 {
			walls = before[i]
		} else {
			walls = c.newWalls(owner, source)
		}
		walls.SetPhysicsLayer(owner.Layer, owner.IgnoreLayers)
		c.walls = append(c.walls, walls)
	}
	ground := wallSource{cells: c.groundCells()}
	if m.Collision == ByTileset && len(ground.cells) > 0 {
		add(m, ground)
	}
	// Ladders and imported shapes count even on a layer that is not solid.
	everyLayer := len(m.LadderTiles) > 0 || len(c.shapes.imported) > 0
	for _, layer := range c.layers {
		if m.Collision == BySolid && layer.Entity().Active() && (layer.Solid || everyLayer) {
			add(layer, wallSource{cells: []*tile.Grid{layer.cells}, solid: layer.Solid})
		}
	}
	if cliffs := c.cliffWalls(); cliffs != nil {
		cliffs.SetPhysicsLayer(m.Layer, m.IgnoreLayers)
		c.walls = append(c.walls, cliffs)
	}
	c.shores = slices.DeleteFunc(c.shores, func(w *Walls) bool { return !c.reusable(w, ground) })
}

// wallSource is the cells that a collision grid is read from.
type wallSource struct {
	// cells are the layers' cells, top layer first.
	cells []*tile.Grid
	// solid is the layer's Solid setting.
	solid bool
	// allowed, if it is not nil, makes every cell solid whose top tile is not listed.
	allowed tile.List
}

// reusable says whether a grid made earlier is still the right one for a source.
func (c *collisionCompiler) reusable(w *Walls, source wallSource) bool {
	return w.Shapes == c.shapes.set && w.Size == c.size && w.source.solid == source.solid && slices.Equal(w.source.cells, source.cells)
}

// groundCells lists the cells of the enabled Ground layers, from the top down.
func (c *collisionCompiler) groundCells() (cells []*tile.Grid) {
	layers := slices.SortedStableFunc(slices.Values(c.layers), func(a, b *Tilemap) int { return cmp.Compare(a.Order, b.Order) })
	for _, layer := range slices.Backward(layers) {
		if layer.LayerType == Ground && layer.Entity().Active() {
			cells = append(cells, layer.cells)
		}
	}
	return cells
}

func (c *collisionCompiler) newWalls(owner *Tilemap, source wallSource) *Walls {
	def := tiles.GridDef{Shapes: c.shapes.set, Size: c.size, Joins: c.root.Collision == ByTileset}
	if source.allowed != nil {
		def.Background = tiles.Solid
	}
	for _, cells := range source.cells {
		def.Layers = append(def.Layers, &collisionLayer{cells, c.shapes, source})
	}
	return &Walls{Grid: tiles.NewGrid(def), Owner: owner, root: c.root, source: source}
}

// updateGrids tells each grid where its layer is now, and makes it see edits to its cells.
func (c *collisionCompiler) updateGrids() {
	for _, list := range [...][]*Walls{c.walls, c.shores} {
		for _, w := range list {
			w.Update(w.Owner.Entity().Position())
		}
	}
}

// blocking gives the blocked cells for a filter, brought up to date.
func (c *collisionCompiler) blocking(filter Filter) *tiles.Blocking {
	i := slices.IndexFunc(c.blockings, func(b *filteredBlocking) bool { return b.filter.Equal(filter) })
	if i < 0 {
		i = len(c.blockings)
		c.blockings = append(c.blockings, &filteredBlocking{filter: filter})
	}
	b := c.blockings[i]
	if b.version == c.version {
		return &b.Blocking
	}
	b.version, b.overlays, b.Cliffs = c.version, b.overlays[:0], nil
	if c.cliffs != nil && c.cliffs.Stops(&b.filter) {
		b.Cliffs = c.cliffs.Grid
	}
	origin := c.root.Entity().Position()
	for _, w := range AllWalls(c.root.Scene()) {
		if w != c.cliffs && w.Stops(&b.filter) && (w.root == c.root || w.root.guide() == c.guide) {
			offset := w.Geometry.CellAt(w.Geometry.Center(image.Point{}).Add(w.Origin).Sub(origin))
			b.overlays = append(b.overlays, tiles.Overlay{Grid: w.Grid, Offset: offset})
		}
	}
	b.Update(c.size, b.overlays)
	return &b.Blocking
}
