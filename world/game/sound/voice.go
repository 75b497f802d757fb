package sound

import (
	"maps"
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Voice is a sound as the player at this machine hears it. It differs between machines, so it must never decide play.
type Voice struct {
	File field.Path
	// Gain multiplies the samples. It includes the distance and the game's volumes.
	Gain float64
	// Pan is from -1, on the left, to 1.
	Pan float64
	// Pitch multiplies the speed.
	Pitch float64
}

// widestPan keeps some of a sound in both ears, however far to one side it is.
const widestPan = 0.7

// voice works out how a cue is heard from the middle of the view. A scene with no camera hears everything as near.
// The numbers are kept within their limits here, since they may have come from another machine.
func (c Cue) voice(g *play.Game, channel Channel) Voice {
	voice := Voice{
		File:  c.File,
		Gain:  min(max(c.Volume.Float()*gain(g, channel), 0), loudest.Float()),
		Pitch: min(max(c.Pitch, lowestPitch), highestPitch).Float(),
	}
	if c.Range <= 0 {
		return voice
	}
	if camera := stage.MainCamera(g.Scene()); camera != nil {
		x, y := c.At.Sub(camera.Box().Center()).Floats()
		voice.Gain *= max(1-math.Hypot(x, y)/c.Range.Float(), 0)
		voice.Pan = min(max(x/c.Range.Float(), -widestPan), widestPan)
	}
	return voice
}

// Key tells ongoing sounds apart. A sound carries on for as long as its key is there.
type Key struct {
	IsMusic bool
	file    field.Path
	pitch   fixed.Num
	// start is the MusicStarts of music that plays only once.
	start int
}

// Held is the music, or a looping effect.
type Held struct {
	Voice
	Loop bool
	// Fade is how many seconds it takes to come in.
	Fade float64
	// Played is how many seconds ago the music began, for a player who has joined or a game that has been rewound.
	Played float64
}

// mostLoops limits the looping effects that sound at once.
const mostLoops = 32

// Ongoing returns the music and the loops that should be heard now. Of all the loops of one file and pitch, only the
// loudest is, so a hundred machines hum as one. Loops are silent while the game is paused.
func Ongoing(g *play.Game) map[Key]Held {
	all := map[Key]Held{}
	for _, e := range scene.All[*SoundEffect](g.Scene()) {
		if !e.Loop || !e.Looping || e.File == "" || g.PlayPaused() {
			continue
		}
		key, voice := Key{file: e.File, pitch: e.Pitch}, e.cue().voice(g, Effects)
		if other, there := all[key]; voice.Gain > other.Gain && (there || len(all) < mostLoops) {
			all[key] = Held{Voice: voice, Loop: true, Fade: e.Fade.Float()}
		}
	}
	state := g.State().Sound
	if track := state.Music; track.File != "" {
		key := Key{IsMusic: true, file: track.File}
		if !track.Loop {
			key.start = state.MusicStarts
		}
		played := max(float64(g.Scene().Steps-state.MusicBegan)/play.StepsPerSecond, 0)
		all[key] = Held{Cue{File: track.File, Volume: track.Volume, Pitch: fixed.One}.voice(g, Music), track.Loop, MusicFade(g), played}
	}
	maps.DeleteFunc(all, func(key Key, _ Held) bool { return !outputs.Of(g.Scene()).finds(g, key.file) })
	return all
}

// MusicFade is how many seconds the music that has been replaced takes to go.
func MusicFade(g *play.Game) float64 { return min(g.State().Sound.Music.Fade, longestFade).Float() }
