package paint

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// Workspace is the part of the editor that the tools for entities work on.
type Workspace interface {
	CurrentScene() *scene.Scene
	View() view.View
	ObjectSettings() *ObjectSettings

	Selected() *scene.Entity
	SelectedRoots() []*scene.Entity
	IsSelected(e *scene.Entity) bool
	SeveralSelected() bool
	Select(e *scene.Entity)
	ToggleSelected(e *scene.Entity)
	SelectEntitiesIn(corner, opposite fixed.Vec, add bool)

	// MoveLabel is the name of the undo step that moves some entities.
	MoveLabel(entities []*scene.Entity) string
	// MoveEntities gives each of some entities a new position.
	MoveEntities(entities []*scene.Entity, to func(i int) fixed.Vec) error
	// HolderAt returns the object layer that an object at a point would go into or, if there is none yet, the entity
	// that would get one. It is nil in a scene with no map.
	HolderAt(at fixed.Vec) *scene.Entity
	// AddObject makes an object in the layer for a point, as one undo step, and selects it.
	AddObject(name string, at fixed.Vec, add func(layer *scene.Entity) (*scene.Entity, error)) (*scene.Entity, error)
}

// ObjectSettings change how the tools for entities work. They are shared by all of an editor's scenes.
type ObjectSettings struct {
	Snap mapobject.Snap
	// Kind is what the Place Object tool places.
	Kind Kind
	// DisplayScale is how many of the screen's pixels make one at 100%. Handles are larger by that much.
	DisplayScale float64
}

// Sketch is what a tool for entities shows over the scene. Its points are where they are drawn, with parallax added.
type Sketch struct {
	// Outline and Drawables are the ghost of an object that would be made. An Open outline does not return to its start.
	Outline   []fixed.Vec
	Open      bool
	Drawables []stage.Drawable
	// Color is the ghost's own color, if it has one.
	Color field.Color
	// Dots are the points of an unfinished shape.
	Dots []fixed.Vec
	// Band is the rubber band that is being dragged out, or nil.
	Band *fixed.Box
	// Target is the entity that a click would act on, or nil. It would be deleted if Deletes is set.
	Target  *scene.Entity
	Deletes bool
	// Arrow is empty, or has the start and the end of a link that is being made.
	Arrow []fixed.Vec
	// Gizmo is set while the selection can be dragged by its arrows and handles. Grip is the part under the pointer.
	Gizmo bool
	Grip  Grip
	// Hint says what to do next.
	Hint string
}

// entityHandler is the handler of a tool that works on entities. Its Pointer has no Map, and is not corrected for
// parallax, since each entity has its own.
type entityHandler interface {
	handler
	sketch(at Pointer) Sketch
	// rightClick is called when the right button goes down.
	rightClick(at Pointer) error
	// unfinished says whether earlier clicks have begun something, such as a polygon.
	unfinished() bool
}

// entityTool is embedded by the tools that work on entities, and has defaults for most of entityHandler's methods.
type entityTool struct{ *Painter }

func (entityTool) move(Pointer) error       { return nil }
func (entityTool) release(Pointer) error    { return nil }
func (entityTool) cancel()                  {}
func (entityTool) preview(Pointer) *Preview { return nil }
func (entityTool) slow(Pointer) bool        { return false }
func (entityTool) rightClick(Pointer) error { return nil }
func (entityTool) unfinished() bool         { return false }

// Sketch shows what a tool for entities would do with the pointer where it is.
func (p *Painter) Sketch(at Pointer) Sketch {
	p.prepareFor(nil)
	if tool, ok := p.handlerFor(at).(entityHandler); ok {
		return tool.sketch(at)
	}
	return Sketch{}
}

// RightClick tells a tool for entities that the right button went down.
func (p *Painter) RightClick(at Pointer) error {
	if tool, ok := p.handlerFor(at).(entityHandler); ok && !p.dragging {
		return tool.rightClick(at)
	}
	return nil
}

