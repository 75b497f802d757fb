package sequence_test

import (
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/screen"
	"tilewright/world/game/sequence"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

const (
	walker  = `"Collider": {"Size": [0.5, 0.5]}, "TopDownMovement": {}, `
	stepper = `"GridMovement": {}, `
)

// board has a hero on cell (3, 3), and a dialogue box that types at once.
type board struct {
	wt.Board
	hero *scene.Entity
}

func newBoard(t testing.TB, mover string) board {
	t.Helper()
	b := wt.NewBoard(t, wt.Shapes["square"], strings.Repeat(strings.Repeat("0", 12)+" ", 8))
	b.Put("Box", 0, 0, `"DialogueBox": {"Speed": 0}`)
	return board{b, b.Put("Hero", 3, 3, mover+`"Health": {"Max": 5}, "Inventory": {}, "Carried": {}`)}
}

// atStart puts a sequence that plays as the scene starts on cell (6, 3).
func (b board) atStart(steps string) *sequence.Sequence {
	return b.sequence("Actor", 6, 3, `"StartsOn": "SceneStart", "Steps": `+steps)
}

func (b board) sequence(name string, x, y int, fields string) *sequence.Sequence {
	return scene.Get[*sequence.Sequence](b.Put(name, x, y, `"Sequence": {`+fields+`}`))
}

func (b board) press(actions ...string) {
	b.T.Helper()
	for _, action := range actions {
		b.Run(1, action)
		b.Run(3)
	}
}

// said is what the dialogue box shows.
func (b board) said() string {
	for _, box := range scene.All[*screen.DialogueBox](b.Scene) {
		if box.Showing {
			return box.Text
		}
	}
	return ""
}

func (b board) value(name string) string { return sequence.ConstantText(b.Game.Value(name)) }

func (b board) held(item string) int { return wt.On[*logic.Inventory](b.Editor, "Hero").Count(item) }

const addOne = `{"Set": "n", "How": "Add"}`
