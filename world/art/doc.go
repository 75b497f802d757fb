// Package art loads images, cuts them into tiles, and lets the editor draw on them.
//
// A Library reads each image and tileset file once. A Picture is an image ready for drawing to the screen. A Tileset is
// what is stored about an image: how it is cut, its autotiles and terrains, and a TileInfo for each tile. A Sheet is an
// image cut into tiles as its Tileset says. Pixels is an image that is being edited, kept at its file's full precision.
package art