// Unfinished says whether the tool is waiting for more clicks, to finish a shape or a link.
func (p *Painter) Unfinished() bool {
	tool, ok := p.handler.(entityHandler)
	return ok && tool.unfinished()
}

// screenPixels converts a length on a screen at 100% to a length in the world.
func (p *Painter) screenPixels(count float64) fixed.Num {
	return fixed.FromFloat(count * p.Workspace.ObjectSettings().DisplayScale / p.Workspace.View().Scale)
}

// isClick says whether the pointer has stayed so near to where it was pressed that the press is a click.
func (p *Painter) isClick(pressedAt, at fixed.Vec) bool {
	const slackPixels = 3
	return at.Sub(pressedAt).Longest() <= p.screenPixels(slackPixels)
}

// parallaxOf returns how far from its position an entity, which may be nil, is drawn.
func (p *Painter) parallaxOf(e *scene.Entity) fixed.Vec {
	return new(stage.EditorContext(p.Workspace.View())).ParallaxOffset(e)
}

// drawnAt returns the entity that is drawn on top at the pointer, or nil.
func (p *Painter) drawnAt(at Pointer) *scene.Entity {
	context := stage.EditorContext(p.Workspace.View())
	context.Selected = p.Workspace.Selected()
	return context.PickThrough(p.Workspace.CurrentScene(), at.At, mapobject.OnLockedLayer)
}

// objectAt is like drawnAt, but leaves out maps and image layers, and takes a copy of a prefab as a whole.
func (p *Painter) objectAt(at Pointer) *scene.Entity {
	e := p.drawnAt(at)
	if e == nil || isMap(e) || scene.Get[*mapobject.ImageLayer](e) != nil {
		return nil
	}
	if root := e.PrefabRoot(); root != nil && !isMap(root) {
		return root
	}
	return e
}

// WouldSelectAt reports whether a click at a point would select an object.
func (p *Painter) WouldSelectAt(point fixed.Vec) bool {
	_, selects := p.handler.(*selectTool)
	return selects && p.objectAt(Pointer{At: point}) != nil
}

func isMap(e *scene.Entity) bool { return scene.Get[*tilemap.Tilemap](e) != nil }

// gridAt returns the grid that an entity snaps to. Ctrl switches to pixels or, from pixels, to half cells.
func (p *Painter) gridAt(e *scene.Entity, at Pointer) mapobject.Grid {
	snap := p.Workspace.ObjectSettings().Snap
	if at.Ctrl && snap == mapobject.SnapToPixel {
		snap = mapobject.SnapToHalfCell
	} else if at.Ctrl {
		snap = mapobject.SnapToPixel
	}
	return mapobject.GridAt(p.Workspace.CurrentScene(), e, snap)
}

// site is the layer that a new object goes into, as a tool sees it.
type site struct {
	mapobject.Grid
	parallax fixed.Vec
	scene    *scene.Scene
}

// siteAt returns the site for an object that is begun at a point.
func (p *Painter) siteAt(start fixed.Vec, at Pointer) site {
	holder := p.Workspace.HolderAt(start)
	return site{p.gridAt(holder, at), p.parallaxOf(holder), p.Workspace.CurrentScene()}
}

// point converts a point on screen to a point of the layer.
func (s site) point(shown fixed.Vec) fixed.Vec {
	return stage.GroundSeenAt(s.scene, shown.Sub(s.parallax))
}

// offsetAt returns how far from a point of the layer an object there is drawn.
func (s site) offsetAt(point fixed.Vec) fixed.Vec {
	return s.parallax.Add(stage.LiftAt(s.scene, point))
}

// shown returns where some points of the layer are drawn.
func (s site) shown(points []fixed.Vec) (shown []fixed.Vec) {
	for _, point := range points {
		shown = append(shown, point.Add(s.offsetAt(points[0])))
	}
	return shown
}

// addDraft adds an object that was begun at a point.
func (p *Painter) addDraft(draft mapobject.Draft, start fixed.Vec) error {
	_, err := p.Workspace.AddObject(draft.Name(), start, draft.AddTo)
	return err
}
