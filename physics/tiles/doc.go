// Package tiles is the collision data of a tile map. It knows nothing of scenes or tilesets.
//
// A Shape is the collision shape of one cell: the whole cell, a slope, a wall or fence that
// joins its neighbours, or drawn polygons. A ShapeSet holds the shapes of one map and gives each a ShapeID.
//
// A Grid holds a shape for every cell, and answers point and area queries. It reads the shapes
// from a stack of Layers, one chunk at a time, when a query first needs that chunk or the
// chunk has been edited.
//
// A Blocking merges several grids into one bit for each cell, which says whether the cell stops
// grid movers and paths, and knows the cliffs between cells. Paths keeps a path.Grid up to date with a Blocking. A Filter says
// which physics layers collide with each other.
package tiles
