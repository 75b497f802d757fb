package paint

import (
	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// routeTool adds a point to one of an entity's paths with each click, or sets a point property with one. It is not in
// the list of tools: it stands in for the chosen tool until it is ended.
type routeTool struct {
	entityTool
	owner *scene.Entity
	name  string
}

// DrawRoute makes the next clicks add points to one of an entity's path or point properties, whatever the tool.
func (p *Painter) DrawRoute(e *scene.Entity, name string) {
	p.Cancel()
	p.handler, p.standsIn = &routeTool{entityTool{p}, e, name}, true
}

// RouteInHand names the property that clicks add points to, or is "".
func (p *Painter) RouteInHand() string {
	if tool, ok := p.handler.(*routeTool); ok && tool.unfinished() {
		return tool.name
	}
	return ""
}

func (t *routeTool) unfinished() bool {
	_, found := mapobject.RouteNamed(t.owner, t.name)
	return found && t.owner.Alive() && t.Workspace.Selected() == t.owner
}

func (t *routeTool) point(at Pointer) fixed.Vec {
	return t.gridAt(t.owner.Parent(), at).Center(at.At.Sub(t.parallaxOf(t.owner)))
}

func (t *routeTool) press(at Pointer) (bool, error) {
	route, _ := mapobject.RouteNamed(t.owner, t.name)
	if last := len(route.Points) - 1; last >= 0 && route.Points[last] == t.point(at) {
		return false, t.finish()
	}
	if route.Single {
		t.resetHandler()
	}
	return false, t.owner.Scene().Do("Add Point", func() error { return route.Add(t.point(at)) })
}

func (t *routeTool) finish() error {
	t.resetHandler()
	return nil
}

func (t *routeTool) rightClick(Pointer) error { return t.finish() }

func (t *routeTool) takeBack() error {
	route, _ := mapobject.RouteNamed(t.owner, t.name)
	if len(route.Points) == 0 {
		return nil
	}
	return t.owner.Scene().Do("Remove Point", func() error { return route.Set(route.Points[:len(route.Points)-1]) })
}

func (t *routeTool) sketch(at Pointer) Sketch {
	route, _ := mapobject.RouteNamed(t.owner, t.name)
	lift, parallax := stage.LiftOf(t.owner), t.parallaxOf(t.owner)
	last, hint := mapobject.LinkPoint(t.owner), "Click the points of "+t.name+". Double-click, right-click or Enter finishes."
	if route.Single {
		hint = "Click where " + t.name + " is."
	} else if len(route.Points) > 0 {
		last = route.Points[len(route.Points)-1].Add(lift)
	}
	line := []fixed.Vec{last.Add(parallax), t.point(at).Add(lift).Add(parallax)}
	return Sketch{Outline: line, Open: true, Dots: line[1:], Hint: hint}
}
