// Package line lays belts, pipes and rails along a dragged line, by the same rules in the editor and in the game.
//
// A Drag gives a path of Cells with at most one corner. A Network describes the lines that are already laid, and marks
// how the path joins them. A Site then lays the path, as belts on a conveyor and as tiles on a tilemap. The component
// LineTiles says which tiles those are, and the component LineTool lets a player drag lines during play.
// The component Placer is its counterpart for buildings: it places a prefab, which claims cells with a Footprint.
//
// A "way" is a direction of one cell's length, with y up: (1, 0) is right and (0, 1) is up.
package line
