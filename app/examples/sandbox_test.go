package examples

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapedit"
)

func TestTheSandboxsHeroMeetsWhatPlayersPaint(t *testing.T) {
	ed := open(t, "sandbox")
	g, hero := ed.Game, ed.Scene.Find("Hero")
	wt.OK(t, g.Start())
	e := mapedit.Of(g)
	walk := func() int {
		wt.OK(t, g.Hold("Right"))
		wt.OK(t, g.Step(60))
		return e.TileMap().CellAt(hero.Position()).X
	}
	const water = 0
	wt.OK(t, e.PaintLine(image.Pt(16, 6), image.Pt(16, 10), water, nil))
	wt.Equal(t, walk(), 15)
	wt.OK(t, e.SetCollision(water, mapedit.Passable))
	if x := walk(); x <= 16 {
		t.Errorf("the hero stopped in column %d", x)
	}
}

func TestAScenesScriptDrivesTheMapEditorAndReplays(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	ed := open(t, "sandbox")
	wt.Write(t, ed.Scene.Dir, "builder.star", `
def Update(self):
    maps = Find("Islet").GetComponent("MapEditor")
    if Time.Steps == 2:
        maps.Paint(0, 0, 0, layer="Islet")
        maps.Save("Auto")
        maps.Open()
    elif Time.Steps == 4:
        maps.Undo()
        maps.Load("Missing")
    elif Time.Steps == 6:
        maps.Load("Auto")
    elif Time.Steps == 20:
        print(maps.SavedMaps)
`)
	wt.Must(ed.Scene.Find("Hero").AddComponent("Script", field.Object().With("File", field.TextOf("builder.star"))))
	g := ed.Game
	wt.OK(t, g.Start())
	e := mapedit.Of(g)
	cornerAt := func(step int) int {
		wt.OK(t, g.Step(step-ed.Scene.Clock))
		return e.TileMap().GetTile(image.Point{})
	}
	wt.Equal(t, []int{cornerAt(1), cornerAt(2), cornerAt(5)}, []int{1, 0, 1})
	wt.Equal(t, e.Local().Notice, mapedit.Notice{Text: "no saved map Missing", Failed: true})
	wt.Equal(t, e.Local().Open, true)
	wt.Equal(t, cornerAt(8), 0)
	last, saved := g.Hash(), filepath.Join(wt.Must(e.Folder()), "Auto"+mapedit.Extension)
	wt.OK(t, os.Remove(saved))
	wt.OK(t, g.Seek(1))
	wt.OK(t, g.Seek(8))
	wt.Equal(t, g.Hash(), last)
	wt.Equal(t, len(wt.Must(e.SavedMaps())), 0)
	wt.Fails(t, g.Step(20), "cannot be read during a game step")
}
