package mapedit_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/line"
	"tilewright/world/game/mapedit"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func TestEditsAreInputAndStopPutsEverythingBack(t *testing.T) {
	g := open(t, "", "")
	e := g.editor()
	wt.OK(t, g.Game.Stop(false))
	before, picture := wt.Text(g.Scene), g.picture()
	wt.Fails(t, e.Undo(), "during play")
	wt.OK(t, g.Game.Start())
	wt.OK(t, g.paint(1, 1, 1, "Level"))
	g.want("Level", "0000 0000 0000")
	g.did(g.paint(-1, 0, 2, "Props"), e.SetCollision(0, mapedit.Wall))
	g.want("Level", ".0000 .0100 .0000")
	g.want("Props", "2.... ..... .....")
	wt.Equal(t, e.CollisionOf(0), mapedit.Wall)
	wt.Equal(t, g.level().IsCellWalkable(image.Pt(2, 1)), false)
	wt.Equal(t, g.Game.OutsideChanges(), 0)
	wt.OK(t, g.Game.Stop(true))
	wt.Equal(t, wt.Text(g.Scene), before)
	wt.Equal(t, g.picture(), picture)
	wt.Equal(t, len(g.Scene.Art.Unsaved()), 0)
	wt.Equal(t, g.Modified(), false)
}

// The oracle is the editor's own tools, at work on the same map outside play.
func TestPlayersPaintAsTheEditorDoesAndItUndoesAndRewinds(t *testing.T) {
	for seed, shape := range []string{"Square", "Hex", "Isometric", "Staggered"} {
		t.Run(shape, func(t *testing.T) {
			fields := `, "Shape": "` + shape + `", "Pins": ["1,1 5 on 0"], "Stacks": ["2,1 3; 4 at 2,2"]`
			g, oracle, random := open(t, fields, ""), open(t, fields, ""), rand.New(rand.NewPCG(uint64(seed), 9))
			wt.OK(t, oracle.Game.Stop(false))
			e, first := g.editor(), g.picture()
			var hashes []uint64
			for range 60 {
				p, name := paint.NewPainter(), []*string{nil, new("Level"), new("Props")}[random.IntN(3)]
				at := paint.Pointer{Map: oracle.level(), Erase: random.IntN(4) == 0}
				p.Smart = name == nil
				if name != nil {
					at.Map = wt.On[*tilemap.Tilemap](oracle.Editor, *name)
				}
				number, turn := 1+random.IntN(7), tile.Turn(random.IntN(8))
				p.FitTo(at.Map)
				p.SetTile(number)
				if at.Erase {
					number = tile.None
				}
				cell := func() image.Point { return image.Pt(random.IntN(at.Map.Width()+3)-2, random.IntN(at.Map.Height()+3)-2) }
				switch a, b := cell(), cell(); random.IntN(3) {
				case 0:
					p.SetTurn(turn)
					g.did(e.PaintRect(a.X, a.Y, 2, 3, number, turn, name), p.PaintRect(at.Map, image.Rect(0, 0, 2, 3).Add(a), at.Erase))
				case 1:
					p.SetTurn(turn)
					at.At = at.Map.CellCenter(a)
					g.did(e.PaintFill(a, number, turn, name), p.PaintFill(at))
				default:
					g.did(e.PaintLine(a, b, number, name), p.PaintLine(at, line.Drag{From: a, To: b}))
				}
				wt.Equal(t, g.picture(), oracle.picture())
				hashes = append(hashes, g.Game.Hash())
			}
			for e.CanUndo() {
				g.did(e.Undo())
			}
			wt.Equal(t, g.picture(), first)
			for e.CanRedo() {
				g.did(e.Redo())
			}
			wt.Equal(t, g.picture(), oracle.picture())
			_, _, head := g.Game.Timeline()
			last := g.Game.Hash()
			for _, i := range random.Perm(len(hashes))[:20] {
				wt.OK(t, g.Game.Seek(i+1))
				wt.Equal(t, g.Game.Hash(), hashes[i])
			}
			wt.OK(t, g.Game.Seek(head))
			wt.Equal(t, g.Game.Hash(), last)
		})
	}
}

func TestEditsBuildOnThoseStillOnTheirWay(t *testing.T) {
	g := open(t, "", "")
	e := g.editor()
	g.did(g.paint(0, 0, 1, "Level"), e.Undo(), g.paint(0, 0, 1, "Level"), g.paint(-1, 0, 3, "Level"), g.paint(1, 0, 4, "Level"),
		e.PaintFill(image.Pt(3, 2), 5, tile.AsDrawn, new("Level")))
	g.want("Level", "31455 .5555 .5555")
	wt.OK(t, g.Game.Rewind(1))
	wt.Equal(t, e.CanUndo(), false)
	g.did(g.paint(0, 0, 1, "Level"))
	g.want("Level", "1000 0000 0000")
}

func TestAStrokeIsOneStepAndCanBeCancelled(t *testing.T) {
	g := open(t, "", `, "MaxSize": [5, 3]`)
	e, p := g.editor(), paint.NewPainter()
	d := wt.Must(e.NewDraft(scene.New(g.Scene.Dir)))
	over := func(x, y float64) paint.Pointer { return paint.Pointer{Map: d.Map(), At: fixed.V(x+.5, -y-.5)} }
	p.SetTile(3)
	g.did(p.Press(over(1, 0)), d.Send())
	g.did(p.Move(over(-1, 0)), d.Send())
	g.did(p.Move(over(-2, 0)))
	wt.Fails(t, d.Send(), "cannot grow past 5×3")
	g.did(p.Move(over(0, 2)), d.Send())
	g.did(p.Release(over(1, 2)), d.Send(), d.Refresh())
	g.want("Level", "33300 30000 .3300")
	wt.Equal(t, pictureOf(d.Map()), g.picture())
	g.did(d.Refresh(), p.Press(over(3, 0)), d.Send(), p.Move(over(3, 2)), d.Send())
	g.want("Level", "33303 30003 .3303")
	p.Cancel()
	g.did(d.Cancel(), d.Send(), d.Refresh())
	g.want("Level", "33300 30000 .3300")
	wt.Equal(t, e.CanRedo(), false)
	g.did(e.Undo())
	g.want("Level", "0000 0000 0000")
	wt.Equal(t, e.CanUndo(), false)
}

