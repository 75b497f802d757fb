package examples

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"tilewright/app/export"
	"tilewright/app/export/exporttest"
	wt "tilewright/world/editor/worldtest"
)

// The adventure is played here, and each key goes to the browser too.
func TestTheAdventureIsPlayedToItsEndInABrowser(t *testing.T) {
	exporttest.UseRuntimes(t)
	b := exporttest.NewBrowser(t, image.Pt(320, 200))
	game := openGame(adventureTitle(t))
	files, _, err := export.Website(t.Context(), game)
	wt.OK(t, err)
	var preview export.Preview
	defer preview.Close()
	b.Open(wt.Must(preview.Serve(files)) + "#test")

	codes := map[string]string{"Left": "ArrowLeft", "Right": "ArrowRight", "Up": "ArrowUp", "Down": "ArrowDown", "Use": "KeyE", "Attack": "KeyX"}
	var held []string
	due := 0
	catchUp := func() {
		wt.Equal(t, b.Eval(fmt.Sprintf("tilewright.step(%d)", due)), "true")
		due = 0
	}
	a := startAdventure(t, game)
	a.echo = func(steps int, actions []string) {
		if !slices.Equal(actions, held) && due > 0 {
			catchUp()
		}
		for action, code := range codes {
			if down := slices.Contains(actions, action); down != slices.Contains(held, action) {
				b.Key(code, down)
			}
		}
		held, due = actions, due+steps
	}
	a.beginAndFetchTheSword()
	a.walkToTheCrypt()
	a.walkToTheGuards()
	a.fetchTheKey()
	a.beatTheKingAndGoHome()
	catchUp()
	wt.Equal(t, b.Eval("[tilewright.steps(), tilewright.scene(), tilewright.hash()].join(' ')"), fmt.Sprint(game.Scene().Steps, " ", game.ScenePath(), " ", game.Hash()))
}
