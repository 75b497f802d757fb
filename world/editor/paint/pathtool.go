package paint

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
)

// pathTool draws a polygon or a polyline, a point to a click. Its presses start no drag, so it lasts from the first
// click to the last. The scene does not change until then.
type pathTool struct {
	entityTool
	shape mapobject.Shape
	// start is where the first click was, which decides the layer.
	start  fixed.Vec
	points []fixed.Vec
}

func newPathTool(shape mapobject.Shape) func(*Painter) handler {
	return func(p *Painter) handler { return &pathTool{entityTool: entityTool{p}, shape: shape} }
}

func (t *pathTool) unfinished() bool { return len(t.points) > 0 }

// next returns the point that a click would add, and whether that click would end the shape instead.
func (t *pathTool) next(at Pointer) (point fixed.Vec, ends bool, on site) {
	if !t.unfinished() {
		t.start = at.At
	}
	on = t.siteAt(t.start, at)
	pointed := on.point(at.At)
	point = on.Corner(pointed)
	isOn := func(other fixed.Vec) bool {
		return point == other || pointed.Sub(other).Longest() <= t.screenPixels(gripReach/2)
	}
	ends = t.unfinished() && (isOn(t.points[len(t.points)-1]) || t.shape == mapobject.Polygon && isOn(t.points[0]))
	return point, ends, on
}

func (t *pathTool) press(at Pointer) (bool, error) {
	point, ends, _ := t.next(at)
	if !ends {
		t.points = append(t.points, point)
	} else if len(t.points) >= t.shape.FewestPoints() {
		return false, t.finish()
	}
	return false, nil
}

// finish adds the shape. If it has too few points, it is dropped.
func (t *pathTool) finish() error {
	t.resetHandler()
	if len(t.points) < t.shape.FewestPoints() {
		return nil
	}
	return t.addDraft(t.siteAt(t.start, Pointer{}).DraftPath(t.shape, t.points), t.start)
}

func (t *pathTool) rightClick(Pointer) error { return t.finish() }

func (t *pathTool) sketch(at Pointer) Sketch {
	point, ends, site := t.next(at)
	points := t.points
	if !ends {
		points = append(slices.Clip(points), point)
	}
	shown := site.shown(points)
	sketch := Sketch{Outline: shown, Dots: shown, Open: t.shape == mapobject.Polyline}
	if t.unfinished() {
		sketch.Hint = "Double-click, right-click or Enter finishes. Backspace takes back a point."
	}
	return sketch
}

func (t *pathTool) takeBack() error {
	t.points = t.points[:max(len(t.points)-1, 0)]
	return nil
}

// pointsHandler is a tool that collects a point with each click.
type pointsHandler interface {
	finish() error
	takeBack() error
}

// CollectingPoints says whether a polygon, a polyline or a path is being drawn.
func (p *Painter) CollectingPoints() bool {
	_, collects := p.handler.(pointsHandler)
	return collects && p.Unfinished()
}

// FinishShape ends the polygon, polyline or path that is being drawn, if there is one.
func (p *Painter) FinishShape() error {
	if !p.CollectingPoints() {
		return nil
	}
	return p.handler.(pointsHandler).finish()
}

// TakeBackPoint removes the last point of the polygon, polyline or path that is being drawn, if there is one.
func (p *Painter) TakeBackPoint() error {
	if !p.CollectingPoints() {
		return nil
	}
	return p.handler.(pointsHandler).takeBack()
}
