package examples

import (
	"errors"
	"path/filepath"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
)

func TestATitleLeadsToItsGame(t *testing.T) {
	for _, name := range []string{"platformer", "factory"} {
		ed := open(t, name)
		wt.OK(t, ed.Open(field.Path(filepath.Join(ed.Scene.Dir, "main.scene.json"))))
		game := ed.Game
		wt.OK(t, errors.Join(append(ed.Check(), game.Start(), game.Step(1), game.Hold("Use"), game.Step(60))...))
		wt.Equal(t, game.ScenePath(), name+".scene.json")
	}
}
