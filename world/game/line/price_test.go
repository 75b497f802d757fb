package line_test

import (
	"testing"

	. "tilewright/world/editor/worldtest"
	"tilewright/world/game/line"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

func TestNewCellsArePaidFor(t *testing.T) {
	p := playing(t, onBoth+`, "Joins": true, "Cost": 10, "Money": "Bank"`, `{"name": "Bank", "components": {"Counter": {"Value": 55}}}`)
	bank := On[*logic.Counter](p.Editor, "Bank")
	p.drag(0, 0, 2, 0)
	Equal(t, bank.Value, 25)
	p.drag(2, 0, 3, 0, 4, 2) // Its first cell is there already, and money runs out at the corner.
	Equal(t, []any{p.arrows(), bank.Value}, []any{">>>>v ..... .....", 5})
	OK(t, p.Game.Rewind(2))
	Equal(t, []any{p.arrows(), bank.Value}, []any{">>>.. ..... .....", 25})

	OK(t, bank.Add(-100))
	p.at(0, 2, "Command")
	p.at(0, 2)
	p.drag(0, 0, 0, 1) // A player in debt lays nothing new.
	Equal(t, []any{p.arrows(), bank.Value}, []any{">>>.. ..... .....", -75})
}

func TestACostNeedsACounter(t *testing.T) {
	p := playing(t, onBoth+`, "Cost": 1, "Money": "Level"`)
	Equal(t, p.tool.Problems()[0].Field, "Money")
	p.drag(0, 0, 2, 0)
	Equal(t, p.arrows(), "..... ..... .....")
}

func TestAToolThatLaysNothingSaysSo(t *testing.T) {
	Equal(t, []int{len(staged(t, `"Cost": 1`).tool.Hints()), len(staged(t, onTiles).tool.Hints())}, []int{1, 0})
}

func TestAToolOnASolidFloorSaysSo(t *testing.T) {
	for rows, want := range map[string]int{"111 111": 1, "111 101": 0} {
		b := NewBoard(t, `"Solid": true`, rows)
		tool := scene.Get[*line.LineTool](b.Put("Tool", 0, 0, `"LineTool": {"Tiles": "Level"}`))
		Equal(t, len(tool.Hints()), want)
	}
}

func TestBeltsTakenUpAreRefunded(t *testing.T) {
	p := playing(t, onBoth+`, "TakesUp": true, "Cost": 10, "Money": "Bank"`, `{"name": "Bank", "components": {"Counter": {"Value": 50}}}`)
	p.drag(0, 0, 4, 0)
	p.at(0, 1, "Select")
	p.at(0, 0, "Select", "Command") // This only drops the line.
	p.at(0, 0, "Command")
	p.at(3, 0)
	p.at(3, 0, "Command")
	p.at(4, 0, "Command")
	p.at(4, 1, "Command")
	Equal(t, []any{p.arrows(), On[*logic.Counter](p.Editor, "Bank").Value}, []any{">>>.. ..... .....", 20})
}
