package sound

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
)

// Track is a piece of music, and how it is played.
type Track struct {
	// File is "" for silence.
	File   field.Path
	Volume fixed.Num
	// Fade is how many seconds it takes to replace the music before it.
	Fade fixed.Num
	Loop bool
}

// TrackOf is a file played as music usually is: looping, at its own volume, after a fade of a second.
func TrackOf(file field.Path) Track {
	return Track{File: file, Volume: fixed.One, Fade: fixed.One, Loop: true}
}

// PlayMusic changes the music. If the same file is already looping, it carries on. With no file the music fades out.
func PlayMusic(g *play.Game, track Track) {
	now := stateOf(g.Scene())
	starts := track.File != "" && (track.File != now.Track.File || !track.Loop || !now.Track.Loop)
	now.Track = track
	if starts {
		now.Started = g.Scene().Clock
		g.RunPromptly("music "+string(track.File), func() { outputs.Of(g.Scene()).noteHeard(g, track.File) })
	}
	setState(g.Scene(), now)
}
