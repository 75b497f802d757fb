// Package brush holds what the editor and the in-game map editor paint with, and lays it on a map.
//
// A [Brush] is a stamp of tiles, a terrain or a prefab, with its [Settings] and the [Mask] of selected cells.
// The Brush's methods Cover, Box and Flood turn a shape into an [Edit], which can be shown as a [Preview] or
// committed as an undo step. A [Stroke] paints while the pointer moves. [SavedBrushes] is the component that
// keeps brushes on a map's number keys.
//
// The tools that turn presses and drags into these calls are in world/editor/paint.
package brush
