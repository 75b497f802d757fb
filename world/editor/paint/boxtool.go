package paint

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
)

// boxTool draws an object in one drag: a rectangle, an ellipse or a text in the box that is dragged out, or a point
// where the drag ends.
type boxTool struct {
	entityTool
	shape mapobject.Shape
	start fixed.Vec
}

func newBoxTool(shape mapobject.Shape) func(*Painter) handler {
	return func(p *Painter) handler { return &boxTool{entityTool: entityTool{p}, shape: shape} }
}

func (t *boxTool) press(at Pointer) (bool, error) {
	t.start = at.At
	return true, nil
}

func (t *boxTool) draft(at Pointer) (mapobject.Draft, site) {
	site := t.siteAt(t.start, at)
	from, to := site.point(t.start), site.point(at.At)
	switch t.shape {
	case mapobject.Point:
		return site.DraftPoint(to), site
	case mapobject.Text:
		return site.DraftText(field.Rows{"Text"}, from, to), site
	}
	return site.DraftBox(t.shape, from, to), site
}

func (t *boxTool) release(at Pointer) error {
	draft, _ := t.draft(at)
	return t.addDraft(draft, t.start)
}

func (t *boxTool) sketch(at Pointer) Sketch {
	if !t.dragging {
		t.start = at.At
	}
	draft, site := t.draft(at)
	return Sketch{Outline: site.shown(draft.Outline())}
}
