package csvfile

import "tilewright/world/tile"

// Parse reads rows of tile numbers that are not in a file. Errors give the name in place of a file's.
func Parse(name, text string, hex bool) (*tile.Grid, error) { return parse(name, []byte(text), hex) }
