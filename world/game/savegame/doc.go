// Package savegame writes a game as its differences from its scenes, and applies those to scenes that may since have been edited.
//
// A saved game is JSON, which docs/reference-games.md describes. It has a record for each entity that play has changed, added or
// removed. A record finds its entity by its Origin, and names components and fields as scene files do. Whatever the
// game no longer has is left out. The package reads and writes no files.
package savegame
