package brush

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// placedStamp is a stamp and the cell at its top left. On a staggered grid the cell decides which of the stamp's rows
// are shifted, and so its shape on screen.
type placedStamp struct {
	tile.Stamp
	corner image.Point
}

func (s placedStamp) box() image.Rectangle { return image.Rectangle{Max: s.Size}.Add(s.corner) }

// tilesAt lists where the stamp's tiles go when its top left is moved to a cell and the stamp is turned about that
// cell.
func (s placedStamp) tilesAt(g grid.Geometry, to image.Point, turn tile.Turn) []placedTile {
	tiles := make([]placedTile, len(s.Cells))
	var turns [tile.TurnCount]tile.Turn
	for old := range turns {
		turns[old] = tile.Turn(old).Then(turn)
	}
	for i, cell := range s.Cells {
		step := grid.Step(g, s.corner, s.corner.Add(image.Pt(i%s.Size.X, i/s.Size.X)))
		tiles[i] = placedTile{grid.Stepped(g, to, grid.TurnStep(g, step, turn.Mirrored(), turn.Degrees())), tile.Of(cell.Tile(), turns[cell.Turn()])}
	}
	return tiles
}

// moved returns the stamp moved to a cell and turned, in the same shape on screen.
func (s placedStamp) moved(g grid.Geometry, to image.Point, turn tile.Turn) placedStamp {
	if turn == tile.AsDrawn && to.Sub(s.corner).Mod(image.Rectangle{Max: g.Period()}) == (image.Point{}) {
		return placedStamp{s.Stamp, to}
	}
	tiles := s.tilesAt(g, to, turn)
	box := boundsOf(tiles)
	return placedStamp{stampOf(tiles, box), box.Min}
}

// stampOf makes a stamp the size of a box. Tiles outside the box wrap round into it.
func stampOf(tiles []placedTile, box image.Rectangle) tile.Stamp {
	stamp := tile.Stamp{Size: box.Size(), Cells: make([]tile.Cell, box.Dx()*box.Dy())}
	for _, t := range tiles {
		at := t.at.Mod(box).Sub(box.Min)
		stamp.Cells[at.Y*box.Dx()+at.X] = t.cell
	}
	return stamp
}

// pattern returns the stamp to repeat, starting at a cell, so that every copy has the same shape on screen. On a
// staggered grid, a stamp with an odd number of rows repeats only after two copies.
func (s placedStamp) pattern(g grid.Geometry, from image.Point) tile.Stamp {
	if len(s.Cells) == 1 || g.Period() == image.Pt(1, 1) {
		return s.Stamp
	}
	odd := s.Size.Mod(image.Rectangle{Max: g.Period()})
	second := image.Pt(odd.X*s.Size.X, odd.Y*s.Size.Y)
	tiles := append(s.tilesAt(g, from, tile.AsDrawn), s.tilesAt(g, from.Add(second), tile.AsDrawn)...)
	return stampOf(tiles, image.Rectangle{Max: s.Size.Add(second)}.Add(from))
}

// layeredStamp is a stamp that may have been taken from several layers. The embedded stamp then has the top tile of
// each cell.
type layeredStamp struct {
	placedStamp
	// layers are lowest first. They are nil for a stamp that goes on whichever layer is selected.
	layers []layerStamp
}

type layerStamp struct {
	ref LayerRef
	tile.Stamp
}

// unlayered is the stamp as one that goes on whichever layer is selected.
func (s placedStamp) unlayered() layeredStamp { return layeredStamp{placedStamp: s} }

// each returns the stamp of each layer, or nil if there are no layers.
func (s layeredStamp) each() (all []tile.Stamp) {
	for _, layer := range s.layers {
		all = append(all, layer.Stamp)
	}
	return all
}

// parts returns the stamp of each layer, or just the one stamp if there are no layers.
func (s layeredStamp) parts() []tile.Stamp {
	if s.layers == nil {
		return []tile.Stamp{s.Stamp}
	}
	return s.each()
}

// mapped passes the stamp, and each of its layers, through a function.
func (s layeredStamp) mapped(change func(placedStamp) placedStamp) layeredStamp {
	changed := change(s.placedStamp).unlayered()
	for _, layer := range s.layers {
		changed.layers = append(changed.layers, layerStamp{layer.ref, change(placedStamp{layer.Stamp, s.corner}).Stamp})
	}
	return changed
}

func (s layeredStamp) turned(g grid.Geometry, turn tile.Turn) layeredStamp {
	return s.mapped(func(one placedStamp) placedStamp { return one.moved(g, one.corner, turn) })
}

func (s layeredStamp) renumbered(renumber func(int) int) layeredStamp {
	return s.mapped(func(one placedStamp) placedStamp {
		one.Stamp = withCells(one.Stamp, func(cell tile.Cell) tile.Cell { return cell.WithTile(renumber(cell.Tile())) })
		return one
	})
}

// withCells is a copy of a stamp with each cell that has a tile passed through a function.
func withCells(stamp tile.Stamp, change func(tile.Cell) tile.Cell) tile.Stamp {
	stamp.Cells = slices.Clone(stamp.Cells)
	for i, cell := range stamp.Cells {
		if cell != tile.Empty {
			stamp.Cells[i] = change(cell)
		}
	}
	return stamp
}

// flattened merges stamps of one size, lowest first, by keeping the top tile of each cell.
func flattened(layers []tile.Stamp) (top tile.Stamp) {
	for _, layer := range layers {
		if top.Cells == nil {
			top = tile.Stamp{Size: layer.Size, Cells: make([]tile.Cell, len(layer.Cells))}
		}
		for i, cell := range layer.Cells {
			top.Cells[i] = cmp.Or(cell, top.Cells[i])
		}
	}
	return top
}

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
		taken.Stamp = tile.Single(tile.Plain(taken.Cells[0].Tile()))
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
		if cell, found := stage.CellDrawnAt(layer, at.At.Add(fixed.Vec{Y: at.Lift})); found {
			return layer, cell
		}
	}
	return at.Map, at.Cell()
}
