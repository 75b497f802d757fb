// Package travel takes a game from scene to scene: through doors, over the edges of levels, and by Game.Load, Restart
// and Continue.
//
// The game keeps its one scene.Scene. The entities of another file are imported into it on the first visit, and those of a
// place that is left are parked until the game comes back. These are ordinary recorded changes, so they rewind, Stop takes
// them back, and a network game needs only the same files. Package savegame writes what has changed in each place.
package travel
