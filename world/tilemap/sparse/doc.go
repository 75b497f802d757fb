// Package sparse holds data that only a few of a map's cells have, beside the dense grid of tiles.
//
// Table is an immutable table from cells to values, which a component can have as a field. Pins and Stacks are the two
// that every layer has. Both are stored as text with a row for each cell, which a Parser reads. Rows is for fields that
// must also keep that text just as it was typed.
package sparse
