package tilemap

import (
	"tilewright/world/art"
	"tilewright/world/tile"
)

// PixelVersion rises whenever one of the look's tiles is drawn on, which is the one way that a look changes.
func (l *Appearance) PixelVersion() (edition uint64) {
	for _, set := range l.Tilesets {
		if set.Sheet != nil {
			edition = max(edition, set.Sheet.Edition())
		}
	}
	return edition
}

// RepaintedSince says whether a cell's tile has been drawn on after an edition.
func (l *Appearance) RepaintedSince(edition uint64, cell tile.Cell) bool {
	set, known := l.TilesetOf(cell.Tile())
	return known && set.Sheet != nil && set.Sheet.EditionOf(cell.Tile()-set.First) > edition
}

// SourcePicture is the picture in its sheet that a cell's face is made from, or nil. It is another once the tile is drawn on.
func (l *Appearance) SourcePicture(cell tile.Cell) *art.Picture {
	_, picture := l.drawn(cell)
	return picture
}
