package brush

import (
	"fmt"
	"image"

	"tilewright/physics/grid"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Pick makes the tile under the pointer the brush, with its turn. An empty cell changes nothing.
func (b *Brush) Pick(at Pointer) {
	layer, cell := b.drawnTileAt(at)
	b.takeFrom(layer, placedStamp{layer.Cells().Cut(grid.One(cell)), cell}.unlayered())
}

// takeFrom makes cells from a map the brush. A single tile's turn becomes the brush's turn.
func (b *Brush) takeFrom(m *tilemap.Tilemap, taken layeredStamp) {
	if firstTile(taken.Stamp) == tile.None {
		return
	}
	b.turn = tile.AsDrawn
	if len(taken.Cells) == 1 && taken.layers == nil {
		b.turn = taken.Cells[0].Turn()
		taken.Stamp = tile.Single(tile.Of(taken.Cells[0].Tile(), tile.AsDrawn))
	}
	b.FitTo(m)
	b.setPicked(taken)
}

// maxStampCells is the most cells that a stamp holds, over all of its layers.
const maxStampCells = 512 * 512

// TakeStamp paints with an area of a layer or, with AllLayers, of every layer. An area with no tiles changes nothing.
func (b *Brush) TakeStamp(m *tilemap.Tilemap, area tile.Area) error {
	area = tile.Intersect(area, Whole(m))
	box := area.Bounds()
	taken := layeredStamp{placedStamp: placedStamp{corner: box.Min}}
	for _, layer := range b.SourceLayers(m) {
		if layer.Cells().Blank(box) {
			continue
		}
		if (len(taken.layers)+1)*box.Dx()*box.Dy() > maxStampCells {
			return fmt.Errorf("a stamp holds at most %d cells over all its layers; copy and paste more than that", maxStampCells)
		}
		part := layer.Cells().Part(CellsToTake(layer, area, b.AllLayers))
		if stamp := part.Cut(part.Bounds()); firstTile(stamp) != tile.None {
			taken.layers = append(taken.layers, layerStamp{RefOf(layer), stamp})
		}
	}
	taken.Stamp = flattened(taken.each())
	if !b.AllLayers {
		taken.layers = nil
	}
	b.takeFrom(m, taken)
	return nil
}

// PreviewPick outlines the tile that Pick would take.
func (b *Brush) PreviewPick(at Pointer) *Preview {
	layer, cell := b.drawnTileAt(at)
	return &Preview{Map: layer, Outline: grid.One(cell)}
}

// drawnTileAt finds the layer and cell of the tile that is drawn under the pointer. A tall tile may belong to a cell
// below the pointer's.
func (b *Brush) drawnTileAt(at Pointer) (*tilemap.Tilemap, image.Point) {
	layers := []*tilemap.Tilemap{at.Map}
	if b.smartOn(at.Map) {
		layers = visibleLayers(at.Map)
	}
	for _, layer := range layers {
		if cell, found := stage.CellDrawnAt(layer, at.At); found {
			return layer, cell
		}
	}
	return at.Map, at.Cell()
}
