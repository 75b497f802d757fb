// Package tilemap is the Tilemap component: a grid of tiles to paint on.
//
// A Tilemap is either a map or, if it has no image and is inside a map, a layer of that map. Each layer has its own
// cells, while a map and its layers share their tilesets, the shape of their cells and their size. Tilemap itself has
// the fields, and the methods that scripts call. Three small types do the rest: Writer makes low-level changes to a
// layer's cells, Edges resizes a map, and Tilesets adds and renumbers its tilesets. An Observer is a component that is
// told of those changes.
//
// The subpackages hold the parts. Package display works out what the cells show, tilesets numbers the tiles, layout
// shapes the grid, sparse holds pins and stacks, relief holds heights, and tilevalue holds named values. Package
// artfiles, which builds on this one, follows images that change on disk.
package tilemap
