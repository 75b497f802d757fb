package gridmove_test

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

const (
	square = `"Shape": "Square"`
	walker = `"GridMovement": {}`
	idler  = `"GridMovement": {"Controllable": false}`
)

var open = strings.Repeat("0000000 ", 7)

func mover(e *scene.Entity) *gridmove.GridMovement { return scene.Get[*gridmove.GridMovement](e) }

func TestKeysStepTheWaysOfEachShape(t *testing.T) {
	for _, c := range []struct {
		shape, diagonal, taps string
		x, y                  int
	}{
		{"square", "false", "Up Right", 4, 2},
		{"square", "false", "Up+Right", 3, 2},
		{"square", "true", "Up+Right", 4, 2},
		{"isometric", "false", "Up", 3, 2},
		{"isometric", "false", "Right", 4, 3},
		{"isometric", "false", "Down", 3, 4},
		{"isometric", "false", "Up+Left", 2, 3},
		{"isometric", "true", "Up", 2, 2},
		{"isometric", "true", "Right", 4, 2},
		{"staggered", "false", "Up Up", 4, 1},
		{"staggered", "true", "Up", 3, 1},
		{"hex", "false", "Left", 2, 3},
		{"hex", "true", "Up+Right", 4, 2},
		{"hex", "false", "Down+Left", 3, 4},
		{"hex", "true", "Up Up", 3, 1},
		{"flat hex", "false", "Right Right", 5, 3},
		{"flat hex", "false", "Up", 3, 2},
	} {
		t.Run(c.shape+" "+c.taps, func(t *testing.T) {
			b := wt.NewBoard(t, wt.Shapes[c.shape], open)
			hero := b.Put("Hero", 3, 3, `"GridMovement": {"Diagonal": `+c.diagonal+`}`)
			for tap := range strings.FieldsSeq(c.taps) {
				b.Tap(strings.Split(tap, "+")...)
			}
			b.At(hero, c.x, c.y)
		})
	}
}

func TestHeldKeysKeepAnExactSpeed(t *testing.T) {
	for speed, cells := range map[string]int{"4": 4, "7": 7, "60": 60} {
		b := wt.NewBoard(t, square, strings.Repeat("0", 70))
		hero := b.Put("Hero", 0, 0, `"GridMovement": {"Speed": `+speed+`}`)
		b.Run(59, "Right")
		b.Run(1, "Right")
		if hero.Position().Sub(b.Map.CellCenter(image.Pt(cells, 0))).Longest() > fixed.One/1000 {
			t.Errorf("at %s cells a second it got to %v", speed, hero.Position())
		}
	}
}

func TestPressesBetweenCellsAndChordsCount(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["hex"], open)
	hero := b.Put("Hero", 1, 3, walker)
	b.Run(2, "Right")
	b.Run(2, "Right", "Up")
	b.Run(3)
	b.Tap("Left")
	b.At(hero, 1, 2)
}

func TestItSlidesAlongWallsAndNeverCutsCorners(t *testing.T) {
	b := wt.NewBoard(t, square, "100 000")
	hero := b.Put("Hero", 0, 1, `"GridMovement": {"Diagonal": true}`)
	b.Tap("Up", "Right")
	b.At(hero, 1, 1)
	b.Tap("Down")
	b.At(hero, 1, 1)
}

func TestFacing(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["hex"], open)
	sprite := scene.Get[*stage.Sprite](b.Put("Hero", 3, 4, walker+`, "Sprite": {"Clips": ["Walk 0 @1", "Up 0 @1", "Down 0 @1", "Idle 0 @1"]}`))
	for _, c := range []struct {
		key, clip string
		flipped   bool
	}{{"Up", "Up", false}, {"Up", "Up", false}, {"Left", "Walk", true}, {"Down", "Down", true}, {"Down", "Down", true}, {"Right", "Walk", false}} {
		b.Run(6, c.key)
		wt.Equal(t, sprite.Clip, c.clip)
		wt.Equal(t, sprite.FlipX, c.flipped)
		b.Run(30)
		wt.Equal(t, sprite.Clip, "Idle")
	}
}

