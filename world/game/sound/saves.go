package sound

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
)

// Save returns what a saved game holds of the sound: the volumes that the player has turned down, and the music if it
// is not the scene's own. Looping effects are in their components' fields.
func Save(g *play.Game) field.Value {
	state, saved := g.State().Sound, field.Object()
	for channel, name := range Master.Options() {
		if state.Lowered[channel] != 0 {
			saved.Add(name, field.NumberOf(volume(g, Channel(channel)).Float()))
		}
	}
	track, own := state.Music, state.SceneMusic
	if track.File == own.File && (track.File == "" || track.Volume == own.Volume && track.Loop && own.Loop) {
		return saved
	}
	music := field.Object().With("file", field.TextOf(projectContext(g).Relative(track.File)))
	music.Add("volume", field.NumberOf(track.Volume.Float()))
	music.Add("fade", field.NumberOf(track.Fade.Float()))
	if track.File != "" && !track.Loop {
		music.Add("played", field.NumberOf(g.Scene().Steps-state.MusicBegan))
	}
	return saved.With("track", music)
}

func projectContext(g *play.Game) field.Context {
	return field.Context{Dir: g.Project().Dir, Within: g.Project().Dir, NoLinks: g.Scene().Context().NoLinks}
}

// Forget ends the music, before a game restarts or a saved one is continued. The player's volumes stay.
func Forget(g *play.Game) error {
	return g.ChangeState(func(s *play.State) { s.Sound.Music.File, s.Sound.SceneMusic = "", Track{} })
}

// Continue brings back what Save returned, just before the saved scene starts. Volumes that the player has already set,
// as on a title screen, are left alone. If the game no longer has the music's file, the scene's own music plays.
func Continue(g *play.Game, saved field.Value) error {
	if g.State().Sound.Lowered == (play.SoundState{}).Lowered {
		for channel, name := range Master.Options() {
			if err := setVolume(g, Channel(channel), savedNumber(saved.Get(name), fixed.One)); err != nil {
				return err
			}
		}
	}
	music := saved.Get("track")
	file, err := projectContext(g).Resolve(music.Get("file").Text)
	if !music.Has("file") || err != nil || file != "" && findFile(g.Scene(), file) != nil {
		return nil
	}
	track := Track{File: file, Volume: savedNumber(music.Get("volume"), loudest), Fade: savedNumber(music.Get("fade"), longestFade), Loop: !music.Has("played")}
	if err := PlayMusic(g, track); err != nil {
		return err
	}
	played, _ := music.Get("played").AsInt() // Looping music has none, and starts from its beginning.
	return g.ChangeState(func(s *play.State) { s.Sound.MusicBegan, s.Sound.Continued = g.Scene().Steps-played, true })
}

// savedNumber reads a number from 0 to a limit, or else gives 1.
func savedNumber(value field.Value, most fixed.Num) fixed.Num {
	if n, err := value.AsNum(); value.Shape == field.NumberShape && err == nil && n >= 0 && n <= most {
		return n
	}
	return fixed.One
}
