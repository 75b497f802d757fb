package tilemap

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/tiles"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

var collisionMembers = []*field.Member{
	field.Method("CollisionOf(tile)", "A tile's collision type in its tileset: Passable, Block, Wall, Fence or Overlay."),
	field.Method("SetCollision(tile, type)", "Sets a tile's collision type, for every map that uses its tileset."),
	field.Method("IsWalkable(point)", "Whether a point in the world is clear of the map's walls."),
	field.Method("IsCellWalkable(cell)", "Whether grid movers and paths can enter a cell. Off the map they cannot."),
	field.Method("FindPath(start, goal, diagonal=False)", "The cells of a shortest path round the map's walls, both ends included, or None. A diagonal step never cuts a corner."),
}

// CollisionOf is a tile's collision type.
func (m *Tilemap) CollisionOf(number int) art.Collision { return m.Appearance().Info(number).Collision }

// SetCollision sets a tile's collision type in its tileset.
func (m *Tilemap) SetCollision(number int, collision art.Collision) error {
	return m.Tilesets().EditTiles([]int{number}, func(info *art.TileInfo) { info.Collision = collision })
}

// IsWalkable says whether a point in the world is clear of the walls of the map and its layers.
func (m *Tilemap) IsWalkable(point fixed.Vec) bool {
	for _, walls := range m.Walls() {
		if walls.Covers(point) && walls.Enabled() {
			return false
		}
	}
	return true
}

// IsCellWalkable says whether grid movers and paths can enter a cell.
func (m *Tilemap) IsCellWalkable(cell image.Point) bool {
	return !m.Blocking(Filter{}).Blocked(cell)
}

// FindPath gives a shortest path round the walls of the map and its layers, or false if there is none.
func (m *Tilemap) FindPath(start, goal image.Point, diagonal bool) ([]image.Point, bool) {
	blocking := m.Blocking(Filter{})
	if blocking.Blocked(start) {
		return nil, false
	}
	cells := compilerOf(m).paths.Grid(m.Geometry(), blocking, nil).Find(start, goal, diagonal)
	return cells, cells != nil
}

// Walls is a collision grid of a map. The Solid model makes one for each layer, and the Tileset model
// makes one for all the Ground layers together. It is valid until the scene next changes.
type Walls struct {
	*tiles.Grid
	// Owner is the layer whose entity bodies and rays report that they hit.
	Owner *Tilemap

	root   *Tilemap
	source wallSource
}

// Enabled is false while the map's Collision Enabled is off in play. Bodies, rays and points then pass through.
func (w *Walls) Enabled() bool { return w.root.CollisionEnabled || !w.root.Scene().Recording() }

// Walls lists the collision grids of a map and its enabled layers. The slice must not be changed.
func (m *Tilemap) Walls() []*Walls { return compilerOf(m).walls }

// AllWalls lists the walls of every enabled map, in Hierarchy order. The slice is valid until the scene changes.
func AllWalls(s *scene.Scene) []*Walls {
	cache := collisionCaches.Of(s)
	if now := sceneVersionOf(s); cache.wallsVersion != now {
		cache.wallsVersion, cache.walls = now, cache.walls[:0]
		for _, m := range scene.All[*Tilemap](s) {
			if !m.IsLayer() {
				cache.walls = append(cache.walls, m.Walls()...)
			}
		}
	}
	return cache.walls
}

// ShoresOf gives the walls for a body that must stay over certain tiles, as a boat stays over water.
// Every cell whose top Ground tile is not listed is solid.
func ShoresOf(m *Tilemap, allowed tile.List) *Walls {
	c := compilerOf(m)
	for _, walls := range c.shores {
		if slices.Equal(walls.source.allowed, allowed) {
			return walls
		}
	}
	walls := c.newWalls(c.root, wallSource{cells: c.groundCells(), allowed: append(tile.List{}, allowed...)})
	c.shores = append(c.shores, walls)
	c.updateGrids()
	return walls
}

// Blocking gives the cells of a map that stop a grid mover or a path with a filter. They are the walls of
// the map's layers, and of the maps that line up with it. The result is valid until the scene next changes.
// Asking again with the same filter gives the same Blocking, brought up to date.
func (m *Tilemap) Blocking(filter Filter) *tiles.Blocking { return compilerOf(m).blocking(filter) }

// CellBlocker is a component that blocks some cells for grid movers, as conveyor belts do.
type CellBlocker interface {
	scene.Component
	// BlockedCells gives the map, the physics layer and the cells. It is called often, so it should cache its result.
	BlockedCells() (on *Tilemap, layer string, cells tiles.Obstacles)
}

// Filter says which physics layers a body or a query collides with.
type Filter = tiles.Filter

// PhysicsLayers lists the names of the physics layers that a scene can use.
func PhysicsLayers(s *scene.Scene) field.Names { return s.Project().Settings.Layers }

// CheckLayers returns an error for the first name that is not one of the project's physics layers.
func CheckLayers(s *scene.Scene, names ...string) error {
	for _, name := range names {
		if known := PhysicsLayers(s); !known.Has(name) {
			return field.Unknown("physics layer", name, known)
		}
	}
	return nil
}

// LayerFieldProblems checks the physics layers that one field of a component names.
func LayerFieldProblems(s *scene.Scene, fieldName string, layers ...string) []scene.Problem {
	return scene.FieldProblems(fieldName, CheckLayers(s, layers...))
}

// LayerProblems checks a component's Layer and IgnoreLayers fields.
func LayerProblems(s *scene.Scene, layer string, ignores field.Names) []scene.Problem {
	return append(LayerFieldProblems(s, "Layer", layer), LayerFieldProblems(s, "IgnoreLayers", ignores...)...)
}

// SuggestLayers offers the physics layers for a field that has one of the given names.
func SuggestLayers(s *scene.Scene, f *field.Field, fieldNames ...string) []string {
	if slices.Contains(fieldNames, f.Name) {
		return PhysicsLayers(s)
	}
	return nil
}

// Suggestions implements scene.ValueSuggester.
func (m *Tilemap) Suggestions(f *field.Field) []string {
	return SuggestLayers(m.Scene(), f, "Layer", "IgnoreLayers")
}
