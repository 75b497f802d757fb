package editor

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

var bandMembers = []*field.Member{
	field.Method("SelectEntitiesIn(corner, opposite, add=False)", "Selects the entities that a box in the world touches, as the Select tool's band does. A map or a camera must be wholly inside."),
}

// RubberBand is the box that the Select tool is dragging out, if it is.
func (v *SceneView) RubberBand() (fixed.Box, bool) {
	if m := v.drag; m != nil && m.rubberBand && m.started {
		return fixed.Around(m.pressedAt, m.draggedTo), true
	}
	return fixed.Box{}, false
}

// SelectEntitiesIn selects the entities that are shown in the box between two corners.
func (v *SceneView) SelectEntitiesIn(corner, opposite fixed.Vec, add bool) {
	var found []*scene.Entity
	if add {
		found = slices.Clone(v.editor.Selection())
	}
	band, lens := fixed.Around(corner, opposite), stage.EditorContext(v.View)
	var visit func([]*scene.Entity)
	visit = func(entities []*scene.Entity) {
		for _, e := range entities {
			if e.Hidden() || !e.Enabled() {
				continue
			}
			if inRubberBand(band.Moved(fixed.Vec{}.Sub(lens.ParallaxOffset(e))), e) {
				found = append(found, e)
			}
			visit(e.Children())
		}
	}
	visit(v.editor.Scene.Roots())
	v.editor.SetSelection(found)
}

// inRubberBand leaves out what lies behind everything, and groups, since a click would not pick those either.
func inRubberBand(band fixed.Box, e *scene.Entity) bool {
	encloses := func(box fixed.Box) bool { return band.Union(box) == band }
	if m := scene.Get[*tilemap.Tilemap](e); m != nil {
		return !m.IsLayer() && encloses(m.Bounds())
	}
	if drawer := scene.Get[stage.Drawer](e); drawer != nil {
		if figure := drawer.Drawable(e.Position()); figure.Picture != nil {
			return encloses(figure.Box) || scene.Get[*stage.Sprite](e) != nil && band.Touches(figure.Box)
		}
	}
	return len(e.Children()) == 0 && (encloses(Extent(e)) || scene.Get[*stage.Camera](e) == nil && band.Contains(e.Position()))
}

// outlines are the boxes round the selected entities, as they were at one version of the scene.
type outlines struct {
	first   **scene.Entity
	version uint64
	boxes   []fixed.Box
	all     fixed.Box
	// anchor is where the first entity was.
	anchor fixed.Vec
}

// Outlines gives the box round each selected entity and round them all, which are to be drawn shifted by so much.
func (v *SceneView) Outlines() (boxes []fixed.Box, all fixed.Box, shift fixed.Vec) {
	const many = 2000 // More are not measured anew in each frame of a drag.
	selected, o := v.editor.Selection(), &v.editor.outlines
	if len(selected) == 0 {
		return nil, all, shift
	}
	if o.first != &selected[0] || o.version != v.editor.Scene.Version() && (len(selected) < many || !v.Moving()) {
		*o = outlines{&selected[0], v.editor.Scene.Version(), o.boxes[:0], Extent(selected[0]), selected[0].Position()}
		for _, e := range selected {
			box := Extent(e)
			o.boxes, o.all = append(o.boxes, box), o.all.Union(box)
		}
	}
	return o.boxes, o.all, selected[0].Position().Sub(o.anchor)
}
