package paint

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// role is which layer the Smart Brush gives a tile.
type role uint8

const (
	base role = iota
	detail
	overhead
)

// smartOn is false on a layer of fog, which is always painted as itself.
func (p *Painter) smartOn(m *tilemap.Tilemap) bool { return p.Smart && m.LayerType != tilemap.FogOfWar }

func roleOf(look *tilemap.Look, number int) role {
	switch {
	case look.Info(number).Collision == art.Overlay:
		return overhead
	case !isFloor(look, number):
		return detail
	}
	// A run is ground only if all its pieces are, or its edges would leave holes.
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
func isFloor(look *tilemap.Look, number int) bool {
	cell := tile.Of(number, tile.AsDrawn)
	face, _ := look.Face(cell)
	box, g := look.Box(cell), look.Geometry(look.Cell)
	for y := range face.Size.Y {
		for x, pixel := range face.Row(y) {
			at := box.Min.Add(image.Pt(x*box.Dx()/face.Size.X, y*box.Dy()/face.Size.Y))
			out := fixed.Vec{X: fixed.Half * fixed.Num(2*at.X+1-look.Cell.X), Y: fixed.Half * fixed.Num(look.Cell.Y-2*at.Y-1)}
			if !look.Boxy() { // Slanted sides are drawn soft or ragged.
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

// stack lists a map's layers of some types that are turned on, from the bottom up.
func stack(m *tilemap.Tilemap, types ...tilemap.LayerType) []*tilemap.Tilemap {
	layers := slices.DeleteFunc(m.Layers(), func(l *tilemap.Tilemap) bool { return !l.Entity().Active() || !slices.Contains(types, l.LayerType) })
	slices.SortStableFunc(layers, func(a, b *tilemap.Tilemap) int { return stage.Rank(a) - stage.Rank(b) })
	return layers
}

// layerFor is nil if the map has no such layer.
func layerFor(m *tilemap.Tilemap, r role) *tilemap.Tilemap {
	layers, place := stack(m, tilemap.Ground), int(r)
	if r == overhead {
		layers, place = stack(m, tilemap.Overlay), 0
	}
	if place < len(layers) {
		return layers[place]
	}
	return nil
}

// cast remembers a tile's role, which takes a look at each of its pixels.
type cast struct {
	look *tilemap.Look
	tile int
	role role
}

// target is the layer that the brush's tile would go on, or the selected one if that has yet to be added.
func (p *Painter) target(selected *tilemap.Tilemap) *tilemap.Tilemap {
	if !p.smartOn(selected) {
		return selected
	}
	if look := selected.Look(); p.cast.look != look || p.cast.tile != p.Tile() {
		p.cast = cast{look, p.Tile(), roleOf(look, p.Tile())}
	}
	r := p.cast.role
	if t := p.terrainNamed(selected, p.terrain); p.terrain != "" && t != nil && t.Eraser() != nil {
		r = detail
	}
	return cmp.Or(layerFor(selected, r), selected)
}

// ready finds or adds the layer for a role and, for base ground, clears what lies over an area of it.
func ready(m *tilemap.Tilemap, r role, area tile.Area) (*tilemap.Tilemap, error) {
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
	for _, above := range stack(m, tilemap.Ground) {
		if r == base && above != layer {
			if err := above.Paint(area, eraser, image.Point{}); err != nil {
				return nil, err
			}
		}
	}
	return layer, nil
}

// paintSmartly gives each of a stamp's tiles to its own layer.
func paintSmartly(m *tilemap.Tilemap, c coat) error {
	var parts [overhead + 1][]tile.Cell
	roles := map[int]role{}
	for i, cell := range c.stamp.Cells {
		if cell == tile.Empty {
			continue
		}
		r, known := roles[cell.Tile()]
		if !known {
			r = roleOf(m.Look(), cell.Tile())
			roles[cell.Tile()] = r
		}
		if parts[r] == nil {
			parts[r] = make([]tile.Cell, len(c.stamp.Cells))
		}
		parts[r][i] = cell
	}
	for r, cells := range parts {
		if cells == nil {
			continue
		}
		part := coat{c.area, tile.Stamp{Size: c.stamp.Size, Cells: cells}, c.anchor}
		layer, err := ready(m, role(r), part.covered())
		if err == nil {
			err = layer.Paint(part.area, part.stamp, part.anchor)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// covered is the part of a coat's area that gets a tile.
func (c coat) covered() tile.Area {
	if !slices.Contains(c.stamp.Cells, tile.Empty) {
		return c.area
	}
	covered := setOf()
	for at := range tile.Each(c.area) {
		if c.stamp.At(at.Sub(c.anchor)) != tile.Empty {
			covered.add(at)
		}
	}
	return covered
}

// inSight lists, from the top down, the layers that the Smart Brush takes tiles from.
func inSight(m *tilemap.Tilemap) []*tilemap.Tilemap {
	layers := slices.DeleteFunc(stack(m, tilemap.Ground, tilemap.Objects, tilemap.Overlay), func(l *tilemap.Tilemap) bool { return !l.Visible || !l.Entity().Shown() })
	slices.Reverse(layers)
	return layers
}

// topmost is the index of the first layer with a tile in a cell, or -1.
func topmost(layers []*tilemap.Tilemap, cell image.Point) int {
	return slices.IndexFunc(layers, func(l *tilemap.Tilemap) bool { return l.GetTile(cell) != tile.None })
}

// eraseTopmost takes one tile from each cell, once in a stroke however often that crosses it.
func (p *Painter) eraseTopmost(m *tilemap.Tilemap, area tile.Area) error {
	layers, done := inSight(m), setOf()
	if p.drag != nil {
		done = p.drag.erased
	}
	areas := make([]*cellSet, len(layers))
	for i := range areas {
		areas[i] = setOf()
	}
	for at := range tile.Each(area) {
		if i := topmost(layers, at); i >= 0 && done.Bits(at)&1 == 0 {
			areas[i].add(at)
			done.add(at)
		}
	}
	for i, layer := range layers {
		if err := layer.Paint(areas[i], eraser, image.Point{}); err != nil {
			return err
		}
	}
	return nil
}

// floodLayer is the layer whose tiles bound a fill: for the Smart Brush, the ground for ground, and else what is seen.
func (p *Painter) floodLayer(at Pointer) *tilemap.Tilemap {
	if !p.smartOn(at.Map) {
		return at.Map
	}
	layers := inSight(at.Map)
	if i := topmost(layers, at.cell()); i >= 0 && (at.Erase || roleOf(at.Map.Look(), p.Tile()) != base) {
		return layers[i]
	}
	if ground := layerFor(at.Map, base); ground != nil {
		return ground
	}
	return at.Map
}
