package paint

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var errNoCells = errors.New("select some cells first")

// floating is selected cells that can be moved on and on, each time giving back what they covered.
type floating struct {
	clip *Clip
	// layers has one for each of the clip's parts.
	layers []*tilemap.Tilemap
	// riders are the painted prefabs that go along.
	riders []*scene.Entity
	// corner is where the clip is, counted from the Origin as the selection is.
	corner image.Point
	// under is what each layer had in a box, or nil if the cells have yet to be moved.
	under    []tilemap.Piece
	underBox image.Rectangle
	// reach and version are the layers that were in reach, and their cells' versions, when the cells were put down.
	reach   []*tilemap.Tilemap
	version uint64
}

func (f *floating) versionNow() (sum uint64) {
	for _, layer := range f.layers {
		sum += layer.Cells().Version()
	}
	return sum
}

func (f *floating) steppedBy(m *tilemap.Tilemap, step image.Point) image.Point {
	return grid.Stepped(m.Geometry(), f.corner.Sub(origin(m)), step)
}

// stillAfloat is the selection's float, unless its layers have been painted on or others are in reach.
func (p *Painter) stillAfloat(m *tilemap.Tilemap) *floating {
	f := p.selection.float
	if f == nil || f.version != f.versionNow() || !slices.Equal(f.reach, p.reach(m)) || slices.ContainsFunc(f.layers, func(l *tilemap.Tilemap) bool { return !l.Entity().Alive() }) {
		return nil
	}
	return f
}

// afloat is the selected cells, of which there must be some, ready to move.
func (p *Painter) afloat(m *tilemap.Tilemap) *floating {
	if f := p.stillAfloat(m); f != nil {
		return f
	}
	area := p.Selection(m)
	clip, layers := p.lift(m, area)
	return &floating{clip: clip, layers: layers, riders: paintedIn(p.reach(m), area), corner: area.Bounds().Min.Add(origin(m))}
}

// SlowSelection says whether moving or changing the selected cells may take long enough to need a progress bar.
func (p *Painter) SlowSelection(m *tilemap.Tilemap) bool {
	area := p.Selection(m)
	return area != nil && cellsIn(area.Bounds().Size())*len(p.reach(m))*dressing(m) > slowCells
}

// MoveSelected moves the selected cells so that their top left goes some columns and rows. They keep their shape on screen.
func (p *Painter) MoveSelected(m *tilemap.Tilemap, by image.Point) error {
	if p.Selection(m) == nil {
		return errNoCells
	}
	f := p.afloat(m)
	return p.carry(m, f, f.corner.Sub(origin(m)).Add(by))
}

// Nudge moves the selected cells one cell the way of an arrow key, with y up.
func (p *Painter) Nudge(m *tilemap.Tilemap, press image.Point) error {
	if p.Selection(m) == nil {
		return errNoCells
	}
	f := p.afloat(m)
	way, _ := grid.Steer(m.Geometry(), f.corner.Sub(origin(m)), press, false)
	return p.carry(m, f, f.steppedBy(m, way.Step))
}

// carry takes floating cells up and puts their top left on a cell, as an undo step.
func (p *Painter) carry(m *tilemap.Tilemap, f *floating, to image.Point) error {
	if err := CheckUnlocked(f.layers...); err != nil || to == f.corner.Sub(origin(m)) {
		return err
	}
	if len(f.layers) == 0 && len(f.riders) == 0 { // Only the outline moves.
		laid, corner := f.clip.laidAt(m.Geometry(), to)
		p.Select(m, tile.Shifted(laid.area, corner), Replace)
		return nil
	}
	area := p.Selection(m)
	p.selection = &selection{p.selection.of, p.selection.area, p.stillAfloat(m)}
	return m.Scene().Do("Move Cells", func() error {
		p.keepSelection(m)
		for i, layer := range f.layers {
			if f.under != nil {
				area = tile.Box(f.underBox.Sub(origin(m)))
			}
			err := layer.Clear(share(layer, area, f.clip.layered))
			if err == nil && f.under != nil {
				err = layer.Put(f.under[i], area.Bounds().Min)
			}
			if err != nil {
				return err
			}
		}
		by := m.CellCenter(to).Sub(m.CellCenter(f.corner.Sub(origin(m))))
		if err := p.drop(m, f.clip, f.layers, to); err != nil {
			return err
		}
		p.selection.float.riders = f.riders
		return ride(f.riders, by)
	})
}

// drop puts a clip's parts on some layers with its top left on a cell, and selects them. The map grows to hold them.
// Call it inside an edit.
func (p *Painter) drop(m *tilemap.Tilemap, clip *Clip, layers []*tilemap.Tilemap, to image.Point) error {
	if err := CheckUnlocked(layers...); err != nil {
		return err
	}
	laid, corner := clip.laidAt(m.Geometry(), to)
	box := laid.area.Bounds().Add(corner)
	f := &floating{clip: clip, layers: layers, corner: to.Add(origin(m)), underBox: box.Add(origin(m)), reach: p.reach(m)}
	next := &selection{m.Map(), tile.Shifted(laid.area, corner.Add(origin(m))), f}
	var needed image.Rectangle
	for _, part := range laid.parts {
		if on := part.Cells.Bounds().Add(corner); !on.In(whole(m).Bounds().Union(needed)) {
			needed = needed.Union(part.Extent().Add(corner))
		}
	}
	shift, err := m.Grow(needed)
	for i := 0; i < len(layers) && err == nil; i++ {
		f.under = append(f.under, layers[i].Lift(share(layers[i], tile.Box(box.Add(shift)), clip.layered)))
		err = layers[i].Put(laid.parts[i].Piece, corner.Add(shift))
	}
	if err == nil {
		p.selection = next
		p.keepSelection(m)
	}
	return err
}

// keepSelection makes undo and redo bring the selection back as it is now. An edit calls it before it changes any cell and after.
func (p *Painter) keepSelection(m *tilemap.Tilemap) {
	kept := &keptSelection{p, p.selection}
	kept.Swap()
	if !m.Scene().Recording() {
		m.Scene().Record("", kept)
	}
}

type keptSelection struct {
	painter   *Painter
	selection *selection
}

// Swap implements scene.Change. The cells are now as they were, but with newer versions.
func (k *keptSelection) Swap() {
	k.painter.selection = k.selection
	if k.selection != nil && k.selection.float != nil {
		k.selection.float.version = k.selection.float.versionNow()
	}
}

// DeleteSelected empties the selected cells, as an undo step. They stay selected.
func (p *Painter) DeleteSelected(m *tilemap.Tilemap) error { return p.clear(m, "Delete Cells") }

func (p *Painter) clear(m *tilemap.Tilemap, label string) error {
	area, layers := p.Selection(m), p.reach(m)
	if area == nil {
		return errNoCells
	}
	return m.Scene().Do(label, func() error {
		err := CheckUnlocked(layers...)
		for i := 0; i < len(layers) && err == nil; i++ {
			err = layers[i].Clear(share(layers[i], area, p.AllLayers))
		}
		return err
	})
}
