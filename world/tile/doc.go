// Package tile stores grids of cells, reads and writes them as text, and changes them in ways that can be undone.
//
// A Cell is a tile number and a Turn. A Grid holds one layer's cells in chunks of 32×32, which copies of the grid share
// until one of them writes. Each change to a Grid returns a Patch, which undoes it. An Area says which cells to change,
// and a Stamp or a Source says what to put in them. A List is a set of tile numbers as users type it, and a Run is the
// frames of an animation.
package tile
