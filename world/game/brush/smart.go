package brush

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// role says which layer the Smart Brush puts a tile on: the lowest Ground layer, the Ground layer above it, or the
// Overlay.
type role uint8

const (
	base role = iota
	detail
	overhead
)

// smartOn says whether the Smart Brush applies. It never does on a layer of fog.
func (b *Brush) smartOn(m *tilemap.Tilemap) bool { return b.Smart && m.LayerType != tilemap.FogOfWar }

// roleOf works out a tile's role from its collision type and its pixels.
func roleOf(look *display.Appearance, number int) role {
	switch {
	case look.Info(number).Collision == art.Overlay:
		return overhead
	case isBaseAutotile(look, number):
		return base
	case !isFloor(look, number):
		return detail
	}
	// An autotile is base ground only if all its pieces are, or its edges would leave holes.
	if set, _ := look.TilesetOf(number); look.IsAutotile(number) && (set.Sheet == nil || !set.Sheet.Quartered()) {
		for piece := set.First; piece < set.First+set.Count; piece++ {
			if look.IsAutotile(piece) && look.Joins(number, piece) && look.Joins(piece, number) && !isFloor(look, piece) {
				return detail
			}
		}
	}
	return base
}

// isFloor says whether a tile hides its whole cell, and does not stand up from it.
func isFloor(look *display.Appearance, number int) bool {
	cell := tile.Plain(number)
	picture, _ := look.Picture(cell)
	box, g := look.Box(cell), look.Geometry(look.Cell)
	for y := range picture.Size.Y {
		for x, pixel := range picture.Row(y) {
			at := box.Min.Add(image.Pt(x*box.Dx()/picture.Size.X, y*box.Dy()/picture.Size.Y))
			out := fixed.Vec{X: fixed.Half * fixed.Num(2*at.X+1-look.Cell.X), Y: fixed.Half * fixed.Num(look.Cell.Y-2*at.Y-1)}
			if !look.Rectangular() { // Slanted sides are drawn soft or ragged.
				out = out.Add(fixed.Vec{X: out.X / 4, Y: out.Y / 4})
			}
			solid, inside := pixel>>24 == 255, g.CellAt(g.Center(image.Point{}).Add(out)) == image.Point{}
			if inside && !solid || solid && at.Y < -look.Cell.Y/4 {
				return false
			}
		}
	}
	return true
}

// layersOfType lists a map's layers of some types that are turned on, lowest first.
func layersOfType(m *tilemap.Tilemap, types ...tilemap.LayerType) []*tilemap.Tilemap {
	layers := slices.DeleteFunc(m.Layers(), func(l *tilemap.Tilemap) bool { return !l.Entity().Active() || !slices.Contains(types, l.LayerType) })
	slices.SortStableFunc(layers, func(a, b *tilemap.Tilemap) int { return stage.LayerOrder(a) - stage.LayerOrder(b) })
	return layers
}

// layerFor returns a map's layer for a role, or nil if it has none yet.
func layerFor(m *tilemap.Tilemap, r role) *tilemap.Tilemap {
	layers, place := layersOfType(m, tilemap.Ground), int(r)
	if r == overhead {
		layers, place = layersOfType(m, tilemap.Overlay), 0
	}
	if place < len(layers) {
		return layers[place]
	}
	return nil
}

// roleCache remembers the role of the brush's tile, because finding it reads every pixel of the tile.
type roleCache struct {
	look *display.Appearance
	tile int
	role role
}

// target is the layer that the brush's tile would go on. If the Smart Brush has yet to add that layer, it is the
// selected layer.
func (b *Brush) target(selected *tilemap.Tilemap) *tilemap.Tilemap {
	if !b.smartOn(selected) {
		return selected
	}
	if look := selected.Appearance(); b.lastRole.look != look || b.lastRole.tile != b.Tile() {
		b.lastRole = roleCache{look, b.Tile(), roleOf(look, b.Tile())}
	}
	r := b.lastRole.role
	if t := b.terrainNamed(selected, b.terrain); b.terrain != "" && t != nil && t.Eraser() != nil {
		r = detail
	}
	return cmp.Or(layerFor(selected, r), selected)
}

