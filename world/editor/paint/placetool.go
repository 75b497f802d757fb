package paint

import (
	"errors"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Kind is a kind of object that can be placed: a class, or else a prefab. The zero Kind is none.
type Kind struct {
	Class  string
	Prefab field.Path
}

// KindOf returns an entity's kind, which is zero if it has no class and is no copy of a prefab.
func KindOf(e *scene.Entity) Kind {
	if o := scene.Get[*mapobject.MapObject](e); o != nil && o.ClassName() != "" {
		return Kind{Class: o.ClassName()}
	}
	return Kind{Prefab: e.Prefab()}
}

// Name is the kind's name in the palette.
func (k Kind) Name() string {
	if k.Class != "" {
		return k.Class
	}
	return brush.PrefabName(k.Prefab)
}

// Ghost shows an object of the kind as it would be placed at a point, and returns the position that its entity would get.
func (k Kind) Ghost(s *scene.Scene, g mapobject.Grid, at fixed.Vec) (ghost Sketch, position fixed.Vec) {
	if class := s.Types().Class(k.Class); class != nil {
		draft := g.DraftObject(class, at)
		return Sketch{Outline: draft.Outline(), Drawables: draft.Drawables(), Color: class.Color}, draft.Position()
	}
	position = g.Center(at)
	ghost.Drawables = moved(brush.Drawables(s, k.Prefab), position)
	if len(ghost.Drawables) == 0 {
		ghost.Outline = []fixed.Vec{position}
	}
	return ghost, position
}

// AddTo makes an object of the kind inside a layer, at a position in the world. It must be called inside an edit.
func (k Kind) AddTo(layer *scene.Entity, position fixed.Vec) (e *scene.Entity, err error) {
	if s := layer.Scene(); k.Prefab != "" {
		e, err = s.Instantiate(s.Context(), k.Prefab, layer)
	} else {
		e, err = mapobject.AddObject(layer, k.Class)
	}
	if err == nil {
		e.SetPosition(position)
	}
	return e, err
}

func moved(drawables []stage.Drawable, by fixed.Vec) []stage.Drawable {
	for i := range drawables {
		drawables[i].Box = drawables[i].Box.Moved(by)
	}
	return drawables
}

// placeTool places an object of the kind in hand where the button is let go.
type placeTool struct{ entityTool }

func newPlaceTool(p *Painter) handler { return placeTool{entityTool{p}} }

func (t placeTool) kind() Kind { return t.Workspace.ObjectSettings().Kind }

// sameKindAt returns the object at the pointer if it is of the kind in hand. A press there takes hold of that object, so
// that two never end up stacked by mistake.
func (t placeTool) sameKindAt(at Pointer) *scene.Entity {
	if e := t.objectAt(at); e != nil && t.kind() != (Kind{}) && KindOf(e) == t.kind() {
		return e
	}
	return nil
}

func (t placeTool) press(at Pointer) (bool, error) {
	if at.Shift {
		if e := t.objectAt(at); e != nil {
			e.Scene().DestroyAll("Delete "+e.Name(), []*scene.Entity{e})
		}
		return false, nil
	}
	if e := t.sameKindAt(at); e != nil {
		t.Workspace.Select(e)
		t.handler = &selectTool{entityTool: t.entityTool, pressed: Pointer{At: at.At}, keepSelection: true}
	}
	return true, nil
}

func (t placeTool) release(at Pointer) error {
	site := t.siteAt(at.At, at)
	_, err := t.place(site.Grid, site.point(at.At))
	return err
}

// PlaceObject places an object of the kind in hand at a point, as the Place Object tool does.
func (p *Painter) PlaceObject(at fixed.Vec) (*scene.Entity, error) {
	return p.place(p.siteAt(at, Pointer{}).Grid, at)
}

func (p *Painter) place(g mapobject.Grid, at fixed.Vec) (*scene.Entity, error) {
	s, kind := p.Workspace.CurrentScene(), p.Workspace.ObjectSettings().Kind
	if kind == (Kind{}) {
		return nil, errors.New("pick a class or a prefab to place")
	}
	_, position := kind.Ghost(s, g, at)
	return p.Workspace.AddObject(kind.Name(), at, func(layer *scene.Entity) (*scene.Entity, error) { return kind.AddTo(layer, position) })
}

// rightClick takes the kind of the object at the pointer in hand.
func (t placeTool) rightClick(at Pointer) error {
	if e := t.objectAt(at); e != nil && KindOf(e) != (Kind{}) {
		t.Workspace.ObjectSettings().Kind = KindOf(e)
	}
	return nil
}

func (t placeTool) sketch(at Pointer) Sketch {
	if at.Shift {
		return Sketch{Target: t.objectAt(at), Deletes: true}
	}
	if t.kind() == (Kind{}) {
		return Sketch{Hint: "Pick a class or a prefab in the palette."}
	}
	if e := t.sameKindAt(at); e != nil && !t.dragging {
		return Sketch{Target: e}
	}
	site := t.siteAt(at.At, at)
	ghost, position := t.kind().Ghost(t.Workspace.CurrentScene(), site.Grid, site.point(at.At))
	ghost.Outline, ghost.Drawables = site.shown(ghost.Outline), moved(ghost.Drawables, site.offsetAt(position))
	return ghost
}
