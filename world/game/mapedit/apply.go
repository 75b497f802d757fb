package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// apply makes the parts of an edit that players are allowed to make, and returns the edit that undoes them.
func (e *MapEditor) apply(d edit) (inverse edit, err error) {
	m, before := e.TileMap(), e.bounds()
	allowedBounds := e.allowedBounds(before, d)
	if allowedBounds != before {
		if _, err := m.Grow(allowedBounds.Add(e.Origin.Point)); err != nil {
			return inverse, err
		}
	}
	inverse.guarded = true
	for _, l := range d.layers {
		undo, err := e.applyLayer(l, &d, allowedBounds)
		if err != nil {
			return inverse, err
		}
		if undo.action != keepLayer || len(undo.runs) > 0 {
			inverse.layers = append(inverse.layers, undo)
		}
	}
	if inverse.collisions, err = e.changeCollisions(d.collisions, d.guarded); err != nil {
		return inverse, err
	}
	if !d.trim.Empty() {
		m.Edges().Shrink(d.trim.Union(image.Rectangle{Max: e.Given.size}).Add(e.Origin.Point))
	}
	if after := e.bounds(); after != before {
		inverse.grow, inverse.trim = before, before
	}
	return inverse, nil
}

// wantedBounds extends a box of cells to hold every tile that an edit paints.
func (e *MapEditor) wantedBounds(box image.Rectangle, d edit) image.Rectangle {
	box = box.Union(d.grow)
	for _, l := range d.layers {
		if !e.isLocked(l.layerKey) {
			box = box.Union(l.paintedBounds())
		}
	}
	return box
}

// maxSize is the columns and rows that players can grow the map to.
func (e *MapEditor) maxSize() image.Point {
	if !e.AllowGrowing {
		return image.Point{}
	}
	return e.MaxSize.Floor()
}

// allowedBounds extends a box of cells as far towards wantedBounds as the size limit allows.
func (e *MapEditor) allowedBounds(box image.Rectangle, d edit) image.Rectangle {
	wanted, most, period := e.wantedBounds(box, d), e.maxSize(), e.TileMap().Geometry().Period()
	stretch := func(low, high *int, wantedLow, wantedHigh, most, period int) {
		spare := max(most-(*high-*low), 0)
		more := min(max(wantedHigh-*high, 0), spare)
		*low -= min(max(*low-wantedLow, 0)+period-1, spare-more) / period * period // Shifted rows come in pairs.
		*high += more
	}
	stretch(&box.Min.X, &box.Max.X, wanted.Min.X, wanted.Max.X, most.X, period.X)
	stretch(&box.Min.Y, &box.Max.Y, wanted.Min.Y, wanted.Max.Y, most.Y, period.Y)
	return box
}

func (e *MapEditor) applyLayer(l layerEdit, d *edit, allowedBounds image.Rectangle) (inverse layerEdit, err error) {
	m := find(e.layers(), l.layerKey)
	inverse = layerEdit{layerKey: l.layerKey, order: l.order}
	switch {
	case e.isLocked(l.layerKey):
		return inverse, nil
	case m != nil:
		inverse.order = m.Order
	case !l.makesLayer() || e.spareLayers() <= 0:
		return inverse, nil
	default:
		if m, err = e.addLayer(l); err != nil {
			return inverse, err
		}
		layers := e.layers()
		inverse.layerKey, inverse.action = layers[len(layers)-1].layerKey, dropLayer
	}
	first := e.Given.layer(inverse.layerKey)
	if inverse.runs, err = e.paint(m, first, l.runs, d, allowedBounds); err != nil {
		return inverse, err
	}
	if bare := len(m.Entity().Children()) == 0 && len(m.Entity().Components()) == 1; l.action == dropLayer && first == nil && bare && m.Cells().Used().Empty() {
		m.Entity().Destroy()
		inverse.action = createLayer
	}
	return inverse, nil
}

func (l *layerEdit) makesLayer() bool {
	return l.action == createLayer || !l.paintedBounds().Empty()
}

func (e *MapEditor) addLayer(l layerEdit) (*tilemap.Tilemap, error) {
	m, err := e.TileMap().AddLayer()
	if err == nil {
		m.Entity().SetName(l.name)
		scene.Modify(m, func() { m.LayerType, m.Order = l.kind, l.order })
	}
	return m, err
}

