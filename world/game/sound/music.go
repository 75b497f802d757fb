package sound

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Track is a piece of music, and how it is played.
type Track = play.Track

// TrackOf is a file played as music usually is: looping, at its own volume, after a fade of a second.
func TrackOf(file field.Path) Track {
	return Track{File: file, Volume: fixed.One, Fade: fixed.One, Loop: true}
}

// PlayMusic changes the music. If the same file is already looping, it carries on. With no file the music fades out.
func PlayMusic(g *play.Game, track Track) error {
	now := g.State().Sound.Music
	starts := track.File != "" && (track.File != now.File || !track.Loop || !now.Loop)
	if !starts && track == now {
		return nil
	}
	err := g.ChangeState(func(s *play.State) {
		s.Sound.Music = track
		if starts {
			s.Sound.MusicStarts++
			s.Sound.MusicBegan = g.Scene().Steps
		}
	})
	if err == nil && starts {
		noteStarted(g, track.File)
	}
	return err
}

// BackgroundMusic changes the game's music.
type BackgroundMusic struct {
	scene.Base

	File   field.Path `files:"sounds" help:"A WAV, MP3 or Ogg Vorbis file. If this is empty, the current music fades out."`
	Volume fixed.Num  `default:"1" min:"0" max:"4" help:"How loud it is. 1 is as it was recorded."`
	Fade   fixed.Num  `default:"1" min:"0" max:"60" help:"How many seconds it takes to fade in over the previous music, and to fade out when stopped."`
	Loop   bool       `default:"true" help:"Repeats the music. Turn this off to play it once, such as for an ending."`

	Trigger
}

// BackgroundMusicType describes the component, for the list of components.
var BackgroundMusicType = scene.Define[BackgroundMusic]("Sound", "Changes the music, which plays on from scene to scene until something changes it again.",
	field.Method("Play()", "Makes it the game's music."),
	field.Method("Stop()", "If it is the game's music, goes back to the scene's own, or to silence."),
)

func (m *BackgroundMusic) track() Track {
	return Track{File: m.File, Volume: m.Volume, Fade: m.Fade, Loop: m.Loop}
}

// Play makes it the game's music.
func (m *BackgroundMusic) Play() error {
	if g := playing(m); g != nil {
		return PlayMusic(g, m.track())
	}
	return errNotPlaying
}

// Stop goes back to the scene's own music, if this is the one that plays.
func (m *BackgroundMusic) Stop() error {
	g := playing(m)
	if g == nil || g.State().Sound.Music.File != m.File {
		return nil
	}
	next := g.State().Sound.SceneMusic
	if next.File == m.File {
		next = Track{}
	}
	next.Fade = m.Fade
	return PlayMusic(g, next)
}

// sceneMusic is the track of the last Background Music that is on and plays at the start, or else the zero Track.
func sceneMusic(s *scene.Scene) Track {
	for _, m := range slices.Backward(scene.All[*BackgroundMusic](s)) {
		if m.PlayOn == OnStart {
			return m.track()
		}
	}
	return Track{}
}

// startSceneMusic plays the music of a scene that has come into play. If it has none, the music before it carries on.
func startSceneMusic(g *play.Game) error {
	state, track := g.State().Sound, sceneMusic(g.Scene())
	if track != state.SceneMusic || state.Continued {
		if err := g.ChangeState(func(s *play.State) { s.Sound.SceneMusic, s.Sound.Continued = track, false }); err != nil {
			return err
		}
	}
	if track == (Track{}) || state.Continued {
		return nil
	}
	return PlayMusic(g, track)
}

// followSceneMusic changes the music when the scene's own has been turned on, turned off or edited.
func followSceneMusic(g *play.Game) error {
	state, track := g.State().Sound, sceneMusic(g.Scene())
	if track == state.SceneMusic {
		return nil
	}
	if track == (Track{}) && state.Music.File == state.SceneMusic.File {
		if err := PlayMusic(g, Track{Fade: state.Music.Fade}); err != nil {
			return err
		}
	}
	return startSceneMusic(g)
}

// Receive implements scene.MessageReceiver.
func (m *BackgroundMusic) Receive(message string, _ field.Value) error { return m.receive(m, message) }

// Observe implements scene.EventObserver.
func (m *BackgroundMusic) Observe(sender scene.Component, event string) error {
	return m.observe(m, sender, event)
}

// HidesField implements scene.FieldHider.
func (m *BackgroundMusic) HidesField(f *field.Field) bool { return m.hidesField(f) }

// Suggestions implements scene.ValueSuggester.
func (m *BackgroundMusic) Suggestions(f *field.Field) []string { return m.suggestions(m, f) }

// Problems implements scene.ProblemChecker.
func (m *BackgroundMusic) Problems() []scene.Problem { return m.problems(m, m.File) }

// TileMap implements tilemap.TileUser.
func (m *BackgroundMusic) TileMap() *tilemap.Tilemap { return tilemap.For(m, m.Map) }
