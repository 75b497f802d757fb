package movers

import "tilewright/world/tilemap"

// TileMap implements tilemap.TileUser: Tiles are those of the map that the vehicle is over.
func (v *Vehicle) TileMap() *tilemap.Tilemap { return mapUnder(v.Scene(), v.Entity().Position()) }
