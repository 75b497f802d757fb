// Package sound decides what a game sounds like. It decodes nothing and needs no device: app/audio does the playing.
//
// An effect is a [Cue], which happens once and leaves nothing in the game's state. [Play] and [PlayCue] make one. A replay
// makes none, a rollback does not repeat those that were heard, and [TakeEffects] hands them to whoever plays the sound.
//
// Music, looping effects and the volumes are state. [PlayMusic] changes the music, and the player of the sound asks
// [Ongoing] in each frame, so that it follows rewinds, changes of scene and saved games with no notice of them.
// [Save] and [Continue] keep that state in a saved game.
package sound
