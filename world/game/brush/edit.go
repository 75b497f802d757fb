package brush

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/game/brush/terrain"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Edit is a change that the brush is about to make to a map. A tool shows it with Preview while the pointer moves,
// and makes it with Commit, so that what is shown and what is painted cannot differ.
type Edit struct {
	brush *Brush
	at    Pointer
	shape shapeKind
	// ops has one operation for each of the stamp's layers in each mirror image.
	ops []paintOp
}

// shapeKind says what sort of area an Edit covers.
type shapeKind uint8

const (
	// pathShape is the cells along a stroke or a line, which are few enough to be previewed in full.
	pathShape shapeKind = iota
	// regionShape is an area of any size, such as a box.
	regionShape
	// floodShape is a region that was found by a flood fill. Its preview is always shaded.
	floodShape
)

var errOutside = errors.New("the tools paint only inside the selected cells; press Esc to clear the selection")

// newEdit adds the mirror images to some operations, and keeps them all inside the selection.
// from is the cell where the drag began.
func (b *Brush) newEdit(at Pointer, shape shapeKind, ops []paintOp, from image.Point) Edit {
	reflect := func(_ int, r reflection, area tile.Area) tile.Area { return r.area(area) }
	return Edit{b, at, shape, b.mirrored(at, shape, ops, from, reflect)}
}

// Cover returns the edit that repeats the brush over an area, starting at the area's top left. from is the cell
// where the drag began: with mirrors on, its side of them gets the tiles as they are, and the other side their image.
func (b *Brush) Cover(at Pointer, area tile.Area, from image.Point) Edit {
	return b.newEdit(at, regionShape, b.repeated(at, area, area.Bounds().Min), from)
}

// Box is Cover for a box or the ellipse in it. With the Outline setting it covers only their edge.
func (b *Brush) Box(at Pointer, box image.Rectangle, ellipse bool, from image.Point) Edit {
	return b.newEdit(at, regionShape, b.repeated(at, b.shapeArea(box, ellipse), box.Min), from)
}

// Flood returns the edit that fills the cells joined to the cell under the pointer. In a mirror image the fill
// spreads from the pointer's image, so that it keeps within the walls on that side.
func (b *Brush) Flood(at Pointer) Edit {
	floods := b.floodsAt(at)
	ops := b.repeated(at, floods[len(floods)-1], at.Cell())
	floodOf := func(i int, _ reflection, _ tile.Area) tile.Area {
		if slices.Contains(floods[i+1:], floods[i]) {
			return tile.Box{}
		}
		return floods[i]
	}
	return Edit{b, at, floodShape, b.mirrored(at, floodShape, ops, at.Cell(), floodOf)}
}

// PaintBox paints a box or the ellipse in it as an undo step. See Cover for from.
func (b *Brush) PaintBox(at Pointer, box image.Rectangle, ellipse bool, from image.Point) error {
	b.prepare(at.Map)
	name := "Rectangle"
	if ellipse {
		name = "Ellipse"
	} else if at.Erase && !b.Outline && !b.MirrorX && !b.MirrorY && b.prefab == "" {
		box = box.Intersect(Whole(at.Map).Bounds()) // There is nothing to erase outside the map, so any size will do.
	}
	if err := tilemap.CheckSize(box.Size()); err != nil {
		return err
	}
	return b.Box(at, box, ellipse, from).Commit(name)
}

// PaintRect paints a box of cells, as the Rectangle tool does.
func (b *Brush) PaintRect(m *tilemap.Tilemap, box image.Rectangle, erase bool) error {
	return b.PaintBox(Pointer{Map: m, Erase: erase}, box, false, box.Min)
}

// PaintEllipse paints the ellipse in a box of cells, as the Ellipse tool does.
func (b *Brush) PaintEllipse(m *tilemap.Tilemap, box image.Rectangle, erase bool) error {
	return b.PaintBox(Pointer{Map: m, Erase: erase}, box, true, box.Min)
}

// PaintFill paints the cells joined to the cell under the pointer, as the Fill tool does.
func (b *Brush) PaintFill(at Pointer) error {
	b.prepare(at.Map)
	return b.Flood(at).Commit("Fill")
}

// prepare readies the brush for one of the Paint methods, which paint the stamp even if the Eraser was chosen.
func (b *Brush) prepare(m *tilemap.Tilemap) {
	b.SetErasing(false)
	b.FitTo(m)
}

// undoLabel names the undo step of a tool.
func undoLabel(toolName string, erase bool) string {
	if erase {
		return "Erase"
	}
	return toolName
}

