package shell

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/world/game/conveyor"
	"tilewright/world/game/line"
	"tilewright/world/scene"
)

func (u user) assertBelts(rows string) {
	u.Helper()
	assertEqual(u, "the belts", rows, func() string {
		c := scene.All[*conveyor.Conveyor](mapNamed("Level").Scene())[0]
		belts, _ := scene.Value(c, c.Type().Field("Belts")).AsRows()
		return strings.Join(belts, ", ")
	})
}

const beltFloor = `"Tilemap": {"PlaceholderColors": ["#3A3F4B", "#C9A66B"], "Tiles": ["....", "....", "...."]}`

func TestTheLineToolDrawsASelectedConveyor(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {`+beltFloor+`}}, {"name": "Belts", "components": {"Conveyor": {}}}]}`)
	cells := []image.Point{u.cell(0, 0), u.cell(1, 0), u.cell(1, 1), u.cell(0, 1), u.cell(2, 1)}
	u.click("row Belts")
	u.box("L draws belts")
	u.keys("l")
	u.hold(1, cells[:3]...)
	u.keys("z")
	u.xdo("mouseup", 1)
	u.assertBelts("0 0 down, 0 1 right, 1 1 right")
	u.xdo("keydown", "shift")
	u.drag(1, cells[3:]...)
	u.xdo("keyup", "shift")
	u.assertBelts("0 0 down")
	u.keys("ctrl+z")
	u.assertBelts("0 0 down, 0 1 right, 1 1 right")
	u.assertTiles("Level", ".... .... ....")
}

func TestDrawBeltsChoosesBeltsOrTiles(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {`+beltFloor+`, "Conveyor": {}}}]}`)
	u.keys("l")
	u.drag(1, u.cell(0, 0), u.cell(1, 0))
	u.click("Draw Belts")
	u.drag(1, u.cell(0, 2), u.cell(1, 2))
	u.assertBelts("0 0 right, 1 0 right")
	u.assertTiles("Level", ".... .... 00..")
}

func TestTheInspectorCountsVeryManyBeltsUntilAsked(t *testing.T) {
	var rows []string
	for i := range 2500 {
		rows = append(rows, fmt.Sprint(i%50, i/50, " right"))
	}
	u := openScene(t, `{"entities": [{"name": "Belts", "components": {"Conveyor": {"Belts": "`+strings.Join(rows, `\n`)+`"}}}]}`)
	u.click("row Belts")
	u.box("Show Belts rows")
	if u.sees("Belts value") {
		t.Error("the rows show unasked")
	}
	u.click("Show Belts rows")
	u.box("Belts value")
}

func TestADragThatWasPausedLaysNothingTowardsThePauseButton(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {"Tilemap": {"Solid": false, "Tiles": ["....", "....", "...."]}, "Conveyor": {},
		"LineTool": {"Conveyor": "Level"}}}]}`)
	dragging := func() bool { return scene.All[*line.LineTool](running.Editor.Scene)[0].IsDragging() }
	start := u.cell(2, 1)
	u.click("Play")
	u.hold(1, start, start.Add(image.Pt(4, 0)))
	assertEqual(u, "dragging", true, dragging)
	u.keys("F6")
	u.xdo("mouseup", 1)
	u.click("Pause")
	assertEqual(u, "dragging", false, dragging)
	u.assertBelts("")
}
