package examples

import (
	"path/filepath"
	"slices"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/sound"
)

// heard lists the names of the files that have sounded, each once.
func heard(ed *editor.Editor) (names []string) {
	for _, file := range sound.Heard(ed.Game) {
		names = append(names, filepath.Base(string(file)))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestASoundThatIsAddedToAPortDuringPlayIsHeard(t *testing.T) {
	ed := open(t, "factory")
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(30))
	parts := ed.Scene.Find("Hopper 1").Children()
	wt.Must(parts[len(parts)-1].AddComponent("SoundEffect", wt.JSON(`{"File": "sounds/lay.wav", "PlayOn": "Event", "Event": "Sent"}`)))
	wt.OK(t, ed.Game.Step(120))
	wt.Equal(t, slices.Contains(heard(ed), "lay.wav"), true)
}

func TestThePlatformerSounds(t *testing.T) {
	ed := open(t, "platformer")
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Hold("Right"))
	wt.OK(t, ed.Game.Step(30))
	wt.Equal(t, heard(ed), []string{"step.wav", "theme.mp3"})
	wt.OK(t, ed.Game.Hold("Right", "Jump"))
	wt.OK(t, ed.Game.Step(60))
	for _, place := range []string{"Coin 4", "Slime 1", "Flag"} {
		wt.OK(t, ed.Scene.Do("Move", func() error {
			ed.Scene.Find("Hero").SetPosition(ed.Scene.Find(place).Position())
			return nil
		}))
		wt.OK(t, ed.Game.Step(2))
	}
	wt.Equal(t, heard(ed), []string{"coin.wav", "goal.wav", "hurt.wav", "jump.wav", "step.wav", "theme.mp3"})
}
