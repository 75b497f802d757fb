package play

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// SoundState is the part of a game's sound that outlasts a scene. Package sound gives it its meaning.
type SoundState struct {
	Music Track
	// MusicStarts counts the times that music has started, which tells a piece from the same piece played again.
	MusicStarts int
	// MusicBegan is the step in which the music started.
	MusicBegan int
	// Continued means that the music came from a saved game, and that the scene which is about to start must not replace it.
	Continued bool
	// SceneMusic is what the scene's own music was when last looked at, or the zero Track if it had none.
	SceneMusic Track
	// Lowered is how far below 1 the player has turned each volume: the master's, the music's and the effects'.
	Lowered [3]fixed.Num
}

// Track is a piece of music, and how it is played.
type Track struct {
	// File is "" for silence.
	File   field.Path
	Volume fixed.Num
	// Fade is how many seconds it takes to replace the music before it.
	Fade fixed.Num
	Loop bool
}

// sound adds to the hash what scripts can read of the sound.
func (h *hasher) sound(g *Game) {
	state := &g.state.Now.Sound
	if state.Music.File != "" {
		h.value(field.TextOf(g.relative(state.Music.File)))
	}
	for channel, lowered := range state.Lowered {
		if lowered != 0 {
			h.number(uint64(channel), uint64(lowered))
		}
	}
}
