package brush

import (
	"cmp"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/line"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Preview shows what the tool would do. Its grids are drawn like layers of Map.
type Preview struct {
	Map *tilemap.Tilemap
	// Corner is the map's cell at the grids' (0, 0).
	Corner image.Point
	// Tiles are the tiles as they would go down, or nil.
	Tiles *tile.Grid
	// Shade marks the cells that would change, or is nil.
	Shade *tile.Grid
	// Belts are the belts as they would go down.
	Belts []line.Cell
	Erase bool
	// Locked is true if a locked layer would refuse the change.
	Locked bool
	// Outline is a box of cells to draw a line round. OutlinedArea is an area of any other shape to outline, or nil.
	Outline      image.Rectangle
	OutlinedArea tile.Area
	// Points are places in the world. Each shows the prefab's pictures, or a dot if there are none.
	Points    []fixed.Vec
	Drawables []stage.Drawable
	// Above holds the tiles for the next layer up, or is nil.
	Above *Preview
}

// Layers returns the part of the preview that the renderer draws, lowest layer first. The preview may be nil.
func (v *Preview) Layers() (layers []stage.Preview) {
	for ; v != nil; v = v.Above {
		layers = append(layers, stage.Preview{Map: v.Map, Corner: v.Corner, Tiles: v.Tiles, Shade: v.Shade, Erase: v.Erase})
	}
	return layers
}

// CellPreview returns a preview that only outlines the cell under the pointer.
func CellPreview(at Pointer) *Preview {
	return &Preview{Map: at.Map, Erase: at.Erase, Outline: grid.One(at.Cell())}
}

// ShadeBox shades a box of cells in a preview that has no grids yet.
func (v *Preview) ShadeBox(box image.Rectangle) {
	v.makeGrids(box, false, true)
	v.shade(tile.Box(box))
}

// PreviewKey is all that a preview depends on, apart from the tool's own drag. A tool can keep showing a preview
// for as long as the key stays equal.
type PreviewKey struct {
	settings        Settings
	brushVersion    int
	mask            *Mask
	axis            axis
	layer           *tilemap.Tilemap
	belts           *conveyor.Conveyor
	geometry        grid.Geometry
	bounds          image.Rectangle
	cell            image.Point
	erase, subtract bool
	locked          bool
	sceneVersion    uint64
	// floods and window are set only by FloodPreviewKey.
	floods [4]*tile.Mask
	window image.Rectangle
}

// PreviewKey returns the key for a pointer.
func (b *Brush) PreviewKey(at Pointer) PreviewKey {
	return PreviewKey{
		settings: b.Settings, brushVersion: b.version, mask: b.Mask, axis: b.axis,
		layer: at.Map, belts: at.Belts, geometry: at.Map.Geometry(), bounds: Whole(at.Map).Bounds().Add(Origin(at.Map)),
		cell: at.Cell(), erase: at.Erase, subtract: at.Subtract, locked: b.Locked(at), sceneVersion: at.Map.Scene().Version(),
	}
}

// FloodPreviewKey is PreviewKey for a flood fill, which is too slow to draw again for each cell or at each step of a
// game. The key stays equal while the pointer is in the same area and the pattern would lie the same way.
func (b *Brush) FloodPreviewKey(at Pointer) PreviewKey {
	key, mirrored := b.PreviewKey(at), b.MirrorX || b.MirrorY
	copy(key.floods[:], b.floodsAt(at))
	key.sceneVersion = at.Map.Scene().Structure()
	if b.Mode != Plain || len(b.stamp.Cells) > 1 || b.stamp.layers != nil || mirrored {
		key.window = windowAt(key.cell)
	}
	if !mirrored {
		repeat := image.Pt(1, 1)
		if b.stampsWhole() {
			repeat = b.stamp.Size.Mul(2)
		}
		key.cell = key.cell.Mod(image.Rectangle{Max: repeat})
	}
	return key
}

// Locked says whether a layer that the pointer would paint on is locked.
func (b *Brush) Locked(at Pointer) bool {
	switch {
	case at.Belts != nil:
		return false
	case b.stamp.layers != nil:
		return CheckUnlocked(MatchLayers(at.Map, b.stampLayerRefs())...) != nil
	case b.prefab != "":
		return at.Map.Locked
	}
	return b.target(at.Map).Locked && (!at.Erase || !b.smartOn(at.Map))
}

// maxPreviewCells is how many cells of a pattern a preview shows as tiles. The rest are only shaded.
const maxPreviewCells = windowSide * windowSide

const windowSide = 384

// windowAt returns the box round the pointer in which a huge preview shows tiles. The box moves in jumps, so that the
// preview is seldom drawn again.
func windowAt(cell image.Point) image.Rectangle {
	const jump = windowSide / 3
	return image.Rect(-jump, -jump, 2*jump, 2*jump).Add(cell.Sub(cell.Mod(image.Rect(0, 0, jump, jump))))
}

// Preview shows the edit. It lies on the layer that would be painted, so that autotiles join what is there.
func (e Edit) Preview() *Preview {
	b, at, ops := e.brush, e.at, e.ops
	view, box, ground := CellPreview(at), e.Bounds(), b.terrainFor(at)
	cells := 0
	for _, op := range ops {
		cells += op.area.Bounds().Dx() * op.area.Bounds().Dy()
	}
	huge := cells > maxPreviewCells && e.shape != pathShape
	if !at.Erase && b.prefab == "" && b.stamp.layers == nil {
		view.Map = b.target(at.Map)
	}
	const mostPieces = 1 << 16 // Past this, nobody can see single pieces.
	if ground != nil && !at.Erase && (cells <= mostPieces || e.shape == pathShape) {
		var tiles []placedTile
		for _, op := range ops {
			tiles = append(tiles, b.terrainPieces(b.terrainLayer(at.Map, ground), at, ground, op.covered())...)
		}
		view.makeGrids(box.Union(boundsOf(tiles)), true, false)
		view.write(tiles)
		return view
	}
	quick := len(ops) == 1 && ops[0].source == nil && len(ops[0].stamp.Cells) == 1
	near := tile.Box(box)
	if huge && !quick {
		near = tile.Box(windowAt(at.Cell()))
	}
	tiled := !at.Erase && b.prefab == ""
	view.makeGrids(box, tiled, !at.onCorner && (!tiled || e.shape == floodShape || huge && !quick))
	if b.prefab != "" && !at.Erase {
		b.drawPrefabs(view, ops)
	}
	layers := MatchLayers(at.Map, b.stampLayerRefs())
	views := []*Preview{view}
	for i := 0; i < len(layers) && tiled; i++ {
		if i > 0 {
			above := &Preview{Map: at.Map}
			above.makeGrids(near.Bounds().Intersect(box), true, false)
			views[i-1].Above = above
			views = append(views, above)
		}
		views[i].Map = cmp.Or(layers[i], at.Map)
	}
	for _, op := range ops {
		if op.layer == 0 && huge && (b.MirrorX || b.MirrorY) { // Images are slow to work out.
			view.shade(tile.Intersect(op.area, near))
		} else if op.layer == 0 {
			view.shade(op.area)
		}
		op.area = tile.Intersect(op.area, near)
		if tiled {
			views[op.layer].put(op)
		}
	}
	return view
}

// makeGrids gives the preview empty grids that hold a box of cells. They start on an unshifted row and column, so that
// they line up with the map on a staggered grid.
func (v *Preview) makeGrids(box image.Rectangle, tiles, shade bool) {
	v.Corner = box.Min.Sub(Phase(v.Map.Geometry(), box.Min))
	size := box.Max.Sub(v.Corner)
	size = image.Pt(min(size.X, tile.MaxSide), min(size.Y, tile.MaxSide))
	if tiles {
		v.Tiles = tile.NewGrid(size)
	}
	if shade {
		v.Shade = tile.NewGrid(size)
	}
}

func (v *Preview) put(op paintOp) {
	op = op.shifted(v.Corner.Mul(-1))
	if op.source != nil {
		v.Tiles.Lay(op.area, op.source)
	} else {
		v.Tiles.Paint(op.area, op.stamp, op.anchor)
	}
}

func (v *Preview) shade(area tile.Area) {
	if v.Shade != nil {
		v.Shade.Paint(tile.Shifted(area, v.Corner.Mul(-1)), tile.Single(tile.Marker), image.Point{})
	}
}

// write puts tiles in the preview's Tiles or, if it has none, marks their cells in its Shade.
func (v *Preview) write(tiles []placedTile) {
	cells := cmp.Or(v.Tiles, v.Shade)
	for _, t := range tiles {
		if at := t.at.Sub(v.Corner); at.In(cells.Bounds()) {
			cells.Write(at, []tile.Cell{t.cell})
		}
	}
}
