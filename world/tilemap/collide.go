package tilemap

import (
	"bytes"
	"cmp"
	"image"
	"slices"
	"unsafe"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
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
}

// CollisionOf is a tile's collision type.
func (m *Tilemap) CollisionOf(number int) art.Collision { return m.Look().Info(number).Collision }

// SetCollision sets a tile's collision type in its tileset.
func (m *Tilemap) SetCollision(number int, collision art.Collision) error {
	return m.EditTiles([]int{number}, func(info *art.TileInfo) { info.Collision = collision })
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
func (m *Tilemap) IsCellWalkable(cell image.Point) bool { return !m.Blocking(Filter{}).Blocked(cell) }

// Walls lists the grids of blocks of the map and its layers that are on. The slice must not be changed.
func (m *Tilemap) Walls() []*Walls { return m.collision().walls }

// Shores is the walls of what may only be over some tiles, as a boat is over water:
// every cell whose top Ground tile is not one of them.
func (m *Tilemap) Shores(tiles tile.List) *Walls {
	c := m.collision()
	for _, walls := range c.shores {
		if slices.Equal(walls.only, tiles) {
			return walls
		}
	}
	walls := c.wallsOf(c.root, wallRecipe{sources: c.ground(), only: append(tile.List{}, tiles...)}, nil)
	c.shores = append(c.shores, walls)
	c.follow()
	return walls
}

// AllWalls lists the walls of every map that is on, in Hierarchy order. The slice is good until the scene changes.
func AllWalls(s *scene.Scene) []*Walls {
	all := collisions.Of(s)
	if now := sceneVersionOf(s); all.stamp != now {
		all.stamp, all.walls = now, all.walls[:0]
		for _, m := range scene.All[*Tilemap](s) {
			if !m.IsLayer() {
				all.walls = append(all.walls, m.Walls()...)
			}
		}
	}
	return all.walls
}

var collisions = scene.NewCache[sceneCollision]()

type sceneCollision struct {
	stamp sceneVersion
	walls []*Walls
	maps  map[*Tilemap]*mapCollision
	// asked and answer are the last lookup in maps.
	asked  *Tilemap
	answer *mapCollision
}

// sceneVersion differs after any change to a scene or its art.
type sceneVersion struct{ version, structure, art uint64 }

func sceneVersionOf(s *scene.Scene) sceneVersion {
	return sceneVersion{s.Version(), s.Structure(), s.Art.Version()}
}

// mapCollision is what is worked out for one map and its layers.
type mapCollision struct {
	root, guide *Tilemap
	stamp       sceneVersion
	layers      []*Tilemap
	// settings are copies of the layers and then the guide, as they were when the walls were chosen.
	settings      []Tilemap
	size          image.Point
	kit           *kit
	walls, shores []*Walls
	blockings     []*Blocking
}

func (m *Tilemap) collision() *mapCollision {
	all, now := collisions.Of(m.Scene()), sceneVersionOf(m.Scene())
	if all.asked == m && all.answer.stamp == now {
		return all.answer
	}
	root := m.Map()
	c := all.maps[root]
	if c == nil {
		c = all.add(root)
	}
	all.asked, all.answer = m, c
	if c.stamp != now {
		if c.stamp.structure != now.structure || c.stamp.art != now.art || !c.settled() {
			c.choose()
		}
		c.stamp = now
		c.follow()
	}
	return c
}

// add also lets go of maps that are gone, each time that the number held has doubled.
func (all *sceneCollision) add(root *Tilemap) *mapCollision {
	if count := len(all.maps); count == 0 {
		all.maps = map[*Tilemap]*mapCollision{}
	} else if count&(count-1) == 0 {
		for m := range all.maps {
			if !m.Entity().Alive() {
				delete(all.maps, m)
			}
		}
	}
	all.maps[root] = &mapCollision{root: root}
	return all.maps[root]
}

// sameSettings compares a component with a copy as memory, which is enough since its slices are never written to.
func sameSettings(m, was *Tilemap) bool {
	memory := func(m *Tilemap) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(m)), unsafe.Sizeof(*m)) }
	return bytes.Equal(memory(m), memory(was))
}

