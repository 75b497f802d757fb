package tilemap

import (
	"tilewright/world/art"
	"tilewright/world/tile"
)

// Edition rises whenever one of the look's tiles is drawn on, which is the one way that a look changes.
func (l *Look) Edition() (edition uint64) {
	for _, set := range l.Tilesets {
		if set.Sheet != nil {
			edition = max(edition, set.Sheet.Edition())
		}
	}
	return edition
}

// RetouchedSince says whether a cell's tile has been drawn on after an edition.
func (l *Look) RetouchedSince(edition uint64, cell tile.Cell) bool {
	set, known := l.TilesetOf(cell.Tile())
	return known && set.Sheet != nil && set.Sheet.EditionOf(cell.Tile()-set.First) > edition
}

// Source is the picture in its sheet that a cell's face is made from, or nil. It is another once the tile is drawn on.
func (l *Look) Source(cell tile.Cell) *art.Picture {
	_, picture := l.drawn(cell)
	return picture
}
