package screen_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/screen"
)

// withMenus has a menu that Rotate opens, with a second behind its button More, and a button on a HUD.
func withMenus(t *testing.T) board {
	b := newBoard(t,
		entity("HUD", `"Screen": {}`, entity("Corner", `"Layout": {"Anchor": "TopLeft"}`, button("Shop", `"Message": "yes"`))),
		entity("Menu", `"Screen": {"Open": false, "Menu": true, "Pauses": true, "Action": "Rotate"}`, column("List",
			button("Back", `"Does": "Resume"`), button("Off", `"Disabled": true, "Message": "yes"`), button("Yes", `"Message": "yes"`),
			entity("Pair", `"Layout": {"Arrange": "Row"}`, button("Left", ""), button("More", `"Does": "ShowScreen", "Target": "Options"`)))),
		entity("Options", `"Screen": {"Open": false, "Menu": true, "CloseAction": "Rotate"}`, button("Done", `"Does": "Resume"`)))
	b.Run(1)
	return b
}

func TestTheKeysMoveAmongAMenusButtons(t *testing.T) {
	for keys, want := range map[string]string{
		"Down": "Yes", "Down Down": "Left", "Down Down Right": "More", "Down Down Right Right": "Left",
		"Up": "Left", "Down Down Down": "Back", "Up Right Up": "Yes", "Right": "Yes",
	} {
		b := withMenus(t)
		b.press("Rotate")
		b.press(strings.Fields(keys)...)
		if got := b.Scene.Entity(b.screen("Menu").Focus).Name(); got != want {
			t.Errorf("%s chose %s, not %s", keys, got, want)
		}
	}
}

func TestAMenuPausesTheGameAndKeepsItsKeys(t *testing.T) {
	b := withMenus(t)
	start := b.heroAt()
	b.press("Rotate", "Down", "Use", "Jump", "Up")
	wt.Equal(t, b.Game.PlayPaused(), true)
	wt.Equal(t, b.yeses(), 2)
	b.Run(10, "Use", "Right") // Both went down on the menu, which the first of them closes.
	wt.Equal(t, b.Game.PlayPaused(), false)
	wt.Equal(t, b.heroAt(), start)
	b.Run(1)
	b.Run(10, "Right")
	if b.heroAt().X <= start.X {
		t.Error("the hero did not get the keys back")
	}
}

func TestOnlyTheTopMenuIsWorked(t *testing.T) {
	b := withMenus(t)
	b.press("Rotate", "Up", "Right", "Use")
	open := func() [2]bool { return [2]bool{b.screen("Menu").Open, b.screen("Options").Open} }
	wt.Equal(t, open(), [2]bool{true, true})
	b.pointAt(b.box("Shop"))
	b.press("Select")
	wt.Equal(t, b.yeses(), 0)
	b.press("Rotate")
	wt.Equal(t, open(), [2]bool{true, false})
	b.press("Rotate")
	wt.Equal(t, open(), [2]bool{false, false})
}

func TestAClickPressesAButtonOnlyIfItEndsThere(t *testing.T) {
	b := withMenus(t)
	b.pointAt(b.box("Shop"))
	b.Run(3, "Select")
	wt.Equal(t, b.yeses(), 0)
	wt.Equal(t, b.Game.Input.Down("Select"), false)
	b.Run(1)
	wt.Equal(t, b.yeses(), 1)

	b.Run(1, "Select")
	b.pointAt(image.Rect(200, 100, 202, 102))
	b.Run(2)
	b.Run(1, "Select")
	wt.Equal(t, b.Game.Input.Down("Select"), true)
	b.press("Rotate")
	b.pointAt(b.box("Off"))
	b.press("Select")
	wt.Equal(t, b.yeses(), 1)
}

func TestMessagesOpenAndCloseAScreen(t *testing.T) {
	b := newBoard(t, entity("Map", `"Screen": {"Open": false, "OpenedBy": "look", "ClosedBy": "Away"}`))
	b.Run(1)
	for _, c := range []struct {
		message string
		open    bool
	}{{"other", false}, {"LOOK", true}, {"look", true}, {"away", false}} {
		wt.OK(t, b.Scene.Send(c.message, field.Value{}))
		b.Run(1)
		wt.Equal(t, b.screen("Map").Open, c.open)
	}
}

func TestRandomUseOfMenusRewinds(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	b := withMenus(t)
	hashes := map[int]uint64{}
	actions := strings.Fields("Up Down Left Right Use Rotate Select")
	for range 400 {
		b.pointAt(image.Rect(0, 0, 1, 1).Add(image.Pt(120+r.IntN(80), 50+r.IntN(80))))
		b.Run(1, actions[r.IntN(len(actions))])
		hashes[b.Scene.Steps] = b.Game.Hash()
	}
	if b.yeses() == 0 {
		t.Fatal("no button was pressed")
	}
	for range 30 {
		step := 2 + r.IntN(400)
		wt.OK(t, b.Game.Seek(step))
		wt.Equal(t, b.Game.Hash(), hashes[step])
	}
}

func TestTheReadyMadeScreensWorkAndUndo(t *testing.T) {
	b := newBoard(t)
	before := wt.Text(b.Scene)
	wt.Must(b.Create.HUD())
	wt.Must(b.Create.PauseMenu())
	wt.Must(b.Create.TitleScreen())
	wt.OK(t, errors.Join(b.Check()...))
	b.Run(1)
	wt.Equal(t, b.Game.PlayPaused(), true)
	wt.Equal(t, wt.On[*screen.Button](b.Editor, "Continue").Usable(), false)
	b.press("Use")
	wt.Equal(t, b.Game.PlayPaused(), false)
	wt.Equal(t, b.box("Hearts").Dx(), 5*12-1)
	b.press("Pause")
	wt.Equal(t, b.Game.PlayPaused(), true)
	b.press("Up")
	wt.OK(t, errors.Join(b.Game.Hold("Use"), b.Game.Step(1)))
	wt.Equal(t, b.Game.Ended(), true)

	for range 3 {
		wt.Equal(t, b.Undo(), true)
	}
	wt.Equal(t, wt.Text(b.Scene), before)
}
