package mapedit_test

import (
	"image"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
	"tilewright/world/tile"
)

// machine is one player's game, whose frames the test hands round.
type machine struct {
	game
	*play.Lockstep
}

func (*machine) Advance(time.Duration) (int, error) { return 0, nil }
func (*machine) Step(int) error                     { return nil }
func (m *machine) Refuse(why error)                 { m.t.Error(why) }
func (m *machine) Leave()                           { m.Close() }

func seated(g game, player int) *machine {
	m := &machine{game: g}
	m.Lockstep = wt.Must(g.Game.Attach(m))
	m.SetLocalPlayer(player)
	return m
}

type table []*machine

// did checks some calls and runs a step everywhere. Each machine first guesses that the others did nothing.
func (all table) did(faults ...error) {
	t := all[0].t
	t.Helper()
	for _, err := range faults {
		wt.OK(t, err)
	}
	var frame play.Frame
	for i, m := range all {
		frame[i] = m.Game.TakeControls()
	}
	for i, m := range all {
		guess := frame.Continued()
		guess[i] = frame[i]
		wt.OK(t, m.Run(&guess))
		m.Back(m.Final())
		wt.OK(t, m.Run(&frame))
		m.Finish()
		wt.Equal(t, m.Game.Hash(), all[0].Game.Hash())
		wt.Equal(t, m.picture(), all[0].picture())
	}
}

func TestTwoPlayersEachUndoTheirOwn(t *testing.T) {
	a, b := seated(open(t, "", ""), 1), seated(open(t, "", ""), 2)
	both, level := table{a, b}, new("Level")
	both.did(a.editor().PaintRect(0, 0, 3, 1, 1, 0, level), a.editor().SetCollision(0, mapedit.Wall))
	both.did(b.editor().PaintRect(2, 0, 1, 2, 3, 0, level), b.editor().SetCollision(0, mapedit.Fence))
	both.did(a.editor().Undo(), a.editor().Undo())
	a.want("Level", "0030 0030 0000")
	wt.Equal(t, a.editor().CollisionOf(0), mapedit.Fence)
	both.did(a.editor().Redo())
	a.want("Level", "1130 0030 0000")

	// In one step, one grows the map and so renames every cell, and both need a new layer.
	both.did(a.editor().Paint(image.Pt(-2, 0), 2, 0, nil), b.editor().Paint(image.Pt(3, 2), 2, 0, nil))
	a.want("Layer 2", "2..... ...... .....2")
	wt.Equal(t, len(a.level().Layers()), 3)
	both.did(a.editor().Undo())
	a.want("Layer 2", ".... .... ...2")
	both.did(b.paint(5, 0, 4, "Level"))
	both.did(a.paint(4, 1, 5, "Level"))
	both.did(b.editor().Undo())
	a.want("Level", "1130. 00305 0000.")
}

func TestCrossingStrokesOfOneTileStayWhole(t *testing.T) {
	const across, down, cross, blank = "0000 1111 0000", "0100 0100 0100", "0100 1111 0100", "0000 0000 0000"
	level := new("Level")
	for name, draw := range map[string]func(both table){
		"one after the other": func(both table) {
			both.did(both[0].editor().PaintRect(0, 1, 4, 1, 1, 0, level))
			both.did(both[1].editor().PaintRect(1, 0, 1, 3, 1, 0, level))
		},
		"in one step": func(both table) {
			both.did(both[0].editor().PaintRect(0, 1, 4, 1, 1, 0, level), both[1].editor().PaintRect(1, 0, 1, 3, 1, 0, level))
		},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := seated(open(t, "", ""), 1), seated(open(t, "", ""), 2)
			both := table{a, b}
			draw(both)
			for _, next := range []struct {
				act  func() error
				rows string
			}{
				{b.editor().Undo, across}, {b.editor().Redo, cross},
				{a.editor().Undo, down}, {a.editor().Redo, cross},
				{b.editor().Undo, across}, {b.editor().Redo, cross},
				{a.editor().Undo, down}, {b.editor().Undo, blank},
				{a.editor().Redo, across}, {b.editor().Redo, cross},
			} {
				both.did(next.act())
				a.want("Level", next.rows)
			}
		})
	}
}

