package sound_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/sound"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

func TestAnEffectPlaysOnItsOccasion(t *testing.T) {
	g := start(t,
		effect("Start", `"File": "a.wav"`),
		effect("Message", `"File": "b.wav", "PlayOn": "Message", "PlayedBy": "Ring"`),
		effect("Script", `"File": "d.wav", "PlayOn": "Script", "PlayedBy": "Ring"`),
		`{"name": "Score", "components": {"Counter": {"Counts": "Coin"}}, "children": [`+effect("Event", `"File": "c.wav", "PlayOn": "Event", "Event": "counter.changed"`)+`]}`,
		entity("Other", `"Counter": {"Counts": "Gem"}`),
	)
	g.hasHeard("a")
	g.send("ring")
	g.send("Gem")
	g.send("Coin")
	g.then(wt.On[*sound.SoundEffect](g.Editor, "Script").Play())
	g.hasHeard("a b c d")
	g.enable("Event", false)
	g.enable("Message", false)
	g.send("Coin")
	g.send("Ring")
	g.hasHeard("a b c d")

	spawned := wt.Must(g.Scene.Spawn("Blast", nil))
	wt.Must(spawned.AddComponent("SoundEffect", wt.JSON(`{"File": "b.wav"}`)))
	g.then(g.Game.Step(3))
	g.hasHeard("a b c d b")
	wt.OK(t, errors.Join(g.Game.Stop(false), g.Game.Start()))
	g.hasHeard("a")
}

func TestAPickupSoundsThoughItIsRemoved(t *testing.T) {
	g := start(t, entity("Hero", `"Collider": {}, "Body": {}`),
		entity("Coin", `"Collider": {"Trigger": true, "Pickup": true}, "SoundEffect": {"File": "a.wav", "PlayOn": "Event", "Event": "Entered"}`))
	wt.OK(t, g.Game.Step(5))
	g.hasHeard("a")
	wt.Equal(t, g.Scene.Find("Coin").Active(), false)
}

func TestStepsOntoTilesSoundOnEveryShape(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, "11011")
			wt.Sound(t, b.Scene.Dir, "a.wav", 1)
			wt.Sound(t, b.Scene.Dir, "b.wav", 1)
			hero := b.Put("Hero", 0, 0, `"SoundEffect": {"File": "a.wav", "PlayOn": "Tile", "Tiles": "1"}`)
			swimmer := b.Put("Swimmer", 0, 0, `"SoundEffect": {"File": "b.wav", "PlayOn": "Tile", "Tiles": "0", "Loop": true}`)
			g := game{b.Editor, t}
			b.Run(3)
			for x, want := range []struct{ heard, plays string }{{"", ""}, {"a", ""}, {"a b", "b:1"}, {"a b a", ""}, {"a b a a", ""}, {"a b a a", ""}} {
				at := b.Map.CellCenter(image.Pt(x, 0))
				hero.SetPosition(at)
				swimmer.SetPosition(at)
				b.Run(3)
				g.hasHeard(want.heard)
				g.plays(want.plays)
			}
		})
	}
}

func TestAPlatformerSoundsItsJumpAndItsLandingButNotTheAir(t *testing.T) {
	b := wt.NewBoard(t, `"Solid": true`, "......... ......... ......... ......... ......... 111111111")
	wt.Sound(t, b.Scene.Dir, "step.wav", 1)
	wt.Sound(t, b.Scene.Dir, "jump.wav", 1)
	hero := b.Put("Hero", 1, 4, `"PlatformerMovement": {}, "SoundEffect": {"File": "step.wav", "PlayOn": "Tile"}`)
	wt.Must(wt.Must(b.Scene.Spawn("Voice", hero)).AddComponent("SoundEffect", wt.JSON(`{"File": "jump.wav", "PlayOn": "Event", "Event": "Jumped"}`)))
	b.Run(30)
	wt.Equal(t, heard(b.Editor), "") // It began on the ground.
	b.Run(20, "Jump", "Right")
	wt.Equal(t, heard(b.Editor), "jump")
	b.Run(60)
	wt.Equal(t, heard(b.Editor), "jump step")
}

