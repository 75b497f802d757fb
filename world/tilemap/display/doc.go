// Package display works out what a layer's cells show, from the tiles that are painted in them.
//
// An Appearance holds what a map's layers share: each tile's picture and where it is drawn, and the rules for autotiles,
// random variants and animations. A Layer adds one layer's cells, pins and stacks, and the Time. A Reader turns a row of
// a Layer into the cells to draw. None of those results is stored, so they are never saved or undone.
package display