func TestWhatBlocks(t *testing.T) {
	for _, c := range []struct {
		name, mover, other string
		blocks             bool
	}{
		{"a collider", ``, `"Collider": {}`, true},
		{"a circle", ``, `"Collider": {"Shape": "Circle"}`, true},
		{"a trigger", ``, `"Collider": {"Trigger": true}`, false},
		{"another layer", `"BlockingLayers": "Walls"`, `"Collider": {"Layer": "Doors"}`, false},
		{"a blocking layer", `"BlockingLayers": "Walls, Doors"`, `"Collider": {"Layer": "Doors"}`, true},
		{"a mover", `"BlockingLayers": "Walls"`, idler, true},
		{"a belt", ``, `"Conveyor": {"Belts": ["1 0 down"]}`, true},
		{"a crossing", ``, `"Conveyor": {"Belts": ["1 0 down crossing"]}`, false},
		{"an under cell", ``, `"Conveyor": {"Spacing": 0.25, "Belts": ["1 0 down under"]}`, false},
		{"a belt that is not solid", ``, `"Conveyor": {"Solid": false, "Belts": ["1 0 down"]}`, false},
		{"a belt on another layer", `"BlockingLayers": "Obstacle"`, `"Conveyor": {"Belts": ["1 0 down"]}`, false},
		{"a belt on a blocking layer", `"BlockingLayers": "Obstacle"`, `"Conveyor": {"Layer": "Obstacle", "Belts": ["1 0 down"]}`, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := wt.NewBoard(t, square, "000")
			hero := b.Put("Hero", 0, 0, `"GridMovement": {`+c.mover+`}`)
			b.Put("Other", 1, 0, c.other)
			wt.Equal(t, mover(hero).CanEnter(image.Pt(1, 0)), !c.blocks)
			b.Run(0)
			wt.Must(mover(hero).WalkTo(image.Pt(2, 0)))
			b.Run(60)
			wt.Equal(t, mover(hero).Cell().X == 0, c.blocks)
		})
	}
}

func TestBothCollisionModelsBlockEvenWhenDisabled(t *testing.T) {
	for name, shape := range wt.Shapes {
		for _, model := range []string{"Solid", "Tileset"} {
			t.Run(name+" "+model, func(t *testing.T) {
				b := wt.NewBoard(t, shape+`, "Collision": "`+model+`"`, strings.Repeat("0001000 ", 6))
				hero, goal := b.Put("Hero", 1, 2, walker), image.Pt(5, 2)
				b.Run(0)
				wt.Set(t, b.Map, "CollisionEnabled", "false")
				_, found := b.Map.FindPath(image.Pt(1, 2), goal, true)
				wt.Equal(t, found || wt.Must(mover(hero).WalkTo(goal)), false)
				wt.OK(t, b.Map.FillRect(3, 3, 1, 2, 0, 0))
				cells, _ := b.Map.FindPath(image.Pt(1, 2), goal, false)
				wt.Must(mover(hero).WalkTo(goal))
				wt.Equal(t, mover(hero).Path(), cells)
				b.Run(15 * (len(cells) - 1))
				b.At(hero, 5, 2)
			})
		}
	}
}

func TestAWalkFollowsChangesToTheWalls(t *testing.T) {
	b := wt.NewBoard(t, square, "00100 00100 00100 00000")
	hero, door := b.Put("Hero", 0, 0, walker), b.Put("Door", 2, 0, `"Collider": {"On": false}`)
	belts := scene.Get[*conveyor.Conveyor](b.Put("Belts", 0, 0, `"Conveyor": {}`))
	arrived, gaveUp := hear(mover(hero), "Arrived"), hear(mover(hero), "GaveUp")
	b.Run(0)
	wt.Must(mover(hero).WalkTo(image.Pt(4, 0)))
	wt.OK(t, b.Map.FillRect(2, 0, 1, 1, 0, 0))
	b.Run(61)
	b.At(hero, 4, 0)
	wt.Must(mover(hero).WalkTo(image.Pt(0, 0)))
	wt.Set(t, scene.Get[*body.Collider](door), "On", "true")
	wt.Equal(t, len(mover(hero).Path()), 11)
	b.Run(5)
	wt.Set(t, belts, "Belts", `["2 3 up"]`)
	b.Run(60)
	wt.Equal(t, []int{len(*arrived), len(*gaveUp)}, []int{1, 1})
}

func TestWalkersGoRoundEachOtherAndStopBesideATakenGoal(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, open)
			left, right := b.Put("Left", 1, 3, idler), b.Put("Right", 5, 3, idler)
			b.Run(0)
			wt.Must(mover(left).WalkTo(image.Pt(5, 3)))
			wt.Must(mover(right).WalkTo(image.Pt(1, 3)))
			b.Run(300)
			b.At(left, 5, 3)
			b.At(right, 1, 3)
			wt.Must(mover(left).WalkTo(image.Pt(1, 3)))
			b.Run(300)
			wt.Equal(t, b.Map.Geometry().Distance(mover(left).Cell(), image.Pt(1, 3)), 1)
			wt.Equal(t, mover(left).IsMoving(), false)
		})
	}
}

