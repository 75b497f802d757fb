package line

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Site is where lines go down.
type Site struct {
	// Map is the grid that cells are counted on.
	Map *tilemap.Tilemap
	// Tiles, if it has Line Tiles, gets the pieces.
	Tiles *tilemap.Tilemap
}

// onTiles is how far the Tiles map's columns and rows are ahead of Map's.
func (s Site) onTiles() image.Point { return s.Tiles.CellAt(s.Map.CellCenter(image.Point{})) }

// Network is the lines that are there already.
func (s Site) Network() Network {
	if t := TilesOf(s.Tiles); t != nil {
		pieces, offset := t.network(s.Tiles), s.onTiles()
		return func(cell image.Point) Laid { return pieces(cell.Add(offset)) }
	}
	return nothing
}

// Pieces lists the tiles that laying a line would put down, by Map's cells.
func (s Site) Pieces(line []Cell) []Piece {
	t := TilesOf(s.Tiles)
	if t == nil {
		return nil
	}
	return t.pieces(s.Tiles.Geometry(), s.held(), s.Network(), line)
}

func (s Site) held() func(image.Point) tile.Cell {
	offset := s.onTiles()
	return func(cell image.Point) tile.Cell { return s.Tiles.Cells().At(cell.Add(offset)) }
}

// Lay lays the cells of a line that fit, and gives those that it did not merge into. The maps grow
// any way that they must, and the cells are counted as they then are. Call it inside an edit.
func (s Site) Lay(line []Cell) ([]Cell, error) {
	isLeftOut := func(c Cell) bool { return !c.Fits || c.Join == Merge }
	laid := slices.DeleteFunc(slices.Clone(line), isLeftOut)
	if len(laid) == 0 || TilesOf(s.Tiles) == nil {
		return laid, nil
	}
	shift, err := s.Map.Grow(Bounds(laid))
	if err != nil {
		return nil, err
	}
	line = slices.Clone(line)
	for i := range line {
		line[i].Cell = line[i].Cell.Add(shift)
	}
	laid = slices.DeleteFunc(slices.Clone(line), isLeftOut)
	pieces := s.Pieces(line)
	return laid, s.put(pieces)
}

func (s Site) put(pieces []Piece) error {
	if len(pieces) == 0 {
		return nil
	}
	var box image.Rectangle
	for _, p := range pieces {
		box = box.Union(grid.One(p.At))
	}
	_, err := s.Tiles.Grow(box.Add(s.onTiles()))
	for i, offset := 0, s.onTiles(); i < len(pieces) && err == nil; i++ {
		err = s.Tiles.SetTile(pieces[i].At.Add(offset), pieces[i].Tile.Tile(), pieces[i].Tile.Turn())
	}
	return err
}
