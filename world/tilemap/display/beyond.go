package display

import (
	"image"
	"slices"

	"tilewright/world/tile"
)

// Beside is the cells of another map that lies beside a layer.
type Beside struct {
	Cells *tile.Grid
	// Box is where that map is, in the layer's own cells.
	Box image.Rectangle
}

// Beyond is what lies past a layer's edges. A nil *Beyond holds nothing.
type Beyond []Beside

// At returns what is painted in a cell past the layer's edges, and whether any map lies there.
func (b *Beyond) At(cell image.Point) (tile.Cell, bool) {
	for _, beside := range b.all() {
		if cell.In(beside.Box) {
			return beside.Cells.At(cell.Sub(beside.Box.Min)), true
		}
	}
	return tile.Empty, false
}

func (b *Beyond) all() []Beside {
	if b == nil {
		return nil
	}
	return *b
}

// versions lists the version of each map's cells.
func (b *Beyond) versions() (versions []uint64) {
	for _, beside := range b.all() {
		versions = append(versions, beside.Cells.Version())
	}
	return versions
}

// changedSince returns a box round the cells, within a box, that have changed since an earlier state.
func (b *Beyond) changedSince(was *Beyond, versions []uint64, within image.Rectangle) (changed image.Rectangle) {
	if !slices.Equal(b.all(), was.all()) {
		return within
	}
	for i, beside := range b.all() {
		changed = changed.Union(beside.Cells.ChangedSince(versions[i], within.Sub(beside.Box.Min)).Add(beside.Box.Min))
	}
	return changed
}