// prepareLayer finds or adds the layer for a role. For base ground it also clears the area on the Ground layers above,
// which would hide the new ground.
func prepareLayer(m *tilemap.Tilemap, r role, area tile.Area) (*tilemap.Tilemap, error) {
	if layerFor(m, r) == nil && r == detail && layerFor(m, base) == nil {
		if _, err := m.AddLayer(); err != nil {
			return nil, err
		}
	}
	layer := layerFor(m, r)
	if layer == nil {
		added, err := m.AddLayer()
		if err == nil && r == overhead {
			scene.Modify(added, func() { added.LayerType = tilemap.Overlay })
		}
		return added, err
	}
	if layer.Locked {
		return nil, CheckUnlocked(layer)
	}
	for _, above := range layersOfType(m, tilemap.Ground) {
		if r == base && above != layer && !above.Locked {
			if err := above.Writer().Paint(area, eraser, image.Point{}); err != nil {
				return nil, err
			}
		}
	}
	return layer, nil
}

// paintSmartly paints each of an operation's tiles on the layer for its role.
func paintSmartly(m *tilemap.Tilemap, op paintOp) error {
	roles, used := map[int]role{}, map[role]bool{}
	for _, cell := range op.stamp.Cells {
		if _, known := roles[cell.Tile()]; !known && cell != tile.Empty {
			r := roleOf(m.Appearance(), cell.Tile())
			roles[cell.Tile()], used[r] = r, true
		}
	}
	for _, r := range slices.Sorted(maps.Keys(used)) {
		part := op
		if len(used) > 1 {
			part = op.withCells(func(cell tile.Cell) tile.Cell {
				if roles[cell.Tile()] != r {
					return tile.Empty
				}
				return cell
			})
		}
		layer, err := prepareLayer(m, r, part.covered())
		if err == nil && r == base {
			err = keepCovered(layer, part)
		}
		if err == nil {
			err = part.paint(layer)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// visibleLayers lists the layers that the Smart Brush picks and erases tiles from, highest first.
func visibleLayers(m *tilemap.Tilemap) []*tilemap.Tilemap {
	layers := slices.DeleteFunc(layersOfType(m, tilemap.Ground, tilemap.Objects, tilemap.Overlay), hidden)
	slices.Reverse(layers)
	return layers
}

// eraseTopmost erases the highest tile in each cell, passing over locked layers. During a stroke, erased collects the
// cells that are done, so that crossing a cell again does not take a second tile.
func eraseTopmost(m *tilemap.Tilemap, ops []paintOp, erased *cellSet) error {
	layers, area := visibleLayers(m), ops[0].area
	for _, op := range ops[1:] {
		area = tile.Union(area, op.area)
	}
	if len(layers) > 0 && !slices.ContainsFunc(layers, func(l *tilemap.Tilemap) bool { return !l.Locked }) {
		return CheckUnlocked(layers[0])
	}
	if erased != nil {
		area = tile.Evaluate(tile.Subtract(area, erased))
		for cell := range tile.Each(area) {
			erased.add(cell)
		}
	}
	for _, layer := range layers {
		if layer.Locked || layer.Cells().Blank(area.Bounds()) {
			continue
		}
		rest := tile.Evaluate(tile.Intersect(area, layer.Cells().CellsWith(tile.None, area.Bounds())))
		if err := layer.Writer().Paint(area, eraser, image.Point{}); err != nil {
			return err
		}
		if layer == layerFor(m, base) {
			if err := uncover(layer, tile.Subtract(area, rest)); err != nil {
				return err
			}
		}
		area = rest
	}
	return nil
}

// floodLayer is the layer whose tiles bound a fill. With the Smart Brush, ground is bounded by the ground layer, and
// anything else by the highest layer with a tile under the pointer.
func (b *Brush) floodLayer(at Pointer) *tilemap.Tilemap {
	if !b.smartOn(at.Map) {
		return at.Map
	}
	layers := visibleLayers(at.Map)
	topmost := slices.IndexFunc(layers, func(l *tilemap.Tilemap) bool { return l.GetTile(at.Cell()) != tile.None })
	if topmost >= 0 && (at.Erase || roleOf(at.Map.Appearance(), b.Tile()) != base) {
		return layers[topmost]
	}
	return cmp.Or(layerFor(at.Map, base), at.Map)
}
