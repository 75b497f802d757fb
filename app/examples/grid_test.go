package examples

import (
	"image"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/combat"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/tactics"
	"tilewright/world/scene"
)

func TestTheDungeonCanBeEscaped(t *testing.T) {
	ed := open(t, "dungeon")
	hero := wt.On[*gridmove.GridMovement](ed, "Hero")
	wt.OK(t, ed.Game.Start())
	hero.Entity().SetPosition(hero.Tilemap().CellCenter(image.Pt(4, 7))) // Past the first crate, which blocks the other way.
	stairs := hero.Tilemap().CellAt(ed.Scene.Find("Stairs").Position())
	for turn := 0; turn < 80 && hero.Entity().Enabled(); turn++ {
		cells, _ := hero.Tilemap().FindPath(hero.Cell(), stairs, false)
		way := cells[1].Sub(cells[0])
		way.Y = -way.Y
		wt.Must(hero.Step(way))
		wt.OK(t, ed.Game.Step(40))
	}
	left := wt.On[*combat.Health](ed, "Hero").Current()
	if !ed.Scene.Find("Escape").Enabled() || left == 10 {
		t.Errorf("the hero ended on %v with %d health", hero.Cell(), left)
	}
}

func TestTheTacticsBattleEndsWithNobodyInTheWater(t *testing.T) {
	ed := open(t, "tactics")
	units, battle := scene.All[*tactics.TacticsUnit](ed.Scene), wt.On[*tactics.Tactics](ed, "Battle")
	for _, u := range units {
		wt.Set(t, u, "Controllable", "false")
	}
	wt.OK(t, ed.Game.Start())
	for step := 0; step < 1000 && !battle.Over; step++ {
		wt.OK(t, ed.Game.Step(8))
		for _, u := range units {
			if tile := gridmove.Of(u).Tilemap().GetTile(u.Cell()); tile >= 8 && tile < 12 || tile >= 24 {
				t.Fatalf("%s is in the water at %v", u.Entity().Name(), u.Cell())
			}
		}
	}
	wt.Equal(t, battle.Over, true)
}
