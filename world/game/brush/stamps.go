package brush

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/tile"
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

func (s placedStamp) unlayered() layeredStamp { return layeredStamp{placedStamp: s} }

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