func TestANewcomerGivesWayAndGrowthMovesNobody(t *testing.T) {
	b := wt.NewBoard(t, square, "000000")
	first, second := b.Put("First", 0, 0, idler), b.Put("Second", 5, 0, idler)
	b.Run(1)
	first.SetPosition(second.Position())
	b.Run(1)
	b.At(second, 5, 0)
	b.At(first, 4, 0)
	wt.Must(mover(first).WalkTo(image.Pt(1, 0)))
	b.Run(7)
	wt.Must(b.Map.Grow(image.Rect(-2, -1, 0, 0)))
	b.Run(60)
	b.At(first, 3, 1)
}

func TestOutsidePlayAStepIsAnEdit(t *testing.T) {
	b := wt.NewBoard(t, square, "001")
	hero := b.Put("Hero", 0, 0, walker)
	wt.Equal(t, []bool{wt.Must(mover(hero).Step(image.Pt(1, 0))), wt.Must(mover(hero).Step(image.Pt(1, 0)))}, []bool{true, false})
	b.At(hero, 1, 0)
	_, err := mover(hero).WalkTo(image.Point{})
	wt.Fails(t, err, "only during play")
}

func TestCratesArePushedStraightOnUntilSomethingIsBehind(t *testing.T) {
	for _, c := range []struct {
		shape string
		keys  []string
		hero  image.Point
		want  [2]image.Point
	}{
		{"square", []string{"Right"}, image.Pt(2, 3), [2]image.Point{{5, 3}, {6, 3}}},
		{"isometric", []string{"Up"}, image.Pt(3, 4), [2]image.Point{{3, 1}, {3, 0}}},
		{"hex", []string{"Down", "Left"}, image.Pt(4, 2), [2]image.Point{{2, 5}, {2, 6}}},
	} {
		b := wt.NewBoard(t, wt.Shapes[c.shape], open)
		crate, hero := b.Put("Crate", 3, 3, `"Pushable": {}`), b.Put("Hero", c.hero.X, c.hero.Y, walker)
		pushed := hear(scene.Get[*gridmove.Pushable](crate), "Pushed")
		b.Run(120, c.keys...)
		b.At(hero, c.want[0].X, c.want[0].Y)
		b.At(crate, c.want[1].X, c.want[1].Y)
		wt.Equal(t, len(*pushed), 3)
	}
}

func TestSelectingAndSending(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["hex"], open)
	one, two, far := b.Put("One", 0, 0, idler), b.Put("Two", 1, 0, idler), b.Put("Far", 6, 6, idler)
	b.Put("Crate", 2, 0, `"Pushable": {}`)
	controls := scene.Get[*gridmove.SelectionControls](b.Put("Controls", 0, 0, `"SelectionControls": {}`))
	b.Click("Select", 6, 6)
	wt.Equal(t, len(controls.Selected()) == 1 && controls.Selected()[0] == far, true)
	b.Game.PointAt(fixed.V(0, 0))
	b.Run(2, "Select")
	b.Game.PointAt(fixed.V(3, -1))
	b.Tap("Select")
	wt.Equal(t, len(controls.Selected()), 2)
	b.Click("Command", 3, 4)
	b.Run(120)
	b.At(two, 3, 4)
	b.At(far, 6, 6)
	wt.Equal(t, b.Map.Geometry().Distance(mover(one).Cell(), image.Pt(3, 4)), 1)
	b.Click("Select", 0, 6)
	wt.Equal(t, len(controls.Selected()), 0)
}

func TestALineToolKeepsTheMouseFromSelectionControls(t *testing.T) {
	for tool, want := range map[string]int{"true": 0, "false": 1} {
		b := wt.NewBoard(t, square, open)
		b.Put("Worker", 1, 1, idler)
		controls := scene.Get[*gridmove.SelectionControls](b.Put("Camera", 0, 0, `"SelectionControls": {}, "LineTool": {"Controllable": `+tool+`}`))
		b.Click("Select", 1, 1)
		wt.Equal(t, len(controls.Selected()), want)
	}
}

// hear gathers the values of a component's event.
func hear(c scene.Component, event string) *[]field.Value {
	heard := new([]field.Value)
	scene.Watch(c, c.Type().Field(event), func(_ scene.Component, value field.Value) error {
		*heard = append(*heard, value)
		return nil
	})
	return heard
}
