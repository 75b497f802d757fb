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

// apply makes as much of an edit as players may, and gives the edit that takes that back.
func (e *MapEditor) apply(d edit) (back edit, err error) {
	m, before := e.TileMap(), e.frame()
	room := e.room(before, d)
	if room != before {
		if _, err := m.Grow(room.Add(e.Origin.Point)); err != nil {
			return back, err
		}
	}
	back.guarded = true
	for _, l := range d.layers {
		undo, err := e.applyLayer(l, &d, room)
		if err != nil {
			return back, err
		}
		if undo.fate != stays || len(undo.runs) > 0 {
			back.layers = append(back.layers, undo)
		}
	}
	if back.collisions, err = e.retype(d.collisions, d.guarded); err != nil {
		return back, err
	}
	if !d.trim.Empty() {
		m.Shrink(d.trim.Union(image.Rectangle{Max: e.Given.size}).Add(e.Origin.Point))
	}
	if after := e.frame(); after != before {
		back.grow, back.trim = before, before
	}
	return back, nil
}

// wanted is a box of cells with all that an edit needs.
func (e *MapEditor) wanted(box image.Rectangle, d edit) image.Rectangle {
	box = box.Union(d.grow)
	for _, l := range d.layers {
		if !e.withheld(l.layerKey) {
			box = box.Union(l.tiled())
		}
	}
	return box
}

// most is the columns and rows that players can grow the map to.
func (e *MapEditor) most() image.Point {
	if !e.AllowGrowing {
		return image.Point{}
	}
	return e.MaxSize.Floor()
}

// room is a box of cells with as much of what an edit wants as the size limit allows.
func (e *MapEditor) room(box image.Rectangle, d edit) image.Rectangle {
	wanted, most, period := e.wanted(box, d), e.most(), e.TileMap().Geometry().Period()
	stretch := func(low, high *int, wantedLow, wantedHigh, most, period int) {
		spare := max(most-(*high-*low), 0)
		more := min(max(wantedHigh-*high, 0), spare)
		*low, *high = *low-min(max(*low-wantedLow, 0)+period-1, spare-more)/period*period, *high+more // Shifted rows come in pairs.
	}
	stretch(&box.Min.X, &box.Max.X, wanted.Min.X, wanted.Max.X, most.X, period.X)
	stretch(&box.Min.Y, &box.Max.Y, wanted.Min.Y, wanted.Max.Y, most.Y, period.Y)
	return box
}

func (e *MapEditor) applyLayer(l layerEdit, d *edit, room image.Rectangle) (back layerEdit, err error) {
	m := find(e.layers(), l.layerKey)
	back = layerEdit{layerKey: l.layerKey, order: l.order}
	switch {
	case e.withheld(l.layerKey):
		return back, nil
	case m != nil:
		back.order = m.Order
	case !l.makesLayer() || e.spareLayers() <= 0:
		return back, nil
	default:
		if m, err = e.addLayer(l); err != nil {
			return back, err
		}
		layers := e.layers()
		back.layerKey, back.fate = layers[len(layers)-1].layerKey, dropped
	}
	first := e.Given.layer(back.layerKey)
	if back.runs, err = e.paint(m, first, l.runs, d, room); err != nil {
		return back, err
	}
	if bare := len(m.Entity().Children()) == 0 && len(m.Entity().Components()) == 1; l.fate == dropped && first == nil && bare && m.Cells().Used().Empty() {
		m.Entity().Destroy()
		back.fate = added
	}
	return back, nil
}

func (l *layerEdit) makesLayer() bool { return l.fate == added || !l.tiled().Empty() }

func (e *MapEditor) addLayer(l layerEdit) (*tilemap.Tilemap, error) {
	m, err := e.TileMap().AddLayer()
	if err == nil {
		m.Entity().SetName(l.name)
		scene.Modify(m, func() { m.LayerType, m.Order = l.kind, l.order })
	}
	return m, err
}

