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
	voice := cue.voice(g, Effects)
	if voice.Gain == 0 {
		return
	}
	g.RunPromptly(string(cue.File), func() {
		if out := outputs.Of(g.Scene()); out.noteHeard(g, cue.File) {
			out.queue(voice, g.Scene().Steps)
		}
	})
}

// noteStarted adds music or a loop to what has been heard. Ongoing does the playing.
func noteStarted(g *play.Game, file field.Path) {
	g.RunPromptly("ongoing "+string(file), func() { outputs.Of(g.Scene()).noteHeard(g, file) })
}

// output is what has left a game as sound. It is not part of the game's state.
type output struct {
	heard []field.Path
	// found says, for each file that has been asked for since play began, whether it is there.
	found map[field.Path]bool
	// waiting holds the effects that TakeEffects has not taken, one for each file.
	waiting []waitingEffect
}

type waitingEffect struct {
	Voice
	step int
}

var outputs = scene.NewCache[output]()

// staleAfter is how many steps an effect waits to be taken. A script that runs a minute of play at once, or a network
// game in a tab that is not shown, would otherwise end in a burst of noise.
const staleAfter = 30

// queue keeps an effect for TakeEffects. Ten coins taken at once sound as the loudest of them, and not ten times as loud.
func (out *output) queue(voice Voice, step int) {
	i := slices.IndexFunc(out.waiting, func(w waitingEffect) bool { return w.File == voice.File })
	if i < 0 {
		out.waiting = append(out.waiting, waitingEffect{voice, step})
	} else if old := out.waiting[i]; voice.Gain >= old.Gain || step-old.step > staleAfter {
		out.waiting[i] = waitingEffect{voice, step}
	}
}

// TakeEffects returns the effects that have been played since the last call.
func TakeEffects(g *play.Game) (voices []Voice) {
	out := outputs.Of(g.Scene())
	for _, w := range out.waiting {
		if g.Scene().Steps-w.step <= staleAfter {
			voices = append(voices, w.Voice)
		}
	}
	out.waiting = out.waiting[:0]
	return voices
}

// mostHeard limits the list of what has been heard, so that a long game does not fill memory.
const mostHeard = 100_000

// finds reports whether a file is there, and warns the first time that it is not. That is no error, since the game must
// play the same on a machine that has the file.
func (out *output) finds(g *play.Game, file field.Path) bool {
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
	return found
}

// noteHeard adds a file to those heard. If the file is missing it returns false instead.
func (out *output) noteHeard(g *play.Game, file field.Path) bool {
	if !out.finds(g, file) {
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
