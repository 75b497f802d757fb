package brush

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/game/line"
	"tilewright/world/tile"
)

// placedTile is a tile and the cell that it is to be painted on.
type placedTile struct {
	at   image.Point
	cell tile.Cell
}

// lineSite returns the conveyor or the Line Tiles that lay the pointer's line. It returns false if there is neither,
// and the line is painted with the brush.
func (b *Brush) lineSite(at Pointer) (line.Site, bool) {
	if at.Belts != nil {
		return line.SiteOf(at.Belts), true
	}
	return line.Site{Map: at.Map, Tiles: at.Map}, line.TilesOf(at.Map) != nil && !at.Erase && b.terrainFor(at) == nil && b.prefab == ""
}

// route returns the cells of a line in one mirror image. They join the lines that are already there, unless the Line
// Tiles say not to. A line of one cell points the way the brush is turned. Cells outside the selection have Fits
// false.
func (b *Brush) route(site line.Site, d line.Drag, r reflection) []line.Cell {
	d.From, d.To = r.of(d.From), r.of(d.To)
	if r.right.X == 0 { // Rows become columns.
		d.First = line.DownColumn - d.First
	}
	cells := d.Path(line.Heading(b.geometry, b.turn.Then(r.turn)))
	if t := line.TilesOf(site.Tiles); t == nil || t.Joins {
		cells = site.Network().Join(cells)
	}
	if t := line.TilesOf(site.Tiles); site.Belts != nil && t != nil && t.Underpasses {
		cells = site.Network().PassUnder(cells)
	}
	if selected := b.Selected(site.Map); selected != nil {
		for i, c := range cells {
			cells[i].Fits = c.Fits && tile.Has(selected, c.Cell)
		}
	}
	return cells
}

// lineEdit returns the edit for a line that is painted with the brush. A single plain tile is turned to point along
// the line. Any other brush just covers the line's cells.
func (b *Brush) lineEdit(at Pointer, d line.Drag) Edit {
	path := cellsOf(d.Path(image.Point{}))
	if at.Erase || b.Size > 1 || b.Mode != Plain || b.terrain != "" || b.prefab != "" || b.stamp.layers != nil {
		return b.newEdit(at, pathShape, b.repeated(at, b.CellsUnder(path), d.From), d.From)
	}
	cells, turn := map[image.Point]tile.Cell{}, b.turn
	for i, cell := range path {
		if i+1 < len(path) {
			turn = tile.TurnOf(false, grid.Heading(b.geometry, cell, path[i+1]))
		}
		cells[cell] = tile.Of(b.Tile(), turn)
	}
	pointing := paintOp{area: setOf(path...), stamp: tile.Single(cells[d.From]), source: tile.SourceFunc(func(cell image.Point) tile.Cell { return cells[cell] })}
	return b.newEdit(at, pathShape, []paintOp{pointing}, d.From)
}

func boundsOf(tiles []placedTile) (box image.Rectangle) {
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

// PreviewLine shows the tiles of a line and, on a conveyor, its belts. If it lays no tiles, its cells are shaded.
func (b *Brush) PreviewLine(at Pointer, d line.Drag) *Preview {
	site, hasSite := b.lineSite(at)
	if !hasSite {
		return b.lineEdit(at, d).Preview()
	}
	view := CellPreview(at)
	shaded, offset := at.Erase || site.Tiles == nil, image.Point{}
	if !shaded {
		view.Map, offset = site.Tiles, site.Offset()
	}
	var tiles []placedTile
	for _, r := range b.reflections(at) {
		route := b.route(site, d, r)
		if at.Belts != nil && !at.Erase {
			view.Belts = append(view.Belts, line.Shifted(route, offset)...)
		}
		if shaded {
			for _, cell := range cellsOf(route) {
				tiles = append(tiles, placedTile{cell, tile.Marker})
			}
			continue
		}
		for _, piece := range site.Pieces(route) {
			tiles = append(tiles, placedTile{piece.At.Add(offset), piece.Tile})
		}
	}
	view.Outline = grid.One(at.Cell().Add(offset))
	view.makeGrids(boundsOf(tiles), !shaded, shaded)
	view.write(tiles)
	return view
}

// PaintLine lays a line as an undo step, as the Line tool does.
func (b *Brush) PaintLine(at Pointer, d line.Drag) error {
	if err := line.CheckLength(d.From, d.To); err != nil {
		return err
	}
	b.prepare(at.Map)
	site, has := b.lineSite(at)
	if !has {
		return b.lineEdit(at, d).Commit("Line")
	}
	if site.Tiles != nil && site.Tiles.Locked {
		return CheckUnlocked(site.Tiles)
	}
	return at.Map.Scene().Do(undoLabel("Line", at.Erase), func() (err error) {
		for i := 0; i < len(b.reflections(at)) && err == nil; i++ {
			before := Origin(at.Map)
			if route := b.route(site, d, b.reflections(at)[i]); at.Erase {
				_, err = site.TakeUp(cellsOf(route))
			} else {
				_, err = site.Lay(route)
			}
			grown := before.Sub(Origin(at.Map))
			d.From, d.To = d.From.Add(grown), d.To.Add(grown)
		}
		return err
	})
}
