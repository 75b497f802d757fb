package line

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/game/conveyor"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Site is the map, conveyor and tilemap that a line is laid on.
type Site struct {
	// Map is the grid that cells are counted on.
	Map *tilemap.Tilemap
	// Belts, if it is not nil, gets belts of the kind Kind.
	Belts *conveyor.Conveyor
	Kind  conveyor.Kind
	// Tiles gets the line's tiles, which are called pieces, if it has a LineTiles component.
	Tiles *tilemap.Tilemap
}

// SiteOf returns the site for a conveyor's belts. Pieces go on the first of these that has LineTiles: the conveyor's
// BeltTiles, the tilemap on its entity, and its map.
func SiteOf(c *conveyor.Conveyor) Site {
	site := Site{Map: c.Tilemap(), Belts: c}
	for _, m := range []*tilemap.Tilemap{scene.Get[*tilemap.Tilemap](c.Scene().Entity(c.BeltTiles)), scene.Get[*tilemap.Tilemap](c.Entity()), site.Map} {
		if TilesOf(m) != nil {
			site.Tiles = cmp.Or(site.Tiles, m)
		}
	}
	return site
}

// Offset is what to add to a cell of Map to get the same cell of Tiles.
func (s Site) Offset() image.Point { return s.Tiles.CellAt(s.Map.CellCenter(image.Point{})) }

// Network describes the lines that are already laid: the conveyor's belts or, with no conveyor, the pieces.
func (s Site) Network() Network {
	if s.Belts != nil {
		return func(cell image.Point) Laid {
			way, there := s.Belts.WayAt(cell)
			if !there {
				return Laid{}
			}
			kind, _ := s.Belts.KindAt(cell)
			return Laid{way, kind == conveyor.Split, kind == conveyor.Under}
		}
	}
	if t := TilesOf(s.Tiles); t != nil {
		pieces, offset := t.network(s.Tiles), s.Offset()
		return func(cell image.Point) Laid { return pieces(cell.Add(offset)) }
	}
	return emptyNetwork
}

// Pieces lists the tiles that laying a line would put down. Their cells are counted on Map.
func (s Site) Pieces(line []Cell) []Piece {
	t := TilesOf(s.Tiles)
	if t == nil {
		return nil
	}
	return t.pieces(s.Tiles.Geometry(), s.tileAt(), s.Network(), line)
}

// tileAt returns a function that reads Tiles at a cell of Map.
func (s Site) tileAt() func(image.Point) tile.Cell {
	offset := s.Offset()
	return func(cell image.Point) tile.Cell { return s.Tiles.Cells().At(cell.Add(offset)) }
}

// Shifted returns a copy of a line that is moved by some columns and rows.
func Shifted(line []Cell, by image.Point) []Cell {
	line = slices.Clone(line)
	for i := range line {
		line[i].Cell = line[i].Cell.Add(by)
	}
	return line
}

// Lay lays those cells of a line that fit, and returns them, other than a cell that merges into an existing line. The
// maps grow in any direction that they must, and the returned cells are counted on the grown map. Call it inside an
// edit.
func (s Site) Lay(line []Cell) ([]Cell, error) {
	laid := slices.DeleteFunc(slices.Clone(line), func(c Cell) bool { return !c.Fits || c.Join == Merge })
	switch {
	case len(laid) == 0 || s.Belts == nil && TilesOf(s.Tiles) == nil:
		return laid, nil
	case !Follows(s.Map):
		return nil, errors.New(needsColumns)
	}
	shift, err := s.Map.Grow(bounds(laid))
	if err != nil {
		return nil, err
	}
	laid = Shifted(laid, shift)
	pieces := s.Pieces(Shifted(line, shift))
	if err := s.layBelts(laid); err != nil {
		return nil, err
	}
	return laid, s.putPieces(pieces)
}

func (s Site) layBelts(line []Cell) error {
	if s.Belts == nil {
		return nil
	}
	belts := make([]conveyor.Laid, len(line))
	for i, c := range line {
		belts[i] = conveyor.Laid{Cell: c.Cell, Way: c.Way, Kind: s.Kind}
		if kind, there := s.Belts.KindAt(c.Cell); c.Join == Split {
			belts[i].Kind = conveyor.Split
		} else if c.Join == Under {
			belts[i].Kind = conveyor.Under
		} else if c.Join == Continues && there {
			belts[i].Kind = kind
		}
	}
	return s.Belts.LayCells(belts...)
}

func (s Site) putPieces(pieces []Piece) error {
	if len(pieces) == 0 {
		return nil
	}
	var box image.Rectangle
	for _, p := range pieces {
		box = box.Union(grid.One(p.At))
	}
	_, err := s.Tiles.Grow(box.Add(s.Offset()))
	for i, offset := 0, s.Offset(); i < len(pieces) && err == nil; i++ {
		err = s.Tiles.SetTile(pieces[i].At.Add(offset), pieces[i].Tile.Tile(), pieces[i].Tile.Turn())
	}
	return err
}

// TakeUp removes the belts on some cells with their pieces, and adjusts the neighboring pieces to what is left. It
// returns the cells that had a belt. Call it inside an edit.
func (s Site) TakeUp(cells []image.Point) (taken []image.Point, err error) {
	belts := s.Network()
	for _, cell := range cells {
		if s.Belts != nil && belts(cell).exists() {
			s.Belts.Remove(cell)
			taken = append(taken, cell)
		}
	}
	t := TilesOf(s.Tiles)
	if t == nil {
		return taken, nil
	}
	var pieces []Piece
	current := s.tileAt()
	for _, cell := range taken {
		pieces = append(pieces, Piece{At: cell})
		for _, at := range s.Map.Neighbors(cell) {
			if belts(at).exists() && current(at) != tile.Empty {
				pieces = append(pieces, Piece{at, t.pieceFor(s.Tiles.Geometry(), belts, at, current(at), belts(at).Way)})
			}
		}
	}
	return taken, s.putPieces(pieces)
}
