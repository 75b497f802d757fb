package editor_test

import (
	"errors"
	"image"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/level"
	"tilewright/world/stage"
)

func TestAHeroMadeInAWorldWalksIntoTheNextLevel(t *testing.T) {
	ed := wt.Must(editor.New(t.TempDir()))
	ed.SceneView.Resize(image.Pt(800, 600))
	_, err := ed.Create.Hero(false)
	wt.Fails(t, err, "needs a map")
	wt.OK(t, ed.NewWorld())
	village := wt.Must(ed.World.AddLevel("village", 6, 6, &fixed.Vec{}))
	wt.Must(ed.World.AddLevel("field", 6, 6, new(fixed.V(6, 0))))
	ed.Select(village)
	count := ed.Scene.Count()
	hero := wt.Must(ed.Create.Hero(false))
	wt.Equal(t, level.Of(hero).Entity().Name(), "village")

	wt.OK(t, errors.Join(ed.Game.Start(), ed.Game.Hold("Right"), ed.Game.Step(70)))
	wt.Equal(t, [3]bool{hero.Active(), hero.Position().X > 6*fixed.One, stage.MainCamera(ed.Scene) != nil}, [3]bool{true, true, true})
	wt.Equal(t, village.Active(), false)
	wt.OK(t, ed.Game.Stop(false))
	ed.Undo()
	wt.Equal(t, ed.Scene.Count(), count)
}
