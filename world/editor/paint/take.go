package paint

import (
	"fmt"

	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Pick takes up the tile under the pointer, with its turn. An empty cell changes nothing.
func (p *Painter) Pick(at Pointer) {
	layer, cell := p.sighted(at)
	p.take(layer, sited{layer.Cells().Cut(grid.One(cell)), cell}.alone())
}

func (p *Painter) take(m *tilemap.Tilemap, taken stamps) {
	if firstTile(taken.Stamp) == tile.None {
		return
	}
	p.turn = tile.AsDrawn
	if len(taken.Cells) == 1 && taken.layers == nil {
		p.turn, taken.Stamp = taken.Cells[0].Turn(), tile.Single(tile.Of(taken.Cells[0].Tile(), tile.AsDrawn))
	}
	p.Suit(m)
	p.hold(taken)
}

// maxStampCells counts every layer of a stamp.
const maxStampCells = 512 * 512

// TakeStamp paints with an area of a layer or, with AllLayers, of every layer. An area with no tiles changes nothing.
func (p *Painter) TakeStamp(m *tilemap.Tilemap, area tile.Area) error {
	area = tile.Both(area, whole(m))
	box := area.Bounds()
	taken := stamps{sited: sited{corner: box.Min}}
	for _, layer := range p.reach(m) {
		if layer.Cells().Blank(box) {
			continue
		}
		if (len(taken.layers)+1)*box.Dx()*box.Dy() > maxStampCells {
			return fmt.Errorf("a stamp holds at most %d cells over all its layers; copy and paste more than that", maxStampCells)
		}
		part := layer.Cells().Part(share(layer, area, p.AllLayers))
		if stamp := part.Cut(part.Bounds()); firstTile(stamp) != tile.None {
			taken.layers = append(taken.layers, layerStamp{placeOf(layer), stamp})
		}
	}
	taken.Stamp = flattened(taken.each())
	if !p.AllLayers {
		taken.layers = nil
	}
	p.take(m, taken)
	return nil
}
