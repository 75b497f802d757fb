package paint

import (
	"image"

	"tilewright/world/game/brush"
	"tilewright/world/tilemap"
)

// Pointer is the mouse as the tools see it.
type Pointer = brush.Pointer

// Preview shows what a tool would do.
type Preview = brush.Preview

// Painter passes the pointer to the chosen tool, and holds what the tools share.
type Painter struct {
	*brush.Brush
	Selection *Selection
	// Workspace must be set before the Painter is given a Pointer that has no Map.
	Workspace Workspace

	tool Tool
	// handler gets the pointer. It is the chosen tool's, except while another stands in, as when a clip is pasted.
	handler  handler
	dragging bool
	// standsIn is true while the handler fills in a field of an entity, in place of the chosen tool.
	standsIn bool
	// dragMap is the layer that the drag began on.
	dragMap *tilemap.Tilemap
}

// NewPainter starts with the Brush tool and tile 0.
func NewPainter() *Painter {
	b := brush.New()
	p := &Painter{Brush: b, Selection: &Selection{brush: b}, tool: Brush}
	p.resetHandler()
	return p
}

// resetHandler forgets any drag, and gives the pointer back to the chosen tool.
func (p *Painter) resetHandler() {
	p.handler = tools[p.tool].newHandler(p)
	p.dragging, p.standsIn = false, false
}

// Tool is the chosen tool.
func (p *Painter) Tool() Tool { return p.tool }

// SetTool chooses a tool. If that is a change, any drag ends where it is and any paste is cancelled.
func (p *Painter) SetTool(tool Tool) { p.choose(tool, false) }

// ChooseEraser chooses the Brush tool and makes it erase, until a tool or a tile is picked.
func (p *Painter) ChooseEraser() { p.choose(Brush, true) }

func (p *Painter) choose(tool Tool, erasing bool) {
	if tool != p.tool || p.standsIn || erasing != p.Erasing() {
		p.cancelPaste()
		p.tool = tool
		p.resetHandler()
		p.SetErasing(erasing)
	}
}

// Dragging says whether a drag has begun and not yet ended.
func (p *Painter) Dragging() bool { return p.dragging }

// prepareFor gets ready for an event on a map, which is nil for a tool that works on entities.
func (p *Painter) prepareFor(m *tilemap.Tilemap) {
	if m != nil {
		p.FitTo(m)
	}
	p.cancelStalePaste(m)
	if p.standsIn && !p.Unfinished() { // The entity that it was for has been deleted or deselected.
		p.resetHandler()
	}
}

// Press tells the tool that the button went down. During a paste it puts the clip down.
func (p *Painter) Press(at Pointer) (err error) {
	p.EndDrag()
	p.prepareFor(at.Map)
	p.dragMap = at.Map
	p.handler = p.handlerFor(at)
	p.dragging, err = p.handler.press(at)
	return err
}

// handlerFor returns the handler that a press would go to. With no map to work on, a tool for cells selects instead.
func (p *Painter) handlerFor(at Pointer) handler {
	_, onEntities := p.handler.(entityHandler)
	if !onEntities && at.Map == nil {
		return newSelectTool(p)
	}
	return p.handler
}

// Move carries a drag on. The drag ends if the pointer is now for another layer.
func (p *Painter) Move(at Pointer) error {
	if at.Map != p.dragMap {
		p.EndCellDrag()
	}
	if !p.dragging {
		return nil
	}
	return p.handler.move(at)
}

// Release ends a drag, which is when most tools do their work.
func (p *Painter) Release(at Pointer) error {
	defer p.EndDrag()
	if err := p.Move(at); err != nil || !p.dragging {
		return err
	}
	return p.handler.release(at)
}

// EndDrag ends a drag where it is. What the drag has painted so far stays.
func (p *Painter) EndDrag() {
	if p.dragging {
		p.resetHandler()
	}
}

// EndCellDrag is EndDrag for a drag over a layer's cells. A drag of entities goes on.
func (p *Painter) EndCellDrag() {
	if p.dragMap != nil {
		p.EndDrag()
	}
}

// Cancel takes back a drag, a paste or an unfinished shape or link, and says whether there was one.
func (p *Painter) Cancel() bool {
	if !p.dragging && p.paste() == nil && !p.Unfinished() {
		return false
	}
	p.handler.cancel()
	p.resetHandler()
	return true
}

// Preview shows what the tool would do with the pointer where it is, or is nil. The same Preview is returned until
// something that it depends on changes.
func (p *Painter) Preview(at Pointer) *Preview {
	p.prepareFor(at.Map)
	if tool, ok := p.handler.(interface{ hover(Pointer) }); ok && !p.dragging {
		tool.hover(at)
	}
	return p.handler.preview(at)
}

// Slow says whether the next Press, or in a drag the Release, may take long enough to need a progress bar.
func (p *Painter) Slow(at Pointer) bool {
	p.cancelStalePaste(at.Map)
	return p.handlerFor(at).slow(at)
}

// Rotate turns the brush clockwise, or back. While a line is being dragged out, it swaps the line's corner instead.
func (p *Painter) Rotate(back bool) {
	if tool, ok := p.handler.(*lineTool); ok && tool.swapCorner() {
		return
	}
	p.Brush.Rotate(back)
}

// PaintStroke drags the Brush tool through some cells, after ending any drag or paste.
func (p *Painter) PaintStroke(m *tilemap.Tilemap, cells []image.Point, erase bool) error {
	p.cancelPaste()
	p.EndDrag()
	return p.Brush.PaintStroke(m, cells, erase)
}

// Recall paints with the brush on one of a map's number keys. A tool that does not paint gives way to the Brush.
func (p *Painter) Recall(m *tilemap.Tilemap, slot int) error {
	if brush.SavedOn(m, slot) != nil && !p.tool.PaintsCells() {
		p.SetTool(Brush)
	}
	return p.Brush.Recall(m, slot)
}

// StampSelection takes the selected cells as a stamp, chooses the Brush tool and selects no cells.
func (p *Painter) StampSelection(m *tilemap.Tilemap) error {
	area := p.Selected(m)
	if area == nil {
		return errNoCells
	}
	if err := p.TakeStamp(m, area); err != nil {
		return err
	}
	p.SetTool(Brush)
	p.Selection.SelectNone()
	return nil
}

// AcrossLayers says whether the tool works on more layers than the selected one.
func (p *Painter) AcrossLayers() bool {
	if paste := p.paste(); paste != nil {
		return paste.clip.layered
	}
	return p.Smart || p.AllLayers || p.StampLayers() != nil && !p.tool.SelectsCells()
}

// Hint names the tool and what it paints, as in "Brush (turned 90°)".
func (p *Painter) Hint() string {
	switch {
	case p.paste() != nil:
		return "Paste"
	case p.tool.PaintsCells():
		return p.Describe(p.tool.Title())
	}
	return p.tool.Title()
}
