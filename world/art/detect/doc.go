// Package detect works out from an image's pixels what an artist would otherwise have to type. Guess finds how the image
// is Cut into tiles, Kind and Pieces find which piece of an autotile each tile is, and Outline finds a tile's collision
// shape.
package detect
