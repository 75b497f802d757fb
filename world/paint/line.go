package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/line"
	"tilewright/world/tile"
)

// placed is a tile on its way to a cell.
type placed struct {
	at   image.Point
	cell tile.Cell
}

// lineSite is where the pointer's lines go, unless it is the brush that paints them.
func (p *Painter) lineSite(at Pointer) (line.Site, bool) {
	if at.Belts != nil {
		return line.SiteOf(at.Belts), true
	}
	return line.Site{Map: at.Map, Tiles: at.Map}, line.TilesOf(at.Map) != nil && !at.Erase && p.terrainFor(at) == nil
}

// lineAt is the line that is being dragged out, or else the cell under the pointer.
func (p *Painter) lineAt(at Pointer) line.Drag {
	if p.drag != nil {
		return p.drag.line
	}
	return line.Begin(at.cell())
}

// route is a drag's cells, joined unless the site's Line Tiles say not to. A lone cell points as the brush is turned.
func (p *Painter) route(site line.Site, d line.Drag) []line.Cell {
	cells := d.Path(line.Heading(p.geometry, p.turn))
	if t := line.TilesOf(site.Tiles); t == nil || t.Joins {
		return site.Network().Join(cells)
	}
	return cells
}

// line is the tiles for a drag: the map's Line Tiles, or else the brush's tile pointing along it.
func (p *Painter) line(at Pointer, d line.Drag) (tiles []placed) {
	if site, has := p.lineSite(at); has {
		for _, piece := range site.Pieces(p.route(site, d)) {
			tiles = append(tiles, placed{piece.At, piece.Tile})
		}
		return tiles
	}
	path, turn := d.Path(image.Point{}), p.turn
	for i, c := range path {
		if i+1 < len(path) {
			turn = tile.TurnOf(false, grid.Heading(p.geometry, c.Cell, path[i+1].Cell))
		}
		tiles = append(tiles, placed{c.Cell, tile.Of(p.Tile(), turn)})
	}
	return tiles
}

func boundsOf(tiles []placed) (box image.Rectangle) {
	for _, t := range tiles {
		box = box.Union(grid.One(t.at))
	}
	return box
}

func cellsOf(path []line.Cell) []image.Point {
	cells := make([]image.Point, len(path))
	for i, c := range path {
		cells[i] = c.Cell
	}
	return cells
}

// drawLine previews a line: its tiles, and on a conveyor its belts. With neither, it shades the cells.
func (p *Painter) drawLine(at Pointer) *Preview {
	view, d := &Preview{Map: at.Map, Erase: at.Erase}, p.lineAt(at)
	site, _ := p.lineSite(at)
	shaded, offset := at.Erase || site.Tiles == nil, image.Point{}
	if !shaded {
		view.Map, offset = site.Tiles, site.Offset()
	}
	if at.Belts != nil && !at.Erase {
		view.Belts = line.Shifted(p.route(site, d), offset)
	}
	if shaded {
		at.Belts, at.Erase = nil, true
	}
	tiles := p.line(at, d)
	view.Outline = grid.One(at.cell().Add(offset))
	view.open(boundsOf(tiles).Add(offset), !shaded, shaded)
	for _, t := range tiles {
		view.put(tile.Box(grid.One(t.at.Add(offset))), tile.Single(t.cell), image.Point{})
	}
	return view
}

func (p *Painter) lay(at Pointer, d line.Drag) error {
	if site, has := p.lineSite(at); has {
		return at.Map.Scene().Do(label(Line, at), func() (err error) {
			if at.Erase {
				_, err = site.TakeUp(cellsOf(d.Path(image.Point{})))
			} else {
				_, err = site.Lay(p.route(site, d))
			}
			return err
		})
	}
	tiles := p.line(at, d)
	if at.Erase || p.terrainFor(at) != nil {
		return p.once(Line, at, p.repeated(areaOf(tiles), image.Point{}))
	}
	return at.Map.Scene().Do(label(Line, at), func() error {
		shift, err := at.Map.Grow(boundsOf(tiles))
		for i := 0; i < len(tiles) && err == nil; i++ {
			_, err = p.apply(at, coat{area: tile.Box(grid.One(tiles[i].at.Add(shift))), stamp: tile.Single(tiles[i].cell)})
		}
		return err
	})
}

// PaintLine lays a line as the Line tool does, along the row first.
func (p *Painter) PaintLine(at Pointer, from, to image.Point) error {
	if err := line.CheckLength(from, to); err != nil {
		return err
	}
	p.Suit(at.Map)
	return p.lay(at, line.Drag{From: from, To: to})
}
