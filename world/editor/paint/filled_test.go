package paint_test

import (
	"image"
	"testing"

	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tilemap"
)

func TestAFillIsNotShadedUntilThePointerMovesOn(t *testing.T) {
	m := wt.On[*tilemap.Tilemap](wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["..."]}}}`), "Level")
	at := func(x int) paint.Pointer { return paint.Pointer{Map: m, At: m.CellCenter(image.Pt(x, 0))} }
	p := paint.NewPainter()
	p.SetTool(paint.Fill)
	wt.OK(t, p.Press(at(0)))
	wt.Equal(t, p.Preview(at(0)).Shade == nil, true)
	wt.Equal(t, p.Preview(at(1)).Shade != nil, true)
}