// paint lays runs on a layer, and gives those that take back what changed, and then its claims.
func (e *MapEditor) paint(m *tilemap.Tilemap, first *givenLayer, runs []run, d *edit, room image.Rectangle) (back []run, err error) {
	origin, row := e.Origin.Point, make([]tile.Cell, room.Dx())
	var changed image.Rectangle
	var claims []run
	for _, r := range runs {
		box := r.Box().Intersect(room)
		m.Cells().Read(grid.Row{Start: box.Min.Add(origin), Step: image.Pt(1, 0), Count: box.Dx()}, row)
		for x := 0; x < box.Dx(); {
			old := tile.Strip{At: box.Min.Add(image.Pt(x, 0)), Cell: row[x]}
			for ; x < box.Dx() && row[x] == old.Cell; x++ {
				old.Count++
			}
			if old.Cell == r.Cell {
				if shared := old.Box().Intersect(d.contested); !shared.Empty() && r.Cell != tile.Empty && len(claims) < maxClaims {
					claims = append(claims, run{tile.Strip{At: shared.Min, Count: shared.Dx(), Cell: r.Cell}, r.Cell})
				}
			} else if !d.guarded || old.Cell == r.was {
				if len(back) == cap(back) { // A fill over detail makes a million, which append would copy many times over.
					back = slices.Grow(back, max(len(back), len(runs)))
				}
				back, changed = append(back, run{old, r.Cell}), changed.Union(old.Box())
			}
		}
	}
	if back == nil {
		return claims, nil
	}
	// All at once, so that rules dress the layer once and history keeps whole chunks.
	ink, erased := tile.NewGrid(changed.Size()), tile.NewGrid(changed.Size())
	for _, r := range back {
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
		err = m.Paint(tile.Shifted(erased.CellsWith(tile.Marker.Tile(), erased.Bounds()), corner), tile.Single(tile.Empty), image.Point{})
	}
	if err == nil && !ink.Blank(ink.Bounds()) {
		err = m.Lay(tile.Box(changed.Add(origin)), tile.Moved(ink, corner))
	}
	if first != nil {
		first.restore(m, back, origin)
	}
	return append(back, claims...), err
}

// ErrNoRoom is the fault of an edit that reaches past the size limit.
var ErrNoRoom = errors.New("this game's map cannot grow")

// refusal says why apply would leave out part of an edit, for the player who is about to send it.
func (e *MapEditor) refusal(d edit) error {
	layers, spare := e.layers(), e.spareLayers()
	for _, l := range d.layers {
		if e.withheld(l.layerKey) {
			return fmt.Errorf("%s is locked", cmp.Or(l.name, e.TileMap().Entity().Name()))
		}
		if len(l.name) > maxLayerName {
			return fmt.Errorf("a layer's name is at most %d bytes", maxLayerName)
		}
		if l.fate == dropped {
			spare++
		} else if find(layers, l.layerKey) == nil && l.makesLayer() {
			if spare--; spare < 0 {
				return fmt.Errorf("this game lets players add %d layers, and no more", e.MaxNewLayers)
			}
		}
	}
	for _, c := range d.collisions {
		if err := e.whyNotRetype(c); err != nil {
			return err
		}
	}
	frame := e.frame()
	if !d.trim.Empty() {
		frame = frame.Intersect(d.trim).Union(image.Rectangle{Max: e.Given.size})
	}
	switch most := e.most(); {
	case len(d.layers) > maxLayers || d.cells() > MaxCells:
		return errTooMuch
	case e.wanted(frame, d).In(e.room(frame, d)):
		return nil
	case e.AllowGrowing:
		return fmt.Errorf("%w past %d×%d cells", ErrNoRoom, most.X, most.Y)
	}
	return ErrNoRoom
}

var errTooMuch = fmt.Errorf("one edit changes at most %d cells, on %d layers", MaxCells, maxLayers)
