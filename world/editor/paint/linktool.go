package paint

import (
	"errors"

	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// TargetRequest asks for an entity to be clicked, to fill a link.
type TargetRequest struct {
	// From has the link, and Field is the link's name as the user sees it.
	From  *scene.Entity
	Field string
	Set   func(target *scene.Entity) error
}

// PropertyRequest asks for the target of one of an entity's properties.
func PropertyRequest(from *scene.Entity, name string) TargetRequest {
	return TargetRequest{from, name, func(target *scene.Entity) error { return mapobject.Link(from, name, target) }}
}

// linkTool links one object to another, by a click on each or by a drag from the first to the second.
type linkTool struct {
	entityTool
	// request is nil until the first object has been pressed.
	request *TargetRequest
}

func newLinkTool(p *Painter) handler { return &linkTool{entityTool: entityTool{p}} }

// PickTarget makes the next click on an entity answer a request, whatever the tool. Then the tool goes on as before.
func (p *Painter) PickTarget(request TargetRequest) {
	p.Cancel()
	p.handler, p.standsIn = &linkTool{entityTool{p}, &request}, true
}

// TargetRequest returns the request that is waiting for a click, or nil.
func (p *Painter) TargetRequest() *TargetRequest {
	if tool, ok := p.handler.(*linkTool); ok && tool.unfinished() {
		return tool.request
	}
	return nil
}

func (t *linkTool) unfinished() bool { return t.request != nil && t.request.From.Alive() }

// targetAt returns the entity at the pointer that the request could be answered with, or nil.
func (t *linkTool) targetAt(at Pointer) *scene.Entity {
	if e := t.objectAt(at); e != t.request.From {
		return e
	}
	return nil
}

func (t *linkTool) press(at Pointer) (bool, error) {
	if t.unfinished() {
		return true, nil
	}
	from := t.objectAt(at)
	if from == nil {
		return false, nil
	}
	_, name := mapobject.Links(from)
	t.Workspace.Select(from)
	t.request = new(PropertyRequest(from, name))
	return true, nil
}

func (t *linkTool) release(at Pointer) error {
	if !t.unfinished() {
		return nil
	}
	from, target := t.request.From, t.targetAt(at)
	switch {
	case target == nil:
		t.dragging = false // This keeps the handler, to wait for another click.
		return nil
	case !at.Shift:
		return t.request.Set(target)
	}
	return from.Scene().Do("Link "+from.Name()+" and "+target.Name(), func() error {
		_, back := mapobject.Links(target)
		return errors.Join(t.request.Set(target), mapobject.Link(target, back, from))
	})
}

func (t *linkTool) rightClick(Pointer) error {
	t.resetHandler()
	return nil
}

func (t *linkTool) sketch(at Pointer) Sketch {
	if !t.unfinished() {
		return Sketch{Target: t.objectAt(at), Hint: "Click the object to link from."}
	}
	from := t.request.From
	return Sketch{
		Target: t.targetAt(at), Arrow: []fixed.Vec{mapobject.LinkPoint(from).Add(t.parallaxOf(from)), at.At},
		Hint: "Click the target for " + t.request.Field + " of " + from.Name() + ". Shift links both ways, and right-click cancels.",
	}
}
