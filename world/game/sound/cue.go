package sound

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Cue is one playing of an effect.
type Cue struct {
	File field.Path
	// Volume and Pitch are 1 for the sound as it was recorded.
	Volume, Pitch fixed.Num
	// At is where the sound is, and Range is the distance at which it has faded to nothing. With no Range it is heard everywhere.
	At    fixed.Vec
	Range fixed.Num
}

// Play plays an effect once, as it was recorded. With no file it does nothing.
func Play(g *play.Game, file field.Path) {
	PlayCue(g, Cue{File: file, Volume: fixed.One, Pitch: fixed.One})
}

// PlayCue plays an effect once. With no file it does nothing.
func PlayCue(g *play.Game, cue Cue) {
	if cue.File == "" {
		return
	}
	voice := cue.voice(g.Scene())
	if voice.Gain == 0 {
		return
	}
	g.RunPromptly(string(cue.File), func() {
		if out := outputs.Of(g.Scene()); out.noteHeard(g, cue.File) && out.listener != nil {
			out.listener(voice)
		}
	})
}

// output is what has left a game as sound. It is not part of the game's state.
type output struct {
	heard []field.Path
	// found says, for each file that has been asked for since play began, whether it is there.
	found    map[field.Path]bool
	listener func(Voice)
}

var outputs = scene.NewCache[output]()

// ResetSystem forgets what an earlier play of the scene heard. It comes first, since any system may make a sound as it starts.
var ResetSystem = play.System{Start: func(g *play.Game) error {
	if out := outputs.Of(g.Scene()); g.Scene().Clock == 0 {
		out.heard, out.found = nil, nil
	}
	return nil
}}

// Listen has a function called with each effect that a game plays, in place of the one given before. It may be nil.
func Listen(g *play.Game, listener func(Voice)) { outputs.Of(g.Scene()).listener = listener }

// mostHeard limits the list of what has been heard, so that a long game does not fill memory.
const mostHeard = 100_000

// noteHeard adds a file to those heard. If the file is missing it returns false instead, and warns the first time.
// That is no error, since the game must play the same on a machine that has the file.
func (out *output) noteHeard(g *play.Game, file field.Path) bool {
	found, known := out.found[file]
	if !known {
		err := findFile(g.Scene(), file)
		if err != nil {
			g.Print(play.Warning, err.Error())
		}
		if out.found == nil {
			out.found = map[field.Path]bool{}
		}
		found = err == nil
		out.found[file] = found
	}
	if !found {
		return false
	}
	if len(out.heard) == mostHeard {
		out.heard = slices.Delete(out.heard, 0, mostHeard/10)
	}
	out.heard = append(out.heard, file)
	return true
}

// Heard lists the effects and music that a game has sounded since it started, oldest first. It must never decide play.
func Heard(g *play.Game) []field.Path { return slices.Clone(outputs.Of(g.Scene()).heard) }