// paint lays runs of cells on a layer, within some bounds. It returns the runs that undo the change, followed by the
// claims on cells that already held the tile (see claims.go). first is nil for a layer that players added.
func (e *MapEditor) paint(m *tilemap.Tilemap, first *startingLayer, runs []run, d *edit, allowedBounds image.Rectangle) (inverse []run, err error) {
	origin, row := e.Origin.Point, make([]tile.Cell, allowedBounds.Dx())
	var changed image.Rectangle
	var claims []run
	for _, r := range runs {
		box := r.Box().Intersect(allowedBounds)
		m.Cells().Read(grid.Row{Start: box.Min.Add(origin), Step: image.Pt(1, 0), Count: box.Dx()}, row)
		for x := 0; x < box.Dx(); {
			old := tile.Strip{At: box.Min.Add(image.Pt(x, 0)), Cell: row[x]}
			for ; x < box.Dx() && row[x] == old.Cell; x++ {
				old.Count++
			}
			if old.Cell == r.Cell {
				if shared := old.Box().Intersect(d.undoableByOthers); !shared.Empty() && r.Cell != tile.Empty && len(claims) < maxClaims {
					claims = append(claims, run{tile.Strip{At: shared.Min, Count: shared.Dx(), Cell: r.Cell}, r.Cell})
				}
			} else if !d.guarded || old.Cell == r.was {
				if len(inverse) == cap(inverse) { // A fill over detail makes a million, which append would copy many times over.
					inverse = slices.Grow(inverse, max(len(inverse), len(runs)))
				}
				inverse = append(inverse, run{old, r.Cell})
				changed = changed.Union(old.Box())
			}
		}
	}
	if inverse == nil {
		return claims, nil
	}
	// The cells are painted all at once, so that rules run only once and the history can keep whole chunks.
	ink, erased := tile.NewGrid(changed.Size()), tile.NewGrid(changed.Size())
	for _, r := range inverse {
		onto, cell := ink, r.was
		if cell == tile.Empty {
			onto, cell = erased, tile.Marker
		}
		for i := range r.Count {
			row[i] = cell
		}
		onto.Write(r.At.Sub(changed.Min), row[:r.Count])
	}
	corner := changed.Min.Add(origin)
	if !erased.Blank(erased.Bounds()) {
		err = m.Writer().Paint(tile.Shifted(erased.CellsWith(tile.Marker.Tile(), erased.Bounds()), corner), tile.Single(tile.Empty), image.Point{})
	}
	if err == nil && !ink.Blank(ink.Bounds()) {
		err = m.Writer().Lay(tile.Box(changed.Add(origin)), tile.Moved(ink, corner))
	}
	if first != nil {
		first.restore(m, inverse, origin)
	}
	return append(inverse, claims...), err
}

// ErrNoRoom is the error for an edit that reaches past the size limit.
var ErrNoRoom = errors.New("this game's map cannot grow")

// checkEdit returns the reason that apply would leave out part of an edit, so that the player can be told before it is
// sent.
func (e *MapEditor) checkEdit(d edit) error {
	layers, spare := e.layers(), e.spareLayers()
	for _, l := range d.layers {
		if e.isLocked(l.layerKey) {
			return fmt.Errorf("%s is locked", cmp.Or(l.name, e.TileMap().Entity().Name()))
		}
		if len(l.name) > maxLayerName {
			return fmt.Errorf("a layer's name is at most %d bytes", maxLayerName)
		}
		if l.action == dropLayer {
			spare++
		} else if find(layers, l.layerKey) == nil && l.makesLayer() {
			spare--
			if spare < 0 {
				return fmt.Errorf("this game lets players add %d layers, and no more", e.MaxNewLayers)
			}
		}
	}
	for _, c := range d.collisions {
		if err := e.checkCollisionChange(c); err != nil {
			return err
		}
	}
	frame := e.bounds()
	if !d.trim.Empty() {
		frame = frame.Intersect(d.trim).Union(image.Rectangle{Max: e.Given.size})
	}
	switch most := e.maxSize(); {
	case len(d.layers) > maxLayers || d.cells() > MaxCells:
		return errTooMuch
	case e.wantedBounds(frame, d).In(e.allowedBounds(frame, d)):
		return nil
	case e.AllowGrowing:
		return fmt.Errorf("%w past %d×%d cells", ErrNoRoom, most.X, most.Y)
	}
	return ErrNoRoom
}

var errTooMuch = fmt.Errorf("one edit changes at most %d cells, on %d layers", MaxCells, maxLayers)
