package sound_test

import (
	"os"
	"path/filepath"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/scene"
)

var (
	theme  = music("Theme", `"File": "a.wav"`)
	boss   = music("Boss", `"File": "b.wav", "Volume": 0.5, "Fade": 2, "PlayOn": "Message", "PlayedBy": "Fight", "StoppedBy": "Won"`)
	jingle = music("Jingle", `"File": "c.wav", "Loop": false, "PlayOn": "Message", "PlayedBy": "End"`)
	hush   = music("Hush", `"PlayOn": "Message", "PlayedBy": "Hush"`)
	knob   = entity("Knob", `"VolumeControl": {"Channel": "Music", "LoweredBy": "Down", "Step": 0.25}`)
)

func TestMusicChangesAndComesBack(t *testing.T) {
	g := start(t, theme, boss, jingle, hush)
	g.plays("a:1")
	for _, c := range []struct{ message, plays, heard string }{
		{"Won", "a:1", "a"}, {"Fight", "b:0.5", "a b"}, {"Fight", "b:0.5", "a b"}, {"Won", "a:1", "a b a"},
		{"End", "c:1", "a b a c"}, {"End", "c:1", "a b a c c"}, {"Hush", "", "a b a c c"},
	} {
		g.send(c.message)
		g.plays(c.plays)
		g.hasHeard(c.heard)
	}
}

func TestTheScenesMusicFollowsItsEntity(t *testing.T) {
	g := start(t, theme, `{"name": "Night", "enabled": false, "components": {"BackgroundMusic": {"File": "b.wav"}}}`)
	g.enable("Night", true)
	g.plays("b:1")
	g.then(scene.Set(wt.On[*sound.BackgroundMusic](g.Editor, "Night"), "Volume", field.NumberOf(.5)))
	g.plays("b:0.5")
	g.enable("Night", false)
	g.plays("a:1")
	g.enable("Theme", false)
	g.plays("")
	g.hasHeard("a b a")
}

func TestMusicIsRightAfterARewind(t *testing.T) {
	g := start(t, theme, boss)
	wt.OK(t, g.Game.Step(119))
	g.send("Fight")
	wt.OK(t, g.Game.Step(300))
	wt.OK(t, g.Game.Rewind(270))
	g.plays("b:0.5")
	wt.Equal(t, g.ongoing()[0].Played, .5)
	wt.OK(t, g.Game.Rewind(90))
	g.plays("a:1")
	wt.Equal(t, g.ongoing()[0].Played, 1)
	g.hasHeard("a b")
}

// withScenes is a folder with a house that has no music, an inn that has the first scene's, and a cave that has its own.
func withScenes(t *testing.T) string {
	dir := newFolder(t)
	for name, entities := range map[string]string{"house": "", "inn": theme + ",", "cave": music("Drip", `"File": "d.wav"`) + "," + effect("Wind", `"File": "c.wav", "Loop": true`) + ","} {
		wt.Write(t, dir, name+".scene.json", `{"entities": [`+entities+director+`]}`)
	}
	return dir
}

func (g game) load(name string) {
	g.t.Helper()
	g.then(g.Game.Load(name+".scene.json", "", 0))
}

func TestMusicGoesFromSceneToScene(t *testing.T) {
	g := open(t, withScenes(t), theme)
	wt.OK(t, g.Game.Start())
	for _, c := range []struct{ scene, plays, heard string }{
		{"house", "a:1", "a"}, {"inn", "a:1", "a"}, {"cave", "c:1 d:1", "a d c"}, {"house", "d:1", "a d c"}, {"inn", "a:1", "a d c a"}, {"cave", "c:1 d:1", "a d c a d"},
	} {
		g.load(c.scene)
		g.plays(c.plays)
		g.hasHeard(c.heard)
	}
	wt.OK(t, g.Game.Rewind(1))
	g.plays("a:1")
}