func TestDistanceFadesAndPans(t *testing.T) {
	g := start(t, `{"name": "Camera", "position": [100, 50], "components": {"Camera": {}}}`)
	for _, c := range []struct {
		x, y, reach float64
		gain, pan   float64
	}{{100, 50, 10, 1, 0}, {105, 50, 10, .5, .5}, {97, 54, 10, .5, -.3}, {91, 50, 10, .1, -.7}, {100, 60, 10, 0, 0}, {900, 0, 0, 1, 0}} {
		sound.PlayCue(g.Game, sound.Cue{File: wt.Must(g.Scene.Context().Resolve("a.wav")), Volume: fixed.One, At: fixed.V(c.x, c.y), Range: fixed.One * fixed.Num(c.reach)})
		var got sound.Voice
		if voices := sound.TakeEffects(g.Game); len(voices) > 0 {
			got = voices[0]
		}
		if math.Abs(got.Gain-c.gain) > 1e-6 || math.Abs(got.Pan-c.pan) > 1e-6 {
			t.Errorf("%+v is heard as %+v", c, got)
		}
	}
}

func TestEffectsThatComeTogetherSoundAsTheLoudestAndOldOnesNotAtAll(t *testing.T) {
	on := `"File": "a.wav", "PlayOn": "Message", "PlayedBy": "Ring", "Variation": 0.1, "Volume": `
	g := start(t, effect("Soft", on+"0.2"), effect("Loud", on+"0.8"), effect("Middling", on+"0.5"))
	pitches := map[float64]bool{}
	for range 20 {
		g.send("Ring")
		voices := sound.TakeEffects(g.Game)
		if len(voices) != 1 || voices[0].Gain != .8 || math.Abs(voices[0].Pitch-1) > .1001 {
			t.Fatalf("got %+v", voices)
		}
		pitches[voices[0].Pitch] = true
	}
	wt.Equal(t, len(pitches) > 1, true)
	g.send("Ring")
	wt.OK(t, g.Game.Step(60))
	wt.Equal(t, len(sound.TakeEffects(g.Game)), 0)
}

func TestALoopLastsUntilItIsStoppedTurnedOffOrPaused(t *testing.T) {
	g := start(t, effect("Fall", `"File": "a.wav", "Loop": true, "Volume": 0.5`),
		effect("Mill", `"File": "a.wav", "Loop": true, "PlayOn": "Message", "PlayedBy": "On", "StoppedBy": "Off"`))
	g.plays("a:0.5")
	g.send("On")
	g.send("On")
	g.plays("a:1")
	g.hasHeard("a a")
	g.then(g.Game.PausePlay(nil))
	g.plays("")
	g.then(g.Game.ResumePlay(nil))
	g.send("Off")
	g.plays("a:0.5")
	g.enable("Fall", false)
	g.plays("")
	wt.OK(t, g.Game.Rewind(3))
	g.plays("a:1")
}

func TestVolumesMultiply(t *testing.T) {
	g := start(t, music("Theme", `"File": "a.wav", "Volume": 2`), effect("Fall", `"File": "b.wav", "Loop": true`),
		entity("Mix", `"SoundMix": {"Master": 0.5, "Effects": 0.5}`), entity("Menu", `"SoundMix": {"Music": 0.25, "OnlyPaused": true}`),
		entity("Music", `"VolumeControl": {"Channel": "Music", "RaisedBy": "Up", "LoweredBy": "Down", "Step": 0.4}`),
		entity("Mute", `"VolumeControl": {"ToggledBy": "Mute"}`))
	g.plays("a:1 b:0.25")
	for _, c := range []struct{ message, want string }{
		{"Up", "a:1 b:0.25"}, {"Down", "a:0.6 b:0.25"}, {"Down", "a:0.2 b:0.25"}, {"Down", "a:0 b:0.25"}, {"Up", "a:0.4 b:0.25"},
		{"Mute", "a:0"}, {"Mute", "a:0.4 b:0.25"},
	} {
		g.send(c.message)
		g.plays(c.want)
	}
	wt.Equal(t, wt.Must(wt.On[logic.Outputter](g.Editor, "Music").ReadOutput("Volume", "")).Number, 40)
	g.then(g.Game.PausePlay(nil))
	g.plays("a:0.1")
}

