package mapedit

import (
	"image"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// A draft's MapEditor follows its layers, to learn of cells that a tool paints with the tile that they hold.
// Comparing the draft with what it was cannot show those, and claims need them.

// Observes implements tilemap.Observer.
func (e *MapEditor) Observes(*tilemap.Tilemap) bool { return e.draftOwner != nil }

// Changed implements tilemap.Observer.
func (e *MapEditor) Changed(layer *tilemap.Tilemap, change tilemap.Change) {
	d, area, laid := e.draftOwner, change.Area, func(at image.Point) tile.Cell { return change.Stamp.At(at.Sub(change.Anchor)) }
	if change.SourceArea != nil {
		area, laid = change.SourceArea, change.Source.At
	} else if area == nil || change.Stamp.Erases() {
		return
	}
	box, noted := area.Bounds().Intersect(d.undoableByOthers.Add(e.Origin.Point)), d.painted[layer]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for at := image.Pt(box.Min.X, y); at.X < box.Max.X && len(noted) < maxClaims; at.X++ {
			if tile.Has(area, at) && laid(at) != tile.Empty {
				noted = append(noted, at.Sub(e.Origin.Point))
			}
		}
	}
	if noted != nil {
		d.painted[layer] = noted
	}
}

// repainted lists the cells of a layer that were painted since the draft was rebased, but with the tile that they
// already held.
func (d *Draft) repainted(layer *tilemap.Tilemap, was *tile.Grid) (runs []run) {
	for _, at := range d.painted[layer] {
		cell := layer.Cells().At(at.Add(d.editorCopy.Origin.Point))
		if cell == tile.Empty || cell != was.At(at.Sub(d.baseBounds.Min)) {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].Cell == cell && runs[last].At.Add(image.Pt(runs[last].Count, 0)) == at {
			runs[last].Count++
		} else {
			runs = append(runs, run{Strip: tile.Strip{At: at, Count: 1, Cell: cell}})
		}
	}
	return runs
}

// Replaced implements tilemap.Observer.
func (*MapEditor) Replaced(*tilemap.Tilemap, bool) {}

// WillCrop implements tilemap.Observer.
func (*MapEditor) WillCrop(*tilemap.Tilemap, image.Rectangle) {}

// Resized implements tilemap.Observer.
func (*MapEditor) Resized(*tilemap.Tilemap, image.Rectangle, image.Rectangle) {}

// Renumbered implements tilemap.Observer.
func (*MapEditor) Renumbered(*tilemap.Tilemap, func(int) int) {}

// Opened implements tilemap.Observer.
func (*MapEditor) Opened() {}
