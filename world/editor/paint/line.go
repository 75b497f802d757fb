package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/game/line"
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
	return line.Site{Map: at.Map, Tiles: at.Map}, line.TilesOf(at.Map) != nil && !at.Erase && p.terrainFor(at) == nil && p.prefab == ""
}

// lineAt is the line that is being dragged out, or else the cell under the pointer.
func (p *Painter) lineAt(at Pointer) line.Drag {
	if p.drag != nil {
		return p.drag.line
	}
	return line.Begin(at.cell())
}

// route is a drag's cells as a mirror shows them, joined unless the site's Line Tiles say not to. A lone cell
// points as the brush is turned. Those outside the selection do not fit.
func (p *Painter) route(site line.Site, d line.Drag, r reflection) []line.Cell {
	d.From, d.To = r.of(d.From), r.of(d.To)
	if r.right.X == 0 { // Rows become columns.
		d.First = line.DownColumn - d.First
	}
	cells := d.Path(line.Heading(p.geometry, p.turn.Then(r.turn)))
	if t := line.TilesOf(site.Tiles); t == nil || t.Joins {
		cells = site.Network().Join(cells)
	}
	if selected := p.Selection(site.Map); selected != nil {
		for i, c := range cells {
			cells[i].Fits = c.Fits && tile.Has(selected, c.Cell)
		}
	}
	return cells
}

// lined is the brush's own line: its tile pointing along it or, if it is more than one plain tile, the cells that it covers.
func (p *Painter) lined(at Pointer, d line.Drag) []coat {
	path := cellsOf(d.Path(image.Point{}))
	if at.Erase || p.Size > 1 || p.Mode != Plain || p.terrain != "" || p.prefab != "" || p.stamp.layers != nil {
		return p.coats(at, p.repeated(at, p.swept(path), d.From), d.From)
	}
	cells, turn := map[image.Point]tile.Cell{}, p.turn
	for i, cell := range path {
		if i+1 < len(path) {
			turn = tile.TurnOf(false, grid.Heading(p.geometry, cell, path[i+1]))
		}
		cells[cell] = tile.Of(p.Tile(), turn)
	}
	pointing := coat{area: setOf(path...), stamp: tile.Single(cells[d.From]), ink: tile.InkOf(func(cell image.Point) tile.Cell { return cells[cell] })}
	return p.coats(at, []coat{pointing}, d.From)
}

func boundsOf(tiles []placed) (box image.Rectangle) {
	for _, t := range tiles {
		box = box.Union(grid.One(t.at))
	}
	return box
}

func cellsOf(path []line.Cell) []image.Point {
	cells := make([]image.Point, 0, len(path))
	for _, c := range path {
		if c.Fits {
			cells = append(cells, c.Cell)
		}
	}
	return cells
}

// drawLine previews a site's line: its tiles, and on a conveyor its belts. With neither, it shades the cells.
func (p *Painter) drawLine(at Pointer, site line.Site) *Preview {
	view, d := &Preview{Map: at.Map, Erase: at.Erase}, p.lineAt(at)
	shaded, offset := at.Erase || site.Tiles == nil, image.Point{}
	if !shaded {
		view.Map, offset = site.Tiles, site.Offset()
	}
	var tiles []placed
	for _, r := range p.reflections(at) {
		route := p.route(site, d, r)
		if at.Belts != nil && !at.Erase {
			view.Belts = append(view.Belts, line.Shifted(route, offset)...)
		}
		if shaded {
			for _, cell := range cellsOf(route) {
				tiles = append(tiles, placed{cell, tile.Marker})
			}
			continue
		}
		for _, piece := range site.Pieces(route) {
			tiles = append(tiles, placed{piece.At.Add(offset), piece.Tile})
		}
	}
	view.Outline = grid.One(at.cell().Add(offset))
	view.open(boundsOf(tiles), !shaded, shaded)
	view.write(tiles)
	return view
}

func (p *Painter) lay(at Pointer, d line.Drag) error {
	site, has := p.lineSite(at)
	if !has {
		return p.once(Line, at, p.lined(at, d))
	}
	if site.Tiles != nil && site.Tiles.Locked {
		return CheckUnlocked(site.Tiles)
	}
	return at.Map.Scene().Do(label(Line, at), func() (err error) {
		for i := 0; i < len(p.reflections(at)) && err == nil; i++ {
			before := origin(at.Map)
			if route := p.route(site, d, p.reflections(at)[i]); at.Erase {
				_, err = site.TakeUp(cellsOf(route))
			} else {
				_, err = site.Lay(route)
			}
			grown := before.Sub(origin(at.Map))
			d.From, d.To = d.From.Add(grown), d.To.Add(grown)
		}
		return err
	})
}

// PaintLine lays a line as the Line tool does, along the row first.
func (p *Painter) PaintLine(at Pointer, from, to image.Point) error {
	if err := line.CheckLength(from, to); err != nil {
		return err
	}
	defer p.using(Line, at.Map)()
	return p.lay(at, line.Drag{From: from, To: to})
}
