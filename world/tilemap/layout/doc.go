// Package layout holds the settings that decide how a map's cells are laid out: their Shape, how they are staggered, and
// the DrawOrder. A Layout turns those settings into a grid.Geometry.
package layout
