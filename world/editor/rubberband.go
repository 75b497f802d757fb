package editor

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/screen"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

var bandMembers = []*field.Member{
	field.Method("SelectEntitiesIn(corner, opposite, add=False)", "Selects the entities that a box in the world touches, as the Select tool's band does. A map or a camera must be wholly inside."),
}

// SelectEntitiesIn selects the entities that are shown in the box between two corners.
func (v *SceneView) SelectEntitiesIn(corner, opposite fixed.Vec, add bool) {
	var found []*scene.Entity
	if add {
		found = slices.Clone(v.editor.Selection())
	}
	band, context := fixed.Around(corner, opposite), stage.EditorContext(v.View)
	var visit func([]*scene.Entity)
	visit = func(entities []*scene.Entity) {
		for _, e := range entities {
			if e.Hidden() || !e.Enabled() || mapobject.OnLockedLayer(e) {
				continue
			}
			if s := scene.Get[*screen.Screen](e); s != nil && !s.ShownWhileEditing(v.editor.Selected()) {
				continue
			}
			if inRubberBand(band.Moved(context.ParallaxOffset(e).Neg()), e) {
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
	if scene.Get[*mapobject.ObjectLayer](e) != nil {
		return false
	}
	if stage.OnScreen(e) { // Its position is not in the world.
		return scene.Get[stage.ScreenDrawer](e) == nil && encloses(Extent(e))
	}
	if drawer := scene.Get[stage.Drawer](e); drawer != nil {
		if box, shows := stage.BoxOf(drawer, e.Position()); shows {
			return encloses(box) || scene.Get[*stage.Sprite](e) != nil && band.Touches(box)
		}
	}
	return len(e.Children()) == 0 && (encloses(Extent(e)) || scene.Get[*stage.Camera](e) == nil && band.Contains(e.Position()))
}
