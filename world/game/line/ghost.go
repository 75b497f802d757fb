package line

import (
	"cmp"
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Size is how much of the cell its ghost (the preview of the line) covers. It is smaller over a belt that the line
// joins and leaves in place.
func (c Cell) Size() fixed.Num {
	if c.Join == Merge || c.Join == Split || c.Join == Under {
		return fixed.One * 5 / 8
	}
	return fixed.One
}

// Drawables implements stage.MultiDrawer.
func (t *LineTool) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	t.eachPlayer(func(state *playerState, local bool) {
		ghostStyle{t.GhostColor, t.BlockedColor, t.Order, local}.drawCells(t.Site().Map, state.ghost, draw)
	})
}

// Drawables implements stage.MultiDrawer. It draws each player's footprint, and the prefab see-through over it.
func (p *Placer) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	m := p.TileMap()
	for i, hand := range p.Hands {
		if m == nil || len(hand.ghost) == 0 {
			continue
		}
		style := ghostStyle{p.GhostColor, p.BlockedColor, p.Order, i+1 == stage.LocalPlayer(p.Scene())}
		style.drawCells(m, hand.ghost, draw)
		middle, fits := middleOf(m, bounds(hand.ghost)), allFit(hand.ghost)
		opacity := int(style.color(fits).A)
		for _, part := range p.ghostParts(m, hand.turn) {
			part.Box, part.Order, part.Unlit = part.Box.Moved(middle), int16(p.Order+1), true
			if !fits { // The picture hides most of the cells' color.
				part.Tint.R, part.Tint.G, part.Tint.B = style.blocked.R, style.blocked.G, style.blocked.B
			}
			part.Tint.A = uint8(int(part.Tint.A) * opacity * 3 / (255 * 4))
			draw(part, part.Box.Min.Y)
		}
	}
}

// ghostCopy is a copy of a prefab for a ghost to show, and all that it was made from.
type ghostCopy struct {
	ghostSource
	entity *scene.Entity
}

type ghostSource struct {
	model        *scene.Entity
	geometry     grid.Geometry
	turnsSprites bool
}

var ghostCopies = scene.NewCache[map[field.Path]*[tile.Turn270 + 1]ghostCopy]()

// ghostParts are the pictures of a turned copy, round its position. The copy is built in a scene of its own, in the same
// way as a real one.
func (p *Placer) ghostParts(m *tilemap.Tilemap, turn tile.Turn) []stage.Drawable {
	s := p.Scene()
	model, err := s.PrefabModel(p.Prefab)
	if err != nil || turn > tile.Turn270 {
		return nil
	}
	copies := ghostCopies.Of(s)
	if *copies == nil {
		*copies = map[field.Path]*[tile.Turn270 + 1]ghostCopy{}
	}
	if (*copies)[p.Prefab] == nil {
		(*copies)[p.Prefab] = new([tile.Turn270 + 1]ghostCopy)
	}
	ghost, source := &(*copies)[p.Prefab][turn], ghostSource{model, m.Geometry(), p.TurnsSprites}
	if ghost.ghostSource != source {
		own := s.Loader.NewScene(s.Dir)
		own.Art, own.Prefabs = s.Art, s.Prefabs
		built, _ := p.build(own, nil, m, turn) // Placing the copy says what is wrong with it.
		*ghost = ghostCopy{source, cmp.Or(built, model)}
	}
	return stage.TreeDrawables(ghost.entity)
}

// ghostStyle is how one player's ghost is drawn. Other players' ghosts are fainter than the local player's.
type ghostStyle struct {
	fits, blocked field.Color
	order         int
	local         bool
}

func (style ghostStyle) color(fits bool) field.Color {
	color := style.blocked
	if fits {
		color = style.fits
	}
	if !style.local {
		color.A /= 2
	}
	return color
}

// drawCells draws the cells of a ghost on a map, which may be nil.
func (style ghostStyle) drawCells(m *tilemap.Tilemap, ghost []Cell, draw func(stage.Drawable, fixed.Num)) {
	if len(ghost) == 0 || m == nil {
		return
	}
	g, drawn := m.Geometry(), ghostPictures.Of(m.Scene())
	if drawn.geometry != g {
		*drawn = ghostPictureCache{g, map[image.Point]*art.Picture{}}
	}
	for _, c := range ghost {
		if drawn.byWay[c.Way] == nil {
			drawn.byWay[c.Way] = drawGhostCell(g, c.Way)
		}
		box := fixed.Centered(m.CellCenter(c.Cell), g.CellSize().Part(c.Size(), fixed.One))
		draw(stage.Drawable{Picture: drawn.byWay[c.Way], Box: box, Tint: style.color(c.Fits), Order: int16(style.order), Unlit: true}, box.Min.Y)
	}
}

// ghostPictureCache holds the picture of a ghost's cell for each way, for one geometry.
type ghostPictureCache struct {
	geometry grid.Geometry
	byWay    map[image.Point]*art.Picture
}

var ghostPictures = scene.NewCache[ghostPictureCache]()

// drawGhostCell draws a cell with a rim and, unless way is zero, an arrow. It is gray, so that a tint can color it.
func drawGhostCell(g grid.Geometry, way image.Point) *art.Picture {
	var cell image.Point
	middle := g.Center(cell)
	return conveyor.DrawCell(g, func(offset fixed.Vec) art.Pixel {
		within := func(percent fixed.Num) bool { return g.CellAt(middle.Add(offset.Part(100, percent))) == cell }
		across, down := g.GridAt(middle.Add(offset)).Sub(g.GridAt(middle)).Floats()
		along, side := across*float64(way.X)-down*float64(way.Y), math.Abs(across*float64(way.Y)+down*float64(way.X))
		onArrow := along > -.28 && along < .05 && side < .075 || along >= 0 && along+side < .28
		switch {
		case !within(94):
			return 0
		case onArrow && way != (image.Point{}) || !within(86):
			return art.Premultiply(field.White)
		}
		return art.Premultiply(field.Color{R: 130, G: 130, B: 130, A: 190})
	})
}
