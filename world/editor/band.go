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

// RubberBand returns the box that the Select tool is dragging out, or false if there is none.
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

// inRubberBand says whether a rubber band selects an entity. Groups and layers are never selected, and maps and
// cameras only if they are wholly inside, since they lie behind everything else.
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

// outlines caches the boxes round the selected entities.
type outlines struct {
	// first points into the slice that Selection returned, which stays the same slice until the selection changes.
	first   **scene.Entity
	version uint64
	boxes   []fixed.Box
	all     fixed.Box
	// anchor is where the first entity was when the boxes were measured.
	anchor fixed.Vec
}

// Outlines returns the box round each selected entity, and the box round them all. They must be drawn moved by shift,
// because a large selection is not measured again during a drag.
func (v *SceneView) Outlines() (boxes []fixed.Box, all fixed.Box, shift fixed.Vec) {
	const many = 2000 // This many entities take too long to measure in each frame.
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
