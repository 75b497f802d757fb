package tilemap

import (
	"fmt"
	"image"

	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Writer makes the low-level changes to one layer's cells. Each change is recorded for undo and for the journal,
// removes the pins and stacks that it makes stale, and is passed on to the layer's observers. Unless a method says
// otherwise, call it inside scene.Scene.Do, which makes the undo step.
type Writer struct{ layer *Tilemap }

// Writer returns the writer for this layer's cells.
func (m *Tilemap) Writer() Writer { return Writer{m} }

// Paint repeats a stamp, whose top left is at anchor, over an area. Unless the stamp erases, the map grows right and
// down to hold the area. Cells left of or above the map are left out.
func (w Writer) Paint(area tile.Area, stamp tile.Stamp, anchor image.Point) error {
	if !stamp.Erases() {
		if err := w.growToHold(area); err != nil {
			return err
		}
	}
	if w.layer.Scene().Commands.Enabled() { // This saves making the function when there is no log.
		scene.LogCommand(w.layer, func(m *Tilemap) error { return m.Writer().Paint(area, stamp, anchor) })
	}
	patch := w.layer.cells.Paint(area, stamp, anchor)
	w.record("Paint", patch)
	w.layer.Scene().Commands.Unlogged(func() {
		w.dropStalePins(area.Bounds())
		w.dropStacks(area.Bounds(), func(cell image.Point) bool {
			return area.Bits(cell)&1 != 0 && (stamp.Erases() || stamp.At(cell.Sub(anchor)) != tile.Empty)
		})
	})
	w.notify(Change{Patch: patch, Area: area, Stamp: stamp, Anchor: anchor})
	return nil
}

// Lay is like Paint, but takes the cells from a source. Where the source is empty, the layer stays as it is.
func (w Writer) Lay(area tile.Area, source tile.Source) error {
	if err := w.growToHold(area); err != nil {
		return err
	}
	w.dropStacks(area.Bounds(), func(cell image.Point) bool { return tile.Has(area, cell) && source.At(cell) != tile.Empty })
	w.apply(Change{SourceArea: area, Source: source}, func(cells *tile.Grid) *tile.Patch { return cells.Lay(area, source) })
	w.dropStalePins(area.Bounds())
	return nil
}

// growToHold grows the map right and down, as far as it must to hold an area.
func (w Writer) growToHold(area tile.Area) (err error) {
	if box := area.Bounds(); box.Max.X > 0 && box.Max.Y > 0 && !box.Empty() {
		_, err = w.layer.Grow(image.Rectangle{Max: box.Max})
	}
	return err
}

// Replace replaces all the layer's cells with a grid's, and grows the map to hold them. The grid must not change
// afterwards.
func (w Writer) Replace(cells *tile.Grid) error {
	if _, err := w.layer.grow(cells.Bounds()); err != nil {
		return err
	}
	w.retype(func(at image.Point, _ tile.Cell) tile.Cell { return cells.At(at) })
	w.dropStalePins(sparse.Everywhere)
	return nil
}

// GeneratedCells is the changes that a Generator makes to its layer.
type GeneratedCells struct {
	Batches []*tile.Batch
	Stacks  []sparse.Edit[*sparse.Stack]
	// Overhang is at least as large as any offset in Stacks.
	Overhang int
	// Within holds every cell that changes.
	Within image.Rectangle
	// Cropping is true if the cells are about to be cut off the map. Observers are then not told, since they will hear
	// of it through Resized.
	Cropping bool
}

// WriteGenerated makes the changes that a Generator has worked out for its layer.
func (w Writer) WriteGenerated(d GeneratedCells) {
	patch := w.layer.cells.Commit(d.Batches...)
	w.record("Dress", patch)
	if len(d.Stacks) > 0 {
		scene.Modify(w.layer, func() {
			w.layer.Stacks = sparse.Stacks{Table: w.layer.Stacks.Edited(d.Stacks), Overhang: max(w.layer.Stacks.Overhang, d.Overhang)}
			if w.layer.Stacks.Empty() {
				w.layer.Stacks = sparse.Stacks{}
			}
		})
	}
	if patch == nil {
		return
	}
	w.dropStalePins(d.Within)
	if !d.Cropping {
		w.notify(Change{Patch: patch, Generated: true})
	}
}

// apply runs an edit on the grid, and tells observers how it was made. A replay runs the edit again, so it must depend
// on nothing but the grid.
func (w Writer) apply(how Change, edit func(*tile.Grid) *tile.Patch) {
	scene.LogCommand(w.layer, func(m *Tilemap) error { m.Writer().apply(how, edit); return nil })
	told := how
	told.Patch = edit(w.layer.cells)
	w.record("Paint", told.Patch)
	w.notify(told)
}

// rewrite passes every cell through a function. A replay calls the function again, so it must not depend on anything
// that changes.
func (w Writer) rewrite(change func(image.Point, tile.Cell) tile.Cell) {
	scene.LogCommand(w.layer, func(m *Tilemap) error { m.Writer().rewrite(change); return nil })
	_ = w.layer.Scene().Do("Change Tiles", func() error { // It cannot fail.
		patch := w.layer.cells.Rewrite(change)
		w.record("", patch)
		w.notify(Change{Patch: patch})
		return nil
	})
}

// rewriteQuietly is like rewrite, but tells no observer. It is for changes after which the map looks the same.
func (w Writer) rewriteQuietly(change func(image.Point, tile.Cell) tile.Cell) {
	scene.LogCommand(w.layer, func(m *Tilemap) error { m.Writer().rewriteQuietly(change); return nil })
	w.record("Change Tiles", w.layer.cells.Rewrite(change))
}

// retype is like rewrite, but counts the cells that change as painted anew, and so removes their stacks.
func (w Writer) retype(change func(image.Point, tile.Cell) tile.Cell) {
	w.dropStacks(sparse.Everywhere, func(at image.Point) bool { return change(at, w.layer.cells.At(at)) != w.layer.cells.At(at) })
	w.rewrite(change)
}

// record adds a patch, unless it is nil, to the undo step.
func (w Writer) record(label string, patch *tile.Patch) {
	if patch != nil {
		w.layer.Scene().Record(label, patch)
	}
}

// dropStacks removes the stacks of the cells, within a box, for which touched is true.
func (w Writer) dropStacks(cells image.Rectangle, touched func(image.Point) bool) {
	stacks, removed := w.layer.Stacks.RemoveIf(cells, func(cell image.Point, _ *sparse.Stack) bool { return touched(cell) })
	if removed {
		scene.Modify(w.layer, func() { w.layer.Stacks.Table = stacks })
	}
}

// dropStalePins removes the pins, within a box, of cells that now hold another tile.
func (w Writer) dropStalePins(cells image.Rectangle) {
	pins, removed := w.layer.Pins.RemoveIf(cells, func(cell image.Point, p sparse.Pin) bool { return w.layer.GetTile(cell) != p.Painted })
	if removed {
		scene.Modify(w.layer, func() { w.layer.Pins.Table = pins })
	}
}

// setBounds makes a box of cells this layer's whole grid. The right and bottom edges stop short of cutting off a tile.
func (w Writer) setBounds(frame image.Rectangle) {
	if frame == w.layer.cells.Bounds() {
		return
	}
	if w.layer.Scene().Commands.Enabled() {
		scene.LogCommand(w.layer, func(m *Tilemap) error { m.Writer().setBounds(frame); return nil })
	}
	wanted := frame
	if !w.layer.cells.Bounds().In(frame) {
		w.eachObserver(func(o Observer) { o.WillCrop(w.layer, frame) })
		used := w.layer.cells.Used()
		wanted.Max = image.Pt(max(frame.Max.X, used.Max.X), max(frame.Max.Y, used.Max.Y))
	}
	w.layer.Scene().Record("Resize Map", w.layer.cells.SetBounds(wanted))
}

// clearOutside removes the layer's tiles, pins, stacks and values outside a box. It fails if a locked layer would lose
// tiles.
func (w Writer) clearOutside(keep image.Rectangle) error {
	for _, strip := range grid.Outside(w.layer.cells.Bounds(), keep) {
		cut := w.layer.cells.Paint(tile.Box(strip), tile.Single(tile.Empty), image.Point{})
		w.record("", cut)
		if cut != nil && w.layer.Locked && !w.layer.Generated() {
			return fmt.Errorf("the layer %s is locked, and has tiles outside the new edges", w.layer.Entity().Name())
		}
	}
	eachField(w.layer, func(c scene.Component, held Cropper) {
		if !held.Used().In(keep) {
			scene.Modify(c, func() { held.Crop(keep) })
		}
	})
	return nil
}