// settled says that nothing but cells and positions has changed. It runs in every step, so it allocates nothing.
func (c *mapCollision) settled() bool {
	var size image.Point
	for i, layer := range c.layers {
		if !sameSettings(layer, &c.settings[i]) {
			return false
		}
		size = image.Pt(max(size.X, layer.cells.Size().X), max(size.Y, layer.cells.Size().Y))
	}
	for _, set := range c.kit.look.Tilesets {
		if set.Sheet != nil && !set.Sheet.Current() {
			return false
		}
	}
	return size == c.size && c.root.guide() == c.guide && sameSettings(c.guide, &c.settings[len(c.layers)])
}

// choose decides which grids there are, and keeps those that are made as before.
func (c *mapCollision) choose() {
	m := c.root
	c.layers, c.guide, c.size, c.settings = m.Layers(), m.guide(), m.Size(), c.settings[:0]
	for _, layer := range c.layers {
		c.settings = append(c.settings, *layer)
	}
	c.settings = append(c.settings, *c.guide)
	r := blockRules{m.Look(), m.Geometry(), m.Collision, [...]tile.List{m.BackgroundTiles, m.OneWayTiles, m.LadderTiles, m.SlopeUpTiles, m.SlopeDownTiles}}
	if c.kit == nil || !c.kit.equal(&r) {
		c.kit = newKit(r, m.Scene().Art)
	}
	before, ground := c.walls, c.ground()
	c.walls = nil
	if m.Collision == ByTileset && len(ground) > 0 {
		c.walls = append(c.walls, c.wallsOf(m, wallRecipe{sources: ground}, before))
	}
	for _, layer := range c.layers {
		if m.Collision == BySolid && layer.Entity().Active() && (layer.Solid || len(m.LadderTiles) > 0 || len(c.kit.imported) > 0) {
			c.walls = append(c.walls, c.wallsOf(layer, wallRecipe{sources: []*tile.Grid{layer.cells}, solid: layer.Solid}, before))
		}
	}
	c.shores = slices.DeleteFunc(c.shores, func(w *Walls) bool { return w.kit != c.kit || w.Size != c.size || !slices.Equal(w.sources, ground) })
}

// ground lists the cells of the Ground layers that are on, from the one drawn last.
func (c *mapCollision) ground() (sources []*tile.Grid) {
	layers := slices.SortedStableFunc(slices.Values(c.layers), func(a, b *Tilemap) int { return cmp.Compare(a.Order, b.Order) })
	for _, layer := range slices.Backward(layers) {
		if layer.LayerType == Ground && layer.Entity().Active() {
			sources = append(sources, layer.cells)
		}
	}
	return sources
}

func (c *mapCollision) wallsOf(owner *Tilemap, r wallRecipe, before []*Walls) *Walls {
	for _, w := range before {
		if w.Owner == owner && w.kit == c.kit && w.Size == c.size && w.solid == r.solid && slices.Equal(w.sources, r.sources) {
			w.renewals++
			return w
		}
	}
	geometry, chunks := c.kit.geometry, chunksIn(c.size)
	return &Walls{
		Owner: owner, Geometry: geometry, Slant: grid.Slant(geometry), Size: c.size, root: c.root, kit: c.kit, wallRecipe: r,
		bounds: grid.Bounds(geometry, image.Rectangle{Max: c.size}).Grown(c.kit.overhang), chunks: make([]*wallChunk, chunks.X*chunks.Y),
	}
}

// follow notes where the grids are, and whether their cells were edited.
func (c *mapCollision) follow() {
	for _, list := range [...][]*Walls{c.walls, c.shores} {
		for _, w := range list {
			w.Origin, w.edits = w.Owner.Entity().Position(), 0
			for _, cells := range w.sources {
				w.edits += cells.Version()
			}
		}
	}
}
