package tilemap

import (
	"image"

	"tilewright/world/field"
)

// Swatches is a look with this one's cells and no art, in which tile n fills its cell with the nth colour.
func (l *Look) Swatches(colors []field.Color) *Look {
	plain := &Look{lookKey: lookKey{form: l.form}, Tilesets: []Tileset{{Count: len(colors)}}, Cell: l.Cell, Reach: image.Rectangle{Max: l.Cell}, colors: colors}
	plain.compile()
	return plain
}
