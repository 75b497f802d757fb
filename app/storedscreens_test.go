package app

import (
	"errors"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/screen"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/stage/text"
)

func TestStoredScreensOpenWholeAndWork(t *testing.T) {
	ed := openStored(t, "format1e/screens", "level.scene.json")
	wt.OK(t, errors.Join(ed.Check()...))
	wt.Equal(t, wt.On[*screen.Label](ed, "Title").Text, "Żółw")
	wt.Equal(t, wt.On[*screen.Image](ed, "Logo").Fit, screen.Cover)
	wt.Equal(t, wt.On[*screen.Bar](ed, "Hearts").Style, screen.Icons)
	wt.Equal(t, wt.On[*screen.DialogueBox](ed, "Talk").Place, screen.Top)
	wt.Equal(t, wt.On[*logic.Text](ed, "Sign").Typeface, text.Pixel)
	wt.Equal(t, wt.On[*logic.GameControl](ed, "Saver").Does, play.Save)

	game := ed.Game
	wt.OK(t, errors.Join(game.Start(), game.Step(1), game.Hold("Use"), game.Step(1)))
	wt.Equal(t, game.PlayPaused(), false)
	wt.OK(t, errors.Join(game.Hold("Pause"), game.Step(1)))
	wt.Equal(t, game.PlayPaused(), true)
}
