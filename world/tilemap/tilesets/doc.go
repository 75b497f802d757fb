// Package tilesets names and numbers the tilesets that a map and its layers share.
//
// A Ref names an image and says how it is cut into tiles. A Tileset is that cut image with its range of tile numbers:
// the first starts at 0, and each of the others at the next hundred. A Change works out the new numbers when tilesets
// are added, removed or resized.
package tilesets