func TestWhatTheMakerForbidsIsRefused(t *testing.T) {
	for fields, c := range map[string]struct {
		try  func(g game) error
		says string
	}{
		`"AllowGrowing": false`:    {func(g game) error { return g.paint(4, 0, 1, "Level") }, "cannot grow"},
		`"MaxSize": [6, 6]`:        {func(g game) error { return g.paint(0, -4, 1, "Level") }, "past 6×6"},
		`"MaxNewLayers": 0`:        {func(g game) error { return g.editor().Paint(image.Point{}, 2, 0, nil) }, "add 0 layers"},
		`"LockedLayers": "props"`:  {func(g game) error { return g.paint(0, 0, 1, "Props") }, "Props is locked"},
		`"LockedLayers": "Level"`:  {func(g game) error { return g.editor().Paint(image.Point{}, 1, 0, nil) }, "Level is locked"},
		`"AllowCollisions": false`: {func(g game) error { return g.editor().SetCollision(0, mapedit.Block) }, "does not let"},
		`"OpenAtStart": true`:      {func(g game) error { return g.editor().SetCollision(0, mapedit.Ladder) }, "no Ladder collision"},
		`"SmartBrush": true`:       {func(g game) error { return g.paint(0, 0, 1, "Prop") }, "did you mean Props"},
	} {
		g := open(t, "", ", "+fields)
		before := g.picture()
		wt.Fails(t, c.try(g), c.says)
		g.did()
		wt.Equal(t, g.picture(), before)
	}
}

func TestASolidMapsCollisionsAreItsLists(t *testing.T) {
	g := openScene(t, `{"name": "Level", "components": {"MapEditor": {}, "Tilemap": {"Image": "tiles.png", "BackgroundTiles": "1-2", "Tiles": ["012"]}}}`)
	e, m := g.editor(), g.level()
	g.did(e.SetCollision(0, mapedit.Passable), e.SetCollision(1, mapedit.Block), e.SetCollision(2, mapedit.OneWay))
	wt.Equal(t, fmt.Sprint(m.BackgroundTiles, "/", m.OneWayTiles), "0/2")
	wt.Equal(t, []bool{m.IsCellWalkable(image.Pt(0, 0)), m.IsCellWalkable(image.Pt(1, 0))}, []bool{true, false})
	g.did(e.Undo(), e.Undo(), e.Undo())
	wt.Equal(t, fmt.Sprint(m.BackgroundTiles, "/", m.OneWayTiles), "1-2/")
}

func TestWhatIsLocalStaysOutOfTheHash(t *testing.T) {
	const unnamed = `{"name": "Level", "components": {"MapEditor": {"OpenAtStart": true}, "Tilemap": {"Tiles": ["0"]}}}`
	a, b := openScene(t, unnamed), openScene(t, unnamed)
	wt.OK(t, a.editor().Close())
	wt.Equal(t, []bool{wt.Must(a.editor().IsOpen()), wt.Must(b.editor().IsOpen())}, []bool{false, true})
	wt.Equal(t, a.editor().GameName() == b.editor().GameName(), false)
	wt.Equal(t, a.Game.Hash(), b.Game.Hash())
	wt.OK(t, a.Game.Stop(false))
	wt.OK(t, a.Game.Start())
	wt.Equal(t, wt.Must(a.editor().IsOpen()), true)
}

func TestHistoryIsBoundedAndEditedIsRaised(t *testing.T) {
	g, raised := open(t, "", ""), 0
	e := g.editor()
	scene.Watch(e, mapedit.Type.Field("Edited"), func(_ scene.Component, player field.Value) error { raised += int(player.Number); return nil })
	for i := range mapedit.MaxUndoSteps + 5 {
		wt.OK(t, g.paint(0, 0, 1+i%7, "Level"))
	}
	g.did(g.paint(3, 2, 0, "Level")) // It holds that tile already.
	wt.Equal(t, raised, mapedit.MaxUndoSteps+5)
	undone := 0
	for ; e.CanUndo(); undone++ {
		g.did(e.Undo())
	}
	wt.Equal(t, undone, mapedit.MaxUndoSteps)
	g.want("Level", "5000 0000 0000")
}

func TestProblemsAreNamed(t *testing.T) {
	ed := wt.Open(t, `{"name": "A", "components": {"MapEditor": {"ToggleAction": "Jumb", "LockedLayers": "Level, Prop"}}},
		{"name": "Level", "components": {"Tilemap": {}}, "children": [{"name": "Props", "components": {"Tilemap": {}}}]},
		{"name": "B", "components": {"MapEditor": {"Map": "A"}}}`)
	wt.Equal(t, scene.Problems(wt.On[*mapedit.MapEditor](ed, "A")), []scene.Problem{
		{Field: "ToggleAction", Cause: "no action Jumb; did you mean Jump?"}, {Field: "LockedLayers", Cause: "no layer Prop; did you mean Props?"},
	})
	wt.Equal(t, scene.Problems(wt.On[*mapedit.MapEditor](ed, "B")), []scene.Problem{{Field: "Map", Cause: "there is no tilemap to edit"}})
}
