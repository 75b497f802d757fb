// Package export makes a game into one executable: a copy of the window build (the "runtime"), followed by a zip of
// the game's files.
//
// [Write] exports a game and [List] only lists its files. Both first gather a pack, by following the file names in the
// scene, its prefabs, its tilesets and its scripts. [Archive] reads the zip back when the executable runs. A
// [Fingerprint] hashes the same files, so that a network game can check that its players have the same game.
package export
