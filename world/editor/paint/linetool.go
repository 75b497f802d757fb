package paint

import "tilewright/world/game/line"

// lineTool lays a line with one corner between the pressed cell and the cell where the button is released.
type lineTool struct {
	cellTool
	line line.Drag
}

func newLineTool(p *Painter) handler { return &lineTool{cellTool: cellTool{Painter: p}} }

func (t *lineTool) press(at Pointer) (bool, error) {
	t.line = line.Begin(at.Cell())
	return t.cellTool.press(at)
}

func (t *lineTool) move(at Pointer) error {
	if at.Cell() != t.last {
		t.line.Move(at.Map, at.At)
	}
	return t.cellTool.move(at)
}

func (t *lineTool) release(at Pointer) error { return t.PaintLine(at, t.line) }

// swapCorner makes the line go round the opposite corner. It returns false if no line has been dragged out.
func (t *lineTool) swapCorner() bool {
	t.cache = nil
	return t.line.Swap()
}

func (t *lineTool) preview(at Pointer) *Preview {
	if !t.dragging {
		t.line = line.Begin(at.Cell())
	}
	return t.paintPreview(at, t.PreviewKey(at), func() *Preview { return t.PreviewLine(at, t.line) })
}