func TestOverlappingLinesStayWhole(t *testing.T) {
	a, b := seated(open(t, "", ""), 1), seated(open(t, "", ""), 2)
	both := table{a, b}
	both.did(a.editor().PaintLine(image.Pt(0, 1), image.Pt(2, 1), 1, new("Level")))
	both.did(b.editor().PaintLine(image.Pt(1, 1), image.Pt(3, 1), 1, new("Level")))
	both.did(a.editor().Undo())
	a.want("Level", "0000 0111 0000")
}

func TestAClaimHoldsOnlyAgainstEarlierStrokes(t *testing.T) {
	a, b := seated(open(t, "", ""), 1), seated(open(t, "", ""), 2)
	both := table{a, b}
	both.did(a.paint(0, 0, 1, "Level"))
	both.did(b.paint(0, 0, 1, "Level"))
	both.did(a.paint(0, 0, 2, "Level"))
	both.did(a.paint(0, 0, 1, "Level"))
	both.did(a.editor().Undo())
	a.want("Level", "2000 0000 0000")
	both.did(a.editor().Undo(), a.editor().Undo())
	a.want("Level", "1000 0000 0000")
	both.did(b.editor().Undo())
	a.want("Level", "0000 0000 0000")
}

func TestALoadReachesAPlayerWhoHasNoFile(t *testing.T) {
	home(t)
	earlier := open(t, "", "")
	earlier.did(earlier.paint(-1, -1, 3, "Props"), earlier.editor().SetCollision(3, mapedit.Block), earlier.editor().Save("Mine", false))
	a, b := seated(open(t, "", ""), 1), seated(open(t, "", ""), 2)
	wt.OK(t, b.editor().Load("Mine"))
	wt.OK(t, os.RemoveAll(wt.Must(b.editor().Folder())))
	table{a, b}.did()
	wt.Equal(t, a.picture(), earlier.picture())
	wt.Equal(t, []bool{a.editor().CanUndo(), b.editor().CanUndo()}, []bool{false, true})
}

func TestAnOwnedEditorObeysOnlyItsPlayer(t *testing.T) {
	const owned = `{"name": "Level", "components": {"Tilemap": {"Tiles": ["00"]}, "MapEditor": {}, "Owner": {"Player": 1}}}`
	a, b := seated(openScene(t, owned), 1), seated(openScene(t, owned), 2)
	if b.editor() != nil {
		t.Error("player 2 is offered player 1's editor")
	}
	table{a, b}.did(a.paint(0, 0, 1, "Level"), b.Game.Send(play.Order{To: a.editor().Entity().ID(), Data: painting("", 0, [4]int{1, 0, 1, tile3})}))
	b.want("Level", "10")
}

func TestPlayersWhoJoinFromASnapshotCarryOnAlike(t *testing.T) {
	const fields = `, "Pins": ["1,1 5 on 0"], "Stacks": ["2,1 3; 4 at 2,2"]`
	a, b, random := seated(open(t, fields, ""), 1), seated(open(t, fields, ""), 2), rand.New(rand.NewPCG(3, 3))
	first := b.picture()
	edit := func(m *machine) error {
		switch e := m.editor(); random.IntN(6) {
		case 0, 1:
			return e.Undo()
		case 2:
			return e.Redo()
		case 3:
			return e.SetCollision(random.IntN(3), mapedit.Collision(random.IntN(5)))
		default:
			return e.PaintRect(random.IntN(6)-1, random.IntN(5)-1, 2, 2, random.IntN(8)-1, tile.Turn(random.IntN(2)), nil)
		}
	}
	for range 8 {
		for range 15 {
			table{a}.did(edit(a))
		}
		wt.OK(t, b.Restore(wt.Must(a.Game.Snapshot()), nil))
		wt.Equal(t, b.picture(), a.picture())
		wt.Equal(t, b.editor().GameName(), "Test")
		for range 15 {
			table{a, b}.did(edit(a), edit(b))
		}
	}
	wt.OK(t, b.Game.Stop(false))
	wt.Equal(t, b.picture(), first)
	wt.Equal(t, len(b.Scene.Art.Unsaved()), 0)
}
