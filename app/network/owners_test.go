package network

import (
	"context"
	"image"
	"slices"
	"testing"

	"tilewright/app/script"
	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/line"
	"tilewright/world/game/movers"
	"tilewright/world/game/tactics"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// couch is two players at one game.
type couch struct {
	testing.TB
	*editor.Editor
	lockstep *play.Lockstep
	frame    play.Frame
}

func newCouch(t testing.TB, ed *editor.Editor) *couch {
	c := &couch{t, ed, inLockstep(t, ed), play.Frame{{Present: true}, {Present: true}}}
	c.run(2)
	return c
}

func (c *couch) run(steps int) {
	c.Helper()
	for range steps {
		wt.OK(c.TB, c.lockstep.Run(&c.frame))
		for _, call := range c.lockstep.Finish() {
			wt.OK(c.TB, call())
		}
	}
}

func (c *couch) hold(player int, at fixed.Vec, actions ...string) {
	c.Helper()
	c.frame[player-1].Pointer, c.frame[player-1].Held = at, slices.Sorted(slices.Values(actions))
	c.run(1)
}

func (c *couch) tap(player int, action string) {
	c.Helper()
	c.hold(player, c.frame[player-1].Pointer, action)
	c.hold(player, c.frame[player-1].Pointer)
}

const floor = `{"name": "Floor", "components": {"Tilemap": {"Solid": false, "Tiles": ["00000000", "00000000", "00000000", "00000000"]}}}`

func TestMoversObeyOnlyTheirOwner(t *testing.T) {
	for _, mover := range []string{"TopDownMovement", "PlatformerMovement", "GridMovement"} {
		ed := wt.Open(t, floor+`, {"name": "One", "position": [0.5, -0.5], "components": {"Owner": {}, "`+mover+`": {}}},
			{"name": "Team", "components": {"Owner": {"Player": 2}}, "children": [{"name": "Two", "position": [0.5, -2.5], "components": {"`+mover+`": {}}}]}`)
		c := newCouch(t, ed)
		x := func(name string) fixed.Num { return ed.Scene.Find(name).Position().X }
		one, two := x("One"), x("Two")
		c.hold(2, fixed.Vec{}, "Right")
		c.run(30)
		if x("One") != one || x("Two") <= two {
			t.Errorf("%s: one went %v and two %v", mover, x("One")-one, x("Two")-two)
		}
	}
}

func TestSwitchesAndVehiclesAnswerThePlayerWhoIsThere(t *testing.T) {
	ed := wt.Open(t, `{"name": "One", "components": {"Owner": {}, "TopDownMovement": {}}},
		{"name": "Two", "position": [9, 0], "components": {"Owner": {"Player": 2}, "TopDownMovement": {}}},
		{"name": "Anyone's", "components": {"Switch": {"Action": "Jump"}}},
		{"name": "Two's", "position": [9, 0], "components": {"Switch": {"Action": "Jump", "User": "Two"}}},
		{"name": "Boat", "position": [10, 0], "components": {"Vehicle": {"Reach": 2}}}`)
	c := newCouch(t, ed)
	on := func() []bool {
		return []bool{wt.On[*logic.Switch](ed, "Anyone's").On, wt.On[*logic.Switch](ed, "Two's").On}
	}
	first := on()
	c.tap(1, "Jump")
	wt.Equal(t, on(), []bool{!first[0], first[1]})
	c.tap(2, "Jump")
	wt.Equal(t, on(), []bool{first[0], !first[1]})
	boat := wt.On[*movers.Vehicle](ed, "Boat")
	c.tap(1, "Use")
	wt.Equal(t, boat.Rider, 0)
	c.tap(2, "Use")
	c.tap(1, "Use")
	wt.Equal(t, boat.Rider, ed.Scene.IDOf("Two"))
}

func TestSelectionAndTacticsKeepToAPlayersOwn(t *testing.T) {
	ed := wt.Open(t, floor+`, {"name": "Controls", "components": {"SelectionControls": {}}},
		{"name": "One", "position": [0.5, -0.5], "components": {"Owner": {}, "GridMovement": {}}},
		{"name": "Two", "position": [2.5, -0.5], "components": {"Owner": {"Player": 2}, "GridMovement": {}}}`)
	c := newCouch(t, ed)
	c.hold(2, fixed.V(-1, 1), "Select")
	c.hold(2, fixed.V(9, -9))
	picked := wt.On[*gridmove.SelectionControls](ed, "Controls").Selected()
	wt.Equal(t, len(picked) == 1 && picked[0].Name() == "Two", true)

	ed = wt.Open(t, floor+`, {"name": "Battle", "components": {"Tactics": {}}},
		{"name": "One", "position": [0.5, -0.5], "components": {"Owner": {}, "TacticsUnit": {"Team": "Red", "Controllable": true}}},
		{"name": "Two", "position": [7.5, -3.5], "components": {"Owner": {"Player": 2}, "TacticsUnit": {"Team": "Blue", "Controllable": true}}}`)
	c, battle := newCouch(t, ed), wt.On[*tactics.Tactics](ed, "Battle")
	for _, turn := range []struct {
		player int
		then   string
	}{{2, "Red"}, {1, "Blue"}, {1, "Blue"}, {2, "Red"}} {
		c.tap(turn.player, "Jump")
		c.run(120)
		wt.Equal(t, battle.Team, turn.then)
	}
}

func TestTwoPlayersLayBeltsAtOnce(t *testing.T) {
	ed := openExample(t, "factory")
	c, belts := newCouch(t, ed), wt.On[*conveyor.Conveyor](ed, "Belts")
	at, before := func(x, y int) fixed.Vec { return belts.Tilemap().CellCenter(image.Pt(x, y)) }, belts.Network().BeltCount()
	c.hold(1, at(5, 11), "Select")
	c.hold(2, at(10, 13), "Select")
	c.hold(1, at(7, 11), "Select")
	c.hold(2, at(13, 13), "Select")
	c.hold(1, at(7, 11))
	c.tap(1, "Take Up") // Another tool does not take a drag out of the other player's hand.
	c.hold(2, at(13, 13))
	wt.Equal(t, []bool{belts.BlocksCell(image.Pt(6, 11)), belts.BlocksCell(image.Pt(12, 13))}, []bool{true, true})
	wt.Equal(t, belts.Network().BeltCount()-before, 3+4)
}

func TestTwoPlayersPlaceMachinesAtOnce(t *testing.T) {
	ed := openExample(t, "factory")
	c, floor := newCouch(t, ed), wt.On[*tilemap.Tilemap](ed, "Level")
	click := func(one, two image.Point) int {
		for player, cell := range []image.Point{one, two} {
			c.frame[player].Pointer, c.frame[player].Held = floor.CellCenter(cell), []string{"Select"}
		}
		c.run(1)
		c.frame[0].Held, c.frame[1].Held = nil, nil
		c.run(1)
		return len(scene.All[*line.Footprint](ed.Scene))
	}
	c.tap(2, "Machine")
	wt.Equal(t, click(image.Pt(3, 9), image.Pt(3, 9)), 1) // They want the same cell.
	wt.Equal(t, click(image.Pt(5, 9), image.Pt(7, 9)), 2) // There is money for only one more.
	placer := wt.On[*line.Placer](ed, "Machine Tool")
	wt.Equal(t, []image.Point{placer.Cells(1)[0].Cell, placer.Cells(2)[0].Cell}, []image.Point{{5, 9}, {7, 9}})
}

func TestAScriptWithNoOwnerHearsOneDragAtATime(t *testing.T) {
	ed := openExample(t, "base")
	alone, together := newCouch(t, openExample(t, "base")), newCouch(t, ed)
	walls := wt.On[*tilemap.Tilemap](ed, "Walls")
	at, before := func(x, y int) fixed.Vec { return walls.CellCenter(image.Pt(x, y)) }, walls.Tiles()
	for _, c := range []*couch{alone, together} {
		c.hold(2, at(1, 1), "Select")
		if c == together {
			c.hold(1, at(20, 12), "Select")
		}
		c.hold(2, at(4, 1), "Select")
		c.hold(2, at(4, 1))
		c.hold(1, at(21, 12), c.frame[0].Held...)
		c.hold(1, at(21, 12))
		c.tap(1, "Command")
	}
	wt.Equal(t, walls.Tiles(), wt.On[*tilemap.Tilemap](alone.Editor, "Walls").Tiles())
	wt.Equal(t, []bool{walls.Tiles()[1] != before[1], walls.Tiles()[12] != before[12]}, []bool{true, true})
}

func TestScriptsKnowWhoComesAndGoes(t *testing.T) {
	dir := t.TempDir()
	wt.Write(t, dir, "door.star", "def Update(self):\n    if Input.Joined or Input.Left or Input.Of(2).Pressed('Use'):\n        print(Input.Joined, Input.Left, Input.Players)\n")
	ed := wt.OpenIn(t, dir, `{"name": "Door", "components": {"Script": {"File": "door.star"}}}`)
	session := script.NewSession(ed, "Test")
	c := newCouch(t, ed)
	c.tap(2, "Use")
	c.frame[1], c.frame[4] = play.Controls{}, play.Controls{Present: true}
	c.run(2)
	var logged []string
	for _, line := range ed.Log.Lines {
		logged = append(logged, line.Text)
	}
	wt.Equal(t, logged, []string{"[1, 2] [] [1, 2]", "[] [] [1, 2]", "[5] [2] [1, 5]"})
	wt.Fails(t, session.Run(context.Background(), "Input.Of(9)"), "from 1 to 8")
}

func TestEachScreenShowsItsOwnPlayersSigns(t *testing.T) {
	const sign = `"children": [{"name": "Sign", "components": {"Sprite": {}}}]`
	heroes := `{"name": "One", "components": {"Owner": {}}}, {"name": "Two", "position": [100, 0], "components": {"Owner": {"Player": 2}}}, `
	for _, cameras := range []string{
		`{"name": "Shared", "components": {"Camera": {"Follow": "One"}}, ` + sign + `}`,
		`{"name": "A", "components": {"Owner": {}, "Camera": {"Follow": "One"}}, ` + sign + `},
		{"name": "B", "components": {"Owner": {"Player": 2}, "Camera": {"Follow": "Two"}}, ` + sign + `}`,
	} {
		c := newCouch(t, wt.Open(t, heroes+cameras))
		hash := c.Game.Hash()
		for player, x := range []float64{0, 100} {
			c.lockstep.SetLocalPlayer(player + 1)
			wt.Equal(t, stage.MainCamera(c.Scene).Box().Center(), fixed.V(x, 0))
			var signs []fixed.Vec
			for _, item := range new(stage.Sorter).Sort(c.Scene, fixed.Centered(fixed.Vec{}, fixed.V(999, 999)), nil) {
				signs = append(signs, item.Box.Center())
			}
			wt.Equal(t, signs, []fixed.Vec{fixed.V(x, 0)})
			wt.Equal(t, c.Game.Hash(), hash)
		}
	}
}