func TestAMissingFileWarnsOnceAndChangesNothing(t *testing.T) {
	g := start(t, music("Theme", `"File": "lost.ogg"`), effect("Bell", `"File": "gone.wav", "PlayOn": "Message", "PlayedBy": "Ring"`))
	g.Log.Clear()
	g.send("Ring")
	g.send("Ring")
	g.plays("")
	g.hasHeard("")
	wt.Equal(t, fmt.Sprint(g.Log.Lines), "[{1 gone.wav: no such file or directory 1}]")
}

func TestCheckNamesWhatCannotSound(t *testing.T) {
	for says, components := range map[string]string{
		"gone.wav: no such file":                        `"SoundEffect": {"File": "gone.wav"}`,
		"text.mp3: not a WAV, MP3 or Ogg":               `"BackgroundMusic": {"File": "text.mp3"}`,
		"director.star\" is not a sound":                `"SoundEffect": {"File": "director.star"}`,
		"name the message":                              `"SoundEffect": {"File": "a.wav", "PlayOn": "Message"}`,
		"did you mean Hurt":                             `"Health": {}, "SoundEffect": {"File": "a.wav", "PlayOn": "Event", "Event": "Hurtt"}`,
		"s.star:3:16: typo.wav: no such file":           `"Script": {"File": "s.star"}`,
		"s.star:4:23: text.mp3: not a WAV, MP3 or Ogg ": `"Script": {"File": "s.star"}`,
	} {
		dir := newFolder(t)
		wt.Write(t, dir, "text.mp3", "<html>")
		wt.Write(t, dir, "s.star", "def Start(self):\n    Sound.Play('a.wav')\n    Sound.Play('typo.wav')\n    Music.Play(file = 'text.mp3')\n")
		wt.Fails(t, errors.Join(open(t, dir, entity("Thing", components)).Check()...), says)
	}
}

func TestAMendedFileIsCheckedAgain(t *testing.T) {
	dir := newFolder(t)
	wt.Write(t, dir, "a.wav", "RIFF")
	g := open(t, dir, effect("Bell", `"File": "a.wav"`))
	problems := wt.On[scene.ProblemChecker](g.Editor, "Bell").Problems
	wt.Equal(t, len(problems()), 1)
	wt.Sound(t, dir, "a.wav", 1)
	wt.Equal(t, len(problems()), 0)
}

func TestScriptsPlaySoundsAndAreToldOfMistakes(t *testing.T) {
	run := func(lines ...string) (game, error) {
		dir := newFolder(t)
		wt.Write(t, dir, "s.star", "def Update(self):\n    "+strings.Join(lines, "\n    ")+"\n")
		g := open(t, dir, entity("Thing", `"Script": {"File": "s.star"}`))
		return g, errors.Join(g.Game.Start(), g.Game.Step(1))
	}
	g, err := run(`Sound.Volume = 0.5`, `Sound.Play("a.wav", volume = 0.5, pitch = 2)`, `Music.Play("b.wav", fade = 3)`, `Music.Volume = Sound.Volume / 2`, `print(Music.File)`)
	wt.OK(t, err)
	g.hasHeard("a b")
	g.plays("b:0.25")
	voice := sound.TakeEffects(g.Game)[0]
	wt.Equal(t, []float64{voice.Gain, voice.Pitch, g.ongoing()[0].Fade}, []float64{.25, 2, 3})
	wt.Equal(t, g.Log.Lines[len(g.Log.Lines)-1].Text, "b.wav")
	for line, says := range map[string]string{
		`Sound.Play("a.png")`: "is not a sound", `Sound.Play("a.wav", pitch = 0)`: "pitch must be from 0.25 to 4", `Music.Stop(-1)`: "fade must be from 0 to 60",
		`Sound.MasterVolume = 2`: "a volume must be from 0 to 1", `print(Sound.Heard)`: "only editor scripts", `Sound.Play("../a.wav")`: "outside the project",
	} {
		_, err := run(line)
		wt.Fails(t, err, says)
	}
}
