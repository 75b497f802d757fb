package stage

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Pick returns the entity that is drawn on top at a point, or nil. Transparent pixels do not count.
func (ctx ViewContext) Pick(s *scene.Scene, point fixed.Vec) *scene.Entity {
	return ctx.PickThrough(s, point, func(*scene.Entity) bool { return false })
}

// PickThrough is Pick, but it looks through the entities that ignores names.
func (ctx ViewContext) PickThrough(s *scene.Scene, point fixed.Vec, ignores func(*scene.Entity) bool) *scene.Entity {
	if e := ctx.pickOnScreen(s, point); e != nil && !ignores(e) {
		return e
	}
	items := (&Sorter{ViewContext: ctx}).Sort(s, fixed.Around(point), func(*tilemap.Tilemap) bool { return false })
	for _, item := range slices.Backward(items) {
		if item.covers(point, &ctx) && !ignores(item.Entity) {
			return item.Entity
		}
	}
	return nil
}

// covers reports whether the item draws anything at a point.
func (item *Item) covers(point fixed.Vec, ctx *ViewContext) bool {
	if item.Outline != nil {
		return item.Outline.covers(point, DotRadius*ctx.PixelSize)
	}
	if item.Map != nil {
		point = point.Sub(ctx.ParallaxOffset(item.Entity))
	}
	if item.Row.Count > 0 {
		_, found := drawnInRow(item.Map, item.Row, point)
		return found
	}
	if item.Map != nil {
		_, found := CellDrawnAt(item.Map, point)
		if item.Map.Surface() != nil && item.Map.ShowsSides() {
			found = found || item.Map.GetTile(item.Map.CellSeenAt(point)) != tile.None
		}
		return found && item.Map.LayerType != tilemap.FogOfWar // Otherwise nothing under the fog could be picked.
	}
	if item.Horizon != nil && point.Y < item.Horizon.At(point.X) {
		return false
	}
	pixels := item.Picture.Size
	at := item.pixelUnder(point)
	if item.RepeatX {
		at.X -= fixed.FloorDiv(at.X, pixels.X) * pixels.X
	}
	if item.RepeatY {
		at.Y -= fixed.FloorDiv(at.Y, pixels.Y) * pixels.Y
	}
	if item.FlipX {
		at.X = pixels.X - 1 - at.X
	}
	if item.FlipY {
		at.Y = pixels.Y - 1 - at.Y
	}
	return at.In(item.Picture.Bounds()) && item.Picture.Row(at.Y)[at.X] != 0
}

// Extent returns the box around the maps and pictures of some entities and their descendants, leaving out hidden
// descendants. found is false if they draw nothing.
func Extent(entities ...*scene.Entity) (extent fixed.Box, found bool) {
	if len(entities) == 0 {
		return extent, false
	}
	return raisedMapsOf(entities[0].Scene()).extent(entities...)
}

func (all raisedMaps) extent(entities ...*scene.Entity) (extent fixed.Box, found bool) {
	include := func(box fixed.Box) {
		if found {
			box = box.Union(extent)
		}
		extent, found = box, true
	}
	for _, e := range entities {
		for _, c := range e.Components() {
			switch c := c.(type) {
			case *tilemap.Tilemap:
				if c.Width() > 0 && c.Height() > 0 {
					include(c.Bounds())
				}
			case ViewDrawer:
				if box, ok := c.Extent(e.Position().Add(all.liftOf(e))); ok {
					include(box)
				}
			case Drawer:
				if box, shows := BoxOf(c, e.Position()); shows {
					include(box.Moved(all.liftOf(e)))
				}
			}
		}
		for _, child := range e.Children() {
			if child.Hidden() || !child.Enabled() {
				continue
			}
			if box, ok := all.extent(child); ok {
				include(box)
			}
		}
	}
	return extent, found
}

// PixelsPerUnit returns how many of the art's pixels make a world unit on a map. If m is nil, it goes by the scene's
// first map, or else by its first sprite.
func PixelsPerUnit(s *scene.Scene, m *tilemap.Tilemap) float64 {
	if maps := scene.All[*tilemap.Tilemap](s); m == nil && len(maps) > 0 {
		m = maps[0]
	}
	if m != nil {
		return float64(m.Appearance().Cell.X) / m.Geometry().CellSize().X.Float()
	}
	if sprites := scene.All[*Sprite](s); len(sprites) > 0 {
		return sprites[0].PixelsPerUnit.Float()
	}
	const usual = 16
	return usual
}

// covers reports whether a point is inside the outline, or within tolerance of its line.
func (o *Outline) covers(point fixed.Vec, tolerance fixed.Num) bool {
	if !o.Open && fixed.Encloses(o.Corners, point) {
		return true
	}
	corners := o.Corners
	if !o.Open || len(corners) == 1 {
		corners = append(slices.Clip(corners), corners[0])
	}
	for i, from := range corners[:len(corners)-1] {
		offset, edge := view.YDown(point.Sub(from)), view.YDown(corners[i+1].Sub(from))
		nearest := edge.Mul(mgl64.Clamp(offset.Dot(edge)/max(edge.LenSqr(), 1e-12), 0, 1))
		if offset.Sub(nearest).LenSqr() <= tolerance.Float()*tolerance.Float() {
			return true
		}
	}
	return false
}

// CellDrawnAt returns the cell of a layer whose picture is on top at a point in the world. With tall tiles, that need
// not be the cell under the point.
func CellDrawnAt(m *tilemap.Tilemap, point fixed.Vec) (image.Point, bool) {
	rows := slices.Collect(rowsNear(m, fixed.Around(point.Sub(m.Entity().Position()))))
	if !m.Appearance().DrawOrder.Upward() {
		slices.Reverse(rows)
	}
	for _, row := range rows {
		if cell, found := drawnInRow(m, row, point); found {
			return cell, true
		}
	}
	return image.Point{}, false
}

// drawnInRow returns the frontmost cell of a row whose picture is not transparent at a point.
func drawnInRow(m *tilemap.Tilemap, row grid.Row, point fixed.Vec) (image.Point, bool) {
	for i := range row.Count {
		at := row.Cell(row.Count - 1 - i)
		if m.Appearance().DrawOrder.Leftward() {
			at = row.Cell(i)
		}
		cell, box := m.Cells().At(at), m.PictureOf(at)
		if cell == tile.Empty {
			continue
		}
		picture, turn := m.Appearance().Picture(cell)
		size := turn.Fit(picture.Size)
		if pixel := pixelAt(box, size, point); pixel.In(image.Rectangle{Max: size}) {
			if from := turn.Source(pixel, picture.Size); from.In(picture.Bounds()) && picture.Row(from.Y)[from.X] != 0 && !behindGround(m, at, point) {
				return at, true
			}
		}
	}
	return image.Point{}, false
}

// pixelAt returns the pixel under a point, for a picture of some size that is stretched over a box.
func pixelAt(box fixed.Box, pixels image.Point, point fixed.Vec) image.Point {
	size := box.Size()
	return image.Pt(fixed.FloorDiv((point.X-box.Min.X)*fixed.Num(pixels.X), max(size.X, 1)), fixed.FloorDiv((box.Max.Y-point.Y)*fixed.Num(pixels.Y), max(size.Y, 1)))
}