// Bounds is the box round the cells that the edit covers.
func (e Edit) Bounds() (box image.Rectangle) {
	for _, op := range e.ops {
		box = box.Union(op.area.Bounds())
	}
	return box
}

// hasCells says whether the edit covers any cell.
func (e Edit) hasCells() bool {
	return slices.ContainsFunc(e.ops, func(op paintOp) bool { return !isEmpty(op.area) })
}

// Commit makes the edit as an undo step, which is named after the tool.
func (e Edit) Commit(toolName string) error {
	if e.brush.Selected(e.at.Map) != nil && !e.hasCells() {
		return errOutside
	}
	defer e.brush.nextSeed()
	return e.at.Map.Scene().Do(undoLabel(toolName, e.at.Erase), func() error {
		_, err := e.apply(nil)
		return err
	})
}

// apply changes the map, inside an undo step that is already open. Unless the edit erases, the map first grows to
// hold it, and shift is how far that moved the old cells. For erased, which may be nil, see eraseTopmost.
func (e Edit) apply(erased *cellSet) (shift image.Point, err error) {
	b, at, box := e.brush, e.at, e.Bounds()
	if box.Empty() {
		return shift, nil
	}
	layers := MatchLayers(at.Map, b.stampLayerRefs())
	if !at.Erase && !at.onCorner {
		if layers, err = MatchOrAddLayers(at.Map, b.stampLayerRefs()); err != nil {
			return shift, err
		}
		if shift, err = at.Map.Grow(box); err != nil {
			return shift, err
		}
	}
	if b.prefab != "" {
		return shift, b.placePrefabs(at, e.ops, shift)
	}
	for _, op := range e.ops {
		op, ground := op.shifted(shift), b.terrainFor(at)
		switch {
		case ground != nil:
			err = b.paintTerrain(at, ground, op.covered())
		case len(layers) > 0 && layers[op.layer] == nil: // The map lacks the layer, so there is nothing to erase.
		case len(layers) > 0:
			err = op.paint(layers[op.layer])
		case !b.smartOn(at.Map):
			err = op.paint(at.Map)
		case at.Erase:
			return shift, eraseTopmost(at.Map, e.ops, erased)
		default:
			err = paintSmartly(at.Map, op)
		}
		if err != nil {
			return shift, err
		}
	}
	return shift, nil
}

// SlowCells is about how many cells a quick machine changes in a frame or two.
const SlowCells = 1 << 22

// SlowToChange says whether changing a number of a layer's cells may take long enough to need a progress bar.
func SlowToChange(layer *tilemap.Tilemap, cells int) bool {
	if layer.Observers() != nil { // Rules have to run again on each changed cell.
		cells *= 1 << 4
	}
	return cells > SlowCells
}

// SlowToPaint says whether painting a box of cells with the brush may take long enough to need a progress bar.
func (b *Brush) SlowToPaint(m *tilemap.Tilemap, box image.Rectangle) bool {
	cost := 1 // This is the time that one cell takes, compared with a plain tile.
	switch {
	case b.prefab != "":
		cost = 1 << 13
	case b.terrain != "":
		cost = 1 << 7
	case b.MirrorX || b.MirrorY || b.Smart:
		cost = 1 << 5
	}
	return SlowToChange(m, box.Dx()*box.Dy()*max(len(b.stamp.layers), 1)*cost)
}

// floodCache remembers a flooded area and the state of the layer it was found on. The area is the answer for every
// cell in it, until the layer changes.
type floodCache struct {
	area     *tile.Mask
	cells    *tile.Grid
	version  uint64
	size     image.Point
	geometry grid.Geometry
	terrain  *terrain.Terrain
}

// floodsAt returns the flooded area for each mirror image of the pointer, in the order of reflections. Images that
// fall in the same area get the same mask.
func (b *Brush) floodsAt(at Pointer) (areas []*tile.Mask) {
	known := slices.Clone(b.floods[:])
	for i, r := range b.reflections(at) {
		cell := r.of(at.Cell())
		from := at
		from.At = at.Map.CellCenter(cell)
		m, ground := b.floodLayer(from), b.terrainFor(Pointer{Map: at.Map})
		now := floodCache{nil, m.Cells(), m.Cells().Version(), m.Size(), m.Geometry(), ground}
		found := slices.IndexFunc(known, func(f floodCache) bool { now.area = f.area; return now == f && f.area.Has(cell) })
		switch {
		case found >= 0:
		case ground != nil:
			now.area = ground.MergeEquivalent(m.Cells()).Flood(cell, m.Size(), m.Geometry())
		default:
			now.area = m.Flood(cell)
		}
		b.floods[i] = now
		known = append(known, now)
		areas = append(areas, now.area)
	}
	return areas
}
