package editor_test

import (
	"fmt"
	"image"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func TestTheHeroOfEveryNewMapWalksOverTheFloorAndIsStoppedByWalls(t *testing.T) {
	for kind, name := range editor.TopDownMap.Options() {
		t.Run(name, func(t *testing.T) {
			ed := wt.Open(t, "")
			root := wt.Must(ed.NewMap(editor.MapKind(kind), 20, 12, field.Value{}, false, true))
			level, hero := scene.Get[*tilemap.Tilemap](root), ed.Scene.Find("Hero")
			wt.Equal(t, level.Size(), image.Pt(20, 12))
			wt.Equal(t, ed.Modified(), false)
			wt.OK(t, level.FillRect(0, 0, 20, 12, 1, tile.AsDrawn))
			walk := func() (columns int) {
				from := hero.Position()
				wt.OK(t, ed.Game.Start())
				wt.OK(t, ed.Game.Hold("Right"))
				wt.OK(t, ed.Game.Step(60))
				to := hero.Position()
				wt.OK(t, ed.Game.Stop(false))
				return level.CellAt(to).X - level.CellAt(from).X
			}
			if columns := walk(); columns < 3 {
				t.Fatalf("the hero walked only %d columns over the floor", columns)
			}
			solid, start := level.Layers()[2], level.CellAt(hero.Position())
			wt.OK(t, solid.FillRect(start.X+2, 0, 3, 12, 2, tile.AsDrawn))
			if columns := walk(); columns > 1 {
				t.Errorf("the hero walked %d columns, through the wall", columns)
			}
		})
	}
}

func TestNewMapTakesAShapeAndRefusesWhatCannotBe(t *testing.T) {
	ed := wt.Open(t, "")
	wt.OK(t, ed.NewScene())
	root := wt.Must(ed.NewMap(editor.IsometricMap, 8, 8, field.TextOf("Staggered"), true, false))
	wt.Equal(t, scene.Get[*tilemap.Tilemap](root).FixedSize, true)
	wt.Equal(t, scene.Get[*tilemap.Tilemap](root).Shape, tilemap.Staggered)
	wt.Equal(t, len(ed.Scene.Roots()), 1)
	for _, bad := range []struct {
		width int
		shape field.Value
	}{{0, field.Value{}}, {tile.MaxSide + 1, field.Value{}}, {8, field.TextOf("Round")}} {
		if _, err := ed.NewMap(editor.TopDownMap, bad.width, 8, bad.shape, false, true); err == nil {
			t.Errorf("%v was taken", bad)
		}
	}
	wt.Equal(t, len(ed.Tabs()), 1)
	wt.Must(ed.NewMap(editor.PlatformerMap, 1, 1, field.Value{}, false, true))
	wt.Equal(t, fmt.Sprint(len(ed.Tabs()), " ", ed.Selected().Name()), "2 Ground")
}