func TestRestartEndsTheMusicAndKeepsTheVolumes(t *testing.T) {
	g := start(t, boss, knob)
	g.send("Down")
	g.send("Fight")
	g.then(g.Game.Restart(0))
	g.plays("")
	g.send("Fight")
	g.plays("b:0.375")
}

// oneSlot is a play.SaveStore that holds the slot "one" in memory.
type oneSlot struct{ data []byte }

func (s *oneSlot) Slots() ([]string, error)          { return []string{"one"}, nil }
func (s *oneSlot) Read(string) ([]byte, error)       { return s.data, nil }
func (s *oneSlot) Write(_ string, data []byte) error { s.data = data; return nil }
func (*oneSlot) SetAside(string) error               { return nil }
func (s *oneSlot) Describe(slot string) string       { return slot }

func startWithSlot(t *testing.T, dir string, slot *oneSlot) game {
	g := open(t, dir, theme, boss, jingle, hush, knob)
	g.Game.OpenSaves = func(*scene.Scene) play.SaveStore { return slot }
	wt.OK(t, g.Game.Start())
	return g
}

func TestMusicIsRightInAContinuedGame(t *testing.T) {
	for name, c := range map[string]struct {
		before, after func(game)
		plays         string
		played        float64
	}{
		"the scene's own":     {before: func(g game) { g.load("cave") }, after: func(g game) { g.send("Fight") }, plays: "c:1 d:1"},
		"brought from afar":   {before: func(g game) { g.load("cave"); g.load("house") }, plays: "d:1"},
		"from a message":      {before: func(g game) { g.send("Fight") }, plays: "b:0.5"},
		"stopped":             {before: func(g game) { g.send("Hush") }},
		"partly played":       {before: func(g game) { g.send("End"); g.then(g.Game.Step(118)) }, plays: "c:1", played: 2},
		"turned down":         {before: func(g game) { g.send("Down"); g.send("Down") }, plays: "a:0.5"},
		"turned down since":   {before: func(g game) { g.send("Down"); g.send("Down") }, after: func(g game) { g.send("Down") }, plays: "a:0.75"},
		"its file is no more": {before: func(g game) { g.send("Fight") }, after: func(g game) { g.then(os.Remove(filepath.Join(g.Scene.Dir, "b.wav"))) }, plays: "a:1"},
	} {
		t.Run(name, func(t *testing.T) {
			slot := new(oneSlot)
			g := startWithSlot(t, withScenes(t), slot)
			c.before(g)
			g.then(g.Game.Save("one"))

			g = startWithSlot(t, withScenes(t), slot) // The game is now in another folder, as it may be after an update.
			if c.after != nil {
				c.after(g)
			}
			g.then(g.Game.Continue("one", 0))
			if c.played > 0 {
				wt.Equal(t, g.ongoing()[0].Played, c.played)
			}
			wt.OK(t, g.Game.Step(2))
			g.plays(c.plays)
			g.load("inn")
			wt.Equal(t, stem(g.ongoing()[0].File), "a")
		})
	}
}

func TestTheFrozenSceneAndItsSavedGameOpen(t *testing.T) {
	const frozen = "../../../app/testdata/format1e/sound"
	dir := newFolder(t)
	wt.OK(t, os.CopyFS(dir, os.DirFS(frozen)))
	g := open(t, dir)
	wt.OK(t, g.Open(field.Path(filepath.Join(dir, "sound.scene.json"))))
	wt.Equal(t, len(g.Check()), 0)
	slot := &oneSlot{wt.Must(os.ReadFile(filepath.Join(dir, "saved.json")))}
	g.Game.OpenSaves = func(*scene.Scene) play.SaveStore { return slot }
	wt.OK(t, g.Game.Start())
	g.plays("a:0.4 d:0.8")
	g.then(g.Game.Continue("one", 0))
	g.plays("c:0.6")
	wt.Equal(t, g.ongoing()[0].Loop, false)
}
